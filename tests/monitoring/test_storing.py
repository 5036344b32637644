from dataclasses import replace
from datetime import timedelta

import pytest

from monitoring.models import Author, Change, Post, Text
from monitoring.readers.records import AuthorRecord, ClosedAccount, Deletion, PostRecord
from monitoring.storing import store
from tests.conftest import START


def post(source_id="1", text="Bravo", network="x", **fields):
    return PostRecord(source_id, fields.pop("time", START), text, network, **fields)


def texts(event):
    return dict(event.posts.values_list("source_id", "text__content"))


def test_a_post_is_stored_once_and_copies_share_a_text(event):
    stored = store(event, [post("1"), post("2"), post("1"), post("1", network="mastodon")])
    again = store(event, [post("2")])
    assert (len(stored.new), stored.known, again.new, again.known) == (3, stored.new[:1], [], stored.new[1:2])
    assert event.texts.count() == 1


def test_any_record_fits_the_database(event):
    odd = "a\0b\ud83d" + "İ" * 900
    who = AuthorRecord(odd, odd, followers=10**30)
    fields = dict.fromkeys(["network", "repost_of", "quote_of", "reply_to", "about", "keyword"], odd)
    links = ("javascript:alert(1)", "https://example.org/\0", "https://example.org/", "https://example.org/")
    records = [
        post(odd + end, odd, author=who, url="data:text/html,x", links=links, media=links, likes=10**30, **fields)
        for end in "12"
    ]
    assert len(store(event, [*records, Deletion(odd, odd + "3"), ClosedAccount("x", odd)]).new) == 2
    saved = event.posts.first()
    for row in (saved, saved.author, saved.text):
        row.full_clean()
    assert saved.text.content.startswith("a b İ")
    assert (saved.url, saved.links, saved.media) == ("", ["https://example.org/"], ["https://example.org/"])


def test_a_repost_in_plain_text_shares_the_originals_text_and_author(event):
    store(event, [post("1", author=AuthorRecord("Ana")), post("2", "RT @ana: Bravo"), post("3", "Yes RT @ana: Bravo")])
    original, repost, remark = event.posts.order_by("pk")
    assert (repost.is_repost, repost.text, repost.original_author) == (True, original.text, original.author)
    assert not remark.is_repost


def test_a_repost_without_text_takes_its_originals(event):
    original = post(
        "1", network="bluesky", author=AuthorRecord("did:a", account_id="did:a"), links=("https://a.example",)
    )
    bare = post("2", "", "bluesky", is_repost=True, repost_of="1")
    store(event, [bare, original])
    stored = store(event, [replace(bare, source_id="3"), replace(bare, source_id="4", repost_of="unknown")])
    assert stored.unmatched == 1
    rows = event.posts.filter(is_repost=True).values_list("text__content", "original_author__key", "links")
    assert list(rows) == [("Bravo", "did:a", ["https://a.example"])] * 2


@pytest.mark.parametrize("order", [1, -1])
@pytest.mark.parametrize("together", [True, False])
def test_two_sightings_give_the_best_of_both_in_any_order(event, order, together):
    sightings = [
        post(text="A long and wind… https://t.co/x", likes=9, author=AuthorRecord("did:a", "", "did:a", 7)),
        post(text="A long and winding post", reposts=2, author=AuthorRecord("ana", "Ana", "did:a", 5)),
    ][::order]
    for batch in [sightings] if together else [[each] for each in sightings]:
        store(event, batch)
    assert list(event.posts.values_list("text__content", "likes", "reposts")) == [("A long and winding post", 9, 2)]
    assert list(event.authors.values_list("folded_handle", "name", "followers")) == [("ana", "Ana", 7)]
    assert event.texts.count() == 1


def test_storing_the_same_again_marks_nothing_stale(event):
    records = [post("1", "Wait…", likes=3, is_edit=True), post("2", "Well...")]
    store(event, records)
    Change.objects.all().delete()
    store(event, records)
    assert not Change.objects.exists()


def test_two_tables_that_number_their_rows_alike_lose_nothing(event):
    tables = [[post("1", text, "", time=START + timedelta(days=day))] for day, text in enumerate(["Monday", "Tuesday"])]
    counts = [len(store(event, table).new) for table in tables * 2]
    assert (counts, sorted(texts(event).values())) == ([1, 1, 0, 0], ["Monday", "Tuesday"])


MIDNIGHT = START.replace(hour=22)  # in the event's zone, as in a table that gives only the day
ANN, BO = AuthorRecord("ann"), AuthorRecord("bo")


@pytest.mark.parametrize(
    ("first", "second", "posts"),
    [
        ({"text": "Dull", "time": MIDNIGHT}, {"time": MIDNIGHT}, 2),
        ({"author": ANN}, {"author": BO, "time": MIDNIGHT}, 2),
        ({"author": ANN}, {"author": BO, "text": "Dull"}, 2),
        ({"about": "home"}, {"about": "away"}, 2),
        ({"text": "Bra…", "time": MIDNIGHT}, {"time": MIDNIGHT}, 1),
        ({"text": "Br?vo"}, {}, 1),
        ({"author": ANN}, {"author": AuthorRecord("Ann Reel")}, 1),
    ],
)
def test_a_row_number_alone_does_not_make_two_posts_one(event, first, second, posts):
    for fields in (first, second) * 2:
        store(event, [post(network="", **fields)])
    assert event.posts.count() == posts


def test_an_edit_reaches_reposts_and_the_old_words_go(event):
    store(event, [post("1", "Brvao"), post("2", "Brvao", is_repost=True, repost_of="1")])
    Change.objects.all().delete()
    store(event, [post("1", "Bravo", is_edit=True)])
    assert texts(event) == {"1": "Bravo", "2": "Bravo"}
    assert [text.content for text in Text.objects.all()] == ["Bravo"]
    assert set(Change.objects.values_list("subject", flat=True)) == set(Change.Subject)


@pytest.mark.parametrize(
    ("notice", "left"),
    [
        (Deletion("x", "1"), {"3"}),
        (Deletion("x", "1", keeps_reposts=True), {"2", "3"}),
        (ClosedAccount("x", "ana"), {"3"}),
        (Deletion("mastodon", "1"), {"1", "2", "3"}),
    ],
)
def test_what_was_deleted_goes_and_stays_away(event, notice, left):
    ana = AuthorRecord("Ana")
    records = [post("1", author=ana), post("2", is_repost=True, repost_of="1", original_author=ana), post("3", "Other")]
    store(event, records)
    store(event, [notice])
    assert set(texts(event)) == left
    assert store(event, records).deleted == 3 - len(left)
    assert set(texts(event)) == left
    assert (Text.objects.count(), Author.objects.exists()) == ((2, True) if "2" in left else (1, False))


def test_a_notice_in_the_same_batch_is_honoured(event):
    store(event, [post("1"), Deletion("x", "1")])
    assert not Post.objects.exists()
