"""Matching a list of customers against those already known, so that none is added twice."""

from collections import defaultdict
from collections.abc import Callable, Collection, Sequence
from dataclasses import dataclass, field
from typing import Annotated, Literal, NamedTuple

from pydantic import Field, StrictBool, StrictInt

from mjcalc.ledger.file.store import Ledger
from mjcalc.ledger.money import money_log, tickets
from mjcalc.ledger.people import people, visits
from mjcalc.ledger.people.cautions import book_cautions, load_cautions
from mjcalc.ledger.people.people import Details, number_key, search_key
from mjcalc.refusal import BadRow, Refusal
from mjcalc.shop.calendar import Stamp
from mjcalc.till.entries import Line

MOST_TICKETS = 1000
_FILLED = ("reading", "number", "note", "nickname", "phone", "born", "price_class")
_STANDARD_PRICE = ("一般", "通常", "標準", "standard")


class Member(Details):
    """A customer as a list gives them."""

    barred: StrictBool = False
    tickets: Annotated[StrictInt, Field(ge=0, le=MOST_TICKETS)] = 0


class ListedMember(NamedTuple):
    sheet: str
    line: int
    member: Member


@dataclass
class Planned:
    row: ListedMember
    details: Details
    action: Literal["add", "complete", "known"]
    person: int | None = None
    bars: bool = False
    tickets: int = 0
    """The tickets to bring in. Nobody gets any who has held tickets in this ledger."""


@dataclass
class CustomersPlan:
    rows: list[Planned] = field(default_factory=list)
    bad: list[BadRow] = field(default_factory=list)
    tickets_left_alone: list[str] = field(default_factory=list)
    """The names of those whose tickets in the ledger differ from the list's, and stay."""
    unknown_classes: set[str] = field(default_factory=set)
    """The price classes that the list gives, and the shop does not have."""


@dataclass
class _Known:
    """A known customer under one name: their own, or that of a duplicate merged into them."""

    person: int | None
    details: Details
    numbers: frozenset[str] = frozenset()
    """The keys of all the member numbers that lead to this customer."""
    claimed: bool = False
    """Whether a row of the list has been matched to this customer."""


def _has_number(row: Details, known: _Known) -> bool:
    return number_key(row.number) in known.numbers


def _may_be(row: Details, known: _Known) -> bool:
    """Whether a row could be this customer: no stated detail differs, and no row claims them."""
    held = known.details
    readings = {search_key(reading) for reading in (row.reading, held.reading) if reading}
    differs = len(readings) > 1 or len({row.born, held.born} - {""}) > 1
    return not (known.claimed or differs or (row.number and known.numbers))


def _reads_alike(row: Details, known: _Known) -> bool:
    held = known.details
    is_alike = (search_key(held.reading), held.number) == (search_key(row.reading), row.number)
    return is_alike and _may_be(row, known)


def _is_copy(row: Details, known: _Known) -> bool:
    held = known.details
    return _reads_alike(row, known) and (row.note, row.phone) == (held.note, held.phone)


def _matched(rows: Sequence[Details], by_name: dict[str, list[_Known]]) -> dict[int, _Known]:
    """Matches row indexes to known customers, surest first, so that no namesake takes another's."""
    matched: dict[int, _Known] = {}
    namesakes = [by_name[search_key(row.name)] for row in rows]
    for fits in (_has_number, _is_copy, _reads_alike, _may_be):
        for index, row in enumerate(rows):
            found = (known for known in namesakes[index] if fits(row, known))
            if index not in matched and (known := next(found, None)):
                matched[index], known.claimed = known, True
    return matched


class _Register:
    """All named people, by name and by member number, as the list's rows would leave them."""

    def __init__(self, ledger: Ledger) -> None:
        rows = ledger.rows("SELECT * FROM person WHERE name_key > ''")
        records = [(row["merged_into"] or row["id"], people.person_from(row)) for row in rows]
        self.details = {held.id: held.details for person, held in records if held.id == person}
        self.by_name: dict[str, list[_Known]] = defaultdict(list)
        self._holders = {search_key(held.number): held.name for held in self.details.values()}
        self._merged_cards: dict[str, str] = {}
        self.ever_barred = set(
            ledger.column(
                """SELECT coalesce(merged_into, person) FROM caution
                JOIN person ON person.id = person WHERE kind = 'barred'"""
            )
        )
        self.tickets = tickets.ever_held(ledger)
        numbers: dict[int, set[str]] = defaultdict(set)
        for person, held in records:
            if held.number:
                numbers[person].add(number_key(held.number))
                if held.id != person:
                    self._merged_cards[number_key(held.number)] = people.name_of(ledger, person)
        for person, held in records:
            known = _Known(person, held.details, frozenset(numbers[person]))
            self.by_name[search_key(held.name)].append(known)

    def give_number(self, row: Details) -> None:
        holder = self._holders.get(search_key(row.number))
        if holder := holder or self._merged_cards.get(number_key(row.number)):
            raise Refusal("{name} already has the number {number}.", name=holder, number=row.number)
        self._holders[search_key(row.number)] = row.name


class _Planner:
    def __init__(self, ledger: Ledger, price_classes: Collection[str]) -> None:
        self.plan, self.register = CustomersPlan(), _Register(ledger)
        self._classes = dict.fromkeys(_STANDARD_PRICE, "") | {
            search_key(name): name for name in price_classes
        }
        self._numbered: dict[tuple[str, str], Planned] = {}
        self._first: dict[int, Planned] = {}

    def add(self, row: ListedMember, known: _Known | None) -> None:
        member = row.member
        identity = search_key(member.name), number_key(member.number)
        first = self._numbered.get(identity)
        if member.number and not first and not (known and _has_number(member, known)):
            self.register.give_number(member)
        first = first or self._first.get(known.person or 0 if known else 0)
        details = self._details(member)
        own = first or self._begin(row, details, known)
        if member.number:
            self._numbered[identity] = own
        self._fill(own, details, member)
        self.plan.rows.append(Planned(row, own.details, "known") if first else own)

    def _details(self, member: Member) -> Details:
        given = member.model_dump(include=set(Details.model_fields))
        if (stated := member.price_class) and search_key(stated) not in self._classes:
            self.plan.unknown_classes.add(stated)
        given["price_class"] = self._classes.get(search_key(stated), stated)
        return Details.model_construct(**given)

    def _begin(self, row: ListedMember, details: Details, known: _Known | None) -> Planned:
        if known is None or known.person is None:
            return Planned(row, details, "add")
        held = self.register.details[known.person]
        self._first[known.person] = Planned(row, held, "known", known.person)
        return self._first[known.person]

    def _fill(self, own: Planned, details: Details, member: Member) -> None:
        """Fills a person's blanks. A ban that was lifted here stays lifted."""
        held, tickets_held = own.details, self.register.tickets.get(own.person or 0)
        gained = {key: getattr(details, key) for key in _FILLED if not getattr(held, key)}
        own.details = held.model_copy(update=gained)
        own.bars |= member.barred and own.person not in self.register.ever_barred
        if tickets_held is None:
            own.tickets = own.tickets or member.tickets
        elif member.tickets not in (0, tickets_held):
            self.plan.tickets_left_alone.append(held.name)
        if own.action == "known" and (any(gained.values()) or own.bars or own.tickets):
            own.action = "complete"


def plan_import(
    ledger: Ledger,
    rows: Sequence[ListedMember],
    price_classes: Collection[str],
    progress: Callable[[int], object] = int,
) -> CustomersPlan:
    planner = _Planner(ledger, price_classes)
    matched = _matched([row.member for row in rows], planner.register.by_name)
    for index, row in enumerate(rows):
        try:
            planner.add(row, matched.get(index))
        except Refusal as refusal:
            planner.plan.bad.append(BadRow(row.sheet, row.line, refusal.cause()))
        progress(1)
    return planner.plan


def book_import(
    ledger: Ledger, plan: CustomersPlan, stamp: Stamp, progress: Callable[[int], object] = int
) -> None:
    """Books a plan. A member's tickets were sold elsewhere, so they come in without any yen."""
    barred = set()
    for planned in plan.rows:
        progress(1)
        if planned.action == "known":
            continue
        if person := planned.person:
            people.update_person(ledger, person, planned.details)
        else:
            person = people.add_person(ledger, planned.details)
        if planned.tickets or planned.action == "add":
            visit = visits.book_ended(ledger, person, stamp, "member")
            brought = Line("tickets_brought", 0, visit, tickets=planned.tickets)
            money_log.post(ledger, [brought] if planned.tickets else [], stamp)
        if planned.bars:
            barred.add(person)
    cautions = load_cautions(ledger)
    book_cautions(ledger, stamp, cautions.model_copy(update={"barred": cautions.barred | barred}))
