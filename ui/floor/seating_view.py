"""The view of a table between games: who sits where, under which rules, and the start."""

from collections.abc import Iterator
from contextlib import suppress
from functools import partial
from itertools import zip_longest

from PySide6.QtCore import Qt
from PySide6.QtWidgets import QWidget

from mjcalc.desk.floor.actions.tables import Start
from mjcalc.desk.floor.table_words import call_name
from mjcalc.desk.records import Person
from mjcalc.documents.papers.slip import take_words
from mjcalc.i18n import _
from mjcalc.refusal import Refusal
from mjcalc.rules.relevance import applies
from mjcalc.ui.customers.admission import AdmissionMark
from mjcalc.ui.floor import leaving
from mjcalc.ui.floor.renting import ask_who_rents
from mjcalc.ui.games.session_dialog import SessionDialog
from mjcalc.ui.shell import Screen, Shell
from mjcalc.ui.widgets.button import ENTER, Button
from mjcalc.ui.widgets.fields import Picker
from mjcalc.ui.widgets.layout import (
    STRETCH,
    Slot,
    between,
    card,
    column,
    holder,
    label,
    narrow,
    row,
    say,
)
from mjcalc.ui.widgets.name_field import NameField
from mjcalc.ui.widgets.people_picker import Suggestions


class SeatingView(Screen):
    def __init__(self, shell: Shell, parent: QWidget, name: str) -> None:
        super().__init__(shell, parent)
        self.name = name
        self._table = self.desk.tables.get(name)
        self._first_dealer = self._table.first_dealer
        self._stood_up: list[int] = []
        self.rules = Picker()
        self.rules.on_pick(self.refresh)
        self._prices, self._assumed = label(), label(role="muted")
        self.suggestions = Suggestions(self.desk, 2, self._advance)
        self.fields = [NameField(self.desk) for _chair in range(4)]
        self._dealers = [
            Button(_("First dealer"), partial(self._deal_from, chair)) for chair in range(4)
        ]
        self._leavers = [Button(_("Leaves"), partial(self._leave, chair)) for chair in range(4)]
        self._marks = [AdmissionMark(shell) for _chair in range(4)]
        self._calls = [label(role="warning") for _chair in range(4)]
        self._chairs = []
        for chair, field in enumerate(self.fields):
            self.suggestions.serve(field)
            field.on_enter(partial(self._advance, field))
            field.textEdited.connect(self._show_chairs)
            field.held.connect(partial(self._advance, field))
            clear = Button("×", partial(self._vacate, chair), role="small")
            clear.setFocusPolicy(Qt.FocusPolicy.NoFocus)
            self._chairs.append(
                holder(
                    row(
                        self._dealers[chair],
                        (field, 1),
                        self._calls[chair],
                        self._marks[chair],
                        clear,
                        self._leavers[chair],
                        gap=6,
                    )
                )
            )
        for field, visit in zip(self.fields, self._table.chairs, strict=False):
            field.hold(self.desk.visitors.get(visit).person if visit else None)
        self._title, self.message, self._departures = label(role="title"), label(wrap=True), Slot()
        self._to_take = label(role="preview", wrap=True)
        self._net_off = label(
            _("If a fee to refund pays for this game instead, still press Refunded below."),
            "warning",
            wrap=True,
        )
        self._sheet = Button(_("Session ledger"), self._open_session)
        self._break_up = Button(_("Break up"), partial(leaving.break_up, shell, name))
        self.start = Button(_("Start the game"), self._start, ENTER, "primary")
        self._rent = Button(_("Private table…"), partial(ask_who_rents, shell, self, name))
        order = narrow(label(_("Seat the players in turn order."), "muted"))
        header = row(self._title, (order, 1), self._rent, self._sheet, self._break_up)
        seats = card(
            row(label(_("Rules")), (self.rules, 1)),
            self._prices,
            self._assumed,
            *self._chairs,
            STRETCH,
            self._departures,
            self.message,
            self._net_off,
            row((self._to_take, 1), self.start),
        )
        people = card((self.suggestions, 1), self.suggestions.register)
        body = row((seats, 5), (between(people, 300, 420), 3))
        self.setLayout(column(header, (body, 1), gap=6))

    @property
    def _players(self) -> int:
        return self.desk.management.rule_sets()[self.rules.value()].game.players

    def present(self, subject: object) -> None:
        """Take the visits that have just stood up, to offer sending them home."""
        assert isinstance(subject, list)
        self._stood_up = subject

    def _follow_table(self) -> str | None:
        """Bring the table's booked changes into the draft. Return its rule set if that changed."""
        before, self._table = self._table, self.desk.tables.get(self.name)
        for field, was, now in zip_longest(self.fields, before.chairs, self._table.chairs):
            if now and now != was:
                field.hold(self.desk.visitors.get(now).person)
            elif was and not now and self._holds(field, was):
                field.hold(None)
        if before.first_dealer != self._table.first_dealer:
            self._first_dealer = self._table.first_dealer
        is_laid = before.is_free and not self._table.is_free
        return self._table.rule_set if is_laid or before.rule_set != self._table.rule_set else None

    def refresh(self) -> None:
        rule_sets = self.desk.management.rule_sets()
        self.rules.offer(
            ((id_, profile.title) for id_, profile in rule_sets.items()),
            self._follow_table() or self.rules.value() or self._table.rule_set,
        )
        profile = rule_sets[self.rules.value()]
        fees = self.desk.shop.fees_at(profile, self.desk.state.now())
        assumed = [key for key in profile.assumed if applies(key, profile)]
        self._assumed.setText(
            _("Settings still assumed: {count}. Confirm them under Rules.").format(
                count=len(assumed)
            )
        )
        self._assumed.setVisible(bool(assumed))
        if None in (fees.game_fee, fees.top_fee):
            say(
                self._prices,
                _("A fee is not set, and counts as 0. Set it under Settings."),
                "warning",
            )
        else:
            say(
                self._prices,
                _("Game fee ¥{fee:,}, top chip ¥{top:,}").format(
                    fee=fees.game_fee, top=fees.top_fee
                ),
                "muted",
            )
        self._title.setText(
            f"{self.name}　{_('Free') if self._table.is_free else _('Getting ready')}"
        )
        self._rent.setVisible(self._table.is_free and bool(self.desk.shop.rental_plans))
        self._sheet.setVisible(self._table.session is not None)
        self._break_up.setVisible(not self._table.is_free)
        self.message.hide()
        self._show_chairs()
        self._show_departures()
        self.suggestions.refresh()

    def _show_chairs(self) -> None:
        players = self._players
        known = [self._named_in(field) for field in self.fields]
        seated_ids = [person.id for person in known[:players] if person]
        for chair, holder_ in enumerate(self._chairs):
            self._marks[chair].watch(known[chair], seated_ids)
            holder_.setVisible(chair < players)
            self._dealers[chair].choose(chair == self._first_dealer % players)
            visit = self._visit_in(chair)
            self._leavers[chair].setVisible(visit is not None)
            self._calls[chair].setText(call_name(self._table.call_of(visit)))
            self._calls[chair].setVisible(bool(self._calls[chair].text()))
        self._to_take.clear()
        self._net_off.setVisible(
            self.desk.shop.collect == "before" and self.desk.state.has_differences
        )
        with suppress(Refusal):  # a name that cannot be seated is refused at the start
            seated = [field.choice() for field in self.fields[:players]]
            self._to_take.setText(
                take_words(self.desk.tables.to_collect(self.rules.value(), seated))
            )

    def _named_in(self, field: NameField) -> Person | None:
        with suppress(Refusal):
            return field.meant()
        return None

    def tick(self) -> None:
        """Refresh if fees depend on the hour."""
        if self.desk.shop.fee_bands:
            self.refresh()

    def _show_departures(self) -> None:
        seated = self.desk.visitors.tables_by_visit()
        staying = [
            visit
            for visit in map(self.desk.visitors.get, self._stood_up)
            if visit.present and visit.id not in seated
        ]
        buttons = [
            Button(
                visit.person.shown[:5], partial(leaving.leave, self.shell, visit.id), role="small"
            )
            for visit in staying
        ]
        everyone = Button(
            _("Everyone"), lambda: [leaving.leave(self.shell, visit.id) for visit in staying]
        )
        self._departures.put(row(label(_("Going home?")), *buttons, everyone, STRETCH, gap=4))
        self._departures.setVisible(bool(staying))

    def _visit_in(self, chair: int) -> int | None:
        """Return the visit booked in this chair, if its person is still in the field."""
        visit = self._table.chairs[chair] if chair < len(self._table.chairs) else None
        return visit if visit and self._holds(self.fields[chair], visit) else None

    def _holds(self, field: NameField, visit: int) -> bool:
        return bool(field.person and field.person.id == self.desk.visitors.get(visit).person.id)

    def _to_fill(self, first: int) -> Iterator[QWidget]:
        """Yield the fields from chair `first` on that are empty, or whose player has finished."""
        for chair in range(first, self._players):
            has_finished = self._table.finishing().get(self._visit_in(chair) or 0) == "last"
            if has_finished or not self.fields[chair].text():
                yield self.fields[chair]

    def take_focus(self) -> None:
        next(self._to_fill(0), self).setFocus()

    def _advance(self, field: NameField) -> None:
        field.hold(field.meant())
        self.message.hide()
        next(self._to_fill(self.fields.index(field) + 1), self.start).setFocus()
        self._show_chairs()

    def _deal_from(self, chair: int) -> None:
        self._first_dealer = chair
        self._show_chairs()

    def _vacate(self, chair: int) -> None:
        self.fields[chair].hold(None)
        self.fields[chair].setFocus()
        self._show_chairs()
        self.suggestions.refresh()

    def _leave(self, chair: int) -> None:
        if visit := self._visit_in(chair):
            leaving.leave(self.shell, visit)
            self._vacate(chair)

    def _open_session(self) -> None:
        SessionDialog(
            self.shell,
            [visit for visit in self._table.chairs if visit],
            (self.name, self._table.session or ""),
        ).open()

    def _start(self) -> None:
        players = self._players
        for field in self.fields[:players]:
            if field.text().strip() and not self._named_in(field):
                field.setFocus()  # a newly registered customer goes into the focused field
                break
        self.desk.do(
            Start(
                table=self.name,
                profile=self.rules.value(),
                players=tuple(field.choice() for field in self.fields[:players]),
                first_dealer=self._first_dealer % players,
            )
        )

    def refuse(self, refusal: Refusal) -> None:
        say(self.message, refusal.cause(), "error")
        self.message.show()
