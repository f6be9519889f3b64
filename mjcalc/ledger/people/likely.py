"""Which customers a name in an old file may mean, when it is nobody's whole name."""

import re
from bisect import bisect_left
from collections import defaultdict
from collections.abc import Iterable
from itertools import islice, takewhile

from mjcalc.ledger.people.people import Person, search_key

_HONORIFIC = re.compile(r"(?<=.)(?:さん|さま|様|くん|君|ちゃん|氏|殿|ぷろ|先生)$")
_MOST = 5


def _stem(name: str) -> str:
    return _HONORIFIC.sub("", search_key(name))


class Likely:
    """Finds people by a part of their name, a reading or a nickname, with or without さん."""

    def __init__(self, persons: Iterable[Person]) -> None:
        self._by_key: dict[str, list[Person]] = defaultdict(list)
        self._by_name: dict[str, list[Person]] = defaultdict(list)
        for person in persons:
            wholes = (person.name, person.nickname, person.reading)
            for key in {_stem(part) for whole in wholes for part in (whole, *whole.split())}:
                self._by_key[key].append(person)
            self._by_name[_stem(person.name)].append(person)
        self._names = sorted(self._by_name)

    def like(self, name: str) -> list[Person]:
        if not (stem := _stem(name)):
            return []
        at = bisect_left(self._names, stem)
        longer = takewhile(lambda own: own.startswith(stem), self._names[at : at + _MOST])
        shorter = (stem[:end] for end in range(len(stem) - 1, 1, -1))
        lists = (
            self._by_key.get(stem, ()),
            *(self._by_name.get(k, ()) for k in (*longer, *shorter)),
        )
        found = {person.id: person for own in lists for person in islice(own, _MOST)}
        return [*found.values()][:_MOST]
