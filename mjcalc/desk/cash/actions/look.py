"""The action `look`, which tells a program the state of the books and changes nothing."""

from datetime import date
from typing import ClassVar

from mjcalc.desk.core.action import Action, Answer, ByPerson
from mjcalc.desk.core.context import ActionContext
from mjcalc.desk.management.price_changes import PlannedChange, planned_changes
from mjcalc.ledger.figures import tally
from mjcalc.ledger.money import accounts, cash, days, tickets
from mjcalc.ledger.people import visits
from mjcalc.ledger.play import games
from mjcalc.shop.calendar import Period
from mjcalc.shop.safeguards import MANAGER
from mjcalc.validation import Model


class OpenGame(Model):
    game: str
    table: str
    step: int


class Present(Model):
    id: str
    name: str
    visit: int


class Seen(Answer):
    day: date
    sales: int
    tenders: dict[str, int]
    drawer: int
    accounts: ByPerson
    tickets: ByPerson
    unclosed: tuple[date, ...]
    games: tuple[OpenGame, ...]
    present: tuple[Present, ...]
    planned: tuple[PlannedChange, ...]


class Look(Action):
    """Answers with the state of the books, and changes nothing. With blind counts it needs the PIN.

    `sales` and `tenders` are those of the open `day`. `accounts` is negative where the house owes.
    Each of `games` has `game`, `table` and `step`, each of `present` has `id`, `name` and `visit`,
    and each of `planned` has `plan`, `from` and `changes`.
    """

    do = "look"
    writes = False
    answer: ClassVar[type[Answer]] = Seen

    def book(self, context: ActionContext) -> Seen:
        ledger = context.ledger
        if context.shop.controls.blind_counts:
            context.require(MANAGER)
        day = days.open_day(ledger, context.business_day)
        totals = tally.totals(ledger, Period(day, day))
        return Seen(
            day=day,
            sales=totals.sales,
            tenders={tender: yen for tender, yen in totals.tenders.items() if yen},
            drawer=cash.drawer(ledger).total,
            accounts=accounts.dues(ledger),
            tickets=tickets.holders(ledger),
            unclosed=tuple(each for each in days.unclosed(ledger) if each != day),
            games=tuple(
                OpenGame(game=stored.uid, table=stored.table, step=stored.step)
                for stored in games.load_games(ledger, games.open_games(ledger)).values()
            ),
            present=tuple(
                Present(id=visit.person.uid, name=visit.person.shown, visit=visit.id)
                for visit in visits.present(ledger)
            ),
            planned=tuple(planned_changes(ledger, context.now)),
        )
