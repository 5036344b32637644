"""Archives, streams of JSON, and limits."""

import gc
import gzip
import io
import json
import zipfile
from contextlib import suppress

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from monitoring.errors import InputError
from monitoring.readers import json_stream, limits, reasons
from monitoring.readers.mastodon_outbox import PUBLIC
from monitoring.readers.options import ReadOptions
from monitoring.readers.previews import preview
from monitoring.readers.records import Skipped
from tests.monitoring.readers.samples import outbox, v1_status

STATUSES = [v1_status(str(number), f"Post {number} {{καλό}}") for number in range(1, 4)]
TEXTS = [status["text"] for status in STATUSES]
LINES = "".join(json.dumps(status) + "\n" for status in STATUSES)
TABLE = "time,text\n" + "".join(f"2025-11-06,{text}\n" for text in TEXTS)


def zipped(members):
    content = io.BytesIO()
    with zipfile.ZipFile(content, "w", zipfile.ZIP_DEFLATED) as archive:
        for name, member in members.items():
            archive.writestr(zipfile.ZipInfo(name), member, zipfile.ZIP_DEFLATED)
    return content.getvalue()


PACKED = {
    "lines": LINES,
    "array": json.dumps(STATUSES),
    "pretty array": json.dumps(STATUSES, indent=4),
    "pretty objects": "\n".join(json.dumps(status, indent=2) for status in STATUSES),
    "an array on each line": "".join(json.dumps([status]) + "\r\n" for status in STATUSES),
    "UTF-16, from PowerShell": LINES.encode("utf-16"),
    "comment and code fence": f"// saved today\n```json\n{LINES}```",
    "gzip": gzip.compress(LINES.encode(), mtime=0),
    "zip from a Mac": zipped({"posts.csv": TABLE, "__MACOSX/._posts.csv": b"\0\5"}),
    "gzip in a zip": zipped({"day/posts.gz": gzip.compress(TABLE.encode(), mtime=0)}),
}


@pytest.mark.parametrize("block", [64, 2**18])
@pytest.mark.parametrize("content", PACKED.values(), ids=PACKED)
def test_the_same_posts_however_they_are_packed(read, monkeypatch, content, block):
    monkeypatch.setattr(json_stream, "_BLOCK", block)
    found = read(content)
    assert (found.texts, found.skipped) == (TEXTS, [])


def test_a_zip_reports_its_other_files(read):
    found = read(zipped({"README.txt": "Collected in May", "a.jsonl": LINES + "{broken\n", "b.csv": TABLE}))
    assert (found.format, found.texts) == ("Twitter API v1.1", TEXTS * 2)
    assert [str(item) for item in found.items if isinstance(item, Skipped)] == [
        "Skipped README.txt: this file holds no posts "
        "(“There is no text column among Collected in May. Name it with --column text=HEADER.”).",
        "Skipped a.jsonl, line 4: it is damaged or cut off.",
    ]


def test_only_the_public_posts_of_an_x_archive_are_opened(read):
    def script(name, *items):
        return f"window.YTD.{name}.part0 = {json.dumps(items, indent=2)}"

    def tweet(source_id, text):
        return {"tweet": {"id_str": source_id, "created_at": "Thu Nov 06 18:30:00 +0000 2025", "full_text": text}}

    note = {"createdAt": "2025-11-06T18:30:01.000Z", "core": {"text": "A long diary of the whole festival week"}}
    archive = {
        "data/account.js": script("account", {"account": {"username": "fest", "email": "a@example.org"}}),
        "data/tweets.js": script("tweets", tweet("1", "@ana A long diary of the whole fes… https://t.co/x")),
        "data/note-tweet.js": script("note_tweet", {"noteTweet": note}),
        "data/deleted-tweets.js": script("deleted_tweets", tweet("2", "Regretted")),
        "data/direct-messages.js": script("direct_messages", {"text": "Secret", "createdAt": "2025-11-06"}),
    }
    [post] = read(zipped(archive)).posts
    assert (post.author.handle, post.text) == ("fest", note["core"]["text"])


def test_only_the_outbox_of_a_mastodon_archive_is_opened(read):
    found = read(zipped({"outbox.json": json.dumps(outbox(PUBLIC)), "likes.json": json.dumps(outbox(PUBLIC))}))
    assert (found.format, len(found.items)) == ("Mastodon archive", 1)


@pytest.mark.parametrize("content", [LINES, TABLE])
def test_a_gzip_that_was_cut_gives_what_it_has(read, content):
    found = read(gzip.compress(content.encode())[:-8])
    assert (found.texts, [reason for _, reason in found.skipped]) == (TEXTS, [reasons.FILE_CUT])


def test_a_damaged_object_in_a_pretty_array_costs_only_itself(read):
    found = read(json.dumps(STATUSES, indent=2).replace('"id_str": "2"', '"id_str": 2"'))
    assert (found.texts, found.skipped) == ([TEXTS[0], TEXTS[2]], [(12, reasons.DAMAGED)])


@given(st.integers(0, 2), st.integers(1, 150), st.booleans())
def test_a_line_cut_anywhere_costs_only_itself(read, number, place, keeps_start):
    lines = LINES.splitlines()
    lines[number] = lines[number][:place] if keeps_start else lines[number][place:]
    found = read("\n".join(lines))
    assert found.texts == TEXTS[:number] + TEXTS[number + 1 :]
    assert {line for line, _ in found.skipped} == {number + 1}


@settings(max_examples=300)
@given(st.sampled_from([TABLE, *PACKED.values()]), st.integers(0, 600), st.integers(0, 20), st.binary(max_size=6))
def test_any_damage_gives_posts_or_a_message(read, content, place, width, junk):
    content = content.encode() if isinstance(content, str) else content
    with suppress(InputError):
        assert len(read(content[:place] + junk + content[place + width :]).posts) <= len(TEXTS)


@pytest.mark.parametrize(
    ("content", "message"),
    [
        (b"", "is empty"),
        (b"\x89PNG\r\n\x1a\n" + bytes(range(256)) * 8, "not a table"),
        (b"PK\x03\x04 and no more", "damaged"),
        (b"\xd0\xcf\x11\xe0 and no more", "not a workbook"),
        (zipped({"letter.txt": "Dear all"}), "no text column"),
        (gzip.compress(b"time,text" + b"\n" * 2**20) * 40, "times its size"),
        ("a," * 20_000, "16,384 columns"),
        ('{"a":' * 1025 + "1" + "}" * 1025, "nested"),
        ('{"a":' + "[" * 10**6 + "]" * 10**6 + "}", "nested"),
        ('{"a":' * 1024 + "1" + "}" * 1024, "no text column"),
    ],
    ids=["empty", "picture", "cut zip", "cut workbook", "letter", "bomb", "wide", "deep", "deeper", "at the limit"],
)
def test_other_files_are_refused_with_the_cause(read, content, message):
    with pytest.raises(InputError, match=message):
        read(content)


@pytest.mark.parametrize(
    ("limit", "content", "message"),
    [
        ("UNPACKED_BYTES", gzip.compress(b"time,text\n" * 500_000), "unpacks to more than 2 MB"),
        ("UNPACKED_BYTES", zipped({"a.csv": "0" * 3 * 2**20}), "unpacks to more than 2 MB"),
        ("WORKBOOK_BYTES", zipped({"xl/workbook.xml": "0" * 3 * 2**20}), "unpacks to more than 2 MB"),
        ("ITEM_CHARACTERS", gzip.compress(b"time,text\n" + b"0" * 3 * 2**20), "line is longer than 2 MB"),
        ("ITEM_CHARACTERS", gzip.compress(b'{"text": "' + b"0" * 9 * 2**20), "larger than 2 MB"),
    ],
    ids=["gzip", "zip", "workbook", "line", "object"],
)
def test_limits(read, monkeypatch, limit, content, message):
    monkeypatch.setattr(limits, limit, 2 * 2**20)
    with pytest.raises(InputError, match=message):
        read(content)


def test_a_preview_leaves_no_file_open_for_windows_could_not_delete_it(tmp_path):
    path = tmp_path / "posts.zip"
    path.write_bytes(zipped({"README.txt": "Our export", "posts.csv": TABLE + "2025-11-06,More\n" * 300}))
    gc.disable()
    try:
        assert preview(path, ReadOptions()).posts
        files = [each for each in gc.get_objects() if type(each) is io.BufferedReader and not each.closed]
    finally:
        gc.enable()
    assert [file for file in files if getattr(file.raw, "name", "") == str(path)] == []
