"""Importing finished games. The caller holds one transaction around a whole file."""

import hashlib
import json
import marshal
from collections import Counter
from collections.abc import Callable
from dataclasses import replace
from datetime import date, datetime
from functools import lru_cache
from pathlib import Path
from typing import Any, Literal

from mjcalc.game.record import EarlierSettlement, GameRecord, Identity, Reversal, rules_from_json
from mjcalc.game.replay import replay
from mjcalc.ledger.file.store import Ledger, instant_text
from mjcalc.ledger.money import days
from mjcalc.ledger.people import people, visits
from mjcalc.ledger.people.people import Details
from mjcalc.ledger.people.visits import Brought
from mjcalc.ledger.play import games, outcomes
from mjcalc.ledger.play.exporting import game_record
from mjcalc.ledger.play.games import StoredGame
from mjcalc.ledger.play.known_results import ID_PREFIX
from mjcalc.ledger.shop.terms import terms_at
from mjcalc.refusal import Refusal
from mjcalc.rules.files import load_profile
from mjcalc.rules.profile import Profile
from mjcalc.shop.calendar import Stamp, aware, business_day
from mjcalc.till.fees import Seat

_REMEMBERED = 4096
_RULES_REMEMBERED = 64


def _content(record: GameRecord, rules: Profile | None) -> dict[str, Any]:
    """Returns what a record says of its game, in a form that ignores how it was spelt."""
    return {
        "profile": record.profile if rules is None else rules.id,
        "rules": rules and _played(rules),
        "events": list(map(games.event_json, record.events)),
        "previous_top": record.previous_top,
        "players": record.players and [_search_key(name or "") for name in record.players],
        "table": record.table,
        "ended_at": record.ended_at and instant_text(aware(record.ended_at)),
        "prices": record.seats and [(seat.fee, seat.top_fee, seat.staff) for seat in record.seats],
        "voided": record.voided,
    }


_search_key = lru_cache(_REMEMBERED)(people.search_key)
_sorted_json = json.JSONEncoder(sort_keys=True).encode


@games.once_for_each
def _played(rules: Profile) -> str:
    """Returns rules as JSON without the scoring version, so digests survive an upgrade."""
    return _sorted_json({k: value for k, value in rules.played_rules().items() if k != "scoring"})


def _digest(content: dict[str, Any]) -> str:
    """Hashes the content as sorted JSON. Its rules come as JSON already, shared by many games."""
    before, rules, after = _sorted_json(content | {"rules": None}).rpartition('"rules": null')
    if content["rules"]:
        rules = f'"rules": {content["rules"]}'
    return hashlib.sha256(f"{before}{rules}{after}".encode()).hexdigest()[:32]


class Importer:
    def __init__(
        self,
        ledger: Ledger,
        stamp: Stamp,
        folder_for: Callable[[str], Path] = lambda _reference: Path(),
    ) -> None:
        self._ledger = ledger
        self._now, self._action = stamp.at, stamp.action
        self._folder_for = folder_for
        terms = terms_at(ledger, stamp.at)
        self._shop, self._profiles = terms.shop, dict(terms.rule_sets)
        self._undated: Counter[str] = Counter()
        self.into_closed_days: Counter[date] = Counter()
        """The number of games that ended on a closed day, by the open day that took their fees."""
        self.persons: dict[str, int] = {}
        """The person meant by each name that the caller has already resolved."""
        self._booking_day = lru_cache(_REMEMBERED)(self._find_booking_day)
        self._people: dict[str, int] = {}
        self._rules: dict[bytes, Profile | None] = {}
        self._visits: dict[tuple[int, date, Brought | None], int] = {}

    def play_by(self, profile: Profile) -> None:
        """Makes the records that name this profile's id use its rules and fees."""
        self._profiles = self._profiles | {profile.id or "unnamed": profile}

    def add(self, record: GameRecord) -> bool:
        """Books one record's game. Returns False if the ledger already has it."""
        rules = self._own_rules(record)
        content = _content(record, rules)
        source = _digest(content)
        uid = record.id or self._derived_id(record, source)
        if known := games.find_game(self._ledger, uid):
            self._check_same(known, source, content, uid)
            return False
        profile = rules or self._profile(record)
        ended_at = aware(record.ended_at or self._now)
        day = record.day or business_day(ended_at, self._shop.day_starts)
        stamp = self._stamp(ended_at, day)
        if stamp.day != day:
            self.into_closed_days[stamp.day] += 1
        played_on = record.played_on or (record.earlier[0].day if record.earlier else day)
        table = record.table or ""
        stored = games.start_game(
            self._ledger,
            stamp,
            profile,
            self._seats(record, profile, stamp, "results" if uid.startswith(ID_PREFIX) else None),
            uid=uid,
            table=table,
            session=f"{stamp.day} {table}",
            source=source,
            previous_top=record.previous_top,
            tax_rate=self._shop.tax_rate if record.tax_rate is None else record.tax_rate,
        )
        games.log_edit(self._ledger, stored.id, (), record.events, stamp)
        for earlier in record.earlier:
            self._book(stored, earlier, self._stamp(ended_at, earlier.day), played_on)
            stored = self._reverse(stored.id, "reopened", earlier.reversal)
        self._book(stored, record, stamp, played_on)
        if record.voided:
            self._reverse(stored.id, "voided", record.void or Reversal(at=ended_at, day=stamp.day))
        return True

    def _own_rules(self, record: GameRecord) -> Profile | None:
        """Returns a record's own rules, cached by a marshalled key, which tells 1 from True."""
        key = marshal.dumps(record.rules, 2)
        if key not in self._rules:
            if len(self._rules) >= _RULES_REMEMBERED:
                self._rules.clear()
            self._rules[key] = record.own_rules()
        return self._rules[key]

    def _derived_id(self, record: GameRecord, source: str) -> str:
        if record.ended_at:
            return source
        # Without a time, two like records in one file are two games that ended alike.
        self._undated[source] += 1
        return f"{source}-{self._undated[source]}"

    def _check_same(self, game: int, source: str, content: dict[str, Any], uid: str) -> None:
        stored = games.load_game(self._ledger, game)
        if stored.source == source:
            return
        if any(row["events"] for row in stored.outcomes):
            exported = GameRecord.parse(game_record(self._ledger, stored))
            held = _content(exported, exported.own_rules())
            if all(
                value == held[key] or (value is None and key != "previous_top")
                for key, value in content.items()
            ):
                return
        raise Refusal("The ledger already has a different game with the id {id}.", id=uid)

    def _profile(self, record: GameRecord) -> Profile:
        if record.profile not in self._profiles:
            loaded = load_profile(record.profile, self._folder_for(record.profile))
            self._profiles[record.profile] = rules_from_json(json.dumps(loaded.played_rules()))
        return self._profiles[record.profile]

    def _find_booking_day(self, wanted: date) -> date:
        today = business_day(self._now, self._shop.day_starts)
        return days.booking_day(self._ledger, wanted, today)

    def _stamp(self, at: datetime, day: date) -> Stamp:
        return Stamp(at, self._booking_day(day), action=self._action)

    def _book(
        self, stored: StoredGame, end: GameRecord | EarlierSettlement, stamp: Stamp, day: date
    ) -> None:
        game = replay(stored.profile, end.events, end.previous_top)
        if not end.abandoned and not game.state.finished:
            raise Refusal("This game has not ended, so it cannot be settled.")
        settlement = outcomes.book_end(
            self._ledger, stored, game, stamp, stamp.at, abandoned=end.abandoned, played_on=day
        )
        is_charged = end.charged or bool(settlement)
        if stored.outcomes:
            wanted = outcomes.charges(stored, settlement) if is_charged else []
            outcomes.book_gap(
                self._ledger, stored, outcomes.gap_to(self._ledger, stored, wanted), stamp
            )
        elif is_charged:
            outcomes.book_imported_fees(self._ledger, stored, settlement, stamp)

    def _reverse(
        self, game: int, kind: Literal["reopened", "voided"], reversal: Reversal
    ) -> StoredGame:
        ledger, stamp = self._ledger, self._stamp(aware(reversal.at), reversal.day)
        stored = games.load_game(ledger, game)
        outcomes.book_reversal(ledger, stored, kind, stamp, reversal.reason)
        if kind == "voided":
            outcomes.book_gap(
                ledger, stored, outcomes.gap_to(ledger, stored, [], reversal.reason), stamp
            )
        return stored

    def _seats(
        self, record: GameRecord, profile: Profile, stamp: Stamp, brought: Brought | None
    ) -> list[Seat]:
        players = profile.game.players
        for field, listed in (("players", record.players), ("seats", record.seats)):
            if listed is not None and len(listed) != players:
                raise Refusal(
                    "{players} values are needed, one for each player, not {count}.",
                    players=players,
                    count=len(listed),
                ).at_field(field)
        seats: list[Seat] = []
        for chair in profile.seats:
            if record.seats:
                stated = record.seats[chair]
                visit = self._visit(self._identified(stated.person), stamp, brought)
                payer = (
                    self._visit(self._identified(stated.payer), stamp, brought)
                    if stated.payer
                    else visit
                )
                seat = Seat(chair, visit, payer, stated.staff, stated.fee, stated.top_fee)
            else:
                person = self._by_name(record.players[chair] if record.players else None, stamp.day)
                visit = self._visit(person, stamp, brought)
                seat = Seat(
                    chair,
                    visit,
                    visit,
                    False,
                    profile.fees.game_fee or 0,
                    profile.fees.top_fee or 0,
                )
                seat = replace(
                    seat, by_staff=people.get_person(self._ledger, person).role == "staff"
                )
            if any(other.visit == visit for other in seats) and not record.seats:
                name = visits.get_visit(self._ledger, visit).person.shown
                raise Refusal("{name} appears twice.", name=name).at_field("players")
            seats.append(seat)
        return seats

    def _identified(self, identity: Identity) -> int:
        if identity.id not in self._people:
            if len(self._people) > _REMEMBERED:
                self._people.clear()
            self._people[identity.id] = self._find_identified(identity)
        return self._people[identity.id]

    def _find_identified(self, identity: Identity) -> int:
        if known := people.identified(self._ledger, identity.id):
            return known
        # A newcomer must not take over the card of someone's merged duplicate.
        key, holders = (
            people.number_key(identity.number),
            people.numbered(self._ledger, identity.number),
        )
        is_merged_card = any(people.number_key(holder.number) != key for holder in holders)
        details = Details(
            name=identity.name,
            reading=identity.reading,
            number="" if is_merged_card else identity.number,
            role=identity.role,
        )
        return people.add_person(self._ledger, details, identity.guest, identity.id)

    def _by_name(self, name: str | None, day: date) -> int:
        if not name:
            return people.add_person(
                self._ledger, Details(), visits.next_guest_number(self._ledger, day)
            )
        if name in self.persons:
            return self.persons[name]
        try:
            known = people.only_one(people.named(self._ledger, name), name)
        except Refusal as refusal:
            raise refusal.at_field("players") from None
        return known.id if known else people.add_person(self._ledger, Details(name=name))

    def _visit(self, person: int, stamp: Stamp, brought: Brought | None) -> int:
        """Returns the person's finished visit on the stamp's day, booking one if there is none."""
        if known := self._visits.get(key := (person, stamp.day, brought)):
            return known
        if len(self._visits) > _REMEMBERED:
            self._visits.clear()
        self._visits[key] = self._ledger.value(
            """SELECT id FROM visit WHERE person = ? AND day = ? AND brought IS ?
            AND id NOT IN open_visit""",
            *key,
        ) or visits.book_ended(self._ledger, person, stamp, brought)
        return self._visits[key]
