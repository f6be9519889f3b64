"""A visit's account: sales, discounts, payment, refunds and receipts."""

from dataclasses import dataclass, replace

from mjcalc.desk.shift import Shift
from mjcalc.desk.typed import positive_yen, required_reason
from mjcalc.ledger.money import accounts, journal, receipts
from mjcalc.ledger.money.journal import SALES, Entry, Line
from mjcalc.ledger.money.listing import Listed, listed
from mjcalc.ledger.money.receipts import Receipt
from mjcalc.ledger.people import visits
from mjcalc.ledger.people.visits import Visit
from mjcalc.ledger.play import games, outcomes, results
from mjcalc.ledger.shop import CASH, IMPORTED, Item
from mjcalc.refusal import Refusal


@dataclass(frozen=True)
class Account:
    visit: Visit
    entries: list[Listed]
    due: int
    """Negative when the house owes it."""
    tickets: int
    receipts: list[Receipt]
    can_issue_receipt: bool
    games: int
    points: int
    chips: int


class Till:
    def __init__(self, shift: Shift) -> None:
        self._shift = shift
        self._ledger = shift.ledger

    def open_accounts(self) -> list[tuple[Visit, int]]:
        """Everyone in the shop, and then anyone who left with something unpaid."""
        unpaid = accounts.unpaid(self._ledger)
        ids = dict.fromkeys([*(visit.id for visit in visits.present(self._ledger)), *unpaid])
        return [(visits.get_visit(self._ledger, visit), unpaid.get(visit, 0)) for visit in ids]

    def account(self, visit: int) -> Account:
        known, due = visits.get_visit(self._ledger, visit), self.due(visit)
        return Account(
            known,
            listed(self._ledger, accounts.account_entries(self._ledger, visit)),
            due,
            accounts.tickets_held(self._ledger, known.person.id),
            receipts.of_visit(self._ledger, visit),
            not due and bool(receipts.next_body(self._ledger, visit, self._shift.shop).sold),
            *results.visit_figures(self._ledger, visit),
        )

    def due(self, visit: int) -> int:
        return accounts.due_now(self._ledger, visit)

    def sell(self, visit: int, item: Item) -> None:
        shop = self._shift.shop
        rate = shop.reduced_tax_rate if item.reduced else shop.tax_rate
        self._post(
            Line("item", item.yen, visit, tax_rate=rate, label=item.name, tickets=item.tickets)
        )

    def discount(self, visit: int, yen: int | None, reason: str) -> None:
        """It comes off what was sold at the highest tax rate first."""
        left, reason = positive_yen(yen), required_reason(reason)
        with self._ledger.transaction():
            sold = [
                entry.line
                for entry in accounts.account_entries(self._ledger, visit)
                if entry.line.kind in SALES
            ]
            if left > (most := sum(line.yen for line in sold)):
                raise Refusal("A discount cannot be more than the ¥{yen:,} sold.", yen=most)
            for rate in sorted({line.tax_rate or 0 for line in sold}, reverse=True):
                if (part := min(left, sum(line.yen for line in sold if line.tax_rate == rate))) > 0:
                    self._post(Line("discount", -part, visit, tax_rate=rate, reason=reason))
                    left -= part

    def use_free_ticket(self, entry: int) -> None:
        with self._ledger.transaction():
            fee = journal.get_entry(self._ledger, entry)
            assert fee.line.kind == "fee" and fee.line.game
            own = [
                e
                for e in journal.of_game(self._ledger, fee.line.game)
                if e.line.visit == fee.line.visit
            ]
            if not fee.stands or any(e.stands and e.line.kind == "ticket" for e in own):
                raise Refusal("This has already been taken back.")
            self._post(accounts.ticket_for(fee.line, prepaid=False))
            if any(
                e.line.kind == "tender" for e in own
            ):  # booked as paid when the game was settled
                outcomes.square_game(
                    self._ledger,
                    games.load_game(self._ledger, fee.line.game),
                    self._shift.stamp(),
                    CASH,
                )

    def pay(self, visit: int, tender: str = CASH, given: int | None = None) -> int:
        """Take all that is due, or a part if less is given. Returns the change."""
        with self._ledger.transaction():
            due = self.due(visit)
            if not due:
                raise Refusal("Nothing is due.")
            if due < 0:
                self._shift.require_manager()
            given = due if given is None or due < 0 else positive_yen(given)
            if given > due and tender != CASH:
                raise Refusal("Only cash can get change.")
            self._post(Line("tender", min(given, due), visit, label=tender))
            return max(0, given - due)

    def take_back(self, entry: int, reason: str) -> int:
        """Reverse one entry. Returns the yen to hand back, if it had been paid for."""
        reason = required_reason(reason)
        with self._ledger.transaction():
            taken = journal.get_entry(self._ledger, entry)
            line, visit = taken.line, taken.line.visit
            assert visit
            self._check_reversible(taken, visit)
            owed_before = max(0, self.due(visit))
            refund = max(0, line.yen - owed_before) if line.kind in SALES else 0
            if refund or line.kind in ("tender", "table_time"):
                self._shift.require_manager()
            journal.reverse(self._ledger, taken, self._shift.stamp(), reason)
            if refund:
                self._post(
                    Line("tender", -refund, visit, label=self._last_tender(visit), reason=reason)
                )
            return refund

    def change_tender(self, entry: int, tender: str, reason: str) -> None:
        with self._ledger.transaction():
            self.take_back(entry, reason)
            self._post(replace(journal.get_entry(self._ledger, entry).line, label=tender))

    def issue_receipt(self, visit: int, change: int = 0) -> Receipt:
        with self._ledger.transaction():
            if self.due(visit):
                raise Refusal("Take the payment first.")
            body = receipts.next_body(self._ledger, visit, self._shift.shop, change)
            if not body.sold:
                raise Refusal("Everything is on a receipt already.")
            return receipts.issue(self._ledger, visit, body, self._shift.stamp())

    def _post(self, line: Line) -> None:
        with self._ledger.transaction():
            journal.post(self._ledger, line, self._shift.stamp())

    def _last_tender(self, visit: int) -> str:
        paid = [entry.line for entry in journal.of_visit(self._ledger, visit) if entry.stands]
        return next(
            (
                line.label
                for line in reversed(paid)
                if line.kind == "tender" and line.label != IMPORTED
            ),
            CASH,
        )

    def _check_reversible(self, entry: Entry, visit: int) -> None:
        line = entry.line
        if not entry.stands:
            raise Refusal("This has already been taken back.")
        if line.kind in ("fee", "top_fee"):
            raise Refusal("To take back a game's fees, void the game or give a discount.")
        if line.tickets > accounts.tickets_held(
            self._ledger, visits.get_visit(self._ledger, visit).person.id
        ):
            raise Refusal("Some of these tickets have been used.")
        sold = sum(
            e.line.yen
            for e in accounts.account_entries(self._ledger, visit)
            if e.line.kind in SALES
        )
        if line.kind in SALES and line.yen > max(sold, 0):
            raise Refusal("Take back the discount first.")
