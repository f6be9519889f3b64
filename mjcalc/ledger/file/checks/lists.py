"""Checks of the derived lists, which are kept for speed, against the sealed rows."""

from collections.abc import Iterator

from mjcalc.i18n import _
from mjcalc.ledger.file.checks.finding import Finding
from mjcalc.ledger.file.checks.promises import OWED
from mjcalc.ledger.file.store import Ledger

_REDATED = "(SELECT wrong_day FROM redating)"
RUNNING_RENTALS = """SELECT id, table_name FROM rental
    WHERE visit NOT NULL AND id IN (SELECT max(id) FROM rental GROUP BY table_name)"""
_LATEST = "(SELECT kind FROM outcome WHERE game = game.id ORDER BY id DESC LIMIT 1)"

# Each query returns a row if its list is wrong about something booked after row ?1.
_WRONG = {
    "open_visit": """SELECT 1 FROM visit WHERE id > ?1
        AND id IN open_visit = EXISTS (SELECT 1 FROM departure WHERE visit = visit.id)
        UNION ALL SELECT 1 FROM open_visit WHERE visit NOT IN (SELECT id FROM visit)
        OR visit IN (SELECT visit FROM departure)""",
    "open_game": f"""SELECT 1 FROM game WHERE (id > ?1 OR id IN open_game)
        AND id IN open_game != (coalesce({_LATEST}, 'reopened') = 'reopened')
        UNION ALL SELECT 1 FROM open_game WHERE game NOT IN (SELECT id FROM game)""",
    "open_account": f"""SELECT 1 FROM (
            SELECT id FROM visit WHERE id > ?1 UNION SELECT visit FROM open_account
            UNION SELECT visit FROM journal WHERE ?1 AND id > ?1 AND visit NOT NULL) AS own
        WHERE coalesce((SELECT balance FROM open_account WHERE visit = own.id), 0)
            != (SELECT coalesce(sum({OWED}), 0) FROM journal WHERE visit = own.id)""",
    "result": f"""SELECT 1 FROM game LEFT JOIN result ON result.game = game.id
        LEFT JOIN outcome AS first ON first.id = (SELECT min(id) FROM outcome WHERE game = game.id)
        WHERE game.id > ?1 AND (result.outcome IS NOT (
            SELECT iif(kind = 'settled', id, NULL) FROM outcome WHERE game = game.id
            ORDER BY id DESC LIMIT 1)
        OR result.day IS NOT coalesce(played_on, first.day) AND first.day NOT IN {_REDATED})""",
    "floor_table": f"""SELECT 1 FROM (
            {RUNNING_RENTALS} UNION ALL SELECT rental, name FROM floor_table WHERE rental NOT NULL)
        WHERE ?1 NOT NULL GROUP BY id, table_name HAVING count(*) != 2""",
    "waiting": "SELECT 1 FROM waiting WHERE ?1 NOT NULL AND visit NOT IN open_visit",
    "cash_day": """SELECT 1 FROM (
            SELECT day, yen FROM journal NOT INDEXED WHERE NOT ?1
            AND (kind = 'cash_move' OR kind = 'tender' AND label = 'cash')
            UNION ALL SELECT day, -yen FROM cash_day WHERE NOT ?1)
        GROUP BY day HAVING sum(yen)""",
    "attendance": f"""SELECT 1 FROM visit LEFT JOIN attendance ON attendance.visit = visit.id
        WHERE id > ?1 AND attendance.day IS NOT visit.day AND visit.day NOT IN {_REDATED}""",
}


def check_lists(ledger: Ledger, after: int) -> Iterator[Finding]:
    for table, wrong in _WRONG.items():
        if ledger.value(f"{wrong} LIMIT 1", after):
            yield Finding(
                _("The list {table} does not match the books. It can be rebuilt.").format(
                    table=table
                )
            )
