"""Whom the shop has barred, keeps apart, or has told its rules. Like names, it is not booked."""

import json
from functools import lru_cache

from mjcalc.ledger.file.store import Ledger
from mjcalc.ledger.people.visits import OF_PERSON
from mjcalc.validation import Model


class Cautions(Model):
    barred: frozenset[int] = frozenset()
    apart: frozenset[frozenset[int]] = frozenset()
    briefed: frozenset[int] = frozenset()
    """Newcomers who have been told the rules, until they have played."""
    on_board: frozenset[int] = frozenset()
    """Those who have agreed to their name on the room's board."""

    def not_with(self, person: int) -> set[int]:
        return {other for pair in self.apart if person in pair for other in pair} - {person}

    def replacing(self, gone: int, heir: int | None) -> "Cautions":
        """After a merge, or with None after anonymising."""

        def moved(persons: frozenset[int]) -> frozenset[int]:
            return frozenset(filter(None, (heir if each == gone else each for each in persons)))

        pairs = frozenset(pair for pair in map(moved, self.apart) if len(pair) == 2)
        return Cautions(
            barred=moved(self.barred),
            apart=pairs,
            briefed=moved(self.briefed),
            on_board=self.on_board - {gone},
        )


@lru_cache(maxsize=1)
def _parsed(text: str) -> Cautions:
    stored = json.loads(text)
    return Cautions.model_construct() if stored is None else Cautions.parse(stored)


def load_cautions(ledger: Ledger) -> Cautions:
    return _parsed(ledger.setting_json("cautions"))


def save_cautions(ledger: Ledger, cautions: Cautions) -> None:
    new = [person for person in cautions.briefed if not has_played(ledger, person)]
    pairs = [sorted(pair) for pair in cautions.apart]
    ledger.save_setting(
        "cautions",
        {
            "barred": [*cautions.barred],
            "apart": pairs,
            "briefed": new,
            "on_board": [*cautions.on_board],
        },
    )


def has_played(ledger: Ledger, person: int) -> bool:
    query = f"SELECT 1 FROM standing WHERE visit IN ({OF_PERSON}) LIMIT 1"
    return bool(ledger.value(query, person))
