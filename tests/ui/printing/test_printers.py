"""The system's printers: their widths, which paper goes where, and the drawer."""

import pytest
from PySide6.QtCore import QBuffer, QIODevice, QMarginsF, QSizeF
from PySide6.QtGui import QPageLayout, QPageSize, QPdfWriter, qGray

from mjcalc.desk.desk import open_desk
from mjcalc.documents.model import Document, Text
from mjcalc.documents.papers.sample import print_sample
from mjcalc.refusal import Refusal
from mjcalc.ui.management.first_start.dialog import FirstStart
from mjcalc.ui.printing import spool, system
from mjcalc.ui.printing.paper import Layout
from mjcalc.ui.printing.pdf import write_pdf
from support import act, pdf_text, set_shop, settled

SAMPLE = print_sample("雀荘", "2026/12/24")


def page(width, height):
    exact = QPageSize.SizeMatchPolicy.ExactMatch
    return QPageSize(QSizeF(width, height), QPageSize.Unit.Millimeter, "", exact)


def driver(width, height, margin=0):
    buffer, margins = QBuffer(), QMarginsF(margin, 0, margin, 0)
    buffer.open(QIODevice.OpenModeFlag.WriteOnly)
    device = QPdfWriter(buffer)
    device.buffer = buffer
    upright, unit = QPageLayout.Orientation.Portrait, QPageLayout.Unit.Millimeter
    device.setPageLayout(QPageLayout(page(width, height), upright, margins, unit, margins))
    return device


@pytest.mark.parametrize(
    ("paper", "width", "margin", "dots"),
    [
        ("80mm", 72, 0, 575),
        ("80mm", 80, 4, 575),
        ("80mm", 80, 8, 511),
        ("80mm", 80, 0, 576),
        ("58mm", 45, 0, 360),
        ("80mm", 210, 5, 576),
        ("a4", 210, 20, 1359),
    ],
)
def test_a_page_is_laid_out_to_what_the_driver_can_print(paper, width, margin, dots):
    layout = system.lay_out(driver(width, 297, margin), [], SAMPLE, paper)
    assert (layout.dots, layout.text.size().width() <= dots + 1) == (dots, True)


def test_a_long_receipt_takes_the_shortest_roll_page_that_holds_it():
    device, long = driver(72, 100), Document("長い", "雀荘", [Text("行")] * 25)
    sizes = [page(72, 2000), page(50, 150), page(72, 200), page(72, 100)]
    assert len(system.lay_out(device, sizes, long, "80mm").pages) == 1
    assert round(device.pageLayout().fullRect().height()) == 200


def test_a4_is_not_squeezed_onto_a_roll():
    with pytest.raises(Refusal, match="ロール紙用"):
        system.lay_out(driver(72, 297), [], SAMPLE, "a4")


@pytest.mark.parametrize("dots", [576, 512, 360])
def test_the_test_print_reaches_both_edges(dots):
    image = Layout(SAMPLE, "80mm", dots).image(0)
    for x in (2, dots - 3):
        assert sum(qGray(image.pixel(x, y)) < 100 for y in range(image.height())) > 25


@pytest.fixture
def spooler(monkeypatch):
    jobs = []

    def send(document, paper, name):
        jobs.append((document.title, paper, name))
        return name != "Paused"

    monkeypatch.setattr(
        system, "printer_names", lambda: ["Roll", "Office", "Microsoft Print to PDF"]
    )
    monkeypatch.setattr(system, "send_to_spooler", send)
    monkeypatch.setattr(system, "send_raw", lambda data, name: jobs.append((data, name)))
    return jobs


def test_rolls_and_a4_each_have_their_printer(clerk, desk, spooler):
    clerk.click("管理", "設定", "印刷")
    fields = clerk.window.current.page.fields
    for key, choice in {"route": "パソコン", "printer": "Roll", "a4_printer": "Office"}.items():
        clerk.pick(fields[key], choice)
    clerk.shot("printing")
    clerk.click("テスト印刷", "A4 のテスト印刷", "保存")
    clerk.seat("1卓", "30符固定", "ABC")
    clerk.click("着順", "A", "B", "精算して、次のゲーム", "日報", "レジ締め")
    clerk.click(clerk.top.pieces[100], *"14", "締めて印刷")
    clerk.wait()
    clerk.click("管理", "設定", "印刷")
    clerk.click(clerk.window.current.page.fields["day_report_on_roll"], "保存")
    clerk.click("日報", "締め報告書", "印刷")
    clerk.wait()
    assert spooler == [
        ("テスト印刷", "80mm", "Roll"),
        ("テスト印刷", "a4", "Office"),
        ("精算票", "80mm", "Roll"),
        ("締め報告書", "a4", "Office"),
        ("締め報告書", "80mm", "Roll"),
    ]


def test_a_job_in_a_stopped_queue_is_not_called_sent_or_sent_twice(clerk, desk, spooler):
    set_shop(desk, printing={"printer": "Paused"})
    clerk.click("管理", "設定", "印刷", "テスト印刷")
    clerk.wait()
    assert "印刷待ちのままです" in clerk.text and not clerk.offers("再試行")


def test_choosing_a_pdf_printer_unticks_printing_on_settling(clerk, desk, spooler):
    set_shop(desk, printing={"printer": "Roll", "slip_on_settle": True})
    clerk.click("管理", "設定", "印刷")
    clerk.pick(clerk.window.current.page.fields["printer"], "to PDF")
    clerk.click("保存")
    assert not desk.shop.printing.slip_on_settle


@pytest.mark.parametrize(
    ("default", "ticked"),
    [("EPSON TM-T88VI Receipt", True), ("Microsoft Print to PDF", False), ("", False)],
)
def test_the_first_start_prints_only_on_paper(tmp_path, clock, qtbot, monkeypatch, default, ticked):
    monkeypatch.setattr(system, "default_printer_name", lambda: default)
    with open_desk(tmp_path / "new.sqlite", clock, create=True) as new:
        first = FirstStart(new)
        qtbot.addWidget(first)
        assert first.steps[0].prints.isChecked() == ticked


@pytest.mark.parametrize(("drawer", "pulse"), [("escpos", b"\x1bp\x00\x32\x32"), ("star", b"\x07")])
def test_the_drawer_opens_for_cash_and_by_hand(clerk, desk, spooler, drawer, pulse):
    set_shop(desk, printing={"printer": "Roll"}, collect="checkout", tenders=["カード"])
    settled(desk)
    clerk.click("会計")
    clerk.open_row("A")
    clerk.click("会計する")
    assert not clerk.offers("ドロワー…")
    set_shop(desk, printing={"printer": "Roll", "drawer": drawer})
    clerk.open_row("B")
    clerk.click("カード", "会計する")
    clerk.wait()
    assert spooler == []
    clerk.open_row("C")
    clerk.click("会計する", "ドロワー…", "レジ点検", "両替", "開ける")
    clerk.click("日報", "レジ点検", "ドロワーを開ける")
    clerk.wait()
    assert spooler == [(pulse, "Roll")] * 3
    opened = desk.ledger.column("SELECT reason FROM journal WHERE kind = 'drawer_opened'")
    assert (opened, act(desk, "look")["drawer"]) == (["両替", "レジ点検"], 1000)


def test_a_pulse_does_not_stay_in_the_queue(clerk, desk, qtbot, monkeypatch):
    withdrawn = []
    monkeypatch.setattr(system, "send_raw", lambda *_job: lambda: withdrawn.append(True))
    monkeypatch.setattr(spool, "PULSE_LASTS_MS", 0)
    set_shop(desk, printing={"printer": "Roll", "drawer": "star"})
    clerk.click("会計", "ドロワー…", "両替", "開ける")
    qtbot.waitUntil(lambda: withdrawn == [True], timeout=60_000)


def test_a_dead_printer_reports_both_the_slip_and_the_drawer(clerk, desk):
    set_shop(desk, printing={"printer": "Gone", "drawer": "star", "slip_on_settle": True})
    clerk.seat("1卓", "30符固定", "ABC")
    clerk.click("着順", "A", "B", "精算して、次のゲーム")
    clerk.wait()
    assert "ドロワーが開きませんでした。 精算票を印刷できませんでした。" in clerk.text
    assert clerk.offers("再試行")


def test_a_receipt_printer_takes_no_a4(clerk, desk):
    clerk.click("管理", "設定", "印刷")
    for key, choice in {"route": "ESC/POS", "paper": "A4"}.items():
        clerk.pick(clerk.window.current.page.fields[key], choice)
    clerk.click("保存")
    assert ("ロール紙" in clerk.window.current.message.text(), desk.shop.printing.route) == (
        True,
        "pdf",
    )


@pytest.mark.parametrize(("lines", "numbered"), [(1, False), (60, True)])
def test_several_sheets_of_a4_are_numbered(tmp_path, lines, numbered):
    write_pdf(Document("月報", "雀荘", [Text("行")] * lines), tmp_path / "a4.pdf", "a4")
    assert ("月報2/2" in pdf_text(tmp_path / "a4.pdf")) == numbered
