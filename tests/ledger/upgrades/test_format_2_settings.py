"""What format 2 kept in `setting` comes through the upgrade whole."""

import sqlite3
from contextlib import ExitStack, closing
from datetime import date

import pytest

from mjcalc.desk.reports.accountant import journal_file
from mjcalc.ledger.file.opening import open_ledger
from mjcalc.ledger.floor.reservations import Reservation
from mjcalc.ledger.people.cautions import Cautions, load_cautions
from mjcalc.refusal import StorageRefusal
from mjcalc.shop.calendar import Period
from mjcalc.shop.safeguards import GUARDS
from support import act, faults, format_2_ledger, open_desk

ALL_TIME = Period(date(2026, 1, 1), date(2027, 12, 31))


@pytest.fixture
def upgraded(tmp_path, clock):
    with ExitStack() as opened:

        def upgrade(**settings):
            desk = open_desk(format_2_ledger(tmp_path / "old.sqlite", **settings), clock)
            opened.enter_context(desk.ledger)
            assert faults(desk) == []
            return desk

        yield upgrade


@pytest.mark.parametrize(("unit", "rounds_once"), [(20, True), (30, False)])
def test_one_hourly_rate_becomes_a_plan_at_the_same_price(upgraded, clock, unit, rounds_once):
    old = {"hourly_rate": 1000, "time_unit": unit}
    running = {"visit": None, "since": clock().isoformat(), **old}
    desk = upgraded(
        shop=lambda shop: shop | old,
        floor=lambda floor: {"Z": {"rental": running | {"visit": _some_visit(floor)}}},
    )
    (plan,), rental = desk.shop.rental_plans, desk.tables.get("Z").rental
    clock.advance(minutes=60)
    assert (plan, plan.rounds_once, rental.price(clock()).yen) == (rental.plan, rounds_once, 1000)


def _some_visit(floor):
    return next(visit for table in floor.values() for visit in table.get("chairs", ()) if visit)


def test_a_damaged_reservation_no_longer_keeps_the_shop_shut(upgraded):
    sound = {"number": 9, "person": 1, "since": "2027-06-01T19:00+09:00", "minutes": 90}
    sound |= {"people": 4, "table": "1", "note": "by the window"}
    desk = upgraded(reservations=[sound | {"number": 8, "since": "never"}, 7, sound])
    assert [each.reservation for each in desk.lobby.promised()] == [Reservation.parse(sound)]


def test_a_setting_that_cannot_be_read_leaves_the_ledger_as_it_was(tmp_path):
    path = format_2_ledger(tmp_path / "old.sqlite", floor=[[7]])
    with pytest.raises(StorageRefusal, match="damaged"):
        open_ledger(path)
    with closing(sqlite3.connect(path)) as connection:
        assert connection.execute("PRAGMA user_version").fetchone() == (2,)


def test_cautions_codes_and_chosen_guards_stay(upgraded):
    code = {"salt": "00", "cost": 16, "scrypt": "00"}
    desk = upgraded(
        cautions={"barred": [1], "apart": [[3, 2]], "on_board": [2], "briefed": [4]},
        clerk_codes={"1": code},
        shop=lambda shop: shop | {"controls": {"pin_for": ["discount"]}},
    )
    assert load_cautions(desk.ledger) == Cautions(barred={1}, apart=[[2, 3]], on_board={2})
    assert desk.state.clerks_with_codes == {1}
    assert [desk.shop.controls.is_on(GUARDS[key]) for key in ("discount", "void")] == [True, False]


def test_old_payouts_keep_the_rates_of_the_upgrade(upgraded):
    desk = upgraded()
    before = journal_file(desk.state, ALL_TIME, "yayoi")
    act(desk, "setup", shop={"tax_rate": 12, "reduced_tax_rate": 1}, pin="1234", confirmed=True)
    assert "課対仕入込10%".encode("cp932") in before
    assert journal_file(desk.state, ALL_TIME, "yayoi") == before


def test_an_upgrade_says_how_far_it_is_and_a_plain_start_does_not(tmp_path):
    path, said = format_2_ledger(tmp_path / "old.sqlite"), []
    for _start in range(2):
        open_ledger(path, upgrading=said.append).close()
    assert (said[0], said.count(100), said) == (0, 1, sorted(said))
