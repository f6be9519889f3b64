"""The pipeline: every action is checked and booked in one transaction, or refused whole."""

import hashlib
import json
from collections.abc import Iterator
from contextlib import contextmanager
from typing import Any, ClassVar, Protocol, TypeVar, cast

from mjcalc.desk.core.action import Answer
from mjcalc.desk.core.actor import Actor
from mjcalc.desk.core.context import ActionContext
from mjcalc.desk.core.waiting_out import one_more
from mjcalc.i18n import _
from mjcalc.ledger import action_log
from mjcalc.ledger.action_log import WRONG_PIN
from mjcalc.ledger.file.store import Ledger
from mjcalc.ledger.shop.secrets import keep_wrong_tries, wrong_tries
from mjcalc.refusal import Cautioned, Refusal, Unconfirmed, WrongCode, WrongPin
from mjcalc.shop.safeguards import Guard

A = TypeVar("A", bound=Answer)
A_co = TypeVar("A_co", bound=Answer, covariant=True)


class Doable(Protocol[A_co]):
    """The protocol of an action, generic in the type of its answer."""

    do: ClassVar[str]
    writes: ClassVar[bool]
    answer: ClassVar[type[Answer]]

    @property
    def guard(self) -> Guard | None: ...

    def book(self, context: ActionContext) -> A_co: ...

    def content(self) -> dict[str, Any]: ...

    def arguments(self, context: ActionContext) -> dict[str, Any]: ...


@contextmanager
def booking(ledger: Ledger, kind: str, actor: Actor) -> Iterator[ActionContext]:
    with ledger.transaction():
        context = ActionContext(ledger, kind, actor)
        yield context
        context.stamp()  # every action is logged
        if context.permissions.approved:
            keep_wrong_tries(ledger, None)
        if (warnings := context.cautions + context.warnings) and not actor.confirmed:
            asking = Cautioned if context.cautions else Unconfirmed
            raise asking("{warning}", warning="\n".join(warnings))


def _on_the_side(actor: Actor) -> Actor:
    """Returns the actor under which a refused action leaves its trace. It claims nothing."""
    clerk = actor.clerk if actor.on_phone else None
    return Actor(actor.now, clerk, confirmed=True, on_phone=actor.on_phone)


def book_wrong_pin(ledger: Ledger, actor: Actor) -> None:
    with booking(ledger, WRONG_PIN, _on_the_side(actor)) as context:
        keep_wrong_tries(ledger, one_more(wrong_tries(ledger), actor.now))
        context.note(WRONG_PIN, 0, _("On a phone") if actor.on_phone else "")


class _Repeated(Exception):
    """Carries a repeated request's first answer out of the transaction, which rolls back."""


def perform(ledger: Ledger, action: Doable[A], actor: Actor, request: str | None = None) -> A:
    """Checks and books an action. A repeated `request` books nothing and gets its first answer.

    A refused action books nothing either, but for a wrong PIN and what it leaves `if_asked`.
    """
    try:
        return _perform(ledger, action, actor, request)
    except (WrongPin, WrongCode):
        book_wrong_pin(ledger, actor)
        raise


def _perform(ledger: Ledger, action: Doable[A], actor: Actor, request: str | None) -> A:
    if not action.writes:
        with ledger.snapshot():
            return action.book(ActionContext(ledger, action.do, actor))
    digest = _digest(action) if request else ""
    try:
        with booking(ledger, action.do, actor) as context:
            if request and (earlier := action_log.answered(ledger, request)):
                if earlier["digest"] != digest:
                    raise Refusal("The id {id} was used for another action.", id=request)
                raise _Repeated(earlier["answer"])
            context.check_sight()
            if action.guard:
                context.require(action.guard)
            answer = action.book(context)
            action_log.log_arguments(ledger, context.stamp(), action.arguments(context))
            if request:
                action_log.keep_answer(ledger, request, digest, answer.model_dump_json())
    except _Repeated as repeated:
        return cast(A, action.answer.parse(json.loads(repeated.args[0])))
    except Unconfirmed:
        for kind, book in context.if_asked.items():
            with booking(ledger, kind, _on_the_side(actor)) as trace:
                book(trace)
        raise
    notices = tuple(notice for step in context.afterwards for notice in step())
    return answer.model_copy(update={"changes": context.changed, "notices": notices})


def _digest(action: Doable[Answer]) -> str:
    return hashlib.sha256(
        json.dumps([action.do, action.content()], sort_keys=True, default=str).encode()
    ).hexdigest()
