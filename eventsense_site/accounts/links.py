"""One-time sign-in links, so that no installation has a default password."""

from django.conf import settings
from django.contrib.auth.hashers import UNUSABLE_PASSWORD_PREFIX
from django.contrib.auth.models import User
from django.contrib.auth.tokens import PasswordResetTokenGenerator
from django.urls import reverse
from django.utils.crypto import get_random_string


class _SignInTokens(PasswordResetTokenGenerator):
    """A token depends on the user's last sign-in, so using it spends it."""

    key_salt = "eventsense.sign-in"


tokens = _SignInTokens()


def needs_first_sign_in() -> bool:
    return not User.objects.filter(is_superuser=True).exclude(password__startswith=UNUSABLE_PASSWORD_PREFIX).exists()


def operator() -> User:
    """The first superuser, made without a password if there is none."""
    if user := User.objects.filter(is_superuser=True, is_active=True).order_by("pk").first():
        return user
    is_taken = User.objects.filter(username="operator").exists()
    return User.objects.create_superuser(f"operator-{get_random_string(4)}" if is_taken else "operator")


def sign_in_link(user: User, next_page: str = "") -> str:
    query = {"next": next_page} if next_page else None
    return settings.SITE_URL + reverse("sign-in-once", args=[user.pk, tokens.make_token(user)], query=query)
