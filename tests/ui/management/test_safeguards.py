"""The PIN, counts, exports and upkeep in the window, with every default."""

import re
import shutil
from pathlib import Path

import pytest

from books import PIN, buy, stock, words
from mjcalc.desk.cash.actions.drawer import Close
from mjcalc.desk.management.actions.rebuild import Rebuild
from mjcalc.ledger.action_log import last_stamp
from mjcalc.ledger.file.backups import holds_all
from mjcalc.ui.management.managers_pin import show_recovery_code, tell_of_new_safeguards
from mjcalc.ui.widgets.fields import NumberField, SecretField
from mjcalc.ui.widgets.handlers import attempt
from support import act, format_2_ledger, open_desk, pdf_text, set_shop, settled


def kinds(desk):
    return desk.ledger.column("SELECT kind FROM noted ORDER BY id")


def type_new_pin(clerk, pin):
    for field in clerk.visible(SecretField)[-2:]:
        clerk.type(pin, field)


def shown_code(clerk):
    return re.search(r"\d{4} \d{4} \d{4}", clerk.text)[0].replace(" ", "")


def ask_for_pin(clerk):
    attempt(clerk.window, lambda: clerk.window.desk.do(Rebuild()))
    clerk.settle_down()


def test_a_new_pin_shows_its_recovery_code_which_resets_it(open_window, desk, tmp_path):
    clerk, printed = open_window(desk), []
    clerk.window.print_wanted.disconnect()
    clerk.window.print_wanted.connect(lambda sheet, *_how: printed.append(words(sheet)))
    clerk.window.go("settings")
    clerk.click("スタッフ・暗証番号")
    type_new_pin(clerk, PIN)
    clerk.click("暗証番号を設定")
    clerk.shot("recovery-code")
    code = shown_code(clerk)
    clerk.click("印刷", "PDF で保存")
    clerk.give_file(tmp_path / "code.pdf")
    assert code in pdf_text(tmp_path / "code.pdf") and code in printed[0].replace(" ", "")
    clerk.click("閉じる")

    ask_for_pin(clerk)
    clerk.click("忘れたとき…")
    clerk.shot("forgotten-pin")
    type_new_pin(clerk, "1357")
    clerk.type("1" * 12, clerk.visible(NumberField)[0])
    clerk.click("再設定する")
    assert "復旧コードが違います" in clerk.text
    clerk.type(code, clerk.visible(NumberField)[0])
    clerk.click("再設定する")
    assert shown_code(clerk) != code and act(desk, "rebuild", pin="1357")


def test_a_recovery_code_that_did_not_print_is_not_kept_for_another_try(open_window, desk):
    clerk = open_window(desk)
    show_recovery_code(clerk.window, "1" * 12)
    clerk.settle_down()
    clerk.click("印刷")
    clerk.wait()
    assert clerk.window.banner.isVisible()
    clerk.click("閉じる")
    assert not clerk.offers("再試行")


def test_a_reset_without_the_code_shows_until_it_is_called_off(clerk, desk):
    act(desk, "setup", new_pin=PIN)
    ask_for_pin(clerk)
    clerk.click("忘れたとき…")
    type_new_pin(clerk, "1357")
    clerk.click("再設定する")
    assert "2026/12/27 20:00 から有効" in clerk.text and not clerk.offers("印刷")
    clerk.click("閉じる")
    clerk.shot("pin-reset-pending")
    clerk.click("暗証番号の再設定 12/27 20:00", "再設定を取りやめる")
    clerk.type(PIN)
    clerk.keys("Return")
    assert not clerk.offers("暗証番号の再設定 12/27 20:00") and not desk.state.pin_reset_due


def test_wrong_pins_at_the_desk_bring_a_wait_and_are_listed(clerk, desk):
    act(desk, "setup", new_pin=PIN)
    ask_for_pin(clerk)
    for guess in ("", "1", "2", "3", "4", "5", PIN):
        clerk.type(guess)
        clerk.keys("Return")
    assert "秒" in clerk.text and kinds(desk).count("wrong-pin") == 5


@pytest.mark.parametrize("answer", ["pin", "alone", "has one"])
def test_an_upgraded_shop_is_told_once(open_window, tmp_path, clock, answer):
    no_pin = {} if answer == "has one" else {"pin": None, "clerk_codes": {}}
    old = open_desk(format_2_ledger(tmp_path / "old.sqlite", **no_pin), clock)
    clock.time = last_stamp(old.ledger).at
    clerk = open_window(old)
    tell_of_new_safeguards(clerk.window)
    clerk.settle_down()
    clerk.shot(f"news-{answer}")
    assert "1万円以上" in clerk.text
    if answer == "pin":
        type_new_pin(clerk, PIN)
    clerk.click(
        {"pin": "暗証番号を設定", "alone": "ひとりで営業している", "has one": "閉じる"}[answer]
    )
    assert not old.management.has_news and old.state.has_pin == (answer != "alone")


def test_saving_the_customer_list_needs_the_pin_and_is_listed(clerk, desk, tmp_path):
    act(desk, "setup", new_pin=PIN)
    clerk.window.go("customers")
    clerk.click("名簿 ▼")
    clerk.choose("書き出し: CSV")
    clerk.give_file(tmp_path / "list.csv")
    assert not (tmp_path / "list.csv").exists()
    clerk.type(PIN)
    clerk.keys("Return")
    clerk.wait()
    assert (tmp_path / "list.csv").exists() and kinds(desk)[-1] == "export-customers"


def test_the_expected_cash_shows_only_after_a_count_that_is_on_record(clerk, desk):
    buy(stock(desk), "Noodles")
    buy(desk, "Cola", "Card")
    clerk.click("日報", "レジ点検")
    assert "¥300" not in clerk.text
    clerk.type("2", clerk.top.pieces[100])
    clerk.click(clerk.top.confirm)
    assert "理論在高 ¥300" in clerk.text
    clerk.click("数え直す")
    clerk.type("3", clerk.top.pieces[100])
    clerk.click(clerk.top.confirm, "閉じる", "レジ締め")
    assert "¥300" not in clerk.text and "このパソコンの中だけ" in clerk.text
    clerk.type("3", clerk.top.pieces[100])
    clerk.type("100", clerk.visible(NumberField)[-2])
    clerk.shot("close-with-terminals")
    clerk.click(clerk.top.confirm)
    assert kinds(desk)[-1] == "terminal-gap"


def test_the_owners_report_is_tried_until_it_is_saved(clerk, desk, clock, tmp_path):
    set_shop(desk, report_folder=str(home := tmp_path / "home"))
    settled(desk)
    attempt(clerk.window, lambda: desk.do(Close(counted=1400)))
    clerk.wait()
    assert "まだ保存できていません" in clerk.text
    home.mkdir()
    clock.advance(minutes=1)
    clerk.window.tick()
    clerk.wait()
    assert len(list(home.glob("*.pdf"))) == 1 and "まだ保存できていません" not in clerk.text


def test_quitting_backs_up_what_is_new_and_the_stick_catches_up(clerk, desk, tmp_path):
    set_shop(desk, second_backup_folder=str(stick := tmp_path / "stick"))
    clerk.window.caretaker.back_up()
    settled(desk)
    for _ending in ("a shutdown", "quitting"):
        clerk.window.wrap_up()
    assert desk.upkeep.is_all_backed_up() and len(desk.upkeep.backups()) <= 2
    stick.mkdir()
    clerk.wait()
    clerk.window.tick()
    clerk.wait()
    (copy,) = stick.glob("*/*.sqlite")
    assert holds_all(copy, desk.ledger)


def test_the_idle_window_makes_the_one_file_whole(clerk, desk, qtbot):
    settled(desk)

    def is_whole():
        return holds_all(Path(shutil.copy(desk.path, desk.path.with_name("copy"))), desk.ledger)

    assert not is_whole()
    qtbot.waitUntil(is_whole, timeout=30_000)


def test_the_pc_stays_awake_only_while_it_serves_phones(clerk, desk, monkeypatch):
    asked = []
    monkeypatch.setattr("mjcalc.ui.window.keep_awake", lambda *state: asked.append(state))
    for is_on in (True, False):
        set_shop(desk, phones={"on": is_on, "port": 0})
        clerk.window.tick()
        assert asked[-1] == (is_on, False)
