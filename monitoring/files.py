from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import BinaryIO


@contextmanager
def replacing(path: Path, *, private: bool = False) -> Iterator[BinaryIO]:
    """Write `path` whole or not at all: a crash or a full disk leaves the earlier file as it was."""
    partial = path.with_name(f"{path.name}.partial")
    try:
        partial.touch(0o600 if private else 0o666)
        with partial.open("wb") as file:
            yield file
        partial.replace(path)
    finally:
        partial.unlink(missing_ok=True)


@contextmanager
def on_disk(chunks: Iterable[bytes]) -> Iterator[Path]:
    """An upload where the readers can open it. Its own name may be one that this system refuses."""
    with TemporaryDirectory() as folder:
        path = Path(folder, "upload")
        with path.open("wb") as file:
            file.writelines(chunks)
        yield path
