import sqlite3
from contextlib import closing, contextmanager

import pytest

from mjcalc.ui.recovery import Recovery
from support import faults, settled


@contextmanager
def full_disk(ledger):
    ledger.value("PRAGMA max_page_count = 1")
    ledger.write(
        "CREATE TEMP TRIGGER fill BEFORE INSERT ON main.step "
        "BEGIN INSERT INTO setting VALUES ('x', hex(zeroblob(99999))); END"
    )
    yield
    ledger.write("DROP TRIGGER fill")
    ledger.value("PRAGMA max_page_count = 99999")


@contextmanager
def read_only(ledger):
    ledger.write("PRAGMA query_only = ON")
    yield
    ledger.write("PRAGMA query_only = OFF")


@contextmanager
def locked(ledger):
    ledger.value("PRAGMA busy_timeout = 10")
    with closing(sqlite3.connect(ledger.path)) as other:
        other.execute("BEGIN IMMEDIATE")
        yield


@pytest.mark.parametrize(
    ("fault", "cause"),
    [(full_disk, "ディスク"), (read_only, "読み取り専用"), (locked, "プログラム")],
)
@pytest.mark.parametrize(
    ("typing", "scores"),
    [("s d 3", (35000, 39000, 31000)), ("4 5 0 Return 3 5 0 Return Return", (45000, 35000, 25000))],
)
def test_a_storage_fault_is_named_and_keeps_what_was_typed(
    clerk, desk, fault, cause, typing, scores
):
    clerk.seat("1卓", "30符固定", "ABC")
    clerk.keys(typing)
    with fault(desk.ledger):
        clerk.keys("Return")
        assert cause in clerk.text
        assert desk.games.load(clerk.view.stored.id).events == ()
    clerk.keys("Return")
    assert (clerk.view.stored.game.state.scores, faults(desk)) == (scores, [])


def test_an_unexpected_error_is_logged_and_the_other_tables_carry_on(
    clerk, desk, monkeypatch, qtbot, caplog
):
    clerk.seat("1卓", "30符固定", "ABC")
    clerk.seat("2卓", "30符固定", "DEF")
    with monkeypatch.context() as patch:
        patch.setattr(
            "sys.excepthook", lambda _kind, error, _trace: clerk.window.report_unexpected(error)
        )
        patch.setattr("mjcalc.ledger.play.outcomes.charges", lambda *arguments: 1 / 0)
        clerk.keys("a d y Return")
    assert "ZeroDivisionError" in caplog.text and "ログ" in clerk.text
    clerk.keys("Ctrl+1 s d 3 Return")
    assert (clerk.view.stored.game.state.scores, faults(desk)) == ((35000, 39000, 31000), [])


def test_a_backup_is_made_once_a_day(clerk, desk, clock):
    for hours, made in ((0, 1), (2, 1), (10, 2)):
        clock.advance(hours=hours)
        clerk.window.tick()
        clerk.wait()
        assert len(desk.upkeep.backups()) == made


def test_a_clock_set_back_is_pointed_out(clerk, desk, clock):
    settled(desk)
    clock.advance(days=-1)
    clerk.window.tick()
    assert "時計を確認してください" in clerk.text


def test_restoring_from_the_window_needs_the_pin(clerk, desk):
    desk.shift.set_pin("2468", "2468")
    clerk.click("設定", "バックアップ", "台帳を検査")
    clerk.wait()
    clerk.click("閉じる", "今すぐバックアップ")
    clerk.wait()
    (backup,) = desk.upkeep.backups()
    clerk.open_row(backup.path.name)
    clerk.click("復元する")
    assert clerk.window.restore_from is None
    clerk.type("2468")
    clerk.keys("Return")
    clerk.wait()
    assert (clerk.window.restore_from, clerk.window.isVisible()) == (backup.path, False)


def test_a_ledger_that_will_not_open_offers_its_backups(clerk, desk):
    backup = desk.upkeep.back_up()
    recovery = Recovery(clerk.window, desk.ledger.path, "damaged", may_begin_anew=False)
    recovery.open()
    assert not clerk.offers("新しい台帳で始める")
    clerk.open_row(backup.name)
    assert recovery.chosen == backup
