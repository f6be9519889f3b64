"""The view of a table between games: who sits where, under which rules, and the start."""

from collections.abc import Iterator
from contextlib import suppress
from functools import partial
from itertools import zip_longest

from PySide6.QtCore import Qt
from PySide6.QtWidgets import QWidget

from mjcalc.desk.checkout.ways import way_choices
from mjcalc.desk.floor.actions.tables import Start
from mjcalc.desk.floor.table_words import call_name
from mjcalc.desk.records import Person
from mjcalc.i18n import _
from mjcalc.refusal import Refusal
from mjcalc.ui.competitions.leagues import start_for_league
from mjcalc.ui.customers.admission import AdmissionMark
from mjcalc.ui.floor import leaving, table_steps
from mjcalc.ui.floor.renting import ask_who_rents
from mjcalc.ui.games.session_dialog import SessionDialog
from mjcalc.ui.shell import Screen, Shell, back_button
from mjcalc.ui.widgets.button import ENTER, Button
from mjcalc.ui.widgets.fields import KeyedPicker, Picker
from mjcalc.ui.widgets.layout import (
    STRETCH,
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
        self.rules = Picker()
        self.rules.on_pick(self.refresh)
        self._prices = label()
        self.suggestions = Suggestions(self.desk, 2, self._advance)
        self.fields = [NameField(self.desk) for _chair in range(4)]
        self._dealers = [
            Button(_("First dealer"), partial(self._deal_from, chair)) for chair in range(4)
        ]
        self._leavers = [Button(_("Leaves"), partial(self._leave, chair)) for chair in range(4)]
        self._marks = [AdmissionMark(shell) for _chair in range(4)]
        self._calls = [label(role="warning") for _chair in range(4)]
        self._ways = [KeyedPicker("", self._show_chairs) for _chair in range(4)]
        self._payers: list[object] = [self] * 4
        """Whom each chair's way to pay was last set for."""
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
                        self._ways[chair],
                        clear,
                        self._leavers[chair],
                        gap=6,
                    )
                )
            )
        for field, visit in zip(self.fields, self._table.chairs, strict=False):
            field.hold(self.desk.visitors.get(visit).person if visit else None)
        self._title, self.message = label(role="title"), label(wrap=True)
        self._to_take = label(role="preview", wrap=True)
        self._net_off = label(
            _("If a fee to refund pays for this game instead, still press Refunded below."),
            "warning",
            wrap=True,
        )
        self._sheet = Button(_("Session ledger"), self._open_session)
        self._break_up = Button(_("Break up"), partial(table_steps.break_up, shell, name, False))
        self.start = Button(_("Start the game"), self._start, ENTER, "primary")
        self._rent = Button(_("Private table…"), partial(ask_who_rents, shell, self, name))
        order = narrow(label(_("Seat the players in turn order."), "muted"))
        header = row(
            back_button(shell), self._title, (order, 1), self._rent, self._sheet, self._break_up
        )
        seats = card(
            row(label(_("Rules")), (self.rules, 1)),
            self._prices,
            *self._chairs,
            STRETCH,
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

    def _first_rules(self) -> str:
        return self.desk.tables.usual_rule_set() if self._table.is_free else self._table.rule_set

    def refresh(self) -> None:
        rule_sets = self.desk.management.rule_sets()
        self.rules.offer(
            ((id_, profile.title) for id_, profile in rule_sets.items()),
            self._follow_table() or self.rules.value() or self._first_rules(),
        )
        profile = rule_sets[self.rules.value()]
        fees = self.desk.shop.fees_at(profile, self.desk.state.now())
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
            self._ways[chair].setVisible(self.desk.shop.collect == "before")
            if self._payers[chair] != (person := known[chair]):
                self._payers[chair], visitors = person, self.desk.visitors
                usual = visitors.way_of(visitors.current(person.id) if person else None)
                self._ways[chair].offer(way_choices(self.desk.shop), usual)
        self._to_take.clear()
        self._net_off.setVisible(
            self.desk.shop.collect == "before" and self.desk.state.has_differences
        )
        with suppress(Refusal):  # a name that cannot be seated is refused at the start
            self._to_take.setText(self._what_to_take())

    def _what_to_take(self) -> str:
        return _(", ").join(
            advance.words(way.value())
            for field, way in zip(self.fields[: self._players], self._ways, strict=False)
            if (advance := self.desk.tables.to_collect(self.rules.value(), field.choice()))
        )

    def _named_in(self, field: NameField) -> Person | None:
        with suppress(Refusal):
            return field.meant()
        return None

    def tick(self) -> None:
        """Refresh if fees depend on the hour."""
        if self.desk.shop.fee_bands:
            self.refresh()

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
        first, ways = self._first_dealer % players, [each.value() for each in self._ways[:players]]
        fields, paid = self.fields[:players], (*ways[first:], *ways[:first])
        action = Start(
            table=self.name,
            profile=self.rules.value(),
            players=tuple(field.choice() for field in fields),
            first_dealer=first,
            paid=paid if self.desk.shop.collect == "before" else None,
        )

        def start(league: str | None) -> None:
            self.desk.do(action.model_copy(update={"competition": league}))
            table_steps.after_the_start(self.shell, self.name)

        known = [person.id if (person := self._named_in(field)) else 0 for field in fields]
        start_for_league(self.shell, self.rules.value(), known, start)

    def refuse(self, refusal: Refusal) -> None:
        say(self.message, refusal.cause(), "error")
        self.message.show()
