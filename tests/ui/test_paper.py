import pytest

from mjcalc.documents.papers.receipt import receipt_document
from mjcalc.till.shop import Item
from mjcalc.ui.printing.paper import Layout
from support import settled, visit_of


@pytest.mark.parametrize("paper", ["58mm", "80mm", "a4"])
def test_a_printout_is_one_piece_that_fits_its_paper(desk, paper):
    name = "長" * 60
    game = settled(desk, [name, "W" * 60, "C"])
    visit = visit_of(desk, name)
    desk.till.sell(visit, Item(name=name, yen=9_999_999))
    desk.till.pay(visit)
    for document in (
        desk.papers.slip(game),
        desk.papers.table_sheet("1卓", desk.games.load(game).session),
        desk.papers.visit_sheet(visit),
        receipt_document(desk.till.issue_receipt(visit), reprint=True),
    ):
        layout = Layout(document, paper)
        assert (len(layout.pages), layout.text.size().width() <= layout.dots + 1) == (1, True)
