"""Random actions, each sent to a desk and applied to the model.

Who sits where is read from the ledger. So are the splits that the model leaves open, which it then
holds within bounds: a refund's tenders, and the charges of a write-off or a general discount.
"""

import re
from collections import Counter
from contextlib import suppress
from datetime import date, timedelta
from itertools import count

from books import ITEMS, PIN, RON, assert_unchanged, dump, stock, words
from mjcalc.desk.reports.accountant import journal_file
from mjcalc.ledger.money import money_log
from mjcalc.refusal import Refusal
from mjcalc.shop.calendar import Period, business_day
from money_model import OFFERS, PASS, Charge, Cut, Model, Seat
from support import act, stored

STAFF = "Staff"
TENDERS = ("cash", "cash", "Card", "QR")
MODES = ("before", "after", "checkout")
GOODS = [*ITEMS, PASS]
MOVES = {}


class Skipped(Exception):
    """The action was refused, or had nothing to act on."""


def move(weight):
    def register(method):
        MOVES[method] = weight
        return method

    return register


class RandomDesk:
    def __init__(self, desk, clock, dice, collect):
        self.desk, self.clock, self.dice = stock(desk, collect), clock, dice
        self.model = Model(collect)
        self.new_names = (f"P{number}" for number in count(100))
        self.names = [next(self.new_names) for _person in range(7)]
        self.closed, self.receipted, self.booked = {}, Counter(), []
        self.sent = set()
        self.mingled = set()
        """Those whose money has paid for another's charges, or the other way round."""
        act(desk, "setup", shop={"items": GOODS}, staff=[STAFF], new_pin=PIN)
        self.offer(dice.sample(OFFERS, dice.choice([0, 2, 3])))

    def send(self, do, allowed=None, **keys):
        """`allowed` is the model's opinion, where it has one."""
        before, keys = dump(self.desk), {"pin": PIN, "reason": "why", "confirmed": True} | keys
        try:
            answer = act(self.desk, do, **keys)
        except Refusal as refusal:
            assert not allowed, refusal
            assert_unchanged(self.desk, before, refusal)
            raise Skipped from None
        assert allowed is not False
        self.sent.add(do)
        self.booked = self.desk.ledger.rows(
            "SELECT * FROM journal WHERE id > ?",
            before["journal"][-1][0] if before["journal"] else 0,
        )
        return answer

    def pick(self, things):
        if not (things := list(things)):
            raise Skipped
        return self.dice.choice(things[-8:])

    def person(self):
        return self.dice.choice(self.names)

    def table(self):
        return self.dice.choice(self.desk.shop.tables[:3])

    def game(self, *statuses):
        return self.pick(pair for pair in self.model.games.items() if pair[1].status in statuses)

    def order(self):
        return self.dice.sample(range(3), 3)

    def seat(self, visit):
        name = self.desk.visitors.get(visit).person.name
        return Seat(name, visit, name == STAFF, name)

    def advance_left(self, uid, seat):
        """An advance that was a credit for a while may have been refunded."""
        return self.desk.ledger.value(
            """SELECT coalesce(sum(yen), 0) FROM journal WHERE game = ? AND visit = ?
            AND kind IN ('tender', 'carried', 'forfeit') AND moves IS NULL""",
            stored(self.desk, uid).id,
            seat.visit,
        )

    def number(self, kind, yen, **columns):
        wanted = {"kind": kind, "yen": yen, **columns}
        found = [row for row in self.booked if all(row[k] == v for k, v in wanted.items())]
        assert found, wanted
        self.booked.remove(found[0])
        return found[0]["id"]

    def number_new_entries(self):
        for charge in self.model.charges:
            visit = {"visit": charge.seat.visit} if charge.seat else {}
            charge.entry = charge.entry or self.number(charge.kind, charge.yen, **visit)
            for cut in charge.cuts:
                cut.entry = cut.entry or self.number(cut.kind, -cut.yen, charge=charge.entry)

    def spread(self, kind, person, yen):
        """Returns the charges that the ledger chose."""
        own = {charge.entry: charge for charge in self.model.charges_of(person)}
        rows = [row for row in self.booked if row["kind"] == kind]
        for row in rows:
            assert 0 < -row["yen"] <= own[row["charge"]].net
            own[row["charge"]].cuts.append(Cut(kind, -row["yen"]))
        assert sum(row["yen"] for row in rows) == -yen
        return [own[row["charge"]] for row in rows]

    def started(self, answer):
        seats = [self.seat(seat.payer) for seat in stored(self.desk, answer["game"]).seats]
        assert answer["collected"] == self.model.start(answer["game"], seats, self.clock.time)

    def ended(self, do, statuses, status, order=None, fees=True, **keys):
        uid, game = self.game(*statuses)
        if game.status != "running" and not game.was_charged:
            for seat in game.seats:
                seat.advance = self.advance_left(uid, seat)
        answer = self.send(do, None if do == "cancel" else True, game=uid, **keys)
        if do == "amend":  # a correction never collects
            game.was_charged = True
        assert answer.get("collected", {}) == self.model.end(game, status, order, fees)

    @move(9)
    def start(self):
        players = self.dice.sample([*self.names, STAFF], 3)
        self.started(
            self.send("start", table=self.table(), profile="sanma-flat30", players=players)
        )

    @move(4)
    def play_on(self):
        self.started(self.send("play-on", table=self.table(), later=self.dice.random() < 0.3))

    @move(1)
    def record(self):
        self.send("record", game=self.game("running")[0], event=RON)

    @move(8)
    def settle(self):
        order = self.order()
        self.ended("settle", ("running", "reopened"), "settled", order, final={"order": order})

    @move(2)
    def amend(self):
        order = self.order()
        self.ended("amend", ("settled", "abandoned"), "settled", order, final={"order": order})

    @move(2)
    def abandon(self):
        fees = self.dice.random() < 0.5
        self.ended("abandon", ("running", "reopened"), "abandoned", fees=fees, charge_fees=fees)

    @move(1.5)
    def cancel(self):
        self.ended("cancel", ("running",), "voided", fees=False)

    @move(2)
    def void(self):
        self.ended("void", ("running", "reopened", "settled", "abandoned"), "voided", fees=False)

    @move(2)
    def reopen(self):
        uid, game = self.game("settled", "abandoned")
        self.send("reopen", True, game=uid)
        game.status = "reopened"
        assert not self.booked

    @move(2)
    def settle_again(self):
        uid, game = self.game("settled")
        journal, final = dump(self.desk)["journal"], {"order": game.order}
        self.send("amend", True, game=uid, final=final)
        self.send("reopen", True, game=uid)
        assert self.send("settle", True, game=uid, final=final)["collected"] == {}
        assert dump(self.desk)["journal"] == journal

    @move(2.5)
    def correct_player(self):
        uid, game = self.game("settled")
        number, person = self.dice.randrange(3), self.dice.choice([*self.names, STAFF])
        old = game.seats[number]
        self.send("correct-player", game=uid, seat=number, person=person)
        payer = stored(self.desk, uid).seats[number].payer
        if payer == old.visit:  # they had handed the seat over, and still pay for it
            assert not self.booked
            old.player = person
            return
        tenders = [row for row in self.booked if row["kind"] == "tender" and row["yen"] > 0]
        moved = sum((Counter({row["label"]: row["yen"]}) for row in tenders), Counter())
        assert all(yen <= self.model.tenders(old.person)[tender] for tender, yen in moved.items())
        self.mingled |= {old.person, person}
        self.model.correct_player(game, number, self.seat(payer), moved)
        assert game.seats[number].person == person

    @move(3)
    def take_over(self):
        table, chair, pays = self.table(), self.dice.randrange(3), self.dice.random() < 0.7
        person = self.dice.choice([*self.names, STAFF])
        self.send("take-over", table=table, chair=chair, person=person, newcomer_pays=pays)
        game = self.desk.games.load(self.desk.tables.get(table).game)
        number, seats = game.by_chair[chair], self.model.games[game.uid].seats
        assert pays or game.seats[number].payer == seats[number].visit
        if game.seats[number].payer != seats[number].visit:
            seats[number] = self.seat(game.seats[number].payer)
            seats[number].advance = self.advance_left(game.uid, seats[number])
            seats[number].has_entries = any(
                entry.line.visit == seats[number].visit
                for entry in money_log.of_game(self.desk.ledger, game.id)
            )
            assert seats[number].person == person
        if pays:
            self.model.give_perk(self.model.games[game.uid], seats[number], self.clock.time)
        seats[number].player = person

    @move(2)
    def rearrange(self):
        do, keys = self.dice.choice([("break-up", {}), ("move-table", {"to": self.table()})])
        self.send(do, table=self.table(), **keys)

    @move(3)
    def sit_down(self):
        chair, person = self.dice.choice([None, 0, 1, 2]), self.dice.choice([*self.names, STAFF])
        self.send("seat", table=self.table(), person=person, chair=chair, profile="sanma-flat30")

    @move(1)
    def stand_in(self):
        self.send("stand-in", table=self.table(), person=self.person(), staff=STAFF)

    @move(0.7)
    def rent(self):
        person, minutes = self.person(), self.dice.randrange(1, 100)
        self.send("rent", True, table="4卓", person=person)
        self.clock.advance(minutes=minutes)
        self.send("correct-rental", True, table="4卓", people=5)
        if self.dice.random() < 0.3:
            self.send("cancel-rental", True, table="4卓")
        else:
            self.send("end-rental", True, table="4卓")
            self.model.charges.append(Charge(person, "table_time", 600 * -(-minutes // 30)))

    @move(8)
    def sell(self):
        person, quantity = self.person(), self.dice.choice([1, 1, 1, 2])
        (item,) = self.dice.choices(GOODS, [3, 3, 1, 1.5])
        self.send(
            "sell",
            item is not PASS or quantity == 1,
            person=person,
            item=item["name"],
            quantity=quantity,
        )
        tickets, sale, rate = item.get("tickets", 0), object(), 8 if "reduced" in item else 10
        prices = [item["yen"]] * quantity if tickets else [item["yen"] * quantity]
        kind, name, now = "book" if tickets else "item", item["name"], self.clock.time
        self.model.charges += [
            Charge(person, kind, yen, rate, name, tickets, sale, at=now) for yen in prices
        ]

    def offer(self, offers):
        self.send("setup", True, shop={"offers": offers})
        was, begun = self.model.offers, len(self.model.games)
        self.model.offers = {each["name"]: was.get(each["name"], begun) for each in offers}

    @move(0.6)
    def change_offers(self):
        self.offer([offer for offer in OFFERS if self.dice.random() < 0.8])

    @move(4)
    def take_back(self):
        model, person, item = self.model, self.person(), self.dice.choice(GOODS)["name"]
        sale = model.last_sale(person, item)
        unused = all(model.left(each) == each.tickets and not model.is_used(each) for each in sale)
        self.send("take-back", bool(sale) and unused, person=person, item=item)
        model.charges = [charge for charge in model.charges if charge not in sale]

    @move(1.5)
    def take_back_reduction(self):
        charge = self.pick(charge for charge in self.model.charges if charge.cuts)
        cut = self.dice.choice(charge.cuts)
        self.send("take-back", True, entry=cut.entry)
        charge.cuts.remove(cut)

    def in_game(self):
        uid, game = self.game("settled", "abandoned", "reopened", "running")
        person = self.dice.choice(game.seats).person
        own = [charge for charge in self.model.charges_of(person) if charge.seat in game.seats]
        return person, uid, sorted(own, key=lambda charge: charge.kind != "fee")

    @move(3)
    def discount_named(self):
        yen = self.dice.choice([50, 150, 500])
        if self.dice.random() < 0.5:
            person, uid, charges = self.in_game()
            named = {"game": uid}
        else:
            person, named = self.person(), {"item": self.dice.choice(ITEMS)["name"]}
            charges = [c for c in self.model.last_sale(person, named["item"]) if not c.tickets]
        self.send("discount", yen <= sum(c.net for c in charges), person=person, yen=yen, **named)
        for charge in charges:
            if share := min(yen, charge.net):
                charge.cuts.append(Cut("discount", share))
                yen -= share

    @move(2)
    def discount(self):
        person, yen = self.person(), self.dice.choice([100, 700])
        self.send("discount", person=person, yen=yen)
        chosen = self.spread("discount", person, yen)
        assert chosen == sorted(chosen, key=lambda charge: (-charge.rate, -charge.entry))
        assert not any(charge.tickets for charge in chosen)

    @move(2)
    def free_game(self):
        person, uid, charges = self.in_game()
        fees = [charge for charge in charges if charge.kind == "fee" and charge.net]
        self.send("free-game", bool(fees), person=person, game=uid)
        self.spread("ticket", person, -self.booked[0]["yen"])
        assert [fee.net for fee in fees].count(0) == 1

    @move(10)
    def pay(self):
        person, tender = self.person(), self.dice.choice(TENDERS)
        due, given = self.model.due(person), self.dice.choice([None, None, 70, 250, 5000])
        allowed = due > 0 and (tender == "cash" or (given or 0) <= due)
        answer = self.send("pay", allowed, person=person, tender=tender, given=given)
        assert answer["change"] == max(0, (given or 0) - due)
        self.model.move(person, tender, min(due, given or due))

    @move(4)
    def pay_bill(self):
        owing = [person for person in self.names if self.model.due(person) > 3]
        persons = self.dice.sample(owing, min(len(owing), self.dice.choice([1, 1, 2, 3])))
        tenders = self.dice.choices(TENDERS, k=self.dice.choice([1, 2, 3]))
        total, with_receipts = sum(map(self.model.due, persons)), self.dice.random() < 0.5
        answer = self.send(
            "pay-bill",
            None if with_receipts else True,
            person=self.pick(persons[:1]),
            others=persons[1:],
            shares=[{"tender": tender} for tender in tenders],
            receipts=with_receipts,
        )
        for number, tender in enumerate(tenders):
            yen = (total + len(tenders) - 1 - number) // len(tenders)
            for person in persons:
                self.model.move(person, tender, part := min(yen, self.model.due(person)))
                yen -= part
        self.mingled |= set(persons if persons[1:] else ())
        self.check_receipts(persons[0], answer["receipts"])
        self.receipted[persons[0]] += sum(receipt["total"] for receipt in answer["receipts"])

    def check_receipts(self, person, issued):
        """No receipt names more by any tender than the shop holds, or than it is for."""
        payers = self.mingled if person in self.mingled else [person]
        held = sum((Counter(self.model.tenders(payer)) for payer in payers), Counter())
        for receipt in issued:
            sign, tenders = 1 if receipt["kind"] == "sale" else -1, receipt["tenders"]
            assert all(sign * yen >= 0 for pair in receipt["rates"].values() for yen in pair)
            assert all(sign * yen > 0 for yen in tenders.values()), receipt
            assert sign * sum(tenders.values()) <= sign * receipt["total"], receipt
            assert all(yen <= held[tender] for tender, yen in tenders.items()), (receipt, held)

    @move(4)
    def refund(self):
        owed = [person for person in self.names if self.model.due(person) < 0]
        person = self.dice.choice([*owed, self.person()])
        due, paid = self.model.due(person), self.model.tenders(person)
        refunded = self.send("refund", due < 0, person=person)["refunded"]
        assert sum(refunded.values()) == -due
        for tender, yen in refunded.items():
            assert 0 < yen <= paid[tender]
            self.model.move(person, tender, -yen)

    @move(1.5)
    def write_off(self):
        due = self.model.due(person := self.person())
        self.send("write-off", due != 0, person=person)
        self.spread("write_off", person, max(0, due))
        self.model.move(person, None, min(0, due))

    @move(3)
    def correct_payment(self):
        row = self.pick(
            self.desk.ledger.rows(
                "SELECT * FROM journal WHERE kind = 'tender' AND yen > 0 AND moves IS NULL"
            )
        )
        tender, person = self.dice.choice([*TENDERS, None]), self.seat(row["visit"]).person
        self.send("correct-payment", entry=row["id"], tender=tender)
        self.model.move(person, row["label"], -row["yen"])
        self.model.move(person, tender, row["yen"] if tender else 0)

    @move(6)
    def receipt(self):
        person = self.person()
        missing = self.model.to_be_receipted(person) - self.receipted[person]
        is_alone = person not in self.mingled
        allowed = self.model.due(person) <= 0 and ((is_alone and bool(missing)) or None)
        issued = self.send("receipt", allowed, person=person)["receipts"]
        total = sum(receipt["total"] for receipt in issued)
        assert total == missing or not is_alone
        self.receipted[person] += total
        self.check_receipts(person, issued)

    @move(2)
    def formal_receipt(self):
        person = self.person()
        issued = self.send("formal-receipt", person=person)["receipts"]
        self.receipted[person] += sum(receipt["total"] for receipt in issued)
        self.check_receipts(person, issued)

    @move(4)
    def exchange_receipt(self):
        old = self.desk.till.receipt(
            self.pick(self.desk.ledger.column("SELECT number FROM receipt"))
        )
        person, remainder = self.seat(old.visit).person, self.dice.random() < 0.5
        (new,) = self.send(
            "formal-receipt", person=person, replaces=old.number, remainder=remainder
        )["receipts"]
        assert new["total"] == old.body.total or (remainder and new["total"] < old.body.total)
        self.receipted[person] += new["total"] - old.body.total
        self.check_receipts(person, [new])

    @move(6)
    def leave(self):
        person, unpaid = self.person(), self.dice.random() < 0.7
        allowed = None if unpaid or not self.model.due(person) else False
        self.send("leave", allowed, person=person, unpaid=unpaid)

    @move(0.7)
    def merge(self):
        kept, duplicate = self.dice.sample(self.names, 2)
        self.send("merge", person=kept, duplicate=duplicate)
        self.model.merge(kept, duplicate)
        self.mingled |= {kept} if duplicate in self.mingled else set()
        self.receipted[kept] += self.receipted.pop(duplicate, 0)
        self.names[self.names.index(duplicate)] = next(self.new_names)

    @move(0.5)
    def change_collecting(self):
        self.model.collect = self.dice.choice(MODES)
        self.send("setup", True, shop={"collect": self.model.collect})

    @move(1)
    def set_float(self):
        self.model.opening_float = self.dice.choice([0, 5000, 10000])
        self.send(self.dice.choice(["float", "open-day"]), True, yen=self.model.opening_float)

    @move(1)
    def move_cash(self):
        yen = self.dice.choice([-300, 1000])
        self.send("cash", True, yen=yen, category=self.dice.choice([None, "wages", "food"]))
        self.model.cash_since_close += yen

    @move(0.7)
    def move_no_money(self):
        do, keys = self.dice.choice([("open-drawer", {}), ("keep-on-account", {"person": STAFF})])
        self.send(do, True, **keys)

    @move(0.7)
    def rebuild_the_lists(self):
        before = dump(self.desk)
        self.send("rebuild", True)
        for table in (
            "open_visit",
            "open_game",
            "open_account",
            "open_day",
            "result",
            "attendance",
        ):
            assert sorted(dump(self.desk)[table]) == sorted(before[table]), table

    @move(1)
    def count_the_drawer(self):
        do, keys = self.dice.choice([("hand-over", {"to": STAFF}), ("count", {})])
        answer = self.send(do, True, counted=self.model.drawer % 20_000, **keys)
        assert answer["expected"] == self.model.drawer

    @move(1)
    def guess_the_pin(self):
        uid, _game = self.game("settled")
        with_wrong_pin = {"game": uid, "pin": "0000"}
        try:
            self.send(self.dice.choice(["void", "reopen"]), False, **with_wrong_pin)
        except Skipped:
            return

    def count_and_close(self, **keys):
        answer = self.send("close", counted=9000, **keys)
        assert (answer["expected"], answer["difference"]) == (
            self.model.drawer,
            9000 - self.model.drawer,
        )
        self.model.cash_since_close = 0
        return answer

    @move(2)
    def close(self):
        day = self.dice.choice([None, *map(str, self.desk.drawer.unclosed())])
        in_drawer = self.model.cash_since_close
        closed = date.fromisoformat(self.count_and_close(day=day)["day"])
        if self.dice.random() < 0.3:
            self.send("reopen-day", True)
            self.model.cash_since_close = in_drawer
        else:
            self.closed[closed] = self.report(closed)

    @move(1)
    def correct_count(self):
        day, counted = self.pick(self.closed), self.dice.randrange(9001, 30_000)
        money, close = self.closed[day][0], self.desk.drawer.closing(day)
        answer = self.send("correct-count", True, day=str(day), counted=counted)
        assert answer["difference"] == counted - close.expected
        self.closed[day] = self.report(day)
        assert self.closed[day][0] == money
        counted_on = business_day(close.stamp.at, self.desk.shop.day_starts)
        for later in self.closed.keys() & {counted_on}:  # the cash was taken out on that day
            self.closed[later] = (*self.closed[later][:2], self.report(later)[2])

    def report(self, day):
        """Names are left out: a merge rightly changes them."""
        totals = vars(self.desk.papers.day(day).totals) | {"games": None}
        printed = words(self.desk.papers.count_report(self.desk.drawer.closing(day)))
        journal = journal_file(self.desk.state, Period(day, day), "freee")
        return totals, re.sub(r"P\d{3}", "", printed), journal

    @move(1)
    def sleep(self):
        self.clock.advance(hours=self.dice.randrange(1, 30))

    @move(0.8)
    def wrong_clock(self):
        right = self.clock.time
        self.clock.time += timedelta(days=365)
        for make in (self.sell, self.pay, self.move_cash, self.settle, self.discount_named):
            with suppress(Skipped):
                make()
                self.number_new_entries()
        if self.dice.random() < 0.5:
            self.count_and_close()
        self.clock.time = right
        self.send("correct-date", True)
