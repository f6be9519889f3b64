"""The shop's settings and rule sets as they stand at a moment, with the changes planned for later.

A change made now replaces one setting's whole value, and holds whatever the clock does later. A
planned change is a patch that applies once its time has come.
"""

from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from datetime import datetime
from itertools import groupby
from typing import Any, NamedTuple, Self

from mjcalc.rules.profile import Profile
from mjcalc.shop.patches import Patch, patched
from mjcalc.shop.settings import Shop

RULE_SETS = "rule_sets"
PLANNABLE = (
    *("tax_rate", "reduced_tax_rate", "items", "price_classes", "rental_plans", "fee_bands"),
    *("offers", RULE_SETS),
)
Values = dict[str, Any]
"""Each setting as JSON, by its key."""


@dataclass(frozen=True)
class Terms:
    shop: Shop
    rule_sets: dict[str, Profile]
    """The rule sets on offer, by id."""

    @classmethod
    def parse(cls, values: Values) -> Self:
        """Builds the terms from JSON values. A ledger not yet set up gets a placeholder name."""
        shop = {key: value for key, value in values.items() if key != RULE_SETS}
        profiles = map(Profile.parse, values.get(RULE_SETS, ()))
        return cls(Shop.parse({"name": "mjcalc"} | shop), {each.id: each for each in profiles})

    def values(self) -> Values:
        """Returns the terms as JSON. Rule sets are whole, so a new release cannot alter them."""
        rule_sets = [{"format": each.format, **each.as_json()} for each in self.rule_sets.values()]
        return self.shop.model_dump(mode="json", by_alias=True) | {RULE_SETS: rule_sets}


class Planned(NamedTuple):
    """The part of a planned change that concerns one setting."""

    since: datetime
    plan: int
    key: str
    patch: Patch


class Timeline:
    """The latest values that were set directly, and the planned changes that come after them."""

    def __init__(self, values: Values, planned: Iterable[Planned]) -> None:
        self._values = values
        self.planned = sorted(planned, key=lambda each: (each.since, each.plan))
        self._after: dict[int, Terms] = {}

    def at(self, now: datetime) -> Terms:
        return self.after(sum(each.since <= now for each in self.planned))

    def after(self, count: int) -> Terms:
        """Returns the terms once the first `count` parts in `planned` have taken effect."""
        if count not in self._after:
            values = dict(self._values)
            for each in self.planned[:count]:
                values[each.key] = patched(each.key, values.get(each.key), each.patch)
            self._after[count] = Terms.parse(values)
        return self._after[count]

    def plans_after(self, now: datetime) -> Iterator[tuple[Planned, Terms, Terms]]:
        """Yields each future plan's first part, and the terms before and after that plan."""
        done = 0
        for _plan, group in groupby(self.planned, lambda each: each.plan):
            parts = list(group)
            if parts[0].since > now:
                yield parts[0], self.after(done), self.after(done + len(parts))
            done += len(parts)
