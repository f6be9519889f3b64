"""Network printing, against listeners on loopback that this test sets up."""

import socket
import struct
from concurrent.futures import ThreadPoolExecutor
from threading import Event

import pytest
from PySide6.QtGui import qGray

from mjcalc.ui.printing import escpos
from mjcalc.ui.printing.faults import MayHavePrinted, Unreachable
from mjcalc.ui.printing.paper import Layout
from support import set_shop, settled, stored


@pytest.fixture
def printer(monkeypatch):
    """Call it with what the printer does with its connection."""
    monkeypatch.setattr(escpos, "PATIENCE_SECONDS", 0.5)
    with socket.socket() as listener, ThreadPoolExecutor(1) as pool:
        listener.bind(("127.0.0.1", 0))
        listener.settimeout(20)

        def switch_on(behaviour):
            def serve():
                with listener.accept()[0] as connection:
                    return behaviour(connection)

            listener.listen()
            return pool.submit(serve)

        switch_on.port = listener.getsockname()[1]
        yield switch_on


def send(slip, paper, port, model="other"):
    escpos.send_to_network(escpos.raster_job(slip, paper, model), "127.0.0.1", port)


def take_job(connection, status=b"\x12"):
    job = b"".join(iter(lambda: connection.recv(65536), b""))
    connection.sendall(status)
    return job


def raster_rows(job):
    assert job.startswith(b"\x1b@")
    rows, at = [], 2
    while job[at : at + 3] == b"\x1dv0":
        width, height = struct.unpack_from("<HH", job, at + 4)
        at += 8
        for _row in range(height):
            rows.append(f"{int.from_bytes(job[at : at + width]):0{8 * width}b}")
            at += width
    assert b"\x1dV" in job[at:], "the paper is cut"
    return rows


@pytest.mark.parametrize(
    ("model", "paper", "dots"),
    [
        ("other", "80mm", 576),
        ("other", "58mm", 384),
        ("tm-t88", "80mm", 512),
        ("tm-t88", "58mm", 360),
        ("tm-t20", "58mm", 416),
    ],
)
@pytest.mark.parametrize("status", [b"\x12", b""])
def test_the_raster_is_the_slip(desk, printer, model, paper, dots, status):
    slip = desk.papers.slip(stored(desk, settled(desk, ["髙橋", "山﨑", "𠮷田"])).id)
    received = printer(lambda connection: take_job(connection, status))
    send(slip, paper, printer.port, model)
    rows, image = raster_rows(received.result()), Layout(slip, paper, dots).image(0)
    assert (len(rows[0]), len(rows)) == (dots, image.height())
    assert "".join(rows).count("1") > 3000
    for y in range(0, len(rows), 7):
        assert rows[y] == "".join("01"[qGray(image.pixel(x, y)) <= 160] for x in range(dots))


@pytest.mark.parametrize(
    ("fault", "cause"),
    [
        ("stalls", "応答しません"),
        ("drops", "切れました"),
        ("hangs up", "切れました"),
        ("offline", "オフライン"),
    ],
)
def test_a_faulty_printer_is_named(desk, printer, fault, cause):
    given_up = Event()
    printer(
        {
            "stalls": lambda connection: given_up.wait(20),
            "drops": lambda connection: connection.recv(100),
            "hangs up": lambda connection: None,
            "offline": lambda connection: take_job(connection, b"\x1a"),
        }[fault]
    )
    with pytest.raises(MayHavePrinted, match=cause):
        send(desk.papers.slip(stored(desk, settled(desk)).id), "80mm", printer.port)
    given_up.set()


def test_a_job_waits_for_a_printer_that_was_off(clerk, desk, printer):
    set_shop(
        desk,
        printing={
            "route": "escpos",
            "host": "127.0.0.1",
            "port": printer.port,
            "slip_on_settle": True,
        },
    )
    clerk.seat("1卓", "30符固定", "ABC")
    clerk.keys("j a s Return")
    clerk.wait()
    assert "電源を確認してください" in clerk.text
    clerk.keys("Return s d 3 Return")  # work goes on, and the message stays
    received = printer(take_job)
    clerk.click("再試行")
    clerk.wait()
    assert raster_rows(received.result())
    assert "プリンターへ送信しました" in clerk.text


def on_network(desk, printer, **keys):
    set_shop(desk, printing={"route": "escpos", "host": "127.0.0.1", "port": printer.port, **keys})


@pytest.mark.parametrize("was_reached", [False, True])
def test_a_retry_says_reprint_if_the_first_try_may_have_printed(clerk, desk, printer, was_reached):
    on_network(desk, printer)
    slip = desk.papers.slip(stored(desk, settled(desk)).id)
    if was_reached:
        printer(lambda connection: take_job(connection, b"\x1a"))
    clerk.window.print(slip)
    clerk.wait()
    received = printer(take_job)
    clerk.click("再試行")
    clerk.wait()
    wanted = slip.as_reprint().as_reprint() if was_reached else slip
    assert received.result().startswith(escpos.raster_job(wanted, "80mm", "other"))
    assert len(wanted.blocks) == len(slip.blocks) + was_reached


def test_closing_waits_for_no_printer_and_a_dead_one_is_tried_once(clerk, desk, monkeypatch):
    tries, closed = [], Event()

    def dead(*job):
        tries.append(closed.wait(20))
        raise Unreachable("The printer was not found. Check the printing settings.")

    monkeypatch.setattr(escpos, "send_to_network", dead)
    set_shop(desk, printing={"route": "escpos", "host": "127.0.0.1"})
    for _job in range(4):
        clerk.window.print(desk.papers.slip(stored(desk, settled(desk)).id))
    assert clerk.window.close()
    closed.set()
    clerk.window.finish_work()
    assert tries == [True]


def test_the_drawer_on_a_network_printer(clerk, desk, printer):
    on_network(desk, printer, drawer="escpos")
    clerk.click("会計", "ドロワー…", "両替", "開ける")
    clerk.wait()
    assert "ドロワーが開きませんでした" in clerk.text and not clerk.offers("再試行")
    received = printer(take_job)
    clerk.click("ドロワー…", "両替", "開ける")
    assert received.result() == b"\x1bp\x00\x32\x32\x10\x04\x01"


@pytest.mark.parametrize("unasked", [b"\x10\x00\x00\x00", b"\x12", b"\x1a"])
def test_a_printer_that_speaks_unasked_gets_the_whole_job(printer, unasked):
    def slowly(connection):
        job = b""
        connection.sendall(unasked)
        while part := connection.recv(4096):
            job += part
            connection.sendall(b"\x10")
            Event().wait(0.005)
        connection.sendall(b"\x12")
        return job

    received, job = printer(slowly), bytes(range(256)) * 180
    escpos.send_to_network(job, "127.0.0.1", printer.port)
    assert received.result() == job + b"\x10\x04\x01"
