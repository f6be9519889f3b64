"""Checks of the invariants of money."""

from collections.abc import Iterator
from dataclasses import replace
from itertools import groupby

from mjcalc.i18n import N_, _
from mjcalc.ledger.file.checks.finding import UNREADABLE, Finding
from mjcalc.ledger.file.store import Ledger
from mjcalc.ledger.money import accounts
from mjcalc.ledger.money.days import STANDING_CLOSE
from mjcalc.ledger.upgrades.recorded_since import recorded_since
from mjcalc.refusal import StorageRefusal
from mjcalc.shop.tenders import IMPORTED
from mjcalc.till.allocation import take
from mjcalc.till.entries import Entry
from mjcalc.till.kinds import KINDS, PERKS, REDUCTIONS, SEAT_FEES
from mjcalc.till.tabs import Tab

_AT_THE_TABLE = ("start", "play-on", "settle")
_AT_THE_TILL = ("pay", "pay-bill", "sell", "enter", "refund", "correct-payment", "correct-player")
OWED = "yen * CASE kind {} END".format(
    " ".join(f"WHEN '{kind}' THEN {nature.owed}" for kind, nature in KINDS.items())
)
_ACTION = "(SELECT kind FROM action WHERE id = own.action)"

# Each query returns the entries after row :after that break one invariant. Those that rest on the
# log of actions start from row :new instead, which is no earlier than that log.
_BROKEN_BY = {
    N_("Entry {id} does not cancel the one it reverses."): """
        SELECT own.id FROM journal AS own INDEXED BY journal_reverses
        JOIN journal AS first ON first.id = own.reverses WHERE own.reverses NOT NULL
        AND own.id > :after AND (own.yen != -first.yen OR own.kind != first.kind
            OR own.visit IS NOT first.visit OR own.tickets != -first.tickets)""",
    N_("Entry {id} moves money that nobody said had moved."): f"""
        SELECT id FROM journal AS own WHERE id > :new AND moves IS NULL AND CASE
            WHEN action IS NULL THEN 1
            WHEN kind = 'cash_move' THEN {_ACTION} != 'cash'
            WHEN kind != 'tender' THEN 0
            WHEN label = '{IMPORTED}' AND game NOT NULL
                THEN (SELECT source FROM game WHERE id = own.game) IS NULL
            WHEN game NOT NULL AND yen > 0
                THEN {_ACTION} NOT IN {_AT_THE_TABLE + _AT_THE_TILL}
            ELSE {_ACTION} NOT IN {_AT_THE_TILL} END""",
    N_("Entry {id} changes the takings, though only a name was corrected."): f"""
        SELECT max(journal.id) FROM action CROSS JOIN journal
            ON journal.id BETWEEN action.id AND action.id + 1000 AND journal.action = action.id
        WHERE action.id >= :new AND action.kind = 'correct-player'
        AND journal.kind = 'tender' AND label != '{IMPORTED}'
        GROUP BY action.id, label HAVING sum(yen)""",
    N_("Entry {id} collects other than the first charges of its game."): f"""
        SELECT id FROM journal AS own WHERE id > :new AND kind = 'tender'
        AND label != '{IMPORTED}' AND {_ACTION} = 'settle' AND (
            SELECT sum({OWED}) NOT IN (0, sum(yen * (kind = 'fee')))
                OR max(kind IN {SEAT_FEES} AND action IS NOT own.action)
            FROM journal INDEXED BY journal_game
            WHERE game = own.game AND game NOT NULL AND visit = own.visit AND id <= own.id)""",
    N_("Entry {id} takes back a fee that was not to change."): f"""
        SELECT id FROM journal AS own INDEXED BY journal_reverses
        WHERE reverses NOT NULL AND id > :new AND ({_ACTION} = 'reopen'
        OR {_ACTION} != 'import' AND kind IN {SEAT_FEES} AND EXISTS (
            SELECT 1 FROM journal WHERE game = own.game
            AND (action, kind, visit, yen) = (own.action, own.kind, own.visit, -own.yen)))""",
    N_("Entry {id} was booked on a day that was closed."): f"""
        SELECT own.id FROM (SELECT id, since, day FROM cash_count WHERE {STANDING_CLOSE}) AS close
        CROSS JOIN journal AS own ON own.day BETWEEN since AND close.day AND own.id > close.id
        WHERE own.id > :after
        AND close.day >= (SELECT min(day) FROM journal WHERE id > :after)""",
    N_("The book of tickets in entry {id} does not add up."): """
        SELECT book.id FROM journal AS book JOIN journal AS use ON use.source = book.id
        WHERE book.kind = 'book' AND use.moves IS NULL
        AND book.id IN (SELECT source FROM journal WHERE source NOT NULL AND id > :new)
        GROUP BY book.id HAVING book.tickets + sum(use.tickets) NOT BETWEEN 0 AND book.tickets
        OR EXISTS (SELECT 1 FROM journal WHERE reverses = book.id) AND sum(use.tickets)
        OR sum(iif(use.kind = 'redeemed', use.quantity, 0))
            != sum(iif(use.kind = 'ticket', use.quantity, 0))
        OR sum(iif(use.kind = 'redeemed', use.yen - use.quantity * (book.yen / book.tickets), 0))
            NOT BETWEEN (book.yen % book.tickets)
                * (sum(iif(use.kind = 'redeemed', use.quantity, 0)) = book.tickets)
            AND book.yen % book.tickets""",
    N_("The ticket in entry {id} pays something other than a game fee."): """
        SELECT id FROM journal AS own WHERE id > :new AND kind = 'ticket'
        AND moves IS NULL AND (SELECT kind FROM journal WHERE id = own.charge) IS NOT 'fee'""",
    N_("The pass or offer in entry {id} is not what its seat was given."): f"""
        SELECT id FROM journal AS own WHERE id > :new AND kind IN {PERKS} AND moves IS NULL AND (
            (SELECT kind FROM journal WHERE id = own.charge) IS NOT 'fee' OR NOT EXISTS (
                SELECT 1 FROM seat WHERE game = own.game AND payer = own.visit
                AND perk = own.label AND pass_entry IS own.source))""",
}


def check_entries(ledger: Ledger, after: int) -> Iterator[Finding]:
    new = max(after, recorded_since(ledger).actions)
    for message, query in _BROKEN_BY.items():
        for entry in ledger.column(query.replace(":after", str(after)).replace(":new", str(new))):
            yield Finding(_(message).format(id=entry))


def check_accounts(ledger: Ledger, after: int) -> Iterator[Finding]:
    """Checks that reductions fit their charges, and that refunds return the payments they name."""
    visits = ledger.column(
        f"""SELECT DISTINCT visit FROM journal NOT INDEXED WHERE id > ? AND visit NOT NULL
        AND (yen < 0 OR kind IN {REDUCTIONS})""",
        max(after, recorded_since(ledger).actions),
    )
    for visit in visits:
        try:
            tab = accounts.whole_tab(ledger, visit)
            stray = [*tab.allocation.stray, *_unearned_refunds(ledger, tab)]
        except StorageRefusal:
            raise
        except UNREADABLE:
            stray = ledger.column("SELECT max(id) FROM journal WHERE visit = ?", visit)
        for entry in sorted(set(stray)):
            misfit = _("Entry {id} does not fit the charges and payments before it.")
            yield Finding(misfit.format(id=entry))


def _is_refund(entry: Entry) -> bool:
    line = entry.line
    goes_back = line.nature.role == "payment" and line.yen < 0 and line.reverses is None
    return goes_back and entry.action is not None and line.label != IMPORTED


def _unearned_refunds(ledger: Ledger, tab: Tab) -> Iterator[int]:
    for action, group in groupby(filter(_is_refund, tab.entries), lambda entry: entry.action):
        if ledger.value("SELECT kind FROM action WHERE id = ?", action) == "correct-player":
            continue  # the money goes to another account, and not out of the shop
        refunds = list(group)
        credit = replace(tab, entries=[e for e in tab.entries if e.id < refunds[0].id]).credit
        for entry in refunds:
            own = (entry.line.source, entry.line.label)
            parts = [part for part in credit if (part.payment, part.tender) == own]
            if sum(part.yen for part in take(parts, -entry.line.yen)) != -entry.line.yen:
                yield entry.id
            credit = [part for part in credit if (part.payment, part.tender) != own] + parts
