"""Dialogs for editing a person, merging a duplicate, and anonymising."""

from mjcalc.desk.core.who import Who
from mjcalc.desk.customers.actions.people import Anonymise, Merge, SavePerson
from mjcalc.desk.records import Details, Person
from mjcalc.i18n import _
from mjcalc.refusal import Refusal
from mjcalc.ui.shell import Shell
from mjcalc.ui.widgets.dialog import Dialog, ask, form
from mjcalc.ui.widgets.fields import Check, Field, LatinField, Picker, TextField
from mjcalc.ui.widgets.handlers import Handler
from mjcalc.ui.widgets.layout import STRETCH, column, label, row
from mjcalc.ui.widgets.newcomer_form import describe
from mjcalc.ui.widgets.people_picker import ask_who


def edit_person(
    shell: Shell, person: Person | None, name: str = "", then: Handler | None = None, why: str = ""
) -> None:
    """Edit a person, or add one if None. After saving, run `then`, or else show their page."""
    held = person or Details()
    names = [*(each.name for each in shell.desk.shop.price_classes), held.price_class]
    classes = [("", _("Standard")), *((name, name) for name in dict.fromkeys(names) if name)]
    fields: dict[str, tuple[str, Field]] = {
        "name": (_("Name"), TextField(held.name or name)),
        "reading": (_("Reading"), TextField(held.reading)),
        "nickname": (_("Nickname"), TextField(held.nickname, _("Shown on the wall and the TV"))),
        "number": (_("Member number"), TextField(held.number)),
        "phone": (_("Telephone"), LatinField(held.phone)),
        "born": (_("Date of birth"), LatinField(held.born.replace("-", "/"), "1990/4/1　H2.4.1")),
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
        typed = {key: field.value() for key, (_caption, field) in fields.items()}
        desk = shell.desk
        saved = desk.do(SavePerson(person=Who.of(person) if person else None, details=typed))
        if saved.notices:
            shell.warn(" ".join(saved.notices))
        then() if then else shell.go("customers", desk.customers.identified(saved.person).id)

    parts = [*fields.values()]
    Dialog(
        shell,
        person.shown if person else _("A new customer"),
        *([label(why, "warning", wrap=True)] if why else []),
        row(*((column(form(*half), STRETCH), 1) for half in (parts[:5], parts[5:])), gap=20),
        confirm=(_("Save"), save),
        width=900,
    ).open()


def ask_to_merge(shell: Shell, person: Person) -> None:
    def merge(choice: Who) -> None:
        if choice.id is None:
            raise Refusal("Choose another person to merge with.")
        shell.desk.do(Merge(person=Who.of(person), duplicate=choice))

    words = _("Pick the duplicate. Its visits and games pass to {name}. This cannot be undone.")
    ask_who(
        shell,
        shell.desk,
        _("Merge a duplicate"),
        _("Merge"),
        merge,
        label(words.format(name=describe(person)), wrap=True),
        known_only=True,
    )


def ask_to_anonymise(shell: Shell, person: Person) -> None:
    def anonymise() -> None:
        if notices := shell.desk.do(Anonymise(person=Who.of(person))).notices:
            shell.alarm("\n".join(notices))

    words = _(
        "The name and all other details are erased from the ledger and from the "
        "backups that the app keeps, also on the USB stick. Games and sales stay.\n\n"
        "The app cannot reach printed papers, saved PDF and Excel files, copies made by hand, "
        "a cloud drive's history, or a name that staff typed into a reason."
    )
    ask(
        shell,
        _("Anonymise {name}").format(name=person.shown),
        words,
        _("Anonymise"),
        anonymise,
    )
