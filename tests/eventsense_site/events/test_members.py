from datetime import timedelta

from django.contrib.auth.models import User
from django.test import Client
from django.utils import timezone

from monitoring.models import Role

SIGN_UP = {"username": "newcomer", "password1": "three new words", "password2": "three new words"}


def test_an_invitation_admits_one_person(event, client, client_of):
    organiser = client_of()
    organiser.post("/events/fest/people/", {"role": Role.ANNOTATOR})
    link = event.invitations.get().link
    assert link in organiser.get("/events/fest/people/").text

    assert "Harbour Festival" in client.get(link).text
    assert client.post(link, SIGN_UP).url == "/events/fest/"
    assert event.role_of(User.objects.get(username="newcomer")) == Role.ANNOTATOR
    assert Client().post(link, SIGN_UP | {"username": "second"}).status_code == 404


def test_an_invitation_expires(event, client):
    link = event.invitations.create().link
    event.invitations.update(created=timezone.now() - timedelta(days=8))
    assert client.post(link, SIGN_UP).status_code == 404


def test_an_invitation_never_lowers_a_role(event, client_of):
    organiser = client_of()
    organiser.post(event.invitations.create(role=Role.VIEWER).link)
    assert event.role_of(organiser.user) == Role.ORGANISER


def test_the_last_organiser_cannot_leave(event, client_of, member):
    organiser, viewer = client_of(), member(Role.VIEWER)
    own, other = (f"/events/fest/people/{user.memberships.get().pk}/" for user in (organiser.user, viewer))
    organiser.post(own, {"remove": ""})
    assert event.role_of(organiser.user) == Role.ORGANISER

    organiser.post(other, {"role": Role.ORGANISER})
    assert organiser.post(own, {"remove": ""}).url == "/"
    assert [membership.user for membership in event.memberships.all()] == [viewer]


def test_a_removed_organiser_cannot_come_back_by_an_open_invitation(event, client_of):
    staying, leaving = client_of(), client_of()
    link = event.invitations.create(role=Role.ORGANISER).link
    staying.post(f"/events/fest/people/{leaving.user.memberships.get().pk}/", {"remove": ""})
    assert leaving.post(link).status_code == 404


def test_the_read_only_link_hides_rankings_and_can_be_revoked(event, client, client_of, add_film, add_posts, analyse):
    add_film("Winter Harbour")
    add_posts(*["I loved Winter Harbour"] * 6)
    analyse()
    organiser = client_of()
    organiser.post("/events/fest/people/link/", {"hides_rankings": "on"})
    link = event.summary_link.link
    page = client.get(link).text
    assert "Harbour Festival" in page
    assert "/events/" not in page
    assert "most discussed" not in page.lower()

    organiser.post("/events/fest/people/link/", {})
    assert "most discussed" in client.get(link).text.lower()
    organiser.post("/events/fest/people/link/", {"revoke": ""})
    assert client.get(link).status_code == 404
