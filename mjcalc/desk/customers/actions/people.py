"""The list of customers and staff."""

from collections import Counter
from collections.abc import Iterator
from functools import partial
from typing import Annotated, Any, ClassVar

from pydantic import Field, StrictBool, StrictInt

from mjcalc.desk.core.action import Action, Answer
from mjcalc.desk.core.context import ActionContext
from mjcalc.desk.core.who import Who
from mjcalc.desk.floor.actions.reservations import forget_reservations
from mjcalc.desk.floor.actions.visits import ForPerson
from mjcalc.documents.figures import Money
from mjcalc.i18n import _
from mjcalc.ledger.file.backups import forget_in_kept_copies
from mjcalc.ledger.file.store import Ledger
from mjcalc.ledger.money import accounts, tickets
from mjcalc.ledger.people import people, visits
from mjcalc.ledger.people.cautions import Cautions, load_cautions, save_cautions
from mjcalc.ledger.people.customer_import import import_customers
from mjcalc.ledger.people.people import Details, Person
from mjcalc.refusal import Refusal
from mjcalc.validation import MAX_NOTE


class Saved(Answer):
    person: str
    """Their id."""


class Imported(Answer):
    added: int
    completed: int
    known: int


class SavePerson(Action):
    """Without `person`, adds one. Names may repeat; numbers may not."""

    do = "save-person"
    answer: ClassVar[type[Answer]] = Saved

    person: Who | None = None
    details: dict[str, Any]

    def book(self, context: ActionContext) -> Saved:
        ledger = context.ledger
        known = context.person(self.person) if self.person else None
        before = known.details if known else Details()
        details = Details.parse(before.model_dump() | self.details)
        if known and known.anonymised:
            raise Refusal("An anonymised person cannot be changed.")
        if not details.name and (known is None or before.name):
            raise Refusal("Please give a name.")
        if (details.role, details.price_class) != (before.role, before.price_class):
            context.require_manager()  # either changes what they are charged
            if known:
                context.note(self.do, 0, _("Role or price class"), person=known.id)
        if known and before.role == "staff" and details.name != before.name:
            context.require_manager()  # all that they booked would show under the new name
            words = _("Renamed from {name}").format(name=before.name)
            context.note(self.do, 0, words, person=known.id)
        if people.number_key(details.number) != people.number_key(before.number):
            _take_number(context, details.number, known)
        if known:
            people.update_person(ledger, known.id, details)
        context.changed.everything = True
        person = known or people.get_person(ledger, people.add_person(ledger, details))
        return Saved(person=person.uid)


def _take_number(context: ActionContext, number: str, taker: Person | None) -> None:
    """Another's number is refused. That of another's merged duplicate is asked about."""
    for other in people.numbered(context.ledger, number):
        if people.number_key(other.number) == people.number_key(number):
            raise Refusal(
                "{name} already has the number {number}.", name=other.shown, number=other.number
            )
        if taker is None or other.id != taker.id:
            words = _(
                "Since a merge, the card numbered {number} finds {name}. "
                "If you go on, it will find this person instead."
            )
            context.warnings.append(words.format(number=number, name=other.shown))
            people.release_number(context.ledger, number)


class MarkPerson(Action):
    """What the door knows of someone. A new name is a new customer, and the rest stays as it is."""

    do = "person"
    answer: ClassVar[type[Answer]] = Saved

    name: Who
    barred: StrictBool | None = None
    not_with: Annotated[tuple[Who, ...], Field(max_length=100)] | None = None
    id_checked: StrictBool | None = None
    briefed: StrictBool = False
    on_board: StrictBool | None = None

    def book(self, context: ActionContext) -> Saved:
        ledger = context.ledger
        person, before = context.known_or_new(self.name), load_cautions(ledger)
        own, barred, apart = {person.id}, before.barred, before.apart
        if self.barred is not None:
            barred = barred | own if self.barred else barred - own
        if self.not_with is not None:
            others = {context.known_or_new(who).id for who in self.not_with}
            if own & others:
                raise Refusal("{name} appears twice.", name=person.shown).at_field("not_with")
            apart = frozenset(pair for pair in apart if person.id not in pair).union(
                frozenset((person.id, other)) for other in others
            )
        if self.id_checked is not None:
            people.update_person(
                ledger, person.id, person.details.changed(id_checked=self.id_checked)
            )
        briefed = before.briefed | own if self.briefed else before.briefed
        named = before.on_board
        if self.on_board is not None:
            named = named | own if self.on_board else named - own
        save_cautions(ledger, Cautions(barred=barred, apart=apart, briefed=briefed, on_board=named))
        context.changed.everything = True
        return Saved(person=person.uid)


class Merge(ForPerson):
    """`person` gains the duplicate's visits, and any detail that they lacked."""

    do = "merge"

    duplicate: Who

    def book(self, context: ActionContext) -> Answer:
        ledger, stays, gone = (
            context.ledger,
            context.person(self.person),
            context.person(self.duplicate),
        )
        if gone.id == stays.id:
            raise Refusal("Choose another person to merge with.")
        if all(visits.current_visit(ledger, person.id) for person in (gone, stays)):
            raise Refusal("Both are in the shop. Merge them once one has left.")
        if stays.anonymised:
            raise Refusal("An anonymised person cannot be changed.")
        context.require_manager()
        filled = {key: value or getattr(gone, key) for key, value in stays.details}
        filled["note"] = "\n".join(dict.fromkeys([stays.note, gone.note]))[:MAX_NOTE]
        people.merge(ledger, gone.id, stays.id)
        save_cautions(ledger, load_cautions(ledger).replacing(gone.id, stays.id))
        people.update_person(ledger, stays.id, Details.parse(filled))
        context.changed.everything = True
        return Answer()


class Anonymise(ForPerson):
    do = "anonymise"

    def book(self, context: ActionContext) -> Answer:
        ledger, known = context.ledger, context.person(self.person)
        if visits.current_visit(ledger, known.id):
            raise Refusal("{name} is still in the shop.", name=known.shown)
        context.require_manager()
        due, held = accounts.account(ledger, known.id).due, tickets.held(ledger, known.id)
        if due or held:
            words = _("{name} still has {yen} on account, and tickets: {count}.")
            context.warnings.append(words.format(name=known.shown, yen=Money(due), count=held))
        people.erase(ledger, [known.uid])
        save_cautions(ledger, load_cautions(ledger).replacing(known.id, None))
        forget_reservations(context, known.id)
        context.afterwards.append(partial(_forget_elsewhere, ledger))
        context.changed.everything = True
        return Answer()


def _forget_elsewhere(ledger: Ledger) -> Iterator[str]:
    ledger.empty_log()
    for path in forget_in_kept_copies(ledger):
        yield _("{path} could not be changed, and may still hold the name.").format(path=path)


class ImportCustomers(Action):
    do = "import-customers"
    answer: ClassVar[type[Answer]] = Imported

    rows: Annotated[tuple[tuple[StrictInt, Details], ...], Field(max_length=100_000)]
    """Each with its line in the list, for messages."""

    def book(self, context: ActionContext) -> Imported:
        for _line, details in self.rows:
            if not details.name:
                raise Refusal("Please give a name.")
            if details.role != "customer" or details.price_class:
                context.require_manager()
        done = Counter(planned.action for planned in import_customers(context.ledger, self.rows))
        context.changed.everything = True
        return Imported(added=done["add"], completed=done["complete"], known=done["known"])
