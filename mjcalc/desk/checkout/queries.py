"""Accounts, as the till shows them."""

from collections import Counter
from dataclasses import dataclass
from itertools import accumulate

from mjcalc.desk.core.state import View
from mjcalc.i18n import _
from mjcalc.ledger.floor import seating
from mjcalc.ledger.money import accounts, payments, receipts, tickets
from mjcalc.ledger.money.listing import Listed, listed
from mjcalc.ledger.money.receipts import Receipt
from mjcalc.ledger.people import people, visits
from mjcalc.ledger.people.people import by_reading
from mjcalc.ledger.people.visits import Visit
from mjcalc.ledger.play import games, results
from mjcalc.till.accounts import to_settle
from mjcalc.till.entries import Entry


@dataclass(frozen=True)
class Statement:
    """A visit's statement at the till, with whatever else its person owes or has just paid."""

    visit: Visit
    entries: list[Listed]
    due: int
    """The yen that the person owes; negative when the house owes them."""
    refunds: dict[str, int]
    change: int
    """The change given with the last entry, if that is a payment."""
    tickets: int
    receipts: list[Receipt]
    can_issue_receipt: bool
    is_refund_slip_next: bool
    can_leave: bool
    running: dict[str, int]
    """The price so far of each of the person's private tables, by table."""
    games: int
    points: int | None
    chips: int
    scored: int
    """The number of games that gave result points."""

    @property
    def entries_paid_up(self) -> int:
        """How many of the first entries pay for each other, and so are no part of an open bill."""
        sums = accumulate(each.entry.line.owed for each in self.entries)
        square = [count for count, due in enumerate(sums, 1) if not due]
        return square[-1] if square and self.bill > 0 else 0

    @property
    def bill(self) -> int:
        """The yen that leaving now would cost, or just the credit if that covers running tables."""
        whole = self.due + sum(self.running.values())
        return whole if whole > 0 else self.due


@dataclass(frozen=True)
class Difference:
    """The money that a correction has left to collect or, if negative, to hand back."""

    visit: Visit
    yen: int
    due: int
    refunds: dict[str, int]


class Till(View):
    def open_accounts(self) -> list[tuple[Visit, int]]:
        """Returns everyone in the shop, then anyone who left with an open account, by reading.

        Each comes with their bill, which includes a running private table.
        """
        ledger = self._ledger
        owing, shown = accounts.open_accounts(ledger), visits.present(ledger)
        here = {visit.person.id for visit in shown}
        gone = [own.tabs[-1].visit for person, own in owing.items() if person not in here]
        shown += visits.get_visits(ledger, [*gone, *tickets.unclaimed(ledger)]).values()
        first = {visit.person.id: visit for visit in reversed(shown)}
        in_order = by_reading(visit.person for visit in first.values())
        bills = Counter({person: account.due for person, account in owing.items()})
        for person, tables in self.running().items():
            bills[person] += sum(tables.values())
        return [
            (first[person.id], bills[person.id])
            for person in sorted(in_order, key=lambda person: person.id not in here)
        ]

    def listed(self) -> dict[str, list[tuple[Visit, int]]]:
        """Returns the till's list by its headings: open accounts, then the others by table."""
        accounts, tables = self.open_accounts(), seating.tables_by_visit(self._ledger)
        order = {name: place for place, name in enumerate(self._state.shop.tables)}
        square = [each for each in accounts if not each[1]]
        square.sort(key=lambda each: order.get(tables.get(each[0].id, ""), len(order)))
        return {_("Not paid"): [each for each in accounts if each[1]], _("In the shop"): square}

    def found(self, text: str) -> list[tuple[Visit, int]]:
        """Returns the listed accounts that match a name, reading or number, then past visitors."""
        matches = people.search(self._ledger, text, 60)
        matching = {person.id for person in matches}
        listed = [
            (visit, due)
            for visit, due in self.open_accounts()
            if visit.person.id in matching
            or people.search_key(text) in people.search_key(visit.person.shown)
        ]
        shown = {visit.person.id for visit, _due in listed}
        others = (
            visits.visits_of(self._ledger, each.id, 1)
            for each in matches[:20]
            if each.id not in shown
        )
        found = [*listed, *((own[0], 0) for own in others if own)]
        exact = {person.id for person in people.numbered(self._ledger, text)}
        return sorted(found, key=lambda each: each[0].person.id not in exact)

    def running(self) -> dict[int, dict[str, int]]:
        """Returns the price so far of each running private table, by person and then by table."""
        found: dict[int, dict[str, int]] = {}
        for name, table in seating.load_tables(self._ledger).items():
            if rental := table.rental:
                person = visits.get_visit(self._ledger, rental.visit).person.id
                found.setdefault(person, {})[name] = rental.price(self._state.now()).yen
        return found

    def owed(self) -> dict[int, int]:
        """Returns each person's nonzero due."""
        return accounts.dues(self._ledger)

    def statement(self, visit: int) -> Statement:
        ledger, known = self._ledger, visits.get_visit(self._ledger, visit)
        person = known.person.id
        on_bill = accounts.visits_on_bill(ledger, person, visit)
        account = accounts.account(ledger, person, on_bill)
        entries = sorted(
            (e for tab in account.tabs if tab.due or tab.visit in on_bill for e in tab.entries),
            key=lambda entry: entry.id,
        )
        shop = self._state.shop
        bodies = receipts.next_bodies(ledger, person, on_bill, shop) if account.due <= 0 else []
        return Statement(
            known,
            listed(ledger, (entry for entry in entries if entry.line.nature.role)),
            account.due,
            account.refunds,
            (entries[-1].line.change or 0) if entries else 0,
            tickets.held(ledger, person),
            receipts.in_hand(receipts.since(ledger, person, min(on_bill))),
            bool(bodies),
            bool(bodies) and bodies[-1].is_refund,
            known.present
            and visit not in {*games.open_game_numbers(ledger), *seating.renters(ledger)},
            self.running().get(person, {}),
            *results.visit_figures(ledger, visit),
            results.scored_games(ledger, visit),
        )

    def paid_along_with(self, entry: Entry) -> list[tuple[str, Entry]]:
        """Returns the other entries of the same payment, each with its account holder's name."""
        return [
            (visits.get_visit(self._ledger, each.line.visit or 0).person.shown, each)
            for each in payments.paid_along_with(self._ledger, entry)
        ]

    def receipt(self, number: int) -> Receipt:
        return receipts.numbered(self._ledger, number)

    def differences(self) -> list[Difference]:
        ledger, found = self._ledger, []
        for person, visit, change in accounts.differences(ledger):
            account = accounts.account(ledger, person)
            if yen := to_settle(change, account.due):
                latest = visits.get_visit(ledger, visits.current_visit(ledger, person) or visit)
                found.append(Difference(latest, yen, account.due, account.refunds))
        return found
