"""Who holds which books of tickets."""

from mjcalc.ledger.file.store import Ledger
from mjcalc.ledger.people.visits import OF_PERSON
from mjcalc.ledger.upgrades.format_1_tickets import nameless_holders
from mjcalc.till.tickets import TicketBook


def held(ledger: Ledger, person: int) -> int:
    count = ledger.value(
        f"""SELECT sum(tickets) FROM ({OF_PERSON}) AS own
        CROSS JOIN journal INDEXED BY journal_tickets ON visit = own.id WHERE tickets != 0""",
        person,
    )
    return int(count or 0)


def holders(ledger: Ledger) -> dict[int, int]:
    """Returns the number of tickets held by each person who has any."""
    return dict(
        ledger.tuples(
            """SELECT person, sum(tickets) AS held FROM journal INDEXED BY journal_tickets
            CROSS JOIN visitor USING (visit) WHERE tickets != 0 GROUP BY person HAVING held"""
        )
    )


def ever_held(ledger: Ledger) -> dict[int, int]:
    """Returns the tickets left of each person who has had any that were not taken back."""
    return dict(
        ledger.tuples(
            """SELECT person, sum(tickets) FROM journal INDEXED BY journal_tickets
            CROSS JOIN visitor USING (visit) WHERE tickets != 0 GROUP BY person
            HAVING sum(tickets * (kind IN ('book', 'item', 'tickets_brought')))"""
        )
    )


def books(ledger: Ledger, person: int) -> list[TicketBook]:
    """Returns a person's books, oldest first, beginning with the pool of older tickets."""
    rows = ledger.tuples(
        f"""SELECT book.id, book.tickets + coalesce(sum(use.tickets), 0), book.tickets, book.yen,
            coalesce(sum(use.quantity) FILTER (WHERE use.kind = 'redeemed'), 0),
            coalesce(sum(use.yen) FILTER (WHERE use.kind = 'redeemed'), 0)
        FROM ({OF_PERSON}) AS own
        CROSS JOIN journal AS book INDEXED BY journal_tickets
            ON book.visit = own.id AND book.tickets > 0 AND book.tickets != 0
        LEFT JOIN journal AS use ON use.source = book.id AND use.moves IS NULL
        WHERE book.kind = 'book' AND NOT EXISTS (SELECT 1 FROM journal WHERE reverses = book.id)
        GROUP BY book.id ORDER BY book.id""",
        person,
    )
    found = [TicketBook(*row) for row in rows]
    left = held(ledger, person) - sum(book.left for book in found)
    return [TicketBook(None, left, holder=person), *found]


def were_ever_sold(ledger: Ledger) -> bool:
    return bool(
        ledger.value("SELECT 1 FROM journal INDEXED BY journal_tickets WHERE tickets != 0 LIMIT 1")
    )


def books_of_visit(ledger: Ledger, visit: int) -> list[TicketBook]:
    if not were_ever_sold(ledger):
        return []  # most shops sell none, and each settlement asks for every seat
    return books(ledger, ledger.value("SELECT person FROM visitor WHERE visit = ?", visit))


def unclaimed(ledger: Ledger) -> list[int]:
    """Returns the visits of guests who have left with tickets, and have no name to find them by."""
    return [visit for visit, person in nameless_holders(ledger) if held(ledger, person) > 0]
