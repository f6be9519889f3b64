"""A preview of what correcting a settled game would do to its players' accounts."""

from collections import Counter
from dataclasses import dataclass

from mjcalc.desk.desk import Desk
from mjcalc.game.replay import Game
from mjcalc.ledger.money import accounts
from mjcalc.ledger.people import visits
from mjcalc.ledger.play import outcomes
from mjcalc.ledger.play.games import StoredGame
from mjcalc.till.accounts import to_settle


@dataclass(frozen=True)
class AccountChange:
    visit: int
    change: int
    """The yen by which the person's due would change."""
    to_settle: int
    """The yen to collect, or if negative to hand back. It is 0 if an unpaid bill only shrinks."""


def account_changes(desk: Desk, stored: StoredGame, corrected: Game) -> list[AccountChange]:
    """Returns the change to each account that a correction affects, largest increase first."""
    ledger = desk.ledger
    gap = outcomes.gap_to(ledger, stored, outcomes.charges(stored, corrected.settlement))
    changes: Counter[int] = Counter()
    for line in (*gap.added, *gap.taken_back):
        changes[line.visit or 0] += line.owed

    def due(visit: int) -> int:
        return accounts.account(ledger, visits.get_visit(ledger, visit).person.id).due

    return [
        AccountChange(visit, change, to_settle(change, due(visit) + change))
        for visit, change in changes.most_common()
        if change
    ]
