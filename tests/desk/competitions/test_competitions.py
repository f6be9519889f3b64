"""Tournaments, leagues and races through their actions. Expected values are model-labelled."""

from collections import Counter
from random import Random

import pytest

from books import PIN, look, refused, refuses, stock, words
from mjcalc.desk.competitions.actions.rounds import StartRound
from mjcalc.desk.competitions.entry_list import read_entry_list, typed_points
from mjcalc.desk.reports.books.ranking import Ranking
from mjcalc.desk.reports.report import BOOKS
from mjcalc.game.record import YEARS
from mjcalc.refusal import Refusal, Unconfirmed
from mjcalc.shop.calendar import Period
from support import DAY, act, answers, faults, pdf_text, run, set_shop, start, stored

RULES, CUP = "sanma-flat30", {"competition": "c"}
SCORES = {"scores": [55000, 30000, 20000]}  # +50.0, −10.0 and −40.0


@pytest.fixture(autouse=True)
def sound(desk):
    yield
    assert faults(desk) == []


def cup(desk, names="ABCDEF", **terms):
    act(desk, "competition", name="Cup", profile=RULES, **CUP, **terms)
    for name in names:
        act(desk, "enter", person=name, **CUP)


def table(desk, part="players", stage=None):
    view = desk.competitions
    course = view.course("c")
    name = view.naming(course, public=False) if part == "players" else str
    rows = getattr(view.standings(course, stage), part)
    return {name(row.who): (row.rank, row.sums.points) for row in rows}


def league_game(desk, names, final=SCORES, **keys):
    game = act(desk, "start", table="1卓", profile=RULES, players=[*names], **keys)["game"]
    act(desk, "settle", game=game, final=final)
    return game


def play(desk, *orders):
    act(desk, "seat-round", by="fresh", order=[[*order] for order in orders], **CUP)
    games = act(desk, "start-round", **CUP)["games"]
    for game in games.values():
        act(desk, "settle", game=game, final=SCORES)
    return games


@pytest.mark.parametrize("seed", range(4))
def test_points_are_the_games_less_the_penalties_however_they_were_corrected(desk, seed):
    dice, points = Random(seed), Counter()
    cup(desk, "ABCDEFG")
    for each in act(desk, "seat-round", by="fresh", rounds=3, **CUP)["rounds"]:
        games = act(desk, "start-round", **CUP)["games"]
        for own in each["tables"]:
            game, right = games[own["table"]], dice.sample(range(3), 3)
            final = {"scores": [SCORES["scores"][place] for place in right]}
            act(desk, "settle", game=game, final=dice.choice([final, SCORES]))
            act(desk, "amend", game=game, final=final, reason="x")
            if dice.random() < 0.2:
                act(desk, "void", game=game, reason="x")
            else:
                results = [(500, -100, -400)[place] for place in right]
                points.update(dict(zip(own["players"], results, strict=True)))
        late = dice.choice("ABCDEFG")
        penalty = act(desk, "penalise", person=late, points=12.5, reason="late", **CUP)
        if dice.random() < 0.5:
            act(desk, "take-back-step", entry=penalty["entry"], **CUP)
        else:
            points[late] -= 125
    ranks = {name: 1 + sum(points[n] > points[name] for n in "ABCDEFG") for name in "ABCDEFG"}
    assert table(desk) == {name: (ranks[name], points[name]) for name in ranks}
    assert look(desk, "sales") == 0 and not desk.reports.leaders(Period(DAY, DAY), 3, 10)


def test_the_entry_fee_is_one_sale_at_the_check_in(desk):
    stock(desk)
    cup(desk, "", entry_fee=2000)
    act(desk, "enter", person="A", ahead=True, **CUP)
    act(desk, "enter", person="F", filler=True, **CUP)
    assert look(desk, "sales") == 0 and table(desk) == {}
    refuses(desk, "not playing", "penalise", person="A", points=1, reason="x", **CUP)
    refuses(desk, "not checked in", "substitute", person="A", by="F", **CUP)
    act(desk, "enter", person="A", paid="QR", **CUP)
    act(desk, "enter", person="B", **CUP)
    act(desk, "withdraw", person="B", **CUP)
    assert table(desk)["B"] == (None, 0)
    act(desk, "enter", person="B", **CUP)
    assert look(desk, "sales", "tenders", "accounts") == (4000, {"QR": 2000}, {"B": 2000})


def test_game_fees_are_charged_only_if_set_and_never_to_a_filler(desk):
    stock(desk, "before")
    cup(desk, "AB", game_fees=True)
    act(desk, "enter", person="F", filler=True, **CUP)
    play(desk, "ABF")
    assert look(desk, "sales", "drawer") == (1000, 1000) and set(table(desk)) == {"A", "B"}


def test_a_round_takes_the_free_tables_and_keeps_its_clock(desk, clock):
    start(desk, "XYZ")
    cup(desk, minutes=50)
    refuses(desk, "has not been seated", "start-round", **CUP)
    refuses(desk, "No clock", "more-time", minutes=5, **CUP)
    (first,) = act(desk, "seat-round", by="total", **CUP)["rounds"]
    assert [each["table"] for each in first["tables"]] == ["2卓", "3卓"]
    other = start(desk, "UVW", table="3卓")
    refuses(desk, "3卓 is in use", "start-round", **CUP)
    act(desk, "cancel", game=other)
    refuses(desk, "3卓 is in use", "start-round", **CUP)
    act(desk, "break-up", table="3卓")
    act(desk, "start-round", **CUP)
    for keys in ({}, {"table": "2卓"}):
        act(desk, "more-time", minutes=5, **keys, **CUP)
    (begun,) = desk.competitions.course("c").started
    ends = [(begun.ends_at(50, name) - clock()).seconds // 60 for name in ("2卓", "3卓")]
    assert ends == [60, 55] and "55 min left" in desk.competitions.today()[1]
    clock.advance(minutes=55)
    assert "Time is up" in desk.competitions.today()[1]
    for do, keys in {
        "start-round": {},
        "seat-round": {"by": "swiss"},
        "end-competition": {},
    }.items():
        refuses(desk, "no result yet", do, **keys, **CUP)


def test_what_cannot_be_seated_is_refused(desk):
    set_shop(desk, tables=["1卓"])
    cup(desk)
    refuses(desk, "needs 2 tables, but only 1", "seat-round", by="fresh", **CUP)
    set_shop(desk, tables=["1卓", "2卓"])
    refuses(desk, "Only one round", "seat-round", by="total", rounds=2, **CUP)
    refuses(desk, "not for those who are playing", "seat-round", by="fresh", order=[["A"]], **CUP)
    play(desk, "ABCDEF")
    refuses(desk, "at most 30 rounds", "seat-round", by="fresh", rounds=30, **CUP)
    refuses(desk, "its rules stay", "competition", game_fees=True, **CUP)
    act(desk, "competition", name="Renamed", **CUP)
    assert desk.competitions.course("c").terms.name == "Renamed"


def test_a_swap_a_withdrawal_and_a_late_arrival(desk):
    cup(desk, "ABCD")
    act(desk, "seat-round", by="fresh", order=[[*"ABCD"]] * 2, **CUP)
    swapped = act(desk, "swap-seats", person="A", other="D", **CUP)["rounds"]
    assert [each["out"] for each in swapped] == [["A"], ["D"]]
    refuses(desk, "Name two people", "swap-seats", person="A", other="B", round=3, **CUP)
    act(desk, "withdraw", person="B", **CUP)
    refuses(desk, "B has withdrawn", "start-round", **CUP)
    for name in "BL":
        act(desk, "enter", person=name, **CUP)
    with pytest.raises(Unconfirmed, match="L came after"):
        desk.do(StartRound(**CUP))


def test_a_late_arrivals_result_stands_under_its_own_round(desk):
    cup(desk, "ABC")
    play(desk, "ABC")
    act(desk, "enter", person="L", **CUP)
    play(desk, "LBCA")
    sheet = words(desk.competitions.standings_sheet(desk.competitions.course("c"), public=False))
    assert "Round 1 Round 2" in sheet and "A 1 +50.0 — +50.0" in sheet and "L 1 — +50.0" in sheet


def test_a_substitute_scores_a_fixed_last_place_for_the_absentee(desk):
    cup(desk, "ABC")
    for by in ("X", None, "S"):
        act(desk, "substitute", person="A", by=by, **CUP)
    (game,) = play(desk, "ABC").values()
    assert desk.games.names(stored(desk, game)) == [*"SBC"]
    play(desk, "ABC")
    assert table(desk) == {"A": (1, 200), "B": (2, -200), "C": (3, -800)}
    refuses(desk, "S is not playing", "substitute", person="S", by="A", **CUP)
    refuses(desk, "S is not playing", "withdraw", person="S", **CUP)


def test_a_cut_through_a_tie_needs_names_and_carries_half_with_a_bonus(desk):
    cup(desk, ties=["earlier"])
    games = play(desk, "ABCDEF")
    act(desk, "penalise", person="E", points=0.1, reason="x", **CUP)
    act(desk, "take-back-step", entry=desk.competitions.course("c").stage.penalties[0].id, **CUP)
    act(desk, "penalise", person="D", points=0.1, reason="x", **CUP)
    refuses(desk, "Only 6 have a rank", "cut", keep=7, carry="all", **CUP)
    refuses(desk, "B, E are tied. Name the 1", "cut", keep=3, carry="half", **CUP)
    keys = {"keep": 3, "carry": "half", "going_on": ["E"], **CUP}
    act(desk, "take-back-step", entry=act(desk, "cut", **keys)["entry"], **CUP)
    cut = act(desk, "cut", bonus=[0, 0, 1.5], **keys)
    assert table(desk) == {"A": (1, 250), "D": (2, 250), "E": (3, -35)}
    refuses(desk, "B did not make the cut", "enter", person="B", **CUP)
    act(desk, "amend", game=games["1卓"], final={"scores": [56000, 29000, 20000]}, reason="x")
    play(desk, "EDA")
    refuses(desk, "can go back", "take-back-step", entry=cut["entry"], **CUP)
    assert table(desk) == {"E": (1, 465), "D": (2, 150), "A": (3, -145)}
    end = act(desk, "end-competition", **CUP)
    assert all(each.table.is_free for each in desk.tables.statuses())
    refuses(desk, "Cup has ended", "enter", person="A", **CUP)
    final = desk.competitions.standings_sheet(desk.competitions.course("c"), public=False)
    assert [[row[1] for row in grid.rows] for grid in final.grids] == [[*"EDA"], [*"BCF"]]
    assert not desk.competitions.under_way()
    act(desk, "take-back-step", entry=end["entry"], **CUP)
    assert [*desk.competitions.under_way()] == ["c"]


def test_teams_carry_their_own_points_and_their_players_start_again(desk):
    cup(desk, "", league=True)
    for name, team in zip("ABCD", ("Red", "Blue", "Green", "Red"), strict=True):
        act(desk, "enter", person=name, team=team, **CUP)
    league_game(desk, "ABC", **CUP)
    act(desk, "settle", game=act(desk, "play-on", table="1卓", **CUP)["game"], final=SCORES)
    league_game(desk, "ABC")
    act(desk, "penalise", person="D", points=0.7, reason="x", **CUP)
    assert table(desk, "teams") == {"Blue": (1, 400), "Red": (2, 93), "Green": (3, -500)}
    act(desk, "cut", keep=2, carry="half", **CUP)
    assert table(desk, "teams") == {"Blue": (1, 200), "Red": (2, 47)}
    assert table(desk) == dict.fromkeys("ABD", (1, 0))
    at = {"table": "2卓", **CUP}
    refuses(desk, "C is not playing", "start", profile=RULES, players=[*"ABC"], **at)
    refuses(desk, "other rules", "start", profile="yonma-advanced", players=[*"ABDE"], **at)


def test_a_merge_shows_at_once(desk):
    cup(desk, "ABCD")
    league_game(desk, "ABC", **CUP)
    league_game(desk, "DBC", **CUP)
    for name in "AD":
        act(desk, "leave", person=name)
    act(desk, "merge", person="A", duplicate="D")
    assert table(desk) == {"A": (1, 1000), "B": (2, -200), "C": (3, -800)}


def test_a_monthly_race_has_a_stage_for_each_month(desk, clock):
    terms = {"from": "2026-12-01", "monthly": True, "measure": "best-run", "run": 2}
    cup(desk, "", **terms)
    for names in ("ABC", "ACB", "BAD"):
        league_game(desk, names)
    assert table(desk) == {"A": (1, 900), "B": (2, 0), "C": (3, -500), "D": (None, -400)}
    clock.advance(days=8)
    league_game(desk, "CBA")
    act(desk, "penalise", person="C", points=1, reason="x", **CUP)
    assert (table(desk)["C"], table(desk, stage=1)["C"]) == ((None, 490), (3, -500))
    with pytest.raises(Refusal, match="stages 1 to 2"):
        table(desk, stage=3)
    refuses(desk, "no entries", "enter", person="A", **CUP)
    refuses(desk, "its kind", "competition", monthly=False, **{"from": None}, **CUP)


@pytest.mark.parametrize(
    ("terms", "cause"),
    [
        ({"measure": "best-run"}, "needs a number of games"),
        ({"to": "2026-12-01"}, "first day"),
        ({"from": "2026-12-01"}, "last day"),
        ({"from": "2026-12-02", "to": "2026-12-01"}, "before the first"),
        ({"from": "2026-12-01", "to": "2026-12-02", "entry_fee": 1}, "no entries"),
        ({"profile": "none"}, "does not offer"),
        ({"name": ""}, "empty"),
        ({"from": f"{YEARS[0] - 1}-12-01"}, "not a date"),
    ],
)
def test_terms_that_do_not_fit_are_refused(desk, terms, cause):
    refuses(desk, cause, "competition", **{"name": "Cup", "profile": RULES, **terms}, **CUP)


def test_bad_points_names_and_limits_are_refused(desk, monkeypatch):
    cup(desk, "AB")
    for points, cause in ((0.25, "tenth"), ("1", "tenth"), (1e9, "tenth"), (-5, "above 0")):
        refuses(desk, cause, "penalise", person="A", points=points, reason="x", **CUP)
    refuses(desk, "neither a name", "enter", person="777", **CUP)
    refuses(desk, "no competition x", "enter", person="A", competition="x")
    monkeypatch.setattr("mjcalc.desk.competitions.actions.organising.MAX_ENTRANTS", 2)
    refuses(desk, "at most 2", "enter", person="C", **CUP)
    act(desk, "setup", new_pin=PIN)
    with refused(desk, "PIN", "pin"):
        act(desk, "cut", keep=1, carry="all", **CUP)


def test_typed_lists_and_points(desk):
    act(desk, "save-person", details={"name": "青木", "number": "7"})
    found = read_entry_list(desk, "７\t赤\r\n\r\n 石田 ，白\n上野\n")
    assert [(who.name, bool(who.id), team) for who, team in found] == [
        ("", True, "赤"),
        ("石田", False, "白"),
        ("上野", False, None),
    ]
    for text, cause in (("青木\n8", "Line 2"), ("x\n" * 501, "at most 500")):
        with pytest.raises(Refusal, match=cause):
            read_entry_list(desk, text)
    assert str(typed_points("１２．５")) == "12.5"
    with pytest.raises(Refusal, match="20 or 12"):
        typed_points("12.55")


def test_a_shortfall_can_stand_and_the_top_does_not_get_it(desk):
    cup(desk, "ABC")
    game = league_game(desk, "ABC", {"scores": [54000, 30000, 20000], "short": 1000}, **CUP)
    assert "1,000 short" in words(desk.papers.slip_by_id(game))
    assert table(desk) == {"A": (1, 490), "B": (2, -100), "C": (3, -400)}


def test_papers_for_the_room_name_only_those_who_agreed(desk, tmp_path):
    cup(desk, ["Shy", "Open", "Third"])
    act(desk, "person", name="Open", on_board=True)
    view = desk.competitions
    with pytest.raises(Refusal, match="not been seated"):
        view.slips(view.course("c"))
    play(desk, ["Shy", "Open", "Third"], ["Open", "Shy", "Third"])
    course = view.course("c")
    for paper in (view.seating_sheet, view.slips, lambda c: view.standings_sheet(c, True)):
        text = words(paper(course))
        assert "Shy" not in text and "Player 1" in text and "Open" in text
    assert "Player 1 Shy Table Seat Place Result Round 1 1卓 East" in words(view.cards(course))
    assert "Round 1 1st +50.0 Total Rank 1 of 3 +50.0" in words(view.take_home(course))
    run("standings", "Cup", "--db", desk.path, "--pdf", tmp_path / "wall.pdf")
    assert "Open" in pdf_text(tmp_path / "wall.pdf") and "Shy" not in pdf_text(
        tmp_path / "wall.pdf"
    )
    assert "Shy" in run("standings", "c", "--db", desk.path).stdout


@pytest.mark.parametrize(
    ("measure", "value"),
    [("total", 40), ("average", 20), ("place", 1.5), ("top", 0.5), ("avoid-last", 1)],
)
def test_the_command_gives_each_measure(desk, measure, value):
    cup(desk, "ABC", measure=measure, ties=["tops", "place"])
    for names in ("ABC", "CAB"):
        league_game(desk, names, **CUP)
    (said,) = answers("standings", "c", "--json", "--db", desk.path)
    assert said["players"][0] == {"name": "A", "rank": 1, "games": 2, "points": 40, "value": value}


def test_the_seating_command_needs_no_ledger():
    (said,) = answers("seating", "--players", 17, "--rounds", 4, "--json")
    assert (len(said["rounds"]), said["repeats"], said["rounds"][0]["out"]) == (4, 0, [17])
    assert "Sitting out: 17" in run("seating", "--players", 17, "--rounds", 1).stdout


def test_the_shops_ranking_takes_a_rule_set_and_the_games_export_has_them_all(desk):
    cup(desk, "ABC")
    league_game(desk, "ABC", **CUP)
    league_game(desk, "CBA")
    act(desk, "settle", game=start(desk, "XYZ", "sanma-kitanuki", "2卓"), final=SCORES)
    today = Period(DAY, DAY)
    (grid,) = Ranking(desk.state, today, 1, rule_set=RULES).document().grids
    assert [row[1] for row in grid.rows] == [*"CBA"]
    assert run("ranking", "--rules", "none", "--db", desk.path).exit_code == 1
    (games,) = BOOKS["games"](desk.state, today).document().grids
    assert [row[4:8] for row in games.rows[:2]] == [["Cup", "A", 55000, 500], ["", "C", 55000, 500]]


def test_a_mistaken_entrant_goes_and_no_two_share_a_number(desk):
    cup(desk, "AXBC", entry_fee=1000)
    act(desk, "strike-off", person="X", **CUP)
    act(desk, "enter", person="D", **CUP)
    numbers = [own.number for own in desk.competitions.course("c").everyone.values()]
    assert ([*table(desk)], numbers, look(desk, "sales")) == ([*"ABCD"], [1, 3, 4, 5], 5000)
    refuses(desk, "X is not on the list", "strike-off", person="X", **CUP)


@pytest.mark.parametrize(
    ("do", "keys"),
    [
        ("seat-round", {"by": "total"}),
        ("penalise", {"person": "A", "points": 1, "reason": "Late"}),
        ("cut", {"keep": 3, "carry": "all"}),
    ],
)
def test_someone_who_has_taken_part_stays_on_the_list(desk, do, keys):
    cup(desk, "ABC")
    act(desk, do, **keys, **CUP)
    refuses(desk, "can only withdraw", "strike-off", person="A", **CUP)


def test_a_league_keeps_those_who_have_played(desk):
    cup(desk, "ABCD", league=True)
    league_game(desk, "ABC", **CUP)
    refuses(desk, "can only withdraw", "strike-off", person="A", **CUP)
    act(desk, "strike-off", person="D", **CUP)
    assert [*table(desk)] == [*"ABC"]
