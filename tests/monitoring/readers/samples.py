"""Invented items in the shapes that networks send."""

TIME = "2025-11-06T18:30:00.000Z"
LINK, PICTURE = "https://example.org/tickets", "https://example.org/poster.jpg"


def v1_status(source_id="11", text="Bravo", **fields):
    user = {"screen_name": "ana", "name": "Ana", "followers_count": 5}
    return {"id_str": source_id, "created_at": "Thu Nov 06 18:30:00 +0000 2025", "text": text, "user": user, **fields}


V1_REPOST = v1_status(
    text="RT @bo: Tickets &amp; po…",
    retweeted_status=v1_status(
        "10",
        "Tickets…",
        user={"screen_name": "bo"},
        extended_tweet={
            "full_text": "Tickets &amp; poster",
            "entities": {"urls": [{"expanded_url": LINK}]},
            "extended_entities": {"media": [{"media_url_https": PICTURE}]},
        },
    ),
)
V2_REPOST = {
    "data": [
        {
            "id": "11",
            "author_id": "1",
            "created_at": TIME,
            "text": "RT @bo: Tickets…",
            "referenced_tweets": [{"type": "retweeted", "id": "10"}],
        }
    ],
    "includes": {
        "users": [{"id": "1", "username": "ana"}],
        "media": [{"media_key": "3_1", "url": PICTURE}],
        "tweets": [
            {
                "id": "10",
                "author_id": "2",
                "created_at": TIME,
                "text": "Tickets…",
                "note_tweet": {"text": "Tickets &amp; poster", "entities": {"urls": [{"expanded_url": LINK}]}},
                "attachments": {"media_keys": ["3_1", "3_missing"]},
            }
        ],
    },
}


def _web_result(source_id, handle, legacy, **fields):
    user = {"user_results": {"result": {"core": {"screen_name": handle}}}}
    legacy = {"created_at": "Thu Nov 06 18:30:00 +0000 2025", "full_text": "Tickets…", **legacy}
    return {"rest_id": source_id, "core": user, "legacy": legacy, **fields}


_NOTE = {"text": "Tickets & poster", "entity_set": {"urls": [{"expanded_url": LINK}]}}
_WEB_ORIGINAL = _web_result(
    "10",
    "bo",
    {"entities": {"media": [{"media_url_https": PICTURE}]}},
    note_tweet={"note_tweet_results": {"result": _NOTE}},
)
WEB_REPOST = {
    "source_platform": "twitter.com",
    "data": _web_result("11", "ana", {"retweeted_status_result": {"result": {"tweet": _WEB_ORIGINAL}}}),
}
MASTODON_BOOST = {
    "id": "11",
    "created_at": TIME,
    "content": "",
    "visibility": "public",
    "account": {"acct": "ana"},
    "reblog": {
        "id": "10",
        "account": {"acct": "bo"},
        "media_attachments": [{"preview_url": PICTURE}],
        "content": f'<p><a href="{LINK}">Tickets</a> &amp; poster</p>',
    },
}

BLUESKY_URI = "at://did:plc:ana/app.bsky.feed.post/3m4yd7l2oc22b"
BLUESKY_RECORD = {
    "text": "Tickets: example.org/ti…",
    "createdAt": TIME,
    "reply": {"parent": {"uri": "at://parent"}},
    "facets": [{"features": [{"uri": LINK}, {"tag": "fest"}]}],
    "embed": {"record": {"record": {"uri": "at://quoted"}}, "media": {"images": [{"image": {"ref": {"$link": "b1"}}}]}},
}
BLUESKY_VIEW = {
    "uri": BLUESKY_URI,
    "record": BLUESKY_RECORD,
    "indexedAt": "2025-11-06T18:30:02Z",
    "likeCount": 2,
    "author": {"did": "did:plc:ana", "handle": "ana.example.org"},
}
COMMIT = {"operation": "create", "collection": "app.bsky.feed.post", "rkey": "3m4yd7l2oc22b", "record": BLUESKY_RECORD}
JETSTREAM_V1 = {"did": "did:plc:ana", "time_us": 1762453802000000, "kind": "commit", "commit": COMMIT}
JETSTREAM_V2 = {"$type": "message", "payload": {"did": "did:plc:ana", "time": "2025-11-06T18:30:02Z", **COMMIT}}


def outbox(*audiences):
    note = {"id": "https://m.example/users/ana/statuses/11", "url": "https://m.example/@ana/11", "published": TIME}
    notes = [{**note, "content": f"<p>For {to}</p>", "to": [to]} for to in audiences]
    return {"orderedItems": [{"type": "Create", "object": each} for each in notes]}
