"""The manager's choices: the shop's settings and its rule sets."""

from collections.abc import Sequence

from mjcalc.desk.shift import Shift
from mjcalc.i18n import _
from mjcalc.ledger.play import floor
from mjcalc.ledger.play.rule_sets import load_retired, load_rule_sets, save_rule_sets
from mjcalc.ledger.shop import MAX_TABLES, Shop
from mjcalc.refusal import Refusal
from mjcalc.rules.files import shipped, shipped_ids
from mjcalc.rules.profile import Profile, Ruling

# Clerks may change these without the manager.
_UNGUARDED = {"language", "printing"}


def table_names(count: int, existing: Sequence[str] = ()) -> list[str]:
    if not 1 <= count <= MAX_TABLES:
        raise Refusal("A shop has 1 to {limit} tables.", limit=MAX_TABLES)
    numbered = (_("Table {number}").format(number=number) for number in range(1, 2 * MAX_TABLES))
    return [*existing, *(name for name in numbered if name not in existing)][:count]


class Management:
    def __init__(self, shift: Shift) -> None:
        self._shift = shift
        self._ledger = shift.ledger

    @property
    def is_set_up(self) -> bool:
        return bool(self._shift.shop.tables)

    def rule_sets(self) -> dict[str, Profile]:
        return load_rule_sets(self._ledger)

    def known_rule_sets(self) -> dict[str, Profile]:
        """Those offered, those offered before, and the shipped ones."""
        own = self.rule_sets() | load_retired(self._ledger)
        return own | {id_: shipped(id_) for id_ in shipped_ids() if id_ not in own}

    def rulings(self, played: Profile) -> tuple[Ruling, ...]:
        """A game keeps its figures' rules, but is judged by the shop's latest words."""
        return self.known_rule_sets().get(played.id, played).rulings

    def set_up(self, shop: Shop, rule_sets: list[Profile]) -> None:
        with self._ledger.transaction():
            self.save_rule_sets(rule_sets)
            self.save_shop(shop)

    def save_shop(self, shop: Shop) -> None:
        if shop.model_dump(exclude=_UNGUARDED) != self._shift.shop.model_dump(exclude=_UNGUARDED):
            self._shift.require_manager()
        if not shop.tables:
            raise Refusal("A shop has 1 to {limit} tables.", limit=MAX_TABLES)
        for name, table in floor.load_tables(self._ledger).items():
            if name not in shop.tables and not table.is_free:
                raise Refusal("{table} is in use.", table=name)
        self._shift.save_shop(shop)

    def save_rule_sets(self, rule_sets: list[Profile]) -> None:
        """Games under way keep the rules and prices that they started with."""
        if not rule_sets:
            raise Refusal("Choose a rule set.")
        if rule_sets != list(self.rule_sets().values()):
            self._shift.require_manager()
            save_rule_sets(self._ledger, rule_sets)

    def save_rule_set(self, profile: Profile) -> None:
        self.save_rule_sets(list((self.rule_sets() | {profile.id: profile}).values()))
