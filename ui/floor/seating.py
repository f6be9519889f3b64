"""Dialogs for seating someone, and for adding them to the waiting list."""

from PySide6.QtWidgets import QWidget

from mjcalc.desk.core.who import Who
from mjcalc.desk.desk import Desk
from mjcalc.desk.floor.actions.chairs import SitDown
from mjcalc.desk.floor.actions.visits import Wait
from mjcalc.desk.floor.tables import TableStatus
from mjcalc.i18n import _
from mjcalc.ui.widgets.fields import Picker
from mjcalc.ui.widgets.layout import Part, label, narrow, row
from mjcalc.ui.widgets.people_picker import ask_who


def seat(desk: Desk, status: TableStatus, chair: int, who: Who, rules: str | None = None) -> None:
    """Seat someone in a chair.

    A free table shows four chairs, though its rules may be for three. If the chair may not
    exist, the desk picks one.
    """
    offered = desk.management.rule_sets()
    players = min(each.game.players for id_, each in offered.items() if rules in (None, id_))
    exists = chair < players or not status.table.is_free
    desk.do(SitDown(table=status.name, person=who, chair=chair if exists else None, profile=rules))


def _titles(desk: Desk) -> list[tuple[str | None, str]]:
    return [(id_, profile.title) for id_, profile in desk.management.rule_sets().items()]


def ask_who_sits(parent: QWidget, desk: Desk, status: TableStatus, chair: int) -> None:
    rules = Picker(_titles(desk), status.table.rule_set)
    asks_rules = status.table.is_free and rules.count() > 1
    extra: list[Part] = [row(label(_("Rules")), (narrow(rules), 1))] if asks_rules else []
    ask_who(
        parent,
        desk,
        _("Who sits at {table}?").format(table=status.name),
        _("Seat them"),
        lambda who: seat(desk, status, chair, who, rules.value() if asks_rules else None),
        *extra,
        at_once=True,
    )


def ask_who_waits(parent: QWidget, desk: Desk) -> None:
    first, second = Picker(_titles(desk)), Picker([(None, _("None")), *_titles(desk)])
    rules = (label(_("Rules")), (narrow(first), 1), label(_("or")), (narrow(second), 1))
    ask_who(
        parent,
        desk,
        _("Who waits?"),
        _("Add to the list"),
        lambda who: desk.do(Wait(person=who, profile=first.value(), or_profile=second.value())),
        *([row(*rules)] if first.count() > 1 else []),
        at_once=True,
    )
