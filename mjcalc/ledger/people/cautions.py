"""Cautions: who is barred, kept apart, briefed on the rules, or may be named on the board.

A caution books one sealed row when it begins, and another when it is lifted.
"""

from collections import defaultdict

from mjcalc.ledger.file.store import Ledger, kept_until_booked
from mjcalc.ledger.people.visits import OF_PERSON
from mjcalc.shop.calendar import Stamp
from mjcalc.validation import Model


class Cautions(Model):
    barred: frozenset[int] = frozenset()
    apart: frozenset[frozenset[int]] = frozenset()
    on_board: frozenset[int] = frozenset()
    """The people who have agreed to their name being shown on the board."""

    def not_with(self, person: int) -> set[int]:
        return {other for pair in self.apart if person in pair for other in pair} - {person}

    def replacing(self, gone: int, heir: int | None) -> "Cautions":
        """Returns the cautions with `gone` merged into `heir`, or with None removed."""

        def moved(persons: frozenset[int]) -> frozenset[int]:
            return frozenset(filter(None, (heir if each == gone else each for each in persons)))

        pairs = frozenset(pair for pair in map(moved, self.apart) if len(pair) == 2)
        return Cautions(
            barred=moved(self.barred),
            apart=pairs,
            on_board=self.on_board - {gone},
        )


@kept_until_booked("caution")
def load_cautions(ledger: Ledger) -> Cautions:
    held: dict[str, set[object]] = defaultdict(set)
    for kind, person, other, holds, _id in ledger.tuples(
        """SELECT kind, person, other, holds, max(id) FROM caution
        WHERE kind IN ('barred', 'apart', 'on_board') GROUP BY 1, 2, 3"""
    ):
        if holds:
            held[kind].add(frozenset((person, other)) if other else person)
    return Cautions.parse(held)


def _as_rows(cautions: Cautions) -> set[tuple[str, int, int]]:
    return {
        *(("barred", person, 0) for person in cautions.barred),
        *(("on_board", person, 0) for person in cautions.on_board),
        *(("apart", min(pair), max(pair)) for pair in cautions.apart),
    }


def book_cautions(ledger: Ledger, stamp: Stamp, cautions: Cautions) -> None:
    """Books each difference between these cautions and those that hold."""
    old, new = _as_rows(load_cautions(ledger)), _as_rows(cautions)
    for row in sorted(old ^ new):
        kind, person, other = row
        ledger.book(
            "caution", stamp, kind=kind, person=person, other=other or None, holds=row in new
        )


def book_briefing(ledger: Ledger, stamp: Stamp, person: int) -> None:
    ledger.book("caution", stamp, kind="briefed", person=person, holds=True)


def knows_the_rules(ledger: Ledger, person: int) -> bool:
    """Whether the person has played here, or has been told the house rules."""
    return bool(
        ledger.value(
            f"""SELECT 1 FROM standing WHERE visit IN ({OF_PERSON})
            UNION ALL SELECT 1 FROM caution WHERE kind = 'briefed' AND person IN (
                SELECT ?1 UNION ALL SELECT id FROM person WHERE merged_into = ?1) LIMIT 1""",
            person,
        )
    )
