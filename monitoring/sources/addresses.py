"""Keep addresses that users type from reaching private networks."""

import socket
from ipaddress import IPv4Address, IPv6Address, IPv6Network, ip_address

import httpx2

from monitoring.sources.faults import Fault, SourceError

_NAT64 = IPv6Network("64:ff9b::/96")
_GLOBAL_UNICAST = IPv6Network("2000::/3")


def is_public(address: str) -> bool:
    """An IPv6 address that carries an IPv4 one is judged by that."""
    ip = ip_address(address)
    if isinstance(ip, IPv6Address):
        carried = IPv4Address(ip.packed[-4:]) if ip in _NAT64 else ip.ipv4_mapped or ip.sixtofour
        if carried:
            return is_public(str(carried))
        return ip in _GLOBAL_UNICAST and ip.is_global
    return ip.is_global and not ip.is_multicast


def public_addresses(host: str) -> list[str]:
    """Look `host` up, and refuse it if any answer is private."""
    try:
        answers = socket.getaddrinfo(host, None, type=socket.SOCK_STREAM)
    except (OSError, UnicodeError) as error:
        raise SourceError(Fault.UNREACHABLE, host) from error
    addresses = list(dict.fromkeys(str(answer[4][0]) for answer in answers))
    if not all(map(is_public, addresses)):
        raise SourceError(Fault.PRIVATE_ADDRESS, host)
    return addresses


class PublicTransport(httpx2.HTTPTransport):
    """Connects to the very address that it checked, so a name that answers differently a second time gains nothing.

    Every request passes here, each step of a redirect included.
    """

    def __init__(self) -> None:
        # Connections are pooled by address. Reusing one for another name would skip the check of its certificate.
        super().__init__(limits=httpx2.Limits(max_keepalive_connections=0))

    def handle_request(self, request: httpx2.Request) -> httpx2.Response:
        host = request.url.raw_host.decode("ascii")
        for address in public_addresses(host):
            pinned = httpx2.Request(
                request.method,
                request.url.copy_with(host=address),
                headers=request.headers,
                stream=request.stream,
                extensions={**request.extensions, "sni_hostname": host},
            )
            try:
                return super().handle_request(pinned)
            except httpx2.ConnectError, httpx2.ConnectTimeout:
                continue
        raise SourceError(Fault.UNREACHABLE, host)
