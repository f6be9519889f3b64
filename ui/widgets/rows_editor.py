"""An editor for a short list whose rows can be added, changed and removed."""

from collections.abc import Callable, Iterable, Sequence
from functools import partial
from typing import Any, NamedTuple

from PySide6.QtCore import QTimer, Signal
from PySide6.QtWidgets import QScrollArea, QWidget

from mjcalc.i18n import _
from mjcalc.ui.widgets.button import Button
from mjcalc.ui.widgets.fields import Field, TextField, on_change
from mjcalc.ui.widgets.handlers import lineage
from mjcalc.ui.widgets.layout import STRETCH, column, discard, holder, label, narrow, row


class Column(NamedTuple):
    """A column: its title, a maker of its field, a new row's value, and its share of the width."""

    title: str
    field: Callable[[Any], Field]
    blank: object = None
    share: int = 1


class RowsEditor(QWidget):
    edited = Signal()

    def __init__(
        self, columns: Sequence[Column], rows: Iterable[Sequence[object]], add: str = ""
    ) -> None:
        super().__init__()
        self._columns = columns
        self.rows: dict[QWidget, list[Field]] = {}
        self._list = column(gap=4)
        self._heads = self._line([label(each.title, "muted") for each in columns], label())
        self.add = Button(add or _("＋ Add a row"), self._add_blank)
        self.setLayout(column(self._heads, self._list, row(self.add, STRETCH), gap=4))
        for values in rows:
            self._add(values)
        self._heads.setVisible(bool(self.rows))

    def value(self) -> list[list[Any]]:
        """Return each row's values, leaving out rows that are still blank."""
        typed = ([field.value() for field in fields] for fields in self.rows.values())
        return [values for values in typed if values != [each.blank for each in self._columns]]

    def _line(self, cells: Sequence[QWidget], last: QWidget) -> QWidget:
        last.setFixedWidth(44)
        return holder(
            row(
                *(
                    (narrow(cell), each.share)
                    for cell, each in zip(cells, self._columns, strict=True)
                ),
                last,
                gap=6,
            )
        )

    def _add(self, values: Sequence[object]) -> list[Field]:
        fields = [each.field(value) for each, value in zip(self._columns, values, strict=True)]
        remove = Button("×", int, role="small")
        line = self._line(fields, remove)
        remove.handler = partial(self._remove, line)
        for field in fields:
            on_change(field, self.edited.emit)
            if isinstance(field, TextField):
                field.setCursorPosition(0)  # so that a long text shows its start
        self.rows[line] = fields
        self._list.addWidget(line)
        return fields

    def _add_blank(self) -> None:
        fields = self._add([each.blank for each in self._columns])
        self._heads.show()
        fields[0].setFocus()
        for area in (each for each in lineage(self) if isinstance(each, QScrollArea)):
            QTimer.singleShot(0, self, partial(area.ensureWidgetVisible, self.add))  # once laid out

    def _remove(self, line: QWidget) -> None:
        del self.rows[line]
        discard(line)
        self.edited.emit()
