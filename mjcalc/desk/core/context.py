"""The context of an action: what it may use while it is checked and booked in its transaction."""

from collections.abc import Callable, Collection, Iterable, Sequence
from dataclasses import replace
from datetime import date

from mjcalc.desk.core.actor import Actor
from mjcalc.desk.core.changes import Changes
from mjcalc.desk.core.permissions import Permissions
from mjcalc.desk.core.who import Who
from mjcalc.desk.customers.admission import objections
from mjcalc.desk.floor.table_words import latest_words
from mjcalc.documents.narration import chips_moved
from mjcalc.i18n import _
from mjcalc.ledger import action_log, owners_list
from mjcalc.ledger.file.store import Ledger
from mjcalc.ledger.floor import seating
from mjcalc.ledger.floor.seating import Table
from mjcalc.ledger.money import accounts, cash, days, money_log
from mjcalc.ledger.people import people, visits
from mjcalc.ledger.people.people import Details, Person
from mjcalc.ledger.play import games, results
from mjcalc.ledger.play.games import StoredGame
from mjcalc.ledger.shop import duty
from mjcalc.ledger.shop.terms import terms_at
from mjcalc.refusal import DayNotOpened, Refusal, Stale
from mjcalc.rules.profile import Profile
from mjcalc.shop.calendar import JAPAN, Stamp, business_day
from mjcalc.shop.safeguards import Guard
from mjcalc.till.accounts import to_settle
from mjcalc.till.entries import Line

FAR_DAYS = 7
FAR_DAYS_FOR_PROGRAMS = 90
"""The days since the last action beyond which the clock is doubted, and has to be confirmed."""


class ActionContext:
    def __init__(self, ledger: Ledger, kind: str, actor: Actor) -> None:
        self.ledger, self.now, self._kind, self._actor = ledger, actor.now, kind, actor
        terms = terms_at(ledger, self.now)
        self.shop, self.rule_sets = terms.shop, terms.rule_sets
        self.permissions = Permissions(ledger, actor)
        self.business_day = business_day(self.now, self.shop.day_starts)
        self.changed = Changes(by_phone=actor.on_phone)
        self.warnings: list[str] = []
        self.cautions: list[str] = []
        self.afterwards: list[Callable[[], Iterable[str]]] = []
        """Steps to run once the action is on the disk. Each returns notices for the sender."""
        self.if_asked: dict[str, Callable[[ActionContext], object]] = {}
        """What to book, by its name in the log, if the action stops to show its warnings."""
        self._opens_day = actor.opens_day
        self._met: dict[int, int] = {}
        """The person meant by each `Who` that was looked up, keyed by the object's `id()`."""
        self._stamp: Stamp | None = None
        self._due_before: dict[int, int] = {}

    def require(self, guard: Guard) -> None:
        self.permissions.require(guard)

    def note(
        self, kind: str, yen: int, reason: str, game: int | None = None, person: int | None = None
    ) -> int:
        """Puts an exception on the owner's list, and returns its row."""
        return owners_list.note(self.ledger, self.stamp(), kind, abs(yen), reason, game, person)

    def tell(self, notice: str) -> None:
        """Gives the sender a notice, once the action is on the disk."""
        self.afterwards.append(lambda: [notice])

    def doubt(self, doubts: Iterable[str]) -> None:
        if self.by_hand:
            self.warnings += doubts

    @property
    def by_hand(self) -> bool:
        return self._actor.by_hand

    def object_to(self, joining: Iterable[int], seated: Iterable[int] = ()) -> None:
        """Warns if anyone joining is barred or under age, or is kept apart from another there."""
        newcomers, others = (
            {visit.person.id for visit in visits.get_visits(self.ledger, own).values()}
            for own in (joining, seated)
        )
        self.object_to_people(newcomers, others)

    def object_to_people(self, newcomers: Collection[int], others: Collection[int] = ()) -> None:
        self.cautions += objections(self.ledger, newcomers, others, self.now)

    def stamp(self, day: date | None = None) -> Stamp:
        """Returns the action's stamp: for `day` if that is not closed, or else for the open day."""
        stamp = self._stamp or self.begin_on(days.open_day(self.ledger, self.business_day))
        return replace(stamp, day=day) if day and not days.closing(self.ledger, day) else stamp

    def begin_on(self, day: date) -> Stamp:
        """Logs the action on this business day. Otherwise `stamp` logs it on the open day."""
        self._warn_of_a_far_day()
        stamp = Stamp(self.now, day, self._staff())
        self._stamp = action_log.log_action(
            self.ledger, self._kind, stamp, self.permissions.approved, self._actor.confirmed
        )
        return self._stamp

    def _staff(self) -> int | None:
        if self._actor.clerk is None:
            return duty.on_duty(self.ledger)
        clerk = self.staff_member(self._actor.clerk)
        if not self._actor.on_phone:  # the manager named a phone's clerk on pairing it
            self.permissions.require_clerk(clerk)
        return clerk.id

    def _warn_of_a_far_day(self) -> None:
        last = action_log.last_stamp(self.ledger)
        far = FAR_DAYS if self.by_hand and not self._actor.on_phone else FAR_DAYS_FOR_PROGRAMS
        if (
            last
            and self._kind not in action_log.OFF_THE_CLOCK
            and abs(self.now - last.at).days > far
        ):
            words = _(
                "The clock says {now:%Y/%m/%d %H:%M}, but the last entry was made on "
                "{last:%Y/%m/%d}. If the clock is wrong, set it right first."
            )
            self.warnings.append(
                words.format(now=self.now.astimezone(JAPAN), last=last.at.astimezone(JAPAN))
            )

    def business(self, day: date | None = None) -> Stamp:
        """Returns a stamp as `stamp` does, and marks its day as having business to close."""
        self._check_day_is_opened()
        stamp = self.stamp(day)
        days.note_business(self.ledger, stamp.day)
        self.changed.money = True
        return stamp

    def _check_day_is_opened(self) -> None:
        """Raises `DayNotOpened` if the shop keeps staff or a float and today's is not stated."""
        if self._opens_day:
            self._opens_day, ledger = False, self.ledger
            confirmed = duty.confirmed_on(ledger, self.business_day)
            if ("clerk" not in confirmed and people.staff_members(ledger)) or (
                "float" not in confirmed and cash.current_float(ledger) is not None
            ):
                raise DayNotOpened("Name today's clerk and float first.")

    def post(self, lines: Sequence[Line]) -> list[int]:
        return money_log.post(self.ledger, lines, self.business()) if lines else []

    def hand_over(self, lines: Sequence[Line]) -> list[int]:
        """Posts money that changes hands now, unlike a correction's. Cash opens the drawer."""
        at_desk = not self._actor.on_phone  # a phone must not open an unattended drawer
        self.changed.opens_drawer |= at_desk and any(line.is_cash for line in lines)
        return self.post(lines)

    def watch(self, watched: Iterable[int | None]) -> None:
        """Remembers these visits' dues, so that `differences` can tell what a correction did."""
        for tab in accounts.tabs(self.ledger, set(filter(None, watched))):
            self._due_before[tab.visit] = tab.due

    def differences(self) -> dict[int, int]:
        """Records how the watched dues changed, and returns each affected person's new due.

        The window shows such a difference until someone settles it.
        """
        ledger, dues = self.ledger, {}
        for tab in accounts.tabs(ledger, self._due_before):
            if change := tab.due - self._due_before[tab.visit]:
                accounts.add_difference(ledger, tab.visit, change)
                person = visits.get_visit(ledger, tab.visit).person.id
                dues[person] = accounts.account(ledger, person).due
                self.changed.money = True
        for person, _visit, change in accounts.differences(ledger):
            if person in dues and not to_settle(change, dues[person]):
                accounts.clear_difference(ledger, person)
        return dues

    def person(self, who: Who) -> Person:
        if person := who.find(self.ledger):
            self._met[id(who)] = person.id
            return person
        raise Refusal("Nobody is called “{name}”.", name=who.name)

    def meant_by(self, who: Who) -> int | None:
        """Returns the id of the person whom `who` meant in this action, even if since renamed."""
        if id(who) not in self._met and (person := who.find(self.ledger)):
            return person.id
        return self._met.get(id(who))

    def known_or_new(self, who: Who) -> Person:
        """Returns the person meant, adding a new name as a customer but beginning no visit."""
        if known := who.find(self.ledger):
            if known.anonymised:
                raise Refusal("An anonymised person cannot be changed.")
            return known
        if not who.name:
            raise Refusal("Please give a name.")
        if who.name.isdigit():
            raise Refusal("{value} is neither a name nor anyone's member number.", value=who.name)
        added = people.add_person(self.ledger, Details(name=who.name))
        return people.get_person(self.ledger, added)

    def staff_member(self, who: Who) -> Person:
        if (person := self.person(who)).role != "staff":
            raise Refusal("{name} is not on the staff.", name=person.shown)
        return person

    def arrive(self, who: Who) -> int:
        """Returns the person's current visit, or begins one. A new name is a new customer."""
        self._check_day_is_opened()
        ledger, stamp = self.ledger, self.stamp()
        if known := who.find(ledger):
            person = known.id
        elif who.name.isdigit():
            raise Refusal("{value} is neither a name nor anyone's member number.", value=who.name)
        else:
            guest = 0 if who.name else visits.next_guest_number(ledger, stamp.day)
            person = people.add_person(ledger, Details(name=who.name), guest)
        self.changed.visits, self._met[id(who)] = True, person
        return visits.current_visit(ledger, person) or visits.arrive(ledger, person, stamp)

    def visit_of(self, who: Who) -> int:
        person = self.person(who)
        if visit := visits.current_visit(self.ledger, person.id):
            return visit
        raise Refusal("{name} is not in the shop.", name=person.shown)

    def game(self, uid: str) -> StoredGame:
        if (game := games.find_game(self.ledger, uid)) is None:
            raise Refusal("The ledger has no game with the id {id}.", id=uid)
        return self.current(games.load_game(self.ledger, game))

    def current(self, stored: StoredGame) -> StoredGame:
        """Returns the game, or raises `Stale` if it has changed since the sender saw it."""
        if self._actor.step not in (None, stored.step):
            names, steps = results.names(self.ledger, stored), stored.game.steps
            chips = chips_moved(steps[-1], names) if steps and stored.status == "open" else ""
            raise Stale(
                "Game No. {number} has changed meanwhile: {now}. Look at it again.",
                number=stored.number,
                now=f"{latest_words(stored, names)} {chips}".strip(),
            )
        return stored

    def check_sight(self) -> None:
        """Raises `Stale` if the table has changed since the sender saw it.

        Chairs have no step to compare, and a stale seating would turn someone out of theirs.
        """
        if self._actor.saw and (table := self.table(self._actor.saw[0])).mark != self._actor.saw[1]:
            seated = (visits.get_visit(self.ledger, visit) for visit in table.chairs if visit)
            names = _(", ").join(visit.person.shown for visit in seated) or _("Free")
            if table.game:
                stored = games.load_game(self.ledger, table.game)
                names += f" ({latest_words(stored, results.names(self.ledger, stored))})"
            raise Stale(
                "{table} has changed meanwhile: {now}. Look at it again.",
                table=self._actor.saw[0],
                now=names,
            )

    def stepped(self, stored: StoredGame) -> int:
        """Counts this action as one change to the game, and returns the game's new step."""
        games.count_step(self.ledger, stored.id)
        self.changed.games.add(stored.id)
        return stored.step + 1

    def rule_set(self, id_: str) -> Profile:
        if (profile := self.rule_sets.get(id_)) is None:
            raise Refusal("The shop does not offer the rule set {id}.", id=id_)
        return profile

    def table(self, name: str) -> Table:
        if name not in self.shop.tables:
            raise Refusal("There is no table {name}.", name=name)
        return seating.load_table(self.ledger, name)

    def save_table(self, name: str, table: Table) -> Table:
        rented = seating.load_table(self.ledger, name).rental
        seating.save_table(self.ledger, name, table)
        if table.rental != rented:
            seating.book_rental(self.ledger, self.stamp(), name, table.rental)
        self.changed.tables.add(name)
        return table
