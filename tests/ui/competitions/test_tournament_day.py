"""Tournaments, leagues and races in the window, by pointer."""

import pytest
from PySide6.QtWidgets import QPlainTextEdit

from books import look, words
from mjcalc.ui.printing.paper import Layout
from mjcalc.ui.widgets.fields import Check, LatinField, Picker
from mjcalc.ui.widgets.grid_view import GridView
from mjcalc.ui.widgets.name_field import NameField
from support import act, faults, set_shop, start, stored

NAMES = ["青木", "石田", "上野", "江口", "岡田", *(a + b for a in "大小中西" for b in "山川村島")]
RULES, CUP = "sanma-flat30", {"competition": "c"}
SCORES = {"scores": [55000, 30000, 20000]}


@pytest.fixture(autouse=True)
def sound(desk):
    yield
    assert faults(desk) == []


def menu(clerk, button, choice):
    clerk.click(button)
    clerk.choose(choice)


def course(desk):
    return desk.competitions.course(next(iter(desk.competitions.listed())))


def tick(clerk, text):
    clerk.click(next(each for each in clerk.visible(Check) if text in each.text()))


def settle_the_rest(clerk, desk):
    for game in desk.competitions.running_games(course(desk)):
        own = desk.games.load(game)
        shift = 100 * own.number
        scores = [40000 + shift, 30000, 20000, 10000 - shift]
        act(desk, "settle", game=own.uid, final={"scores": scores})
    clerk.window.tick()


def printed(clerk, paper, name):
    menu(clerk, "印刷 ▼", paper)
    document = clerk.top.document
    layout = Layout(document, "a4")
    clerk.shot(f"cup-{name}")
    clerk.click("キャンセル")
    return words(document), len(layout.pages)


def test_a_day_for_22_with_a_late_arrival_a_withdrawal_and_a_wrong_slip(clerk, desk):
    set_shop(desk, tables=[f"{n}卓" for n in range(1, 8)], tenders=["PayPay"], entry="scores")
    act(desk, "setup", staff=["店員", "店長"], rule_sets=[{"profile": "m-league"}])
    act(desk, "on-duty", person="店員")
    act(desk, "open-day")
    clerk.know(*NAMES, "原田")
    clerk.click("管理", "大会")
    clerk.shot("cup-none")
    menu(clerk, "＋ 新規 ▼", "大会")
    clerk.type("春の大会", clerk.top.name)
    clerk.click(clerk.top.fee, *"2000")
    clerk.shot("cup-terms")
    clerk.click("保存", "リストから…")
    (lines,) = clerk.visible(QPlainTextEdit)
    lines.setPlainText("\n".join(NAMES))
    clerk.click("追加")
    for name in NAMES:
        clerk.open_row(name)
        if name == "青木":
            clerk.click("PayPay")
            tick(clerk, "同意")
            clerk.shot("cup-check-in")
        clerk.click("受付する")
    assert look(desk, "tenders") == {"PayPay": 2000, "cash": 40000}
    clerk.open_row("石田")
    clerk.click("掲示に名前を出してよい")
    for choice in ("掲示に名前を出してよい", "掲示に名前を出さない"):
        clerk.open_row("上野")
        clerk.click(choice)
    clerk.shot("cup-entrants")

    clerk.click("対戦", "組み合わせ…")
    assert "21名で5卓" in clerk.text
    clerk.click("席を決める")
    clerk.wait()
    assert "再戦 0組" in clerk.text
    clerk.click("参加者", "＋ 参加者")
    clerk.type("原田")
    clerk.click("受付する", "対戦")
    assert "参加者が変わりました" in clerk.text
    clerk.click("組み合わせ…")
    for name in ("店員", "店長"):
        tick(clerk, name)
    clerk.shot("cup-seating")
    clerk.click("席を決める")
    clerk.wait()
    before = course(desk).planned[0].tables
    one, other = (desk.customers.get(before[table][0]).shown for table in ("1卓", "2卓"))
    clerk.click(one, one, one, other)
    assert course(desk).planned[0].tables["1卓"][0] == before["2卓"][0]
    clerk.shot("cup-round")
    wall, _pages = printed(clerk, "組み合わせ表（掲示用）", "wall")
    assert "青木" in wall and "石田" in wall and "上野" not in wall
    assert printed(clerk, "参加者カード", "cards")[1] == 6
    assert printed(clerk, "記録用紙", "slips")[1] == 2

    clerk.click("1回戦を開始")
    menu(clerk, "延長 ▼", "全卓：5分延長")
    assert "残り5" in clerk.text and "結果待ち 6卓" in clerk.text
    clerk.click("1卓 結果を入力")
    for score in ("410", "300", "200"):
        clerk.click(*score, "次へ")
    clerk.click(*"100")
    assert "1,000" in clerk.text
    clerk.shot("cup-wrong-slip")
    clerk.click("トップから引く")
    assert "さんから引きました" in clerk.text
    clerk.click("精算して、大会へ", "2卓 結果を入力")
    for score in ("390", "300", "200"):
        clerk.click(*score, "次へ")
    clerk.click(*"100", "不足のまま", "精算して、大会へ")
    games = course(desk).started[0].games
    finals = [desk.games.load(games[table]).events[-1] for table in ("1卓", "2卓")]
    mended = [(each.scores[0], each.surplus, each.short) for each in finals]
    assert mended == [(40000, 1000, 0), (39000, 0, 1000)]
    clerk.shot("cup-running")
    clerk.click("フロア")
    clerk.shot("cup-floor")
    clerk.click("1卓 大会へ", "1卓 ゲームを開く", "フロア")
    clerk.click(desk.competitions.today()[1])
    settle_the_rest(clerk, desk)

    clerk.click("参加者")
    for name, choice in (("上野", "棄権する"), ("江口", "棄権する"), ("江口", "復帰する")):
        clerk.open_row(name)
        clerk.click(choice)
    clerk.open_row("岡田")
    clerk.click("ペナルティ…", "遅刻", "チョンボ", "減点する", "対戦", "2回戦を開始")
    assert "上野" in clerk.text and "棄権" in clerk.text
    clerk.click("組み合わせ…")
    tick(clerk, "平均")
    clerk.pick(clerk.top.by, "順位卓")
    clerk.click("席を決める")
    clerk.wait()
    clerk.click("2回戦を開始")
    settle_the_rest(clerk, desk)
    clerk.click("順位")
    clerk.shot("cup-standings")
    assert "上野（棄権）" in clerk.text and "−20.0" in clerk.text
    printed(clerk, "順位表（掲示用）", "ranking")
    assert printed(clerk, "個人成績（お持ち帰り用）", "take-home")[1] == 22

    menu(clerk, "その他 ▼", "テレビの順位を隠す")
    menu(clerk, "その他 ▼", "テレビに順位を出す")
    menu(clerk, "その他 ▼", "予選通過・決勝…")
    clerk.click("通過者を決める", "対戦", "組み合わせ…", "席を決める")
    clerk.wait()
    clerk.click("3回戦を開始")
    settle_the_rest(clerk, desk)
    menu(clerk, "その他 ▼", "終了…")
    clerk.click("終了する")
    assert len(clerk.visible(GridView)) == 2
    clerk.pick(clerk.window.current.stage, "第1ステージ")
    assert course(desk).end and look(desk, "sales") == 44000
    assert all(each.table.is_free for each in desk.tables.statuses())
    menu(clerk, "その他 ▼", "終了を取り消す")
    assert not course(desk).end


def small_cup(clerk, desk, **terms):
    act(desk, "competition", name="月例", profile=RULES, **terms, **CUP)
    for name in "ABC":
        act(desk, "enter", person=name, **CUP)
    clerk.click("管理", "大会")


def test_a_substitute_a_tie_and_taking_back(clerk, desk, tmp_path):
    clerk.know("代理")
    small_cup(clerk, desk)
    clerk.open_row("A")
    clerk.click("代打ち…", "他", "代理")
    assert len(course(desk).substitutes) == 1
    clerk.open_row("A")
    clerk.click("代打ち…", "OK")
    assert not course(desk).substitutes
    clerk.open_row("A")
    clerk.click("代打ち…")
    clerk.type("代理", clerk.visible(NameField)[0])
    clerk.click("OK")
    menu(clerk, "その他 ▼", "予選通過・決勝…")
    clerk.click(clerk.top.keep, "←", "2")
    for name in "AC":
        tick(clerk, name)
    clerk.click(clerk.top.bonus, "3", "次の順位", "1")
    assert clerk.top.bonus.text() == "3, 1"
    clerk.shot("cup-cut")
    clerk.click("通過者を決める", "順位")
    assert "+3.0" in clerk.text and len(course(desk).stage.entrants) == 2
    menu(clerk, "その他 ▼", "予選通過の決定を取り消す")
    clerk.open_row("B")
    clerk.type("1.5", clerk.visible(LatinField)[0])
    clerk.click("遅刻", "減点する")
    menu(clerk, "その他 ▼", "ペナルティを取り消す：B −1.5")
    assert (len(course(desk).stages), course(desk).stage.penalties) == (1, [])
    menu(clerk, "印刷 ▼", "順位: CSV")
    clerk.name_file(tmp_path / "standings.csv")
    clerk.wait()
    assert "B" in (tmp_path / "standings.csv").read_text("utf-8-sig")


def test_a_league_game_takes_one_more_tap_and_only_among_its_players(clerk, desk):
    clerk.click("管理", "大会")
    menu(clerk, "＋ 新規 ▼", "リーグ戦")
    clerk.pick(clerk.top.rules, "三麻 30符固定")
    clerk.click("保存")
    uid = course(desk).uid
    for name in "ABC":
        act(desk, "enter", person=name, competition=uid)
    clerk.seat("2卓", "30符固定", "XYZ")
    assert clerk.top is clerk.window
    clerk.seat("1卓", "30符固定", "ABC")
    clerk.shot("league-or-not")
    clerk.click("リーグ戦（ゲーム代なし）")
    (game,) = course(desk).stage.games
    act(desk, "settle", game=desk.games.load(game).uid, final=SCORES)
    clerk.click("フロア", "1卓 ゲーム開始", "通常のゲーム")
    playing = desk.tables.statuses()[0]
    assert (
        playing.is_playing and not playing.belonging and stored(desk, playing.game.uid).seats[0].fee
    )


def test_a_race_is_set_up_copied_and_changed(clerk, desk):
    act(desk, "settle", game=start(desk), final=SCORES)
    clerk.click("管理", "大会")
    menu(clerk, "＋ 新規 ▼", "レース")
    clerk.pick(clerk.top.rules, "三麻 30符固定")
    clerk.shot("race-terms")
    clerk.click("保存")
    assert "1 A 1 +50.0" in clerk.text and course(desk).terms.monthly
    menu(clerk, "＋ 新規 ▼", "これをコピー")
    clerk.type("連続", clerk.top.name)
    clerk.click(clerk.top.monthly, "保存")
    menu(clerk, "その他 ▼", "内容を変更…")
    clerk.pick(clerk.top.measure, "連続ゲームの最高")
    clerk.click("保存")
    terms = course(desk).terms
    assert (terms.name, terms.run, str(terms.last)) == ("連続", 5, "2026-12-31")
    clerk.pick(clerk.visible(Picker)[0], "レース　2026/12/24")
    assert "1 A 1 +50.0" in clerk.text


def test_a_surplus_that_changes_the_winner_is_warned_of(clerk, desk):
    small_cup(clerk, desk)
    act(desk, "seat-round", by="total", **CUP)
    act(desk, "start-round", **CUP)
    clerk.click(
        "対戦", "1卓 結果を入力", "点数", *"44", "次へ", *"43", "次へ", *"20", "トップから引く"
    )
    assert "超過の2,000点をAさんから引いたため、トップが変わります" in clerk.text
    clerk.shot("cup-changed-winner")
    clerk.click("精算して、大会へ")
    assert "トップが変わります" not in clerk.text


def test_a_mistaken_entrant_is_taken_off_and_a_penalty_takes_a_decimal_point(clerk, desk):
    small_cup(clerk, desk, entry_fee=1000)
    clerk.open_row("C")
    clerk.shot("cup-entrant")
    clerk.click("登録を取り消す")
    assert len(course(desk).everyone) == 2 and "Cさんの参加費は残っています" in clerk.text
    clerk.open_row("A")
    clerk.click("ペナルティ…", *"7.5", "遅刻", "減点する")
    assert course(desk).stage.penalties[0].body["points"] == 75
