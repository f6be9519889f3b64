"""The tables of docs/actions.md, from each action's class."""

import inspect
import json
from pathlib import Path
from typing import Literal, get_args, get_origin

from pydantic.fields import FieldInfo

from mjcalc.desk.catalogue import load_catalogue
from mjcalc.desk.core.action import ACTIONS, Action
from mjcalc.shop.safeguards import MANAGER, Guard, guards_in_order

PAGE = Path(__file__).resolve().parent.parent / "docs" / "actions.md"
_MARK = "<!-- scripts/write_reference.py writes the rest of this page. -->"
_ROOMS = {
    "management": "The shop",
    "floor": "The floor",
    "games": "Games",
    "competitions": "Competitions",
    "customers": "People",
    "checkout": "The till",
    "cash": "The drawer",
}


def _key(name: str, field: FieldInfo) -> str:
    name = f"`{field.validation_alias or name}`"
    if get_origin(field.annotation) is Literal:
        name += f": {' or '.join(map(json.dumps, get_args(field.annotation)))}"
    if field.is_required():
        return name
    has_default = isinstance(field.default, int | str) and field.default not in ("", False)
    return f"({name}, by default {json.dumps(field.default)})" if has_default else f"({name})"


def _pin(action: type[Action]) -> str:
    """The action's guards. One that is off by default stands in brackets."""
    if action.guard is MANAGER:
        return "always"
    guards = (guard for _name, guard in inspect.getmembers(action) if isinstance(guard, Guard))
    return ", ".join(f"`{each.key}`" if each.by_default else f"(`{each.key}`)" for each in guards)


def _row(action: type[Action]) -> str:
    fields = action.model_fields.items()
    keys = (_key(name, field) for name, field in fields if name != "reason" or field.is_required())
    cells = (
        f"`{action.do}`" + " ☎" * action.from_phone,
        " ".join((action.__doc__ or "").split()),
        ", ".join(keys),
        ", ".join(
            f"`{name}`" for name, field in action.answer.model_fields.items() if not field.exclude
        ),
        _pin(action),
    )
    return f"| {' | '.join(cells)} |"


def actions_page() -> str:
    load_catalogue()
    lines = [PAGE.read_text("utf-8").partition(_MARK)[0] + _MARK]
    rooms = {action: action.__module__.split(".")[2] for action in ACTIONS.values()}
    for room in dict.fromkeys([*_ROOMS, *rooms.values()]):
        lines += ["", f"## {_ROOMS.get(room, room.capitalize())}", ""]
        lines += ["| `do` | what it does | keys | answer | PIN |", "|---|---|---|---|---|"]
        own = (action for action, its_room in rooms.items() if its_room == room)
        lines += map(_row, sorted(own, key=lambda action: action.do))
    lines += ["", "## Guards", "", "| in `pin_for` | guards | by default |", "|---|---|---|"]
    for guard in guards_in_order():
        lines.append(f"| `{guard.key}` | {guard.label} | {'on' if guard.by_default else 'off'} |")
    return "\n".join([*lines, ""])
