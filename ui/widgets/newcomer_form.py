"""The fields for a new customer: name, reading, member number, price class and the age check."""

from PySide6.QtWidgets import QWidget

from mjcalc.desk.desk import Desk
from mjcalc.desk.records import Person
from mjcalc.i18n import _
from mjcalc.ui.widgets.dialog import form
from mjcalc.ui.widgets.fields import Check, LatinField, TextField
from mjcalc.ui.widgets.layout import column, label
from mjcalc.ui.widgets.name_field import SpokenField
from mjcalc.ui.widgets.segments import Segments


def describe(person: Person) -> str:
    """Return a person's name with enough detail to tell namesakes apart."""
    role = _("Staff") if person.role == "staff" else ""
    marks = [person.nickname, person.number or person.reading, role]
    return "  ".join(filter(None, [person.shown, *marks]))


class NewcomerForm(QWidget):
    def __init__(self, desk: Desk) -> None:
        super().__init__()
        self._desk = desk
        self.name, self.reading = SpokenField(), TextField(hint=_("To find them by あかさたな"))
        self.number = LatinField()
        self.number.on_enter(self.focusNextChild)  # a barcode reader ends with Enter
        classes = {"": _("Standard")} | {each.name: each.name for each in desk.shop.price_classes}
        self.price_class = Segments().offer(classes, "")
        self.checked = Check(_("ID and age checked"))
        self._namesakes = label(role="warning", wrap=True)
        fields = form(
            (_("Name"), self.name), (_("Reading"), self.reading), (_("Member number"), self.number)
        )
        self.setLayout(column(fields, self.price_class, self.checked, self._namesakes, gap=4))
        self.price_class.setVisible(len(classes) > 1)
        self.name.textChanged.connect(self._follow_name)

    def suggest(self, typed: str, reading: str) -> None:
        """Fill in a name, or a member number, that was searched for, unless one was typed here."""
        is_number = typed.isdigit()
        texts = ("", "", typed) if is_number else (typed, reading, "")
        for field, text in zip((self.name, self.reading, self.number), texts, strict=True):
            if not field.isModified():
                field.setText(text)

    def _follow_name(self) -> None:
        same = _(", ").join(map(describe, self._desk.customers.meant_by(self.name.text())[:3]))
        self._namesakes.setText(same and _("Already registered: {names}").format(names=same))
        if self.name.isModified() and not self.reading.isModified():
            self.reading.setText(self.name.reading)

    def details(self) -> dict[str, object]:
        return {
            "name": self.name.text(),
            "reading": self.reading.text(),
            "number": self.number.text(),
            "price_class": self.price_class.value(),
            "id_checked": self.checked.isChecked(),
        }
