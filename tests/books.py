"""A shop with things to sell, and ways to read its books."""

from contextlib import contextmanager

import pytest

from mjcalc.desk.reports.report import BOOKS
from mjcalc.documents.plain import as_text
from mjcalc.refusal import Refusal, WrongCode, WrongPin
from support import act, set_shop, start

PIN = "24681357"
ITEMS = [
    {"name": "Noodles", "yen": 300, "reduced": True},
    {"name": "Cola", "yen": 150},
    {"name": "Tickets", "yen": 1000, "tickets": 3},
]
RON = {"type": "ron", "loser": 1, "wins": [{"seat": 0, "han": 2}]}


def stock(desk, collect="checkout"):
    set_shop(
        desk, collect=collect, tenders=["Card", "QR"], items=ITEMS, rental_plans=per_hour(1200)
    )
    return desk


def look(desk, *keys):
    seen = act(desk, "look")
    return seen[keys[0]] if len(keys) == 1 else tuple(seen[key] for key in keys)


def due(desk, name="A"):
    return look(desk, "accounts").get(name, 0)


def sell(desk, item, name="A", **keys):
    act(desk, "sell", person=name, item=item, **keys)


def buy(desk, item, tender="cash", name="A"):
    sell(desk, item, name)
    act(desk, "pay", person=name, tender=tender)


def take_back(desk, item, name="A"):
    return act(desk, "take-back", person=name, item=item, reason="mistake")["accounts"]


def refund(desk, name="A"):
    return act(desk, "refund", person=name)["refunded"]


def settle(desk, game, *order):
    return act(desk, "settle", game=game, final={"order": order or (0, 1, 2)})


def played(desk, names="ABC", table="1卓"):
    game = start(desk, names, table=table)
    settle(desk, game)
    return game


def correct(desk, do, game, **keys):
    return act(desk, do, game=game, reason="mistake", **keys)


def last_entry(desk, kind):
    return desk.ledger.value("SELECT max(id) FROM journal WHERE kind = ?", kind)


def names(desk, visits):
    return "".join(desk.visitors.get(visit).person.name if visit else "-" for visit in visits)


def chairs(desk, table="1卓"):
    return names(desk, desk.tables.get(table).chairs)


def words(document):
    return " ".join(as_text(document).split())


def dump(desk):
    names = desk.ledger.column("SELECT name FROM sqlite_master WHERE type = 'table'")
    return {name: list(desk.ledger.tuples(f"SELECT * FROM {name}")) for name in names}


def assert_unchanged(desk, before, refusal):
    """A refusal changes no table, but for the trace that a wrong PIN leaves."""
    trace = {"action", "noted", "chain", "wrong_tries"}
    changed = {name for name, rows in dump(desk).items() if rows != before[name]}
    assert changed == (trace if isinstance(refusal, WrongPin | WrongCode) else set())


@contextmanager
def refused(desk, cause, code="refused"):
    """The block is refused for this cause, and changes no table."""
    before = dump(desk)
    with pytest.raises(Refusal, match=cause) as caught:
        yield
    assert caught.value.code == code
    assert_unchanged(desk, before, caught.value)


def refuses(desk, cause, do, **keys):
    with refused(desk, cause):
        act(desk, do, **keys)


def report_of(desk, name, period, staff=None):
    return BOOKS[name](desk.state, period, staff).document()


def per_hour(yen):
    """The setting for one price of a private table."""
    return [{"name": "セット", "hourly": yen}] if yen else []
