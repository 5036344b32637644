"""Walks every URL, so that a new page cannot be forgotten."""

import re

import pytest
from django.db import connection
from django.test import Client
from django.urls import URLResolver, get_resolver

from monitoring.models import Event, Role

OPEN_TO_ALL = {"/sign-in/", "/reset/", "/reset/x/x/", "/health"}
GIVES_NOTHING_AWAY = {"/sign-in/1/x/", "/language/", "/sign-out/"}  # these only redirect


def routes(patterns=None, prefix="/"):
    for entry in get_resolver().url_patterns if patterns is None else patterns:
        if isinstance(entry, URLResolver):
            yield from routes(entry.url_patterns, prefix + str(entry.pattern))
        else:
            yield prefix + str(entry.pattern)


def filled(route, number=1):
    route = route.replace("<slug:slug>", "fest")
    return re.sub(r"\(\?P<.*|<\w*:?\w+>", lambda found: str(number) if "int:" in found[0] else "x", route).replace(
        "^", ""
    )


OF_AN_EVENT = sorted(route for route in routes() if "<slug:slug>" in route)


def test_a_stranger_gets_nothing(event):
    assert len(OF_AN_EVENT) > 60
    for address in set(map(filled, routes())) - OPEN_TO_ALL - GIVES_NOTHING_AWAY:
        for response in (Client().get(address), Client().post(address)):
            asked_to_sign_in = response.status_code == 302 and re.match("/sign-in/|/admin/login/", response.url)
            assert asked_to_sign_in or response.status_code in (401, 404), address


def test_the_organiser_of_another_event_gets_nothing(event, client_of):
    outsider = client_of(Role.ORGANISER, Event.objects.create(slug="other", name="Other"))
    for address in map(filled, OF_AN_EVENT):
        statuses = {outsider.get(address).status_code, outsider.post(address).status_code}
        assert statuses in ({404}, {404, 405}), address


@pytest.mark.parametrize("model", ["entities", "posts", "topics", "authors", "jobs", "memberships"])
def test_another_events_rows_cannot_be_reached_through_ones_own(
    model, event, client_of, member, add_film, add_posts, analyse
):
    add_film("Confidential Harbour")
    add_posts(*({"text": f"Confidential Harbour is confidential {n}", "author": "Confidential"} for n in range(3)))
    analyse()
    member()
    outsider = client_of(Role.ORGANISER, Event.objects.create(slug="other", name="Other"))
    row = getattr(event, model).first()
    for route in (route for route in OF_AN_EVENT if "<int:" in route):
        address = filled(route.replace("<slug:slug>", "other"), row.pk)
        for response in (outsider.get(address), outsider.post(address, {"remove": ""})):
            assert response.status_code in (302, 404, 405), address
    assert getattr(event, model).filter(pk=row.pk).exists()


def test_a_viewer_changes_nothing(event, client_of):
    viewer = client_of(Role.VIEWER)
    for address in map(filled, OF_AN_EVENT):
        if viewer.get(address).status_code in (403, 405):
            assert viewer.post(address).status_code in (302, 403, 405), address
    assert not event.jobs.exists()


def test_a_nul_never_reaches_the_database_as_postgresql_refuses_it(client_of, add_posts):
    def refuse(execute, sql, values, many, context):
        assert "\\x00" not in repr(values)
        return execute(sql, values, many, context)

    organiser, [post] = client_of(), add_posts("Hello")
    addresses = ["/join/a%00/", "/shared/a%00/", "/events/fest/accuracy/improve/"]
    with connection.execute_wrapper(refuse):
        for address in (*addresses, f"/events/fest/posts/{post.pk}/correct/"):
            assert organiser.post(address, {"undo": "a\0", "entities": "a\0"}).status_code in (200, 302, 404)
