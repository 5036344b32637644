import json
from dataclasses import dataclass

import pytest

from monitoring.readers.options import ReadOptions
from monitoring.readers.posts import open_posts
from monitoring.readers.records import PostRecord, Skipped
from monitoring.readers.tidying import tidy_post


@dataclass
class Read:
    format: str
    items: list

    @property
    def posts(self):
        return [tidy_post(item) for item in self.items if isinstance(item, PostRecord)]

    @property
    def texts(self):
        return [post.text for post in self.posts]

    @property
    def skipped(self):
        return [(item.line, item.reason) for item in self.items if isinstance(item, Skipped)]


@pytest.fixture(scope="session")
def read(tmp_path_factory):
    """Reads bytes, text, or a list of objects as JSON lines. The file has no extension to go by."""
    path = tmp_path_factory.mktemp("readers") / "file"

    def read_content(content, **options):
        if isinstance(content, list):
            content = "".join(json.dumps(item) + "\n" for item in content)
        path.write_bytes(content.encode() if isinstance(content, str) else content)
        with open_posts(path, ReadOptions(**options)) as file:
            items = list(file.items())
            return Read(file.part.format, items)

    return read_content
