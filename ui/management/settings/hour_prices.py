"""Editors for prices that depend on the clock: private-table plans, and fees by day and time."""

from collections.abc import Sequence
from functools import partial
from typing import Any

from PySide6.QtWidgets import QFrame, QWidget

from mjcalc.documents.figures import Money
from mjcalc.i18n import _
from mjcalc.refusal import Refusal
from mjcalc.rules.profile import Profile
from mjcalc.shop.prices import FeeBand
from mjcalc.shop.rental_plans import Plan
from mjcalc.ui.widgets.button import Button
from mjcalc.ui.widgets.fields import Field, NumberField, Picker, TextField, on_change
from mjcalc.ui.widgets.layout import STRETCH, column, discard, label, narrow, row
from mjcalc.ui.widgets.rows_editor import Column, RowsEditor

_EVERY_DAY = (0, 1, 2, 3, 4, 5, 6)


def _time(value: str) -> Picker:
    halves = (f"{half // 2:02}:{half % 2 * 30:02}" for half in range(49))
    return Picker(((time, time) for time in sorted({*halves, value})), value)


def _hours() -> list[Column]:
    return [Column(_("From"), _time, "00:00", 2), Column(_("Until"), _time, "24:00", 2)]


def _days(value: tuple[int, ...]) -> Picker:
    names = _("Mon Tue Wed Thu Fri Sat Sun").split()
    usual = [(0, 1, 2, 3, 4), (0, 1, 2, 3), (5, 6), (4, 5, 6), *((day,) for day in _EVERY_DAY)]
    named = {days: " ".join(names[day] for day in days) for days in (*usual, value)}
    return Picker(({_EVERY_DAY: ""} | named | {_EVERY_DAY: _("Every day")}).items(), value)


class FeeBands(RowsEditor):
    def __init__(self, bands: Sequence[FeeBand], rule_sets: Sequence[Profile]) -> None:
        titles = {band.profile: band.profile for band in bands}
        titles |= {"": _("All rules")} | {each.id: each.title for each in rule_sets}
        super().__init__(
            [
                Column(_("Rules"), partial(Picker, titles.items()), "", 3),
                Column(_("Days"), _days, _EVERY_DAY, 3),
                *_hours(),
                Column(_("Game fee, yen"), NumberField, share=2),
            ],
            [(each.profile, each.days, each.begins, each.ends, each.game_fee) for each in bands],
        )

    def typed(self) -> list[dict[str, Any]]:
        keys = ("profile", "days", "from", "to", "game_fee")
        return [dict(zip(keys, values, strict=True)) for values in self.value()]


class _PlanCard(QFrame):
    def __init__(self, plan: Plan | None, tax_rate: int, remove: Button) -> None:
        super().__init__()
        self._tax_rate, self._rounds_once = tax_rate, bool(plan and plan.rounds_once)
        payers = [("table", _("A table")), ("person", _("A person"))]
        captions = (_("Item name"), _("Priced for"), _("Yen an hour"), _("Rounded up to, minutes"))
        self.fields: dict[str, Field] = {
            "name": TextField(plan.name if plan else _("Private")),
            "per": Picker(payers, plan and plan.per),
            "hourly": NumberField(plan.hourly if plan else None),
            "unit": NumberField(plan.unit if plan else 30),
        }
        self.bands = RowsEditor(
            [*_hours(), Column(_("Yen an hour"), NumberField, share=2)],
            [(each.begins, each.ends, each.hourly) for each in (plan.bands if plan else ())],
            _("＋ Time band"),
        )
        self.packs = RowsEditor(
            [Column(_("Pack, minutes"), NumberField), Column(_("Yen, with tax"), NumberField)],
            [(each.minutes, each.yen) for each in (plan.packs if plan else ())],
            _("＋ Pack"),
        )
        self._cap = label(role="warning", wrap=True)
        cells = [
            (column(narrow(label(caption, "muted")), narrow(field), gap=2), 1)
            for caption, field in zip(captions, self.fields.values(), strict=True)
        ]
        self.setProperty("role", "card")
        self.setLayout(
            column(
                row(*cells, column(STRETCH, remove)), self.bands, self.packs, self._cap, margin=8
            )
        )
        for field in self.fields.values():
            on_change(field, self._show_cap)
        for editor in (self.bands, self.packs):
            editor.edited.connect(self._show_cap)
        self._show_cap()

    def typed(self) -> dict[str, Any]:
        return {key: field.value() for key, field in self.fields.items()} | {
            "bands": [{"from": a, "to": b, "hourly": yen} for a, b, yen in self.bands.value()],
            "packs": [{"minutes": minutes, "yen": yen} for minutes, yen in self.packs.value()],
            "rounds_once": self._rounds_once,
        }

    def _show_cap(self) -> None:
        try:
            cap = Plan.parse(self.typed()).over_the_legal_cap(self._tax_rate)
        except Refusal:  # half typed; saving says what is missing
            cap = None
        words = _("This is above the legal cap of {yen} an hour, for automatic tables.")
        self._cap.setText(words.format(yen=Money(cap or 0)))
        self._cap.setVisible(cap is not None)


class Plans(QWidget):
    def __init__(self, plans: Sequence[Plan], tax_rate: int) -> None:
        super().__init__()
        self.cards: list[_PlanCard] = []
        self._tax_rate, self._list = tax_rate, column()
        add = Button(_("＋ Plan"), partial(self._add, None))
        self.setLayout(column(self._list, row(add, STRETCH)))
        for plan in plans:
            self._add(plan)

    def typed(self) -> list[dict[str, Any]]:
        return [card.typed() for card in self.cards]

    def _add(self, plan: Plan | None) -> None:
        def remove() -> None:
            self.cards.remove(card)
            discard(card)

        card = _PlanCard(plan, self._tax_rate, Button(_("Remove"), remove, role="danger"))
        self.cards.append(card)
        self._list.addWidget(card)
