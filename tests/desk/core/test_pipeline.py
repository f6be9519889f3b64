"""What any action may carry: an id, a step, a clerk, a time, and people by name."""

import pytest

from books import RON, due, dump, look, played, refused, refuses, sell, stock
from mjcalc.desk.checkout.actions.sales import Sell
from mjcalc.desk.core.action import ACTIONS
from mjcalc.desk.core.changes import Changes
from mjcalc.desk.core.who import Who
from mjcalc.desk.core.wire import Envelope, Sender
from support import act, open_desk, start, stored


@pytest.fixture(autouse=True)
def stocked(desk):
    stock(desk, "after")


def test_no_actions_key_is_taken_for_the_envelopes():
    assert not {key for each in ACTIONS.values() for key in each.model_fields} & {
        *Envelope.model_fields
    }


def test_requests_sent_again_after_a_restart_give_their_first_answers(desk, clock):
    requests = [
        {
            "do": "start",
            "table": "1卓",
            "profile": "sanma-flat30",
            "players": list("ABC"),
            "game": 1,
        },
        {"do": "settle", "game": 1, "step": 0, "final": {"order": [0, 1, 2]}},
        {"do": "sell", "person": "A", "item": "Noodles"},
        {"do": "pay", "person": "A", "given": 1000},
        {"do": "receipt", "person": "A"},
        {"do": "void", "game": 1, "reason": "x"},
        {"do": "refund", "person": "A"},
        {"do": "close", "pieces": {"100": 11}},
    ]
    first = [act(desk, id=number, **keys) for number, keys in enumerate(requests)]
    before = dump(desk)
    desk.ledger.close()
    clock.advance(days=400)
    again = open_desk(desk.path, clock)
    with again.ledger:
        assert [act(again, id=number, **keys) for number, keys in enumerate(requests)] == first
        assert (dump(again), again.revision) == (before, 0)


def test_an_id_with_other_content_is_refused(desk):
    sell(desk, "Cola", id="a")
    sell(desk, "Cola", id="a", quantity=1)
    refuses(desk, "id a was used for another action", "sell", id="a", person="B", item="Cola")
    assert due(desk) == 150


def test_an_event_of_another_type_is_other_content(desk):
    game = start(desk)
    act(desk, "record", id="a", game=game, event={"type": "draw"})
    refuses(desk, "another action", "record", id="a", game=game, event={"type": "stop"})


def test_a_refused_request_may_be_sent_again(desk):
    sell(desk, "Cola", "B")
    refuses(desk, "Nobody is called", "pay", id="a", person="A")
    sell(desk, "Cola")
    act(desk, "pay", id="a", person="A")
    assert look(desk, "drawer") == 150


@pytest.mark.parametrize(
    ("do", "keys"),
    [
        ("record", {"event": RON}),
        ("settle", {"final": {"order": [0, 1, 2]}}),
        ("void", {"reason": "x"}),
        ("move-table", {"table": "1卓", "to": "2卓"}),
        ("play-on", {"table": "1卓", "later": True}),
        ("take-over", {"table": "1卓", "chair": 0, "person": "D"}),
    ],
)
def test_an_action_on_a_game_that_has_changed_is_stale(desk, do, keys):
    game = start(desk)
    keys = keys if "table" in keys else keys | {"game": game}
    act(desk, "record", game=game, event=RON, step=0)
    with refused(desk, "has changed meanwhile: ", "stale"):
        act(desk, do, step=0, **keys)
    act(desk, do, step=1, **keys)
    assert stored(desk, game).step == 2


def test_the_clerk_is_named_or_else_whoever_is_on_duty(desk):
    act(desk, "setup", staff=["S", "T"])
    act(desk, "on-duty", person="S")
    sell(desk, "Cola")
    sell(desk, "Cola", clerk="T")
    act(desk, "on-duty")
    sell(desk, "Cola")
    clerks = "SELECT name FROM journal LEFT JOIN person ON person.id = staff ORDER BY journal.id"
    assert desk.ledger.column(clerks) == ["S", "T", None]
    refuses(desk, "A is not on the staff", "pay", person="A", clerk="A")
    refuses(desk, "A is not on the staff", "on-duty", person="A")
    refuses(desk, "Nobody is called “Z”", "pay", person="A", clerk="Z")


def test_a_stated_time_is_the_parlors_and_holds_for_the_run(desk):
    send = Sender(desk).send
    assert send({"do": "look", "at": "2026-12-27T05:59"})["day"] == "2026-12-26"
    assert (send({"do": "look"})["day"], look(desk, "day")) == ("2026-12-26", "2026-12-24")
    assert send({"do": "look", "at": "2026-12-26T21:00Z"})["day"] == "2026-12-27"


def test_the_window_asks_about_a_far_day_sooner_than_a_program(desk, clock):
    clock.advance(days=8)
    with refused(desk, "The clock says", "confirm"):
        desk.do(Sell(person="A", item="Cola"))
    sell(desk, "Cola")
    clock.advance(days=7)
    desk.do(Sell(person="A", item="Cola"))
    assert due(desk) == 300


def test_looking_changes_nothing(desk):
    before = dump(desk)
    act(desk, "look", id="a")
    assert dump(desk) == before


def test_what_is_no_action(desk):
    refuses(desk, "no action dance", "dance")
    refuses(desk, "itme: There is no such key", "sell", person="A", itme="Cola")
    with refused(desk, "Keys with values are needed, not 7"):
        Sender(desk).send(7)


def test_an_answer_says_what_screens_must_read_again(desk):
    desk.take_changes()
    game = played(desk)
    assert desk.take_changes() == Changes(
        {"1卓"}, {stored(desk, game).id}, money=True, visits=True, opens_drawer=True
    )
    assert not desk.take_changes()


def test_namesakes_are_told_apart_by_id_or_number(desk):
    ids = [act(desk, "save-person", details={"name": "A", "number": n})["person"] for n in "12"]
    desk.do(Sell(person=Who.of(desk.customers.identified(ids[0])), item="Cola"))
    sell(desk, "Noodles", "02")
    refuses(desk, "Several people are called A", "pay", person="A")
    refuses(desk, "not in the ledger", "pay", person={"id": "nobody"})
    assert due(desk) == 450
    act(desk, "pay", person="1")
    assert due(desk) == 300


def test_a_guest_is_found_as_shown_and_the_one_who_is_here_comes_first(desk, clock):
    sell(desk, "Cola", "")
    act(desk, "leave", person="Guest 1", unpaid=True)
    clock.advance(days=1)
    sell(desk, "Noodles", "")
    act(desk, "pay", person="Guest 1", tender="Card")
    act(desk, "leave", person="Guest 1")
    act(desk, "pay", person="Guest 1")
    assert look(desk, "tenders", "accounts") == ({"Card": 300, "cash": 150}, {})
