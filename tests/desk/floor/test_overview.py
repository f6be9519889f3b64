"""The floor's overview, which keeps the tables that no action has changed."""

from support import act, open_desk, start


def card(desk, table="1卓"):
    return next(each for each in desk.overview.read().cards if each.name == table)


def test_a_table_that_nothing_touched_follows_the_clock(desk, clock):
    start(desk)
    assert card(desk).state_words == "Playing 0 min"
    clock.advance(minutes=7)
    assert card(desk).state_words == "Playing 7 min"


def test_an_action_shows_on_its_table_and_the_others_stay(desk):
    start(desk)
    assert card(desk, "2卓").state == "free"
    start(desk, "DEF", table="2卓")
    assert [seat.person.name for seat in card(desk, "2卓").seats] == ["D", "E", "F"]
    assert [seat.person.name for seat in card(desk).seats] == ["A", "B", "C"]


def test_what_another_program_books_shows(desk, clock):
    assert card(desk).state == "free"
    other = open_desk(desk.path, clock)
    act(other, "start", table="1卓", profile="sanma-flat30", players=["A", "B", "C"])
    other.ledger.close()
    assert card(desk).state == "playing"
