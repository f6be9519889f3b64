"""The settings of one draft: by group, by search, or those that need a look."""

from functools import partial

from PySide6.QtWidgets import QWidget

from mjcalc.desk.drafts.rule_draft import RuleDraft
from mjcalc.desk.records import search_key
from mjcalc.documents.papers.rule_sheet import penalty_names
from mjcalc.i18n import _
from mjcalc.refusal import Refusal
from mjcalc.rules.profile import SECTIONS, Setting, settings
from mjcalc.ui.rules.setting_row import SettingRow
from mjcalc.ui.rules.try_out import TryOut
from mjcalc.ui.widgets.button import Button
from mjcalc.ui.widgets.fields import NumberPad, Picker, TextField
from mjcalc.ui.widgets.layout import (
    STRETCH,
    Part,
    Slot,
    between,
    column,
    grid,
    holder,
    label,
    row,
    scrolled,
)
from mjcalc.ui.widgets.rows_editor import Column, RowsEditor


def _matches(setting: Setting, query: str) -> bool:
    about = setting.about
    words = (
        setting.key,
        *about.label,
        *about.help,
        *(text for choice in about.choices.values() for text in choice),
    )
    return any(query in search_key(text) for text in words)


class Editor(QWidget):
    def __init__(self, draft: RuleDraft) -> None:
        super().__init__()
        self.draft = draft
        self.rows: dict[str, SettingRow] = {}
        self._group = "assumed" if draft.assumed else "game"
        self.query = TextField(hint=_("Search the settings"))
        self.query.typing.connect(self._list)
        self._titles = {
            "assumed": _("Assumed"),
            "changed": _("Changed"),
            "problems": _("To put right"),
            **{section: str(title) for section, title in SECTIONS.items()},
            "rulings": _("Rulings"),
        }
        self._groups = {
            group: Button(title, partial(self.open, group), role="small")
            for group, title in self._titles.items()
        }
        self._body, self.try_out = Slot(), TryOut()
        self._scroll = scrolled(column(self._body))
        self.problem = label(role="error", wrap=True)
        listed = scrolled(column(grid(self._groups.values(), 2, 4), STRETCH))
        groups = between(holder(column(self.query, self.problem, (listed, 1))), 240, 290)
        side = scrolled(column(self.try_out, row(STRETCH, NumberPad(), STRETCH), STRETCH))
        self.setLayout(row((groups, 1), (self._scroll, 2), (between(side, 300, 350), 1)))
        self._list()

    def open(self, group: str) -> None:
        self._group = group
        self.query.clear()
        self._list()

    def _keys(self, group: str) -> list[str]:
        draft = self.draft
        if group == "problems":
            return list(draft.problems())
        return [
            key
            for key, setting in settings().items()
            if setting.section == group
            or (group == "assumed" and key in draft.assumed)
            or (group == "changed" and draft.differs(key))
        ]

    def _list(self) -> None:
        query = search_key(self.query.typed)
        keys = (
            [key for key, each in settings().items() if _matches(each, query)]
            if query
            else self._keys(self._group)
        )
        keys.sort(key=lambda key: settings()[key].shape == "table")  # long, so it goes last
        self.rows = {key: SettingRow(settings()[key], self.draft, self._show_state) for key in keys}
        parts: list[Part] = list(self.rows.values()) or [label(_("Nothing was found."), "muted")]
        if self._group == "rulings" and not query:
            parts = [
                label(
                    _("What staff look up during a game. These are on the wall sheet too."),
                    "muted",
                    wrap=True,
                ),
                self._rulings(),
            ]
        for group, button in self._groups.items():
            button.choose(group == self._group and not query)
        self._body.put(column(*parts, STRETCH, gap=6))
        self._scroll.verticalScrollBar().setValue(0)
        self._show_state()

    def _rulings(self) -> RowsEditor:
        penalties = [(penalty, name or _("None")) for penalty, name in penalty_names().items()]
        columns = [
            Column(_("Topic"), TextField, "", 3),
            Column(_("Entry"), TextField, "", 6),
            Column(_("Costs"), partial(Picker, penalties), "nothing", 3),
        ]
        table = RowsEditor(columns, self.draft.rulings)

        def take() -> None:
            self.draft.rulings = table.value()

        table.edited.connect(take)
        return table

    def _show_state(self) -> None:
        problems = self.draft.problems()
        for key, setting_row in self.rows.items():
            setting_row.show_state(problems.get(key, ""))
        for group in ("assumed", "changed", "problems"):
            count = len(problems if group == "problems" else self._keys(group))
            self._groups[group].setText(f"{self._titles[group]} {count}")
        try:
            self.try_out.show_rules(self.draft.profile())
            self.problem.clear()
        except Refusal as refusal:
            self.try_out.show_rules(None)
            self.problem.setText(refusal.cause())
