"""Typed readers of environment variables. A bad value stops start-up and names the variable."""

import os
import secrets
from collections.abc import Sequence
from pathlib import Path
from urllib.parse import urlsplit

from django.core.exceptions import ImproperlyConfigured
from filelock import FileLock


def text(name: str, default: str = "") -> str:
    return os.environ.get(name, "").strip() or default


def choice(name: str, choices: Sequence[str], default: str) -> str:
    value = text(name, default).lower()
    if value not in choices:
        raise ImproperlyConfigured(f"{name} must be one of {', '.join(choices)}, not {value!r}.")
    return value


def address(name: str, schemes: Sequence[str], default: str = "") -> str:
    """The messages leave the value out, as it may hold a password."""
    value, starts = text(name, default), tuple(f"{scheme}://" for scheme in schemes)
    if value and not value.startswith(starts):
        raise ImproperlyConfigured(f"{name} must start with {' or '.join(starts)}.")
    try:
        urlsplit(value).port  # noqa: B018 - reading it checks it
    except ValueError:
        raise ImproperlyConfigured(
            f"{name} is not a valid address. In a password, write # as %23 and / as %2F."
        ) from None
    return value


def flag(name: str, default: bool = False) -> bool:
    return choice(name, ("true", "false", "1", "0", "yes", "no"), str(default)) in ("true", "1", "yes")


def number(name: str, default: int) -> int:
    value = text(name, str(default))
    if not value.isdecimal():
        raise ImproperlyConfigured(f"{name} must be a whole number, not {value!r}.")
    return int(value)


def stored_secret(path: Path) -> str:
    """The secret in `path`, which is made on first use."""
    with FileLock(path.with_suffix(".lock")):
        path.touch(mode=0o600)
        if not path.read_text():
            path.write_text(secrets.token_urlsafe(50))
        return path.read_text()
