"""Checks of each game's results against its hands, and of its fees against its prices."""

import json
from collections import defaultdict
from collections.abc import Iterator, Mapping, Sequence
from typing import Any

from mjcalc.game.replay import replay
from mjcalc.game.settlement import Standing
from mjcalc.i18n import _
from mjcalc.ledger.file.checks.finding import UNREADABLE, Finding, Progress
from mjcalc.ledger.file.store import Ledger, Row
from mjcalc.ledger.play import games, outcomes
from mjcalc.ledger.play.games import StoredGame
from mjcalc.ledger.upgrades.format_1_games import took_fees_back
from mjcalc.ledger.upgrades.recorded_since import recorded_since
from mjcalc.refusal import Refusal, StorageRefusal
from mjcalc.till import fees
from mjcalc.till.kinds import SEAT_FEES, STAFF_SEATS

GAMES_A_STEP = 100
_IN_BATCH = "game IN (SELECT value FROM json_each(?))"

Booked = list[dict[str, Any]]
"""Each seat's standing, by its fields. Building `Standing`s only to compare them is slow."""
Charged = dict[tuple[str, int | None], int]


def to_check(ledger: Ledger, after: int) -> list[int]:
    if not after:
        return ledger.column("SELECT id FROM game ORDER BY id")
    return ledger.column(
        """SELECT game FROM open_game UNION SELECT game FROM outcome WHERE id > ?1
        UNION SELECT game FROM journal WHERE id > ?1 AND game NOT NULL""",
        after,
    )


def check_games(ledger: Ledger, after: int, progress: Progress) -> Iterator[Finding]:
    ids, actions_since = to_check(ledger, after), recorded_since(ledger).actions
    for start in range(0, len(ids), GAMES_A_STEP):
        yield from _check_batch(ledger, ids[start : start + GAMES_A_STEP], actions_since)
        progress(1)


def _check_batch(ledger: Ledger, ids: Sequence[int], actions_since: int) -> list[Finding]:
    try:
        found = [
            (game, finding)
            for game, settlements, charged in _read(ledger, ids)
            for finding in _check_game(game, settlements, charged, actions_since)
        ]
        return [_placed(finding, game.number, game.uid) for game, finding in found]
    except StorageRefusal:
        raise
    except UNREADABLE as error:
        if len(ids) > 1:
            return [each for id_ in ids for each in _check_batch(ledger, [id_], actions_since)]
        unreadable = Finding(_("It cannot be read back: {error}").format(error=error))
        rows = ledger.rows("SELECT number, uid FROM game WHERE id = ?", ids[0])
        return [_placed(unreadable, *row) for row in rows]


def _placed(finding: Finding, number: int, uid: str) -> Finding:
    place = _("Game No. {number}").format(number=number)
    return Finding(f"{place} ({uid}): {finding.message}", finding.is_fault)


def _read(
    ledger: Ledger, ids: Sequence[int]
) -> Iterator[tuple[StoredGame, Mapping[int, Booked], Charged]]:
    batch = json.dumps(ids)
    settlements: dict[int, Booked] = defaultdict(list)
    for row in ledger.tuples(
        f"""SELECT {outcomes.STANDING_COLUMNS}, outcome FROM standing
        WHERE outcome IN (SELECT id FROM outcome WHERE {_IN_BATCH}) ORDER BY outcome, id""",
        batch,
    ):
        settlements[row[-1]].append(dict(zip(Standing.__dataclass_fields__, row, strict=False)))
    charged: dict[int, Charged] = defaultdict(dict)
    for game, kind, visit, yen in ledger.tuples(
        f"""SELECT game, kind, visit, yen FROM journal
        WHERE {_IN_BATCH} AND kind IN {SEAT_FEES + STAFF_SEATS}""",
        batch,
    ):
        own = charged[game]
        own[kind, visit] = own.get((kind, visit), 0) + yen
    for game, stored in games.load_games(ledger, ids).items():
        yield stored, settlements, charged[game]


def _check_game(
    stored: StoredGame, settlements: Mapping[int, Booked], charged: Charged, actions_since: int
) -> Iterator[Finding]:
    for outcome in stored.outcomes:
        if outcome["kind"] == "settled":
            yield from _check_settlement(stored, outcome, settlements[outcome["id"]])
    if stored.status == "open":
        replay(stored.profile, stored.events)
    ends = [
        row
        for row in stored.outcomes
        if row["kind"] != "reopened" or took_fees_back(row, actions_since)
    ]
    kind = ends[-1]["kind"] if ends else None
    gap = dict(charged)
    if kind == "settled" or (kind == "abandoned" and any(yen > 0 for yen in gap.values())):
        booked = settlements[ends[-1]["id"]]
        top = next((seat for seat, standing in enumerate(booked) if standing["top"]), None)
        for fee, yen, visit in fees.prices(stored.seats, top):
            gap[fee, visit] = gap.get((fee, visit), 0) - yen
    if any(gap.values()):
        yield Finding(_("Its fees do not match its prices."))


def _check_settlement(stored: StoredGame, outcome: Row, booked: Booked) -> Iterator[Finding]:
    if sum(seat["chips"] for seat in booked):
        yield Finding(_("Its chips do not sum to 0."))
    try:
        events = games.logged_events(outcome["events"])
        scored = replay(stored.profile, events, outcome["previous_top"]).settlement
        same = scored is not None and list(map(vars, scored)) == booked
    except Refusal:
        same = False
    if not same:
        yield Finding(_("Its booked result differs from its hands."))
