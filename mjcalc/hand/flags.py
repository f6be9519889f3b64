"""A win's flags: the circumstances that tiles cannot show, such as riichi, ippatsu or haitei."""

from collections.abc import Iterable

from mjcalc.hand.holding import Holding
from mjcalc.hand.names import yaku_name
from mjcalc.hand.record import RIICHI_FLAGS, Flag, Situation
from mjcalc.hand.tiles import Tile
from mjcalc.refusal import Refusal
from mjcalc.rules.profile import Profile

TSUMO_ONLY: tuple[Flag, ...] = ("rinshan", "haitei", "tenhou", "chiihou")
RON_ONLY: tuple[Flag, ...] = ("chankan", "houtei", "renhou")
_FIRST_TURN: tuple[Flag, ...] = ("tenhou", "chiihou", "renhou")
_LATER: tuple[Flag, ...] = ("riichi", "haitei", "houtei", "chankan")


def counted_flags(
    claimed: Iterable[Flag], holding: Holding, situation: Situation, profile: Profile
) -> frozenset[Flag]:
    """The claimed flags that count under these rules. Impossible claims are refused."""
    flags = set(claimed)
    if not profile.yaku.ippatsu:
        flags.discard("ippatsu")
    if flags & RIICHI_FLAGS:
        flags.add("riichi")
    _check_riichi(flags, holding, profile)
    _check_situation(flags, situation)
    _check_timing(flags, holding, profile)
    if "chankan" in flags and profile.scoring > 1:
        _check_robbed_tile(holding)
    interrupted = "rinshan" in flags and (
        profile.tiles.extraction_ends_ippatsu or not _extraction_gives_rinshan(holding, profile)
    )
    if interrupted or ("chankan" in flags and not profile.yaku.chankan_with_ippatsu):
        flags.discard("ippatsu")
    if profile.yaku.renhou == "off":
        flags.discard("renhou")
    return frozenset(flags)


def wild_wins(flags: Iterable[str], tsumo: bool, profile: Profile) -> bool:
    """Whether the wild tile may win: by tsumo, and with the flag that the rules ask for."""
    return tsumo and profile.tiles.wild in flags


def _extraction_gives_rinshan(holding: Holding, profile: Profile) -> bool:
    return profile.tiles.rinshan_after_extraction and bool(holding.north or holding.flowers)


def _check_robbed_tile(holding: Holding) -> None:
    if holding.win and holding.copies_seen()[holding.win.kind] > 1:
        raise Refusal(
            "No chankan on {tile}: the kan holds the other three, but one is shown here.",
            tile=Tile(holding.win.kind),
        )


def _check_riichi(flags: set[Flag], holding: Holding, profile: Profile) -> None:
    if "riichi" in flags and holding.is_open:
        raise Refusal("An open hand cannot be in riichi.")
    if "ippatsu" in flags and "riichi" not in flags:
        raise Refusal("Ippatsu needs riichi.")
    if "open-riichi" in flags and profile.riichi.open_stake is None:
        raise Refusal("These rules have no open riichi.")


def _check_situation(flags: set[Flag], situation: Situation) -> None:
    for flag in sorted(flags):
        if flag in TSUMO_ONLY and not situation.tsumo:
            raise Refusal("{yaku} needs a tsumo.", yaku=yaku_name(flag))
        if flag in RON_ONLY and situation.tsumo:
            raise Refusal("{yaku} needs a ron.", yaku=yaku_name(flag))
        if flag == "tenhou" and not situation.is_dealer:
            raise Refusal("Only the dealer can have {yaku}.", yaku=yaku_name(flag))
        if flag in ("chiihou", "renhou") and situation.is_dealer:
            raise Refusal("The dealer cannot have {yaku}.", yaku=yaku_name(flag))


def _check_timing(flags: set[Flag], holding: Holding, profile: Profile) -> None:
    clashes: list[tuple[Flag, Flag]] = [("chankan", "houtei")]
    if not profile.yaku.rinshan_with_haitei:
        clashes.append(("rinshan", "haitei"))
    for flag in _FIRST_TURN:
        if flag in flags:
            if holding.melds:
                raise Refusal("{yaku} cannot follow a call or a kan.", yaku=yaku_name(flag))
            clashes += [(flag, later) for later in _LATER]
    for one, other in clashes:
        if one in flags and other in flags:
            raise Refusal(
                "{one} and {other} cannot go together.", one=yaku_name(one), other=yaku_name(other)
            )
    if (
        "rinshan" in flags
        and not _extraction_gives_rinshan(holding, profile)
        and not any(len(meld.tiles) == 4 for meld in holding.melds)
    ):
        raise Refusal("Rinshan needs a kan.")
