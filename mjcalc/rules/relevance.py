"""Settings that have no effect because of another, and so stay off the wall sheet."""

from collections.abc import Callable

from mjcalc.rules.profile import Profile

_APPLIES: dict[str, Callable[[Profile], object]] = {
    "game.stop_on_tenpai": lambda p: p.game.stop_places,
    "payments.tsumo_table": lambda p: p.payments.method == "table",
    "payments.tsumo_bonus": lambda p: p.payments.method == "bonus",
    "payments.seven_pairs_fu": lambda p: p.payments.fu == "counted",
    "wins.multi_ron_honba": lambda p: not p.wins.head_bump,
    "wins.multi_ron_repeat": lambda p: not p.wins.head_bump,
    "wins.pao_yakuman": lambda p: p.wins.pao != "off",
    "riichi.open_limit": lambda p: p.riichi.open_stake is not None,
    "riichi.open_ron_is_yakuman": lambda p: p.riichi.open_stake is not None,
    "draws.dealer_keeps_south": lambda p: p.game.length != "east" or p.game.extension,
    "draws.abort_passes_deal": lambda p: p.draws.aborts,
    "draws.nagashi_value": lambda p: p.draws.nagashi != "off",
    "fouls.dealer_pays_each": lambda p: p.fouls.result_deduction is None,
    "fouls.other_pays_dealer": lambda p: p.fouls.result_deduction is None,
    "fouls.other_pays_other": lambda p: p.fouls.result_deduction is None,
    "fouls.leader_chombo_replays": lambda p: p.fouls.dealer_chombo_passes,
    "settlement.low_second_uma": lambda p: p.settlement.low_second_below is not None,
    "settlement.bust_prize": lambda p: p.game.bust != "never",
    "chips.red_when_open": lambda p: p.chips.red,
    "chips.wild": lambda p: p.tiles.wild != "off",
    "tiles.four_norths_han": lambda p: p.tiles.north_dora != "off",
    "tiles.rinshan_after_extraction": lambda p: (
        p.tiles.north_dora != "off" or p.tiles.flowers != "off"
    ),
    "yaku.double_wind_fu": lambda p: p.payments.fu == "counted",
    "yaku.rinshan_tsumo_fu": lambda p: p.payments.fu == "counted",
    "yaku.renhou_han": lambda p: p.yaku.renhou in ("adds", "at-least"),
    "yaku.open_riichi": lambda p: p.riichi.open_stake is not None,
    "yaku.double_yakuman": lambda p: p.payments.yakuman_add_up,
}


def applies(key: str, profile: Profile) -> bool:
    return key not in _APPLIES or bool(_APPLIES[key](profile))
