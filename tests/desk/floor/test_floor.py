"""Plans, fees by the hour, the first dealer, and cautions at admission."""

import pytest

from books import PIN, look, refused, refuses
from mjcalc.desk.core.who import Who
from mjcalc.desk.floor.actions.tables import Start
from support import act, set_shop, settled, start, stored

pytestmark = pytest.mark.usefixtures("stocked")
PLANS = [
    {"name": "Usual", "hourly": 1200},
    {"name": "Student", "per": "person", "hourly": 200, "unit": 15},
]
TABLE = {"table": "1卓"}


def test_a_plan_is_chosen_by_name(desk, clock):
    set_shop(desk, rental_plans=PLANS)
    refuses(desk, "not one of Usual, Student", "rent", person="A", plan="Night", **TABLE)
    act(desk, "rent", person="A", plan="Student", people=5, **TABLE)
    clock.advance(minutes=130)
    assert act(desk, "end-rental", **TABLE)["yen"] == 2250


def test_a_running_table_is_corrected_and_only_the_manager_makes_it_cheaper(desk, clock):
    act(desk, "setup", shop={"rental_plans": PLANS}, new_pin=PIN)
    act(desk, "rent", person="A", **TABLE)
    act(desk, "correct-rental", plan="Student", **TABLE)
    clock.advance(minutes=30)
    act(desk, "correct-rental", people=6, since="2026-12-24T19:30", **TABLE)
    for cheaper in ({"people": 5}, {"plan": "Usual"}):
        with refused(desk, "PIN", "pin"):
            act(desk, "correct-rental", **cheaper, **TABLE)
    act(desk, "correct-rental", people=5, pin=PIN, **TABLE)
    assert act(desk, "end-rental", **TABLE)["yen"] == 1000


@pytest.mark.parametrize(
    ("at", "fee"),
    [("24T20:00", 400), ("25T12:00", 300), ("25T17:00", 400), ("26T01:00", 250), ("27T01:00", 400)],
)
def test_the_first_band_that_fits_the_start_sets_the_fee(desk, at, fee):
    bands = [
        {"profile": "yonma-advanced", "game_fee": 1},
        {"from": "10:00", "to": "17:00", "game_fee": 300},
        {"days": [4], "from": "23:00", "to": "13:00", "game_fee": 250},
    ]
    set_shop(desk, fee_bands=bands)
    players = {"profile": "sanma-flat30", "players": list("ABC")}
    game = act(desk, "start", at=f"2026-12-{at}", **players, **TABLE)["game"]
    act(desk, "take-over", chair=2, person="D", at="2026-12-27T14:00", **TABLE)
    assert [seat.fee for seat in stored(desk, game).seats] == [fee] * 3


def test_the_first_dealer_changes_until_the_first_entry_and_no_money_moves(desk):
    set_shop(desk, collect="before")
    game = start(desk)
    refuses(desk, "for 3 players", "first-dealer", chair=3, **TABLE)
    act(desk, "first-dealer", chair=2, **TABLE)
    assert desk.games.names(stored(desk, game)) == ["C", "A", "B"]
    assert look(desk, "drawer", "accounts") == (1200, {})
    act(desk, "record", game=game, event={"type": "draw", "tenpai": []})
    act(desk, "undo", game=game)
    refuses(desk, "until the first entry", "first-dealer", chair=0, **TABLE)
    assert act(desk, "settle", game=game, final={"order": [0, 1, 2]})["collected"] == {"C": 200}
    assert look(desk, "drawer", "accounts") == (1400, {})
    assert desk.games.names(stored(desk, act(desk, "play-on", **TABLE)["game"]))[0] == "A"


@pytest.mark.parametrize(
    ("do", "keys"),
    [
        ("start", {"table": "2卓", "profile": "sanma-flat30", "players": list("XYZ")}),
        ("take-over", {"chair": 0, "person": "X", **TABLE}),
        ("wait", {"person": "X", "profile": "sanma-flat30"}),
        ("rent", {"table": "2卓", "person": "X"}),
    ],
)
def test_someone_barred_is_asked_about(desk, do, keys):
    start(desk)
    act(desk, "person", name="X", barred=True)
    act(desk, "person", name="X", id_checked=True)
    with refused(desk, "X is barred", "confirm"):
        act(desk, do, **keys)
    act(desk, "person", name="X", barred=False)
    assert act(desk, do, **keys)["ok"]


def test_two_are_kept_apart_both_ways_and_a_clerk_is_asked_once(desk):
    act(desk, "person", name="C", not_with=["A", "Q"])
    with refused(desk, "C and A are kept apart", "confirm"):
        start(desk)
    game = act(desk, "start", profile="sanma-flat30", players=list("ABC"), confirmed=True, **TABLE)
    act(desk, "settle", game=game["game"], final={"order": [0, 1, 2]})
    players = tuple(Who(name=name) for name in "ADC")
    desk.do(Start(profile="sanma-flat30", players=players, **TABLE))
    act(desk, "person", name="A", not_with=[])
    assert [
        each.name for each in desk.admission.not_with(desk.customers.find(Who(name="C")).id)
    ] == ["Q"]


def test_cautions_survive_a_merge_and_not_anonymising(desk):
    act(desk, "person", name="A2", barred=True, not_with=["A", "B"])
    act(desk, "merge", person="A", duplicate="A2")
    with refused(desk, "A is barred.\nA and B are kept apart.$", "confirm"):
        start(desk)
    gone = desk.customers.find(Who(name="A"))
    act(desk, "anonymise", person="A")
    assert not (desk.admission.is_barred(gone.id) or desk.admission.not_with(gone.id))
    refuses(desk, "anonymised", "person", name={"id": gone.uid}, barred=True)
    refuses(desk, "give a name", "person", name="")
    refuses(desk, "B appears twice", "person", name="B", not_with=["B"])


def test_what_admission_knows(desk):
    def known(name):
        seen = desk.admission.about(desk.customers.find(Who(name=name)))
        return seen.age_unchecked, seen.rules_unexplained, seen.old_due

    settled(desk)
    act(desk, "arrive", person="N")
    assert (known("N"), known("A")) == ((False, False, 0), (False, False, 0))
    set_shop(desk, door_checks=True)
    act(desk, "leave", person="A", unpaid=True)
    assert (known("N"), known("A")) == ((True, True, 0), (True, False, 600))
    act(desk, "person", name="N", id_checked=True, briefed=True)
    assert known("N") == (False, False, 0)
