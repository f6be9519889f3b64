"""The past results that a ledger already holds, so that a changed file adds none of them again."""

import json
from collections import defaultdict
from collections.abc import Callable, Collection, Sequence
from dataclasses import dataclass, field
from datetime import date
from decimal import Decimal

from mjcalc.ledger.file.store import Ledger

ID_PREFIX = "past-"

_SETTLEMENTS = """
SELECT game.uid, result.day, outcome.events, (
    SELECT json_group_object(CAST(seat AS TEXT), person)
    FROM standing JOIN visitor USING (visit) WHERE standing.outcome = outcome.id)
FROM result CROSS JOIN game ON game.id = result.game CROSS JOIN outcome ON outcome.game = game.id
WHERE result.day BETWEEN ?1 AND ?2 AND game.uid GLOB ?3 || '*' AND outcome.kind = 'settled'
AND game.id NOT IN (SELECT game FROM withdrawn)
ORDER BY outcome.id"""

Seats = list[tuple[int, Decimal]]
"""Each seat's person, with their score or result points."""


@dataclass
class KnownResults:
    """The imported games of some days. Each can be claimed by only one game of a file."""

    _by_digest: dict[str, list[str]] = field(default_factory=lambda: defaultdict(list))
    _by_figures: dict[object, list[tuple[str, Seats]]] = field(
        default_factory=lambda: defaultdict(list)
    )
    _claimed: set[str] = field(default_factory=set)

    def add(self, uid: str, day: date, seats: Seats) -> None:
        self._by_digest[uid.removeprefix(ID_PREFIX).partition("-")[0]].append(uid)
        self._by_figures[day, *sorted(figure for _person, figure in seats)].append((uid, seats))

    def claim_by_digest(self, digest: str) -> str | None:
        """Claims a game imported with this digest, and returns its id. Renames do not affect it."""
        waiting = self._by_digest.get(digest, [])
        while waiting:
            if (uid := waiting.pop()) not in self._claimed:
                self._claimed.add(uid)
                return uid
        return None

    def claim_by_results(
        self,
        day: date,
        results: Sequence[tuple[str, Decimal]],
        bearers: Callable[[str], Collection[int]],
    ) -> str | None:
        """Claims a game of that day with the same people and figures, and returns its id."""
        alike = self._by_figures.get((day, *sorted(figure for _name, figure in results)), [])
        for uid, seats in alike:
            if uid not in self._claimed and all(
                any((person, figure) in seats for person in bearers(name))
                for name, figure in results
            ):
                self._claimed.add(uid)
                return uid
        return None


def known_results(ledger: Ledger, first: date, last: date) -> KnownResults:
    """Loads these days' past results, as imported and as corrected, even if since voided.

    Those of an import that was taken back are left out, so that they can come in again.
    """
    known = KnownResults()
    for uid, day, events, persons in ledger.tuples(_SETTLEMENTS, first, last, ID_PREFIX):
        final, by_seat = (json.loads(events) or [{}])[-1], json.loads(persons)
        points = [Decimal(tenths) / 10 for tenths in final.get("tenths") or ()]
        figures = points or map(Decimal, final.get("scores") or ())
        seats = [(by_seat[str(seat)], figure) for seat, figure in enumerate(figures)]
        known.add(uid, date.fromisoformat(day), seats)
    return known
