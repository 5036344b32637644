"""The guard. Addresses here are either strings that are only judged, or those of the tests' own loopback servers."""

import socket
import ssl
from datetime import UTC, datetime, timedelta

import pytest
from cryptography import x509
from cryptography.hazmat.primitives import hashes, serialization
from cryptography.hazmat.primitives.asymmetric import ec

from monitoring.sources import addresses
from monitoring.sources.faults import SourceError
from monitoring.sources.web import Web
from tests.networks.server import Answer, LocalServer

PRIVATE = """127.0.0.1 0.0.0.0 10.1.2.3 172.16.0.1 192.168.1.1 169.254.0.1 100.64.0.1 224.0.0.1 255.255.255.255 :: ::1
fe80::1 fe80::1%lo fc00::1 fec0::1 ff0e::1 ::ffff:127.0.0.1 ::10.0.0.1 64:ff9b::10.0.0.1 2002:7f00:1:: 2001::1"""


@pytest.mark.parametrize("address", PRIVATE.split())
def test_private_addresses(address):
    assert not addresses.is_public(address)


@pytest.mark.parametrize("address", ["93.184.216.34", "2a00:1450::1", "::ffff:93.184.216.34", "64:ff9b::5db8:d822"])
def test_public_addresses(address):
    assert addresses.is_public(address)


def fetch(url):
    with Web(guarded=True) as web:
        try:
            return web.request("GET", url).body
        except SourceError as error:
            return error.fault


@pytest.fixture
def names(monkeypatch):
    """Made-up names, each with its successive answers. Only numbers reach the real resolver."""
    answers, resolve = {}, socket.getaddrinfo

    def look_up(host, port, *arguments, **options):
        found = (answers[host].pop(0) if len(answers[host]) > 1 else answers[host][0]) if host in answers else [host]
        return [row for each in found for row in resolve(each, port, 0, socket.SOCK_STREAM, 0, socket.AI_NUMERICHOST)]

    monkeypatch.setattr(socket, "getaddrinfo", look_up)
    return answers


@pytest.fixture
def outside(monkeypatch):
    """Stands for a server on the internet."""
    monkeypatch.setattr(addresses, "is_public", lambda address: address == "127.0.0.1")
    with LocalServer() as server:
        server.pages["/"] = Answer(b"outside")
        yield server


@pytest.fixture
def inside(outside):
    """A private server on the same port, which a wrong address would therefore reach."""
    try:
        server = LocalServer("127.0.0.2", outside.port)
    except OSError:
        pytest.skip("This system has only one loopback address")
    with server:
        yield server
    assert server.requests == []


@pytest.mark.parametrize("host", ["127.0.0.1", "2130706433", "0x7f.1", "private.test"])
def test_a_private_server_is_refused_however_it_is_spelled(names, host):
    names["private.test"] = [["127.0.0.1"]]
    with LocalServer() as server:
        assert fetch(f"http://{host}:{server.port}/") in ("private_address", "unreachable")
        assert fetch(server.url) == "private_address"
    assert server.requests == []


def test_a_redirect_cannot_lead_inside(outside, inside):
    outside.pages["/in"] = Answer(status=302, headers={"Location": inside.url})
    outside.pages["/on"] = Answer(status=302, headers={"Location": "/"})
    assert (fetch(f"{outside.url}/on"), fetch(f"{outside.url}/in")) == (b"outside", "private_address")


def test_an_answer_that_changes_after_the_check_is_not_used(names, outside, inside):
    names["shifty.test"] = [["127.0.0.1"], ["127.0.0.2"]]
    assert fetch(f"http://shifty.test:{outside.port}/") == b"outside"
    assert outside.requests[0].headers["Host"] == f"shifty.test:{outside.port}"
    assert fetch(f"http://shifty.test:{outside.port}/") == "private_address"


def test_one_private_answer_among_public_ones_is_enough_to_refuse(names, outside, inside):
    names["mixed.test"] = [["127.0.0.1", "127.0.0.2"]]
    assert fetch(f"http://mixed.test:{outside.port}/") == "private_address"


def test_the_certificate_is_checked_against_the_name_although_the_address_is_dialled(
    names, outside, tmp_path, monkeypatch
):
    key, now = ec.generate_private_key(ec.SECP256R1()), datetime.now(UTC)
    name = x509.Name.from_rfc4514_string("CN=news.test")
    certificate = (
        x509.CertificateBuilder(name, name, key.public_key(), 1, now - timedelta(days=1), now + timedelta(days=1))
        .add_extension(x509.SubjectAlternativeName([x509.DNSName("news.test")]), critical=False)
        .sign(key, hashes.SHA256())
    )
    pem, path = serialization.Encoding.PEM, tmp_path / "news.pem"
    private = key.private_bytes(pem, serialization.PrivateFormat.PKCS8, serialization.NoEncryption())
    path.write_bytes(certificate.public_bytes(pem) + private)
    monkeypatch.setenv("SSL_CERT_FILE", str(path))
    tls = ssl.SSLContext(ssl.PROTOCOL_TLS_SERVER)
    tls.load_cert_chain(path)
    names["news.test"] = names["other.test"] = [["127.0.0.1"]]
    with LocalServer(tls=tls) as server:
        server.pages["/"] = Answer(b"secure")
        assert [fetch(f"https://{host}.test:{server.port}/") for host in ("news", "other")] == [
            b"secure",
            "unreachable",
        ]
