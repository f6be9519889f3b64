import pytest

from mjcalc.documents.papers.receipt import receipt_document
from mjcalc.till.days import Period
from mjcalc.ui.printing.paper import Layout
from support import act, set_shop, settled, stored, visit_of


@pytest.mark.parametrize("paper", ["58mm", "80mm", "a4"])
def test_a_printout_is_one_piece_that_fits_its_paper(desk, paper):
    name = "長" * 60
    game = stored(desk, settled(desk, [name, "W" * 60, "C"])).id
    visit = visit_of(desk, name)
    set_shop(desk, items=[{"name": name, "yen": 9_999_999}])
    act(desk, "sell", person=name, item=name)
    act(desk, "pay", person=name)
    act(desk, "receipt", person=name)
    for document in (
        desk.papers.slip(game),
        desk.papers.table_sheet("1卓", desk.games.load(game).session),
        desk.papers.visit_sheet(visit),
        receipt_document(desk.till.receipt(1), reprint=True),
    ):
        layout = Layout(document, paper)
        assert (len(layout.pages), layout.text.size().width() <= layout.dots + 1) == (1, True)


def test_a_list_on_a_roll_keeps_its_words_together(desk):
    act(desk, "open-day", yen=63100)
    act(desk, "close", counted=63000)
    book = desk.books.document("exceptions", Period.month_of(desk.shift.today()))
    on_roll, on_a4 = (Layout(book, paper).text.toPlainText() for paper in ("58mm", "a4"))
    assert "締めの過不足 不足 ¥63,100 → ¥63,000\n¥100" in on_roll
    assert "締めの過不足\n不足 ¥63,100 → ¥63,000\n¥100" in on_a4
