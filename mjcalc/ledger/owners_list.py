"""The owner's list of exceptions: whatever gave up money, or could hide that money went."""

from collections import Counter
from collections.abc import Iterator
from datetime import date, datetime
from typing import NamedTuple

from mjcalc.i18n import _
from mjcalc.ledger.action_log import COUNT_TRY
from mjcalc.ledger.file.store import Ledger
from mjcalc.ledger.money import shortages
from mjcalc.ledger.money.right_days import RightDays
from mjcalc.ledger.upgrades.format_1_reports import unlisted_exceptions
from mjcalc.ledger.upgrades.recorded_since import recorded_since
from mjcalc.shop.calendar import Period, Stamp


class Noted(NamedTuple):
    at: datetime
    day: date
    staff: int | None
    kind: str
    """The name of the action that made the exception."""
    yen: int
    reason: str = ""
    game: int | None = None
    person: int | None = None
    aside: str = ""
    """Words that name the person, such as their former name."""


TERMINAL_GAP = "terminal-gap"

_OF_THE_DAYS = "(day BETWEEN ?1 AND ?2 OR day IN (SELECT wrong_day FROM redating))"

# A try that was then booked as it stood is left out, since its count is listed.
_NOTED = f"""SELECT id, at, day, staff, kind, yen, reason, game, person,
        coalesce((SELECT text FROM aside WHERE row = noted.id), '')
    FROM noted WHERE {_OF_THE_DAYS}
    UNION ALL SELECT id, at, day, staff, '{COUNT_TRY}', abs(counted - expected),
        printf(?3, counted, expected), NULL, NULL, ''
    FROM count_try AS own WHERE {_OF_THE_DAYS} AND counted != expected AND (expected, counted)
        IS NOT (SELECT expected, counted FROM cash_count WHERE id > own.id ORDER BY id LIMIT 1)"""


def note(
    ledger: Ledger,
    stamp: Stamp,
    kind: str,
    yen: int,
    reason: str,
    game: int | None,
    person: int | None,
) -> int:
    return ledger.book("noted", stamp, kind=kind, yen=yen, reason=reason, game=game, person=person)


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
    """Returns a period's exceptions, with any cash over or short, in the order of booking."""
    span, right = (period.first, period.last), RightDays(ledger)
    tried = f"¥%,d ({_('Expected')} ¥%,d)"
    found = {
        id_: Noted(datetime.fromisoformat(at), date.fromisoformat(day), *rest)
        for id_, at, day, *rest in unlisted_exceptions(ledger, period)
    }
    for id_, at, booked_on, *rest in ledger.tuples(_NOTED, *span, tried):
        if period.first <= (day := right.of(id_, date.fromisoformat(booked_on))) <= period.last:
            found[id_] = Noted(datetime.fromisoformat(at), day, *rest)
    found.update(_differences(ledger, period))
    return [found[id_] for id_ in sorted(found)]


def was_kept_at(ledger: Ledger, row: int) -> bool:
    """Whether the shop already kept this list when a row was booked."""
    return row > recorded_since(ledger).exceptions


def games_by_clerk(ledger: Ledger, period: Period) -> Counter[int | None]:
    """Counts the games that each clerk settled at the desk."""
    rows = ledger.tuples(
        """SELECT counted_game.staff, count(*) FROM counted_game CROSS JOIN game ON game.id = game
        WHERE counted_game.day BETWEEN ? AND ? AND source IS NULL GROUP BY 1""",
        period.first,
        period.last,
    )
    return Counter(dict(rows))


def cash_by_clerk(ledger: Ledger, period: Period) -> Counter[int | None]:
    """Returns the cash that each clerk's counts were the first to find over or short."""
    found: Counter[int | None] = Counter()
    for shortage in shortages.of_period(ledger, period):
        found[shortage.count.stamp.staff] += shortage.arisen
    return found


def game_number(ledger: Ledger, game: int) -> int:
    return int(ledger.value("SELECT number FROM game WHERE id = ?", game))
