"""The room's board in a real browser, at 1920 × 1080."""

import re

import pytest

from books import played
from mjcalc.phones.board import Board
from support import ROOT, act, set_shop

_OUT_OF_SIGHT = """() => [...document.querySelectorAll(".table, tr")].filter((each) => {
  const box = each.getBoundingClientRect();
  const lines = [...each.querySelectorAll("p, td")];
  const isCut = lines.some((line) =>
    line.scrollHeight > line.clientHeight + 2 || line.scrollWidth > line.clientWidth);
  return box.bottom > innerHeight || box.right > innerWidth || isCut;
}).map((each) => each.textContent)"""


def test_the_board_names_only_those_who_agreed(desk, open_phone):
    played(desk, ["<b>青木", "石田", "上野"])
    act(desk, "play-on", table="1卓")
    act(desk, "last-call", table="1卓", person="石田")
    act(desk, "wait", person="佐藤", profile="sanma-flat30")
    act(desk, "person", name="<b>青木", on_board=True)
    act(desk, "reserve", person="加藤", since="2026-12-24T20:30+09:00", table="2卓")
    board = open_phone("board")
    board.sees("お待ち 1名", "30符固定 1", "予約 20:30", "1欠け予定", "12月 三麻", "<b>青木")
    board.shot("board")
    assert board.text.count("匿名") == 2 and not re.search("石田|佐藤|加藤", board.text)
    act(desk, "person", name="<b>青木", on_board=False)
    board.loses("青木")


@pytest.mark.parametrize("tables", [8, 18, 32, 60])
def test_every_table_and_both_rankings_fit(desk, open_phone, tables):
    set_shop(desk, tables=[f"{number}卓" for number in range(1, tables + 1)])
    for n in range(4):
        played(desk, [f"{n}{name}" for name in "ABC"], f"{n + 1}卓")
        four = [f"{n}{name}" for name in "WXYZ"]
        game = act(desk, "start", table=f"{n + 5}卓", profile="yonma-advanced", players=four)
        act(desk, "settle", game=game["game"], final={"order": [0, 1, 2, 3]})
    act(desk, "stand-up", person="0A")
    board = open_phone("board")
    board.shot(f"board-{tables}")
    assert board.page.locator(".table, tr").count() == tables + 20
    assert board.page.evaluate(_OUT_OF_SIGHT) == []


def test_it_says_when_it_has_lost_the_desk_and_frees_a_table_that_all_have_left(desk, open_phone):
    played(desk)
    board = open_phone("board")
    free, lost = board.text.count("空き"), board.page.locator("#lost")
    board.page.context.set_offline(True)
    lost.wait_for()
    board.shot("board-lost")
    for name in "ABC":
        act(desk, "stand-up", person=name)
    board.page.context.set_offline(False)
    lost.wait_for(state="hidden")
    assert board.text.count("空き") == free + 1
    act(desk, "revoke-device", name=desk.state.devices[0].name)
    board.sees("登録されていません")


def test_it_comes_whole_without_scripts_and_its_typed_address_keeps_working(open_phone, clock):
    board = open_phone("board", java_script_enabled=False)
    clock.advance(days=1)
    for address in (board.invitation, board.invitation.split("pair")[0]):
        assert 'http-equiv="refresh"' in board.page.goto(address).text()
        assert "1卓" in board.text


def test_its_script_and_style_use_nothing_that_an_old_tv_lacks():
    pages = ROOT / "mjcalc/phones/pages"
    for name, modern in {
        "board.js": r"=>|`|\?\.|\?\?|\.\.\.|\b(let|const|class|async|import|fetch|Promise)\b",
        "too-old.js": r"=>|`|\?\.|\?\?|\.\.\.|\b(let|const|class|async|import)\b",
        "board.css": r"var\(|: (flex|grid)|gap:|:has\(|:is\(|min\(|max\(|inset",
    }.items():
        assert not re.search(modern, (pages / name).read_text("utf-8"))


def test_a_tournaments_pages_turn_by_themselves_and_its_standings_can_be_hidden(desk, open_phone):
    cup = {"competition": "c"}
    set_shop(desk, tables=[f"{number}卓" for number in range(1, 14)])
    act(desk, "competition", name="春の大会", profile="sanma-flat30", minutes=50, **cup)
    for number in range(40):
        act(desk, "enter", person=f"客{number}", **cup)
    act(desk, "person", name="客1", on_board=True)
    act(desk, "seat-round", by="fresh", rounds=2, **cup)
    for game in act(desk, "start-round", **cup)["games"].values():
        act(desk, "settle", game=game, final={"scores": [55000, 30000, 20000]})
    act(desk, "start-round", **cup)
    board, seen = open_phone("board"), []
    board.page.clock.install()
    board.page.reload()
    board.page.wait_for_function("document.querySelector('.turned .floor')")
    for page in range(5):
        seen.append(board.text)
        board.shot(f"board-cup-{page}")
        assert board.page.evaluate(_OUT_OF_SIGHT) == []
        board.page.clock.fast_forward(10_000)
    assert "2回戦" in seen[1] and "残り50分" in seen[1] and "抜け番" in seen[2]
    assert "+50.0" in seen[3] and set(re.findall(r"客\d+", "".join(seen))) == {"客1"}
    act(desk, "competition", hidden=True, **cup)
    board.page.locator(".standings").first.wait_for(state="detached")


def test_an_ended_tournament_keeps_its_standings_up_for_that_day(desk, clock):
    cup = {"competition": "c"}
    act(desk, "competition", name="Cup", profile="sanma-flat30", **cup)
    for name in "ABC":
        act(desk, "enter", person=name, **cup)
    act(desk, "seat-round", by="fresh", rounds=2, **cup)
    (game,) = act(desk, "start-round", **cup)["games"].values()
    act(desk, "settle", game=game, final={"scores": [55000, 30000, 20000]})
    act(desk, "end-competition", **cup)
    assert [page.kind for page in Board().shown(desk)["pages"]] == ["standings"]
    clock.advance(days=1)
    assert Board().shown(desk)["pages"] == []
