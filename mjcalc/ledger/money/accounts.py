"""A visit's running account, and prepaid tickets."""

import json
from dataclasses import replace

from mjcalc.ledger.file.store import Ledger, Stamp
from mjcalc.ledger.money import journal
from mjcalc.ledger.money.journal import Entry, Line
from mjcalc.ledger.people import people, visits


def open_balances(ledger: Ledger) -> dict[int, int]:
    """By visit: positive is owed to the house, negative to the customer."""
    return {row[0]: row[1] for row in ledger.stream("SELECT visit, balance FROM open_account")}


def account_entries(ledger: Ledger, visit: int) -> list[Entry]:
    """Without what waits on an open game: a fee taken in advance, or a reopening's reversals."""
    return journal.entries(
        ledger,
        """visit = ? AND kind NOT IN ('staff_fee', 'staff_top_fee') AND (
            game IS NULL OR game NOT IN open_game
            OR id < (SELECT max(id) FROM outcome WHERE outcome.game = journal.game))""",
        visit,
    )


def due_now(ledger: Ledger, visit: int) -> int:
    return journal.owed([entry.line for entry in account_entries(ledger, visit)])


def unpaid(ledger: Ledger) -> dict[int, int]:
    return {visit: due for visit in open_balances(ledger) if (due := due_now(ledger, visit))}


def tickets_held(ledger: Ledger, person: int) -> int:
    held = ledger.value(
        """SELECT sum(tickets) FROM visit
        JOIN journal INDEXED BY journal_tickets ON journal.visit = visit.id
        WHERE person IN (SELECT value FROM json_each(?)) AND tickets != 0""",
        json.dumps(people.aliases(ledger, person)),
    )
    return int(held or 0)


def ticket_for(fee: Line, prepaid: bool) -> Line:
    """A ticket cancels one game fee. A prepaid one was a sale when its book was bought."""
    return replace(
        fee, kind="ticket", yen=-fee.yen, label="prepaid" if prepaid else "free", tickets=-prepaid
    )


def use_prepaid_tickets(ledger: Ledger, game: int, stamp: Stamp) -> None:
    for entry in journal.of_game(ledger, game):
        line = entry.line
        if (
            entry.stands
            and line.kind == "fee"
            and line.visit
            and tickets_held(ledger, visits.get_visit(ledger, line.visit).person.id) > 0
        ):
            journal.post(ledger, ticket_for(line, prepaid=True), stamp)
