"""A reservation warns of what would get in its way. The clock says 20:00 on the 24th."""

import pytest

from books import dump, played, refused, refuses
from mjcalc.desk.floor.actions import reservations
from support import act, set_shop, start

pytestmark = pytest.mark.usefixtures("stocked")
SANMA = "sanma-flat30"


def reserve(desk, time, person="R", **keys):
    keys = keys if "profile" in keys else {"table": "1卓"} | keys
    return act(desk, "reserve", person=person, since=f"2026-12-24T{time}", **keys)["reservation"]


def standing(desk):
    return [(each.person.name, each.reservation.since.hour) for each in desk.lobby.promised()]


def test_it_is_taken_changed_and_cancelled_and_nobody_arrives(desk):
    first = reserve(desk, "22:00")
    changed = reserve(desk, "23:00", replaces=first)
    assert (standing(desk), desk.visitors.present()) == ([("R", 23)], [])
    refuses(desk, "no such reservation", "cancel-reservation", reservation=first)
    act(desk, "cancel-reservation", reservation=changed)
    assert standing(desk) == []


def test_what_is_no_reservation(desk, monkeypatch):
    r = {"person": "R", "since": "2026-12-24T22:00"}
    refuses(desk, "either table or profile", "reserve", **r)
    refuses(desk, "either table or profile", "reserve", table="1卓", profile=SANMA, **r)
    refuses(desk, "no table 9卓", "reserve", table="9卓", **r)
    refuses(desk, "give a name", "reserve", table="1卓", **r | {"person": ""})
    for since in ("2026-12-24T17:00", "2027-12-26T20:00"):
        refuses(desk, "coming year", "reserve", person="R", table="1卓", since=since)
    monkeypatch.setattr(reservations, "MOST_RESERVATIONS", 1)
    reserve(desk, "22:00", "Q", table="2卓")
    refuses(desk, "at most 1", "reserve", table="1卓", **r)


def test_two_for_one_table_clash_only_if_they_overlap(desk):
    reserve(desk, "21:00", minutes=60)
    with refused(desk, "1卓 is reserved for R from 12/24 21:00 to 22:00", "confirm"):
        reserve(desk, "21:59", "Q")
    reserve(desk, "22:00", "Q")
    with refused(desk, "reserved for R", "confirm"):
        reserve(desk, "21:00", "R", table="2卓", minutes=60)


def test_a_table_in_use_may_not_be_free_in_time(desk):
    start(desk)
    with refused(desk, "may still be in use", "confirm"):
        reserve(desk, "20:30")
    reserve(desk, "21:00")


def test_a_game_or_a_private_table_that_would_run_into_it_is_asked_about(desk, clock):
    reserve(desk, "21:30")
    with refused(desk, "reserved for R", "confirm"):
        act(desk, "rent", table="1卓", person="A")
    played(desk)
    clock.advance(minutes=45)
    with refused(desk, "reserved for R", "confirm"):
        act(desk, "play-on", table="1卓")
    act(desk, "break-up", table="1卓")
    start(desk, "DEF", table="2卓")
    with refused(desk, "reserved for R", "confirm"):
        act(desk, "move-table", table="2卓", to="1卓")


def test_the_last_chair_is_kept_for_whoever_reserved_a_seat(desk):
    set_shop(desk, tables=["1卓"])
    reserve(desk, "20:15", profile=SANMA)
    for name in "AB":
        act(desk, "seat", table="1卓", person=name, profile=SANMA)
    with refused(desk, "A seat is reserved for R", "confirm"):
        act(desk, "seat", table="1卓", person="C")
    act(desk, "seat", table="1卓", person="R")
    assert standing(desk) == []


def test_it_ends_when_the_party_comes_or_its_time_is_over(desk, clock):
    reserve(desk, "20:30")
    reserve(desk, "21:00", "Q", table="2卓", minutes=60)
    act(desk, "rent", table="3卓", person="R")
    assert standing(desk) == [("Q", 21)]
    clock.advance(hours=2)
    assert standing(desk) == []


def test_someone_barred_is_asked_about(desk):
    act(desk, "person", name="R", barred=True)
    with refused(desk, "R", "confirm"):
        reserve(desk, "22:00")


def test_anonymising_takes_the_note_too(desk):
    act(desk, "setup", staff=["S"])
    reserve(desk, "22:00", note="090-0000-0000")
    act(desk, "reserve", person="Other", table="3卓", since="2026-12-24T22:00")
    act(desk, "hand-over", counted=0, to="S")
    act(desk, "anonymise", person="R")
    assert [each.person.shown for each in desk.lobby.promised()] == ["Other"]
    assert "090-0000" not in str(dump(desk))
