"""Patches: a planned change of one setting, stored as only the values that it changes.

In a list of items, price classes, plans or rule sets, a patch addresses single values of single
members. So an item added or a rule edited before the change falls due is still there afterwards.
"""

from copy import deepcopy
from typing import Any

_NAMED_BY = {"items": "name", "price_classes": "name", "rental_plans": "name", "rule_sets": "id"}
Patch = list[list[Any]]
"""A list of steps, each a path and the value to put there. A path alone removes its value."""


def _leaves(value: Any, path: tuple[str, ...]) -> dict[tuple[str, ...], Any]:
    if not (isinstance(value, dict) and value):
        return {path: value}
    return {at: leaf for key in value for at, leaf in _leaves(value[key], (*path, key)).items()}


def patch_between(key: str, old: Any, new: Any) -> Patch:
    """Returns the patch that turns a setting's old value into its new one."""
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
    """Returns a setting's value after the patch. Changes to a removed member are dropped."""
    if key not in _NAMED_BY:
        return patch[0][1]
    entries = {each[_NAMED_BY[key]]: deepcopy(each) for each in value or ()}
    for (*parents, last), *new in patch:
        if not parents or parents[0] in entries:
            holder = entries
            for part in parents:
                holder[part] = holder.get(part) or {}
                holder = holder[part]
            if new:
                holder[last] = deepcopy(new[0])
            else:
                holder.pop(last, None)
    return list(entries.values())
