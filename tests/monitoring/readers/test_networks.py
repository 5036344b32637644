import copy
import json
from datetime import UTC, datetime

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from monitoring.readers import bluesky, jetstream, mastodon, reasons, x_v1, x_v2
from monitoring.readers.mastodon_outbox import PUBLIC
from monitoring.readers.records import ClosedAccount, Deletion, Skipped
from tests.monitoring.readers import samples
from tests.monitoring.readers.samples import BLUESKY_URI, LINK, PICTURE, v1_status

TIME = datetime(2025, 11, 6, 18, 30, tzinfo=UTC)
V2_NEWER_SPELLING = json.loads(json.dumps(samples.V2_REPOST).replace("retweeted", "reposted").replace("tweet", "post"))
REPOSTS = [samples.V1_REPOST, samples.V2_REPOST, V2_NEWER_SPELLING, samples.WEB_REPOST, samples.MASTODON_BOOST]
BLUESKY_POSTS = [
    samples.BLUESKY_VIEW,
    {"feed": [{"post": samples.BLUESKY_VIEW}]},
    samples.JETSTREAM_V1,
    samples.JETSTREAM_V2,
]


@pytest.mark.parametrize("item", REPOSTS)
def test_a_repost_carries_the_whole_original(read, item):
    [post] = read([item]).posts
    assert (post.source_id, post.time, post.author.handle) == ("11", TIME, "ana")
    assert (post.is_repost, post.repost_of, post.original_author.handle) == (True, "10", "bo")
    assert (post.text, post.links, post.media) == ("Tickets & poster", (LINK,), (PICTURE,))


@pytest.mark.parametrize("item", BLUESKY_POSTS)
def test_a_bluesky_post(read, item):
    [post] = read([item]).posts
    assert (post.source_id, post.time, post.author.key) == (BLUESKY_URI, TIME, "did:plc:ana")
    assert (post.links, post.quote_of, post.reply_to) == ((LINK,), "at://quoted", "at://parent")
    assert post.media == ("https://cdn.bsky.app/img/feed_fullsize/plain/did:plc:ana/b1@jpeg",)


def test_a_bluesky_post_with_no_sound_date_takes_the_time_in_its_key():
    never = "0000-10-14T15:06:10.730Z"
    uri = "at://did:plc:ana/app.bsky.feed.post/3mznxmrhzq22b"
    [post] = bluesky.parse(
        {**samples.BLUESKY_VIEW, "uri": uri, "indexedAt": never, "record": {"text": "", "createdAt": never}}
    )
    assert post.time == datetime(2026, 11, 6, 18, 1, 7, tzinfo=UTC)


def test_a_repost_in_a_bluesky_feed_is_the_reposters():
    reason = {"by": {"did": "did:plc:bo", "handle": "bo.example.org"}, "indexedAt": "2025-11-07T00:00:00Z"}
    [post] = bluesky.parse({"post": samples.BLUESKY_VIEW, "reason": reason})
    assert (post.author.key, post.original_author.key, post.repost_of) == ("did:plc:bo", "did:plc:ana", BLUESKY_URI)
    assert (post.time.day, post.source_id != BLUESKY_URI) == (7, True)


def test_other_jetstream_frames():
    def frame(**commit):
        return {**samples.JETSTREAM_V1, "commit": samples.COMMIT | commit}

    [repost] = jetstream.parse(frame(collection=jetstream.REPOST, record={"subject": {"uri": "at://original"}}))
    assert (repost.repost_of, repost.text, repost.time.second) == ("at://original", "", 2)
    assert jetstream.parse(frame(operation="delete")) == [Deletion("bluesky", BLUESKY_URI)]
    assert jetstream.parse(frame(operation="update"))[0].is_edit
    assert jetstream.parse(frame(collection="app.bsky.feed.like")) == []
    assert jetstream.parse({"did": "d", "account": {"status": "deleted"}}) == [ClosedAccount("bluesky", "d")]
    assert jetstream.parse({"did": "d", "account": {"status": "deactivated"}}) == []


def test_notices_in_streams(read):
    notices = [{"limit": {"track": 3}}, {"delete": {"status": {"id_str": "7"}}}, {"id": "8", "action": "delete"}]
    assert read(notices).items == [Deletion("x", "7"), Deletion("x", "8")]


def test_an_edit_on_x_replaces_its_earlier_versions_only():
    line = {"data": {"id": "2", "text": "Fixed", "created_at": samples.TIME, "edit_history_tweet_ids": ["1", "2", "3"]}}
    deletion, post = x_v2.parse(line)
    assert (deletion, post.source_id) == (Deletion("x", "1", keeps_reposts=True), "2")


def test_a_post_without_a_time_takes_the_one_in_its_id(read):
    page = {"data": [{"id": "2118765635827113939", "text": "Hi"}, {"id": "5"}], "meta": {"result_count": 2}}
    found = read([page])
    assert [post.time for post in found.posts] == [datetime(2026, 11, 6, 18, 1, 7, tzinfo=UTC)]
    assert found.skipped == [(1, reasons.NO_TIME)]


def test_a_page_of_v1_search_results():
    assert [post.source_id for post in x_v1.parse({"statuses": [v1_status("1"), v1_status("2")]})] == ["1", "2"]


def test_private_statuses_are_left_out(read):
    assert mastodon.parse({**samples.MASTODON_BOOST, "visibility": "direct"}) == [Skipped(reasons.PRIVATE)]
    found = read([samples.outbox("https://m.example/followers", PUBLIC)])
    assert [(post.source_id, post.author.handle, post.text) for post in found.posts] == [("11", "ana", f"For {PUBLIC}")]
    assert found.skipped == [(1, reasons.PRIVATE)]


def places(value):
    for key in value if isinstance(value, dict) else range(len(value)) if isinstance(value, list) else ():
        yield value, key
        yield from places(value[key])


ODD_VALUES = st.sampled_from(
    [None, "", "\0\ud83d", "x" * 700, 0, -1, 10**30, 1.5, float("nan"), True, [], [[]], {}, [{}]]
)


@settings(max_examples=400)
@given(st.sampled_from([*REPOSTS, *BLUESKY_POSTS, samples.outbox(PUBLIC)]), st.data())
def test_an_item_with_any_field_missing_or_odd_costs_no_other(read, item, data):
    odd = copy.deepcopy(item)
    holder, key = data.draw(st.sampled_from(list(places(odd))))
    if data.draw(st.booleans()):
        del holder[key]
    else:
        holder[key] = data.draw(ODD_VALUES)
    posts = read([item, odd, item]).posts
    assert len(posts) in (2, 3)
    assert posts[0] == posts[-1]
    assert b"\\x00" not in repr(posts).encode()
    assert "\\ud83d" not in repr(posts)
