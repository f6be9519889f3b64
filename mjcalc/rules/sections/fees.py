"""Settings for the house's fees."""

from typing import Annotated

from mjcalc.rules.setting import YEN, OrNone, about
from mjcalc.validation import Model, Yen


class FeeRules(Model):
    game_fee: Annotated[
        Yen | None,
        OrNone,
        about(
            "ゲーム代 | Game fee",
            "1ゲームで1人からいただく税込の金額です。",
            "Yen from each player for a game, tax included.",
            unit=YEN,
            trade_words="ゲーム代 場代 料金 G代",
        ),
    ] = None
    top_fee: Annotated[
        Yen | None,
        OrNone,
        about(
            "トップ賞 | Top chip",
            "トップの人から追加でいただく税込の金額です。",
            "Yen from first place, on top of the game fee.",
            unit=YEN,
            trade_words="トップ賞 トップチップ トップ代 料金",
        ),
    ] = None
