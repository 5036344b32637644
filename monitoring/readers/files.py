"""The files inside a file: itself, what a gzip holds, or the members of a zip."""

import gzip
import io
import zlib
from collections.abc import Callable, Iterator
from contextlib import ExitStack, contextmanager
from dataclasses import dataclass, field
from functools import partial
from pathlib import Path, PurePosixPath
from typing import IO, Any
from weakref import WeakSet
from zipfile import BadZipFile, ZipFile, ZipInfo

from monitoring.errors import InputError
from monitoring.readers import limits

HEAD_BYTES = limits.MEGABYTE
DAMAGE = (EOFError, BadZipFile, gzip.BadGzipFile, zlib.error)  # what reading a broken archive raises

_ZIP, _GZIP, _OLD_EXCEL = b"PK\x03\x04", b"\x1f\x8b", b"\xd0\xcf\x11\xe0"
_WORKBOOK_PARTS = {"xl/workbook.xml", "xl/workbook.bin", "content.xml"}
_DAMAGED = "The archive is damaged or cut off."


@dataclass
class Member:
    """A file that can be read any number of times, each from its start."""

    name: str  # empty unless it is inside a zip
    size: int  # of a gzip, the packed size
    open_packed: Callable[[], IO[bytes]]
    position: int = 0  # how much of `size` the latest reader has taken
    readers: WeakSet[io.RawIOBase] = field(default_factory=WeakSet)

    def open(self) -> IO[bytes]:
        return io.BufferedReader(_Unpacker(self, self.open_packed()), 64 * 1024)

    def head(self, size: int = HEAD_BYTES) -> bytes:
        head = b""
        with _Unpacker(self, self.open_packed()) as stream:
            try:
                while len(head) < size and (block := stream.read(size - len(head))):
                    head += block
            except DAMAGE as error:
                if not head:
                    raise InputError(_DAMAGED) from error
        return head

    @property
    def is_workbook(self) -> bool:
        return self.head(len(_ZIP)).startswith((_ZIP, _OLD_EXCEL))


class _Unpacker(io.RawIOBase):
    """Counts the bytes as they come, because a gzip does not state its size."""

    def __init__(self, member: Member, packed: Any) -> None:
        self._member, self._packed, self._count = member, packed, 0
        self._stream: Any = None
        member.readers.add(self)

    def readable(self) -> bool:
        return True

    def readinto(self, buffer: Any) -> int:
        if self._stream is None:
            is_gzip = self._packed.peek(len(_GZIP)).startswith(_GZIP)
            self._stream = gzip.GzipFile(fileobj=self._packed) if is_gzip else self._packed
        size: int = self._stream.readinto1(buffer)
        self._count += size
        self._member.position = self._packed.tell()
        check_size(self._count, self._member.position, limits.UNPACKED_BYTES)
        return size

    def close(self) -> None:
        self._packed.close()
        super().close()


@contextmanager
def open_members(path: Path) -> Iterator[list[Member]]:
    whole = Member("", path.stat().st_size, lambda: path.open("rb"))
    if not whole.head().strip():
        raise InputError("The file is empty.")
    with ExitStack() as stack:
        members = [whole]
        if whole.head(len(_ZIP)) == _ZIP:
            archive = stack.enter_context(open_zip(path))
            if _WORKBOOK_PARTS.isdisjoint(archive.namelist()):
                members = _zip_members(archive)
        stack.callback(_close_readers, members)
        yield members


def _close_readers(members: list[Member]) -> None:
    """One that was left halfway would keep the file open, and Windows deletes no open file."""
    for member in members:
        for reader in list(member.readers):
            reader.close()


def open_zip(file: Path | IO[bytes]) -> ZipFile:
    try:
        return ZipFile(file)
    except (BadZipFile, NotImplementedError, ValueError, OSError) as error:
        raise InputError(_DAMAGED) from error


def check_size(size: int, packed_size: int, limit: int) -> None:
    if size > limit:
        raise InputError(f"It unpacks to more than {limit // limits.MEGABYTE:,} MB. Split it into smaller files.")
    if size > max(limits.COMPRESSION_FROM, limits.COMPRESSION * packed_size):
        raise InputError(f"It unpacks to more than {limits.COMPRESSION} times its size, which no real export does.")


def check_zip(archive: ZipFile, limit: int) -> None:
    entries = archive.infolist()
    if len(entries) > limits.ZIP_MEMBERS:
        raise InputError(f"The zip holds more than {limits.ZIP_MEMBERS:,} files.")
    check_size(sum(entry.file_size for entry in entries), sum(entry.compress_size for entry in entries), limit)


def _zip_members(archive: ZipFile) -> list[Member]:
    entries = [entry for entry in archive.infolist() if entry.file_size and not _is_hidden(entry)]
    if not entries:
        raise InputError("The zip is empty.")
    check_zip(archive, limits.UNPACKED_BYTES)
    return [Member(entry.filename, entry.file_size, partial(_open_entry, archive, entry)) for entry in entries]


def _is_hidden(entry: ZipInfo) -> bool:
    return any(part.startswith((".", "__MACOSX")) for part in PurePosixPath(entry.filename).parts)


def _open_entry(archive: ZipFile, entry: ZipInfo) -> IO[bytes]:
    try:
        return archive.open(entry)
    except RuntimeError as error:
        raise InputError("The zip has a password, or an unusual compression. Unpack it first.") from error
    except (BadZipFile, ValueError, OSError) as error:
        raise InputError(_DAMAGED) from error
