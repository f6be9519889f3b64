"""How the people in the shop are doing today, for their seats on the floor."""

import json
from collections import defaultdict
from collections.abc import Collection
from itertools import takewhile
from typing import NamedTuple

from mjcalc.ledger.file.store import Ledger


class Form(NamedTuple):
    games: int = 0
    streak: int = 0
    """How many of their latest games in a row they have won."""
    is_new: bool = False
    """Whether they had never come before the day of this visit."""


def forms(ledger: Ledger, visits: Collection[int]) -> dict[int, Form]:
    """Returns each visit's form, counting the person's earlier visits of the same day too."""
    ids, tops = json.dumps([*visits]), defaultdict(list)
    for visit, is_top in ledger.tuples(
        """SELECT own.id, top FROM json_each(?) CROSS JOIN visit AS own ON own.id = value
        CROSS JOIN visit AS same ON (same.person, same.day) = (own.person, own.day)
        CROSS JOIN standing ON standing.visit = same.id
        CROSS JOIN result ON (result.game, result.outcome) = (standing.game, standing.outcome)
        ORDER BY standing.game DESC""",
        ids,
    ):
        tops[visit].append(is_top)
    new = ledger.column(
        """SELECT own.id FROM json_each(?) CROSS JOIN visit AS own ON own.id = value
        WHERE NOT EXISTS (
            SELECT 1 FROM visit WHERE person = own.person AND (day < own.day OR brought NOT NULL))
        AND NOT EXISTS (SELECT 1 FROM person WHERE merged_into = own.person)""",
        ids,
    )
    return {
        visit: Form(len(tops[visit]), len([*takewhile(bool, tops[visit])]), visit in new)
        for visit in visits
    }
