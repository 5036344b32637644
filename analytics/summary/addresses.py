"""Which of the addresses found in posts a page may link to or load."""

import re

from django.conf import settings

_WEB_ADDRESS = re.compile(r"https?://(?P<host>[\w.-]+)(?::\d+)?(?P<rest>[/?#]\S*)?", re.IGNORECASE)


def web_link(address: str) -> str:
    """The address if it is http or https, else nothing."""
    return address if _WEB_ADDRESS.fullmatch(address) else ""


def short_link(address: str) -> str:
    return re.sub(r"(?i)^https?://(www\.)?", "", address).removesuffix("/")


def picture_source(address: str) -> str:
    """Where to load a picture from. Nothing, unless it is on a network's own host: any other could track readers."""
    parts = _WEB_ADDRESS.fullmatch(address)
    if parts and parts["host"].lower() in settings.PICTURE_HOSTS:
        return f"https://{parts['host']}{parts['rest'] or ''}"
    return ""
