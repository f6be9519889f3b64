"""Moving what a wrong clock booked to the right day, by new entries that erase nothing."""

from collections.abc import Callable
from dataclasses import replace
from datetime import date, datetime

from mjcalc.ledger.file.store import Ledger
from mjcalc.ledger.money import days, money_log
from mjcalc.shop.calendar import Stamp
from mjcalc.till.entries import day_move

RightDay = Callable[[datetime], date]
_AT_THE_DESK = "(SELECT game.source FROM game WHERE game.id = game) IS NULL"


def redate(ledger: Ledger, wrong: date, right_day: RightDay, stamp: Stamp, reason: str) -> None:
    """Moves a wrong day's entries, games and visits to their right days.

    The day's close, if it has one, becomes a count of the drawer on the stamp's day.
    """
    close = days.closing(ledger, wrong)
    ledger.book(
        "redating",
        stamp,
        wrong_day=wrong.isoformat(),
        close=close["id"] if close else None,
        reason=reason,
    )
    # This comes first, because a day that was merely closed too early gets its own entries back.
    ledger.write("DELETE FROM open_day WHERE day = ?", wrong.isoformat())
    for entry in money_log.entries(
        ledger,
        f"""day = ?1 AND {_AT_THE_DESK} AND id > (
            SELECT coalesce(max(id), 0) FROM redating WHERE wrong_day = ?1 AND id < ?2)
        AND action IS NOT ?2 AND (moves IS NULL OR day != (
            SELECT day FROM journal AS first WHERE first.id = journal.moves))""",
        wrong,
        stamp.action,
    ):
        if entry.line.nature.drawer != "sets":
            day = right_day(entry.stamp.at)
            off, on = day_move(entry, reason)
            money_log.post(ledger, [off], replace(stamp, day=wrong))
            money_log.post(ledger, [on], replace(stamp, day=day))
            days.note_business(ledger, day)
    for table, key, when in (
        (
            "result",
            "game",
            f"SELECT min(ended_at) FROM outcome WHERE game = own.game AND {_AT_THE_DESK}",
        ),
        ("attendance", "visit", "SELECT at FROM visit WHERE id = own.visit"),
    ):
        for id_, at in ledger.rows(
            f"SELECT {key}, ({when}) FROM {table} AS own WHERE day = ?", wrong
        ):
            if at:
                day = right_day(datetime.fromisoformat(at))
                ledger.write(f"UPDATE {table} SET day = ? WHERE {key} = ?", day.isoformat(), id_)
