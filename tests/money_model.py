"""The drawer and the accounts, as the books promise them. It shares no code with the till."""

from collections import Counter
from dataclasses import dataclass, field
from datetime import datetime, timedelta

FEE, TOP_FEE = 400, 200
PASS = {"name": "Pass", "yen": 900, "pass": {"minutes": 240}}
OFFERS = [
    {"name": "Stamps", "stamps": 2},
    {"name": "First", "first_games": 1},
    {"name": "Long", "after_games": 4},
]


@dataclass(eq=False)
class Cut:
    kind: str
    yen: int
    book: "Charge | None" = None
    share: int = 0
    entry: int | None = None
    perk: "Charge | str | None" = None


@dataclass(eq=False)
class Seat:
    person: str
    """Who pays for it."""
    visit: int
    by_staff: bool
    player: str
    """Who finishes it."""
    perk: "Charge | str | None" = None
    """The pass, or the offer's name."""
    advance: int = 0
    held: "Charge | None" = None
    was_charged: bool = False
    has_entries: bool = False


@dataclass(eq=False)
class Charge:
    person: str
    kind: str
    yen: int
    rate: int = 10
    item: str = ""
    tickets: int = 0
    sale: object = None
    """The same for the books that were sold at once."""
    seat: Seat | None = None
    at: datetime | None = None
    cuts: list[Cut] = field(default_factory=list)
    entry: int | None = None

    @property
    def net(self):
        return self.yen - sum(cut.yen for cut in self.cuts)


@dataclass(eq=False)
class Payment:
    person: str
    tender: str | None
    """None for a credit that was written off."""
    yen: int


@dataclass(eq=False)
class Game:
    seats: list[Seat]
    began: datetime
    status: str = "running"
    order: list[int] | None = None
    was_charged: bool = False


class Model:
    def __init__(self, collect):
        self.collect = collect
        self.charges, self.payments, self.games = [], [], {}
        self.offers = {}
        """The number of games that had begun when each offer did."""
        self.opening_float = self.cash_since_close = 0

    @property
    def drawer(self):
        return self.opening_float + self.cash_since_close

    @property
    def seats(self):
        return [seat for game in self.games.values() for seat in game.seats]

    @property
    def cuts(self):
        return [cut for charge in self.charges for cut in charge.cuts]

    def accounts(self):
        owed = Counter()
        for charge in self.charges:
            owed[charge.person] += charge.net
        for payment in self.payments:
            owed[payment.person] -= payment.yen
        for game in self.games.values():
            for seat in game.seats if game.status == "running" else ():
                owed[seat.person] += seat.advance
        return {person: yen for person, yen in owed.items() if yen}

    def due(self, person):
        return self.accounts().get(person, 0)

    def sales(self):
        """A debt that is written off was still a sale."""
        sold = [charge for charge in self.charges if not charge.tickets]
        cuts = [cut for charge in sold for cut in charge.cuts if cut.kind != "write_off"]
        return sum(charge.yen for charge in sold) + sum(cut.share - cut.yen for cut in cuts)

    def to_be_receipted(self, person):
        own = self.charges_of(person)
        return sum(charge.net + sum(cut.share for cut in charge.cuts) for charge in own)

    def tenders(self, person=None):
        sums = Counter()
        for payment in self.payments:
            if payment.tender and person in (None, payment.person):
                sums[payment.tender] += payment.yen
        return {tender: yen for tender, yen in sums.items() if yen}

    def charges_of(self, person):
        return [charge for charge in self.charges if charge.person == person]

    def last_sale(self, person, item):
        sales = [charge for charge in self.charges_of(person) if charge.item == item]
        return [charge for charge in sales if charge.sale is sales[-1].sale]

    def uses(self, book):
        return [cut for charge in self.charges for cut in charge.cuts if cut.book is book]

    def left(self, book):
        return book.tickets - len(self.uses(book)) - sum(s.held is book for s in self.seats)

    def tickets(self):
        held = Counter()
        for book in self.charges:
            held[book.person] += book.tickets and self.left(book)
        return dict(+held)

    def oldest_book(self, person):
        return next((b for b in self.charges_of(person) if b.tickets and self.left(b)), None)

    def move(self, person, tender, yen):
        self.payments.append(Payment(person, tender, yen))
        self.cash_since_close += yen if tender == "cash" else 0

    def fee_of(self, seat):
        return next((c for c in self.charges if c.seat is seat and c.kind == "fee"), None)

    def is_used(self, sale):
        running = [
            s for game in self.games.values() if game.status == "running" for s in game.seats
        ]
        return any(each.perk is sale for each in (*running, *self.cuts))

    def stamps_for(self, game, seat):
        if fee := self.fee_of(seat):
            if any(cut.perk == "Stamps" for cut in fee.cuts):
                return -2
            return fee.yen > sum(cut.yen for cut in fee.cuts if not cut.book)
        is_open = game.status in ("running", "reopened")
        return is_open * {None: 1, "Stamps": -2}.get(seat.perk, 0)

    def give_perk(self, game, seat, at):
        games = list(self.games.values())
        number, others = games.index(game), [each for each in games if each is not game]

        def charged(game, own):
            is_open = game.status in ("running", "reopened")
            return [s for s in game.seats if own(s) and (is_open or self.fee_of(s))]

        def is_theirs(other):
            return other.person == seat.person

        ever = [
            each
            for each in others
            if charged(each, is_theirs)
            or (each.status == "settled" and any(s.player == seat.person for s in each.seats))
        ]
        in_visit = [
            each for each in games[:number] if charged(each, lambda s: s.visit == seat.visit)
        ]
        on_card = [each for each in games[self.offers.get("Stamps", 0) :] if each is not game]
        stamps = sum(self.stamps_for(g, s) for g in on_card for s in g.seats if is_theirs(s))
        earned = {"First": not ever, "Long": len(in_visit) >= 4, "Stamps": stamps >= 2}
        passes = [c for c in self.charges_of(seat.person) if c.item == "Pass"]
        perks = [
            *(each for each in passes if each.at <= at < each.at + timedelta(hours=4)),
            *(
                name
                for name in earned
                if earned[name] and self.offers.get(name, number + 1) <= number
            ),
        ]
        seat.perk = perks[0] if perks and not seat.by_staff else None

    def start(self, uid, seats, now):
        """Returns what is collected."""
        self.games[uid] = Game(seats, now)
        for seat in seats:
            self.give_perk(self.games[uid], seat, now)
            if self.collect == "before" and not seat.by_staff and not seat.perk:
                seat.held = self.oldest_book(seat.person)
                seat.advance, seat.has_entries = 0 if seat.held else FEE, True
        return self._collect((seat, seat.advance) for seat in seats)

    def _collect(self, amounts):
        collected = Counter()
        for seat, yen in amounts:
            if yen > 0:
                self.move(seat.person, "cash", yen)
                collected[seat.person] += yen
        return dict(collected)

    def end(self, game, status, order=None, fees=True):
        """Returns what is collected."""
        wanted = [(seat, "fee") for seat in game.seats if fees]
        wanted += [(game.seats[order[0]], "top_fee")] if order else []
        self.charges = [
            c for c in self.charges if c.seat not in game.seats or (c.seat, c.kind) in wanted
        ]
        standing = [(charge.seat, charge.kind) for charge in self.charges]
        for seat, kind in wanted:
            if (seat, kind) not in standing and not seat.by_staff:
                self._charge(game, seat, kind)
        collects = order and not game.was_charged and self.collect != "checkout"
        for seat in game.seats:
            seat.held = None
        game.status, game.order, game.was_charged = status, order, game.was_charged or fees
        for seat in (seat for seat in game.seats if not fees and seat.perk == "First"):
            self._pass_first_game_on(seat)
        return self._collect(
            (seat, sum(c.net for c in self.charges if c.seat is seat) - seat.advance)
            for seat in game.seats
            if collects
        )

    def _pass_first_game_on(self, undone):
        for game in (game for game in self.games.values() if game.status == "running"):
            for seat in game.seats:
                if seat.visit == undone.visit and not (seat.perk or seat.has_entries):
                    self.give_perk(game, seat, game.began)
                    seat.perk = seat.perk if seat.perk == "First" else None
                    if seat.perk:
                        return

    def _charge(self, game, seat, kind):
        charge = Charge(seat.person, kind, FEE if kind == "fee" else TOP_FEE, seat=seat)
        if kind == "fee" and (seat.perk in self.charges or isinstance(seat.perk, str)):
            seat.was_charged = True
            cleared = "offer" if isinstance(seat.perk, str) else "pass"
            charge.cuts.append(Cut(cleared, FEE, perk=seat.perk))
        elif kind == "fee" and not seat.was_charged:
            book = seat.held or (None if seat.advance else self.oldest_book(seat.person))
            seat.held, seat.was_charged = None, True
            in_game = [cut for c in self.charges if c.seat in game.seats for cut in c.cuts]
            if book and not any(cut.book is book for cut in in_game):
                shares = [cut.share for cut in self.uses(book)]
                is_last = len(shares) == book.tickets - 1
                share = book.yen - sum(shares) if is_last else book.yen // book.tickets
                charge.cuts.append(Cut("ticket", FEE, book, share))
        self.charges.append(charge)

    def correct_player(self, game, number, seat, moved):
        """`moved` is what the table had collected for the seat, by tender."""
        old, game.seats[number] = game.seats[number], seat
        by_ticket = any(cut.book for c in self.charges if c.seat is old for cut in c.cuts)
        self.charges = [charge for charge in self.charges if charge.seat is not old]
        seat.advance = 0 if by_ticket or old.perk else sum(moved.values())
        self.give_perk(game, seat, game.began)
        kinds = ["fee", "top_fee"][: 1 + (game.order[0] == number)]
        for kind in kinds * (not seat.by_staff):
            self._charge(game, seat, kind)
        for tender, yen in moved.items():
            self.move(old.person, tender, -yen)
            self.move(seat.person, tender, yen)

    def merge(self, kept, duplicate):
        for thing in (*self.charges, *self.payments, *self.seats):
            if thing.person == duplicate:
                thing.person = kept
        for seat in self.seats:
            if seat.player == duplicate:
                seat.player = kept
