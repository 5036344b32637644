import json
from datetime import UTC, datetime

import pytest
from django.urls import reverse

from analytics.evaluation.examples import labelled_examples
from analytics.models import Queue
from analytics.truth import tables
from analytics.truth.files import label_rows
from analytics.truth.labels import Labels
from analytics.truth.moments import moments_json
from analytics.truth.recording import record
from monitoring.errors import InputError
from monitoring.models import Event


@pytest.fixture(autouse=True)
def posts(add_posts, add_film):
    add_film("Home")
    add_film("Eat, Sleep")
    return add_posts("=Home, then Eat, Sleep", "Rain", "Rain", "Rain")


def verdict(event, post):
    return event.verdicts.values_list("sentiment", "entities", "toward").get(digest=post.text.digest)


def test_three_files_make_up_one_label(event, posts, load):
    load("id,label\np0,neutral\n")
    load('id,entities\np0,"home;eat,-sleep"\np1,\n')
    load("id,target,label\np0,home,positive\n")

    assert verdict(event, posts[0]) == ("neutral", ["eat,-sleep", "home"], {"home": "positive"})
    assert verdict(event, posts[1]) == ("", [], {})


@pytest.mark.parametrize("encoding", ["utf-8-sig", "utf-16"])
def test_a_file_as_a_spreadsheet_saves_it(event, posts, load, encoding):
    load("Post ID;Sentiment;Films\r\np0;Θετικό;Eat, Sleep\r\np0;POS;HOME\r\n;;\r\n".encode(encoding))

    assert verdict(event, posts[0]) == ("positive", ["eat,-sleep", "home"], {})


def test_copies_keep_their_own_labels_and_the_majority_decides(event, posts, load):
    load("id,label\np1,neutral\np2,negative\np3,negative\n")

    assert verdict(event, posts[1])[0] == "negative"
    assert [row[2] for row in label_rows(event)] == ["neutral", "negative", "negative"]


def test_importing_again_keeps_later_corrections_but_a_changed_file_wins(event, anna, posts, load):
    load("id,label\np0,neutral\n")
    record(event, anna, Queue.CARD, posts[0], Labels("negative"))

    assert load("id,label\np0,neutral\n") == "Posts with new labels: 0. Unchanged: 1."
    assert verdict(event, posts[0])[0] == "negative"
    load("id,label\np0,positive\n")
    assert verdict(event, posts[0])[0] == "positive"


def test_ids_of_other_posts_are_counted(load):
    assert load("id,label\np0,neutral\nzz,neutral\n").endswith("no such post: 1, such as “zz”.")


@pytest.mark.parametrize(
    ("content", "cause"),
    [
        ("id,label\np0,neutral\np1,great\n", "Line 3: “great” is not negative, neutral or positive."),
        ("id,entities\np0,home\np1,away\n", "Line 3: “away” is not in the catalogue."),
        ("id,label\np0,neutral\np0,positive\n", "Line 3: an earlier line gives this post another label."),
        ("id,label\np0,neutral\n,positive\n", "Line 3: it has no id."),
        ("id,label\n6.29697E+17,neutral\n", "rounded the id"),
        ("id,mood\np0,neutral\n", "This one has: id, mood."),
        ("id,label\nzz,neutral\n", "None of the ids"),
        ("id,label\np0,\n", "holds no labels"),
        ('[{"time": "soon", "description": "Goal", "required": [["goal"]]}]', "Moment 1 needs"),
        ('[{"time": "2026-11-05T20:00Z", "description": "Goal", "required": ["goal"]}]', "Moment 1 needs"),
    ],
)
def test_a_bad_file_is_refused_whole_with_its_cause(event, load, content, cause):
    with pytest.raises(InputError) as refusal:
        load(content)

    assert cause in str(refusal.value)
    assert not event.annotations.exists()


def test_a_file_past_the_limit_is_refused(load, monkeypatch):
    monkeypatch.setattr(tables, "MAX_ROWS", 1)

    with pytest.raises(InputError, match="up to 1 rows"):
        load("id,label\np0,neutral\np1,neutral\n")


def test_an_id_that_two_networks_share_needs_its_network(event, add_posts, load):
    _, second = add_posts(*({"text": name, "network": name, "source_id": "7"} for name in ("x", "mastodon")))

    with pytest.raises(InputError, match="Add a network column"):
        load("id,label\n7,neutral\n")
    load("id,network,label\n7,mastodon,neutral\n")
    assert event.verdicts.get().digest == second.text.digest


@pytest.mark.parametrize("suffix", ["csv", "xlsx"])
def test_an_export_imports_as_it_was(event, anna, posts, add_posts, client_of, load, suffix):
    record(event, anna, Queue.UNSURE, posts[0], Labels("neutral", ("home",), {"home": "positive"}), note="=odd")
    load("id,label,topic\np1,negative,weather\n")
    other = Event.objects.create(slug="other", name="Other")
    other.entities.create(key="home", title="Home")
    add_posts(*({"text": post.text.content, "source_id": post.source_id} for post in posts), to=other)

    exported = client_of().get(reverse("admin:labels-download", args=[event.slug, suffix])).getvalue()

    assert load(exported) == "Posts with new labels: 0. Unchanged: 2."
    load(exported, into=other)
    assert list(label_rows(other)) == list(label_rows(event))
    assert suffix != "csv" or b"\"'=Home" in exported


def test_moments_import_once_in_the_events_time_zone(event, load):
    listed = json.dumps([{"time": "2026-11-05T20:00", "description": "Goal", "required": [["goal"]], "kind": "goal"}])

    assert load(listed) == "Moments added: 1."
    assert event.true_moments.get().time == datetime(2026, 11, 5, 18, tzinfo=UTC)
    assert load(moments_json(event)) == "Moments added: 0."


def test_a_film_that_has_left_the_catalogue_is_neither_exported_nor_counted_as_missed(event, load):
    load("id,label,entities,target\np0,neutral,home,\np0,positive,,home\n")
    event.entities.filter(key="home").delete()
    assert [row[:5] for row in label_rows(event)] == [("p0", "", "neutral", "", "")]
    assert [each.for_measuring for each in labelled_examples(event)] == [Labels("neutral", ())]


@pytest.mark.parametrize("fault", [{"time": "0001-01-01T00:00"}, {"required": [["go\0al"]]}])
def test_a_moment_that_no_page_could_show_is_refused(load, fault):
    with pytest.raises(InputError, match="Moment 1 needs"):
        load(json.dumps([{"time": "2026-11-05T20:00", "description": "Goal", "required": [["goal"]], **fault}]))
