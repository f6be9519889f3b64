"""A planned change of one setting, kept as only what it changes.

In a list of items, plans or rule sets, it names single values of single entries. So an item that
is added or a rule that is edited before the change falls due is still there afterwards.
"""

from copy import deepcopy
from functools import reduce
from typing import Any

_NAMED_BY = {"items": "name", "price_classes": "name", "rental_plans": "name", "rule_sets": "id"}
Patch = list[list[Any]]
"""Steps of a path and the value to put there. A step without a value removes what is there."""


def _leaves(value: Any, path: tuple[str, ...]) -> dict[tuple[str, ...], Any]:
    if not (isinstance(value, dict) and value):
        return {path: value}
    return {at: leaf for key in value for at, leaf in _leaves(value[key], (*path, key)).items()}


def patch_between(key: str, old: Any, new: Any) -> Patch:
    """The steps from one value of a setting to another."""
    if key not in _NAMED_BY:
        return [[[], new]]
    before, after = ({each[_NAMED_BY[key]]: each for each in entries} for entries in (old, new))
    steps: Patch = [[[name]] for name in before if name not in after]
    for name, entry in after.items():
        if name not in before:
            steps.append([[name], entry])
            continue
        was, now = _leaves(before[name], (name,)), _leaves(entry, (name,))
        steps += [[list(path)] for path in was if path not in now]
        steps += [[list(at), now[at]] for at in now if at not in was or was[at] != now[at]]
    return steps


def patched(key: str, value: Any, patch: Patch) -> Any:
    """The setting's value after the patch. A change to an entry that has gone is dropped."""
    if key not in _NAMED_BY:
        return patch[0][1]
    entries = {each[_NAMED_BY[key]]: deepcopy(each) for each in value or ()}
    for (*parents, last), *new in patch:
        if not parents or parents[0] in entries:
            holder = reduce(lambda within, part: within.setdefault(part, {}), parents, entries)
            if new:
                holder[last] = deepcopy(new[0])
            else:
                holder.pop(last, None)
    return list(entries.values())
