"""One setting in the editor. Its fields follow from how the setting is declared."""

from collections.abc import Callable
from typing import Any

from PySide6.QtWidgets import QFrame, QLayout, QWidget

from mjcalc.desk.drafts.rule_draft import RuleDraft
from mjcalc.documents.papers.rule_sheet import value_words
from mjcalc.i18n import _
from mjcalc.rules.profile import Setting
from mjcalc.ui.widgets.button import Button
from mjcalc.ui.widgets.fields import Check, Field, NumberField, Picker, on_change
from mjcalc.ui.widgets.layout import STRETCH, Part, column, grid, label, narrow, row, set_role
from mjcalc.ui.widgets.rows_editor import Column, RowsEditor


def _number(value: int | None, width: int = 0) -> NumberField:
    return NumberField(value, _("None"), signed=True, width=width)


def _without_blank_end(values: list[Any]) -> list[Any]:
    while values and values[-1] is None:
        values.pop()
    return values


class SettingRow(QFrame):
    def __init__(self, setting: Setting, draft: RuleDraft, edited: Callable[[], object]) -> None:
        super().__init__()
        self.setting, self._draft, self._edited = setting, draft, edited
        self.fields: list[Field] = []
        self.table: RowsEditor | None = None
        control, self._read = self._control(draft.values[setting.key])
        for field in self.fields:
            on_change(field, self._take)
        self.confirm = Button(_("Confirm this"), self._confirm)
        self._was, self.problem = label(role="warning", wrap=True), label(role="error", wrap=True)
        words = column(
            label(str(setting.about.label), "heading", wrap=True),
            label(str(setting.about.help), "muted", wrap=True),
            gap=0,
        )
        beside = setting.shape in ("switch", "number")
        top = row((words, 1), *([control] if beside else []), self.confirm)
        self.setLayout(
            column(top, *([] if beside else [control]), self._was, self.problem, gap=4, margin=8)
        )

    def _control(self, value: Any) -> tuple[QWidget | QLayout, Callable[[], object]]:
        about = self.setting.about
        match self.setting.shape:
            case "switch":
                self.fields = [Check(_("Yes"), value)]
            case "choice":
                self.fields = [
                    Picker(((each, str(words)) for each, words in about.choices.items()), value)
                ]
                narrow(self.fields[0])
            case "number":
                self.fields = [_number(value, 120)]
                return row(self.fields[0], label(str(about.unit))), self.fields[0].value
            case "choices":
                self.fields = [
                    Check(str(words), each in value) for each, words in about.choices.items()
                ]
                return grid(self.fields, 2, 0), lambda: [
                    each
                    for each, field in zip(about.choices, self.fields, strict=True)
                    if field.value()
                ]
            case "row":
                self.fields = [
                    _number(value[index] if index < len(value) else None, 84)
                    for index in range(len(about.columns))
                ]
                cells: list[Part] = [
                    column(label(str(head), "muted"), field, gap=0)
                    for head, field in zip(about.columns, self.fields, strict=True)
                ]
                return row(*cells, STRETCH), lambda: _without_blank_end(
                    [field.value() for field in self.fields]
                )
            case "table":
                self.table = RowsEditor(
                    [Column(str(head), NumberField) for head in about.columns], value
                )
                self.table.edited.connect(self._take)
                return self.table, self.table.value
        return self.fields[0], self.fields[0].value

    def _take(self) -> None:
        self._draft.set(self.setting.key, self._read())
        self._edited()

    def _confirm(self) -> None:
        self._draft.confirm(self.setting.key)
        self._edited()

    def show_state(self, problem: str) -> None:
        draft, key = self._draft, self.setting.key
        differs, assumed = draft.differs(key), key in draft.assumed
        original = "" if self.table else value_words(self.setting, draft.original.value(key))
        notes = [
            f"{_('Changed. Originally:')} {original}" if differs else "",
            _("Assumed. Confirm it or change it.") if assumed else "",
        ]
        for shown, text in ((self._was, "　".join(filter(None, notes))), (self.problem, problem)):
            shown.setText(text)
            shown.setVisible(bool(text))
        self.confirm.setVisible(assumed)
        set_role(self, "changed" if differs else "card")
