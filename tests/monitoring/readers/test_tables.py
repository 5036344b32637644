"""Plain tables, as people save them."""

import csv
import io
import json
from datetime import UTC, datetime

import pytest
import xlsxwriter
from hypothesis import given
from hypothesis import strategies as st

from monitoring.errors import InputError
from monitoring.readers import reasons
from monitoring.readers.files import HEAD_BYTES
from monitoring.readers.records import Remark
from monitoring.readers.values import plain

HEADER = ["id", "time", "author", "text"]
ROWS = [
    ["a1", "2025-11-13 20:30", "maria", "Υπέροχη ταινία, θα την ξαναδώ το Σάββατο με τους φίλους μου"],
    ["a2", "2025-11-13 20:31", "nikos", 'Είπε "ποτέ ξανά";\nκαι έφυγε από την αίθουσα πριν από το τέλος'],
]


def as_csv(rows, **dialect):
    text = io.StringIO()
    csv.writer(text, **dialect).writerows(rows)
    return text.getvalue()


def as_workbook(**sheets):
    content = io.BytesIO()
    with xlsxwriter.Workbook(content, {"in_memory": True, "default_date_format": "dd/mm/yy hh:mm"}) as workbook:
        for name, rows in sheets.items():
            sheet = workbook.add_worksheet(name)
            for number, row in enumerate(rows):
                sheet.write_row(number, 0, row)
    return content.getvalue()


CLEAN = as_csv([HEADER, *ROWS])
SAVED = {
    "semicolons": as_csv([HEADER, *ROWS], delimiter=";"),
    "tabs in UTF-16": as_csv([HEADER, *ROWS], delimiter="\t").encode("utf-16"),
    "Greek Windows": CLEAN.encode("cp1253"),
    "byte-order mark before a quote": as_csv([HEADER, *ROWS], quoting=csv.QUOTE_ALL).encode("utf-8-sig"),
    "old Mac line ends": CLEAN.replace("\r\n", "\r"),
    "title and details above": "Festival posts\nDate:,2025-11-14\n\n" + CLEAN,
    "separator hint": "sep=;\n" + as_csv([HEADER, *ROWS], delimiter=";"),
    "empty rows and a repeated header": as_csv([HEADER, ROWS[0], [""] * 4, [], HEADER, ROWS[1], ["  "]]),
    "other names": as_csv([[" Post ID", "Created At", "USERNAME", "Full Text "], *ROWS]),
    "day first": CLEAN.replace("2025-11-13", "13/11/2025"),
    "month first": CLEAN.replace("2025-11-13", "11/13/25"),
    "date and time apart": CLEAN.replace("time", "Date,Time").replace("13 20", "13,20"),
    "UTC in the header": CLEAN.replace("time", "Date (UTC)").replace(" 20:", " 18:"),
    "code fence": f"```csv\n{CLEAN}```\n",
    "JSON": json.dumps([dict(zip(HEADER, row, strict=True)) for row in ROWS], indent=2),
    "JSON in a wrapper": json.dumps({"results": [dict(zip(HEADER, row, strict=True)) for row in ROWS]}),
    "workbook": as_workbook(
        notes=[["Read me"]],
        posts=[["Posts"], [], HEADER, *([key, datetime.fromisoformat(time), *rest] for key, time, *rest in ROWS)],
    ),
}


@pytest.mark.parametrize("content", SAVED.values(), ids=SAVED)
def test_the_same_table_however_it_was_saved(read, content):
    found = read(content, timezone="Europe/Athens")
    assert [(post.source_id, post.time, post.author.handle, post.text) for post in found.posts] == [
        ("a1", datetime(2025, 11, 13, 18, 30, tzinfo=UTC), "maria", ROWS[0][3]),
        ("a2", datetime(2025, 11, 13, 18, 31, tzinfo=UTC), "nikos", ROWS[1][3]),
    ]
    assert found.skipped == []


@pytest.mark.parametrize("encoding", ["utf-8", "cp1252"])
def test_the_first_accent_may_come_late(read, encoding):
    filler = f"2025-11-13,{'plain words ' * 1000}\n"
    last = "The café served crème brûlée, and it’s “très bon”"
    content = "time,text\n" + filler * (HEAD_BYTES // len(filler) + 1) + f'2025-11-13,"{last}"\n'
    assert read(content.encode(encoding)).texts[-1] == last


def test_a_bad_row_costs_only_itself(read):
    found = read(
        'time,text\n2025-11-13,"Argo" was great\n2025-11-13,"never closed\n2025-11-13,fine\nsoon,no date\n'
        '2025-11-13,\n2025-11-13,one, two\n2025-11-13,"said \\"hi\\", left"\n2025-11-13,"cut of'
    )
    assert found.texts == ['"Argo" was great', '"never closed', "fine", 'said "hi", left']
    assert found.skipped == [
        (5, reasons.BAD_TIME),
        (6, reasons.NO_TEXT),
        (7, reasons.EXTRA_CELLS),
        (9, reasons.DAMAGED),
    ]


def test_a_missing_column_is_named_and_can_be_chosen(read):
    content = "Report\nwhen;said\n2025-11-13;Bravo\n"
    with pytest.raises(InputError, match=r"no text column among when, said\. .* --column text="):
        read(content)
    with pytest.raises(InputError, match="no column “spoke” among when, said"):
        read(content, columns={"text": "spoke"})
    assert read(content, columns={"text": "SAID"}).texts == ["Bravo"]


def test_a_count_of_comments_is_not_their_text(read):
    with pytest.raises(InputError, match="no text column"):
        read("date,post,comments\n2025-11-13,https://example.org/1,12\n")


def test_a_date_late_in_the_file_settles_the_order(read):
    content = "time,text\n" + "3/4/25,early\n" * 500
    with pytest.raises(InputError, match="--date-order"):
        read(content)
    assert read(content, date_order="dmy").posts[0].time.month == 4
    assert read(content + "3/25/25,late\n").posts[0].time.month == 3


def test_rows_without_ids_get_the_same_ones_again_and_twins_stay_apart(read):
    first, second = read("time,text\n2025-11-13,Bravo\n2025-11-13,Bravo\n").posts
    assert first.source_id != second.source_id
    assert read("TEXT;DATE\nBravo;13/11/2025\n").posts[0].source_id == first.source_id


def test_ids_that_a_workbook_rounded_are_replaced_or_taken_from_the_address(read):
    rounded, address = 1.98650123456789e18, "https://x.com/a/status/1986501234567890123"
    rows = [["id", "time", "text", "url"], *([rounded, "2025-11-06", "Hi", url] for url in ("", "", address))]
    found = read(as_workbook(posts=rows))
    assert len({post.source_id for post in found.posts}) == 3
    assert found.posts[2].source_id == "1986501234567890123"
    assert found.items.count(Remark(reasons.DAMAGED_ID)) == 2


def test_a_true_id_that_ends_in_zeros_is_kept(read):
    ids = ["1986501234567890000", "1986501234567890123", "1986501234567890456"]
    found = read("id,time,text\n" + "".join(f"{each},2025-11-06 18:30,Hi\n" for each in ids))
    assert [(post.network, post.source_id) for post in found.posts] == [("x", each) for each in ids]


def test_plain_text_reposts_and_links(read):
    [post] = read("time,author,text\n2025-11-13,@ana,RT @fest: Q&amp;A at https://example.org/qa\n").posts
    assert (post.author.handle, post.is_repost, post.original_author.handle) == ("ana", True, "fest")
    assert (post.text, post.links) == ("Q&A at https://example.org/qa", ("https://example.org/qa",))


@given(st.lists(st.text(max_size=40), min_size=1, max_size=8), st.sampled_from(",;\t"))
def test_no_text_loses_its_row(read, texts, separator):
    texts = [f"a{text}z".replace("&", "").replace("\ufeff", "") for text in texts]
    content = as_csv([["time", "text"], *(["2025-11-13", text] for text in texts)], delimiter=separator)
    assert read(content.encode("utf-8-sig")).texts == [plain(text) for text in texts]
