"""Adding, changing, merging and anonymising people."""

from collections.abc import Iterator
from functools import partial
from pathlib import Path
from typing import Annotated, Any, ClassVar

from pydantic import Field, StrictBool

from mjcalc.desk.core.action import Action, Answer
from mjcalc.desk.core.context import ActionContext
from mjcalc.desk.core.who import Who
from mjcalc.desk.floor.actions.reservations import cancel_reservations_of
from mjcalc.desk.floor.actions.visits import ForPerson
from mjcalc.documents.figures import Money
from mjcalc.i18n import N_, _
from mjcalc.ledger.file.copies import forget_in_copies
from mjcalc.ledger.file.store import Ledger
from mjcalc.ledger.money import accounts, tickets
from mjcalc.ledger.people import people, visits
from mjcalc.ledger.people.asides import keep_aside
from mjcalc.ledger.people.cautions import Cautions, book_briefing, book_cautions, load_cautions
from mjcalc.ledger.people.people import Details, Person
from mjcalc.ledger.play import games
from mjcalc.ledger.shop.terms import latest_shop
from mjcalc.refusal import Refusal
from mjcalc.shop.safeguards import MANAGER, Guard
from mjcalc.validation import MAX_NOTE

LIFTING = Guard("lift-caution", N_("Lifting a ban or a keep-apart"), by_default=True)
EXPORTING = Guard("export-customers", N_("Saving customers' details to a file"), by_default=True)


class Saved(Answer):
    person: str
    """The person's uid."""


class SavePerson(Action):
    """Changes a person's `details`, or without `person` adds one. The details are `name`,
    `nickname`, `reading`, `number`, `phone`, `born`, `note`, `id_checked`, `role` and
    `price_class`. The last two and a clerk's name need the PIN. Names may repeat, but numbers may
    not.
    """

    do = "save-person"
    if_owing = Guard("rename-debtor", N_("Renaming someone with an open account"), by_default=True)
    if_cautioned = LIFTING
    listed_as = N_("Person changed")
    counts_against_clerk = False
    unlogged = ("details",)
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
            context.require(MANAGER)  # either changes what they are charged
            if known:
                context.note(self.do, 0, _("Role or price class"), person=known.id)
                _tell_which_fee_holds(context, known)
        if known and before.name:
            self._guard_renaming(context, known, details)
        if people.number_key(details.number) != people.number_key(before.number):
            take_number(context, details.number, known)
        if known:
            people.update_person(ledger, known.id, details)
        context.changed.everything = True
        person = known or people.get_person(ledger, people.add_person(ledger, details))
        return Saved(person=person.uid)

    def _guard_renaming(self, context: ActionContext, known: Person, new: Details) -> None:
        """Guards and lists a change of name or number that could hide who someone is."""
        ledger, is_renamed = context.ledger, new.name != known.name
        if not is_renamed and people.number_key(new.number) == people.number_key(known.number):
            return
        cautions = load_cautions(ledger)
        reasons = (
            (MANAGER, known.role == "staff" and is_renamed),  # their entries would follow the name
            (self.if_owing, accounts.account(ledger, known.id).due),
            (self.if_cautioned, known.id in cautions.barred or cautions.not_with(known.id)),
        )
        if guards := [guard for guard, applies in reasons if applies]:
            for guard in guards:
                context.require(guard)
            words = _("Renamed") if is_renamed else _("Member number")
            noted = context.note(self.do, 0, words, person=known.id)
            was = known.name if is_renamed else known.number
            keep_aside(ledger, noted, known.id, was and _("(was {name})").format(name=was))

    def arguments(self, context: ActionContext) -> dict[str, Any]:
        """Returns the keys to log, with the values of identifying details blanked."""
        kept = ("role", "price_class", "id_checked")
        details = {key: value if key in kept else None for key, value in self.details.items()}
        return super().arguments(context) | {"details": details}


def _tell_which_fee_holds(context: ActionContext, person: Person) -> None:
    ledger, visit = context.ledger, visits.current_visit(context.ledger, person.id)
    for stored in games.load_games(ledger, games.open_games(ledger)).values():
        for seat in (seat for seat in stored.seats if seat.payer == visit):
            words = _(
                "Game No. {number} keeps its fee of {yen}. The new price holds from the next."
            )
            context.tell(words.format(number=stored.number, yen=Money(seat.fee)))


def take_number(context: ActionContext, number: str, taker: Person | None) -> None:
    """Refuses a member number that is another's, and warns if it was another's duplicate's."""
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
    """Notes what matters at a person's admission, and leaves the rest as it is. `not_with` is
    everyone kept apart from them, `briefed` says that the rules were explained, and `on_board` that
    they agree to their name on the wall and the room's board. A new name is a new customer.
    """

    do = "person"
    if_lifted = LIFTING
    listed_as = N_("Caution lifted")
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
        lifted = {_("Barred"): before.barred - barred, _("Kept apart"): before.apart - apart}
        for words in (words for words, gone in lifted.items() if gone):
            context.require(self.if_lifted)
            context.note(self.do, 0, words, person=person.id)
        if self.id_checked is not None:
            people.update_person(
                ledger, person.id, person.details.changed(id_checked=self.id_checked)
            )
        if self.briefed:
            book_briefing(ledger, context.stamp(), person.id)
        named = before.on_board
        if self.on_board is not None:
            named = named | own if self.on_board else named - own
        book_cautions(ledger, context.stamp(), Cautions(barred=barred, apart=apart, on_board=named))
        context.changed.everything = True
        return Saved(person=person.uid)


class Merge(ForPerson):
    """Gives `person` the duplicate's visits, and any detail that they lacked."""

    do = "merge"
    guard = MANAGER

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
        filled = {key: value or getattr(gone, key) for key, value in stays.details}
        filled["note"] = "\n".join(dict.fromkeys([stays.note, gone.note]))[:MAX_NOTE]
        people.merge(ledger, gone.id, stays.id)
        book_cautions(ledger, context.stamp(), load_cautions(ledger).replacing(gone.id, stays.id))
        people.update_person(ledger, stays.id, Details.parse(filled))
        context.changed.everything = True
        return Answer()


class Anonymise(ForPerson):
    """Erases who a person is, from the ledger and [its copies](ledger.md#anonymising). Their games
    and money stay.
    """

    do = "anonymise"
    guard = MANAGER

    def book(self, context: ActionContext) -> Answer:
        ledger, known = context.ledger, context.person(self.person)
        if visits.current_visit(ledger, known.id):
            raise Refusal("{name} is still in the shop.", name=known.shown)
        due, held = accounts.account(ledger, known.id).due, tickets.held(ledger, known.id)
        if due or held:
            words = _("{name} still has {yen} on account, and tickets: {count}.")
            context.warnings.append(words.format(name=known.shown, yen=Money(due), count=held))
        people.erase(ledger, [known.uid])
        book_cautions(ledger, context.stamp(), load_cautions(ledger).replacing(known.id, None))
        cancel_reservations_of(context, known.id)
        context.afterwards.append(partial(_forget_elsewhere, ledger))
        context.changed.everything = True
        return Answer()


def _forget_elsewhere(ledger: Ledger) -> Iterator[str]:
    ledger.empty_log()
    for path in forget_in_copies(ledger):
        yield _("{path} could not be changed, and may still hold the name.").format(path=path)
    if (second := latest_shop(ledger).second_backup_folder) and not Path(second).is_dir():
        yield _("The name is erased from {path} when that is next there.").format(path=second)


class ExportCustomers(Action):
    """Records that customers' details are being saved to a file. The window sends it first."""

    do = "export-customers"
    guard = EXPORTING
    listed_as = N_("Customers exported")
    counts_against_clerk = False

    def book(self, context: ActionContext) -> Answer:
        self.note_for_owner(context, 0)
        return Answer()
