"""Actions and answers as JSON, for the command line and other programs."""

from collections import Counter
from datetime import datetime
from functools import partial
from typing import Annotated, Any

from pydantic import Field, StrictBool, StrictInt

from mjcalc.desk.core.action import ACTIONS, Action, Answer
from mjcalc.desk.core.actor import Actor
from mjcalc.desk.core.keys import Pin
from mjcalc.desk.core.who import Who
from mjcalc.desk.desk import Desk
from mjcalc.game.record import Instant, Key
from mjcalc.ledger.people import people
from mjcalc.refusal import Refusal
from mjcalc.shop.calendar import aware
from mjcalc.validation import Model

# These keys hold people by id, so that stored answers have no names. The JSON shows names.
_BY_PERSON = ("collected", "accounts", "tickets")


class Envelope(Model):
    """The keys that any action may have."""

    do: Annotated[str, Field(max_length=60)]
    id: Key | None = None
    clerk: Who | None = None
    pin: Pin | None = None
    code: Pin | None = None
    at: Instant | None = None
    step: Annotated[StrictInt, Field(ge=0)] | None = None
    confirmed: StrictBool = False


def read_envelope(data: object) -> tuple[Envelope, dict[str, Any]]:
    """Splits an action's JSON into its envelope and the action's own keys."""
    keys = Envelope.model_fields
    if not isinstance(data, dict):
        shown = "[…]" if isinstance(data, list) else repr(data)[:40]  # it may hold a PIN
        raise Refusal("Keys with values are needed, not {value}.", value=shown)
    envelope = Envelope.parse({key: value for key, value in data.items() if key in keys})
    return envelope, {key: value for key, value in data.items() if key not in keys}


def action_of(do: str, keys: dict[str, Any]) -> Action:
    if do not in ACTIONS:
        raise Refusal("There is no action {name}.", name=do).at_field("do")
    return ACTIONS[do](**keys)


def answer_json(desk: Desk, answer: Answer) -> dict[str, Any]:
    said = answer.model_dump(mode="json")
    named = {key: _by_name(desk, said[key]) for key in _BY_PERSON if key in said}
    named |= answer.with_names(partial(people.name_of, desk.ledger))
    notices = {"notices": list(answer.notices)} if answer.notices else {}
    return {"ok": True, **said, **named, **notices}


def _by_name(desk: Desk, by_person: dict[str, int]) -> dict[str, int]:
    sums: Counter[str] = Counter()
    for person, value in by_person.items():
        sums[people.name_of(desk.ledger, int(person))] += value
    return {name: value for name, value in sums.items() if value}


class Sender:
    """The sender of one run of JSON actions. A stated time also holds for the later actions."""

    def __init__(self, desk: Desk) -> None:
        self._desk = desk
        self._at: datetime | None = None

    def send(self, data: object) -> dict[str, Any]:
        envelope, keys = read_envelope(data)
        self._at = aware(envelope.at) if envelope.at else self._at
        action = action_of(envelope.do, keys)
        actor = Actor(
            self._at or self._desk.state.now(),
            envelope.clerk,
            envelope.pin,
            envelope.code,
            confirmed=envelope.confirmed,
            step=envelope.step,
            by_hand=False,
        )
        return answer_json(self._desk, self._desk.perform(action, actor, envelope.id))
