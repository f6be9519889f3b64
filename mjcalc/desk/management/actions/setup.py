"""The manager's choices: the shop's settings, its rule sets, its staff and the PIN."""

from collections.abc import Iterable
from typing import Annotated, Any, Self

from pydantic import Field

from mjcalc.desk.core import doubts, pin
from mjcalc.desk.core.action import Action, Answer, Pin
from mjcalc.desk.core.context import ActionContext
from mjcalc.desk.core.who import Who
from mjcalc.desk.management import price_changes
from mjcalc.i18n import Language, _
from mjcalc.ledger.floor import seating
from mjcalc.ledger.people import people
from mjcalc.ledger.people.people import Details
from mjcalc.ledger.shop import terms
from mjcalc.ledger.shop.rule_sets import load_retired, load_rule_sets, save_rule_sets
from mjcalc.refusal import Refusal
from mjcalc.rules.files import load_profile
from mjcalc.rules.profile import Profile
from mjcalc.shop.printing import Printing
from mjcalc.shop.settings import MAX_TABLES, Shop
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


class Setup(Action):
    """Whatever is left out stays as it is. Games under way keep their rules and prices."""

    do = "setup"

    shop: dict[str, Any] | None = None
    rule_sets: Annotated[tuple[Offer, ...], Field(max_length=100)] | None = None
    staff: Annotated[tuple[Required, ...], Field(max_length=200)] = ()
    new_pin: Pin | None = Field(default=None, repr=False)
    """Empty removes it."""

    def content(self) -> dict[str, Any]:
        """Even a hash of a PIN is soon guessed, unless it is a slow one."""
        return super().content() | {"new_pin": self.new_pin is not None}

    def book(self, context: ActionContext) -> Answer:
        context.require_manager()
        before = context.shop, list(load_rule_sets(context.ledger).values())
        if self.shop is not None:
            _save_shop(context, self.shop)
        if self.rule_sets is not None:
            _save_rule_sets(context, self.rule_sets)
        rule_sets = load_rule_sets(context.ledger).values()
        for yen, words in price_changes.changes(*before, context.shop, rule_sets):
            context.note(self.do, yen, words)
        for name in self.staff:
            if known := Who(name=name).find(context.ledger):
                people.update_person(context.ledger, known.id, known.details.changed(role="staff"))
            else:
                people.add_person(context.ledger, Details(name=name, role="staff"))
        if self.new_pin is not None:
            if terms.load_pin(context.ledger):
                context.note(self.do, 0, _("Manager's PIN"))
            terms.save_pin(context.ledger, pin.new_hash(self.new_pin) if self.new_pin else None)
        context.changed.everything = True
        return Answer()


def _save_shop(context: ActionContext, changes: dict[str, Any]) -> None:
    shop = Shop.parse(context.shop.model_dump() | changes)
    if context.shop.tables and not shop.tables:
        raise Refusal("A shop has 1 to {limit} tables.", limit=MAX_TABLES)
    for name, table in seating.load_tables(context.ledger).items():
        if name not in shop.tables and not table.is_free:
            raise Refusal("{table} is in use.", table=name)
    context.doubt(doubts.new(doubts.of_shop(shop), doubts.of_shop(context.shop)))
    terms.save_shop(context.ledger, shop)
    context.shop = shop


def _save_rule_sets(context: ActionContext, offers: tuple[Offer, ...]) -> None:
    own = load_retired(context.ledger) | load_rule_sets(context.ledger)
    profiles = [offer.resolved(own) for offer in offers]
    ids = [profile.id for profile in profiles]
    if not (ids and all(ids)):
        raise Refusal("Choose a rule set.")
    if twice := next((id_ for id_ in ids if ids.count(id_) > 1), None):
        raise Refusal("{name} appears twice.", name=twice).at_field("rule_sets")
    context.doubt(doubts.new(doubts.of_fees(profiles), doubts.of_fees(own.values())))
    save_rule_sets(context.ledger, profiles)


class Preferences(Action):
    """What clerks may change without the manager."""

    do = "preferences"

    language: Language | None = None
    printing: Printing | None = None

    def book(self, context: ActionContext) -> Answer:
        _save_shop(context, self.model_dump(include={"language", "printing"}, exclude_none=True))
        context.changed.everything = True
        return Answer()


class OnDuty(Action):
    do = "on-duty"

    person: Who | None = None

    def book(self, context: ActionContext) -> Answer:
        staff = context.staff_member(self.person) if self.person else None
        context.require_clerk(staff)
        terms.put_on_duty(context.ledger, staff.id if staff else None)
        terms.note_confirmed(context.ledger, "clerk", context.business_day)
        context.changed.everything = True
        return Answer()


class SetCode(Action):
    """A clerk's own code, which it takes to go on duty as them. Empty removes it."""

    do = "clerk-code"

    person: Who
    new_code: Pin = Field(repr=False)

    def content(self) -> dict[str, Any]:
        return super().content() | {"new_code": bool(self.new_code)}

    def book(self, context: ActionContext) -> Answer:
        context.require_manager()
        person, codes = context.staff_member(self.person).id, terms.load_codes(context.ledger)
        if self.new_code and not terms.load_pin(context.ledger):
            raise Refusal("Set the manager's PIN first, or anyone could change the codes.")
        codes.pop(person, None)
        if self.new_code:
            codes[person] = pin.new_hash(self.new_code)
        terms.save_codes(context.ledger, codes)
        context.changed.everything = True
        return Answer()


def shop_change(shop: Shop, **changes: object) -> Setup | Preferences:
    """The action for these settings, which needs the manager only if a guarded one differs."""
    wanted = shop.changed(**changes)
    if wanted.changed(language=shop.language, printing=shop.printing) == shop:
        return Preferences(language=wanted.language, printing=wanted.printing)
    return Setup(shop=changes)
