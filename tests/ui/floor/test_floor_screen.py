"""卓回し on the board, with the taps that each job may take."""

import pytest

from books import chairs, per_hour, played
from support import act, faults, set_shop, start

SANMA = "sanma-flat30"


@pytest.fixture(autouse=True)
def sound(desk):
    yield
    assert faults(desk) == []


@pytest.fixture
def staff(desk):
    act(desk, "setup", staff=["店員"])
    act(desk, "open-day")


def board(clerk):
    clerk.click("フロア")
    clerk.presses = 0
    return clerk


def face(clerk, name):
    return clerk.button(name).face


def marks(clerk, name):
    return [mark.words for mark in face(clerk, name).marks]


def notes(clerk, table):
    return clerk.window.current.cards[table].accessibleDescription()


def waiting(desk):
    return [(desk.visitors.get(e.visit).person.name, e.rule_set) for e in desk.visitors.waiting()]


def test_a_waiting_customer_is_seated_in_2_taps(clerk, desk):
    played(desk)
    act(desk, "stand-up", person="B")
    act(desk, "wait", person="X", profile=SANMA)
    board(clerk).click("X")
    assert face(clerk, "1卓 2").look == "offered"
    clerk.shot("board-chosen")
    clerk.click("1卓 2")
    assert (clerk.presses, chairs(desk), waiting(desk)) == (2, "AXC", [])
    clerk.click("1卓 ゲーム開始")
    assert desk.tables.statuses(["1卓"])[0].is_playing


@pytest.mark.parametrize(
    ("target", "seated"), [("E", ("EBC", "DAF", "")), ("3卓 1", ("-BC", "DEF", "A--"))]
)
def test_a_move_or_a_swap_takes_3_taps_from_another_screen(clerk, desk, target, seated):
    played(desk)
    played(desk, "DEF", "2卓")
    clerk.click("フロア", "A", target)
    assert (clerk.presses, *(chairs(desk, f"{n}卓") for n in (1, 2, 3))) == (3, *seated)


def test_a_regular_is_seated_in_4_taps_without_the_keyboard(clerk, desk):
    readings = {"佐藤": "さとう", "鈴木": "すずき", "瀬戸": "せと", "田中": "たなか"}
    for name, reading in readings.items():
        act(desk, "save-person", details={"name": name, "reading": reading})
    board(clerk).click("1卓 1", "さ")
    assert clerk.offers("佐藤  さとう") and not clerk.offers("田中  たなか")
    clerk.click("す")
    assert not clerk.offers("佐藤  さとう")
    clerk.click("鈴木  すずき")
    assert (clerk.presses, chairs(desk)[0]) == (4, "鈴")


def test_every_row_of_kana_and_every_page_is_reached(clerk, desk):
    for reading in ["あ", "か", "さ", "た", "な", "は", "ま", "や", "ら", "わ"]:
        act(desk, "save-person", details={"name": f"{reading}ん", "reading": reading})
    clerk.know(*(f"N{number:02}" for number in range(30)))
    board(clerk).click("1卓 1")
    for reading in "あかさたなはまやらわ":
        clerk.click(reading)
        assert clerk.offers(f"{reading}ん  {reading}")
    clerk.click("他")
    assert clerk.offers("N00") and not clerk.offers("N29")
    clerk.click("▶")
    assert clerk.offers("N29") and not clerk.offers("N00")
    clerk.click("最近", "案内する")
    assert desk.visitors.present()[0].person.shown == "ゲスト1"


def test_a_typo_makes_no_customer_and_a_reading_or_number_finds_one(clerk, desk):
    act(desk, "save-person", details={"name": "佐藤", "reading": "さとう", "number": "12"})
    act(desk, "save-person", details={"name": "鈴木", "reading": "すずき"})
    clerk.click("1卓")
    first, second, third = clerk.view.fields[:3]
    for field, typed in (first, "12"), (second, "すずき"), (third, "佐籐"):
        clerk.type(typed, field)
    clerk.click("ゲーム開始")
    assert "「佐籐」" in clerk.text and len(desk.customers.everyone()) == 2
    clerk.click("＋ 新規登録", "キャンセル")
    clerk.type("佐藤", third)
    clerk.click("＋ 新規登録")
    assert "登録済み" in clerk.text
    clerk.shot("new-customer")
    clerk.type("佐藤二郎")
    clerk.click("登録する", "ゲーム開始")
    assert clerk.view.names == ["佐藤", "鈴木", "佐藤二郎"]


def test_typing_in_a_filled_seat_replaces_its_player(clerk, desk):
    played(desk)
    clerk.know("X")
    board(clerk).menu("席順・ルールを変える", "1卓")
    clerk.click(clerk.view.fields[1])
    clerk.type("X")
    assert clerk.view.fields[1].text() == "X"


def test_calls_and_progress_show_at_the_table_and_lead_to_the_next_move(clerk, desk):
    start(desk)
    act(desk, "wait", person="X", profile=SANMA)
    board(clerk).click("A", "ラスハン", "B", "もしラス")
    clerk.menu("南入", "1卓")
    assert (marks(clerk, "A")[0], marks(clerk, "B")[0]) == ("ラスハン", "もしラス")
    assert notes(clerk, "1卓") == "1欠け予定"
    assert face(clerk, "1卓").corner == "南入 0分" and "Xさん" in clerk.text
    clerk.shot("board-calls")
    clerk.menu("東場に戻す", "1卓")
    assert face(clerk, "1卓").corner == "対局中 0分"
    clerk.menu("オーラス", "1卓")
    assert face(clerk, "1卓").corner == "オーラス 0分"
    clerk.click("1卓", "着順", "A", "B", "精算のみ")
    clerk.menu("席順・ルールを変える")
    assert "ラスハン\nもしラス" in clerk.text
    clerk.click("フロア", "案内する")
    assert chairs(desk) == "XBC"


def test_nobody_leaves_a_running_game_for_another_table(clerk, desk):
    start(desk)
    board(clerk).click("A", "2卓 1")
    assert "対局中の方は移動できません" in clerk.text and desk.tables.get("2卓").is_free
    clerk.click("解除")
    assert face(clerk, "A").look == "plain"


def test_waiting_for_either_of_two_rule_sets(clerk, desk):
    clerk.know("X")
    board(clerk).click("＋ ご来店", "四麻 上級者卓", "他", "X")
    assert waiting(desk) == [("X", SANMA), ("X", "yonma-advanced")]
    for choice in ("30符固定の待ちをやめる", "北抜き"):
        clerk.click("X", "待ち ▼")
        clerk.choose(choice)
    assert waiting(desk) == [("X", "yonma-advanced"), ("X", "sanma-kitanuki")]


def test_standing_up_paying_and_going_home(clerk, desk):
    played(desk)
    board(clerk).click("A", "席を立つ", "B", "退店", "A", "会計へ")
    assert (chairs(desk), clerk.window.current.payment.account.visit.person.name) == ("--C", "A")
    assert len(desk.visitors.present()) == 2


def test_staff_stand_in_or_take_over(clerk, desk, staff):
    start(desk)
    board(clerk).click("A", "代走 ▼")
    clerk.choose("店員")
    assert "代走 店員" in marks(clerk, "A")
    clerk.click("A", "代走を終える", "店員", "B")
    clerk.choose("代走")
    clerk.click("1卓", "卓の操作")
    clerk.choose("Bさん")
    clerk.click("卓の操作")
    clerk.choose("代走…")
    clerk.click("キャンセル", "卓の操作")
    clerk.choose("代走…")
    clerk.click("OK", "フロア", "A", "代走を終える", "店員", "C")
    clerk.choose("本走")
    clerk.click("交代する")
    assert marks(clerk, "店員") == ["本走"]
    clerk.click("店員", "途中交代…", "C", "交代する")
    assert chairs(desk) == "ABC"
    clerk.click("1卓", "卓の操作")
    clerk.choose("途中交代")
    clerk.click("他", "店員  スタッフ", "交代する")
    assert chairs(desk) == "店員BC"


def test_the_list_of_customers_by_kana(clerk, desk):
    for name, reading in ("佐藤", "さとう"), ("田中", "たなか"):
        act(desk, "save-person", details={"name": name, "reading": reading})
    clerk.click("管理", "お客様", "た")
    assert "田中" in clerk.text and "佐藤" not in clerk.text
    clerk.click("全員")
    assert "佐藤" in clerk.text


def test_a_private_table_is_reserved_changed_and_begun(clerk, desk, clock):
    set_shop(desk, rental_plans=per_hour(1200))
    clerk.know("R")
    board(clerk).click("予約…", "＋ 予約", "他", "R")
    clerk.pick(clerk.top.what, "2卓")
    clerk.click(clerk.top.time, *"2030")
    clerk.shot("reservation")
    clerk.click("保存")
    assert "20:30 R 2卓 4名 3時間00分" in clerk.text
    clerk.click("閉じる", "R", "予約を変更…")
    clerk.click(clerk.top.time, *"2045", "保存")
    assert notes(clerk, "2卓") == "予約 20:45"
    clerk.click("2卓", "ゲーム開始")
    assert "Rさん" in clerk.text
    clerk.click("閉じる", "フロア", "R", "セットで開始…", "セットを開始")
    assert (desk.tables.statuses(["2卓"])[0].renter.name, desk.lobby.promised()) == ("R", [])


def test_a_reservation_is_cancelled(clerk, desk):
    act(desk, "reserve", person="R", profile=SANMA, since="2026-12-25T13:00")
    board(clerk).click("予約…", "＋ 予約", "次へ")
    assert "名前" in clerk.top.error.text()
    clerk.click("キャンセル")
    clerk.open_row("R")
    clerk.click("予約を取り消す", "取り消す")
    assert desk.lobby.promised() == [] and "13:00" not in clerk.text


def test_the_board_by_keys(clerk, desk):
    played(desk)
    act(desk, "stand-up", person="B")
    clerk.know("X")
    clerk.keys("F1 n")
    clerk.type("X")
    clerk.keys("Return Return")
    assert chairs(desk) == "AXC"
    clerk.keys("Down Down Return Down Return")
    assert chairs(desk) == "CXA"
    clerk.keys("Down Return Up Return l")
    assert marks(clerk, "A")[0] == "ラスハン" and desk.tables.statuses(["1卓"])[0].vacant == [2]


def test_a_short_table_still_shows_its_reservation(clerk, desk):
    act(desk, "reserve", person="R", table="2卓", since="2026-12-24T23:00")
    act(desk, "seat", table="2卓", person="A", profile="sanma-flat30")
    assert (face(board(clerk), "2卓").corner, notes(clerk, "2卓")) == ("2欠け", "予約 23:00")


def test_registering_an_unknown_name_takes_its_refusal_away(clerk, desk):
    board(clerk).click("＋ ご来店")
    clerk.type("森")
    clerk.click("受付する")
    assert "「森」" in clerk.text
    clerk.click("登録して受付する")
    assert "「森」" not in clerk.text and waiting(desk) == [("森", SANMA)]
    clerk.click("会計", "＋ お客様")
    clerk.type("林")
    clerk.click("OK")
    assert "「林」" in clerk.text
    clerk.click("＋ 新規登録", "登録する")
    assert "「林」" not in clerk.text


def test_a_chair_shows_the_admission_mark_until_the_game_starts(clerk, desk):
    set_shop(desk, door_checks=True)
    act(desk, "seat", table="1卓", chair=0, person="X", profile=SANMA)
    assert "要確認" in marks(board(clerk), "X")
    start(desk, "XBC")
    assert "要確認" not in marks(board(clerk), "X")


def test_no_chair_is_offered_beside_someone_they_are_kept_from(clerk, desk):
    played(desk)
    act(desk, "stand-up", person="B")
    act(desk, "wait", person="X", profile=SANMA)
    act(desk, "person", name="X", not_with=["A"])
    board(clerk).click("X")
    assert (face(clerk, "1卓 2").look, face(clerk, "2卓 1").look) == ("empty", "offered")


def test_by_keys_the_cursor_goes_to_the_first_chair_that_suits(clerk, desk):
    played(desk)
    act(desk, "stand-up", person="B")
    act(desk, "wait", person="X", profile=SANMA)
    board(clerk).tab_to(clerk.button("X"))
    clerk.keys("Return Return")
    assert waiting(desk) == []
