import pytest

from books import (
    buy,
    correct,
    due,
    dump,
    look,
    refund,
    refused,
    refuses,
    sell,
    settle,
    stock,
    take_back,
)
from mjcalc.game.events import events_json
from mjcalc.ledger.file.opening import backup_folder
from support import DAY, act, faults, ron, settled, start, stored, tsumo


def add(desk, **details):
    return desk.customers.identified(act(desk, "save-person", details=details)["person"])


def go_home(desk):
    act(desk, "break-up", table="1卓")
    for visitor in look(desk, "present"):
        act(desk, "leave", person={"id": visitor["id"]})


def person(desk, name):
    return desk.customers.search(name, 1)[0].id


@pytest.mark.parametrize(
    "typed", ["髙橋", "髙橋　一", "たかはし", "タカハシ", "ﾀｶﾊｼ", "0042", "４２"]
)
def test_found_whatever_the_width_or_script(desk, typed):
    add(desk, name="髙橋 一郎", reading="タカハシ イチロウ", number="0042")
    add(desk, name="100%_'")
    assert [found.name for found in desk.customers.search(typed, 5)] == ["髙橋 一郎"]


def test_an_old_form_of_a_kanji_is_kept(desk):
    assert add(desk, name="\ufa19田").name == "\ufa19田"


def test_names_may_repeat_but_numbers_may_not(desk):
    for number in ("1", "2"):
        add(desk, name="A", number=number)
    with refused(desk, "already has the number"):
        add(desk, name="B", number="01")
    with refused(desk, "Several people"):
        start(desk)
    assert desk.games.names(stored(desk, start(desk, ["2", "B", "C"])))[0] == "A"


def test_merging_and_anonymising_leave_the_books_whole(desk):
    settled(desk, ["Hanako", "B", "C"])
    go_home(desk)
    settled(desk, ["Hannako", "B", "C"])
    go_home(desk)
    books = dump(desk)["journal"]
    act(desk, "merge", person="Hanako", duplicate="Hannako")
    best = desk.papers.day(DAY).players[0]
    assert (best.person.name, best.games, best.points, best.top_fees) == ("Hanako", 2, 800, 400)

    act(desk, "anonymise", person="Hanako")
    best = desk.papers.day(DAY).players[0]
    assert (best.person.shown, best.games, dump(desk)["journal"], faults(desk)) == (
        "Anonymised",
        2,
        books,
        [],
    )
    for file in desk.ledger.path.parent.glob("shop.sqlite*"):
        assert b"anako" not in file.read_bytes() and b"annako" not in file.read_bytes()


def test_a_players_record(desk, clock):
    by_hand = start(desk)
    for hand in events_json((tsumo(0, [0], han=5), ron(1, 0, han=1), ron(0, 2, yakuman=1))):
        act(desk, "record", game=by_hand, event=hand)
    act(desk, "settle", game=by_hand)
    settled(desk)
    correct(desk, "void", settled(desk, "BCA"))
    clock.advance(days=-3)  # the order of games is not the clock's to change
    settle(desk, start(desk), 1, 2, 0)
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
        add(desk, name=name, reading=reading, number=number)

    def found(text, limit=9):
        return [person.name for person in desk.customers.search(text, limit)]

    assert found("モリ") == ["守", "森田", "小森"]
    assert found("もり", 2) == ["守", "森田"]
    assert found("森") == ["森田", "小森"]
    assert found("12") == ["森田", "小森"]


def test_a_guest_is_given_a_name_and_keeps_their_account(desk):
    sell(stock(desk), "Cola", "")
    act(desk, "save-person", person="Guest 1", details={"note": "tea"})
    act(desk, "save-person", person="Guest 1", details={"name": "A"})
    assert (due(desk), desk.customers.search("A", 1)[0].note) == (150, "tea")
    refuses(desk, "give a name", "save-person", person="A", details={"name": ""})
    refuses(desk, "give a name", "save-person", details={})


def test_a_merge_joins_details_accounts_and_tickets(desk):
    add(stock(desk), name="A", note="tea")
    add(desk, name="B", note="no smoke", number="7")
    buy(desk, "Tickets", name="B")
    buy(desk, "Noodles", "Card", "B")
    take_back(desk, "Noodles", "B")
    sell(desk, "Cola")
    refuses(desk, "Both are in the shop", "merge", person="A", duplicate="B")
    act(desk, "leave", person="B", unpaid=True)
    act(desk, "merge", person="A", duplicate="B")
    refuses(desk, "another person", "merge", person="A", duplicate="B")
    (kept,) = desk.customers.everyone()
    assert (kept.name, kept.number, kept.note) == ("A", "7", "tea\nno smoke")
    assert (look(desk, "tickets"), refund(desk), faults(desk)) == ({"A": 3}, {"Card": 150}, [])


def test_anonymising_warns_of_an_open_account_and_is_final(desk):
    who = {"id": add(stock(desk), name="A").uid}
    add(desk, name="B")
    sell(desk, "Tickets")
    refuses(desk, "A is still in the shop", "anonymise", person="A")
    act(desk, "leave", person="A", unpaid=True)
    with refused(desk, "¥1,000 on account, and tickets: 3", "confirm"):
        act(desk, "anonymise", person="A")
    act(desk, "anonymise", person="A", confirmed=True)
    assert look(desk, "accounts") == {"Anonymised": 1000}
    refuses(desk, "cannot be changed", "save-person", person=who, details={"name": "A"})
    refuses(desk, "cannot be changed", "merge", person=who, duplicate="B")


def test_a_kept_copy_that_may_still_hold_a_name_is_named(desk):
    add(desk, name="A")
    backup_folder(desk.path).mkdir(exist_ok=True)
    (backup_folder(desk.path) / "replaced-1.sqlite").write_text("not a ledger at all")
    (notice,) = act(desk, "anonymise", person="A")["notices"]
    assert "replaced-1.sqlite could not be changed" in notice


def test_an_imported_customer_needs_a_name(desk):
    refuses(
        desk, "give a name", "import-customers", rows=[[1, {"name": "A"}], [2, {"number": "1"}]]
    )


@pytest.mark.parametrize(
    ("initials", "found"),
    [
        ("かきくけこ", ["加藤", "岸", "後藤"]),
        ("こ", ["後藤"]),
        ("さしすせそ", ["佐藤"]),
        ("わ", ["渡辺"]),
        ("他", ["Bob", "森"]),
    ],
)
def test_people_are_found_under_the_kana_of_their_reading(desk, initials, found):
    readings = {"後藤": "ごとう", "岸": "キシ", "加藤": "ｶﾄｳ", "佐藤": "さとう", "渡辺": "わたなべ"}
    for name, reading in (readings | {"森": "", "Bob": ""}).items():
        act(desk, "save-person", details={"name": name, "reading": reading})
    assert [person.name for person in desk.customers.under(initials, 9)] == found
