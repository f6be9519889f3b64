"""What one entered win is worth, however it was entered."""

from dataclasses import dataclass

from mjcalc.game.events import Ron, Tsumo, Win
from mjcalc.game.state import State
from mjcalc.payments.worth import Worth, check_fu, counted_worth, limit_worth, yakuman_worth
from mjcalc.refusal import Refusal
from mjcalc.rules.profile import Profile


@dataclass(frozen=True, slots=True)
class Claim:
    seat: int
    worth: Worth
    chips: int = 0
    """From each payer, besides a yakuman's own."""
    liable: int | None = None
    liable_yakuman: int | None = None
    name: str = ""


def value_win(win: Win, event: Ron | Tsumo, state: State, profile: Profile) -> Claim:
    tsumo = isinstance(event, Tsumo)
    if [win.han, win.yakuman].count(None) != 1:
        raise Refusal("A win needs exactly one of han, yakuman and hand.")
    if win.summer and profile.tiles.flowers != "seasons":
        raise Refusal("These rules have no summer flower.")
    if win.han is not None:
        check_fu(win.han, win.fu, tsumo, profile.payments)
        worth = counted_worth(win.han, win.fu or 30, profile.payments, win.summer)
    else:
        worth = yakuman_worth(win.yakuman or 1, profile.payments)
    _check_liability(win, worth, tsumo, profile)
    if _fed_an_open_riichi(win, event, profile) and not worth.yakuman:
        worth = limit_worth("yakuman", worth.han, worth.fu)
    return Claim(win.seat, worth, win.chips, win.liable, win.liable_yakuman, win.name)


def _fed_an_open_riichi(win: Win, event: Ron | Tsumo, profile: Profile) -> bool:
    return (
        profile.riichi.open_ron_is_yakuman
        and isinstance(event, Ron)
        and win.seat in event.open_riichi
        and event.loser not in event.riichi
    )


def may_be_liable(yakuman: bool, tsumo: bool, profile: Profile) -> bool:
    return (yakuman and profile.wins.pao != "off") or (tsumo and profile.wins.fed_kan_pays)


def _check_liability(win: Win, worth: Worth, tsumo: bool, profile: Profile) -> None:
    if win.liable is None:
        if win.liable_yakuman:
            raise Refusal("liable_yakuman needs a liable player.")
        return
    if not may_be_liable(worth.yakuman > 0, tsumo, profile):
        raise Refusal("Nobody is liable for this win under these rules.")
    if (win.liable_yakuman or 0) > (win.yakuman or worth.yakuman):
        raise Refusal("Liability cannot cover more yakuman than the hand has.")
