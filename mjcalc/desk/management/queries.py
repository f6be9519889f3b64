"""Queries on the shop's rule sets and planned changes, and default names for its tables."""

from collections.abc import Sequence

from mjcalc.desk.core.state import View
from mjcalc.desk.management.price_changes import PlannedChange, planned_changes
from mjcalc.i18n import _
from mjcalc.ledger.shop.reminders import has_news
from mjcalc.ledger.shop.terms import own_rule_sets
from mjcalc.refusal import Refusal
from mjcalc.rules.files import shipped, shipped_ids
from mjcalc.rules.profile import Profile, Ruling
from mjcalc.shop.settings import MAX_TABLES


def table_names(count: int, existing: Sequence[str] = ()) -> list[str]:
    if not 1 <= count <= MAX_TABLES:
        raise Refusal("A shop has 1 to {limit} tables.", limit=MAX_TABLES)
    numbered = (_("Table {number}").format(number=number) for number in range(1, 2 * MAX_TABLES))
    return [*existing, *(name for name in numbered if name not in existing)][:count]


class Management(View):
    @property
    def is_set_up(self) -> bool:
        return bool(self._state.shop.tables and self.rule_sets())

    def rule_sets(self) -> dict[str, Profile]:
        return dict(self._state.terms.rule_sets)

    def known_rule_sets(self) -> dict[str, Profile]:
        """Returns the rule sets on offer, those offered before, and the shipped ones."""
        own = own_rule_sets(self._ledger, self._state.now())
        return own | {id_: shipped(id_) for id_ in shipped_ids() if id_ not in own}

    def rulings(self, played: Profile) -> tuple[Ruling, ...]:
        """Returns the shop's latest rulings for a game's rules. A game freezes only its scoring."""
        return self.known_rule_sets().get(played.id, played).rulings

    @property
    def has_news(self) -> bool:
        return has_news(self._ledger)

    def planned(self) -> list[PlannedChange]:
        return planned_changes(self._ledger, self._state.now())
