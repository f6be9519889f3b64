"""What reports read from format 1's rows, which noted less than later formats do."""

from collections.abc import Iterable, Mapping
from typing import Any

from mjcalc.ledger.file.store import Ledger
from mjcalc.ledger.upgrades.origin import format_2_from
from mjcalc.shop.calendar import Period
from mjcalc.till.kinds import SEAT_FEES

# Format 1 kept no owner's list, so its exceptions are read from its outcomes and entries.
_EXCEPTIONS = f"""
    SELECT id, at, day, staff,
        CASE kind WHEN 'reopened' THEN 'reopen' WHEN 'abandoned' THEN 'abandon'
        ELSE iif(reverses IS NULL AND coalesce(reason, '') = '', 'cancel', 'void') END,
        coalesce(iif(reverses, (
            SELECT sum(yen) FROM journal INDEXED BY journal_game WHERE game = own.game
            AND game NOT NULL AND kind IN {SEAT_FEES} AND id BETWEEN own.reverses AND own.id
        ), (SELECT sum(fee) FROM (
            SELECT fee, by_staff, max(id) FROM seat WHERE game = own.game GROUP BY seat)
            WHERE NOT by_staff)), 0),
        coalesce(reason, ''), game, NULL
    FROM outcome AS own WHERE day BETWEEN ?1 AND ?2 AND +id < ?3 AND kind != 'settled'
    UNION ALL SELECT * FROM (SELECT id, at, day, staff, CASE
        WHEN reverses NOT NULL THEN iif(kind IN ('item', 'table_time'), 'take-back', NULL)
        WHEN kind = 'discount' THEN 'discount'
        WHEN kind = 'ticket' AND label = 'free' THEN 'free-game'
        WHEN kind = 'cash_move' AND yen < 0 THEN 'cash'
        WHEN kind = 'tender' AND yen < 0 THEN 'refund' END AS done,
        abs(yen), reason, game, (SELECT person FROM visit WHERE id = journal.visit)
    FROM journal WHERE day BETWEEN ?1 AND ?2 AND +id < ?3 AND yen < 0) WHERE done NOT NULL
    UNION ALL SELECT id, at, day, staff, 'float', abs(yen - held), reason, NULL, NULL FROM (
        SELECT *, lag(yen) OVER (ORDER BY id) AS held FROM journal INDEXED BY journal_float
        WHERE kind = 'float' AND reverses IS NULL AND +id < ?3)
    WHERE day BETWEEN ?1 AND ?2 AND yen != held"""


def unlisted_exceptions(ledger: Ledger, period: Period) -> Iterable[Any]:
    """Returns a period's exceptions from before the list was kept, in the columns of `noted`."""
    return ledger.tuples(_EXCEPTIONS, period.first, period.last, format_2_from(ledger))


def games_of_close(ledger: Ledger, period: Period, carried: Mapping[str, Any]) -> int:
    """Returns the games that a close noted, or else counts them as format 1's day reports did.

    There, a correction counted on its own day.
    """
    if "played" in carried:
        return int(carried["played"])
    span = (period.first, period.last)
    return int(ledger.value("SELECT sum(sign) FROM outcome WHERE day BETWEEN ? AND ?", *span) or 0)
