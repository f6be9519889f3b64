import pytest

from books import last_entry, words
from mjcalc.refusal import Refusal
from support import DAY, act, settled

pytestmark = pytest.mark.usefixtures("stocked")


@pytest.fixture
def collect():
    return "after"


def opens(desk, do, **keys):
    desk.take_changes()
    act(desk, do, **keys)
    return desk.take_changes().opens_drawer


def test_it_opens_only_when_cash_changes_hands(desk):
    game = settled(desk)
    assert desk.take_changes().opens_drawer
    assert not opens(desk, "void", game=game, reason="x")
    assert opens(desk, "refund", person="A")
    assert not opens(desk, "sell", person="A", item="Cola")
    assert not opens(desk, "pay", person="A", tender="Card")
    paid = last_entry(desk, "tender")
    assert not opens(desk, "correct-payment", entry=paid, tender="cash", reason="x")
    assert not opens(desk, "sell", person="A", item="Cola")
    assert opens(desk, "pay", person="A")
    assert opens(desk, "cash", yen=-100, reason="ice")


def test_opening_it_by_hand_is_on_the_day_report(desk):
    act(desk, "setup", staff=["Mori"])
    with pytest.raises(Refusal, match="reason"):
        act(desk, "open-drawer", reason="")
    assert opens(desk, "open-drawer", reason="coins", clerk="Mori")
    assert act(desk, "close", counted=0)["difference"] == 0
    report = words(desk.papers.count_report(desk.drawer.closing(DAY)))
    assert "20:00 Drawer opened by hand (Mori) coins" in report


def test_the_day_report_shows_both_sides_of_a_corrected_payment(desk):
    act(desk, "sell", person="A", item="Cola")
    act(desk, "pay", person="A")
    act(desk, "correct-payment", entry=last_entry(desk, "tender"), tender="Card", reason="slip")
    act(desk, "close", counted=0)
    report = words(desk.papers.count_report(desk.drawer.closing(DAY)))
    assert (
        "Payment Cash slip A −¥150" in report and "Payment Card (corrected: slip) A ¥150" in report
    )
