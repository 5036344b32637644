import csv
import io
import json
from xml.etree import ElementTree

import pytest
from python_calamine import CalamineWorkbook

from analytics.exports.pseudonyms import pseudonymous_text
from analytics.models import TopicMember
from monitoring.importing import import_files
from monitoring.models import Event, Role

LONG_ID = "1234567890123456789"
FORMULA = "=1+1 λέει η @Bob, https://example.org/ann"


@pytest.fixture
def download(add_posts, analyse, client_of):
    repost = {"text": FORMULA, "is_repost": True, "original_author": "Ann", "repost_of": LONG_ID}
    add_posts(
        {"source_id": LONG_ID, "text": FORMULA, "author": "Ann", "url": "https://example.org/ann/1"},
        *(repost | {"author": name} for name in ("Bob", "Bob", "Cat")),
        "Something else",
    )
    analyse()
    viewer = client_of(Role.VIEWER)
    return lambda query: b"".join(viewer.get(f"/events/fest/export/?{query}").streaming_content)


def test_csv_is_filtered_and_holds_no_formula(download):
    data = download("as=csv&handle=ann")
    assert data.startswith(b"\xef\xbb\xbf")
    [row] = csv.DictReader(io.StringIO(data.decode("utf-8-sig")))
    assert (row["text"], row["time"], row["is_repost"]) == (f"'{FORMULA}", "2026-11-05T20:00:00+02:00", "no")


def test_xlsx_keeps_ids_and_texts_as_text(download):
    header, first, *others = (
        CalamineWorkbook.from_filelike(io.BytesIO(download("as=xlsx")))
        .get_sheet_by_index(0, load_merged_cells=False)
        .to_python()
    )
    row = dict(zip(header, first, strict=True))
    assert (row["id"], row["text"], len(others)) == (LONG_ID, FORMULA, 4)


def test_pseudonyms_hide_every_handle_but_keep_who_is_who(download):
    data = download("as=jsonl&pseudonyms=on").decode()
    assert [secret for secret in ("Ann", "Bob", "example.org", LONG_ID) if secret in data] == []
    original, repost, *_ = map(json.loads, data.splitlines())
    assert (repost["original_author"], repost["repost_of"]) == (original["author"], original["id"])
    assert original["text"] == f"=1+1 λέει η @{repost['author']}, [link]"
    assert b"Bob" not in download("as=gexf&pseudonyms=on")


def test_the_repost_network(download):
    graph = ElementTree.fromstring(download("as=gexf"))
    labels = {node.get("id"): node.get("label") for node in graph.iterfind(".//{*}node")}
    edges = {(labels[e.get("source")], labels[e.get("target")]): e.get("weight") for e in graph.iterfind(".//{*}edge")}
    assert edges == {("Bob", "Ann"): "2", ("Cat", "Ann"): "1"}
    assert b"<edges />" in download("as=gexf&reposts=none")


def test_pseudonyms_reach_the_titles_of_topics(event, download):
    topic = event.topics.create(title="Thanks to @Bob for the tickets")
    TopicMember.objects.update_or_create(text=event.texts.earliest("pk"), defaults={"topic": topic, "score": 1})
    data = download("as=csv&pseudonyms=on")
    assert b"Thanks to @person_" in data
    assert b"Bob" not in data


@pytest.mark.parametrize("kind", ["csv", "xlsx", "jsonl"])
def test_an_export_can_be_imported_again(event, add_posts, analyse, download, tmp_path, kind):
    add_posts({"text": "@cat see you there", "network": "bluesky"})
    analyse()
    (tmp_path / "export").write_bytes(download(f"as={kind}"))
    fields = ("source_id", "network", "time", "text__content", "author__handle", "original_author__handle", "url")
    other = Event.objects.create(slug="other")
    import_files(other, [tmp_path / "export"])
    assert set(other.posts.values_list(*fields)) == set(event.posts.values_list(*fields))


def test_pseudonyms_take_out_links_as_bluesky_shows_them(event):
    text = "4.5/5 and/or more: bsky.app/profile/ann.bsk... instagram.com/ann"
    assert pseudonymous_text(event, text) == "4.5/5 and/or more: [link] [link]"
