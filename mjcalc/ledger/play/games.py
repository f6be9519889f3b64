"""Games as they are stored: their seats, and the log of what was entered."""

import json
from collections import defaultdict
from collections.abc import Callable, Iterable, Mapping, Sequence
from dataclasses import dataclass, replace
from datetime import date, datetime
from functools import cached_property, lru_cache
from itertools import pairwise
from typing import Any, Literal, TypeVar

from mjcalc.game.events import Event, events_json, parse_events
from mjcalc.game.record import rules_from_json
from mjcalc.game.replay import Game, replay
from mjcalc.ledger.file.store import Ledger, Row, compact, stamp_of
from mjcalc.rules.profile import Profile
from mjcalc.shop.calendar import Stamp
from mjcalc.shop.settings import MAX_TABLES
from mjcalc.till.fees import Seat
from mjcalc.till.perks import Perk
from mjcalc.validation import Model

_M = TypeVar("_M", bound=Model)
_T = TypeVar("_T")
Status = Literal["open", "settled", "abandoned", "voided"]
Version = tuple[Event, ...]
_SEAT_COLUMNS = "chair, visit, payer, by_staff, fee, top_fee, price_class, perk, pass_entry, stamps"

# Every table's game is read again at each refresh. What has not changed is not worked out again.
_replay = lru_cache(maxsize=2 * MAX_TABLES)(replay)


@lru_cache(maxsize=256)
def _seat(*columns: Any) -> Seat:
    *own, perk, pass_entry, stamps = columns
    return replace(Seat(*own), perk=Perk(perk, pass_entry, stamps) if perk else None)


@lru_cache(maxsize=1024)
def logged_events(text: str) -> Version:
    return parse_events(json.loads(text))


def _without_deductions(events: Version) -> Version:
    return tuple(event for event in events if event.type != "deduction")


@dataclass(frozen=True)
class StoredGame:
    id: int
    uid: str
    number: int
    table: str
    session: str
    profile: Profile
    tax_rate: int
    source: str | None
    """A digest of the record that the game was imported from, or None if it was played here."""
    started: Stamp
    seats: tuple[Seat, ...]
    previous_top: int | None
    versions: tuple[Version, ...]
    """The game's events after each edit that can be undone. The last version is current."""
    undone: tuple[Version, ...]
    left_at: datetime | None
    """When the table went on without this game's result, if it did."""
    outcomes: tuple[Row, ...]
    day: date | None = None
    """The business day in which the game ended."""
    step: int = 0
    """The number of actions that have changed the game since its start."""
    stand_ins: tuple[tuple[int, int | None], ...] = ()
    """Each stand-in (代走) in order, as (seated visit, staff member or None on the return)."""

    @property
    def status(self) -> Status:
        if not self.outcomes or self.outcomes[-1]["kind"] == "reopened":
            return "open"
        closed: Status = self.outcomes[-1]["kind"]
        return closed

    @property
    def ended_at(self) -> datetime | None:
        return (
            datetime.fromisoformat(self.outcomes[-1]["ended_at"]) if self.outcomes else self.left_at
        )

    @property
    def events(self) -> Version:
        return self.versions[-1]

    @property
    def is_blank(self) -> bool:
        """Whether nothing has been entered, not even something that was then undone."""
        return len(self.versions) == 1 and not self.undone

    @property
    def has_corrected_hand(self) -> bool:
        played = map(_without_deductions, self.versions)
        return any(later[: len(earlier)] != earlier for earlier, later in pairwise(played))

    @property
    def has_hands(self) -> bool:
        """Whether anything is entered besides deductions, which say nothing of the progress."""
        return bool(_without_deductions(self.events))

    @property
    def is_over(self) -> bool:
        """Whether its events have brought the game to its end, settled or not."""
        return self.has_hands and self.game.state.finished

    @property
    def standing_in(self) -> dict[int, int]:
        """The member of staff who is now playing for each seated visit that has a stand-in."""
        seated = {seat.visit for seat in self.seats if not self.outcomes}
        return {v: staff for v, staff in dict(self.stand_ins).items() if staff and v in seated}

    @cached_property
    def game(self) -> Game:
        return _replay(self.profile, self.events, self.previous_top)

    @property
    def by_chair(self) -> list[int]:
        """Seat numbers in the order of their chairs."""
        return sorted(range(len(self.seats)), key=lambda seat: self.seats[seat].chair)


def once_for_each(work_out: Callable[[_M], _T]) -> Callable[[_M], _T]:
    """Caches a function of a model by the model's identity, as hashing walks all its fields."""
    known: dict[int, tuple[_M, _T]] = {}  # holding the model stops its id being reused

    def cached(model: _M) -> _T:
        if (found := known.get(id(model))) is None:
            if len(known) >= 256:
                known.clear()
            found = known[id(model)] = model, work_out(model)
        return found[1]

    return cached


@once_for_each
def event_json(event: Event) -> Mapping[str, object]:
    """Returns an event as JSON. It is cached, as an import digests, logs and books each event."""
    return events_json((event,))[0]


@once_for_each
def _event_text(event: Event) -> str:
    return compact(event_json(event))


def events_text(events: Version) -> str:
    return f"[{','.join(map(_event_text, events))}]"


@once_for_each
def _played_rules_text(profile: Profile) -> str:
    return compact(profile.played_rules())


def start_game(
    ledger: Ledger,
    stamp: Stamp,
    profile: Profile,
    seats: list[Seat],
    *,
    uid: str,
    table: str,
    session: str,
    tax_rate: int,
    source: str | None = None,
    previous_top: int | None = None,
) -> StoredGame:
    body = _played_rules_text(profile)
    ((rulebook, number),) = ledger.rows(
        "SELECT (SELECT id FROM rulebook WHERE body = ?), coalesce(max(number), 0) + 1 FROM game",
        body,
    )
    rulebook = rulebook or ledger.book("rulebook", None, body=body)
    game = ledger.book(
        "game",
        stamp,
        uid=uid,
        number=number,
        table_name=table,
        session=session,
        rulebook=rulebook,
        tax_rate=tax_rate,
        source=source,
        previous_top=previous_top,
    )
    for seat_number, seat in enumerate(seats):
        fill_seat(ledger, game, seat_number, seat, stamp)
    return StoredGame(
        game,
        uid,
        number,
        table,
        session,
        profile,
        tax_rate,
        source,
        stamp,
        tuple(seats),
        previous_top,
        versions=((),),
        undone=(),
        left_at=None,
        outcomes=(),
    )


def fill_seat(ledger: Ledger, game: int, number: int, seat: Seat, stamp: Stamp) -> None:
    """Books who has a seat. A later row for it is a takeover, or a change of the first dealer."""
    columns = vars(seat)
    if perk := seat.perk:
        columns = columns | {
            "perk": perk.name,
            "pass_entry": perk.pass_entry,
            "stamps": perk.stamps,
        }
    ledger.book("seat", stamp, game=game, seat=number, **columns)


def log_edit(ledger: Ledger, game: int, before: Version, after: Version, stamp: Stamp) -> None:
    pairs = enumerate(zip(before, after, strict=False))
    keep = next((index for index, (old, new) in pairs if old != new), min(len(before), len(after)))
    ledger.book("step", stamp, game=game, kind="edit", keep=keep, detail=events_text(after[keep:]))


def log_step(
    ledger: Ledger,
    game: int,
    kind: Literal["undo", "redo", "moved", "left"],
    stamp: Stamp,
    table: str | None = None,
) -> None:
    ledger.book("step", stamp, game=game, kind=kind, detail=table)


def log_stand_in(ledger: Ledger, game: int, visit: int, staff: int | None, stamp: Stamp) -> None:
    ledger.book("step", stamp, game=game, kind="stand-in", detail=compact([visit, staff]))


def count_step(ledger: Ledger, game: int) -> None:
    ledger.write(
        "INSERT INTO game_step VALUES (?, 1) ON CONFLICT DO UPDATE SET step = step + 1", game
    )


def open_game_numbers(ledger: Ledger) -> dict[int, int]:
    """Returns the open game's number for each visit that sits in one or pays for a seat in one."""
    rows = ledger.rows(
        """SELECT visit, payer, number, max(seat.id) FROM open_game CROSS JOIN seat USING (game)
        CROSS JOIN game ON game.id = game GROUP BY game, seat"""
    )
    return {visit: row["number"] for row in rows for visit in (row["visit"], row["payer"])}


def find_game(ledger: Ledger, uid: str) -> int | None:
    game: int | None = ledger.value("SELECT id FROM game WHERE uid = ?", uid)
    return game


def open_games(ledger: Ledger) -> list[int]:
    return ledger.column("SELECT game FROM open_game")


def session_games(ledger: Ledger, session: str) -> list[int]:
    return ledger.column("SELECT id FROM game WHERE session = ? ORDER BY id", session)


def latest_settled(ledger: Ledger, rule_set: str, limit: int) -> list[int]:
    return ledger.column(
        """SELECT id FROM game WHERE rulebook IN (
            SELECT id FROM rulebook WHERE json_extract(body, '$.id') = ?
        ) AND 'settled' = (SELECT kind FROM outcome WHERE game = game.id ORDER BY id DESC LIMIT 1)
        ORDER BY id DESC LIMIT ?""",
        rule_set,
        limit,
    )


def rule_sets_lately(ledger: Ledger, games: int) -> list[str]:
    """Returns the ids of the rule sets of the latest games played here, the most played first."""
    return ledger.column(
        """SELECT json_extract(body, '$.id') FROM (
            SELECT rulebook, count(*) AS played FROM (
                SELECT rulebook, source FROM game ORDER BY id DESC LIMIT ?
            ) WHERE source IS NULL GROUP BY rulebook
        ) JOIN rulebook ON rulebook.id = rulebook GROUP BY 1 ORDER BY sum(played) DESC""",
        games,
    )


def load_game(ledger: Ledger, game: int) -> StoredGame:
    return load_games(ledger, [game])[game]


def load_games(ledger: Ledger, games: Iterable[int]) -> dict[int, StoredGame]:
    ids = json.dumps([*games])
    own = "WHERE game IN (SELECT value FROM json_each(?)) ORDER BY game, id"
    seats: dict[int, dict[int, Seat]] = defaultdict(dict)
    for row in ledger.tuples(f"SELECT game, seat, {_SEAT_COLUMNS} FROM seat {own}", ids):
        seats[row[0]][row[1]] = _seat(*row[2:])
    steps: dict[int, list[Row]] = defaultdict(list)
    outcomes: dict[int, list[Row]] = defaultdict(list)
    for table, found in (("step", steps), ("outcome", outcomes)):
        for row in ledger.rows(f"SELECT * FROM {table} {own}", ids):
            found[row["game"]].append(row)
    rows = ledger.rows(
        """SELECT game.*, body, result.day AS ended_on, game_step.step FROM game
        CROSS JOIN rulebook ON rulebook.id = rulebook LEFT JOIN result ON result.game = game.id
        LEFT JOIN game_step ON game_step.game = game.id
        WHERE game.id IN (SELECT value FROM json_each(?)) ORDER BY game.id""",
        ids,
    )
    return {
        (game := row["id"]): _stored(
            ledger, row, tuple(seats[game].values()), steps[game], tuple(outcomes[game])
        )
        for row in rows
    }


def _stored(
    ledger: Ledger,
    row: Row,
    seats: tuple[Seat, ...],
    steps: Sequence[Row],
    outcomes: tuple[Row, ...],
) -> StoredGame:
    game = row["id"]
    table, left_at = row["table_name"], None
    versions: list[Version] = [()]
    undone: list[Version] = []
    stand_ins = []
    for step in steps:
        match step["kind"]:
            case "edit":
                versions.append(versions[-1][: step["keep"]] + logged_events(step["detail"]))
                undone.clear()
            case "undo":
                undone.append(versions.pop())
            case "redo":
                versions.append(undone.pop())
            case "moved":
                table = step["detail"]
            case "left":
                left_at = stamp_of(step).at
            case "stand-in":
                stand_ins.append(tuple(json.loads(step["detail"])))
    if outcomes and outcomes[-1]["kind"] != "reopened":
        previous_top = outcomes[-1]["previous_top"]
    elif row["source"]:
        previous_top = row["previous_top"]
    else:
        previous_top = previous_top_seat(ledger, game, row["session"], seats)
    return StoredGame(
        game,
        row["uid"],
        row["number"],
        table,
        row["session"],
        rules_from_json(row["body"]),
        row["tax_rate"],
        row["source"],
        stamp_of(row),
        seats,
        previous_top,
        tuple(versions),
        tuple(undone),
        left_at,
        outcomes,
        date.fromisoformat(row["ended_on"]) if row["ended_on"] else None,
        row["step"] or 0,
        tuple(stand_ins),
    )


_PREVIOUS = """FROM game AS earlier
    LEFT JOIN outcome ON outcome.id = (SELECT max(id) FROM outcome WHERE game = earlier.id)
    WHERE earlier.session = {session} AND earlier.id < {game}
    AND coalesce(kind, '') NOT IN ('voided', 'abandoned') ORDER BY earlier.id DESC LIMIT 1"""
PREVIOUS_TOP = f"""(SELECT visit FROM standing WHERE top
    AND outcome = (SELECT iif(kind = 'settled', outcome.id, NULL) {_PREVIOUS}))"""
"""SQL for the visit that won the game before `{game}` in `{session}`, if that game is settled."""


def previous_game(ledger: Ledger, game: int, session: str) -> Row | None:
    """Returns the session's previous game that is settled or open, with its latest outcome."""
    previous = _PREVIOUS.format(session="?", game="?")
    return ledger.one(
        f"SELECT earlier.id, number, kind, outcome.id AS outcome {previous}", session, game
    )


def previous_top_seat(
    ledger: Ledger, game: int, session: str, seats: tuple[Seat, ...]
) -> int | None:
    top = ledger.value(f"SELECT {PREVIOUS_TOP.format(session='?', game='?')}", session, game)
    return next((number for number, seat in enumerate(seats) if seat.visit == top), None)
