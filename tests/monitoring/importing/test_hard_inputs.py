"""Small invented files of the kinds that have broken other tools. Each folder's case.json holds the right result."""

import json
import re
from datetime import datetime
from pathlib import Path

import pytest

from monitoring.importing import import_files

CASES = sorted(path.parent for path in Path(__file__).parent.glob("hard_inputs/*/case.json"))


@pytest.mark.parametrize("folder", CASES, ids=lambda folder: folder.name)
def test_hard_input(event, folder):
    case = json.loads((folder / "case.json").read_bytes())
    event.timezone = case.get("timezone", "UTC")
    event.save()
    uploads = import_files(event, [folder / name for name in case["files"]])

    assert event.posts.count() == sum(upload.new for upload in uploads) == case["count"]
    for expected in case["posts"]:
        wanted = {"source_id": expected["id"]} if "id" in expected else {"text__content": expected["text_has"][0]}
        post = event.posts.get(**wanted)
        assert post.time == datetime.fromisoformat(expected["time"])
        assert "author" not in expected or post.author.handle == expected["author"]
        assert [part for part in expected.get("text_has", []) if part not in post.text.content] == []
        assert [part for part in expected.get("text_lacks", []) if part in post.text.content] == []
    if "says" in case:
        assert re.search(case["says"], "\n".join(line for upload in uploads for line in upload.describe()), re.I)
