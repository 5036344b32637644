"""A table's rows as posts."""

import re
from collections import Counter
from collections.abc import Iterator
from datetime import UTC, datetime, timedelta
from functools import cache, cached_property
from zoneinfo import ZoneInfo

import orjson

from monitoring.readers import bluesky, cell_ids, reasons, x
from monitoring.readers.files import Member
from monitoring.readers.items import dig
from monitoring.readers.options import ReadOptions
from monitoring.readers.post_columns import KNOWN_KEYS, check_columns, find_columns, find_layout, sample
from monitoring.readers.reasons import UnreadableError
from monitoring.readers.records import AuthorRecord, Item, PostRecord, Remark, Skipped
from monitoring.readers.tables import Row, column_key, read_table
from monitoring.readers.times import DateOrder, find_date_order, parse_time
from monitoring.readers.values import BLANKS, addresses_in, count, is_yes
from monitoring.spreadsheets import as_written
from monitoring.text.cleaning import digest

_FREE_TEXT = {"text", "author"}  # in these, "NA" and "none" are not blanks
_BETWEEN_ADDRESSES = re.compile(r"(?<![\s|;,])[\s|;,]++(?=https?://)")


class PostTable:
    def __init__(self, member: Member, options: ReadOptions) -> None:
        self.table = read_table(member, KNOWN_KEYS.union(map(column_key, options.columns.values())))
        self.layout = find_layout(self.table)
        self.columns = find_columns(self.table, self.layout, options.columns)
        self._options = options
        says_utc = self.layout.zone == "utc" or any("utc" in key for key in self.columns.get("time", ()))
        self._zone = UTC if says_utc else ZoneInfo(options.timezone)
        self._date_order = cache(self._find_date_order)

    def items(self) -> Iterator[Item]:
        check_columns(self.table, self.columns)
        occurrences: Counter[int] = Counter()
        for row in self.table.rows():
            if isinstance(row, Skipped):
                yield row
                continue
            try:
                post = self._post(row)
            except UnreadableError as error:
                yield Skipped(error.reason, error.value, row.line)
                continue
            if is_rounded := self._is_rounded(post.source_id):
                yield Remark(reasons.DAMAGED_ID)
            if is_rounded or not post.source_id:
                post.source_id = self._new_id(post, occurrences)
            elif post.network == x.NETWORK and not post.url:
                post.url = x.address(None, post.source_id)
            if "\ufffd" in post.text:
                yield Remark(reasons.LOST_CHARACTERS)
            yield post

    def _post(self, row: Row) -> PostRecord:
        cells = self._filled_cells(row)
        get = cells.get
        if is_yes(get("advert", "")) or get("advert") == "ad":
            raise UnreadableError(reasons.ADVERT)
        text, media = self._text(cells), _addresses(get("media", ""), "media")
        if not text and not media:
            raise UnreadableError(reasons.NO_TEXT)
        source_id, network, time = self._identity(row, cells)
        return PostRecord(
            source_id,
            time,
            text,
            network,
            AuthorRecord(get("author", ""), get("name", ""), get("account_id", ""), count(get("followers"))),
            is_repost="repost_of" in cells or is_yes(get("is_repost", "")),
            original_author=AuthorRecord(cells["original_author"]) if "original_author" in cells else None,
            repost_of=cell_ids.reference(get("repost_of", "")),
            quote_of=cell_ids.reference(get("quote_of", "")),
            reply_to=cell_ids.reference(get("reply_to", "")),
            url=get("url", ""),
            links=_addresses(get("links", ""), "urls") if "links" in self.columns else addresses_in(text),
            media=media,
            likes=count(get("likes")) or 0,
            reposts=count(get("reposts")) or 0,
        )

    def _filled_cells(self, row: Row) -> dict[str, str]:
        cells = {}
        for field, keys in self.columns.items():
            for key in keys:
                if (cell := row.get(key)) and (field in _FREE_TEXT or cell.lower() not in BLANKS):
                    cells[field] = cell
                    break
        return cells

    def _text(self, cells: dict[str, str]) -> str:
        text = cells.get("text", "")
        text = as_written(text) if self.layout.escapes_formulas else text
        if whole := cells.get("whole_text"):
            original_author, _ = x.split_repost(text)
            text = f"RT @{original_author.handle}: {x.split_repost(whole)[1]}" if original_author else whole
        return x.unescape(text.replace("\\n", "\n") if self.layout.escapes_line_breaks else text)

    def _identity(self, row: Row, cells: dict[str, str]) -> tuple[str, str, datetime]:
        """The id, network and time. X's ids hold their post's time, so each of the three can vouch for the others."""
        source_id, network = cell_ids.bare_id(cells.get("id", "")), cells.get("network", self.layout.network).lower()
        if status := x.STATUS_ADDRESS.match(cells.get("url", "")):
            network = x.NETWORK
            if not source_id or cell_ids.may_be_rounded(source_id):
                source_id = status[1]
        time_in_id = cell_ids.time_if_from_x(source_id)
        sure_time = time_in_id if network == x.NETWORK and not cell_ids.is_float(source_id) else None
        if sure_time and self.layout.zone == "unknown":
            return source_id, network, sure_time
        last_resort = bluesky.time_in_key(source_id) if network == bluesky.NETWORK else sure_time
        time = self._time(row, cells.get("clock", ""), last_resort)
        if not network and time_in_id and abs(time_in_id - time) < timedelta(days=1):
            network = x.NETWORK
        return source_id, network, time

    def _time(self, row: Row, clock: str, last_resort: datetime | None) -> datetime:
        faults = []
        for key in self.columns["time"]:
            try:
                stated = row.get(key)
                return parse_time(f"{stated} {clock}" if stated else "", self._zone, self._date_order)
            except UnreadableError as error:
                faults.append(error)
        if last_resort is None:
            raise faults[0]
        return last_resort

    def _find_date_order(self) -> DateOrder:
        cells = ((row.line, row.get(self.columns["time"][0])) for row in self.table.rows() if isinstance(row, Row))
        return self._options.date_order or self.layout.date_order or find_date_order(cells)

    def _is_rounded(self, source_id: str) -> bool:
        return cell_ids.may_be_rounded(source_id) and (cell_ids.is_float(source_id) or self._has_rounded_ids)

    @cached_property
    def _has_rounded_ids(self) -> bool:
        ids = [cell for key in self.columns.get("id", ()) for cell in sample(self.table, key) if cell]
        return sum(map(cell_ids.may_be_rounded, ids)) > max(len(ids) / 2, 1)

    def _new_id(self, post: PostRecord, occurrences: Counter[int]) -> str:
        """The same each time that the file is read. Identical rows stay apart, by their number."""
        author = post.author.key.removeprefix("@") if post.author else ""
        fingerprint = digest(f"{post.time.timestamp():.0f}\0{author}\0{post.text}\0{self._options.about}")
        occurrences[fingerprint] += 1
        return f"{fingerprint % 2**64:016x}-{occurrences[fingerprint]}"


def _addresses(cell: str, kind: str) -> tuple[str, ...]:
    """A list of addresses, or X's entities as JSON."""
    if not cell.startswith(("[", "{")):
        return tuple(_BETWEEN_ADDRESSES.split(cell)) if cell else ()
    try:
        entities = orjson.loads(cell)
    except orjson.JSONDecodeError:
        entities = None
    found = (x.pictures if kind == "media" else x.links)(dig(entities, kind) or entities)
    # Otherwise it is a plain list, as JSON or as Python prints one.
    return found if isinstance(entities, dict) or cell.startswith("[{") else addresses_in(cell.replace("'", " "))
