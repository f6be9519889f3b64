"""Changing a person's details, merging two records, and anonymising."""

from functools import partial

from mjcalc.desk.visitors import Choice
from mjcalc.i18n import _
from mjcalc.ledger.people.people import Details, Person
from mjcalc.refusal import Refusal
from mjcalc.ui.shell import Shell
from mjcalc.ui.widgets.dialog import Dialog, ask, form
from mjcalc.ui.widgets.fields import Check, Field, Picker, TextField
from mjcalc.ui.widgets.layout import label
from mjcalc.ui.widgets.people_picker import ask_who, describe


def edit_person(shell: Shell, person: Person | None, name: str = "") -> None:
    held = person or Details()
    classes = [
        ("", _("Standard")),
        *((each.name, each.name) for each in shell.desk.shop.price_classes),
    ]
    fields: dict[str, tuple[str, Field]] = {
        "name": (_("Name"), TextField(held.name or name)),
        "reading": (_("Reading"), TextField(held.reading)),
        "number": (_("Member number"), TextField(held.number)),
        "id_checked": ("", Check(_("ID and age checked"), held.id_checked)),
        "role": (
            _("Kind"),
            Picker([("customer", _("Customers")), ("staff", _("Staff"))], held.role),
        ),
        **(
            {"price_class": (_("Price classes"), Picker(classes, held.price_class))}
            if len(classes) > 1
            else {}
        ),
        "note": (_("Note"), TextField(held.note)),
    }

    def save() -> None:
        typed = Details.parse(
            {"price_class": held.price_class}
            | {key: field.value() for key, (_caption, field) in fields.items()}
        )
        shell.go("customers", shell.desk.customers.save(person.id if person else None, typed))

    Dialog(
        shell,
        person.shown if person else _("＋ New customer"),
        form(*fields.values()),
        confirm=(_("Save"), save),
        width=560,
    ).open()


def ask_to_merge(shell: Shell, person: Person) -> None:
    def merge(choice: Choice) -> None:
        if choice.person is None:
            raise Refusal("Choose another person to merge with.")
        shell.desk.customers.merge(choice.person, person.id)

    words = _("Pick the duplicate. Its visits and games pass to {name}. This cannot be undone.")
    ask_who(
        shell,
        shell.desk,
        _("Merge a duplicate"),
        _("Merge"),
        merge,
        label(words.format(name=describe(person)), wrap=True),
    )


def ask_to_anonymise(shell: Shell, person: Person) -> None:
    words = _("The name, reading, number and note are erased for good. Games and sales stay.")
    ask(
        shell,
        _("Anonymise {name}").format(name=person.shown),
        words,
        _("Anonymise"),
        partial(shell.desk.customers.anonymise, person.id),
    )
