"""Deciding which pass or offer clears a seat's fee, and saying how near the next free game is."""

from collections.abc import Iterator
from dataclasses import dataclass
from datetime import datetime
from functools import cached_property

from mjcalc.i18n import _
from mjcalc.ledger.file.store import Ledger
from mjcalc.ledger.money import passes
from mjcalc.ledger.money.offers import Progress
from mjcalc.ledger.money.paid_up import END
from mjcalc.ledger.money.passes import HeldPass
from mjcalc.ledger.people import visits
from mjcalc.ledger.people.people import Details, Person
from mjcalc.ledger.play.games import StoredGame
from mjcalc.ledger.shop.terms import OfferStart, offer_starts, terms_at
from mjcalc.shop.offers import GameOffer
from mjcalc.till.perks import Perk


@dataclass(frozen=True)
class Perks:
    """The passes and offers that hold at one moment, such as a game's start."""

    ledger: Ledger
    at: datetime

    @cached_property
    def _offers(self) -> list[GameOffer]:
        """The offers, with stamp cards last, so that no stamps go on a game that is free anyway."""
        offers = terms_at(self.ledger, self.at).shop.offers
        return sorted(offers, key=lambda offer: bool(offer.stamps))

    @cached_property
    def _starts(self) -> dict[str, OfferStart]:
        return offer_starts(self.ledger, self.at)

    @cached_property
    def passes(self) -> dict[int, list[HeldPass]]:
        return passes.held_at(self.ledger, self.at)

    def _offers_to(self, person: Details, game: int) -> list[GameOffer]:
        """Returns the offers that this person can earn, of those that began before this game."""
        if not person.name or person.role != "customer":
            return []
        return [offer for offer in self._offers if self._starts[offer.name].row < game]

    def _count(self, offer: GameOffer, progress: Progress, up_to: int = END) -> int:
        if offer.first_games:
            return progress.games_ever(offer.first_games)
        if offer.after_games:
            return progress.games_in_visit()
        return progress.stamps(offer.name, self._starts[offer.name], up_to)

    def of(
        self,
        person: Details,
        visit: int | None,
        rule_set: str,
        game: int | None = None,
        unstamped: int = 0,
    ) -> Perk | None:
        """Returns what clears this person's fee in `game`, or by default in a new game.

        `unstamped` is a running game of theirs that a clerk is about to make free.
        """
        known = person.id if isinstance(person, Person) else 0
        for held in self.passes.get(known, ()):
            if held.covers(rule_set):
                return Perk(held.name, pass_entry=held.entry)
        for offer in self._offers_to(person, game or END):
            apart_from = game or (unstamped if offer.stamps else 0)
            progress = Progress(self.ledger, known, visit, apart_from, game or END)
            if offer.is_earned(self._count(offer, progress)):
                return Perk(offer.name, stamps=offer.stamps)
        return None

    def prospects(self, person: Person, visit: int | None, up_to: int = END) -> Iterator[str]:
        """Yields how near the person is to each free game, after the game with the id `up_to`."""
        for offer in self._offers_to(person, up_to):
            if offer.stamps or (offer.after_games and visit):
                progress = Progress(self.ledger, person.id, visit, before=up_to + 1)
                yield _prospect(offer, offer.games_to_go(self._count(offer, progress, up_to)))


def _prospect(offer: GameOffer, games: int) -> str:
    if not games:
        return _("The next game is free")
    words = _("{count} more for a free game") if offer.stamps else _("Free after {count} more")
    return words.format(count=games)


def prospects_after(ledger: Ledger, stored: StoredGame) -> dict[int, list[str]]:
    """Returns how near each paying visit is to a free game, as this game leaves them."""
    if stored.source or stored.status == "voided":
        return {}
    perks = Perks(ledger, stored.started.at)
    payers = visits.get_visits(ledger, (seat.payer for seat in stored.seats if seat.fee))
    return {
        visit.id: words
        for visit in payers.values()
        if (words := [*dict.fromkeys(perks.prospects(visit.person, visit.id, stored.id))])
    }
