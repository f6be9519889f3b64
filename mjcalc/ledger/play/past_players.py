"""Whom each name in a file of past results means: a customer, a new one, or nobody clearly."""

import re
import unicodedata
from collections import Counter
from collections.abc import Iterable, Mapping
from typing import NamedTuple

from mjcalc.ledger.file.store import Ledger
from mjcalc.ledger.people import people
from mjcalc.ledger.people.likely import Likely
from mjcalc.ledger.people.people import Person, search_key
from mjcalc.refusal import Refusal


class Stranger(NamedTuple):
    """A name that is not plainly one customer's."""

    name: str
    games: int
    likely: list[Person]
    matched: Person | None
    is_decided: bool
    is_unclear: bool
    """Whether its games are refused until someone says who is meant."""


class PastPlayers:
    def __init__(
        self,
        ledger: Ledger,
        names: Iterable[str],
        headings: Mapping[str, str],
        matches: Mapping[str, str],
    ) -> None:
        """`matches` has the uid that was chosen for a name, or an empty one for a new customer."""
        self._ledger, self._games = ledger, Counter(names)
        self._matches = {
            search_key(name): [people.get_person(ledger, known)] if known else []
            for name, uid in matches.items()
            if (known := people.identified(ledger, uid)) or not uid
        }
        self._own = {name: self._bearers(name, headings.get(name, name)) for name in self._games}
        self.bearers = {
            name: self._matches.get(search_key(name), own) for name, own in self._own.items()
        }
        # Where most names are numbers, one that is unknown is a slip. A lone 777 may be a nickname.
        numbers = {name for name in self._games if not any(map(str.isalpha, name))}
        self._stray_numbers = {
            name
            for name in numbers
            if 2 * len(numbers) > len(self._games) and not self.bearers[name]
            if search_key(name) not in self._matches
        }

    def _bearers(self, name: str, written: str) -> list[Person]:
        """Returns whom a name or member number may mean. A number in brackets picks a namesake."""
        if found := re.fullmatch(r"(.+)\((.+)\)", unicodedata.normalize("NFKC", written).strip()):
            namesakes = people.named(self._ledger, found[1])
            for person in people.numbered(self._ledger, found[2]):
                if person in namesakes:
                    return [person]
        return people.named(self._ledger, name) or people.numbered(self._ledger, name)

    def meant(self, names: Iterable[str]) -> dict[str, int | None]:
        """Returns the person behind each name of one game, or None for a new customer."""
        found: dict[str, int | None] = {}
        for name in names:
            bearers = self.bearers[name]
            if name in self._stray_numbers:
                raise Refusal("{value} is neither a name nor anyone's member number.", value=name)
            if bearers[1:]:
                raise Refusal(
                    "Several people are called {name}. Choose which is meant, "
                    "or add the member number, as in {name}({number}).",
                    name=name,
                    number=bearers[0].number or "0101",
                )
            if bearers and bearers[0].id in found.values():
                raise Refusal("{name} appears twice.", name=bearers[0].shown)
            found[name] = bearers[0].id if bearers else None
        return found

    def strangers(self) -> list[Stranger]:
        """Returns the names to look at, those with likely customers first."""
        names = [
            name for name, own in self._own.items() if len(own) != 1 or own != self.bearers[name]
        ]
        known = (
            (*people.customers(self._ledger), *people.staff_members(self._ledger)) if names else ()
        )
        likely = Likely(known)
        found = [
            Stranger(
                name,
                self._games[name],
                self._own[name] or likely.like(name),
                self.bearers[name][0] if len(self.bearers[name]) == 1 else None,
                search_key(name) in self._matches,
                len(self.bearers[name]) > 1 or name in self._stray_numbers,
            )
            for name in names
        ]
        return sorted(found, key=lambda each: (not each.is_unclear, not each.likely))
