"""Every table at a glance, with who waits for which rules beside the seats about to free up."""

from functools import partial

from PySide6.QtWidgets import QWidget

from mjcalc.desk.actions.tables import LastCall
from mjcalc.desk.actions.visits import StopWaiting, Wait
from mjcalc.desk.views.tables import TableStatus
from mjcalc.desk.who import Who
from mjcalc.documents.figures import duration
from mjcalc.i18n import _
from mjcalc.rules.profile import Profile
from mjcalc.till.days import minutes_between
from mjcalc.ui.customers.door import DoorMark
from mjcalc.ui.shell import Screen, Shell
from mjcalc.ui.tables.table_card import table_state
from mjcalc.ui.widgets.button import Button
from mjcalc.ui.widgets.layout import (
    STRETCH,
    Part,
    Slot,
    card,
    column,
    grid,
    label,
    narrow,
    row,
    scrolled,
)
from mjcalc.ui.widgets.people_picker import ask_who


class FloorScreen(Screen):
    follows_others = True

    def __init__(self, shell: Shell) -> None:
        super().__init__(shell)
        self._tables, self._waiting = Slot(), Slot()
        side = scrolled(column(self._waiting))
        hint = label(_("Tap a player who calls last game."), "muted")
        self.setLayout(
            row(
                (column(hint, scrolled(column(self._tables))), 5),
                (column(label(_("Waiting list"), "muted"), side), 2),
                gap=12,
                margin=8,
            )
        )

    def tick(self) -> None:
        self.refresh()

    def refresh(self) -> None:
        statuses = self.desk.tables.statuses()
        self._tables.put(column(grid(map(self._table, statuses), 3, 10), STRETCH))
        rule_sets = self.desk.management.rule_sets().values()
        self._waiting.put(
            column(*(self._queue(profile, statuses) for profile in rule_sets), STRETCH)
        )

    def _table(self, status: TableStatus) -> QWidget:
        table = status.table
        seats = []
        for visit in filter(None, status.players):
            calls = visit.id in table.last_calls
            mark = (
                _("Last game") if calls else _("Staff seat") if visit.person.role == "staff" else ""
            )
            seat = Button(
                f"{visit.person.shown[:8]} {mark}".strip(),
                partial(
                    self.desk.do,
                    LastCall(table=status.name, person=Who.of(visit.person), called=not calls),
                ),
                role="small",
            )
            seat.choose(calls)
            seats.append(narrow(seat))
        facts = [duration(status.minutes) if status.is_playing or table.rental else ""]
        if table.rental:
            facts.append(self.desk.visitors.get(table.rental.visit).person.shown)
        elif status.profile and not table.is_free:
            facts.append(status.profile.title)
        opens = Button(status.name, partial(self.shell.go, "tables", status.name))
        state = label(table_state(status), "muted" if table.is_free else "heading")
        return card(
            row(opens, STRETCH, state),
            narrow(label("　".join(filter(None, facts)), "muted")),
            grid(seats, 2),
            STRETCH,
        )

    def _queue(self, profile: Profile, statuses: list[TableStatus]) -> QWidget:
        visitors, now = self.desk.visitors, self.desk.shift.now()

        def wait(who: Who) -> None:
            self.desk.do(Wait(person=who, profile=profile.id))

        add = Button(
            _("＋ Waiting"),
            partial(ask_who, self, self.desk, profile.title, _("Add to the list"), wait),
        )
        parts: list[Part] = [row((narrow(label(profile.title, "heading")), 1), add)]
        for status in statuses:
            if status.table.rule_set == profile.id and (seats := status.seats_to_come):
                words = _("{table} {state}: seats to come: {count}")
                parts.append(
                    label(
                        words.format(table=status.name, state=table_state(status), count=seats),
                        "warning",
                        wrap=True,
                    )
                )
        for entry in visitors.waiting():
            if entry.rule_set == profile.id:
                person = visitors.get(entry.visit).person
                name, stop = narrow(label(person.shown)), StopWaiting(person=Who.of(person))
                remove = Button("×", partial(self.desk.do, stop), role="small")
                is_noted = self.desk.door.about(person)
                parts.append(
                    row(
                        (name, 1),
                        *([DoorMark(self.shell).about(person)] if is_noted else []),
                        label(duration(minutes_between(entry.since, now)), "muted"),
                        remove,
                    )
                )
        return card(*parts)
