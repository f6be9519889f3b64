"""The value of one win, whether it was entered as han and fu, as yakuman or as tiles."""

from collections.abc import Iterable
from dataclasses import dataclass

from mjcalc.game.events import Ron, Tsumo, Win
from mjcalc.game.state import State
from mjcalc.hand.names import YAKU_NAMES, yaku_name
from mjcalc.hand.record import RIICHI_FLAGS, Flag, Hand, Situation
from mjcalc.hand.scoring import HandValue, score_hand
from mjcalc.hand.values import (
    YAKUMAN_HAN,
    Yaku,
    below_two_han,
    least_han,
    multiple_of,
    riichi_alone_han,
)
from mjcalc.points.worth import Worth, check_fu, counted_worth, limit_worth, yakuman_worth
from mjcalc.refusal import Refusal
from mjcalc.rules.profile import Profile


@dataclass(frozen=True, slots=True)
class Claim:
    """A win that has been valued, before it is divided among its payers."""

    seat: int
    worth: Worth
    chips: int = 0
    """The chips from each payer, not counting those for a yakuman."""
    liable: int | None = None
    liable_yakuman: int | None = None
    name: str = ""
    yaku: tuple[Yaku, ...] = ()


def value_win(win: Win, event: Ron | Tsumo, state: State, profile: Profile) -> Claim:
    tsumo, value, name = isinstance(event, Tsumo), None, win.name
    if [win.han, win.yakuman, win.hand].count(None) != 2:
        raise Refusal("A win needs exactly one of han, yakuman and hand.")
    if win.summer and profile.tiles.flowers != "seasons":
        raise Refusal("These rules have no summer flower.")
    if win.hand is not None:
        situation = Situation(state.wind_of(win.seat), state.round, tsumo, state.honba)
        value = score_hand(_with_riichi(win.hand, win.seat, event), situation, profile, win.summer)
        worth = value.worth
    elif win.han is not None:
        check_fu(win.han, win.fu, tsumo, profile)
        han = win.han
        if (alone := riichi_alone_han(profile.yaku)) and _is_riichi_alone(win, event, profile):
            han, name = alone, name or yaku_name("riichi-only")
        if han < least_han(state.honba, profile):
            raise below_two_han(profile)
        worth = counted_worth(han, win.fu or 30, profile.payments, win.summer)
    else:
        worth = yakuman_worth(win.yakuman or 1, profile.payments)
    _check_liability(win, worth, value, tsumo, profile)
    if _fed_an_open_riichi(win, event, profile) and not worth.yakuman:
        worth = limit_worth("yakuman", worth.han, worth.fu)
    chips = win.chips + (value.chips if value else 0)
    yaku = value.yaku if value else ()
    return Claim(win.seat, worth, chips, win.liable, win.liable_yakuman, name, yaku)


def _is_riichi_alone(win: Win, event: Ron | Tsumo, profile: Profile) -> bool:
    """Whether a typed win can only be riichi alone. A season flower would not show in its han."""
    return (
        win.han == 1
        and isinstance(event, Ron)
        and win.seat in event.riichi
        and win.seat not in event.open_riichi
        and profile.tiles.flowers != "seasons"
    )


def _with_riichi(hand: Hand, seat: int, event: Ron | Tsumo) -> Hand:
    """The hand with the event's riichi among its flags. An undeclared riichi is refused."""
    declared: dict[Flag, bool] = {
        "riichi": seat in event.riichi,
        "open-riichi": seat in event.open_riichi,
    }
    if (RIICHI_FLAGS.intersection(hand.flags) and not declared["riichi"]) or (
        "open-riichi" in hand.flags and not declared["open-riichi"]
    ):
        raise Refusal("The hand claims a riichi that {seat} did not declare.", seat=seat)
    return hand.model_copy(
        update={"flags": (*hand.flags, *(flag for flag, made in declared.items() if made))}
    )


def _fed_an_open_riichi(win: Win, event: Ron | Tsumo, profile: Profile) -> bool:
    has_several_winners = len(event.wins) > 1 and not profile.wins.head_bump
    return (
        profile.riichi.open_ron_is_yakuman
        and (profile.riichi.open_yakuman_in_multi_ron or not has_several_winners)
        and isinstance(event, Ron)
        and win.seat in event.open_riichi
        and event.loser not in event.riichi
    )


def may_be_liable(yakuman: bool, tsumo: bool, profile: Profile) -> bool:
    """Whether the rules let a player be liable for such a win, by pao or for a fed kan."""
    return (yakuman and profile.wins.pao != "off") or (tsumo and profile.wins.fed_kan_pays)


def pao_multiple(yaku: Iterable[Yaku], profile: Profile) -> int:
    """The multiple of yakuman among these yaku for which a player can be liable."""
    return sum(each.han // YAKUMAN_HAN for each in yaku if each.id in profile.wins.pao_yakuman)


def _check_liability(
    win: Win, worth: Worth, value: HandValue | None, tsumo: bool, profile: Profile
) -> None:
    if win.liable is None:
        if win.liable_yakuman:
            raise Refusal("liable_yakuman needs a liable player.")
        return
    pao, fed_kan = worth.yakuman > 0, tsumo
    if win.hand and value:
        pao = pao_multiple(value.yaku, profile) > 0
        fed_kan = "rinshan" in win.hand.flags and any(meld.kind == "kan" for meld in win.hand.melds)
    elif named := [name for name, words in YAKU_NAMES.items() if win.name in (name, *words)]:
        pao = pao and (
            named[0] in profile.wins.pao_yakuman
            or worth.yakuman > multiple_of(named[0], profile.yaku)
        )
    if not may_be_liable(pao, fed_kan, profile):
        raise Refusal("Nobody is liable for this win under these rules.")
    if (win.liable_yakuman or 0) > (win.yakuman or worth.yakuman):
        raise Refusal("Liability cannot cover more yakuman than the hand has.")
