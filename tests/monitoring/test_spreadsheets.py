import csv
import io
import zipfile

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from python_calamine import CalamineWorkbook

from monitoring.spreadsheets import as_text, as_written, csv_lines, write_workbook

FORMULAS = ["=1+1", "+1", "-2+3", "@anna hello", "\t=1", "  =1", "＝1"]


def test_csv_is_utf8_for_excel_and_holds_no_formula():
    content = b"".join(csv_lines(["=title", "n"], [["Σπίτι,\n2", -0.5], *([text, None] for text in FORMULAS)]))

    assert content.startswith(b"\xef\xbb\xbf")
    assert list(csv.reader(io.StringIO(content.decode("utf-8-sig"), newline=""))) == [
        ["'=title", "n"],
        ["Σπίτι,\n2", "-0.5"],
        *([f"'{text}", ""] for text in FORMULAS),
    ]


@settings(derandomize=True)
@given(st.text("'=-@ a\t"))
def test_marking_a_cell_can_be_undone(cell):
    assert as_written(as_text(cell)) == cell


@pytest.mark.parametrize("text", ["=1+1", "{=1+1}", "629697200650592256", "https://example.org"])
def test_a_workbook_keeps_text_as_text(text):
    file = io.BytesIO()
    write_workbook(file, {"Posts": (["text", "n"], [[text, 2]])})

    assert b"<f" not in zipfile.ZipFile(file).read("xl/worksheets/sheet1.xml")
    file.seek(0)
    sheet = CalamineWorkbook.from_filelike(file).get_sheet_by_name("Posts", load_merged_cells=False)
    assert sheet.to_python() == [["text", "n"], [text, 2]]
