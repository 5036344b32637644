"""One invented post, as each tool lays it out."""

import csv
import io
import json
from datetime import UTC, datetime

import pytest

from monitoring.readers import reasons

TIME = datetime(2025, 11, 6, 18, 30, tzinfo=UTC)
EPOCH, PLAIN, ISO = 1762453800, "2025-11-06 18:30:00", "2025-11-06T18:30:00Z"
ID = str((EPOCH * 1000 - 1288834974657 << 22) + 12345)
URL, LINK, PICTURE = f"https://twitter.com/ana/status/{ID}", "https://example.org/a,b", "https://example.org/p.jpg"
TEXT = "Loved it,\ntruly"
ATTACHED = {"links": (LINK,), "media": (PICTURE,)}
ON_X = {"network": "x", "source_id": ID}

# fmt: off
TABLES = {
    "TAGS": ({
        "id_str": ID, "from_user": "ana", "text": TEXT, "created_at": "Thu Nov 06 18:30:00 +0000 2025",
        "time": "06/11/2025 19:30:00", "in_reply_to_status_id_str": "NA",
        "entities_str": json.dumps({"urls": [{"expanded_url": LINK}], "media": [{"media_url_https": PICTURE}]}),
    }, {**ON_X, **ATTACHED, "reply_to": ""}),
    "rtweet": ({
        "status_id": f"x{ID}", "created_at": PLAIN, "screen_name": "ana", "text": "Loved…", "is_retweet": "TRUE",
        "retweet_text": TEXT, "retweet_status_id": "x1234567", "urls_expanded_url": LINK, "ext_media_url": PICTURE,
        "url": "https://example.org/profile", "status_url": URL,
    }, {**ON_X, **ATTACHED, "is_repost": True, "repost_of": "1234567", "url": URL}),
    "minet or gazouilloire": ({
        "id": ID, "timestamp_utc": f"{EPOCH}.0", "local_time": "2025-11-06T19:30:00", "user_screen_name": "ana",
        "text": f"RT @bo: {TEXT}", "retweeted_id": "7", "links": f"{LINK}|{LINK}2", "media_urls": PICTURE,
    }, {**ON_X, "links": (LINK, f"{LINK}2"), "repost_of": "7"}),
    "minet (Bluesky)": ({
        "did": "k", "uri": "at://did:plc:a/p/k", "timestamp_utc": EPOCH, "user_did": "did:plc:a", "user_handle": "ana",
        "text": f"{TEXT} {PICTURE}", "original_text": TEXT, "links": LINK, "media_thumbnails": PICTURE,
    }, {"network": "bluesky", "source_id": "at://did:plc:a/p/k", **ATTACHED}),
    "twarc-csv": ({
        "id": ID, "referenced_tweets.retweeted.id": "7", "created_at": ISO, "text": "Loved it,\\ntruly",
        "author.username": "ana", "entities.urls": json.dumps([LINK, f"{URL}/photo/1"]),
        "attachments.media": json.dumps([{"url": PICTURE}]), "public_metrics.like_count": 4,
    }, {**ON_X, **ATTACHED, "is_repost": True, "likes": 0, "url": f"https://x.com/i/web/status/{ID}"}),
    "4CAT": ({
        "id": ID, "thread_id": ID, "timestamp": "2025-11-06 19:30:00", "body": TEXT, "author": "ana",
        "unix_timestamp": EPOCH, "is_retweet": "no", "urls": LINK, "images": f"{PICTURE},{PICTURE}",
    }, {**ON_X, **ATTACHED, "is_repost": False}),
    "DMI-TCAT": ({
        "id": ID, "time": EPOCH, "created_at": PLAIN, "from_user_name": "ana", "text": TEXT,
        "from_user_followercount": 9, "urls_expanded": f"{LINK}; {LINK}", "media_urls": PICTURE,
    }, {**ON_X, **ATTACHED}),
    "Brandwatch": ({
        "Query Name": "fest", "Date": "2025-11-06 13:30:00.0", "Url": URL, "Author": "ana", "Snippet": "Loved",
        "Full Text": TEXT, "Expanded URLs": LINK, "Media URLs": PICTURE, "X Reply to": "http://twitter.com/b/statuses/7",
    }, {**ON_X, **ATTACHED, "reply_to": "7"}),
    "Meltwater": ({
        "Date": "06-Nov-2025 01:30PM", "URL": URL, "Opening Text": "", "Hit Sentence": TEXT, "Influencer": "@ana",
        "Tweet Id": f'"{ID}"', "Twitter Screen Name": "", "Reach": 100,
    }, ON_X),
    "Talkwalker": ({
        "url": LINK, "published": "25/11/06 20:30:00", "content": TEXT, "extra_author_attributes.short_name": "ana",
    }, {"source_id": LINK}),
    "CrowdTangle": ({
        "User Name": "ana", "Followers at Posting": "1,200", "Post Created": "2025-11-06 13:30:00 EST",
        "Likes": "1,034", "URL": "https://www.facebook.com/1/posts/2", "Message": TEXT, "Link": LINK,
    }, {"likes": 1034, "links": (LINK,)}),
    "Meta Content Library": ({
        "id": "17", "creation_time": PLAIN, "text": TEXT, "post_owner.name": "ana", "statistics.reaction_count": 3,
    }, {"network": "facebook", "likes": 3}),
    "YouTube comments": ({
        "id": "Ug1", "publishedAt": "2025-11-06 20:30:00", "authorName": "@ana", "text": TEXT, "isReplyTo": "Ug0",
    }, {"network": "youtube", "reply_to": "Ug0"}),
}
OBJECTS = {
    "snscrape": ({
        "_type": "Tweet", "id": int(ID), "date": ISO, "rawContent": "RT @bo: Lov…", "user": {"username": "ana"},
        "retweetCount": 2, "links": [{"url": LINK}], "media": [{"fullUrl": PICTURE}],
        "retweetedTweet": {"id": 7, "rawContent": TEXT, "user": {"username": "bo"}},
    }, {**ON_X, **ATTACHED, "repost_of": "7"}),
    "Zeeschuimer (Instagram)": ({
        "source_platform": "instagram.com",
        "data": {"code": "Cx1", "taken_at": EPOCH, "caption": {"text": TEXT}, "user": {"username": "ana"}},
    }, {"network": "instagram", "source_id": "Cx1"}),
    "Zeeschuimer (TikTok)": ({
        "source_platform": "tiktok.com",
        "data": {"id": "75", "createTime": EPOCH, "desc": TEXT, "author": "ana", "stats": {"diggCount": 8}},
    }, {"network": "tiktok", "source_id": "75", "likes": 8}),
    "Table": ({
        "id": ID, "url": URL, "text": TEXT, "createdAt": "Thu Nov 06 18:30:00 +0000 2025",
        "author": {"userName": "ana"},
    }, ON_X),
}
# fmt: on


@pytest.mark.parametrize("name", [*TABLES, *OBJECTS])
def test_layout(read, name):
    row, expected = (TABLES | OBJECTS)[name]
    table = io.StringIO()
    csv.writer(table).writerows([row, row.values()])
    found = read(table.getvalue() if name in TABLES else [row], timezone="Europe/Athens")
    [post] = found.posts
    assert (found.format, post.time, post.author.handle, post.text) == (name, TIME, "ana", TEXT)
    assert {field: getattr(post, field) for field in expected} == expected


def test_instagram_has_two_shapes_and_adverts(read):
    caption = {"edges": [{"node": {"text": "Older shape"}}]}
    captured = [
        {"code": "a", "taken_at": EPOCH, "caption": {"text": "Buy"}, "product_type": "ad"},
        {"shortcode": "b", "taken_at_timestamp": EPOCH, "edge_media_to_caption": caption},
        {"code": "c", "caption": {"text": "Partial"}, "_zs_partial": True},
    ]
    found = read([{"source_platform": "instagram.com", "data": data} for data in captured])
    assert (found.texts, found.skipped) == (["Older shape"], [(1, reasons.ADVERT), (3, reasons.NO_TIME)])
