"""The base classes of actions and their answers.

An action's class declares everything about it: its name, its keys, its guard, its name on the
owner's list and whether a phone may send it. Its docstring is its description in docs/actions.md.
"""

from abc import abstractmethod
from collections.abc import Callable
from typing import Any, ClassVar

from pydantic import ConfigDict, Field, ValidationError

from mjcalc.desk.core.changes import Changes
from mjcalc.desk.core.context import ActionContext
from mjcalc.shop.safeguards import Guard
from mjcalc.validation import Model, Note, refusal_of

ByPerson = dict[int, int]


class Answer(Model):
    changes: Changes = Field(default_factory=Changes, exclude=True)
    notices: tuple[str, ...] = Field(default=(), exclude=True)

    def with_names(self, name_of: Callable[[int], str]) -> dict[str, Any]:
        """Returns the keys that hold people's ids, with their names instead."""
        return {}


class Corrected(Answer):
    accounts: ByPerson
    """The yen now due from each person whose account the action changed."""


ACTIONS: "dict[str, type[Action]]" = {}
"""Every action that has been declared, by its name."""


class Action(Model):
    model_config = ConfigDict(ignored_types=(Guard,))

    do: ClassVar[str]
    guard: ClassVar[Guard | None] = None
    """The guard that is checked before `book`. One for only some cases is required in `book`."""
    listed_as: ClassVar[str] = ""
    """The action's name on the owner's list of exceptions, if it can appear there."""
    counts_against_clerk: ClassVar[bool] = True
    """Whether the owner's comparison of clerks counts this action's exceptions."""
    from_phone: ClassVar[bool] = False
    unlogged: ClassVar[tuple[str, ...]] = ()
    """The keys that the log leaves out, because they may hold a name or a secret."""
    writes: ClassVar[bool] = True
    answer: ClassVar[type[Answer]] = Answer

    reason: Note = ""

    def __init_subclass__(cls) -> None:
        if "do" in vars(cls):
            ACTIONS[cls.do] = cls

    def __init__(self, /, **keys: Any) -> None:
        try:
            super().__init__(**keys)
        except ValidationError as error:
            raise refusal_of(error) from None

    @abstractmethod
    def book(self, context: ActionContext) -> Answer:
        """Checks the action and books it, inside the pipeline's transaction."""

    def note_for_owner(
        self, context: ActionContext, yen: int, game: int | None = None, person: int | None = None
    ) -> None:
        context.note(self.do, yen, self.reason, game, person)

    def arguments(self, context: ActionContext) -> dict[str, Any]:
        """Returns the given keys as the log keeps them: with people by id, never by name."""
        logged = self.model_dump(
            mode="json",
            by_alias=True,
            exclude=set(self.unlogged),
            exclude_defaults=True,
            context=context.meant_by,
        )
        event = getattr(self, "event", None)
        return logged | ({"event": event.as_json() | {"type": event.type}} if event else {})

    def content(self) -> dict[str, Any]:
        """Returns what must match when a request is sent again.

        Defaults are left out, except an event's type, so a key added by an upgrade changes nothing.
        """
        event = getattr(self, "event", None)
        return self.model_dump(exclude_defaults=True) | ({"type": event.type} if event else {})
