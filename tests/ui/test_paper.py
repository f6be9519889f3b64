import pytest

from mjcalc.documents.papers.receipt import receipt_document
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
