"""Rebuilding the derived lists from the sealed rows, for when `verify` finds one wrong."""

from datetime import date

from mjcalc.ledger.file.checks.lists import RUNNING_RENTALS
from mjcalc.ledger.file.checks.promises import OWED
from mjcalc.ledger.file.store import Ledger
from mjcalc.ledger.money.days import STANDING_CLOSE
from mjcalc.ledger.money.right_days import STAYS_ON_ITS_DAY, RightDays
from mjcalc.ledger.upgrades.format_1_drawer import IS_SET_ASIDE

_LATEST_OUTCOME = "FROM outcome WHERE game = own.id ORDER BY id DESC LIMIT 1"
_LISTS = {
    "open_visit": "SELECT id FROM visit WHERE id NOT IN (SELECT visit FROM departure)",
    "open_game": f"""SELECT id FROM game AS own
        WHERE coalesce((SELECT kind {_LATEST_OUTCOME}), 'reopened') = 'reopened'""",
    "open_account": f"""SELECT visit, sum({OWED}) AS balance FROM journal
        WHERE visit NOT NULL GROUP BY visit HAVING balance""",
    "cash_day": f"""SELECT day, sum(yen), sum(yen * {IS_SET_ASIDE})
        FROM journal WHERE kind = 'cash_move' OR kind = 'tender' AND label = 'cash' GROUP BY day""",
}


def rebuild_lists(ledger: Ledger) -> None:
    for table, rows in _LISTS.items():
        ledger.write(f"DELETE FROM {table}")
        ledger.write(f"INSERT INTO {table} {rows}")
    _rebuild_days(ledger)
    _rebuild_floor(ledger)


def _rebuild_days(ledger: Ledger) -> None:
    """Rebuilds the days of games and visits, keeping corrected dates, and the unclosed days."""
    right = RightDays(ledger)
    ledger.connection.create_function(
        "right_day", 2, lambda row, day: str(right.of(row, date.fromisoformat(day)))
    )
    was_moved = "IN (SELECT wrong_day FROM redating)"
    ledger.write(
        f"""REPLACE INTO result SELECT own.id, iif(first.day {was_moved} AND source IS NULL,
            coalesce(result.day, right_day(first.id, first.day)), coalesce(played_on, first.day)),
            (SELECT iif(kind = 'settled', id, NULL) {_LATEST_OUTCOME})
        FROM game AS own LEFT JOIN result ON result.game = own.id
        JOIN outcome AS first ON first.id = (SELECT min(id) FROM outcome WHERE game = own.id)"""
    )
    ledger.write("DELETE FROM result WHERE game NOT IN (SELECT game FROM outcome)")
    ledger.write(
        f"""REPLACE INTO attendance SELECT visit.id, iif(visit.day {was_moved},
            coalesce(attendance.day, right_day(visit.id, visit.day)), visit.day),
            coalesce(by_staff, role = 'staff')
        FROM visit JOIN person ON person.id = person
        LEFT JOIN attendance ON attendance.visit = visit.id"""
    )
    ledger.write("DELETE FROM attendance WHERE visit NOT IN (SELECT id FROM visit)")
    ledger.write(
        f"""INSERT OR IGNORE INTO open_day SELECT DISTINCT day FROM journal
        WHERE action NOT NULL AND kind NOT IN ('float', 'drawer_opened', 'tickets_brought')
        AND {STAYS_ON_ITS_DAY}
        AND (SELECT source FROM game WHERE id = game) IS NULL"""
    )
    ledger.write(
        f"""DELETE FROM open_day WHERE EXISTS (SELECT 1 FROM cash_count
        WHERE {STANDING_CLOSE} AND open_day.day BETWEEN since AND cash_count.day)"""
    )


def _rebuild_floor(ledger: Ledger) -> None:
    """Puts each running private table back, and frees the chairs of those who have left."""
    ledger.write("UPDATE floor_table SET rental = NULL")
    ledger.write(
        f"""INSERT INTO floor_table (name, rule_set, first_dealer, rental)
        SELECT table_name, '', 0, id FROM ({RUNNING_RENTALS}) WHERE true
        ON CONFLICT DO UPDATE SET rental = excluded.rental"""
    )
    ledger.write("DELETE FROM waiting WHERE visit NOT IN open_visit")
    ledger.write(
        "UPDATE chair SET visit = NULL, call = NULL, is_ahead = 0 WHERE visit NOT IN open_visit"
    )
