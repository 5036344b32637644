import re

import pytest
from django.test import Client

from eventsense_site.accounts.links import needs_first_sign_in, operator, sign_in_link
from tests.conftest import PASSWORD
from tests.settings import IN_MEMORY_MAIL

pytestmark = pytest.mark.django_db

NEW_PASSWORD = {"new_password1": "three new words", "new_password2": "three new words"}


def is_signed_in(client):
    return client.get("/").status_code == 200


def test_the_first_link_works_once_and_leads_to_a_password(client):
    link = sign_in_link(operator())
    assert client.get(link).url == "/account/"
    assert needs_first_sign_in()
    client.post("/account/", {"action": "password", **NEW_PASSWORD})
    assert is_signed_in(client)
    assert not needs_first_sign_in()

    latecomer = Client()
    latecomer.get(link)
    assert not is_signed_in(latecomer)


def test_a_link_leads_only_within_the_site(client):
    assert client.get(sign_in_link(operator(), "//elsewhere.example/")).url == "/account/"


def test_changing_a_password_needs_the_old_one(client_of):
    client = client_of()
    assert client.post("/account/", {"action": "password", **NEW_PASSWORD}).status_code == 200
    assert client.post("/account/", {"action": "password", "old_password": PASSWORD, **NEW_PASSWORD}).status_code == 302


def test_guessing_locks_out_the_guesser_but_not_the_owner(client, member):
    name = member().username
    for _ in range(5):
        client.post("/sign-in/", {"username": name, "password": "guess"})
    assert "Too many attempts" in client.post("/sign-in/", {"username": name, "password": PASSWORD}).text
    assert not is_signed_in(client)

    client.post("/sign-in/", {"username": name, "password": PASSWORD}, REMOTE_ADDR="127.0.0.2")
    assert is_signed_in(client)


def test_a_password_is_reset_by_mail(client, member, mailoutbox, settings):
    user = member()
    user.email = "ann@example.org"
    user.save()
    assert "cannot send e-mail" in client.get("/reset/").text

    settings.MAILERS = IN_MEMORY_MAIL
    client.post("/reset/", {"email": "ann@example.org"})
    [link] = re.findall(r"http://127.0.0.1:8000(\S+)", mailoutbox[0].body)
    client.post(client.get(link).url, NEW_PASSWORD)
    assert Client().login(username=user.username, password="three new words")
