"""The buttons that a day's work does not reach. CI fails if any is pressed by no test at all."""

import sqlite3
from contextlib import closing
from datetime import date

import pytest
from PySide6.QtWidgets import QApplication

from books import per_hour
from mjcalc import __version__
from mjcalc.desk.management.files import log_path
from mjcalc.shop.calendar import Period
from mjcalc.ui.app import cannot_start
from mjcalc.ui.games.tiles.picker import TilePicker
from mjcalc.ui.games.tiles.tile_button import TileButton
from mjcalc.ui.upkeep.recovery import Recovery
from mjcalc.ui.widgets.button import Button
from mjcalc.ui.widgets.fields import Picker, TextField
from support import DAY, act, pdf_text, set_shop, settled, start, stored


def previewed(clerk):
    title = clerk.top.document.title
    clerk.click("キャンセル")
    return title


def test_seating(clerk, desk):
    clerk.know(*"ABC")
    clerk.click("1卓")
    view = clerk.view
    for field, name in zip(view.fields, "ABX", strict=False):
        clerk.type(name, field)
    clerk.click("×")
    clerk.type("C")
    clerk.click("起家", "ゲーム開始")
    assert clerk.view.names == ["C", "A", "B"]
    for call in ("A ラスハン", "B もしラス"):
        clerk.menu("ラスハン")
        clerk.click(call)
    assert len(clerk.view.calls) == 2
    clerk.menu("入れ替え（点数は")
    clerk.click("1卓", "成績表", "印刷…")
    assert previewed(clerk) == "成績表"
    clerk.click("閉じる", "卓割れ")
    assert desk.tables.get("1卓").is_free and clerk.offers("1卓 No.1 を入力")
    assert len(desk.visitors.present()) == 3


def test_a_table_breaks_up_and_everyone_goes_home(clerk, desk):
    game = start(desk)
    act(desk, "last-call", table="1卓", person="A")
    act(desk, "settle", game=game, final={"order": [0, 1, 2]})
    clerk.click("1卓", "精算票…")
    assert previewed(clerk) == "精算票"
    clerk.menu("卓割れして全員退店")
    assert (desk.visitors.present(), desk.tables.get("1卓").is_free) == ([], True)


def test_a_result_with_chips_and_a_pot(clerk):
    clerk.seat("1卓", "上級者", "ABCD")
    clerk.click("その他", "罰符", "祝儀", "アガリ", "着順", "点数", "1局ずつ", "点数")
    clerk.click("供託", *"1000", clerk.view.page.chips[0], "2", "次へ", "±", "2", *["次へ"] * 3)
    clerk.click(*"400", "次へ", *"300", "次へ", *"200", "次へ", "次へ", "精算のみ")
    (final,) = clerk.view.stored.events
    assert (final.scores, final.pot) == ((40000, 30000, 20000, 9000), 1000)
    assert final.chips == (2, -2, 0, 0)


def test_season_flowers_and_a_counted_yakuman(clerk, desk):
    act(desk, "setup", rule_sets=[{"profile": "sanma-gotou"}, {"profile": "sanma-flat30"}])
    start(desk, "ABC", "sanma-gotou")
    clerk.click("1卓", "A", "B", "1翻", "30", "夏", "冬")
    clerk.choose("2枚")
    clerk.click("確定")
    (win,) = clerk.view.stored.events[0].wins
    assert (win.summer, win.chips) == (True, 2)
    start(desk, "DEF", table="2卓")
    clerk.click("フロア", "2卓", "D", "E", "手牌入力", "戻る", "数え役満", "確定")
    assert clerk.view.stored.game.state.scores == (83000, -13000, 35000)


def test_the_calculator(clerk, desk):
    act(desk, "setup", rule_sets=[{"profile": "yonma-open-riichi"}])
    clerk.click("管理", "点数計算")
    clerk.click(next(each for each in clerk.visible(Button) if each.text() == "南"))
    clerk.click("オープンリーチ", "リーチなし", "リーチ", "ツモ", "ロン")
    (board,) = clerk.visible(TilePicker)
    clerk.type("234m234p234678s1z")
    *_held, wait = (each for each in clerk.visible(TileButton) if each.parent() is not board)
    clerk.click(wait)
    plain = board.value.han
    clerk.click("ドラ表示", board.keys[next(iter(board.keys))], "裏ドラ表示")
    clerk.click(board.keys[next(iter(board.keys))], "手牌", "河底撈魚")
    assert board.value.han == plain + 3
    clerk.click("←")
    assert board.value.han == plain + 2
    clerk.click("クリア")
    assert board.typed.text() == ""
    clerk.click("リーチなし")
    clerk.type("p777z")
    clerk.click("ポン\n×")
    assert board.draft.holding.melds == ()


def test_a_private_table_moves_and_someone_stops_waiting(clerk, desk):
    set_shop(desk, rental_plans=per_hour(1200))
    act(desk, "rent", table="1卓", person="A")
    act(desk, "wait", person="B", profile="sanma-flat30")
    clerk.click("1卓", "卓を移動…", "移動する", "フロア", "B", "待ち ▼")
    clerk.choose("待ちをやめる")
    assert (bool(desk.tables.get("2卓").rental), desk.visitors.waiting()) == (True, [])


def test_the_till(clerk, desk):
    set_shop(desk, tenders=["カード"], items=[{"name": "茶", "yen": 100}])
    game = settled(desk)
    act(desk, "amend", game=game, final={"order": [1, 0, 2]}, reason="誤り")
    act(desk, "sell", person="C", item="茶")
    clerk.click("会計", "受領 ▼")
    clerk.choose("現金")
    clerk.open_row("C")
    clerk.click("その他")
    clerk.choose("成績表")
    assert "C" in clerk.top.document.grids[0].rows[0][1]
    clerk.click("閉じる")
    clerk.open_row(clerk.rows(clerk.window.current.entries)[0][0])  # unfolds what is paid
    clerk.open_row("お支払い 現金 No. 1")
    assert clerk.visible(Picker)[0].value() == "カード"
    clerk.click("キャンセル")
    clerk.open_row("ゲーム代 No. 1")
    clerk.click("ゲームを開く")
    assert clerk.view.isVisible() and clerk.view.stored.uid == game
    clerk.click("‹ 戻る", "退店", "退店")
    seen = act(desk, "look")
    assert (seen["drawer"], seen["accounts"], len(seen["present"])) == (
        1600,
        {"A": -200, "C": 100},
        2,
    )


def test_a_past_game_from_the_day(clerk, desk, tmp_path):
    game = settled(desk)
    clerk.click("日報", "◀", "▶", "印刷…", "PDF で保存")
    clerk.give_file(tmp_path / "day.pdf")
    assert "¥1,400" in pdf_text(tmp_path / "day.pdf")
    clerk.keys("s Down Return")
    clerk.click("精算票…")
    assert previewed(clerk) == "精算票"
    clerk.menu("成績表")
    clerk.click("閉じる")
    clerk.menu("精算を戻して修正")
    clerk.click("お客様の申し出", "精算を戻す", "シート")
    assert stored(desk, game).status == "open"
    clerk.keys("Down Return")
    assert (clerk.window.current, clerk.view.stored.uid) == (clerk.window.screens["table"], game)


def test_each_breakdown_and_span(clerk, desk):
    settled(desk)
    clerk.click("管理", "集計", "内訳")
    screen = clerk.window.current
    for by in ("日別", "時間帯別", "ルール別", "卓別", "担当者別"):
        clerk.click(by)
        assert "¥1,400" in clerk.text, by
    clerk.click("個人成績")
    assert "A 1 +40.0" in clerk.text
    clerk.click("日", "◀", "▶")
    assert screen.period == Period(DAY, DAY)
    clerk.click("月", "概要", "印刷…")
    assert "1400" in str(clerk.top.document.blocks)
    assert screen.period == Period(date(2026, 12, 1), date(2026, 12, 31))


def test_a_new_customer_their_page_and_the_list(clerk, desk, tmp_path):
    clerk.click("管理", "お客様", "＋ 新規登録")
    clerk.type("森", clerk.visible(TextField)[0])
    clerk.click("保存", "印刷…")
    assert "森" in clerk.top.document.title + str(clerk.top.document.blocks)
    clerk.click("キャンセル", "名簿 ▼")
    clerk.choose("書き出し: CSV")
    clerk.give_file(tmp_path / "list.csv")
    assert "森" in (tmp_path / "list.csv").read_text("utf-8-sig")


def test_the_editors_own_groups(clerk):
    clerk.click("管理", "ルール", "祝儀")
    editor = clerk.window.current.editor
    assert {key.split(".")[0] for key in editor.rows} == {"chips"}
    for group, count in ("要修正", 0), ("変更点", 2), ("未確認", len(editor.draft.unconfirmed())):
        clerk.click(f"{group} {count}")
        assert len(editor.rows) == count
    clerk.click("点数表…")
    assert "点数" in previewed(clerk)
    rulings = len(editor.draft.rulings)
    clerk.click("裁定", "×")
    assert len(editor.draft.rulings) == rulings - 1


def test_fees_and_the_pin_in_the_settings(clerk, desk):
    act(desk, "setup", new_pin="2468")
    clerk.click(
        "管理", "設定", "スタッフ・暗証番号", "暗証番号を解除", *"2468", "OK", "ルールと料金"
    )
    clerk.click(clerk.window.current.page.offers.rows["sanma-flat30"][2], *"450", "保存", "店舗")
    assert not desk.state.has_pin
    assert desk.management.rule_sets()["sanma-flat30"].fees.game_fee == 450


def test_the_backup_page(clerk, desk, tmp_path):
    settled(desk)
    backup = desk.upkeep.back_up()
    with closing(sqlite3.connect(desk.path)) as outside, outside:
        outside.execute("DROP TRIGGER step_no_update")
    (tmp_path / "stick").mkdir()
    clerk.click("管理", "設定", "バックアップ")
    clerk.click(clerk.window.current.page.second.choose)
    clerk.name_file(tmp_path / "stick")
    clerk.click("保存", "最初から検査")
    clerk.wait()
    assert desk.shop.second_backup_folder == str(tmp_path / "stick")
    clerk.click("結果を見る")
    assert "step_no_update" in clerk.text
    clerk.click("閉じる", "ファイルから復元…")
    clerk.name_file(backup)
    assert backup.name in clerk.text


@pytest.mark.parametrize("anew", [False, True])
def test_a_lost_ledger_is_restored_from_a_file_or_begun_anew(clerk, desk, anew):
    backup = desk.upkeep.back_up()
    recovery = Recovery(clerk.window, desk.path, "lost", may_begin_anew=True)
    answers = []
    recovery.finished.connect(lambda accepted: answers.append((accepted, recovery.chosen)))
    recovery.open()
    clerk.settle_down()
    if anew:
        clerk.click("新しい台帳で始める")
    else:
        clerk.click("ファイルから復元…")
        clerk.name_file(backup)
        clerk.click("復元する")
    assert answers == [(1, None if anew else backup)]


def test_the_version_the_folder_and_the_log(clerk, desk, monkeypatch):
    opened = []
    monkeypatch.setattr(
        "mjcalc.ui.management.settings.about_page.QDesktopServices.openUrl",
        lambda url: opened.append(url.toLocalFile()) or len(opened) < 3,
    )
    clerk.click("管理", "設定", "バージョン情報", "ログを開く")
    clerk.shot("about")
    assert f"mjcalc {__version__}" in clerk.text and "何も記録されていません" in clerk.text
    log_path(desk.path).touch()
    clerk.click("データフォルダーを開く", "ログを開く")
    assert opened == [path.resolve().as_posix() for path in (desk.path.parent, log_path(desk.path))]
    clerk.click("ログを開く")
    assert "開けませんでした" in clerk.text


def test_a_second_window_says_why_it_cannot_start(clerk, desk):
    cannot_start(clerk.window, "もう開いています").open()
    clerk.settle_down()
    assert "もう開いています" in clerk.text
    clerk.click("閉じる")
    assert QApplication.activeModalWidget() is None
