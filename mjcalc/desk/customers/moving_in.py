"""Previewing and importing a shop's customer list or past results. An import is all or none."""

from abc import ABC, abstractmethod
from collections.abc import Mapping, Sequence
from pathlib import Path
from typing import Any, ClassVar, Protocol

from mjcalc.desk.core.actor import Actor
from mjcalc.desk.core.context import ActionContext
from mjcalc.desk.core.pipeline import booking
from mjcalc.desk.customers import recalling
from mjcalc.desk.customers.actions.importing import ImportCustomers, book_customers, needs_manager
from mjcalc.desk.desk import Desk
from mjcalc.documents.incoming import previews
from mjcalc.documents.incoming.choices import CUSTOMER_MEANINGS, RESULT_MEANINGS, Choices, Encoding
from mjcalc.documents.incoming.customer_file import open_customers, read_customers
from mjcalc.documents.incoming.results_file import open_results, player_headings, read_results
from mjcalc.documents.incoming.sheets import Sheet
from mjcalc.documents.incoming.tables import Reading
from mjcalc.documents.model import Grid
from mjcalc.i18n import _
from mjcalc.ledger.action_log import IMPORT, log_arguments
from mjcalc.ledger.people import people
from mjcalc.ledger.people.customer_import import CustomersPlan, plan_import
from mjcalc.ledger.people.people import Details
from mjcalc.ledger.play.importing import Importer
from mjcalc.ledger.play.past_games import likely_profile
from mjcalc.ledger.play.past_players import PastPlayers, Stranger
from mjcalc.ledger.play.past_results import ResultsPlan, plan_results
from mjcalc.ledger.shop.terms import own_rule_sets
from mjcalc.refusal import BadRow, Refusal, StorageRefusal, refusal_of_rows
from mjcalc.rules.files import load_profile, shipped, shipped_ids
from mjcalc.rules.profile import Profile
from mjcalc.shop.safeguards import MANAGER


class Progress(Protocol):
    def expect(self, total: int) -> None:
        """Begins a stage of so many steps."""

    def __call__(self, steps: int) -> None: ...


class Preview(ABC):
    """What a file would bring in under some choices. Making one changes nothing."""

    action: ClassVar[str]
    meanings: ClassVar[Mapping[str, str]]
    reading: Reading[Any]
    bad: list[BadRow]
    strangers: Sequence[Stranger] = ()
    short_of_stakes = 0
    needs_rules = False
    """Whether scores would be settled by rules that nobody chose, and the shop does not offer."""

    def __init__(
        self, desk: Desk, sheets: Sequence[Sheet], choices: Choices, progress: Progress
    ) -> None:
        self.choices, self.bad = choices, []
        self._ledger_seen, self._now = desk.ledger.chain_tip(), desk.state.now()
        progress.expect(2 * sum(len(sheet.rows) for sheet in sheets))
        self.reading = self._read(sheets, progress)
        if self.reading.refusal is None:
            try:
                unplanned = self._plan(desk, progress)
            except StorageRefusal:
                raise
            except Refusal as refusal:
                self.reading.refusal = refusal
            else:
                self.bad = self.reading.in_order([*self.reading.bad, *unplanned])

    @staticmethod
    @abstractmethod
    def open(path: Path, encoding: Encoding) -> list[Sheet]: ...

    @classmethod
    def last_encoding(cls, desk: Desk) -> Encoding:
        return recalling.last_encoding(desk.ledger, cls.action)

    @classmethod
    def recall(cls, desk: Desk, sheets: Sequence[Sheet], encoding: Encoding) -> Choices:
        """Returns the choices made for the last file like this, and the names matched in any."""
        kept = recalling.recall(desk.ledger, cls.action, sheets, encoding)
        names = recalling.matched_names(desk.ledger, cls.action)
        return (kept or Choices(encoding=encoding)).changed(names=names)

    @abstractmethod
    def _read(self, sheets: Sequence[Sheet], progress: Progress) -> Reading[Any]: ...

    @abstractmethod
    def _plan(self, desk: Desk, progress: Progress) -> list[BadRow]:
        """Sets the file's rows against the ledger, and returns those that it cannot take."""

    @abstractmethod
    def _counts(self) -> list[str]: ...

    @abstractmethod
    def _book(self, context: ActionContext, progress: Progress) -> None: ...

    @abstractmethod
    def grid(self) -> Grid: ...

    @property
    @abstractmethod
    def has_news(self) -> bool: ...

    @property
    def needs_pin(self) -> bool:
        return True

    @property
    def undecided(self) -> list[Stranger]:
        """The names that are like a known customer's, and of which nobody has said who is meant."""
        return [each for each in self.strangers if each.likely and not each.is_decided]

    def headline(self) -> str:
        return self._counts()[0]

    def words(self) -> str:
        unused = self.reading.unused_columns
        remarks = {
            _("Rows left out: {value}."): self.choices.skip_bad_rows and len(self.bad),
            _("Columns not used: {value}"): previews.some_of(unused),
        }
        said = (words.format(value=value) for words, value in remarks.items() if value)
        return " ".join([*self._counts(), *dict.fromkeys(self.reading.remarks), *said])

    def check(self) -> None:
        """Refuses the file if it is unclear, or has bad rows that are not to be left out."""
        if self.reading.refusal:
            raise self.reading.refusal
        if self.bad and not self.choices.skip_bad_rows:
            raise refusal_of_rows(self.bad).at_field("skip-bad-rows")

    def book(self, desk: Desk, actor: Actor, progress: Progress) -> int:
        """Imports the file, keeps the choices for the next one, and returns the import's number."""
        self.check()
        with booking(desk.ledger, self.action, actor) as context:
            if desk.ledger.chain_tip() != self._ledger_seen:  # a phone may have added someone
                self.bad = [*self.reading.bad, *self._plan(desk, progress)]
                self.check()
            self._book(context, progress)
            recalling.keep_choices(desk.ledger, self.action, self.reading, self.choices)
            return context.stamp().action or 0


class CustomersPreview(Preview):
    action, meanings = ImportCustomers.do, CUSTOMER_MEANINGS
    open = staticmethod(open_customers)
    plan: CustomersPlan

    def _read(self, sheets: Sequence[Sheet], progress: Progress) -> Reading[Any]:
        return read_customers(sheets, self.choices, progress)

    def _plan(self, desk: Desk, progress: Progress) -> list[BadRow]:
        classes = [each.name for each in desk.shop.price_classes]
        self.plan = plan_import(desk.ledger, self.reading.rows, classes, progress)
        return self.plan.bad

    def _counts(self) -> list[str]:
        return previews.customers_words(self.plan, self._now)

    def grid(self) -> Grid:
        return previews.customers_grid(self.plan)

    @property
    def has_news(self) -> bool:
        return any(each.action != "known" for each in self.plan.rows)

    @property
    def needs_pin(self) -> bool:
        return needs_manager(self.plan)

    def _book(self, context: ActionContext, progress: Progress) -> None:
        progress.expect(len(self.plan.rows))
        book_customers(context, self.plan, progress)


def rule_sets_for_results(desk: Desk) -> dict[str, Profile]:
    own = desk.management.rule_sets()
    return own | {id_: shipped(id_) for id_ in shipped_ids() if id_ not in own}


class ResultsPreview(Preview):
    action, meanings = IMPORT, RESULT_MEANINGS
    open = staticmethod(open_results)
    plan: ResultsPlan

    def _read(self, sheets: Sequence[Sheet], progress: Progress) -> Reading[Any]:
        return read_results(sheets, self.choices, progress)

    def _profile(self, desk: Desk) -> Profile:
        """Returns the chosen rules, in the shop's own version, or else some that fit."""
        if chosen := self.choices.profile:
            own = own_rule_sets(desk.ledger, desk.state.now())
            return own.get(chosen) or load_profile(chosen)
        return likely_profile(self.reading.rows, [*rule_sets_for_results(desk).values()])

    def _plan(self, desk: Desk, progress: Progress) -> list[BadRow]:
        games, choices = self.reading.rows, self.choices
        names = (name for game in games for name, _figure in game.results)
        players = PastPlayers(desk.ledger, names, player_headings(self.reading), choices.names)
        self.plan = plan_results(
            desk.ledger, games, self._profile(desk), players, choices.stakes_left, progress
        )
        self.strangers, self.short_of_stakes = self.plan.strangers, self.plan.short_of_stakes
        is_own = self.plan.profile.id in desk.management.rule_sets()
        self.needs_rules = bool(self.plan.unit) and not (choices.profile or is_own)
        return self.plan.bad

    def _counts(self) -> list[str]:
        return previews.results_words(self.plan)

    def grid(self) -> Grid:
        return previews.results_grid(self.plan)

    @property
    def has_news(self) -> bool:
        return any(each.is_new for each in self.plan.games)

    def _book(self, context: ActionContext, progress: Progress) -> None:
        context.require(MANAGER)
        ledger, plan, stamp = context.ledger, self.plan, context.stamp()
        added = {
            people.search_key(name): people.add_person(ledger, Details(name=name))
            for name in plan.new_names
        }
        log_arguments(ledger, stamp, {"added": [*added.values()]})
        importer = Importer(ledger, stamp)
        importer.play_by(plan.profile.with_values({"fees.game_fee": 0, "fees.top_fee": 0}))
        importer.persons = {
            name: person or added[people.search_key(name)] for name, person in plan.persons.items()
        }
        progress.expect(len(new := plan.new_games))
        for record in sorted(new, key=lambda record: str(record.ended_at)):
            importer.add(record)
            progress(1)
