"""Wrong guesses at the PIN, its recovery code, and a reset without one."""

import pytest

from books import PIN, refuses
from mjcalc.ledger.owners_list import exceptions
from mjcalc.refusal import PinNeeded, TooManyTries, WrongPin
from mjcalc.shop.calendar import ONE_DAY, Period
from mjcalc.shop.safeguards import GUARDS
from support import DAY, act, faults, format_2_ledger, open_desk

NEW = "97531"


@pytest.fixture
def code(desk):
    (notice,) = act(desk, "setup", new_pin=PIN, staff=["S"], id="first")["notices"]
    yield notice.removeprefix("Recovery code: ")
    assert faults(desk) == []


def kinds(desk):
    return [each.kind for each in exceptions(desk.ledger, Period(DAY, DAY + 9 * ONE_DAY))]


def opens(desk, pin):
    try:
        return act(desk, "rebuild", pin=pin)["ok"]
    except WrongPin:
        return False


def test_the_wait_doubles_to_a_quarter_of_an_hour_and_outlasts_a_restart(desk, clock, code):
    for _guess in range(4):
        assert not opens(desk, "1111")
    for seconds in (10, 20, 40, 80, 160, 320, 640, 900, 900):
        assert not opens(desk, "1111")
        again = open_desk(desk.path, clock)
        refuses(again, f"Wait {seconds} seconds", "rebuild", pin=PIN)
        again.ledger.close()
        clock.advance(seconds=seconds)
    assert opens(desk, PIN) and not opens(desk, "1111") and opens(desk, PIN)
    assert kinds(desk) == ["wrong-pin"] * 14


def test_every_way_of_guessing_shares_the_count(desk, code):
    act(desk, "clerk-code", person="S", new_code="5555", pin=PIN)
    act(desk, "setup", shop={"controls": {"blind_counts": True}}, pin=PIN)
    for guess in (
        lambda: act(desk, "look", pin="1111"),
        lambda: act(desk, "on-duty", person="S", code="1111"),
        lambda: act(desk, "reset-pin", new_pin=NEW, recovery_code="1111"),
        lambda: desk.with_pin(desk.vouched, "1111"),
    ):
        with pytest.raises(PinNeeded):
            guess()
    act(desk, "on-duty", person="S", code="5555")  # a clerk's own code clears nothing
    assert not opens(desk, "1111")
    with pytest.raises(TooManyTries):
        desk.with_pin(desk.vouched, PIN)


def test_old_typing_mistakes_are_forgotten(desk, clock, code):
    for _day in range(7):
        assert not opens(desk, "1111")
        clock.advance(days=1)
    assert not opens(desk, "1111") and opens(desk, PIN)


def test_the_recovery_code_replaces_the_pin_once_and_is_stored_nowhere(desk, code):
    desk.ledger.empty_log()
    assert all(
        each.encode() not in desk.path.read_bytes() for each in (code, code.replace(" ", ""))
    )
    (notice,) = act(desk, "reset-pin", new_pin=NEW, recovery_code=code, id="again")["notices"]
    assert opens(desk, NEW) and not opens(desk, PIN) and code not in notice
    with pytest.raises(WrongPin, match="not the recovery code"):
        act(desk, "reset-pin", new_pin=PIN, recovery_code=code)
    assert kinds(desk) == ["reset-pin", "wrong-pin", "wrong-pin"]


def test_without_the_code_a_reset_takes_three_days(desk, clock, code):
    act(desk, "reset-pin", new_pin=NEW)
    clock.advance(hours=71, minutes=59)
    assert desk.state.pin_reset_due and opens(desk, PIN) and not opens(desk, NEW)
    clock.advance(minutes=1)
    assert not desk.state.pin_reset_due and opens(desk, NEW) and not opens(desk, PIN)
    act(desk, "reset-pin", new_pin="0000")
    assert opens(desk, NEW) and not opens(desk, PIN)


def test_a_clock_set_back_does_not_shorten_the_three_days(desk, code):
    act(desk, "reset-pin", new_pin=NEW, at="2026-12-20T20:00")
    assert not opens(desk, NEW)


def test_the_pin_calls_a_reset_off(desk, clock, code):
    refuses(desk, "No reset", "call-off-reset", pin=PIN)
    act(desk, "reset-pin", new_pin=NEW)
    with pytest.raises(PinNeeded):
        act(desk, "call-off-reset")
    act(desk, "call-off-reset", pin=PIN)
    clock.advance(days=4)
    assert kinds(desk) == ["reset-pin", "call-off-reset"]
    assert opens(desk, PIN) and not opens(desk, NEW)
    act(desk, "reset-pin", new_pin=NEW, recovery_code=code)


def test_a_reset_neither_sets_a_first_pin_nor_removes_one(desk):
    refuses(desk, "no PIN to reset", "reset-pin", new_pin=NEW)
    act(desk, "setup", new_pin=PIN)
    refuses(desk, "4 to 12 digits", "reset-pin", new_pin="")


def test_only_an_upgraded_shop_has_news_and_it_gets_the_new_guards(desk, tmp_path, clock):
    assert not desk.management.has_news
    path = format_2_ledger(
        tmp_path / "old.sqlite", shop=lambda shop: shop | {"controls": {"pin_for": ["void"]}}
    )
    old = open_desk(path, clock)
    on = {key for key, guard in GUARDS.items() if old.shop.controls.is_on(guard)}
    assert on == {"void", "large-payout", "lift-caution", "rename-debtor", "export-customers"}
    assert old.management.has_news
    act(old, "read-news", confirmed=True)
    assert not old.management.has_news
    old.ledger.close()
