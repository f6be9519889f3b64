"""Settings for the tile set."""

from typing import Annotated, Literal

from pydantic import Field, StrictBool, StrictInt

from mjcalc.rules.setting import HAN, Han, about
from mjcalc.validation import Model

Flower = Literal["plain", "blue", "gold", "spring", "summer", "autumn", "winter"]
SpecialTile = Literal[
    "blue-5m",
    "blue-5p",
    "blue-5s",
    "gold-3p",
    "gold-3s",
    "gold-5m",
    "gold-5p",
    "gold-5s",
    "gold-7p",
    "gold-7s",
    "rainbow-5p",
    "rainbow-5s",
    "rainbow-7p",
    "rainbow-7s",
]


class TileRules(Model):
    red_fives: Annotated[
        Literal[0, 1, 2, 3, 4],
        about(
            "赤5 | Red fives",
            "色ごとの赤5の枚数です。1枚1翻です。",
            "In each suit; 1 han each.",
            {
                0: "なし | None",
                1: "各1枚 | One",
                2: "各2枚 | Two",
                3: "各3枚 | Three",
                4: "すべて赤 | Every five",
            },
        ),
    ] = 1
    special: Annotated[
        tuple[SpecialTile, ...],
        about(
            "特殊牌 | Special tiles",
            "1枚ずつ入っている色つきの牌です。1枚1翻です。",
            "One of each is in the set; 1 han each.",
            {
                "blue-5m": "青5萬 | Blue 5m",
                "blue-5p": "青5筒 | Blue 5p",
                "blue-5s": "青5索 | Blue 5s",
                "gold-3p": "金3筒 | Gold 3p",
                "gold-3s": "金3索 | Gold 3s",
                "gold-5m": "金5萬 | Gold 5m",
                "gold-5p": "金5筒 | Gold 5p",
                "gold-5s": "金5索 | Gold 5s",
                "gold-7p": "金7筒 | Gold 7p",
                "gold-7s": "金7索 | Gold 7s",
                "rainbow-5p": "虹5筒 | Rainbow 5p",
                "rainbow-5s": "虹5索 | Rainbow 5s",
                "rainbow-7p": "虹7筒 | Rainbow 7p",
                "rainbow-7s": "虹7索 | Rainbow 7s",
            },
        ),
    ] = ()
    flowers: Annotated[
        Literal["off", "plain", "one-blue", "one-gold", "seasons"],
        about(
            "花牌 | Flowers",
            "4枚の花牌の種類です。四季は翻がつかず、それぞれに効果があります。",
            "The four flowers. The seasons give no han, but each has an effect.",
            {
                "off": "なし | None",
                "plain": "1枚1翻 | 1 han each",
                "one-blue": "1枚1翻（青1枚） | 1 han each, one blue",
                "one-gold": "1枚1翻（金1枚） | 1 han each, one gold",
                "seasons": "春夏秋冬 | The seasons",
            },
        ),
    ] = "off"
    north_yakuhai: Annotated[
        StrictBool,
        about(
            "北は役牌 | North is a yakuhai",
            "誰が刻子にしても1翻です。",
            "A triplet of north is 1 han for anyone.",
        ),
    ] = False
    north_dora: Annotated[
        Literal["off", "extracted", "extracted-only", "always"],
        about(
            "北ドラ | North as dora",
            "北を1枚1翻に数える条件です。",
            "When each north is worth 1 han.",
            {
                "off": "なし | Never",
                "extracted": "抜いた北 | When extracted",
                "extracted-only": "抜いた北（手牌では四喜和・国士のみ） | "
                "When extracted; in hand only for four winds or thirteen orphans",
                "always": "抜いても手牌でも | Extracted or in hand",
            },
        ),
    ] = "off"
    four_norths_han: Annotated[
        Han,
        about(
            "北4枚の翻数 | All four norths",
            "北を4枚とも抜いたときの合計です。",
            "The han for extracting all four.",
            unit=HAN,
        ),
    ] = 4
    rinshan_after_extraction: Annotated[
        StrictBool,
        about(
            "抜きドラで嶺上開花 | Rinshan after an extraction",
            "花や北の補充牌でのアガリも嶺上開花にします。",
            "A flower or an extracted north will do in place of a kan.",
        ),
    ] = False
    wild: Annotated[
        Literal["off", "riichi", "open-riichi", "ippatsu"],
        about(
            "白ポッチ | Wild tile",
            "ツモればオールマイティになる条件です。",
            "When a self-drawn wild tile wins.",
            {
                "off": "なし | None",
                "riichi": "リーチ後 | After riichi",
                "open-riichi": "オープンリーチ後 | After open riichi",
                "ippatsu": "一発ツモのみ | On the ippatsu draw",
            },
        ),
    ] = "off"
    indicators: Annotated[
        Annotated[StrictInt, Field(ge=1, le=2)],
        about(
            "最初のドラ表示牌 | Indicators at the start",
            "配牌時にめくる枚数です。",
            "How many are turned up at the deal.",
            unit="枚 | tiles",
        ),
    ] = 1
