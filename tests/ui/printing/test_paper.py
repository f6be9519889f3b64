import pytest

from books import report_of
from mjcalc.desk.reports.books.ranking import Ranking
from mjcalc.shop.calendar import Period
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
        desk.papers.reprint(desk.till.receipt(1)),
    ):
        layout = Layout(document, paper)
        assert (len(layout.pages), layout.text.size().width() <= layout.dots + 1) == (1, True)


def test_a_list_on_a_roll_keeps_its_words_together(desk):
    act(desk, "open-day", yen=63100)
    act(desk, "close", counted=63000)
    book = report_of(desk, "exceptions", Period.month_of(desk.state.today()))
    on_roll, on_a4 = (Layout(book, paper).text.toPlainText() for paper in ("58mm", "a4"))
    assert "締めの過不足 不足 ¥63,100 → ¥63,000\n¥100" in on_roll
    assert "締めの過不足\n不足 ¥63,100 → ¥63,000\n¥100" in on_a4


@pytest.mark.parametrize("ranked, pages", [(15, 1), (25, 2)])
def test_a_long_ranking_gives_each_kind_of_game_its_own_page(desk, monkeypatch, ranked, pages):
    settled(desk)
    month = Period.month_of(desk.state.today())
    leaders = desk.reports.leaders(month, 3, 1) * ranked
    monkeypatch.setattr("mjcalc.ledger.figures.players.ranking", lambda *_terms: leaders)
    layout = Layout(Ranking(desk.state, month).document(), "a4")
    top = layout.text.documentLayout().blockBoundingRect(layout.text.find("三人打ち").block()).top()
    assert (len(layout.pages), top // layout.page_height) == (pages, pages - 1)
