"""Safeguards: which steps need the manager's PIN, and whether cash counts are blind."""

from dataclasses import dataclass

from pydantic import Field, StrictBool

from mjcalc.i18n import N_
from mjcalc.refusal import Refusal
from mjcalc.validation import Model, Name

GUARDS: "dict[str, Guard]" = {}
"""Every guard that the manager can turn on or off, by its key. Declaring one adds it."""


@dataclass(frozen=True)
class Guard:
    """One kind of step that can need the manager's PIN."""

    key: str
    label: str
    by_default: bool = False

    def __post_init__(self) -> None:
        if self.key:
            GUARDS[self.key] = self


MANAGER = Guard("", "", by_default=True)
"""The guard of steps that always need the PIN. It has no key, so no setting turns it off."""
REPORTS = Guard("reports", N_("Opening the reports"))


def guards_in_order() -> list[Guard]:
    """Returns the guards that the manager can choose, those that are on by default first."""
    return sorted(GUARDS.values(), key=lambda guard: (not guard.by_default, guard.key))


class Controls(Model):
    choices: dict[str, StrictBool] = Field(default_factory=dict)
    """Whether each guard is on, by its key. A guard that is not listed keeps its default."""
    blind_counts: StrictBool = False

    def is_on(self, guard: Guard) -> bool:
        return self.choices.get(guard.key, guard.by_default)

    def amounts_to(self, other: "Controls") -> bool:
        """Whether both have the same safeguards in effect, by choice or by default."""
        same_guards = all(self.is_on(each) == other.is_on(each) for each in GUARDS.values())
        return same_guards and self.blind_counts == other.blind_counts

    def needs_pin(self, guard: Guard) -> bool:
        """Whether a step needs the PIN. Blind counts guard reports too, as they show the cash."""
        return self.is_on(guard) or (guard is REPORTS and self.blind_counts)


class TypedControls(Model):
    """The safeguards as `setup` takes them: a list of the guards that are on."""

    pin_for: tuple[Name, ...] | None = None
    blind_counts: StrictBool = False

    def stored(self) -> Controls:
        for key in self.pin_for or ():
            if key not in GUARDS:
                raise Refusal(
                    "{value} is not one of {expected}.", value=key, expected=", ".join(GUARDS)
                ).at_field("pin_for")
        listed = () if self.pin_for is None else GUARDS
        choices = {key: key in (self.pin_for or ()) for key in listed}
        return Controls(choices=choices, blind_counts=self.blind_counts)
