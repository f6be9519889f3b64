"""A game's result while it is being typed: the scores, or only the places."""

from contextlib import suppress
from copy import copy
from dataclasses import dataclass, field
from typing import NamedTuple

from mjcalc.desk.core.typed import whole_number
from mjcalc.desk.games.drafts.score_units import (
    is_ambiguous,
    pot_text,
    score_texts,
    score_units,
    typed_pot_unit,
)
from mjcalc.desk.games.wrong_total import Mended, mend, scores_on_slip
from mjcalc.documents.figures import Count
from mjcalc.game.events import Final, HandEnd
from mjcalc.game.flow import bust_seats
from mjcalc.game.replay import Game
from mjcalc.game.settlement import places_give_points
from mjcalc.i18n import _
from mjcalc.points.units import THOUSANDS, score_unit
from mjcalc.refusal import Refusal


def _numbers(texts: list[str]) -> list[int | None]:
    return [None if text == "-" else whole_number(text) for text in texts]


def _remainder(values: list[int | None], seat: int, total: int) -> int | None:
    if values[seat] is not None or values.count(None) != 1:
        return None
    return total - sum(value or 0 for value in values)


def winless_so_far(game: Game) -> set[int]:
    """Returns the seats with no win so far, for yakitori; none until a hand is entered."""
    has_hands = any(isinstance(event, HandEnd) for event in game.events)
    return set(game.state.winless) if has_hands and game.profile.settlement.yakitori else set()


class _Known(NamedTuple):
    """The chips, pot and winless seats that follow from the hands, in a draft's own form."""

    chips: list[str]
    pot: str
    winless: set[int]


class _Slip(NamedTuple):
    scores: tuple[int, ...]
    pot: int


@dataclass
class ResultDraft:
    """A result being typed. It starts from the chips, pot and yakitori of the hands so far."""

    game: Game
    places_only: bool = False
    scores: list[str] = field(default_factory=list)
    chips: list[str] = field(default_factory=list)
    pot: str = ""
    busted_by: int | None = None
    order: list[int] = field(default_factory=list)
    yakitori: set[int] = field(default_factory=set)
    time: bool = False
    _mended_slip: _Slip | None = None
    """The slip whose wrong total the clerk has dealt with. Any change is asked about afresh."""
    takes_remainders: bool = False
    """Whether the one score, or the one count of chips, that is left blank is the remainder."""
    passed_chips_by: bool = False
    """Whether a hand that someone else entered moved chips, while those typed here were kept."""

    def __post_init__(self) -> None:
        self.unit = score_unit(self.game.profile)
        self.scores = [""] * self.game.profile.game.players
        self.chips, self.pot, self.yakitori = self._from_hands()

    def _from_hands(self) -> _Known:
        state = self.game.state
        chips = [str(count) if any(state.chips) else "" for count in state.chips]
        return _Known(chips, pot_text(state.pot, self.unit), winless_so_far(self.game))

    @property
    def is_begun(self) -> bool:
        edited = (self.chips, self.pot, self.yakitori) != self._from_hands()
        return any(self.scores) or bool(self.order) or edited

    def rebase(self, game: Game, by_another: bool = False) -> bool:
        """Catches up with hands entered meanwhile, and returns whether the chips or pot changed.

        A hand that someone else entered never replaces chips or a pot that were typed here.
        """
        before, shown, self.game = self._from_hands(), (self.chips, self.pot), game
        now = self._from_hands()
        if now.chips != before.chips:
            if by_another and self.chips != before.chips:
                self.passed_chips_by = True
            else:
                self.chips = now.chips
        if now.pot != before.pot and not (by_another and self.pot != before.pot):
            self.pot = now.pot
        if self.yakitori == before.winless:
            self.yakitori = now.winless
        else:
            self.yakitori -= before.winless - now.winless
        return (self.chips, self.pot) != shown

    def take(self, result: Final) -> None:
        """Fills the draft from an earlier result, so that it can be corrected."""
        self.places_only, self.order, self.busted_by = (
            result.order is not None,
            list(result.order or ()),
            result.busted_by,
        )
        if result.scores:
            self.scores = score_texts(scores_on_slip(result), self.unit)
            self.pot = pot_text(result.pot, self.unit)
            self._mended_slip = _Slip(scores_on_slip(result), result.pot)
        if result.chips:
            self.chips = [str(count) for count in result.chips]
        if self.asks_yakitori:
            self.yakitori = set(result.yakitori)
        self.time = result.time

    @property
    def pot_unit(self) -> int:
        return typed_pot_unit(_numbers([self.pot])[0] or 0, self.unit)

    @property
    def pot_points(self) -> int:
        return (_numbers([self.pot])[0] or 0) * self.pot_unit

    @property
    def _total(self) -> int:
        rules = self.game.profile.game
        return rules.start_score * rules.players - self.pot_points

    @property
    def units(self) -> tuple[int, ...]:
        """The points that a typed 1 stands for, in each score's field."""
        return score_units(_numbers(self.scores), self._total, self.unit)

    def _points(self) -> list[int | None]:
        typed = zip(_numbers(self.scores), self.units, strict=True)
        return [None if score is None else score * unit for score, unit in typed]

    def score_hint(self, seat: int) -> int | None:
        """Returns the remainder for the one score not yet typed, in the unit of the others."""
        left = _remainder(self._points(), seat, self._total)
        if left is None or is_ambiguous(_numbers(self.scores), self.units):
            return None
        return None if left % self.units[seat] else left // self.units[seat]

    def _slip(self) -> _Slip | None:
        scores = tuple(score for score in self._points() if score is not None)
        is_whole = not self.places_only and len(scores) == len(self.scores)
        return _Slip(scores, self.pot_points) if is_whole else None

    def mending(self) -> Mended | None:
        """Returns how organisers would settle the slip, once it is whole and does not add up."""
        return mend(*slip, self.game.profile) if (slip := self._slip()) else None

    @property
    def is_mended(self) -> bool:
        return self._mended_slip is not None and self._mended_slip == self._slip()

    def take_mending(self) -> None:
        self._mended_slip = self._slip()

    def about_remainder(self) -> str:
        """Returns a note that the pot is left out of the remainder, or "" if it is not."""
        seats = range(len(self.scores))
        if self.places_only or all(self.score_hint(seat) is None for seat in seats):
            return ""
        words = _("The grey figure is the remainder, less a pot of {points}.")
        return words.format(points=Count(self.pot_points)) if self.pot_points else ""

    def chips_hint(self, seat: int) -> int | None:
        return _remainder(_numbers(self.chips), seat, 0)

    def _scores(self) -> list[int | None]:
        points, units = self._points(), self.units
        hints = [
            self.score_hint(seat) if self.takes_remainders else None for seat in range(len(points))
        ]
        return [
            own if hint is None else hint * unit
            for own, hint, unit in zip(points, hints, units, strict=True)
        ]

    def chips_of(self, seat: int) -> int:
        hint = self.chips_hint(seat) if self.takes_remainders else None
        return _numbers(self.chips)[seat] or hint or 0

    def add_chips(self, seat: int, count: int) -> None:
        """Counts on from what was entered, not from the remainder, as players call their own."""
        self.chips[seat] = str((_numbers(self.chips)[seat] or 0) + count)

    def tap_place(self, seat: int) -> None:
        """Gives a seat the next place, or takes its place back. Last place follows by itself."""
        players = self.game.profile.game.players
        if seat in self.order:
            del self.order[min(self.order.index(seat), players - 2) :]
            return
        self.order.append(seat)
        if len(self.order) == players - 1:
            self.order += [other for other in range(players) if other not in self.order]

    @property
    def asks_yakitori(self) -> bool:
        profile = self.game.profile
        has_points = not self.places_only or places_give_points(profile)
        return has_points and bool(profile.settlement.yakitori)

    def possible_busters(self) -> list[int]:
        """Returns the seats that could have caused the bust, when a prize depends on it."""
        profile, scores = self.game.profile, self._scores()
        if (
            self.places_only
            or None in scores
            or not (profile.settlement.bust_prize or profile.chips.bust)
        ):
            return []
        busted = bust_seats(tuple(score or 0 for score in scores), profile.game)
        return [seat for seat in profile.seats if seat not in busted] if busted else []

    def missing(self) -> str:
        if self.places_only:
            return (
                ""
                if len(self.order) == len(self.scores)
                else _("Tap the players from first place down.")
            )
        if None in self._scores():
            if self.unit == THOUSANDS:
                return _("Type each score: 58 or 58000 for 58,000.")
            return _("Type each score: 324 or 32400 for 32,400.")
        busters = self.possible_busters()
        return (
            _("Who caused the bust?") if len(busters) > 1 and self.busted_by not in busters else ""
        )

    def without_chips(self) -> Final | None:
        """Returns the result as far as its places and fees go, while its chips do not add up."""
        plain = copy(self)
        plain.chips = ["0"] * len(self.chips)
        with suppress(Refusal):
            return plain.event()
        return None

    def event(self) -> Final | None:
        """Returns the result, or None while it is incomplete.

        A wrong total is refused as soon as every score is in, before any further question.
        """
        if (self.places_only and self.missing()) or (
            not self.places_only and None in self._scores()
        ):
            return None
        record: dict[str, object] = {"order": self.order}
        if not self.places_only:
            record = {
                "scores": self._scores(),
                "pot": self.pot_points,
                "busted_by": self.busted_by if self.busted_by in self.possible_busters() else None,
            }
        if self.is_mended and (mended := self.mending()):
            record |= mended._asdict()
        record["chips"] = (
            [self.chips_of(seat) for seat in range(len(self.chips))]
            if any(self.chips) or any(self.game.state.chips)
            else None
        )
        record |= {
            "yakitori": sorted(self.yakitori) if self.asks_yakitori else [],
            "time": self.time,
        }
        result = Final.parse(record)
        self.game.then(result)
        return None if self.missing() else result
