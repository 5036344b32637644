"""Tokens at rest. The key comes from the installation's secret key, which is kept outside the database."""

from base64 import urlsafe_b64encode

from cryptography.fernet import Fernet, InvalidToken
from django.utils.crypto import salted_hmac

from monitoring.sources.faults import Fault, SourceError


def encrypt(secret: str) -> str:
    return _cipher().encrypt(secret.encode()).decode() if secret else ""


def decrypt(encrypted: str) -> str:
    try:
        return _cipher().decrypt(encrypted).decode() if encrypted else ""
    except InvalidToken:
        raise SourceError(Fault.UNREADABLE_TOKEN) from None


def _cipher() -> Fernet:
    return Fernet(urlsafe_b64encode(salted_hmac("eventsense.tokens", "key", algorithm="sha256").digest()))
