"""Receipts. Each is stored as it was issued, so that a reprint says the same."""

import json
from collections.abc import Iterable, Sequence
from dataclasses import dataclass

from mjcalc.ledger.file.store import Ledger, Row, compact, stamp_of
from mjcalc.ledger.money import accounts
from mjcalc.ledger.people.asides import keep_aside
from mjcalc.ledger.people.visits import OF_PERSON, all_of
from mjcalc.shop.calendar import Stamp
from mjcalc.shop.settings import Shop
from mjcalc.till.kinds import REDUCTIONS, kinds_where
from mjcalc.till.next_receipts import next_receipts
from mjcalc.till.receipts import Body
from mjcalc.till.tabs import Tab
from mjcalc.till.takings import Takings

ON_RECEIPT = kinds_where(lambda nature: nature.on_receipt)
_LISTED = "(SELECT value FROM json_each(?))"
# A receipt is filed under its payer's latest visit, and names the other visits that it covers.
_OF_PERSON = f"""SELECT id FROM receipt WHERE visit IN ({OF_PERSON}) AND visit >= ?2 AND id > ?3
    UNION SELECT receipt.id FROM receipt INDEXED BY receipt_joint, json_each(others)
    WHERE others NOT NULL AND receipt.id > ?3 AND value IN ({OF_PERSON}) AND value >= ?2"""


@dataclass(frozen=True)
class Receipt:
    number: int
    visit: int
    stamp: Stamp
    body: Body


def _receipt(row: Row) -> Receipt:
    body = json.loads(row["body"])
    if row["addressee"]:
        body["formal"]["addressee"] = row["addressee"]
    return Receipt(row["number"], row["visit"], stamp_of(row), Body.parse(body))


def receipts(ledger: Ledger, condition: str, *values: object) -> list[Receipt]:
    addressee = "(SELECT text FROM aside WHERE row = receipt.id) AS addressee"
    rows = ledger.rows(f"SELECT *, {addressee} FROM receipt WHERE {condition}", *values)
    return list(map(_receipt, rows))


def since(ledger: Ledger, person: int, visit: int) -> list[Receipt]:
    """Returns a person's receipts from this visit on, and others' that cover their charges."""
    return receipts(ledger, f"id IN ({_OF_PERSON}) ORDER BY id", person, visit, visit)


def _persons(ledger: Ledger, visits: Iterable[int]) -> list[int]:
    query = f"SELECT DISTINCT person FROM visitor WHERE visit IN {_LISTED}"
    return ledger.column(query, json.dumps([*visits]))


def _ids(ledger: Ledger, visits: Iterable[int], after: int) -> str:
    """Returns a JSON list of the ids of receipts after a row that concern these visits' people."""
    persons = _persons(ledger, visits)
    return json.dumps(
        [id_ for each in persons for id_ in ledger.column(_OF_PERSON, each, 0, after)]
    )


def bodies_for(ledger: Ledger, tabs: Sequence[Tab], without: int | None = None) -> list[Body]:
    """Returns the receipts in hand that may cover these tabs, except the one numbered `without`."""
    first = min((tab.entries[0].id for tab in tabs if tab.entries), default=0)
    ids = _ids(ledger, (tab.visit for tab in tabs if tab.entries), first)
    held = in_hand(receipts(ledger, f"id IN {_LISTED}", ids))
    return [each.body for each in held if each.number != without]


def unreceipted(ledger: Ledger, visits: Sequence[int]) -> Takings:
    """Returns the takings needed for the next receipts of these visits and those they paid for."""
    query = f"SELECT DISTINCT visit FROM journal WHERE payer IN {_LISTED}"
    visits = [*visits, *ledger.column(query, json.dumps(visits))]
    first = ledger.value(
        f"""SELECT min(id) FROM journal INDEXED BY journal_visit
        WHERE visit IN {_LISTED} AND moves IS NULL AND kind IN {ON_RECEIPT} AND id NOT IN (
            SELECT value FROM receipt, json_each(body, '$.entries')
            WHERE receipt.id IN {_LISTED})""",
        json.dumps(visits),
        _ids(ledger, visits, min(visits)),
    )
    active = ledger.column(
        f"SELECT DISTINCT visit FROM journal WHERE visit IN {_LISTED} AND id >= ?",
        json.dumps(visits),
        first,
    )
    tabs = accounts.tabs_since_paid_up(ledger, active, first)
    return Takings(tabs, bodies_for(ledger, tabs))


def next_bodies(ledger: Ledger, person: int, visits: Sequence[int], shop: Shop) -> list[Body]:
    return next_receipts(unreceipted(ledger, visits), set(all_of(ledger, person)), shop)


def without(ledger: Ledger, receipt: Receipt) -> Takings:
    """Returns the takings of the visits that a receipt covers, as if it had been handed back."""
    query = f"SELECT DISTINCT visit FROM journal WHERE id IN {_LISTED}"
    tabs = accounts.tabs(ledger, ledger.column(query, json.dumps(receipt.body.entries)))
    return Takings(tabs, bodies_for(ledger, tabs, receipt.number))


def is_owed(ledger: Ledger, tabs: Sequence[Tab]) -> bool:
    """Whether any of these tabs' people has a debt."""
    persons = _persons(ledger, (tab.visit for tab in tabs))
    return any(accounts.to_pay(ledger, person).due > 0 for person in persons)


def next_number(ledger: Ledger) -> int:
    """Returns the next receipt's number, which is past those of any ledger that was replaced."""
    number: int = ledger.value(
        """SELECT max((SELECT coalesce(max(number), 0) + 1 FROM receipt),
        (SELECT coalesce(max(next_receipt), 0) FROM restoration))"""
    )
    return number


def issue(ledger: Ledger, visit: int, body: Body, stamp: Stamp) -> int:
    """Books a receipt under this visit, and returns its number."""
    (person,) = _persons(ledger, [visit])
    named = ledger.tuples(
        f"SELECT visit, payer FROM journal WHERE id IN {_LISTED}", json.dumps(body.entries)
    )
    others = sorted({each for row in named for each in row if each} - {*all_of(ledger, person)})
    number = next_number(ledger)
    formal = body.formal
    unaddressed = body.changed(formal=formal.changed(addressee="")) if formal else body
    row = ledger.book(
        "receipt",
        stamp,
        number=number,
        visit=visit,
        yen=body.total,
        body=compact(unaddressed.as_json()),
        others=compact(others) if others else None,
    )
    keep_aside(ledger, row, person, formal.addressee if formal else "")
    return number


def in_hand(issued: Sequence[Receipt]) -> list[Receipt]:
    """Returns the receipts that customers still hold: those not exchanged for a formal one."""
    replaced = {each.body.formal.replaces for each in issued if each.body.formal}
    return [each for each in issued if each.number not in replaced]


def numbered(ledger: Ledger, number: int) -> Receipt:
    return receipts(ledger, "number = ?", number)[0]


def is_outdated(ledger: Ledger, receipt: Receipt) -> bool:
    """Whether a receipt was exchanged, or a sale or payment on it has been corrected since."""
    row = ledger.value("SELECT id FROM receipt WHERE number = ?", receipt.number)
    return bool(
        ledger.value(
            f"""WITH own AS (SELECT journal.id, visit FROM json_each(?1) JOIN journal
                ON journal.id = value)
            SELECT 1 FROM journal INDEXED BY journal_visit
            WHERE visit IN (SELECT visit FROM own) AND id > ?2 AND moves IS NULL AND yen < 0
            AND (reverses IN (SELECT id FROM own) OR kind IN {REDUCTIONS}
                AND charge IN (SELECT id FROM own))
            UNION ALL SELECT 1 FROM receipt
            WHERE visit = ?3 AND id > ?2 AND json_extract(body, '$.formal.replaces') = ?4
            LIMIT 1""",
            json.dumps(receipt.body.entries),
            row,
            receipt.visit,
            receipt.number,
        )
    )
