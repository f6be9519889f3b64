"""A sum of results says when it leaves games out. The expected values are model-labelled."""

import pytest

from books import correct, report_of, words
from mjcalc.desk.reports.books.ranking import Ranking
from mjcalc.documents.figures import shown
from mjcalc.documents.papers.game_sheet import games_grid
from mjcalc.documents.reports.daily import players_grid
from mjcalc.documents.reports.player_sheets import record_grid
from mjcalc.ledger.play import results
from mjcalc.phones.board import Board
from mjcalc.shop.calendar import Period
from support import DAY, act, settled, start, stored, visit_of

MONTH = Period.month_of(DAY)
NOTE = "The result leaves out games without scores: "
COLUMN = "Of them, no scores"


def by_places(desk, names, **table):
    game = start(desk, names, **table)
    act(desk, "settle", game=game, final={"order": [0, 1, 2]})
    return game


def columns(grid, *heads):
    rows = filter(None, (*grid.rows, grid.total))
    return [" ".join(shown(row[grid.heads.index(head)]) for head in heads) for row in rows]


@pytest.fixture
def unscored(desk):
    """A and C have one game with scores and one without. D has only the one without."""
    settled(desk)
    return by_places(desk, "ADC")


def test_the_sheets_name_the_games_that_are_left_out(desk, unscored):
    def sheet(name):
        return words(desk.papers.visit_sheet(visit_of(desk, name)))

    assert "Total 2 games +40.0" in sheet("A") and f"{NOTE}A 1 games" in sheet("A")
    assert "2nd Total 1 games Purchases" in sheet("D") and NOTE not in sheet("D")
    table = words(desk.papers.table_sheet("1卓", stored(desk, unscored).session))
    assert f"{NOTE}A 1 games, C 1 games" in table
    correct(desk, "amend", unscored, final={"scores": [45000, 35000, 25000]})
    assert "Total 2 games +80.0" in sheet("A") and NOTE not in sheet("A")


def test_the_tally_has_a_column_for_them_only_when_it_needs_one(desk, unscored):
    grid = players_grid(desk.papers.day(DAY).players, with_fees=False)
    assert columns(grid, "Name", "Games", COLUMN, "Result") == [
        "A 2 1 +40.0",
        "D 1 1 —",
        "B 1 0 −5.0",
        "C 2 1 −35.0",
    ]
    correct(desk, "void", unscored)
    assert COLUMN not in players_grid(desk.papers.day(DAY).players).heads


def test_no_result_is_not_ranked_as_a_result_of_zero(desk, unscored):
    grid = Ranking(desk.state, MONTH, 1).document().grids[1]
    assert columns(grid, "Rank", "Name", COLUMN, "Result") == [
        "1 A 1 +40.0",
        "2 B 0 −5.0",
        "3 C 1 −35.0",
        "— D 1 —",
    ]
    (ranking,) = Board().shown(desk)["rankings"]
    assert [row[2:] for row in ranking["rows"]] == [
        [2, "+40.0 (1 with scores)"],
        [1, "−5.0"],
        [2, "−35.0 (1 with scores)"],
        [1, "avg. 2.00"],
    ]


def test_a_visits_figures(desk, unscored):
    figures = [
        (*results.visit_figures(desk.ledger, visit), results.scored_games(desk.ledger, visit))
        for visit in (visit_of(desk, "A"), visit_of(desk, "D"))
    ]
    assert figures == [(2, 400, 0, 1), (1, None, 0, 0)]


def test_the_staffs_statements(desk):
    act(desk, "setup", staff=["A"])
    settled(desk)
    by_places(desk, "ABC")
    for staff in (None, desk.visitors.get(visit_of(desk, "A")).person.id):
        (grid,) = report_of(desk, "staff", MONTH, staff).grids
        assert columns(grid, "Games", COLUMN, "Result") == ["2 1 +40.0"] * 2


def test_a_bust_rate_rests_on_games_whose_scores_are_known(desk):
    act(desk, "setup", rule_sets=[{"profile": "yonma-places", "game_fee": 400}])
    for final in ({"scores": [51000, 25000, 25000, -1000]}, {"order": [0, 1, 2, 3]}):
        act(desk, "settle", game=start(desk, "ABCD", "yonma-places"), final=final)
    person = desk.visitors.get(visit_of(desk, "D")).person.id
    lines = {
        row[0]: [*map(shown, row[1:3])] for row in record_grid(desk.customers.records(person)).rows
    }
    assert lines["Result"] == ["−6.0", "of 2 games"]
    assert lines["Bust rate"] == ["100.0%", "of 1 games"]


def test_the_printed_sheet_gives_no_fee_for_a_game_that_is_still_being_played(desk):
    settled(desk)
    act(desk, "play-on", table="1卓")
    grid = games_grid(desk.games.sheet(DAY), "", with_fees=True)
    assert [shown(row[-1]) for row in grid.rows] == ["¥1,400", ""]
