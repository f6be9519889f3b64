"""The marks beside a name: what a clerk would otherwise have to remember about a player."""

from collections.abc import Iterator, Sequence
from datetime import datetime
from typing import Literal, NamedTuple

from mjcalc.desk.floor.table_words import call_name
from mjcalc.documents.figures import Money, clock_time
from mjcalc.i18n import _
from mjcalc.ledger.file.store import Ledger
from mjcalc.ledger.floor.form import Form, forms
from mjcalc.ledger.floor.seating import Call
from mjcalc.ledger.money import passes, tickets
from mjcalc.ledger.money.passes import HeldPass
from mjcalc.ledger.people.people import Person
from mjcalc.ledger.people.visits import Visit
from mjcalc.ledger.shop.terms import terms_at
from mjcalc.till.perks import Perk

Tone = Literal["plain", "good", "notice", "alert"]


class Mark(NamedTuple):
    words: str
    tone: Tone = "plain"
    short: str = ""
    """The words for a narrow seat, if there are shorter ones."""


class Known(NamedTuple):
    """What is known of a visitor that changes only with their games and purchases."""

    form: Form = Form()
    tickets: int = 0
    passes: Sequence[HeldPass] = ()
    price_class: str = ""
    """Their price class, if the shop has it."""


def known_of(ledger: Ledger, visitors: Sequence[Visit], now: datetime) -> dict[int, Known]:
    form, sold = forms(ledger, [visit.id for visit in visitors]), tickets.were_ever_sold(ledger)
    held = passes.held_at(ledger, now)
    classes = {each.name for each in terms_at(ledger, now).shop.price_classes}
    return {
        visit.id: Known(
            form[visit.id],
            tickets.held(ledger, visit.person.id) if sold else 0,
            held.get(visit.person.id, ()),
            visit.person.price_class if visit.person.price_class in classes else "",
        )
        for visit in visitors
    }


def pass_words(held: HeldPass) -> str:
    return _("{name} until {time}").format(name=held.name, time=clock_time(held.until))


def perk_marks(perk: Perk | None, known: Known) -> list[Mark]:
    """Returns marks for the passes held, and for whatever else clears the running game's fee."""
    marks = [Mark(pass_words(held), "good", held.name) for held in known.passes]
    if perk and all(perk.pass_entry != held.entry for held in known.passes):
        marks.insert(0, Mark(perk.name, "good"))
    return marks


def due_marks(due: int) -> list[Mark]:
    if due < 0:
        return [Mark(f"{_('Refund')} {Money(-due)}", "notice", str(Money(due)))]
    return [Mark(f"{_('Not paid')} {Money(due)}", "alert", str(Money(due)))] if due else []


def call_marks(call: Call | None) -> list[Mark]:
    return [Mark(call_name(call), "notice")] if call else []


def caution_marks(is_marked: bool) -> list[Mark]:
    return [Mark(_("Check"), "alert")] * is_marked


def standing_marks(person: Person, known: Known) -> Iterator[Mark]:
    """Yields the marks that need no action, the more useful first."""
    if person.role == "staff":
        yield Mark(_("Staff seat"))
    if known.form.streak > 1:
        yield Mark(_("{count} in a row").format(count=known.form.streak), "good")
    if known.form.is_new and person.name and person.role == "customer":
        yield Mark(_("New here"), "good")
    if known.price_class:
        yield Mark(known.price_class)
    if known.tickets:
        words, short = _("Tickets {count}"), _("T{count}")
        yield Mark(words.format(count=known.tickets), short=short.format(count=known.tickets))
