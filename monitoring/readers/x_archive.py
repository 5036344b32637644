"""The archive that X gives an account's owner. It also holds private messages, so only named files are opened."""

import re
from collections import defaultdict
from collections.abc import Iterator, Sequence
from datetime import timedelta
from pathlib import PurePosixPath

from monitoring.readers import x_v1
from monitoring.readers.files import Member
from monitoring.readers.items import dig, forgiving, text_of
from monitoring.readers.json_stream import Json, read_objects
from monitoring.readers.records import PostRecord, Record, Skipped
from monitoring.readers.times import parse_time

_SHARED_OPENING = 20  # characters
_NOTE_DELAY = timedelta(seconds=2)


def recognises(item: Json) -> bool:
    return dig(item, "tweet", "id_str") is not None


def post_files(members: Sequence[Member]) -> list[Member]:
    return _named(members, "tweets?")


class Archive:
    """Posts name no author, and long ones are cut: both are in other files."""

    def __init__(self, members: Sequence[Member]) -> None:
        account = next(_values(members, "account", "account"), {})
        self._user = {"screen_name": account.get("username"), "name": account.get("accountDisplayName")}
        self._notes: defaultdict[str, list[Json]] = defaultdict(list)
        for note in _values(members, "note-tweet", "noteTweet"):
            self._notes[_opening(str(dig(note, "core", "text")))].append(note)

    @forgiving
    def parse(self, item: Json) -> Iterator[Record | Skipped]:
        status = {"user": self._user, **item["tweet"]}
        status["edit_history"] = {
            "edit_tweet_ids": dig(status, "edit_info", "edit", "editControlInitial", "editTweetIds")
        }
        for record in x_v1.parse(status):
            if isinstance(record, PostRecord):
                for note in self._notes.get(_opening(record.text), ()):
                    if abs(parse_time(note["createdAt"]) - record.time) <= _NOTE_DELAY:
                        record.text = text_of(note["core"]["text"])
            yield record


def _opening(text: str) -> str:
    """A reply's note lacks the handles that the post starts with."""
    return re.sub(r"^(?:@\w+\s+)+", "", text)[:_SHARED_OPENING]


def _named(members: Sequence[Member], name: str) -> list[Member]:
    return [each for each in members if re.fullmatch(rf"{name}(-part\d+)?\.js", PurePosixPath(each.name).name)]


def _values(members: Sequence[Member], name: str, key: str) -> Iterator[Json]:
    for member in _named(members, name):
        for found in read_objects(member):
            if not isinstance(found, Skipped) and isinstance(value := found[1].get(key), dict):
                yield value
