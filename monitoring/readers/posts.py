"""Any file of posts, recognised by its content."""

from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager
from dataclasses import dataclass, replace
from functools import partial
from itertools import chain, islice
from pathlib import Path
from typing import NamedTuple

from monitoring.errors import InputError
from monitoring.readers import bluesky, jetstream, mastodon, mastodon_outbox, reasons, x_archive, x_v1, x_v2, x_web
from monitoring.readers.files import Member, open_members
from monitoring.readers.items import Parsed
from monitoring.readers.json_stream import Json, is_json, read_objects
from monitoring.readers.options import ReadOptions
from monitoring.readers.records import Item, PostRecord, Skipped
from monitoring.readers.table_posts import PostTable
from monitoring.readers.times import DateOrderError

RECOGNISED_WITHIN = 50  # objects


class JsonFormat(NamedTuple):
    name: str
    recognises: Callable[[Json], bool]
    parse: Callable[[Json], Parsed]


JSON_FORMATS = [
    JsonFormat("Zeeschuimer (X)", x_web.recognises, x_web.parse),
    JsonFormat("Twitter API v1.1", x_v1.recognises, x_v1.parse),
    JsonFormat("X API v2", x_v2.recognises, x_v2.parse),
    JsonFormat("Bluesky Jetstream", jetstream.recognises, jetstream.parse),
    JsonFormat("Bluesky", bluesky.recognises, bluesky.parse),
    JsonFormat("Mastodon", mastodon.recognises, mastodon.parse),
    JsonFormat("Mastodon archive", mastodon_outbox.recognises, mastodon_outbox.parse),
]


@dataclass(frozen=True)
class Part:
    """One member of a file, and how to read it."""

    format: str
    items: Callable[[], Iterator[Item]]
    table: PostTable | None = None


class PostFile:
    def __init__(self, members: Sequence[Member], options: ReadOptions) -> None:
        self._options = options
        self._members = x_archive.post_files(members) or mastodon_outbox.post_files(members) or members
        archive = x_archive.Archive(members)
        self._formats = [JsonFormat("X archive", x_archive.recognises, archive.parse), *JSON_FORMATS]
        self.part: Part | None = None  # the first that holds posts; until there is one, the first that was tried

    @property
    def progress(self) -> tuple[int, int]:
        """Bytes read, and bytes in all."""
        return sum(member.position for member in self._members), sum(member.size for member in self._members)

    def items(self) -> Iterator[Item]:
        """Raises InputError for a file without posts. In a zip, such files are only reported, unless all are."""
        errors: list[InputError] = []
        for number, member in enumerate(self._members):
            try:
                part = self._part(member)
                self.part = self.part or part
                items = part.items()
                first = list(islice(items, 1))
            except DateOrderError:
                self.part = part
                raise
            except InputError as error:
                errors.append(error)
                if len(self._members) > 1:
                    yield Skipped(reasons.NOT_POSTS, str(error), member=member.name)
                continue
            if len(errors) == number:
                self.part = part
            for item in chain(first, items):
                yield self._completed(item, member)
        if len(errors) == len(self._members):
            raise errors[0]

    def _completed(self, item: Item, member: Member) -> Item:
        if isinstance(item, PostRecord):
            item.about = self._options.about
        return replace(item, member=member.name) if isinstance(item, Skipped) else item

    def _part(self, member: Member) -> Part:
        if not member.is_workbook and is_json(member):
            for found in islice(read_objects(member), RECOGNISED_WITHIN):
                if not isinstance(found, Skipped) and (usual := self._format_of(found[1])):
                    return Part(usual.name, partial(self._json_items, member, usual))
        table = PostTable(member, self._options)
        return Part(table.layout.name, table.items, table)

    def _format_of(self, value: Json) -> JsonFormat | None:
        return next((each for each in self._formats if each.recognises(value)), None)

    def _json_items(self, member: Member, usual: JsonFormat) -> Iterator[Item]:
        for found in read_objects(member):
            if isinstance(found, Skipped):
                yield found
                continue
            line, value = found
            known = self._format_of(value)
            # An object of no known format is often a post that lacks a field, so the file's usual reader has a try.
            for record in known.parse(value) if known else usual.parse(value) or [Skipped(reasons.NOT_A_POST)]:
                yield replace(record, line=line) if isinstance(record, Skipped) else record


@contextmanager
def open_posts(path: Path, options: ReadOptions) -> Iterator[PostFile]:
    with open_members(path) as members:
        yield PostFile(members, options)


def read_posts(path: Path, options: ReadOptions | None = None) -> Iterator[Item]:
    with open_posts(path, options or ReadOptions()) as file:
        yield from file.items()
