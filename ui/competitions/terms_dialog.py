"""The dialog that sets a competition up, or changes it."""

from collections.abc import Callable
from typing import Any, Literal
from uuid import uuid4

from PySide6.QtWidgets import QWidget

from mjcalc.competition.terms import Terms
from mjcalc.desk.competitions.actions.organising import SetUp
from mjcalc.documents.competitions.standings import measure_names
from mjcalc.i18n import _
from mjcalc.shop.calendar import Period
from mjcalc.ui.shell import Shell
from mjcalc.ui.widgets.day_field import DayField
from mjcalc.ui.widgets.dialog import Dialog, form
from mjcalc.ui.widgets.fields import Check, NumberField, Picker, TextField
from mjcalc.ui.widgets.layout import STRETCH, column, label, narrow, scrolled

Kind = Literal["tournament", "league", "race"]
_USUAL_MINUTES, _USUAL_RUN = 50, 5


def kind_of(terms: Terms) -> Kind:
    return "race" if terms.is_race else "league" if terms.league else "tournament"


def kind_names() -> dict[Kind, str]:
    return {"tournament": _("Tournament"), "league": _("League"), "race": _("Race")}


class TermsDialog(Dialog):
    """Starts from `given`, if any. With `uid` it changes that competition, or else adds one."""

    def __init__(
        self,
        shell: Shell,
        kind: Kind,
        saved: Callable[[str], object],
        given: Terms | None = None,
        uid: str | None = None,
    ) -> None:
        desk, month = shell.desk, Period.month_of(shell.desk.state.today())
        self._desk, self._kind, self._saved, self._uid = desk, kind, saved, uid or str(uuid4())
        own = given or Terms(name=kind_names()[kind], profile=desk.tables.usual_rule_set() or "-")
        offered = {id_: each.title for id_, each in desk.management.rule_sets().items()}
        ties = {
            (): _("Share the rank"),
            ("tops",): _("More first places"),
            ("place",): _("Better average place"),
            ("earlier",): _("The stage before"),
        }
        self.name = TextField(own.name)
        self.rules = narrow(Picker(({own.profile: own.profile} | offered).items(), own.profile))
        self.measure = Picker(measure_names().items(), own.measure)
        self.ties = Picker(({own.ties: ", ".join(own.ties)} | ties).items(), own.ties)
        self.run, self.least = NumberField(own.run or _USUAL_RUN), NumberField(own.min_games)
        self.fee = NumberField(own.entry_fee or None, _("None"))
        self.minutes = NumberField(own.minutes if given else _USUAL_MINUTES, _("None"))
        self.game_fees = Check(_("Also charge the usual game fees"), own.game_fees)
        self.first = DayField((uid and own.first) or month.first)
        self.last = DayField((uid and own.last) or month.last)
        self.monthly = Check(_("Repeat each month, with no last day"), own.monthly or not given)
        by_kind: dict[Kind, list[tuple[str, QWidget]]] = {
            "tournament": [(_("Entry fee"), self.fee), (_("Minutes a game"), self.minutes)],
            "league": [(_("Entry fee"), self.fee)],
            "race": [(_("First day"), self.first), (_("Last day"), self.last), ("", self.monthly)],
        }
        self._form = form(
            (_("Title"), self.name),
            (_("Rules"), self.rules),
            *by_kind[kind],
            *[("", self.game_fees)] * (kind != "race"),
            (_("Ranked by"), self.measure),
            (_("Games in a run"), self.run),
            (_("Least games"), self.least),
            (_("In a tie"), self.ties),
        )
        law = label(_("The law forbids a prize or a discount for results."), "muted", wrap=True)
        body = scrolled(column(self._form, law, STRETCH))
        confirm = _("Save"), self._save
        super().__init__(
            shell, kind_names()[kind], (body, 1), confirm=confirm, width=820, tall=True
        )
        self.measure.on_pick(self._show_rows)
        self.monthly.toggled.connect(self._show_rows)
        self._show_rows()
        self.name.selectAll()

    def _show_rows(self) -> None:
        self._form.setRowVisible(self.run, self.measure.value() == "best-run")
        self.last.setEnabled(not self.monthly.value())

    def _save(self) -> None:
        measure, monthly = self.measure.value(), self.monthly.value()
        keys: dict[str, Any] = {
            "name": self.name.text(),
            "profile": self.rules.value(),
            "measure": measure,
            "run": self.run.value() if measure == "best-run" else None,
            "min_games": self.least.value() or 0,
            "ties": self.ties.value(),
        }
        if self._kind == "race":
            last = None if monthly else self.last.value()
            keys |= {"from": self.first.value(), "to": last, "monthly": monthly}
        else:
            keys |= {"entry_fee": self.fee.value() or 0, "game_fees": self.game_fees.value()}
            is_league = self._kind == "league"
            keys |= {"league": is_league, "minutes": None if is_league else self.minutes.value()}
        self._desk.do(SetUp(competition=self._uid, **keys))
        self._saved(self._uid)
