"""Made-up shops as the first release saved them, with what it showed. Never regenerate them.

On the 22nd, A and B pay and get receipts, and C leaves a debt. On the 23rd, which nobody closes, a
guest takes tickets home, and the game of D (with a discount), E and F (by card) is voided. On the
24th, game 3 of G (by ticket), H (a free game) and I is reopened; J, who holds tickets, is in game
4 and L in game 5. `year-ahead` is `after`, and then a sale and a close under a wrong clock.
"""

import gzip
import json
from datetime import datetime

import pytest

from mjcalc.ledger.file.schema import SEALED_TABLES
from mjcalc.ledger.money import receipts, tickets
from mjcalc.ledger.people import people
from mjcalc.refusal import Refusal
from support import ROOT, act, answers, faults, open_desk

FOLDER = ROOT / "tests" / "fixtures" / "format-1-shops"
MODES = ["before", "after", "checkout"]
RESULT = {"scores": [45000, 35000, 25000]}
every_mode = pytest.mark.parametrize("name", MODES)
every_shop = pytest.mark.parametrize("name", [*MODES, "year-ahead"])


@pytest.fixture
def then(name):
    return json.loads((FOLDER / f"{name}.json").read_bytes())


@pytest.fixture
def desk(name, then, tmp_path, clock):
    path = tmp_path / "shop.sqlite"
    path.write_bytes(gzip.decompress((FOLDER / f"{name}.sqlite.gz").read_bytes()))
    clock.time = datetime.fromisoformat(then["saved_at"])
    desk = open_desk(path, clock)
    with desk.ledger:
        yield desk
        assert faults(desk) == []


def game(desk, number):
    return desk.ledger.value("SELECT uid FROM game WHERE number = ?", number)


def money(desk):
    seen = act(desk, "look")
    return {key: seen[key] for key in ("accounts", "tickets", "drawer", "sales", "tenders")}


def day_report(desk, day, keys):
    (report,) = answers("tally", "--date", day, "--json", "--db", desk.path)
    return {key: report[key] for key in keys}


@every_shop
def test_dues_tickets_and_the_chain_are_as_they_were(desk, then):
    ledger = desk.ledger
    assert {desk.customers.get(id_).uid: due for id_, due in desk.till.owed().items()} == then[
        "due"
    ]
    held = tickets.holders(ledger).items()
    assert {people.get_person(ledger, id_).uid: count for id_, count in held} == then["tickets"]
    seals = " UNION ALL ".join(f"SELECT seal FROM {table} WHERE id = ?1" for table in SEALED_TABLES)
    assert ledger.value(seals, then["head"][0]).hex() == then["head"][1]


@every_shop
def test_the_drawer_receipts_and_day_reports_are_as_they_were(desk, then, name):
    float_after_a_close = 8000 if name == "year-ahead" else 0  # it now stays in the drawer
    assert act(desk, "look")["drawer"] == then["drawer"] + float_after_a_close
    for receipt in then["receipts"]:
        body = receipts.numbered(desk.ledger, receipt["number"]).body
        assert (body.total, body.tenders, body.change) == (
            receipt["total"],
            receipt["tenders"],
            receipt["change"],
        )
        assert {str(rate): yen for rate, yen in body.by_rate.items()} == receipt["rates"]
    for day, report in then["days"].items():
        assert day_report(desk, day, report) == report


@every_mode
def test_a_game_that_format_1_reopened_is_settled_again_without_moving_money(desk):
    before = money(desk)
    assert act(desk, "settle", game=game(desk, 3))["collected"] == {}
    after = money(desk)
    assert (after["accounts"], after["drawer"]) == (before["accounts"], before["drawer"])
    assert after["tickets"]["G"] == 2
    act(desk, "reopen", game=game(desk, 3), reason="again")
    act(desk, "settle", game=game(desk, 3))
    assert money(desk) == after


@pytest.mark.parametrize(
    ("name", "collected", "owed"),
    [
        ("before", {"L": 200}, {}),
        ("after", {"L": 600, "M": 400, "N": 400}, {}),
        ("checkout", {}, {"L": 600, "M": 400, "N": 400}),
    ],
)
def test_a_running_game_charges_only_what_was_not_taken_in_advance(desk, collected, owed):
    before = money(desk)
    assert act(desk, "settle", game=game(desk, 5), final=RESULT)["collected"] == collected
    after = money(desk)
    assert after["drawer"] == before["drawer"] + sum(collected.values())
    assert after["accounts"] == before["accounts"] | owed


@every_mode
def test_an_old_ticket_pays_a_running_games_fee_and_is_no_second_sale(desk):
    before = money(desk)
    act(desk, "settle", game=game(desk, 4), final=RESULT)
    after = money(desk)
    assert (after["tickets"]["J"], after["sales"] - before["sales"]) == (2, 400 + 400 + 200)
    act(desk, "void", game=game(desk, 4), reason="wrong table")
    assert (money(desk)["tickets"]["J"], money(desk)["drawer"]) == (3, after["drawer"])


@pytest.mark.parametrize(("name", "refund"), [("before", -400), ("after", None)])
def test_voiding_a_running_game_owes_back_what_was_taken_in_advance(desk, refund):
    drawer = money(desk)["drawer"]
    act(desk, "void", game=game(desk, 5), reason="called off")
    assert (money(desk)["accounts"].get("M"), money(desk)["drawer"]) == (refund, drawer)


@pytest.mark.parametrize(("name", "tender"), [("after", "cash"), ("checkout", "Card")])
def test_a_closed_days_game_is_refunded_by_its_tender_and_that_day_keeps_its_sales(
    desk, then, tender
):
    if tender == "cash":  # collected at the table, so B had nothing to pay by card
        assert desk.till.receipt(2).body.tenders == {"cash": 400}
    act(desk, "void", game=game(desk, 1), reason="wrong players")
    assert act(desk, "refund", person="B")["refunded"] == {tender: 400}
    (slip,) = act(desk, "receipt", person="B")["receipts"]
    assert (slip["kind"], slip["total"], slip["sold_on"]) == ("refund", -400, ["2026-12-22"])
    assert day_report(desk, "2026-12-22", ["sales"])["sales"] == then["days"]["2026-12-22"]["sales"]


@every_mode
def test_a_guest_who_took_tickets_home_is_listed_until_named(desk):
    def guests():
        return [visit.person for visit, _due in desk.till.open_accounts() if not visit.person.name]

    (guest,) = guests()
    act(desk, "save-person", person={"id": guest.uid}, details={"name": "P"})
    assert (guests(), money(desk)["tickets"]["P"]) == ([], 3)


@every_mode
def test_every_account_is_cleared_and_both_open_days_are_closed(desk, then):
    assert act(desk, "look")["unclosed"] == ["2026-12-23"]
    act(desk, "close", day="2026-12-23", counted=0)
    assert money(desk)["drawer"] == then["drawer"]  # that day's cash had gone with its float
    act(desk, "settle", game=game(desk, 3))
    for number in (4, 5):
        act(desk, "settle", game=game(desk, number), final=RESULT)
    act(desk, "end-rental", table="4卓")
    owing = money(desk)
    for person, due in owing["accounts"].items():
        act(desk, "pay" if due > 0 else "refund", person=person)
    assert act(desk, "receipt", person="C")["receipts"][0]["total"] > 0
    paid = money(desk)
    assert paid["accounts"] == {}
    assert act(desk, "close", counted=paid["drawer"])["difference"] == 0
    assert (act(desk, "look")["unclosed"], money(desk)["drawer"]) == ([], 8000)


@pytest.mark.parametrize("name", ["year-ahead"])
def test_a_shop_stuck_a_year_ahead_comes_back(desk, then):
    assert act(desk, "look")["day"] == "2027-12-25"
    with pytest.raises(Refusal, match="already closed"):
        act(desk, "close", counted=0)
    act(desk, "correct-date", reason="the clock was wrong", confirmed=True)
    seen = act(desk, "look")
    assert (seen["day"], seen["drawer"]) == ("2026-12-24", 8000 + 160)
    assert seen["sales"] == sum(
        report["sales"] for day, report in then["days"].items() if day >= "2026-12-24"
    )
    act(desk, "settle", game=game(desk, 5), final=RESULT)
    assert act(desk, "close", counted=8160 + 1400)["difference"] == 0
