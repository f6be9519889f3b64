"""One day, from the first start to the close, by each kind of input alone.

fees 2 × 1,200, top chips 2 × 200, a drink 200: sales 3,000;  10,000 + 3,000 − 500 = 12,500
"""

from contextlib import contextmanager

import hands
import pytest
from PySide6.QtCore import QSize

from driver import Clerk
from mjcalc.desk.desk import open_desk
from mjcalc.ui.management.first_start.dialog import FirstStart
from support import DAY, faults, pdf_text, set_shop


@pytest.fixture(params=[(1024, 540), (1366, 700)], ids=str)
def newcomer(request, tmp_path, clock, qtbot, open_window):
    @contextmanager
    def first_start():
        first = FirstStart(desk)
        qtbot.addWidget(first)
        first.show()
        manager = Clerk(first, clock, qtbot)
        manager.settle_down()
        yield manager, first
        # An item's name takes a keyboard.
        set_shop(desk, items=[{"name": "お茶", "yen": 200}], printing={"route": "pdf"})

    with open_desk(tmp_path / "new.sqlite", clock, create=True) as desk:
        yield first_start, lambda: open_window(desk, QSize(*request.param))


def check_the_day(clerk):
    desk = clerk.window.desk
    receipt, report = map(pdf_text, clerk.printouts())
    assert "お茶¥200" in receipt and "お釣り¥800" in receipt
    assert "売上¥3,000" in report
    assert "理論在高¥12,500実在高¥12,500現金過不足¥0" in report
    assert (desk.papers.day(DAY).totals.games, desk.visitors.present(), faults(desk)) == (2, [], [])


def test_by_pointer_alone(newcomer, monkeypatch):
    first_start, open_the_desk = newcomer
    monkeypatch.delattr(hands, "press")
    with first_start() as (manager, first):
        manager.click(
            first.steps[0].offers.rows["sanma-flat30"][2],
            *"400",
            "次へ",
            *"200",
        )
        manager.finish_first_start()
    clerk = open_the_desk()
    clerk.click("日報", "釣銭準備金", *"10000", "OK", "フロア", "1卓 フリー", "ゲーム開始")
    clerk.click("1卓 結果を入力", *"52", "次へ", *"30", "精算して、次のゲーム", "1卓", "1局ずつ")
    clerk.click("ゲスト1", "ゲスト3", "3翻", "確定", "ゲスト1", "ゲスト3", "役満", "確定")
    clerk.click("精算のみ")
    clerk.menu("席順")
    clerk.click("卓割れ", "会計")
    for guest in ("ゲスト2", "ゲスト3"):
        clerk.open_row(guest)
        clerk.click("退店")
    clerk.open_row("ゲスト1")
    clerk.click("お茶 ¥200", "¥1,000", "会計する", "レシート＋退店")
    clerk.click("日報", "入出金", *"500", "仕入れ", "銀行へ入金", "釣銭の補充", "消耗品", "OK")
    clerk.click("レジ締め", "1", "次へ", "次へ", "次へ", "2", "次へ", "1", "締めて印刷")
    check_the_day(clerk)


def test_by_keys_alone(newcomer, monkeypatch):
    first_start, open_the_desk = newcomer
    monkeypatch.delattr(hands, "tap")
    with first_start() as (manager, first):
        manager.tab_to(first.steps[0].offers.rows["sanma-flat30"][2])
        manager.keys("4 0 0 Tab 2 0 0 Return Return Return Tab Tab Space Return")
    clerk = open_the_desk()
    clerk.keys("F4 o 1 0 0 0 0 Return F1 Ctrl+1 A Ctrl+N Return Return Return Return")
    clerk.keys("Ctrl+1 5 2 0 0 0 Return 3 0 0 0 0 Return Return Return")
    clerk.keys("Ctrl+1 h a d 3 Return a d y Return b m Down Return F2 Down")
    clerk.tab_to(clerk.button("お茶 ¥200"))
    clerk.keys("Space F2 1 0 0 0 Return r x Down x Down x")
    clerk.keys("F4 i 5 0 0 Tab")
    clerk.type("氷")
    clerk.keys("Tab Down Return c 1 Return Return Return 2 Return 1" + " Return" * 7)
    check_the_day(clerk)
