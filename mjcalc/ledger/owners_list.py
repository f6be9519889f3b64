"""What an owner would ask about: whatever let money go, or could hide that it went."""

from collections import Counter
from collections.abc import Iterator
from datetime import date, datetime
from typing import NamedTuple

from mjcalc.i18n import _
from mjcalc.ledger.file.store import Ledger
from mjcalc.ledger.money import shortages
from mjcalc.shop.calendar import Period, Stamp
from mjcalc.till.kinds import SEAT_FEES


class Noted(NamedTuple):
    at: datetime
    day: date
    staff: int | None
    kind: str
    """The action's name."""
    yen: int
    reason: str = ""
    game: int | None = None
    person: int | None = None


# What a wrong clock dated counts on the day to which its business was moved.
_NOTED = """SELECT id, at, coalesce(
    (SELECT day FROM redating WHERE wrong_day = noted.day AND id > noted.id ORDER BY id LIMIT 1),
    day) AS counts_on, staff, kind, yen, reason, game, person
    FROM noted WHERE counts_on BETWEEN ?1 AND ?2"""
# Format 1 noted nothing, so these are read from what it booked.
_OF_FORMAT_1 = f"""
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


def note(
    ledger: Ledger,
    stamp: Stamp,
    kind: str,
    yen: int,
    reason: str,
    game: int | None,
    person: int | None,
) -> None:
    ledger.book("noted", stamp, kind=kind, yen=yen, reason=reason, game=game, person=person)


def _differences(ledger: Ledger, period: Period) -> Iterator[tuple[int, Noted]]:
    for found in shortages.of_period(ledger, period):
        if found.arisen:
            count = found.count
            kind = "close" if count.empties else "hand-over" if count.hands_over else "count"
            way = _("Cash short") if found.arisen < 0 else _("Cash over")
            sums = f"{way} ¥{count.expected:,} → ¥{count.counted:,}"
            if found.inherited:
                sums += _(" (the change since the count before)")
            at, day, staff = count.stamp.at, count.stamp.day, count.stamp.staff
            yield count.id, Noted(at, day, staff, kind, abs(found.arisen), sums)


def exceptions(ledger: Ledger, period: Period) -> list[Noted]:
    """In the order in which they were booked."""
    rows = ledger.tuples(
        f"{_NOTED} UNION ALL {_OF_FORMAT_1}", period.first, period.last, ledger.first_action()
    )
    found = {
        id_: Noted(datetime.fromisoformat(at), date.fromisoformat(day), *rest)
        for id_, at, day, *rest in rows
    }
    found.update(_differences(ledger, period))
    return [found[id_] for id_ in sorted(found)]


def games_by_clerk(ledger: Ledger, period: Period) -> Counter[int | None]:
    """Those that they settled at the desk."""
    rows = ledger.tuples(
        """SELECT counted_game.staff, count(*) FROM counted_game CROSS JOIN game ON game.id = game
        WHERE counted_game.day BETWEEN ? AND ? AND source IS NULL GROUP BY 1""",
        period.first,
        period.last,
    )
    return Counter(dict(rows))


def cash_by_clerk(ledger: Ledger, period: Period) -> Counter[int | None]:
    """The cash that each clerk's counts were the first to find over or short."""
    found: Counter[int | None] = Counter()
    for shortage in shortages.of_period(ledger, period):
        found[shortage.count.stamp.staff] += shortage.arisen
    return found


def game_number(ledger: Ledger, game: int) -> int:
    return int(ledger.value("SELECT number FROM game WHERE id = ?", game))
