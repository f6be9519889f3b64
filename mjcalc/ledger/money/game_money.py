"""Where one game's fees stand now: what was taken off, what is paid, and what has yet to move."""

from collections import Counter, defaultdict
from collections.abc import Iterable, Sequence
from dataclasses import dataclass, replace
from itertools import groupby

from mjcalc.ledger.file.store import Ledger
from mjcalc.ledger.money import accounts, money_log
from mjcalc.ledger.people import visits
from mjcalc.ledger.play.games import StoredGame
from mjcalc.till.accounts import Account
from mjcalc.till.entries import Entry, owed
from mjcalc.till.kinds import SEAT_FEES, Kind
from mjcalc.till.tabs import Tab

ByName = Sequence[tuple[str, int]]


@dataclass(frozen=True)
class GameMoney:
    """A game's money as the accounts stand, whenever and wherever it was paid."""

    reductions: Counter[Kind]
    """The yen that tickets, discounts and write-offs take off the game's fees."""
    in_advance: int
    """The yen that the table paid before the game ended; 0 once the game has been corrected."""
    at_settlement: int
    """The yen that the table paid at settlement; 0 once the game has been corrected."""
    changes: ByName
    """The yen by which corrections have changed each person's fees since the game first ended."""
    to_collect: ByName
    to_hand_back: ByName


def game_money(ledger: Ledger, stored: StoredGame) -> GameMoney:
    entries = money_log.of_game(ledger, stored.id)
    own_visits: dict[int, list[int]] = defaultdict(list)
    names = {}
    for visit in visits.get_visits(ledger, {e.line.visit or 0 for e in entries}).values():
        own_visits[visit.person.id].append(visit.id)
        names[visit.person.id] = visit.person.shown
    held = [_offset(accounts.account(ledger, person, own)) for person, own in own_visits.items()]

    def by_name(amounts: Iterable[int]) -> ByName:
        return [(name, yen) for name, yen in zip(names.values(), amounts, strict=True) if yen]

    reductions: Counter[Kind] = Counter()
    for entry in entries:
        if entry.line.nature.role == "reduction":
            reductions[entry.line.kind] -= entry.line.yen
    ends = [outcome["id"] for outcome in stored.outcomes]
    charged = {e.line.visit for e in entries if e.stands and e.line.kind in SEAT_FEES}
    taken = [e for e in entries if e.stands and e.line.nature.tendered and e.line.visit in charged]
    is_first = len(ends) == 1 and not stored.source
    later = [e for e in entries if ends[1:] and e.id > ends[1] and e.line.kind in SEAT_FEES]
    heirs = _heirs(ledger, stored) if later else {}
    return GameMoney(
        reductions,
        sum(entry.line.yen for entry in taken if is_first and entry.id < ends[0]),
        sum(entry.line.yen for entry in taken if is_first and entry.id > ends[0]),
        by_name(
            owed(e for e in later if heirs.get(e.line.visit, e.line.visit) in own)
            for own in own_visits.values()
        ),
        by_name(_unpaid(tabs, stored.id) for tabs in held),
        by_name(sum(_credit_by_game(tab)[stored.id] for tab in tabs) for tabs in held),
    )


def _heirs(ledger: Ledger, stored: StoredGame) -> dict[int | None, int]:
    """Maps each payer whom a correction took out of the game to the seat's current payer."""
    rows = ledger.tuples("SELECT seat, payer FROM seat WHERE game = ? ORDER BY id", stored.id)
    payers = [seat.payer for seat in stored.seats]
    return {payer: payers[seat] for seat, payer in rows if payer not in payers}


def _offset(account: Account) -> list[Tab]:
    """Returns the account's tabs as they would be with credits set against other visits' debts."""
    entries = {tab.visit: list(tab.entries) for tab in account.tabs}
    for line in account.offset():
        own = entries[line.visit or 0]
        own.append(Entry(own[-1].id + 1, line, replace(own[-1].stamp, action=0)))
    return [replace(tab, entries=entries[tab.visit]) for tab in account.tabs]


def _unpaid(tabs: Iterable[Tab], game: int) -> int:
    charges = (charge for tab in tabs for charge in tab.charges)
    return sum(charge.unpaid for charge in charges if charge.entry.line.game == game)


def _credit_by_game(tab: Tab) -> Counter[int | None]:
    """Returns a visit's credit, by the game whose correction, discount or advance left it.

    A payment at the till names no game, so the allocation cannot say this.
    """

    def booking(entry: Entry) -> tuple[int | None, int | None]:
        return entry.action, entry.line.game

    credit: Counter[int | None] = Counter()
    due = 0
    for (_action, game), entries in groupby(tab.entries, booking):
        due += owed(entries)
        credit[game] += max(0, -due - credit.total())
        for source in (game, *credit):  # use up this game's credit first, and then the oldest
            credit[source] -= min(credit[source], credit.total() - max(0, -due))
    return credit
