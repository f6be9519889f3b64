"""Whether an actor may take a step: the manager's PIN, the shop's guards and the clerks' codes."""

from mjcalc.desk.core import pin
from mjcalc.desk.core.actor import Actor
from mjcalc.desk.core.waiting_out import check_wait
from mjcalc.i18n import _
from mjcalc.ledger.file.store import Ledger
from mjcalc.ledger.people.people import Person
from mjcalc.ledger.shop.secrets import PinHash, load_codes, load_pin, wrong_tries
from mjcalc.ledger.shop.terms import latest_shop
from mjcalc.refusal import CodeNeeded, PinNeeded, WrongCode, WrongPin
from mjcalc.shop.safeguards import MANAGER, Guard


class Permissions:
    def __init__(self, ledger: Ledger, actor: Actor) -> None:
        self._ledger, self._actor = ledger, actor
        self.approved = False
        """Whether the manager's PIN was needed and given."""

    def is_right(self, typed: str, *hashes: PinHash | None) -> bool:
        """Whether a guess matches any of these, unless wrong guesses are still being waited out."""
        check_wait(wrong_tries(self._ledger), self._actor.now)
        return any(pin.matches(typed, each) for each in hashes)

    def require(self, guard: Guard) -> None:
        """Raises `PinNeeded` if the shop guards this step and the actor lacks the PIN."""
        stored = load_pin(self._ledger, self._actor.now)
        if self.approved or not stored or not latest_shop(self._ledger).controls.needs_pin(guard):
            return
        if self._actor.approval != stored:
            if not self._actor.pin:
                needed = PinNeeded("This needs the manager's PIN.")
                needed.about = guard.label and _(guard.label)
                raise needed
            if not self.is_right(self._actor.pin, stored):
                raise WrongPin("That is not the PIN.")
        self.approved = True

    def require_clerk(self, person: Person | None) -> None:
        """Checks that the actor is this clerk. Once any clerk has a code, the rest need the PIN."""
        if not (codes := load_codes(self._ledger)):
            return
        typed = self._actor.code
        if not (person and person.id in codes) or (typed is None and self._actor.pin):
            self.require(MANAGER)
        elif not typed:
            raise CodeNeeded("This needs the code of {name}.", name=person.shown)
        elif not self.is_right(typed, codes[person.id], load_pin(self._ledger, self._actor.now)):
            raise WrongCode("That is not the code of {name}.", name=person.shown)
