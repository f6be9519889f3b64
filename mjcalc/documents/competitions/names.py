"""What a competition's papers call people."""

from collections import Counter
from collections.abc import Callable, Collection, Mapping
from dataclasses import dataclass
from functools import cached_property

from mjcalc.competition.terms import Terms
from mjcalc.i18n import _
from mjcalc.ledger.people.people import Person


@dataclass(frozen=True)
class Naming:
    person: Callable[[int], Person]
    numbers: Mapping[int, int]
    """Each entrant's number, which is on their card."""
    agreed: Collection[int] | None = None
    """For the wall and the board, those who may be named. With None, everyone is."""

    @cached_property
    def _bearers(self) -> Counter[str]:
        return Counter(self.person(id_).shown for id_ in self.numbers)

    def __call__(self, id_: int) -> str:
        """Someone who may not be named, or who has a namesake, is known by their number."""
        person, number = self.person(id_), self.numbers.get(id_)
        numbered = _("Player {number}").format(number=number) if number else _("Anonymous")
        name = person.shown if self.agreed is None else person.public_name(id_ in self.agreed)
        if name == person.shown and self._bearers[name] > 1:
            return f"{name} ({numbered})"
        return name or numbered


def league_words(terms: Terms) -> str:
    return terms.name + _(" (no game fee)") * (not terms.game_fees)
