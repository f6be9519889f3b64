"""Named checks of the whole ledger. Each yields what it finds wrong."""

import heapq
import json
from collections import Counter
from collections.abc import Callable, Iterator
from dataclasses import dataclass
from typing import Any

from mjcalc.game.events import parse_events
from mjcalc.game.replay import SCORING_VERSION, replay
from mjcalc.game.settlement import top_seat
from mjcalc.i18n import _
from mjcalc.ledger.file.schema import BOOKS
from mjcalc.ledger.file.store import Ledger, Row, seal
from mjcalc.ledger.money import cash, journal
from mjcalc.ledger.play import outcomes
from mjcalc.ledger.play.games import StoredGame, load_game
from mjcalc.refusal import Refusal, StorageRefusal

Progress = Callable[[int], object]
_ACCOUNT_BALANCES = """
    SELECT visit, sum(iif(kind = 'tender', -yen, yen)) AS balance FROM journal
    WHERE visit IS NOT NULL AND kind NOT IN ('staff_fee', 'staff_top_fee')
    GROUP BY visit HAVING balance"""
_STILL_OPEN = {
    "open_visit": "SELECT id FROM visit WHERE id NOT IN (SELECT visit FROM departure)",
    "open_game": """SELECT id FROM game WHERE 'reopened' = coalesce(
        (SELECT kind FROM outcome WHERE game = game.id ORDER BY id DESC LIMIT 1), 'reopened')""",
    "open_account": _ACCOUNT_BALANCES,
}


@dataclass(frozen=True)
class Finding:
    message: str
    is_fault: bool = True
    """Otherwise a notice."""


def work_to_verify(ledger: Ledger) -> int:
    """The total that `verify` reports progress towards: each game is passed twice."""
    return 2 * int(ledger.value("SELECT count(*) FROM game"))


def verify(ledger: Ledger, progress: Progress = int) -> Iterator[Finding]:
    with ledger.snapshot():
        if damage := list(check_file(ledger)):
            yield from damage
            return
        yield from check_references(ledger)
        yield from check_chain(ledger, progress)
        yield from check_games(ledger, progress)
        yield from check_reversals(ledger)
        yield from check_receipts(ledger)
        yield from check_cash_counts(ledger)
        yield from check_open_lists(ledger)


def check_file(ledger: Ledger) -> Iterator[Finding]:
    for message in ledger.column("PRAGMA integrity_check(5)"):
        if message != "ok":
            yield Finding(_("The file is damaged: {error}").format(error=message))


def check_references(ledger: Ledger) -> Iterator[Finding]:
    for row in ledger.stream("PRAGMA foreign_key_check"):
        yield Finding(
            _("{table} {id} refers to a {missing} that is not there.").format(
                table=row[0], id=row[1], missing=row[2]
            )
        )


def _booked(ledger: Ledger, table: str) -> Iterator[tuple[int, str, dict[str, Any]]]:
    for row in ledger.stream(f"SELECT * FROM {table} ORDER BY id"):
        yield row["id"], table, dict(zip(row.keys(), row, strict=True))


def check_chain(ledger: Ledger, progress: Progress = int) -> Iterator[Finding]:
    last_id, head = 0, b""
    removed = _("Entries {first} to {last} were removed outside the app.")
    for row_id, table, row in heapq.merge(*(_booked(ledger, table) for table in BOOKS)):
        stated = row.pop("seal")
        if row_id > last_id + 1:
            yield Finding(removed.format(first=last_id + 1, last=row_id - 1))
        elif stated != seal(head, table, row):
            yield Finding(
                _("{table} {id} was altered outside the app.").format(table=table, id=row_id)
            )
        last_id, head = row_id, stated
        if table == "game":
            progress(1)
    tip = ledger.chain_tip()
    if tip[0] > last_id:
        yield Finding(removed.format(first=last_id + 1, last=tip[0]))
    elif tip != (last_id, head):
        yield Finding(_("The last entries were altered outside the app."))


def check_games(ledger: Ledger, progress: Progress) -> Iterator[Finding]:
    for game, uid, number in ledger.stream("SELECT id, uid, number FROM game ORDER BY id"):
        try:
            findings = list(_check_game(ledger, load_game(ledger, game)))
        except StorageRefusal:
            raise
        except (Refusal, ValueError, LookupError, StopIteration, RuntimeError) as error:
            findings = [Finding(_("It cannot be read back: {error}").format(error=error))]
        for finding in findings:
            place = _("Game No. {number}").format(number=number)
            yield Finding(f"{place} ({uid}): {finding.message}", finding.is_fault)
        progress(1)


def _check_game(ledger: Ledger, stored: StoredGame) -> Iterator[Finding]:
    for outcome in stored.outcomes:
        if outcome["kind"] == "settled":
            yield from _check_settlement(ledger, stored, outcome)
    if stored.status == "open":
        replay(stored.profile, stored.events)
    charged: Counter[tuple[str, int | None]] = Counter()
    for entry in journal.of_game(ledger, stored.id):
        if entry.line.kind not in ("tender", "ticket"):
            charged[entry.line.kind, entry.line.visit] += entry.line.yen
    if stored.status == "settled" or (stored.status == "abandoned" and +charged):
        settlement = outcomes.stored_settlement(ledger, stored.outcomes[-1]["id"])
        for line in outcomes.charges(stored, top_seat(settlement) if settlement else None):
            charged[line.kind, line.visit] -= line.yen
    if any(charged.values()):
        yield Finding(_("Its fees do not match its prices."))


def _check_settlement(ledger: Ledger, stored: StoredGame, outcome: Row) -> Iterator[Finding]:
    booked = outcomes.stored_settlement(ledger, outcome["id"])
    if sum(seat.chips for seat in booked) or sum(
        (seat.points or 0) - seat.deduction for seat in booked
    ):
        yield Finding(_("Its results or chips do not sum to 0."))
    try:
        events = parse_events(json.loads(outcome["events"]))
        same = replay(stored.profile, events, outcome["previous_top"]).settlement == booked
    except Refusal:
        same = False
    if not same and outcome["scoring_version"] < SCORING_VERSION:
        yield Finding(_("An older version scored it differently. Its booked result stands."), False)
    elif not same:
        yield Finding(_("Its booked result differs from its hands."))


def check_reversals(ledger: Ledger) -> Iterator[Finding]:
    for (entry,) in ledger.stream(
        """SELECT back.id FROM journal AS back JOIN journal AS first ON first.id = back.reverses
        WHERE back.yen != -first.yen OR back.kind != first.kind OR back.visit IS NOT first.visit"""
    ):
        yield Finding(_("Journal entry {id} does not cancel the one it reverses.").format(id=entry))


def check_receipts(ledger: Ledger) -> Iterator[Finding]:
    rows = ledger.stream(
        """SELECT number, yen, (
            SELECT sum(journal.yen) FROM json_each(body, '$.entries')
            JOIN journal ON journal.id = value WHERE kind != 'tender'
        ) FROM receipt WHERE json_valid(body) ORDER BY number"""
    )
    last = 0
    for number, yen, sold in rows:
        if number != last + 1:
            yield Finding(_("Receipt No. {number} is missing.").format(number=last + 1))
        if yen != sold:
            yield Finding(
                _("Receipt No. {number} does not match its entries.").format(number=number)
            )
        last = number


def check_cash_counts(ledger: Ledger) -> Iterator[Finding]:
    """A close is held against the whole day, so that anything booked into it later shows."""
    for row in ledger.stream("SELECT * FROM cash_count"):
        try:
            count = cash.cash_count(row)
            expected = cash.expected(ledger, count.period, None if count.closes else count.id)
            pieces = sum(yen * number for yen, number in count.pieces.items())
            agrees = (expected.total, pieces) == (count.expected, count.counted)
        except (ValueError, TypeError, AttributeError):
            agrees = False
        if not agrees:
            yield Finding(
                _("The cash count of {day} does not match the books.").format(day=row["day"])
            )


def check_open_lists(ledger: Ledger) -> Iterator[Finding]:
    for table, derived in _STILL_OPEN.items():
        if {tuple(row) for row in ledger.stream(derived)} != {
            tuple(row) for row in ledger.stream(f"SELECT * FROM {table}")
        }:
            yield Finding(_("The list {table} does not match the books.").format(table=table))
