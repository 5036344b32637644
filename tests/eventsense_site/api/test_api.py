import re
import subprocess
import sys
from datetime import timedelta
from pathlib import Path

import pytest
from django.core.cache import cache
from django.core.files.uploadedfile import SimpleUploadedFile
from django.core.management import call_command
from django.test import Client
from rest_framework.test import APIClient
from rest_framework.throttling import UserRateThrottle

from eventsense_site.models import ApiToken
from monitoring.models import Role
from tests.conftest import START

FEST = "/api/events/fest/"


@pytest.fixture(autouse=True)
def _no_throttling_history():
    cache.clear()


@pytest.fixture
def api_of(member):
    def make(role=Role.ORGANISER):
        client = APIClient()
        client.token = ApiToken(user=member(role), name="test").issue()
        client.credentials(HTTP_AUTHORIZATION=f"Bearer {client.token}")
        return client

    return make


def push(api, *posts, to=FEST):
    return api.post(f"{to}posts/", {"posts": list(posts)}, format="json")


def test_a_token_is_shown_once_and_can_be_revoked(client_of):
    browser = client_of()
    [header] = re.findall(r"Bearer [\w-]+", browser.post("/account/tokens/", {"name": "script"}).text)
    assert header not in browser.get("/account/tokens/").text
    assert Client().get(FEST, headers={"Authorization": header}).json()["name"] == "Harbour Festival"
    browser.post("/account/tokens/", {"revoke": ApiToken.objects.get().pk})
    assert Client().get(FEST, headers={"Authorization": header}).status_code == 401


def test_from_a_new_event_to_its_ranking(api_of, run_jobs):
    api, path = api_of(), "/api/events/night-screen/"
    created = api.post("/api/events/", {"name": "Night Screen", "timezone": "Europe/Athens"}, format="json")
    assert (created.status_code, created.json()["slug"]) == (201, "night-screen")
    file = SimpleUploadedFile("films.csv", b"title\nWinter Harbour\nPaper Kites\n")
    assert api.put(f"{path}catalogue/", {"file": file}).json()["new"] == 2
    posts = [
        {"id": str(n), "time": f"2026-11-05T20:0{n}", "author": f"@fan{n}", "text": "I loved Winter Harbour, wonderful"}
        for n in range(6)
    ]
    assert push(api, *posts, to=path).json() == {"new": 6, "known": 0, "deleted": 0}
    assert push(api, *posts, to=path).json() == {"new": 0, "known": 6, "deleted": 0}
    run_jobs()

    best, silent = api.get(f"{path}entities/", {"order": "best"}).json()["results"]
    assert (best["key"], best["reception"]["people"], best["reception"]["polarity"]) == ("winter-harbour", 6, 1)
    assert silent["reception"] == {"people": 0, "polarity": None, "interval": None}
    assert api.get(f"{path}entities/{best['id']}/").json()["sides"]["positive"]["quotes"]
    [post] = api.get(f"{path}posts/", {"handle": "fan3"}).json()["results"]
    assert post["time"] == "2026-11-05T20:03:00+02:00"


def test_one_bad_post_stores_none(event, api_of):
    good = {"id": "1", "time": "2026-11-05T20:00Z", "text": "Fine"}
    response = push(api_of(), good, good | {"id": "2", "time": "soon"})
    assert (response.status_code, list(response.json()["posts"]["1"])) == (400, ["time"])
    assert "no id “absent”" in push(api_of(), good | {"about": "absent"}).json()["detail"]
    assert push(api_of(Role.ANNOTATOR), good).status_code == 403
    assert not event.posts.exists()


@pytest.mark.parametrize("filters", [{}, {"q": "post"}])
def test_paging_misses_nothing_while_posts_arrive(api_of, add_posts, analyse, filters):
    add_posts(*({"text": f"post {n}", "time": START + timedelta(seconds=n // 3)} for n in range(7)))
    analyse()
    api = api_of(Role.VIEWER)
    page = api.get(f"{FEST}posts/", {"limit": 2, **filters}).json()
    add_posts("a later post")
    analyse()
    seen = page["results"]
    while page["next"]:
        page = api.get(page["next"]).json()
        seen += page["results"]
    assert [post["text"] for post in seen] == [f"post {n}" for n in reversed(range(7))]


def test_a_bad_filter_or_cursor_is_named(api_of):
    assert "since" in api_of().get(f"{FEST}posts/", {"since": "never"}).json()["detail"]
    assert list(api_of().get(f"{FEST}moments/", {"cursor": "1"}).json()) == ["cursor"]


def test_throttling(api_of, monkeypatch):
    monkeypatch.setitem(UserRateThrottle.THROTTLE_RATES, "user", "2/minute")
    api = api_of()
    assert [api.get(FEST).status_code for _ in range(3)] == [200, 200, 429]


def test_the_reference_page_works_under_the_content_security_policy(visit, member):
    page = visit(member(), "/api/")
    page.get_by_text("/api/events/{slug}/summary/").click()
    page.get_by_text("Filtered by one entity").wait_for()


def test_schemathesis_finds_nothing(live_server, api_of, event, settings, tmp_path, monkeypatch):
    monkeypatch.setitem(UserRateThrottle.THROTTLE_RATES, "user", "100000/minute")
    sample = settings.PACKAGE / "sample"
    call_command(
        "analyse", sample / "posts.csv", "--event=fest", "--set=live=burst", catalogue=sample / "catalogue.csv"
    )
    first = {"entity": event.entities.first().pk, "topic": event.topics.first().pk}
    (tmp_path / "schemathesis.toml").write_text(
        '[parameters]\n"path.slug" = "fest"\n"path.kind" = "csv"\n"path.extension" = "pdf"\n'
        + "".join(
            f'[[operations]]\ninclude-operation-id = "get_{name}"\nparameters = {{ id = {pk} }}\n'
            for name, pk in first.items()
        )
    )
    program = Path(sys.executable).with_name("schemathesis")
    command = [program, "run", f"{live_server.url}/api/schema/", "--header", f"Authorization: Bearer {api_of().token}"]
    # A time, a cursor or a catalogue can be refused for reasons that no schema can state.
    command += ["--exclude-checks=positive_data_acceptance", "--phases=fuzzing", "--max-examples=15", "--seed=1"]
    done = subprocess.run(command, cwd=tmp_path, capture_output=True, text=True)
    assert done.returncode == 0, done.stdout


def test_the_year_one_and_an_endless_file_name_are_no_crash(api_of):
    api = api_of()
    assert push(api, {"id": "1", "time": "0001-01-01T00:00", "text": "Hi"}).status_code == 400
    file = SimpleUploadedFile("α" * 200 + ".csv", b"title\nHome")
    assert api.put(f"{FEST}catalogue/", {"file": file}).json()["name"] == file.name
