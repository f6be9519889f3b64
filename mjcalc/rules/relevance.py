"""Settings that have no effect without another."""

from collections.abc import Callable
from typing import Any, NamedTuple

from mjcalc.rules.profile import Profile


class Need(NamedTuple):
    key: str
    holds: Callable[[Any], object]
    """Of that setting's value."""


def _on(key: str) -> Need:
    return Need(key, lambda value: value and value not in ("off", "never"))


def _off(key: str) -> Need:
    return Need(key, lambda value: not value)


def _set(key: str) -> Need:
    return Need(key, lambda value: value is not None)


def _unset(key: str) -> Need:
    return Need(key, lambda value: value is None)


def _is(key: str, *values: object) -> Need:
    return Need(key, values.__contains__)


def _has(colour: str) -> Need:
    return Need("tiles.special", lambda names: any(name.startswith(colour) for name in names))


_COUNTS_FU = _is("payments.fu", "counted")
_OPEN_RIICHI = _set("riichi.open_stake")
_PAYS_CHOMBO = _unset("fouls.result_deduction")
_USES_SCORES = _off("settlement.by_place_only")
_RED = (_on("tiles.red_fives"), Need("tiles.red_fives_by_suit", any), _has("red"))

# Any one of a setting's needs will do.
NEEDS: dict[str, tuple[Need, ...]] = {
    "game.extension_target": (_on("game.extension"),),
    "game.extension_wind": (_on("game.extension"),),
    "game.sudden_death": (_on("game.extension"),),
    "game.stop_on_tenpai": (_on("game.stop_places"),),
    "payments.tsumo_table": (_is("payments.method", "table"),),
    "payments.tsumo_bonus": (_is("payments.method", "bonus"),),
    "payments.seven_pairs_fu": (_COUNTS_FU,),
    "payments.yakuman_cap": (_on("payments.yakuman_add_up"),),
    "wins.multi_ron_honba": (_off("wins.head_bump"),),
    "wins.multi_ron_repeat": (_off("wins.head_bump"),),
    "wins.stakes_back": (_off("wins.head_bump"),),
    "wins.pao_yakuman": (_on("wins.pao"),),
    "riichi.open_limit": (_OPEN_RIICHI,),
    "riichi.open_ron_is_yakuman": (_OPEN_RIICHI,),
    "draws.dealer_keeps_south": (_is("game.length", "east-south"), _on("game.extension")),
    "draws.abort_passes_deal": (_on("draws.aborts"),),
    "draws.nagashi_value": (_on("draws.nagashi"),),
    "draws.nagashi_in_riichi": (_on("draws.nagashi"),),
    "fouls.dealer_pays_each": (_PAYS_CHOMBO,),
    "fouls.other_pays_dealer": (_PAYS_CHOMBO,),
    "fouls.other_pays_other": (_PAYS_CHOMBO,),
    "fouls.leader_chombo_replays": (_on("fouls.dealer_chombo_passes"),),
    "settlement.low_second_uma": (_set("settlement.low_second_below"),),
    "settlement.floater_score": (_on("settlement.floater_uma"),),
    "settlement.floater_uma": (_set("settlement.floater_score"),),
    "settlement.lowest_score": (_USES_SCORES,),
    "settlement.rounding": (_USES_SCORES,),
    "settlement.bust_prize": (_on("game.bust"),),
    "chips.ippatsu": (_on("yaku.ippatsu"),),
    "chips.ura": (_on("yaku.ura"),),
    "chips.red": _RED,
    "chips.red_when_open": (_on("chips.red"),),
    "chips.blue": (_has("blue"), _is("tiles.flowers", "one-blue")),
    "chips.gold": (_has("gold"), _has("rainbow"), _is("tiles.flowers", "one-gold")),
    "chips.rainbow": (_has("rainbow"),),
    "chips.wild": (_on("tiles.wild"),),
    "chips.bust": (_on("game.bust"),),
    "chips.sinking": (_set("chips.sinking_below"),),
    "chips.sinking_below": (_on("chips.sinking"),),
    "chips.cold": (_set("game.ends_at"),),
    "tiles.red_fives": (_off("tiles.red_fives_by_suit"),),
    "tiles.colour_han": (_on("tiles.special"), *_RED),
    "tiles.flower_indicator": (_on("tiles.flowers"),),
    "tiles.four_norths_han": (_on("tiles.north_dora"),),
    "tiles.rinshan_after_extraction": (_on("tiles.north_dora"), _on("tiles.flowers")),
    "tiles.extraction_ends_ippatsu": (_on("tiles.rinshan_after_extraction"),),
    "yaku.double_wind_fu": (_COUNTS_FU,),
    "yaku.rinshan_tsumo_fu": (_COUNTS_FU,),
    "yaku.renhou_han": (_is("yaku.renhou", "adds", "at-least"),),
    "yaku.open_riichi": (_OPEN_RIICHI,),
    "yaku.double_yakuman": (_on("payments.yakuman_add_up"),),
    "yaku.chankan_with_ippatsu": (_on("yaku.ippatsu"),),
}


def held_back_by(key: str, profile: Profile) -> str | None:
    """The setting whose value leaves this one without effect."""
    needs = NEEDS.get(key, ())
    if not needs or any(need.holds(profile.value(need.key)) for need in needs):
        return None
    return needs[0].key


def applies(key: str, profile: Profile) -> bool:
    return held_back_by(key, profile) is None
