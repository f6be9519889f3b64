"""The window as the phones' host: turning it on, pairing, and two people at once."""

import socket
import subprocess
import sys
from concurrent.futures import ThreadPoolExecutor

import pytest
from PySide6.QtGui import QDesktopServices

from books import RON, stock
from mjcalc.phones.pairing import Invitation
from mjcalc.ui.widgets.fields import Picker, TextField
from phone_driver import Visitor, chromium_path, launched, paired_phone
from support import act, set_shop, start, stored

ON = {"on": True, "address": "127.0.0.1", "port": 0}


def meanwhile(clerk, request, *arguments, **keys):
    """The window's thread books it, so the request has to come from another."""
    with ThreadPoolExecutor(1) as pool:
        reply = pool.submit(request, *arguments, **keys)
        clerk.qtbot.waitUntil(reply.done, timeout=60_000)
    clerk.settle_down()
    return reply.result()


@pytest.fixture
def phone(clerk, desk):
    set_shop(desk, phones=ON)
    clerk.window.tick()
    server = clerk.window.phones.server
    visitor, (code, _url) = Visitor(server.port), server.invite(Invitation("phone", None))
    visitor.get(f"/pair/{code}")
    meanwhile(clerk, visitor.get, "/?pair")
    yield visitor
    clerk.window.phones.stop()


def test_off_it_neither_listens_nor_loads(clerk):
    probe = "import sys; from mjcalc.ui.launch import load; load();"
    probe += "print({'flask', 'waitress'} & {*sys.modules})"
    loaded = subprocess.run(
        [sys.executable, "-c", probe], capture_output=True, text=True, check=True
    )
    assert (clerk.window.phones, loaded.stdout.strip()) == (None, "set()")


def test_turning_it_on_pairing_revoking_and_turning_it_off(clerk, desk, monkeypatch):
    act(desk, "setup", staff=["店員"], new_pin="2468")
    clerk.click("管理", "設定", "スマホ")
    page = clerk.window.current.page
    clerk.pick(page.address, "127.0.0.1")
    clerk.type("0", page.port)
    clerk.shot("phones-off")
    clerk.click("オンにする")
    assert clerk.window.phones is None
    clerk.click(*"2468", "OK", "スマホを登録…")
    clerk.type("店員のスマホ", clerk.visible(TextField)[0])
    clerk.pick(clerk.visible(Picker)[0], "店員")
    clerk.click("QRコードを表示", *"2468", "OK")
    clerk.shot("phones-code")
    server = clerk.window.phones.server
    phone = Visitor(server.port)
    phone.get(clerk.top.url.removeprefix(server.url))
    meanwhile(clerk, phone.get, "/?pair")
    clerk.qtbot.waitUntil(lambda: clerk.top is clerk.window)
    assert "店員のスマホ\n店員" in clerk.text and phone.get("/").status == 200

    opened = []
    monkeypatch.setattr(QDesktopServices, "openUrl", lambda url: opened.append(url.path()))
    clerk.click("店内ボードを登録…", "QRコードを表示", *"2468", "OK", "このPCで開く", "閉じる")
    assert Visitor(server.port).get(opened[0]).status == 403  # closing withdrew it
    clerk.shot("phones-on")
    clerk.click("店員のスマホ 解除", "解除")
    assert phone.get("/").status == 401
    clerk.click("オフにする", *"2468", "OK")
    with pytest.raises(ConnectionRefusedError):
        socket.create_connection(("127.0.0.1", server.port))


def test_turned_on_by_keys_the_pairing_is_a_few_tabs_away(clerk, desk):
    set_shop(desk, phones=ON | {"on": False})
    clerk.click("管理", "設定", "スマホ")
    clerk.tab_to(clerk.button("オンにする"))
    clerk.keys("Return")
    assert clerk.button("スマホ").hasFocus()
    before = clerk.presses
    clerk.tab_to(clerk.button("スマホを登録…"))
    assert clerk.presses - before <= 3
    clerk.window.phones.stop()


def test_a_port_that_is_taken_is_said_and_tried_again(clerk, desk):
    with socket.create_server(("127.0.0.1", 0)) as other:
        set_shop(desk, phones=ON | {"port": other.getsockname()[1]})
        clerk.window.tick()
        assert "スマホを受け付けられません" in clerk.text and clerk.window.phones.server is None
    clerk.window.tick()
    assert clerk.window.phones.server
    clerk.window.phones.stop()


def test_a_phones_hand_shows_at_once_and_the_desks_same_hand_is_held_back(clerk, phone):
    clerk.seat("1卓", "30符固定", "ABC")
    clerk.keys("a s 2")
    game = clerk.view.stored.uid
    meanwhile(clerk, phone.act, "record", game=game, event=RON, step=0)
    assert clerk.view.play.history.count() == 1 and clerk.view.play.draft.win["han"] == 2
    clerk.keys("Return")
    assert len(clerk.view.stored.events) == 1 and "東1局 A ロン" in clerk.text
    clerk.keys("Return")
    assert len(clerk.view.stored.events) == 2


@pytest.mark.parametrize("typed, chips", [("", (3, -3, 0)), ("2", (2, -2, 0))])
def test_a_result_is_held_back_once_by_a_phones_hand_and_loses_no_chips(
    clerk, desk, phone, typed, chips
):
    clerk.seat("1卓", "30符固定", "ABC")
    clerk.keys("4 5 0 Return 3 5 0 Return Return")
    page, game = clerk.view.page, clerk.view.stored.uid
    if typed:
        clerk.type(typed, page.chips[0])
        clerk.type(f"-{typed}", page.chips[1])
    ron = {"type": "ron", "loser": 1, "wins": [{"seat": 0, "han": 1, "chips": 3}]}
    meanwhile(clerk, phone.act, "record", game=game, event=ron, step=0)
    clerk.click(page.confirm)
    assert clerk.view.stored.status == "open" and "東1局 A ロン" in clerk.text
    assert "A +3" in clerk.text and ("足していません" in clerk.text) == bool(typed)
    clerk.click(page.confirm)
    booked = stored(desk, game)
    assert (booked.status, booked.events[-1].chips) == ("settled", chips)


def test_the_desk_shows_the_cash_that_a_phone_took(clerk, phone):
    clerk.seat("1卓", "30符固定", "ABC")
    meanwhile(clerk, phone.act, "settle", game=clerk.view.stored.uid, final={"order": [0, 1, 2]})
    assert "現金 ¥600" in clerk.text and "精算済み" in clerk.text


def test_the_cash_shows_too_at_a_table_that_the_desk_opens_afterwards(clerk, desk, phone):
    game = start(desk, table="2卓")
    meanwhile(clerk, phone.act, "settle", game=game, final={"order": [0, 1, 2]})
    clerk.click("2卓")
    assert "現金 ¥600" in clerk.text and "精算済み" in clerk.text


def test_a_hand_at_another_table_shows_on_the_floor_alone(clerk, desk, phone, monkeypatch):
    other = start(desk, "XYZ", table="2卓")
    clerk.click("フロア")
    before = clerk.about("2卓")
    meanwhile(clerk, phone.act, "record", game=other, event=RON, step=0)
    assert clerk.about("2卓") != before
    clerk.seat("1卓", "30符固定", "ABC")
    redrawn = []
    monkeypatch.setattr(clerk.view, "refresh", lambda: redrawn.append(1))
    meanwhile(clerk, phone.act, "record", game=other, event=RON, step=1)
    assert len(stored(desk, other).events) == 2 and not redrawn
    meanwhile(clerk, phone.act, "last-call", table="1卓", person="A")
    assert redrawn


def test_an_enter_meant_to_settle_starts_nothing_once_a_phone_has_settled(clerk, desk, phone):
    clerk.seat("1卓", "30符固定", "ABC")
    game = clerk.view.stored.uid
    clerk.keys("4 5 0")
    meanwhile(clerk, phone.act, "settle", game=game, final={"order": [0, 1, 2]})
    clerk.keys("Return Return")
    assert "ほかの端末で精算されました" in clerk.text
    clerk.click("閉じる")
    assert clerk.view.stored.uid == game


def test_a_count_follows_what_a_phone_books_meanwhile(clerk, desk, phone):
    game = start(desk)
    clerk.click("日報", "レジ点検")
    clerk.type("0", clerk.top.pieces[1000])
    meanwhile(clerk, phone.act, "settle", game=game, final={"order": [0, 1, 2]})
    clerk.click("点検を記録")
    assert "ほかの端末で ¥1,400" in clerk.text
    clerk.type("14", clerk.top.pieces[100])
    clerk.click("点検を記録")
    assert "現金過不足 ¥0" in clerk.text


def test_a_phone_wipes_nothing_that_the_desk_is_typing(clerk, desk, phone):
    stock(desk)
    start(desk, "XYZ", table="2卓")

    def sell():
        assert meanwhile(clerk, phone.act, "sell", person="X", item="Cola") == {"ok": True}

    clerk.seat("1卓", "30符固定", "ABC")
    clerk.keys("4 5")
    sell()
    clerk.keys("0")
    assert clerk.view.page.draft.scores[0] == "450"
    clerk.click("フロア", "A")
    sell()
    assert clerk.window.current.chosen.name == "A"
    clerk.click("会計")
    clerk.open_row("X")
    clerk.keys("1 0")
    sell()
    clerk.keys("0 0")
    assert clerk.window.current.payment.given.value() == 1000 and "¥450" in clerk.text
    clerk.click("管理", "設定", "スタッフ・暗証番号")
    clerk.type("新人", clerk.window.current.page.name)
    sell()
    assert clerk.window.current.page.name.text() == "新人"


def test_a_phones_settlement_prints_at_the_desk_but_opens_no_drawer(
    clerk, desk, phone, monkeypatch
):
    pulses = []
    monkeypatch.setattr(clerk.window.spool, "open_drawer", lambda: pulses.append(1))
    game = start(desk)
    answer = meanwhile(clerk, phone.act, "settle", game=game, final={"order": [0, 1, 2]})
    assert (answer["collected"]["A"], len(clerk.printouts()), pulses) == (600, 1, [])


def test_closing_does_not_wait_for_a_phones_action(clerk, desk, phone):
    game, link = start(desk), clerk.window.phones
    with ThreadPoolExecutor(1) as pool:
        reply = pool.submit(phone.post, "/api/act", {"do": "record", "game": game, "event": RON})
        while not link._waiting:  # without events, the window never gets to it
            pass
        link.stop()
    clerk.settle_down()
    assert (reply.exception() or reply.result().status == 503) and not desk.tables.statuses()[
        0
    ].game.events


def test_a_customer_agrees_to_the_board(clerk, desk):
    clerk.know("青木")
    clerk.click("管理", "お客様")
    clerk.open_row("青木")
    agrees = "掲示・モニターへの名前の表示に同意"
    assert desk.admission.named_on_board() == set()
    clerk.click(agrees)
    assert desk.admission.named_on_board() == {desk.customers.meant_by("青木")[0].id}
    clerk.click(agrees)
    assert desk.admission.named_on_board() == set()


def test_a_browser_is_served_by_the_window_and_told_that_there_is_no_printer(clerk, desk, phone):
    set_shop(desk, printing={"route": "system", "printer": "None such"})
    game, chromium = start(desk), chromium_path()
    _code, url = clerk.window.phones.server.invite(Invitation("phone", None))

    def settle_and_print():
        with launched(chromium) as browser:
            own = paired_phone(browser, url)
            own.tap("1卓", "B", "A", "精算する", "精算票を印刷")
            own.sees("印刷できていません", "プリンターが見つかりません")
            own.shot("no-printer")
            return own.faults

    assert meanwhile(clerk, settle_and_print) == []
    assert desk.games.by_uid(game).status == "settled"
    assert "プリンターが見つかりません" in clerk.text
