"""Workbooks that are small on the disk and large once they are read."""

import io
import zipfile

import pytest
from openpyxl import Workbook

from mjcalc.documents.incoming import sheets, workbook_size
from mjcalc.documents.incoming.customer_file import open_customers
from mjcalc.refusal import Refusal


def text(place, words):
    return f'<c r="{place}" t="inlineStr"><is><t>{words}</t></is></c>'


def workbook(path, rows):
    Workbook().save(empty := io.BytesIO())
    sheet = (
        '<worksheet xmlns="http://schemas.openxmlformats.org/spreadsheetml/2006/main"><sheetData>'
        f'<row r="1">{text("A1", "名前")}</row>{rows}</sheetData></worksheet>'
    )
    with zipfile.ZipFile(empty) as parts, zipfile.ZipFile(path, "w") as made:
        for name in parts.namelist():
            made.writestr(name, sheet if name.endswith("sheet1.xml") else parts.read(name))
    return path


def test_cells_with_only_a_style_are_never_read(tmp_path, monkeypatch):
    rows = "".join(f'<row r="{n}">{text(f"A{n}", n)}<c r="XFD{n}" s="0"/></row>' for n in (2, 3))
    rows += '<row r="1048576"><c r="A1048576" s="0"/></row>'
    read, cell = [], sheets._cell
    monkeypatch.setattr(sheets, "_cell", lambda each: read.append(each) or cell(each))
    (sheet,) = open_customers(workbook(tmp_path / "a.xlsx", rows), "utf-8")
    assert sheet.rows == [["名前"], ["2"], ["3"]] and len(read) == 3


@pytest.mark.parametrize(
    ("rows", "cause"),
    [
        (f"<row>{'<c/>' * 20_000}</row>", "too many cells"),
        (f"<row>{'<c/>' * 10_000}</row>" * 5, "too many cells"),
        (f'<row r="90000">{text("ALL90000", "x")}</row>', "too many cells"),
        (f'<row r="2">{text("XFD2", "x")}</row>', "more than 1,000 columns"),
    ],
    ids=["one long row", "many rows", "far corner", "last column"],
)
def test_a_workbook_past_a_limit_is_refused_with_its_cause(tmp_path, monkeypatch, rows, cause):
    monkeypatch.setattr(workbook_size, "_MAX_ELEMENTS", 40_000)
    with pytest.raises(Refusal, match=cause):
        open_customers(workbook(tmp_path / "a.xlsx", rows), "utf-8")
