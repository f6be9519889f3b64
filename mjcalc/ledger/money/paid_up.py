"""Reading only the unpaid tail of a visit's entries, so that a long visit stays quick to pay."""

from collections.abc import Iterable

from mjcalc.ledger.file.store import Ledger
from mjcalc.ledger.money import money_log
from mjcalc.till.entries import Entry
from mjcalc.till.kinds import KINDS

END = 1 << 62
"""An id greater than that of any row."""

# A fee taken in advance can make a visit balance while it still has a debt.
_GAME_SPANS = f"""SELECT min(id), iif(game IN open_game, {END}, max(
        max(id), coalesce((SELECT max(id) FROM outcome WHERE game = journal.game), 0)))
    FROM journal INDEXED BY journal_visit WHERE visit = ? AND game NOT NULL GROUP BY game"""
_NEWEST_FIRST = f"""SELECT id, kind, yen, coalesce(reverses, {END}), coalesce(charge, {END}),
        coalesce(source, {END}),
        kind = 'tender' AND (SELECT kind FROM action WHERE id = action) IN ('pay', 'pay-bill')
    FROM journal WHERE visit = ? AND moves IS NULL ORDER BY id DESC"""


def entries_since(ledger: Ledger, visits: Iterable[int], row: int = END) -> dict[int, list[Entry]]:
    """Returns each visit's entries since it was last paid up before `row`.

    None of them refers to an earlier entry, so they can be allocated by themselves.
    """
    return {
        visit: money_log.entries(
            ledger, "visit = ? AND id > ? AND moves IS NULL", visit, _paid_up(ledger, visit, row)
        )
        for visit in sorted(visits)
    }


def _paid_up(ledger: Ledger, visit: int, before: int) -> int:
    """Returns the id of the last till payment that cleared the visit, or 0.

    A payment does not count if a game spans it, or a later entry refers to it or an earlier one.
    """
    games = list(ledger.tuples(_GAME_SPANS, visit))
    balance = ledger.value("SELECT balance FROM open_account WHERE visit = ?", visit) or 0
    for id_, kind, yen, *refers_to, is_payment in ledger.tuples(_NEWEST_FIRST, visit):
        is_square = is_payment and not balance and id_ < before
        if is_square and not any(first < id_ < last for first, last in games):
            return int(id_)
        balance -= KINDS[kind].owed * yen
        before = min(before, *refers_to)
    return 0
