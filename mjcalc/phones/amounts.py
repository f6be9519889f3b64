"""Amounts of money as a phone lists them: a line for each person, with namesakes told apart."""

from collections.abc import Mapping
from typing import Any

from mjcalc.desk.desk import Desk
from mjcalc.desk.games.amending import AccountChange
from mjcalc.desk.records import GameResult, Person
from mjcalc.documents.figures import Difference, Money
from mjcalc.documents.papers.slip import place_cell
from mjcalc.i18n import _


def payer_names(result: GameResult) -> dict[int, str]:
    """Return each payer's name by visit, in order of place.

    Namesakes get their place before the name, where a narrow screen never cuts it off.
    """
    payers = (*result.by_place, *result.former_payers)
    names = [seat.name for seat in payers]
    return {
        seat.visit: f"{place_cell(seat.standing)} {seat.name}".strip()
        if names.count(seat.name) > 1
        else seat.name
        for seat in payers
    }


def change_words(account: AccountChange) -> str:
    """Return what a correction means for one account: collect, refund, or a changed bill."""
    if yen := account.to_settle:
        return f"{_('Collect') if yen > 0 else _('Refund')} {Money(abs(yen))}"
    words = _("Bill {yen}") if account.change < 0 else _("Bill {yen}, from credit")
    return words.format(yen=Difference(account.change))


def by_person(
    desk: Desk, yen: Mapping[int, int], result: GameResult | None
) -> list[dict[str, Any]]:
    """Return a line for each person with an amount, in order of place if `result` is given.

    The `act` command's JSON has the same amounts by name, which adds namesakes together.
    """
    persons = {id_: desk.customers.get(id_) for id_, amount in yen.items() if amount}
    placed = {
        desk.visitors.get(visit).person.id: name
        for visit, name in (payer_names(result) if result else {}).items()
    }

    def numbered(person: Person) -> str:
        is_shared = sum(other.shown == person.shown for other in persons.values()) > 1
        return f"{person.shown}({person.number})" if is_shared and person.number else person.shown

    return [
        {"id": persons[id_].uid, "name": placed.get(id_) or numbered(persons[id_]), "yen": yen[id_]}
        for id_ in placed | persons
        if id_ in persons
    ]
