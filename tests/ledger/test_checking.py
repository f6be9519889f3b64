"""The window's check, which goes on from the last close that it found sound."""

import time

import pytest

from mjcalc.desk.management.checking import Check
from mjcalc.ledger.file import verify
from support import act, run, settled


def check(desk, whole=False):
    running = Check(desk.path, whole)
    while (checked := running.poll()) is None:
        time.sleep(0.02)
    return checked.resumed, checked.has_faults


def alter(desk, day):
    """Leaves the schema as it was."""
    ledger = desk.ledger
    trigger = ledger.value("SELECT sql FROM sqlite_schema WHERE name = 'journal_no_update'")
    with ledger.db.atomic():
        ledger.write("DROP TRIGGER journal_no_update")
        ledger.write("UPDATE journal SET reason = 'altered' WHERE day = ?", day)
        ledger.write(trigger)


@pytest.fixture(autouse=True)
def two_days(desk, clock):
    settled(desk)
    act(desk, "close", counted=1400)
    clock.advance(days=1)
    settled(desk)


def test_it_resumes_while_a_whole_check_and_the_command_read_everything(desk):
    assert check(desk) == (False, False)
    alter(desk, "2026-12-24")
    assert check(desk) == (True, False)
    assert run("verify", "--db", desk.path).exit_code == 1
    assert check(desk, whole=True) == (False, True)
    assert verify.last_verified(desk.ledger) == verify.BEGINNING


def test_it_never_moves_past_a_fault(desk):
    mark = verify.last_close(desk.ledger)
    verify.note_verified(desk.ledger, mark)
    act(desk, "close", counted=1400)
    alter(desk, "2026-12-25")
    assert check(desk) == (True, True)
    assert verify.last_verified(desk.ledger) == mark


def test_a_mark_that_is_broken_or_of_other_books_is_not_trusted(desk):
    close, _seal = verify.last_close(desk.ledger)
    verify.note_verified(desk.ledger, (close, b"other books"))
    assert verify.last_verified(desk.ledger) == verify.BEGINNING
    (desk.upkeep.folder / "verified.json").write_text("[1, ")
    assert verify.last_verified(desk.ledger) == verify.BEGINNING


def test_progress_reaches_its_total(desk):
    steps = []
    assert list(verify.verify(desk.ledger, steps.append)) == []
    assert sum(steps) == verify.work_to_verify(desk.ledger) > 0
