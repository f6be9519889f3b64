import pytest

from mjcalc.game.events import Final
from mjcalc.ledger.people.people import Details
from mjcalc.refusal import Refusal
from support import DAY, faults, ron, settled, start, tsumo


def go_home(desk):
    for visit in desk.tables.break_up("1卓"):
        desk.visitors.leave(visit)


def person(desk, name):
    return desk.customers.search(name, 1)[0].id


@pytest.mark.parametrize(
    "typed", ["髙橋", "髙橋　一", "たかはし", "タカハシ", "ﾀｶﾊｼ", "0042", "４２"]
)
def test_found_whatever_the_width_or_script(desk, typed):
    desk.customers.save(None, Details(name="髙橋 一郎", reading="タカハシ イチロウ", number="0042"))
    desk.customers.save(None, Details(name="100%_'"))
    assert [found.name for found in desk.customers.search(typed, 5)] == ["髙橋 一郎"]


def test_an_old_form_of_a_kanji_is_kept(desk):
    assert (
        desk.customers.get(desk.customers.save(None, Details(name="\ufa19田"))).name == "\ufa19田"
    )


def test_names_may_repeat_but_numbers_may_not(desk):
    for number in ("1", "2"):
        desk.customers.save(None, Details(name="A", number=number))
    with pytest.raises(Refusal, match="already has the number"):
        desk.customers.save(None, Details(name="B", number="01"))
    with pytest.raises(Refusal, match="Several people"):
        start(desk)
    assert desk.games.names(desk.games.load(start(desk, ["2", "B", "C"])))[0] == "A"


def test_merging_and_anonymising_leave_the_books_whole(desk):
    settled(desk, ["Hanako", "B", "C"])
    go_home(desk)
    settled(desk, ["Hannako", "B", "C"])
    go_home(desk)
    kept, head = person(desk, "Hanako"), desk.ledger.chain_tip()
    desk.customers.merge(person(desk, "Hannako"), kept)
    best = desk.papers.day(DAY).players[0]
    assert (best.person.name, best.games, best.points, best.top_fees) == ("Hanako", 2, 800, 400)

    desk.customers.anonymise(kept)
    best = desk.papers.day(DAY).players[0]
    assert (best.person.shown, best.games, desk.ledger.chain_tip(), faults(desk)) == (
        "Anonymised",
        2,
        head,
        [],
    )
    for file in desk.ledger.path.parent.glob("shop.sqlite*"):
        assert b"anako" not in file.read_bytes() and b"annako" not in file.read_bytes()


def test_a_players_record(desk, clock):
    by_hand = start(desk)
    for hand in (tsumo(0, [0], han=5), ron(1, 0, han=1), ron(0, 2, yakuman=1)):
        desk.games.record(by_hand, hand)
    desk.games.settle(by_hand)
    settled(desk)
    desk.games.void(settled(desk, "BCA"), "mistake")
    clock.advance(days=-3)  # the order of games is not the clock's to change
    desk.games.settle(start(desk), Final(order=(1, 2, 0)))
    clock.advance(days=3, hours=1)
    settled(desk)
    records = desk.customers.records(person(desk, "A"))
    record = records[3]
    assert (records[4].ranks, record.ranks, record.longest_run) == ([], [1, 1, 3, 1], 2)
    assert (record.running_points, record.games_by_hand) == ([820, 1220, 1620], 1)
    assert record.sums == {
        "chips": 0,
        "bust": 0,
        "hands": 3,
        "wins": 2,
        "deal_ins": 1,
        "riichis": 1,
        "win_points": 44000,
        "yakuman": 1,
    }
    assert [line.number for line in desk.papers.day(DAY).games] == [5, 3, 2, 1]


def test_exact_matches_lead_then_beginnings_then_the_rest(desk):
    for name, reading, number in (
        ("小森", "こもり", "120"),
        ("森田", "もりた", "0012"),
        ("守", "もり", "1"),
        ("林", "はやし", "212"),
    ):
        desk.customers.save(None, Details(name=name, reading=reading, number=number))

    def found(text, limit=9):
        return [person.name for person in desk.customers.search(text, limit)]

    assert found("モリ") == ["守", "森田", "小森"]
    assert found("もり", 2) == ["守", "森田"]
    assert found("森") == ["森田", "小森"]
    assert found("12") == ["森田", "小森"]
