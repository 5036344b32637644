"""Which column holds what, in other tools' tables. A new layout is a new entry in LAYOUTS."""

from collections.abc import Mapping
from dataclasses import dataclass, field
from typing import Literal

from monitoring.readers.reasons import gettext_noop
from monitoring.readers.times import DateOrder

# Each field's usual column names, likeliest first. Case, spaces and punctuation do not matter.
USUAL_NAMES = {
    "time": "time, created_at, timestamp, datetime, date_time, published, published_at, posted_at, created, "
    "tweet_created, tweet_created_at, post_date, date_posted, publish_date, creation_date, creation_time, create_time, "
    "created_time, created_utc, timestamp_utc, timestamp_ms, unix_timestamp, utc_date, date_utc, time_utc, "
    "created_at_utc, submitted_at, date_created, created_date, comment_date, review_date, date, posted, "
    "when, ημερομηνία και ώρα, χρονική σήμανση, ημερομηνία, ώρα, fecha, datum",
    "text": "text, full_text, tweet_text, post_text, comment_text, text_original, content, body, message, tweet, post, "
    "comment, review, caption, feedback, comments, κείμενο, σχόλιο, μήνυμα, texto, texte",
    "id": "id_str, tweet_id, status_id, comment_id, post_id, id, uri",
    "author": "screen_name, user_screen_name, author_username, user_username, author_handle, handle, username, author, "
    "from_user, user, account, owner_username, author_name, from, name, χρήστης, συντάκτης, όνομα",
    "name": "display_name, author_display_name, user_display_name, author_fullname",
    "followers": "followers, followers_count, user_followers, user_followers_count, author_followers",
    "url": "url, permalink, post_url, tweet_url, status_url",
    "links": "links, urls, expanded_urls, urls_expanded",
    "media": "media, media_urls, media_url, images, image_url, photos",
    "likes": "likes, like_count, likes_count, favorite_count, favourites_count, favorites",
    "reposts": "reposts, retweets, retweet_count, retweets_count, repost_count, shares, share_count",
    "reply_to": "reply_to, in_reply_to_status_id_str, in_reply_to_status_id, in_reply_to_id, reply_to_status_id",
    "quote_of": "quote_of, quoted_status_id_str, quoted_status_id, quoted_id, quote_id",
    "repost_of": "repost_of, retweeted_id, retweet_status_id, retweeted_status.id_str",
    "is_repost": "is_repost, is_retweet",
    "original_author": "original_author, retweeted_user, retweeted_username, retweet_screen_name",
    "whole_text": "retweet_text, retweeted_status.full_text, note_tweet.text, extended_tweet.full_text, full_text",
    "clock": "",  # the time of day, where `time` holds only the date
    "account_id": "",
    "advert": "",
    "network": "",
}


@dataclass(frozen=True)
class Layout:
    """`columns` replace the usual names. Where a field lists several, each row takes the first that is filled."""

    name: str
    marks: str  # the columns by which it is recognised
    network: str = ""
    columns: Mapping[str, str] = field(default_factory=dict)
    zone: Literal["event", "utc", "unknown"] = "event"  # of times without an offset
    date_order: DateOrder | None = None
    escapes_line_breaks: bool = False
    escapes_formulas: bool = False


PLAIN = Layout(gettext_noop("Table"), "")

# fmt: off
LAYOUTS = [
    Layout("EventSense", "network, checked, original_author", escapes_formulas=True, columns={"network": "network"}),
    Layout("TAGS", "id_str, from_user, entities_str", "x", zone="utc", columns={
        "time": "created_at", "links": "entities_str", "media": "entities_str"}),
    Layout("rtweet", "status_id, screen_name, is_retweet", "x", zone="utc", columns={
        "url": "status_url", "name": "name", "links": "urls_expanded_url", "media": "ext_media_url, media_url"}),
    Layout("minet or gazouilloire", "timestamp_utc, local_time, user_screen_name", "x", columns={
        "time": "timestamp_utc", "name": "user_name", "reply_to": "to_tweetid"}),
    Layout("minet (Bluesky)", "uri, user_did, user_handle", "bluesky", columns={
        "time": "timestamp_utc, indexed_at_utc", "text": "original_text, text", "id": "uri", "author": "user_handle",
        "account_id": "user_did", "media": "media_thumbnails", "reply_to": "to_post_uri", "quote_of": "quoted_uri"}),
    Layout("twarc-csv", "author.username, referenced_tweets.retweeted.id", "x", escapes_line_breaks=True, columns={
        "name": "author.name", "followers": "author.public_metrics.followers_count", "links": "entities.urls",
        "media": "attachments.media", "likes": "public_metrics.like_count", "reposts": "public_metrics.retweet_count",
        "reply_to": "referenced_tweets.replied_to.id", "quote_of": "referenced_tweets.quoted.id",
        "repost_of": "referenced_tweets.retweeted.id"}),
    Layout("4CAT", "thread_id, body, unix_timestamp", columns={
        "time": "unix_timestamp", "text": "body", "id": "id", "url": "link, url"}),
    Layout("DMI-TCAT", "from_user_name, from_user_followercount", "x", zone="utc", columns={
        "author": "from_user_name", "name": "from_user_realname", "followers": "from_user_followercount",
        "links": "urls_expanded"}),
    Layout("snscrape", "_type, date, user.username, retweetCount", "x", columns={
        "time": "date", "text": "rawContent, content", "name": "user.displayname", "links": "links.url, outlinks",
        "media": "media.fullUrl, media.thumbnailUrl", "reply_to": "inReplyToTweetId", "quote_of": "quotedTweet.id",
        "repost_of": "retweetedTweet.id", "original_author": "retweetedTweet.user.username",
        "whole_text": "retweetedTweet.rawContent, retweetedTweet.content"}),
    Layout("Brandwatch", "Query Name, Date, Url", zone="unknown", columns={
        "time": "Date", "text": "Full Text, Snippet", "id": "Url", "author": "Author", "name": "Full Name",
        "followers": "X Followers, Twitter Followers", "likes": "X Likes, Twitter Likes",
        "reposts": "X Reposts, Twitter Retweets", "reply_to": "X Reply to, Twitter Reply to",
        "repost_of": "X Repost of, X Retweet of, Twitter Retweet of"}),
    Layout("Meltwater", "Hit Sentence, URL", zone="unknown", columns={
        "time": "Date", "text": "Hit Sentence, Opening Text, Headline", "id": "Tweet Id, URL",
        "author": "Twitter Screen Name, Influencer", "followers": "Twitter Followers"}),
    Layout("Talkwalker", "published, extra_author_attributes.short_name", zone="unknown", date_order="ymd", columns={
        "time": "published", "text": "content, title", "id": "url",
        "author": "extra_author_attributes.short_name, extra_author_attributes.name",
        "followers": "source_extended_attributes.twitter_followers",
        "likes": "article_extended_attributes.twitter_likes"}),
    Layout("CrowdTangle", "Post Created, Followers at Posting", columns={
        "time": "Post Created", "text": "Message, Description", "id": "URL", "author": "User Name, Page Name, Account",
        "followers": "Followers at Posting", "links": "Final Link, Link", "media": "Photo"}),
    Layout("Meta Content Library", "creation_time, post_owner.name", "facebook", zone="utc", columns={
        "author": "post_owner.username, post_owner.name", "name": "post_owner.name",
        "likes": "statistics.reaction_count, statistics.like_count", "reposts": "statistics.share_count"}),
    Layout("Zeeschuimer (TikTok)", "source_platform, data.createTime", "tiktok", columns={
        "time": "data.createTime", "text": "data.desc", "id": "data.id", "author": "data.author.uniqueId, data.author",
        "name": "data.author.nickname", "followers": "data.authorStats.followerCount", "advert": "data.isAd",
        "likes": "data.stats.diggCount", "reposts": "data.stats.shareCount"}),
    *(Layout("Zeeschuimer (Instagram)", f"source_platform, {mark}", "instagram", columns={
        "time": "data.taken_at, data.taken_at_timestamp", "id": "data.code, data.shortcode",
        "text": "data.caption.text, data.edge_media_to_caption.edges.node.text", "advert": "data.product_type",
        "author": "data.user.username, data.owner.username", "name": "data.user.full_name",
        "media": "data.display_url, data.display_uri", "likes": "data.like_count, data.edge_liked_by.count"})
      for mark in ("data.code", "data.shortcode")),
    Layout("YouTube comments", "publishedAt, authorName, isReplyTo", "youtube", columns={"reply_to": "isReplyTo"}),
    Layout("Letterboxd reviews", "Letterboxd URI, Review", "letterboxd", columns={
        "time": "Date", "text": "Review", "id": "Letterboxd URI", "url": "Letterboxd URI", "author": ""}),
]
# fmt: on


def names(listing: str) -> list[str]:
    return [name for name in listing.split(", ") if name]
