import json
import sqlite3
from contextlib import closing

import pytest
from django.core.management import call_command

from monitoring.errors import InputError
from monitoring.models import Event
from tests.services import free_port, wait_until

POSTS = """\
id,time,author,text
1,2026-11-05 20:00,ann,"Winter Harbour is wonderful, I loved it"
2,2026-11-05 20:01,bob,"RT @ann: Winter Harbour is wonderful, I loved it"
3,one evening,cat,No time on this one
4,2026-11-05 20:03,dan,Where is the box office?
"""


@pytest.fixture
def files(tmp_path):
    (tmp_path / "posts.csv").write_text(POSTS)
    (tmp_path / "films.csv").write_text("title,director\nWinter Harbour,Ada Lindqvist\n")
    (tmp_path / "prices.csv").write_text("item,price\ncoffee,3\n")
    return tmp_path


def test_analyse_exports_and_running_it_again_changes_nothing(installation, files):
    command = ["analyse", files / "posts.csv", "--event", "fest", "--catalogue", files / "films.csv"]
    output = installation.run(*command, "--timezone", "Europe/Athens", "--out", files / "first")
    assert "3 new, 0 already known, 1 skipped" in output
    assert "line 4" in output.lower()
    original, repost, question = map(json.loads, (files / "first" / "posts.jsonl").read_text().splitlines())
    assert (original["time"], original["author"], original["language"]) == ("2026-11-05T18:00:00Z", "ann", "en")
    assert [(each["id"], each["sentiment"]) for each in original["entities"]] == [("winter-harbour", "positive")]
    assert (repost["text"], repost["is_repost"], repost["original_author"]) == (original["text"], True, "ann")
    assert (question["sentiment"], question["entities"]) == ("neutral", [])

    assert "0 new, 3 already known" in installation.run(*command)
    installation.run("export", "fest", "--out", files / "second")
    for name in ("posts.jsonl", "windows.jsonl", "summary.json"):
        assert (files / "first" / name).read_text() == (files / "second" / name).read_text()


def test_bad_input_gets_one_line(installation, files):
    output = installation.run("analyse", files / "prices.csv", "--event", "fest", succeeds=False)
    assert output.startswith("prices.csv: ")
    assert output.count("\n") == 1
    assert "no event “fest”" in installation.run("export", "fest", "--out", files, succeeds=False)


@pytest.mark.django_db
@pytest.mark.parametrize(
    ("arguments", "cause"),
    [
        (["prices.csv"], "prices.csv"),
        (["absent.csv"], "no such file"),
        (["--catalogue", "prices.csv"], "title"),
        (["--timezone", "Athens"], "--timezone: “Athens” is not a time zone"),
        (["--languages", "greek"], "--languages"),
        (["--event", "my fest"], "--event"),
        (["--set", "topics=best"], "no method “best”"),
        (["--column", "text"], "FIELD=HEADER"),
        (["--about", "paper-kites"], "--about"),
    ],
)
def test_bad_input_changes_nothing(files, monkeypatch, arguments, cause):
    monkeypatch.chdir(files)
    with pytest.raises(InputError, match=cause):
        call_command("analyse", "--event", "fest", "posts.csv", *arguments)
    assert not Event.objects.exists()


def test_help_does_not_load_django(installation):
    installation.environment["PYTHONPROFILEIMPORTTIME"] = "1"
    output = installation.run("--help")
    assert "eventsense analyse" in output
    assert "django" not in output


@pytest.mark.parametrize(
    ("name", "value"),
    [
        ("EVENTSENSE_LOG_LEVEL", "loud"),
        ("EVENTSENSE_URL", "https://example.org/eventsense"),
        ("DATABASE_URL", "postgresql://ann:hunter#2@127.0.0.1/eventsense"),
        ("CELERY_BROKER_URL", "127.0.0.1:6379"),
    ],
)
def test_a_bad_variable_is_named_in_one_line(installation, name, value):
    installation.environment[name] = value
    [line] = installation.run("signin", succeeds=False).splitlines()
    assert line.startswith(name)
    assert "hunter" not in line


def test_a_damaged_database_gets_one_line(installation):
    installation.home.mkdir(exist_ok=True)
    (installation.home / "eventsense.sqlite3").write_text(POSTS)
    assert installation.run("signin", succeeds=False) == "The database failed: file is not a database\n"


@pytest.mark.parametrize(
    ("command", "cause"),
    [
        ("backup .", "Name a file"),
        ("backup absent/copy.zip", "Name a file"),
        ("web --port 99999", "--port"),
        ("analyse posts.csv --event fest", "being deleted"),
    ],
)
def test_other_refusals(event, files, monkeypatch, command, cause):
    monkeypatch.chdir(files)
    Event.objects.update(is_being_deleted=True)
    with pytest.raises(InputError, match=cause):
        call_command(*command.split())


def test_serve_works_in_a_folder_of_the_users_own_scripts(installation, files):
    (files / "analytics.py").write_text("raise SystemExit")
    installation.run("signin")
    installation.run("shell", "--command", "Job.objects.create(event=Event.objects.create(slug='a'), kind='expire')")
    installation.start("serve", "--port", free_port(), "--no-browser", cwd=files)
    with closing(sqlite3.connect(installation.home / "eventsense.sqlite3")) as database:
        wait_until(lambda: database.execute("SELECT state FROM monitoring_job").fetchone() == ("done",))
