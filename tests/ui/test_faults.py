import sqlite3
import subprocess
import sys
from contextlib import closing, contextmanager

import pytest
from PySide6.QtCore import QTimer

from driver import Clerk
from mjcalc.desk.desk import open_desk
from mjcalc.ui.management.first_start.dialog import FirstStart
from mjcalc.ui.upkeep.recovery import Recovery
from support import act, faults, set_shop, settled, tamper


@contextmanager
def full_disk(ledger):
    ledger.value("PRAGMA max_page_count = 1")
    ledger.write(
        "CREATE TEMP TRIGGER fill BEFORE INSERT ON main.step "
        "BEGIN INSERT INTO day_opened VALUES ('x', hex(zeroblob(99999))); END"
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
    game = clerk.view.stored.id
    clerk.keys(typing)
    with fault(desk.ledger):
        clerk.keys("Return")
        assert cause in clerk.text
        assert desk.games.load(game).events == ()
    clerk.keys("Return")
    assert (desk.games.load(game).game.state.scores, faults(desk)) == (scores, [])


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


def test_a_warning_outlasts_other_messages_until_it_is_closed(clerk):
    window, tried = clerk.window, []
    window.alarm("紙切れ", lambda: tried.append(1))
    window.warn("要対応")
    clerk.click("会計")
    window.alarm("拒否")
    clerk.keys("F12")
    assert "要対応" in clerk.text
    window.notify("完了")
    clerk.qtbot.waitUntil(lambda: "要対応" in clerk.text, timeout=60_000)
    clerk.click("閉じる")
    assert "紙切れ" in clerk.text
    clerk.keys("Ctrl+R")
    assert (tried, window.banner.isVisible()) == ([1], False)


def test_restoring_from_the_window_needs_the_pin(clerk, desk):
    act(desk, "setup", new_pin="2468")
    clerk.click("管理", "設定", "バックアップ", "台帳を検査")
    clerk.wait()
    assert "台帳に問題はありません" in clerk.text
    clerk.click("今すぐバックアップ")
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
    desk.upkeep.back_up()
    settled(desk)
    backup = desk.upkeep.back_up()
    recovery = Recovery(clerk.window, desk.ledger.path, "damaged", may_begin_anew=False)
    recovery.open()
    assert not clerk.offers("新しい台帳で始める")
    clerk.settle_down()
    clerk.keys("Return")
    assert ("最後の記録: 2026/12/24 20:00" in clerk.text, recovery.chosen) == (True, None)
    clerk.keys("Return")
    assert recovery.chosen == backup


def test_the_start_waits_for_the_recovery_while_its_question_hides_it(clerk, desk):
    backup = desk.upkeep.back_up()
    recovery = Recovery(clerk.window, desk.ledger.path, "damaged", may_begin_anew=False)

    def choose():
        clerk.settle_down()
        clerk.keys("Return")
        QTimer.singleShot(20, lambda: clerk.keys("Return"))

    QTimer.singleShot(0, choose)
    assert (recovery.exec(), recovery.chosen) == (1, backup)


def test_a_retried_backup_only_copies_the_one_that_was_made(clerk, desk, tmp_path):
    stick = tmp_path / "stick"
    set_shop(desk, second_backup_folder=str(stick))
    clerk.click("管理", "設定", "バックアップ", "今すぐバックアップ")
    for _press in range(6):
        clerk.wait()
        clerk.click("再試行")
    clerk.wait()
    assert "バックアップはできましたが" in clerk.text
    stick.mkdir()
    clerk.click("再試行")
    clerk.wait()
    assert (len(desk.upkeep.backups()), len(list(stick.rglob("*.sqlite")))) == (1, 1)


def test_the_check_runs_beside_the_desk_and_resumes(clerk, desk):
    settled(desk)
    act(desk, "close", counted=1400)
    clerk.click("管理", "設定", "バックアップ", "台帳を検査")
    assert ("検査中" in clerk.text, clerk.top) == (True, clerk.window)
    clerk.wait()
    clerk.click("台帳を検査")
    clerk.wait()
    assert "前回検査した締め以降" in clerk.text
    desk.ledger.write("DROP TRIGGER journal_no_update")
    clerk.click("最初から検査")
    clerk.wait()
    clerk.shot("check")
    clerk.click("結果を見る")
    assert "journal_no_update" in clerk.text


@pytest.mark.skipif(sys.platform == "win32", reason="Windows does not let an open file go")
def test_a_ledger_that_is_removed_raises_an_alarm_and_is_saved(clerk, desk, clock):
    settled(desk, "DEF", "2卓")
    clerk.seat("1卓", "30符固定", "ABC")
    desk.path.unlink()
    clerk.keys("j a s Return")
    assert "削除されたか" in clerk.text and "精算しました" not in clerk.text
    assert "記録されていません" in clerk.text
    clerk.shot("gone")
    clerk.click("再開する")
    assert not clerk.window.isVisible()
    with open_desk(clerk.window.restore_from, clock) as copy:
        assert (act(copy, "look")["sales"], faults(copy)) == (1400, [])


@pytest.mark.skipif(sys.platform == "win32", reason="Windows does not let an open file go")
def test_a_renamed_ledger_is_noticed_unasked_and_can_be_put_back(clerk, desk):
    away = desk.path.rename(desk.path.with_name("away"))
    clerk.window.tick()
    clerk.settle_down()
    away.rename(desk.path)
    clerk.click("再開する")
    settled(desk)
    assert (clerk.window.isVisible(), clerk.window.restore_from) == (True, None)


def test_the_first_start_offers_to_restore(clerk, desk, clock, qtbot, tmp_path):
    backup = desk.upkeep.back_up()
    with open_desk(tmp_path / "new.sqlite", clock, create=True) as new:
        first = FirstStart(new)
        qtbot.addWidget(first)
        first.show()
        manager = Clerk(first, clock, qtbot)
        manager.shot("first-start")
        manager.click("バックアップから復元…")
        manager.name_file(backup)
        manager.click("復元する")
        assert (first.restore_from, first.isVisible()) == (backup, False)


RECOVERY = """
import sys
from mjcalc.ui.launch import load
run = load()
from mjcalc.ui.upkeep.recovery import Recovery
Recovery.exec = lambda self: print("offered")
run()
"""


def cut_short(path):
    path.write_bytes(path.read_bytes()[:-1000])


def spoil(statement):
    def spoiled(path):
        with closing(sqlite3.connect(path)) as connection, connection:
            connection.execute("DROP TRIGGER step_no_update")
            connection.execute(statement)

    return spoiled


@pytest.mark.parametrize(
    "damage",
    [
        cut_short,
        lambda path: tamper(path, "term", "SET body = '{'"),
        spoil("UPDATE step SET detail = '{'"),
    ],
    ids=["cut short", "a setting", "a running game"],
)
def test_any_unreadable_ledger_leads_to_the_backups(desk, damage):
    settled(desk)
    desk.ledger.close()
    damage(desk.path)
    command = [sys.executable, "-c", RECOVERY, "--db", desk.path]
    done = subprocess.run(command, capture_output=True, timeout=60)
    assert (done.stdout.strip(), done.returncode) == (b"offered", 1)
    assert b"Traceback" not in done.stderr
