"""The manager's choices: the shop's settings, its rule sets, its staff and the PIN."""

from collections.abc import Iterable, Sequence
from datetime import datetime
from typing import Annotated, Any, ClassVar, Self

from pydantic import ConfigDict, Field, StrictBool

from mjcalc.desk.core import doubts
from mjcalc.desk.core.action import Action, Answer
from mjcalc.desk.core.context import ActionContext
from mjcalc.desk.core.keys import Number, Pin
from mjcalc.desk.core.state import DeskState
from mjcalc.desk.core.who import Who
from mjcalc.desk.customers.actions.people import SavePerson
from mjcalc.desk.management import price_changes
from mjcalc.desk.management.actions.managers_pin import PinSet, set_pin
from mjcalc.desk.management.price_changes import planned_changes
from mjcalc.documents.figures import shown
from mjcalc.game.record import Instant
from mjcalc.i18n import N_, Language, _
from mjcalc.ledger.floor import seating
from mjcalc.ledger.people import people
from mjcalc.ledger.people.people import Details
from mjcalc.ledger.shop import terms
from mjcalc.ledger.shop.secrets import load_pin
from mjcalc.ledger.shop.terms import own_rule_sets, terms_at
from mjcalc.refusal import Refusal
from mjcalc.rules.files import load_profile
from mjcalc.rules.profile import Profile
from mjcalc.shop.calendar import aware
from mjcalc.shop.patches import patch_between, patched
from mjcalc.shop.printing import Printing
from mjcalc.shop.safeguards import MANAGER, TypedControls
from mjcalc.shop.settings import MAX_TABLES, Shop
from mjcalc.shop.terms import PLANNABLE, RULE_SETS, Terms
from mjcalc.validation import Model, Required, Yen


class Offer(Model):
    """A rule set by its id or its file, or given whole as `rules`."""

    profile: Annotated[str, Field(max_length=4096)] = ""
    rules: Profile | None = None
    game_fee: Yen | None = None
    top_fee: Yen | None = None

    @classmethod
    def each_of(cls, profiles: Iterable[Profile]) -> tuple[Self, ...]:
        return tuple(cls(rules=profile) for profile in profiles)

    def resolved(self, own: dict[str, Profile]) -> Profile:
        profile = self.rules or own.get(self.profile) or load_profile(self.profile)
        fees = {"fees.game_fee": self.game_fee, "fees.top_fee": self.top_fee}
        given = {key: yen for key, yen in fees.items() if yen is not None}
        return profile.with_values(given) if given else profile


class SetUp(PinSet):
    plan: int | None = None


class Setup(Action):
    """Changes the shop's settings. What is left out stays, and games under way keep their terms.

    `rule_sets` replaces those on offer, `staff` adds names, and an empty `new_pin` removes the PIN.
    A new PIN's recovery code is told once, under `notices`.
    With `from`, it [plans a change](terms.md) of prices, tax rates or rule sets instead.
    """

    model_config = ConfigDict(validate_by_name=True)

    do = "setup"
    guard = MANAGER
    listed_as = N_("Price or setting changed")
    counts_against_clerk = False
    unlogged = ("shop", "rule_sets", "staff", "new_pin")
    answer: ClassVar[type[Answer]] = SetUp

    shop: dict[str, Any] | None = None
    rule_sets: Annotated[tuple[Offer, ...], Field(max_length=100)] | None = None
    staff: Annotated[tuple[Required, ...], Field(max_length=200)] = ()
    new_pin: Pin | None = Field(default=None, repr=False)
    since: Instant | None = Field(default=None, validation_alias="from")

    def content(self) -> dict[str, Any]:
        """Returns the content without the new PIN, since even a hash of a PIN is soon guessed."""
        return super().content() | {"new_pin": self.new_pin is not None}

    def arguments(self, context: ActionContext) -> dict[str, Any]:
        """Returns the keys to log, with staff by id. Settings and the PIN have their own rows."""
        staff = [context.meant_by(Who(name=name)) for name in self.staff]
        return super().arguments(context) | ({"staff": staff} if staff else {})

    def book(self, context: ActionContext) -> SetUp:
        context.changed.everything = True
        if self.since:
            return self._plan(context, aware(self.since))
        if self.shop is not None or self.rule_sets is not None:
            before = terms_at(context.ledger, context.now)
            after = _changed(context, before, self.shop or {}, self.rule_sets)
            _book_now(context, after)
            for yen, words in price_changes.changes(before, after):
                context.note(self.do, yen, words)
        for name in self.staff:
            if known := Who(name=name).find(context.ledger):
                SavePerson(person=Who.of(known), details={"role": "staff"}).book(context)
            else:
                people.add_person(context.ledger, Details(name=name, role="staff"))
        if self.new_pin is None:
            return SetUp()
        if load_pin(context.ledger, context.now):
            context.note(self.do, 0, _("Manager's PIN"))
        return SetUp(recovery_code=set_pin(context, self.new_pin))

    def _plan(self, context: ActionContext, since: datetime) -> SetUp:
        named = [*(self.shop or ()), *[RULE_SETS] * (self.rule_sets is not None)]
        if self.staff or self.new_pin is not None or not set(named) <= set(PLANNABLE):
            raise Refusal("Only prices, tax rates and rule sets can be changed from a date.")
        if since < context.now:
            raise Refusal("A change cannot begin in the past.").at_field("from")
        before = terms_at(context.ledger, since)
        after = _changed(context, before, self.shop or {}, self.rule_sets)
        if not terms.book_plan(context.ledger, context.stamp(), since, after, named):
            raise Refusal("This would change nothing.")
        _check_plans(context)
        for yen, words in [*price_changes.changes(before, after)] or [(0, "")]:
            context.note(self.do, yen, price_changes.from_words(since, words))
        return SetUp(plan=context.stamp().action)


class CallOff(Action):
    """Calls off a planned change that has not taken effect yet."""

    do = "call-off"
    guard = MANAGER
    listed_as = N_("Planned change called off")
    counts_against_clerk = False

    plan: Number

    def book(self, context: ActionContext) -> Answer:
        planned = {each.plan: each for each in planned_changes(context.ledger, context.now)}
        if (change := planned.get(self.plan)) is None:
            raise Refusal("No such change is planned.")
        terms.call_off(context.ledger, context.stamp(), self.plan)
        _check_plans(context)
        context.note(self.do, 0, price_changes.from_words(change.since, change.words))
        context.changed.everything = True
        return Answer()


_CLERKS_OWN = ("language", "printing", "key_hints")


class Preferences(Action):
    """Changes the settings that clerks may change without the manager."""

    do = "preferences"
    unlogged = ("printing",)

    language: Language | None = None
    printing: Printing | None = None
    key_hints: StrictBool | None = None

    def book(self, context: ActionContext) -> Answer:
        changes = self.model_dump(include=set(_CLERKS_OWN), exclude_none=True)
        _book_now(context, _changed(context, terms_at(context.ledger, context.now), changes, None))
        context.changed.everything = True
        return Answer()


def _changed(
    context: ActionContext, before: Terms, changes: dict[str, Any], offers: Sequence[Offer] | None
) -> Terms:
    """Returns the terms with these changes, refusing invalid ones and doubting unlikely ones."""
    if "controls" in changes:
        changes = changes | {"controls": TypedControls.parse(changes["controls"]).stored()}
    shop = before.shop.changed(**changes)
    if before.shop.tables and not shop.tables:
        raise Refusal("A shop has 1 to {limit} tables.", limit=MAX_TABLES)
    context.doubt(doubts.new(doubts.of_shop(shop), doubts.of_shop(before.shop)))
    context.doubt(doubts.of_stamp_cards(before.shop, shop))
    if offers is None:
        return Terms(shop, before.rule_sets)
    own = own_rule_sets(context.ledger, context.now) | before.rule_sets
    profiles = [offer.resolved(own) for offer in offers]
    ids = [profile.id for profile in profiles]
    if not (ids and all(ids)):
        raise Refusal("Choose a rule set.")
    if twice := next((id_ for id_ in ids if ids.count(id_) > 1), None):
        raise Refusal("{name} appears twice.", name=twice).at_field("rule_sets")
    context.doubt(doubts.new(doubts.of_fees(profiles), doubts.of_fees(own.values())))
    return Terms(shop, dict(zip(ids, profiles, strict=True)))


def _book_now(context: ActionContext, new: Terms) -> None:
    for name, table in seating.load_tables(context.ledger).items():
        if name not in new.shop.tables and not table.is_free:
            raise Refusal("{table} is in use.", table=name)
    terms.book_change(context.ledger, context.stamp(), new)
    _check_plans(context)


def _check_plans(context: ActionContext) -> None:
    """Refuses the action if a planned change would then leave contradictory settings."""
    line = terms.timeline(context.ledger)
    for count, planned in enumerate(line.planned, 1):
        try:
            line.after(count)
        except Refusal as refusal:
            raise Refusal(
                "This does not fit the change planned from {time}: {cause}",
                time=shown(planned.since),
                cause=refusal.cause(),
            ) from None


def shop_change(shop: Shop, **changes: object) -> Setup | Preferences:
    """Returns the action for these settings. It needs the PIN only if a guarded one differs."""
    stored = dict(changes)
    if "controls" in changes:
        typed = TypedControls.parse(changes["controls"]).stored()
        stored["controls"] = shop.controls if typed.amounts_to(shop.controls) else typed
    wanted = shop.changed(**stored)
    if wanted.changed(**{key: getattr(shop, key) for key in _CLERKS_OWN}) == shop:
        return Preferences(**{key: getattr(wanted, key) for key in _CLERKS_OWN})
    return Setup(shop=changes)


def planned_setup(
    state: DeskState, since: datetime, changes: dict[str, Any], rule_sets: Sequence[Profile] | None
) -> Setup:
    """Returns the action that plans what a manager has edited in today's terms, and no more.

    Sent as typed, the unedited values would undo changes that are planned for an earlier time.
    """
    today, then = state.terms, terms_at(state.ledger, since).values()
    offered = today.rule_sets if rule_sets is None else {each.id: each for each in rule_sets}
    old, typed = today.values(), Terms(today.shop.changed(**changes), offered).values()
    edited = {
        key: patched(key, then[key], patch_between(key, old[key], value))
        for key, value in typed.items()
        if value != old[key]
    }
    profiles = edited.pop(RULE_SETS, None)
    offers = None if profiles is None else Offer.each_of(map(Profile.parse, profiles))
    return Setup(shop=edited, rule_sets=offers, since=since)
