"""Booking a phone's actions: only those that its page offers, and in its own clerk's name."""

from collections import OrderedDict
from concurrent.futures import Future
from dataclasses import replace
from threading import Lock
from typing import Any

from mjcalc.desk.core import pin
from mjcalc.desk.core.action import ACTIONS, Action, Answer
from mjcalc.desk.core.actor import Actor
from mjcalc.desk.core.lending import Desks
from mjcalc.desk.core.state import Clock
from mjcalc.desk.core.who import Who
from mjcalc.desk.core.wire import Envelope, action_of, answer_json, read_envelope
from mjcalc.desk.desk import Desk
from mjcalc.desk.floor.actions.tables import AtTable, Started
from mjcalc.desk.games.actions.entering import Record
from mjcalc.desk.games.actions.settling import Amend, Settle
from mjcalc.desk.records import Device, PinHash
from mjcalc.game.record import Key
from mjcalc.phones.host import LONGEST_WAIT_SECONDS, Host
from mjcalc.phones.money import Stage, yen_taken
from mjcalc.refusal import Refusal
from mjcalc.validation import Model

OFFERED_EVENTS = ("ron", "tsumo", "draw", "stop")
_REMEMBERED_PRINTS = 200


class Revoked(Exception):
    """The device was revoked while its action waited to be booked."""


class _Print(Model):
    """A request to print a game's slip. Its `id` keeps a resent request from printing twice."""

    id: Key
    game: Key


def _offered(envelope: Envelope, keys: dict[str, Any]) -> Action:
    """Return the action that a phone sent, or refuse one that phones may not send."""
    for key in ("at", "clerk"):
        if getattr(envelope, key) is not None:
            raise Refusal("This cannot be done from a phone.").at_field(key)
    if not (envelope.do in ACTIONS and ACTIONS[envelope.do].from_phone):
        raise Refusal("This cannot be done from a phone.").at_field("do")
    action = action_of(envelope.do, keys)
    if isinstance(action, Record) and action.event.type not in OFFERED_EVENTS:
        raise Refusal("This cannot be done from a phone.").at_field("event")
    return action


def _clerk_of(desk: Desk, device: Device) -> Who | None:
    return Who.of(desk.customers.get(device.staff)) if device.staff else None


def _taken(desk: Desk, action: Action, answer: Answer) -> dict[str, Any]:
    """Return what a start or a settlement took at the table, for the page to check."""
    stage: Stage
    if isinstance(answer, Started):
        game, stage = answer.game, "start"
    elif isinstance(action, Settle):
        game, stage = action.game, "settlement"
    else:
        return {}
    yen = yen_taken(desk, desk.games.by_uid(game), stage)
    return {"taken": {"yen": yen, "about": {"game": game, "stage": stage}}}


class Acting:
    """Carries out the phones' requests to book an action or print a slip."""

    def __init__(self, host: Host, desks: Desks, clock: Clock) -> None:
        self._host, self._desks, self._clock = host, desks, clock
        self._guessing = Lock()
        self._printed: OrderedDict[str, Future[str]] = OrderedDict()
        self._printing = Lock()

    def act(self, device: Device, data: object) -> dict[str, Any]:
        envelope, keys = read_envelope(data)
        seen = keys.pop("seen", None)
        action = _offered(envelope, keys)
        actor = Actor(
            self._clock(),
            approval=self._approval(device, envelope.pin),
            confirmed=envelope.confirmed,
            step=envelope.step,
            on_phone=True,
            saw=(action.table, str(seen)) if seen and isinstance(action, AtTable) else None,
        )

        def book(desk: Desk) -> tuple[dict[str, Any], bool]:
            if device not in desk.state.devices:
                raise Revoked
            clerk = _clerk_of(desk, device)
            answer = desk.perform(action, replace(actor, clerk=clerk), envelope.id)
            is_new = bool(answer.changes)  # one that was sent again changes nothing
            return answer_json(desk, answer) | _taken(desk, action, answer), is_new

        said, is_new = self._host.book(book)
        if is_new and isinstance(action, Settle | Amend):
            with self._desks.reading() as desk:
                slip = desk.papers.slip_after_settling(desk.games.by_uid(action.game).id)
            if slip:
                self._host.print(slip)
        return said

    def _approval(self, device: Device, typed: str | None) -> PinHash | None:
        """Check a typed PIN, and return the manager's hash as proof.

        Hashing is slow on purpose, so it runs on the server's thread and never holds up the desk.
        Guesses take turns, so that many sent at once gain nothing.
        """
        if not typed:
            return None
        with self._guessing, self._desks.borrowed() as own:
            if stored := own.pin_to_try():
                guesser = Actor(self._clock(), _clerk_of(own, device), on_phone=True)
                is_right = pin.matches(typed, stored)
                self._host.book(lambda desk: desk.note_try(guesser, is_right))
        return stored

    def print(self, data: object) -> dict[str, Any]:
        """Print a slip, and answer with how that went. A resent request waits for the same job."""
        asked = _Print.parse(data)
        with self._printing:
            if asked.id not in self._printed:
                with self._desks.reading() as desk:
                    slip = desk.papers.slip_by_id(asked.game)
                self._printed[asked.id] = self._host.print(slip)
                if len(self._printed) > _REMEMBERED_PRINTS:
                    self._printed.popitem(last=False)
            job = self._printed[asked.id]
        return {"ok": True, "words": job.result(LONGEST_WAIT_SECONDS)}
