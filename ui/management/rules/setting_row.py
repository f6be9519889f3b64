"""One setting's row in the editor. Its fields follow from how the setting is declared."""

from collections.abc import Callable, Sequence
from functools import partial
from typing import Any

from PySide6.QtCore import Qt
from PySide6.QtWidgets import QFrame, QLayout, QWidget

from mjcalc.desk.management.rule_draft import RuleDraft
from mjcalc.documents.plain import text_width
from mjcalc.documents.setting_words import value_words
from mjcalc.hand.tiles import COLOUR_NAMES, KINDS, Tile
from mjcalc.i18n import _
from mjcalc.rules.profile import Setting, settings
from mjcalc.rules.sections.tiles import special_entry, special_parts
from mjcalc.ui.widgets.button import Button
from mjcalc.ui.widgets.fields import Check, Field, NumberField, Picker, TextField, on_change
from mjcalc.ui.widgets.layout import STRETCH, Part, column, grid, label, narrow, row, say, set_role
from mjcalc.ui.widgets.rows_editor import Column, RowsEditor

_HALF_A_ROW = 16
"""The longest label, in narrow letters, of which two fit side by side in the smallest window."""


def _number(value: int | None, width: int = 0) -> NumberField:
    return NumberField(value, _("None"), signed=True, width=width)


def _without_blank_end(values: list[Any]) -> list[Any]:
    while values and values[-1] is None:
        values.pop()
    return values


def _coloured_tiles(names: Sequence[str]) -> RowsEditor:
    colours = [(colour, str(name)) for colour, name in COLOUR_NAMES.items() if colour != "plain"]
    tiles = [(None, "—"), *((Tile(kind).code, str(Tile(kind))) for kind in KINDS)]
    columns = [
        Column(_("Colour"), partial(Picker, colours), "gold"),
        Column(_("Tile"), partial(Picker, tiles)),
        Column(_("How many"), partial(Picker, [(count, str(count)) for count in (1, 2, 3, 4)]), 1),
    ]
    return RowsEditor(columns, map(special_parts, dict.fromkeys(names)))


class SettingRow(QFrame):
    def __init__(
        self,
        setting: Setting,
        draft: RuleDraft,
        edited: Callable[[], object],
        find: Callable[[str], object],
    ) -> None:
        super().__init__()
        self.setting, self._draft, self._edited = setting, draft, edited
        self.fields: list[Field] = []
        self.table: RowsEditor | None = None
        control, self._read = self._control(draft.values[setting.key])
        for field in self.fields:
            on_change(field, self._take)
        self.confirm = Button(_("Confirm this"), self._confirm)
        self._was, self.problem = label(role="warning", wrap=True), label(role="error", wrap=True)
        self._needs = label(wrap=True)
        self._needed = ""
        self.see_needed = Button(_("Show both"), lambda: find(self._needed), role="small")
        words = column(
            label(str(setting.about.label), "heading", wrap=True),
            label(str(setting.about.help), "muted", wrap=True),
            gap=0,
        )
        beside = setting.shape in ("switch", "number")
        top = row((words, 1), *([control] if beside else []), self.confirm)
        self.setLayout(
            column(
                top,
                *([] if beside else [control]),
                self._was,
                row((self._needs, 1), self.see_needed),
                self.problem,
                gap=4,
                margin=8,
            )
        )

    def _control(self, value: Any) -> tuple[QWidget | QLayout, Callable[[], object]]:
        """Builds the setting's input, and returns it with a function that reads its value."""
        about = self.setting.about
        match self.setting.shape:
            case "switch":
                self.fields = [Check(_("Yes"), value)]
            case "choice":
                self.fields = [
                    Picker(((each, str(words)) for each, words in about.choices.items()), value)
                ]
                narrow(self.fields[0])
            case "text":
                self.fields = [narrow(TextField(value))]
            case "number":
                self.fields = [_number(value, 96)]
                return row(self.fields[0], label(str(about.unit))), self.fields[0].value
            case "choices":
                self.fields = [
                    Check(str(words), each in value) for each, words in about.choices.items()
                ]
                widest = max(text_width(str(words)) for words in about.choices.values())
                return grid(self.fields, 1 if widest > _HALF_A_ROW else 2, 0), lambda: [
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
                    [
                        Column(str(head), partial(NumberField, signed=True))
                        for head in about.columns
                    ],
                    [(*each, *[None] * (len(about.columns) - len(each))) for each in value],
                )
                self.table.edited.connect(self._take)
                rows = self.table.value
                return self.table, lambda: list(map(_without_blank_end, rows()))
            case "tiles":
                self.table = _coloured_tiles(value)
                self.table.edited.connect(self._take)
                rows = self.table.value
                return self.table, lambda: [special_entry(*each) for each in rows() if each[1]]
        return self.fields[0], self.fields[0].value

    def take_focus(self) -> None:
        (self.table.add if self.table else self.fields[0]).setFocus(Qt.FocusReason.TabFocusReason)

    def _take(self) -> None:
        self._draft.set(self.setting.key, self._read())
        self._edited()

    def _confirm(self) -> None:
        self._draft.confirm(self.setting.key)
        self._edited()

    def show_state(self, problem: str, needed: str) -> None:
        """Shows the row's notes. `needed` is the key that leaves it without effect, or ""."""
        draft, key = self._draft, self.setting.key
        differs, assumed = draft.differs(key), key in draft.assumed and not needed
        was = draft.original.value(key)
        original = (
            "…"
            if self.setting.shape == "table" and len(was) > 3
            else value_words(self.setting, was)
        )
        notes = [
            f"{_('Changed. Originally:')} {original}" if differs else "",
            _("Not yet confirmed. Confirm it or change it.") if assumed else "",
        ]
        for shown, text in ((self._was, "　".join(filter(None, notes))), (self.problem, problem)):
            shown.setText(text)
            shown.setVisible(bool(text))
        if needed:
            words = _("No effect until “{other}” is changed.")
            say(
                self._needs,
                words.format(other=settings()[needed].about.label),
                "warning" if differs else "muted",
            )
        self._needed = needed
        for part in (self._needs, self.see_needed):
            part.setVisible(bool(needed))
        self.confirm.setVisible(assumed)
        set_role(self, "changed" if differs else "card")
