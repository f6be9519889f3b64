"""The server's promises and guards, over real HTTP on loopback."""

import re
import socket
import subprocess
import sys
from concurrent.futures import ThreadPoolExecutor

import pytest

from books import PIN, RON, look, played, stock
from mjcalc.desk.core.action import ACTIONS
from mjcalc.desk.core.waiting_out import FREE_TRIES
from mjcalc.desk.core.who import Who
from mjcalc.phones.server import Server
from mjcalc.refusal import Refusal
from phone_driver import Visitor
from support import ROOT, act, run, set_shop, start, stored

READS = ("/", "/api/floor", "/api/people")
POSTS = ("/api/act", "/api/effect", "/api/money", "/api/print")
ORDER = {"order": [0, 1, 2]}


def path_of(shop, **keys):
    return shop.invite(**keys).removeprefix(shop.server.url)


def code(answer):
    return answer.get("error", {}).get("code", "ok")


def test_without_pairing_there_is_nothing(shop):
    stranger = Visitor(shop.server.port)
    for stranger.cookie in ("", "mjcalc-phone=", "mjcalc-phone=guess"):
        assert {stranger.get(path).status for path in (*READS, "/board", "/api/board")} == {401}
        assert {stranger.post(path, {}).status for path in POSTS} == {401}


def test_a_code_is_good_once_and_for_five_minutes(shop, clock):
    first, late, phone = path_of(shop), path_of(shop), Visitor(shop.server.port)
    clock.advance(minutes=5)
    reply = phone.get(first)
    assert reply.headers["Location"] == "/" and "HttpOnly" in reply.headers["Set-Cookie"]
    assert phone.act("wait", person="A", profile="sanma-flat30") == {"ok": True}
    other = Visitor(shop.server.port)
    assert other.get(first).status == 403
    assert other.get(late).status == 303
    clock.advance(seconds=1)
    assert [other.get(path).status for path in (late, "/?pair", "/api/floor")] == [403, 401, 401]
    assert [phone.get(path).status for path in (first, "/")] == [303, 200]


@pytest.mark.parametrize(("kind", "home"), [("phone", "/"), ("board", "/board")])
def test_a_preview_of_the_link_uses_nothing_up_and_gains_nothing(shop, desk, kind, home):
    path, preview, device = path_of(shop, kind=kind), *(Visitor(shop.server.port) for _two in "ab")
    assert [preview.request(method, path).status for method in ("HEAD", "GET")] == [303, 303]
    assert "1卓" not in preview.get(home).text and not desk.state.devices
    assert [device.get(each).status for each in (path, f"{home}?pair", home)] == [303, 303, 200]
    assert (preview.get(f"{home}?pair").status, len(desk.state.devices)) == (401, 1)


def test_only_a_tokens_hash_is_stored(shop, desk):
    token = shop.paired().cookie.split("=")[1]
    held = b"".join(path.read_bytes() for path in desk.path.parent.glob("shop.sqlite*"))
    assert token.encode() not in held and desk.state.devices[0].sha256.encode() in held


def test_a_board_reads_the_board_and_nothing_else(shop, desk):
    played(desk, ["青木", "石田", "上野"])
    board = shop.paired("board")
    assert "青木" not in board.get("/api/board").json["html"] + board.get("/board").text
    for cookie in (board.cookie, board.cookie.replace("board", "phone")):
        board.cookie = cookie
        assert {board.get(path).status for path in READS[1:]} == {401}
        assert {board.post(path, {}).status for path in POSTS} == {401}


def test_consent_goes_with_a_merge_or_an_anonymising(shop, desk):
    for name in ("Gone", "Twin"):
        act(desk, "person", name=name, on_board=True)
    act(desk, "person", name="Kept")
    act(desk, "anonymise", person="Gone")
    act(desk, "merge", person="Kept", duplicate="Twin")
    assert desk.admission.named_on_board() == set()


@pytest.mark.parametrize(
    ("headers", "status"),
    [
        ({"Origin": "http://elsewhere.test"}, 403),
        ({"Origin": "null"}, 403),
        ({"Origin": "http://127.0.0.1:1"}, 403),
        ({"Host": "elsewhere.test"}, 400),
        ({"Host": "elsewhere.test", "Origin": "http://elsewhere.test"}, 400),
    ],
)
def test_a_foreign_host_or_origin_is_refused(shop, desk, headers, status):
    phone, waiting = shop.paired(), {"do": "wait", "person": "A", "profile": "sanma-flat30"}
    assert phone.post("/api/act", waiting, **headers).status == status
    assert (phone.get("/api/floor", **headers).status, desk.visitors.waiting()) == (status, [])
    assert phone.post("/api/act", waiting, Origin=shop.server.url).json == {"ok": True}


def test_a_phone_may_do_just_what_its_page_offers(shop, desk):
    pages = "".join(each.read_text("utf-8") for each in (ROOT / "mjcalc/phones/pages").glob("*.js"))
    offered = {name for name, action in ACTIONS.items() if action.from_phone}
    assert set(re.findall(r'do: "([\w-]+)"', pages)) == offered
    phone, game = shop.paired(), start(desk)
    tip, adjust = desk.ledger.chain_tip(), {"type": "adjust", "deltas": [100, -100, 0]}
    refused = [phone.act(name) for name in ACTIONS.keys() - offered]
    refused += [
        phone.act("record", game=game, event=RON, **key)
        for key in ({"at": "2026-12-24T20:00"}, {"clerk": "X"})
    ]
    refused.append(phone.act("record", game=game, event=adjust))
    assert all("cannot be done from a phone" in each["error"]["message"] for each in refused)
    assert desk.ledger.chain_tip() == tip


def test_its_entries_are_its_own_clerks(shop, desk):
    act(desk, "setup", staff=["Day", "Night"])
    act(desk, "on-duty", person="Day")
    for keys in ({"staff": Who(name="Night")}, {}):
        shop.paired(**keys).act("wait", person=f"P{len(keys)}", profile="sanma-flat30")
    clerks = desk.ledger.column(
        "SELECT name FROM action JOIN person ON person.id = staff "
        "WHERE kind = 'wait' ORDER BY action.id"
    )
    assert (clerks, [each.name for each in desk.state.devices]) == (
        ["Night", "Day"],
        ["Phone 1", "Phone 2"],
    )


def test_the_pin_guards_what_it_guards_at_the_desk_and_guessing_is_slowed(shop, desk, clock):
    game = played(desk)
    act(desk, "setup", new_pin=PIN)
    phones = [shop.paired(), shop.paired()]

    def amend(pin, phone=phones[0]):
        return phone.post(
            "/api/act", {"do": "amend", "game": game, "final": ORDER, "reason": "x", "pin": pin}
        )

    assert code(amend(None).json) == "pin"
    with ThreadPoolExecutor(4) as pool:
        statuses = sorted(reply.status for reply in pool.map(amend, ["0000"] * 12))
    assert statuses == [200] * FREE_TRIES + [429] * 7
    assert amend(PIN, phones[1]).status == 429
    clock.advance(seconds=11)
    assert (amend("0000").status, "20 seconds" in amend(PIN).text) == (200, True)
    clock.advance(seconds=21)
    assert code(amend(PIN).json) == "ok"


def test_guessing_at_codes_is_slowed(shop, clock):
    guesser = Visitor(shop.server.port)
    assert [guesser.get(f"/pair/{n}").status for n in range(7)] == [403] * FREE_TRIES + [429] * 2
    clock.advance(seconds=11)
    assert guesser.get(path_of(shop)).status == 303


def test_phones_that_race_book_once(shop, desk):
    set_shop(desk, printing={"slip_on_settle": True})
    game, phones = start(desk), [shop.paired() for _phone in range(4)]
    with ThreadPoolExecutor(4) as pool:
        answers = list(
            pool.map(lambda each: each.act("record", game=game, event=RON, step=0), phones)
        )
        again = list(
            pool.map(lambda each: each.act("settle", game=game, final=ORDER, id="one"), phones)
        )
    assert sorted(map(code, answers)) == ["ok", "stale", "stale", "stale"]
    assert all("A ron off B" in each["error"]["message"] for each in answers if "error" in each)
    assert (again.count(again[0]), look(desk, "drawer"), len(shop.printed)) == (4, 1400, 1)


def test_a_seating_on_a_stale_view_turns_nobody_out(shop, desk):
    played(desk)
    act(desk, "stand-up", person="B")
    phone = shop.paired()
    seating = {
        "table": "1卓",
        "chair": 1,
        "seen": phone.get("/api/floor").json["tables"][0]["mark"],
    }
    assert [code(phone.act("seat", person="X", id="x", **seating)) for _try in range(2)] == [
        "ok"
    ] * 2
    late = phone.act("seat", person="Y", **seating)["error"]
    assert (late["code"], "A, X, C" in late["message"]) == ("stale", True)


def test_an_unchanged_floor_is_not_sent_again(shop, desk, clock):
    phone = shop.paired()
    seen = f"/api/floor?seen={phone.get('/api/floor').json['revision']}"
    assert phone.get(seen).status == 204
    start(desk)
    floor = phone.get(seen).json
    clock.advance(minutes=1)
    assert (
        phone.get(f"/api/floor?seen={floor['revision']}").json["tables"][0]["time"]
        != floor["tables"][0]["time"]
    )


def test_a_slip_that_is_sent_again_prints_once(shop, desk):
    phone, game = shop.paired(), played(desk)
    answers = [phone.post("/api/print", {"game": game, "id": id_}).json for id_ in "aab"]
    assert (answers, len(shop.printed)) == ([{"ok": True, "words": "Sent"}] * 3, 2)
    assert code(phone.post("/api/print", {"game": "none", "id": "c"}).json) == "refused"


@pytest.mark.parametrize(
    "body",
    [b"", b"{", b"[]", b"\xff", b"[" * 5000, b'{"do": 1}', b"{}\n{}", b'{"do":"undo","do":"sell"}'],
)
@pytest.mark.parametrize("path", POSTS)
def test_a_broken_body_gets_a_message(shop, path, body):
    reply = shop.paired().request("POST", path, body)
    assert (reply.status, code(reply.json)) == (200, "refused")


def test_a_long_body_and_stalled_clients_hold_nobody_up(shop, desk):
    stock(desk)
    phone = shop.paired()
    assert phone.request("POST", "/api/act", **{"Content-Length": "70000"}).status == 413
    stalled = [socket.create_connection(("127.0.0.1", shop.server.port)) for _client in range(30)]
    for each in stalled:
        each.sendall(b"POST /api/act HTTP/1.1\r\nContent-Length: 100\r\n\r\n{")
    assert phone.act("sell", person="A", item="Cola") == {"ok": True}
    for each in stalled:
        each.close()


def test_every_answer_has_the_strict_policy(shop):
    phone = shop.paired()
    for path in ("/", "/pages/phone.js", "/api/floor", "/pair/x", "/pages/phone.html", "/none"):
        policy = phone.get(path).headers["Content-Security-Policy"]
        assert "default-src 'none'" in policy and "unsafe" not in policy


def test_the_list_of_devices(desk):
    act(desk, "setup", new_pin=PIN)
    with pytest.raises(Refusal, match="PIN"):
        act(desk, "pair-device", name="0", sha256="0" * 64)
    for name in ("0", *map(str, range(50))):
        act(desk, "pair-device", name=name, sha256="0" * 64, pin=PIN)
    with pytest.raises(Refusal, match="At most 50"):
        act(desk, "pair-device", name="50", sha256="0" * 64, pin=PIN)
    act(desk, "revoke-device", name="0")
    with pytest.raises(Refusal, match="No device"):
        act(desk, "revoke-device", name="0")


def test_a_port_in_use_is_named(shop, desk, clock):
    with pytest.raises(Refusal, match=f"127.0.0.1:{shop.server.port}"):
        Server(shop, desk.path, clock, "127.0.0.1", shop.server.port)


def test_serving_without_the_window(desk):
    set_shop(desk, printing={"route": "pdf"})
    game = start(desk)
    command = [
        sys.executable,
        "-c",
        "from mjcalc.cli import main; main()",
        "serve",
        "--port",
        "0",
        "--db",
        desk.path,
    ]
    pipes = {"stdin": subprocess.PIPE, "stdout": subprocess.PIPE, "encoding": "utf-8"}
    with subprocess.Popen(command, **pipes) as served:
        try:
            lines = [served.stdout.readline() for _line in range(3)]
            port, path = re.search(r"http://127\.0\.0\.1:(\d+)(/pair/\S+)", lines[0]).groups()
            phone = Visitor(int(port))
            phone.get(path)
            assert code(phone.act("settle", game=game, final=ORDER, confirmed=True)) == "ok"
            phone.post("/api/print", {"game": game, "id": "a"})
            assert served.stdout.readline().strip().endswith("game-1.pdf")
            print(file=served.stdin, flush=True)
            assert re.search("/pair/", served.stdout.readline())
        finally:
            served.terminate()
    assert stored(desk, game).status == "settled"
    assert run("serve", "--db", desk.path, "--clerk", "A").exit_code == 1
