import pytest
from pypdf import PdfReader

from mjcalc.documents.model import Text
from mjcalc.documents.wall.sheet import wall_sheet
from mjcalc.rules.files import shipped, shipped_ids
from mjcalc.ui.printing.pdf import write_pdf


def packed(text):
    return "".join(text.split()).replace("\u2027", "・")  # the font has one glyph for both


def pages_of(sheet, tmp_path):
    write_pdf(sheet, tmp_path / "wall.pdf", "a4")
    return [packed(page.extract_text()) for page in PdfReader(tmp_path / "wall.pdf").pages]


def cut_rows(sheet, pages):
    rows = (packed("".join(row)) for grid in sheet.grids for row in grid.rows)
    return [row for row in rows if not any(row in page for page in pages)]


@pytest.mark.parametrize("profile_id", shipped_ids())
def test_no_row_of_a_shipped_wall_sheet_is_cut(profile_id, tmp_path):
    sheet = wall_sheet("試験雀荘", shipped(profile_id))
    assert cut_rows(sheet, pages_of(sheet, tmp_path)) == []


def test_long_rulings_and_notices_stay_whole_and_the_notices_start_a_page(tmp_path):
    texts = [f"その{number}。" + "長い決まりです。" * (5 + 2 * number) for number in range(25)]
    rulings = [{"topic": "決まり", "text": text} for text in texts]
    notices = [f"<b>{text}" for text in texts]
    sheet = wall_sheet("", shipped("sanma-gotou").changed(rulings=rulings, notices=notices))
    pages = pages_of(sheet, tmp_path)
    assert cut_rows(sheet, pages) == []
    (first,) = (page for page in pages if "ご注意とマナー18歳未満" in page)
    assert "＊は推定" not in first


def test_a_row_longer_than_a_page_is_still_printed(tmp_path):
    rulings = [{"topic": "決まり", "text": "行\n" * 200 + "終わり"}]
    pages = pages_of(wall_sheet("", shipped("m-league").changed(rulings=rulings)), tmp_path)
    assert "終わり" in "".join(pages) and len(pages) < 10


def test_a_heading_that_moves_to_the_next_page_loses_none_after_it(tmp_path):
    for length in range(20, 500, 40):
        ruling = {"topic": "フリテン", "text": "長" * length}
        sheet = wall_sheet("試験雀荘", shipped("ema").changed(rulings=[ruling], notices=["禁煙"]))
        printed = "".join(pages_of(sheet, tmp_path))
        texts = [
            packed(each.text if isinstance(each, Text) else each.title) for each in sheet.blocks
        ]
        assert [text for text in texts if text not in printed] == [], length
