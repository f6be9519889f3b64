"""A game's events and payments, in words that a customer can check."""

from collections.abc import Sequence

from mjcalc.documents.figures import Cell, Count, Signed, Tenths
from mjcalc.documents.model import Grid
from mjcalc.game.awards import Award
from mjcalc.game.events import (
    Abort,
    Adjust,
    ChipPayment,
    Chombo,
    Deduction,
    Draw,
    Final,
    HandEnd,
    Nagashi,
    Penalty,
    Ron,
    Stop,
    Time,
    Tsumo,
)
from mjcalc.game.flow import Step
from mjcalc.game.replay import Game
from mjcalc.game.state import State
from mjcalc.hand.names import yaku_name
from mjcalc.hand.values import DORA
from mjcalc.i18n import _
from mjcalc.points.worth import Limit, Worth
from mjcalc.rules.profile import choice_label


def wind_name(wind: int) -> str:
    return _("East South West North").split()[wind % 4]


def place_name(rank: int) -> str:
    return _("1st 2nd 3rd 4th").split()[rank - 1]


def limit_name(limit: Limit) -> str:
    return choice_label("draws.nagashi_value", limit)


def hand_name(state: State) -> str:
    """The name of the hand about to be played, such as 東2局 1本場."""
    wind = _("East-again") if state.is_east_again else wind_name(state.round)
    name = _("{wind} {number}").format(wind=wind, number=state.dealer + 1)
    return f"{name} {_('{count} honba').format(count=state.honba)}" if state.honba else name


def worth_name(worth: Worth) -> str:
    if worth.yakuman > 1:
        return _("{multiple}× yakuman").format(multiple=worth.yakuman)
    if worth.limit == "yakuman" and not worth.yakuman:
        return _("Paid as yakuman")
    if worth.limit:
        return limit_name(worth.limit)
    return _("{han} han {fu} fu").format(han=worth.han, fu=worth.fu)


def _amount(award: Award) -> str:
    shares = [payment.points for payment in award.payments]
    if award.claim.liable is not None or len(shares) == 1:
        return str(award.points)
    if len(set(shares)) == 1:
        return _("{points} all").format(points=shares[0])
    if len(shares) == 3 and sorted(shares)[1] != min(shares):  # a wareme made them uneven
        return "/".join(map(str, sorted(shares)))
    return f"{min(shares)}/{max(shares)}"


def award_words(award: Award, step: Step, names: Sequence[str]) -> str:
    """A winner's takings in one line, such as "30符3翻 4000 + 1本場 1000 + 供託 1000"."""
    claim = award.claim
    parts = [" ".join(filter(None, [claim.name, worth_name(claim.worth), _amount(award)]))]
    if honba := sum(payment.honba for payment in award.payments):
        parts.append(f"{_('{count} honba').format(count=step.before.honba)} {honba}")
    if award.pot:
        parts.append(_("pot {points}").format(points=award.pot))
    words = " + ".join(parts)
    if claim.liable is not None:
        words += "  " + _("({name} is liable)").format(name=names[claim.liable])
    return words


def _listed(seats: Sequence[int], names: Sequence[str]) -> str:
    return _(", ").join(names[seat] for seat in seats)


def headline(step: Step, names: Sequence[str]) -> str:
    """One line that says what happened in a step."""
    event = step.event
    match event:
        case Ron() if step.awards:
            winners = _listed([award.claim.seat for award in step.awards], names)
            return _("{winner} ron off {loser}").format(winner=winners, loser=names[event.loser])
        case Ron():
            return choice_label("draws.aborts", "triple-ron")
        case Tsumo():
            return _("{winner} tsumo").format(winner=names[event.wins[0].seat])
        case Draw() if event.tenpai:
            return _("Draw, tenpai: {names}").format(names=_listed(event.tenpai, names))
        case Draw():
            return _("Draw, nobody tenpai")
        case Nagashi():
            return _("{names} nagashi").format(names=_listed(event.seats, names))
        case Abort():
            return choice_label("draws.aborts", event.reason)
        case Chombo():
            return _("{name} chombo").format(name=names[event.seat])
        case Penalty():
            return _("{name} penalty").format(name=names[event.seat])
        case Adjust():
            return f"{_('Adjustment')} {event.reason}".strip()
        case ChipPayment():
            payer = _("everyone") if event.payer is None else names[event.payer]
            return _("Chips: {count} to {name} from {payer}").format(
                name=names[event.seat], count=event.count, payer=payer
            )
        case Stop():
            return _("The last dealer stops")
        case Time():
            return _("Time called")
        case Deduction():
            off = Tenths(-event.points // 100)
            return f"{names[event.seat]} {_('Deduction')} {off} {event.reason}".strip()
        case Final():
            entered = _("Result entered") if event.scores else _("Places entered")
            return f"{entered} ({_('Time called')})" if event.time else entered


def details(step: Step, names: Sequence[str]) -> list[str]:
    """The lines under a step's headline: payments, yaku, riichi, wareme and yakitori."""
    several = len(step.awards) > 1
    lines = [
        (f"{names[award.claim.seat]}: " if several else "") + award_words(award, step, names)
        for award in step.awards
    ]
    lines += [
        " ".join(
            yaku_name(yaku.id) + (str(yaku.han) if yaku.id in DORA else "")
            for yaku in award.claim.yaku
        )
        for award in step.awards
        if award.claim.yaku
    ]
    if isinstance(step.event, HandEnd) and step.event.riichi:
        lines.append(_("Riichi: {names}").format(names=_listed(step.event.riichi, names)))
    if isinstance(step.event, HandEnd) and step.event.wareme is not None and step.awards:
        lines.append(f"{_('Wareme')}: {names[step.event.wareme]}")
    if isinstance(step.event, Final) and step.event.yakitori:
        lines.append(f"{_('Yakitori')}: {_listed(step.event.yakitori, names)}")
    return lines


def chips_moved(step: Step, names: Sequence[str]) -> str:
    moved = zip(names, step.chip_deltas, strict=True)
    each = [f"{name} {Signed(count)}" for name, count in moved if count]
    return f"{_('Chips')}: {'  '.join(each)}" if each else ""


def sticks_to_move(before: State, after: State, names: Sequence[str]) -> str:
    """A sentence saying who hands whom point sticks after a correction, or "" if nobody does."""
    holders = [*names, _("Pot")]
    had, has = ((*state.scores, state.pot) for state in (before, after))
    gains = [new - old for old, new in zip(had, has, strict=True)]
    moves = []
    while min(gains) < 0 < max(gains):
        giver, taker = gains.index(min(gains)), gains.index(max(gains))
        points = min(-gains[giver], gains[taker])
        gains[giver] += points
        gains[taker] -= points
        moves.append(f"{holders[giver]}→{holders[taker]} {Count(points)}")
    return _("Move the point sticks: {moves}").format(moves="　".join(moves)) if moves else ""


def hands_grid(game: Game, names: Sequence[str]) -> Grid:
    rows: list[tuple[Cell, ...]] = [
        (
            hand_name(step.before),
            "  ".join([headline(step, names), *details(step, names)]),
            *map(Signed, step.deltas),
        )
        for step in game.steps
    ]
    return Grid(rows, (_("Hand"), "", *names), total=("", "", *map(Count, game.state.scores)))
