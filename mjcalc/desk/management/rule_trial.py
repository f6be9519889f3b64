"""Trying draft rules on a sample hand, a sample result and recorded games. Nothing is stored."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass

from mjcalc.desk.desk import Desk
from mjcalc.desk.games.drafts.score_units import score_units
from mjcalc.documents.figures import Cell, Serial, Signed, Tenths, shown
from mjcalc.documents.model import Grid
from mjcalc.documents.narration import worth_name
from mjcalc.documents.papers.hand_sheet import pays_words
from mjcalc.documents.papers.slip import chips_cell, place_cell, result_cell, score_cell
from mjcalc.game.events import Final
from mjcalc.game.replay import Game, replay
from mjcalc.game.settlement import Standing
from mjcalc.i18n import _
from mjcalc.ledger.file.store import Ledger
from mjcalc.ledger.play import games, outcomes, results
from mjcalc.points.units import score_unit
from mjcalc.points.worth import counted_worth, is_possible, limit_worth
from mjcalc.refusal import Refusal
from mjcalc.rules.profile import Profile

RESCORED_GAMES = 1000


@dataclass(frozen=True)
class Rescoring:
    checked: int
    differing: int
    grid: Grid


def sample_hand(profile: Profile, han: int, fu: int) -> Grid:
    worth = counted_worth(han, fu, profile.payments)
    rows = [
        (
            who,
            *(
                pays_words(worth, by_dealer, tsumo, profile)
                if is_possible(han, fu, tsumo, profile)
                else None
                for tsumo in (False, True)
            ),
        )
        for who, by_dealer in ((_("Non-dealer"), False), (_("Dealer"), True))
    ]
    return Grid(rows, (worth_name(worth), _("Ron"), _("Tsumo")))


def sample_result(profile: Profile, typed: Sequence[int | None]) -> list[tuple[int, str]]:
    """Returns each seat's score in points and its result. The last seat has the remainder.

    `typed` is read in the same units as a result's scores.
    """
    total = profile.game.start_score * profile.game.players
    figures = [score or 0 for score in typed[: profile.game.players - 1]]
    units = score_units([*figures, None], total, score_unit(profile))
    given = [score * unit for score, unit in zip(figures, units, strict=False)]
    scores = [*given, total - sum(given)]
    settlement = Game(profile).then(Final.parse({"scores": scores})).settlement or ()
    return [
        (score, f"{place_cell(seat)} {result_cell(seat)}")
        for score, seat in zip(scores, settlement, strict=True)
    ]


def worked_payments(profile: Profile) -> Grid:
    """Returns a table of the payments for common hands, which a manager knows by heart."""
    rules = profile.payments
    hands = [counted_worth(han, 30, rules) for han in (1, 3, 4)] + [
        limit_worth("mangan"),
        limit_worth("haneman"),
    ]
    ways = [(by_dealer, tsumo) for by_dealer in (False, True) for tsumo in (False, True)]
    rows = [
        (
            _("{han} han {fu} fu").format(han=worth.han, fu=30) if worth.han else worth_name(worth),
            *(pays_words(worth, *way, profile) for way in ways),
        )
        for worth in hands
    ]
    who, how = (_("Non-dealer"), _("Dealer")), (_("Ron"), _("Tsumo"))
    return Grid(rows, ("", *(f"{who[by_dealer]} {how[tsumo]}" for by_dealer, tsumo in ways)))


def worked_settlement(profile: Profile) -> Grid:
    """Returns the settlement of a game with odd hundreds and a bust, so that most rules show."""
    start = profile.game.start_score
    lower = [start + 2500, *[start - 6400] * (profile.game.players - 3), -1600]
    scores = [start * profile.game.players - sum(lower), *lower]
    settlement = Game(profile).then(Final.model_construct(scores=tuple(scores))).settlement or ()
    rows = [
        (
            place_cell(seat),
            score_cell(seat),
            *map(Tenths, (seat.from_return, seat.uma + seat.oka, seat.bust_prize)),
            result_cell(seat),
            chips_cell(seat),
        )
        for seat in settlement
    ]
    parts = (_("Return"), f"{_('Uma')}+{_('Oka')}", _("Bust prize"))
    return Grid(rows, (_("Place"), _("Score"), *parts, _("Result"), _("Chips")))


def _outcome(standing: Standing) -> str:
    chips = f"{_('Chips')} {Signed(standing.chips)}"
    return f"{place_cell(standing)} {shown(result_cell(standing))}  {chips}"


def rescore(
    desk: Desk, draft: Profile, rule_set: str, progress: Callable[[int], object] = int
) -> Rescoring:
    """Replays a rule set's latest settled games under the draft, and lists what would differ."""
    rows: list[tuple[Cell, ...]] = []
    ledger = desk.ledger
    with ledger.snapshot():
        latest = games.latest_settled(ledger, rule_set, RESCORED_GAMES)
        for game in latest:
            stored = games.load_game(ledger, game)
            rows += [
                (Serial(stored.number), stored.ended_at, *change)
                for change in _changes(ledger, stored, draft)
            ]
            progress(1)
    heads = ("No.", _("Ended"), _("Name"), _("As recorded"), _("Under the draft"))
    return Rescoring(len(latest), len({row[0] for row in rows}), Grid(rows, heads))


def _changes(
    ledger: Ledger, stored: games.StoredGame, draft: Profile
) -> list[tuple[str, str, str]]:
    try:
        settlement = replay(draft, stored.events, stored.previous_top).settlement
    except Refusal as refusal:
        return [("", "", refusal.cause(results.names(ledger, stored)))]
    if settlement is None:
        return [("", "", _("The game would not have ended yet."))]
    booked = outcomes.stored_settlement(ledger, stored.outcomes[-1]["id"])
    seats = zip(
        results.names(ledger, stored), map(_outcome, booked), map(_outcome, settlement), strict=True
    )
    return [(name, was, would_be) for name, was, would_be in seats if was != would_be]
