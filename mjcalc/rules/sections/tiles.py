"""Settings for the tile set."""

import re
from typing import Annotated, Literal

from pydantic import AfterValidator, Field, StrictBool, StrictInt

from mjcalc.i18n import Words
from mjcalc.rules.needs import Need, is_off, is_on
from mjcalc.rules.setting import HAN, Han, about
from mjcalc.validation import Invalid, Model, ShortName

Flower = Literal["plain", "blue", "gold", "spring", "summer", "autumn", "winter"]
_SPECIAL = r"(red|blue|gold|rainbow)-([1-9][mps]|[1-7]z)"


def _named_like(pattern: str) -> AfterValidator:
    def check(name: str) -> str:
        if not re.fullmatch(pattern, name):
            raise Invalid(
                "{value} is not a coloured tile such as gold-7p or red-5z.", value=repr(name[:40])
            )
        return name

    return AfterValidator(check)


SpecialTile = Annotated[str, _named_like(_SPECIAL)]
SpecialTiles = Annotated[str, _named_like(f"{_SPECIAL}( x[2-4])?")]
_TILES = "枚 | tiles"
FIVES = ("5m", "5p", "5s")


def special_parts(name: str) -> tuple[str, str, int]:
    """The colour, tile code and count in an entry such as "gold-7p" or "gold-7p x2"."""
    colour, rest = name.split("-")
    return colour, rest[:2], int(rest[4:] or 1)


def special_entry(colour: str, code: str, count: int) -> str:
    return f"{colour}-{code}" + (f" x{count}" if count > 1 else "")


RED_WORDS = "赤 赤ドラ 赤牌 赤5 赤五 赤ウー アカアリ"
_COLOURED_WORDS = "金 金5 金牌 青 青5 青牌 虹 虹牌 ゴールド レインボー 赤3 赤7 特殊牌"
_FLOWER_WORDS = "花 花牌 華 華牌 抜きドラ ガリ 春夏秋冬"
_NORTH_WORDS = "北 北抜き ペー 抜き北 抜きドラ"
_EXTRACTION_WORDS = "空気 抜きドラ リンシャン"
WILD_WORDS = "白ポッチ ポッチ オールマイティ レジェンド牌"


def has_colour(colour: str) -> Need:
    """A need for a special tile of this colour in the set."""
    return Need("tiles.special", lambda names: any(name.startswith(colour) for name in names))


HAS_RED_TILES = (
    Need("tiles.red_fives", bool, overridden_by="tiles.red_fives_by_suit"),
    Need("tiles.red_fives_by_suit", any),
    has_colour("red"),
)


class TileRules(Model):
    red_fives: Annotated[
        Literal[0, 1, 2, 3, 4],
        about(
            "赤5 | Red fives",
            "萬子・筒子・索子それぞれの赤5の枚数です。",
            "In each suit.",
            {
                0: "なし | None",
                1: "各1枚 | One",
                2: "各2枚 | Two",
                3: "各3枚 | Three",
                4: "すべて赤 | Every five",
            },
            trade_words=f"{RED_WORDS} 全赤 オール赤",
            needs=[is_off("tiles.red_fives_by_suit")],
        ),
    ] = 1
    red_fives_by_suit: Annotated[
        Annotated[tuple[Annotated[StrictInt, Field(ge=0, le=4)], ...], Field(max_length=3)],
        about(
            "赤5（色ごとの枚数） | Red fives by suit",
            "萬子・筒子・索子で枚数が違うときに入れます。「赤5」より優先します。",
            "Where the suits differ. It replaces the count for all suits.",
            columns=("5萬 | 5m", "5筒 | 5p", "5索 | 5s"),
            unit=_TILES,
            trade_words=f"{RED_WORDS} 全赤 オール赤",
        ),
    ] = ()
    special: Annotated[
        Annotated[tuple[SpecialTiles, ...], Field(max_length=40)],
        about(
            "特殊牌 | Special tiles",
            "赤5のほかに入っている色つきの牌です。",
            "The coloured tiles in the set, besides red fives.",
            trade_words=_COLOURED_WORDS,
        ),
    ] = ()
    colour_han: Annotated[
        tuple[Han, Han, Han, Han],
        about(
            "色つき牌の翻数 | Han of coloured tiles",
            "1枚ごとの翻数です。",
            "What each tile of a colour adds.",
            columns=("赤 | Red", "青 | Blue", "金 | Gold", "虹 | Rainbow"),
            unit=HAN,
            trade_words=f"{_COLOURED_WORDS} ダブドラ",
            needs=[is_on("tiles.special"), *HAS_RED_TILES],
        ),
    ] = (1, 1, 1, 1)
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
            trade_words=_FLOWER_WORDS,
        ),
    ] = "off"
    flower_indicator: Annotated[
        StrictBool,
        about(
            "ドラ表示牌が花なら花がドラ | A flower indicator makes flowers dora",
            "表示牌の花1枚につき、持っている花がそれぞれ1翻増えます。",
            "Each one turned up adds 1 han for each flower that the winner holds.",
            trade_words=_FLOWER_WORDS,
            needs=[is_on("tiles.flowers")],
        ),
    ] = False
    north_yakuhai: Annotated[
        StrictBool,
        about(
            "北は役牌 | North is a yakuhai",
            "誰が刻子にしても1翻です。",
            "A triplet of north is 1 han for anyone.",
            trade_words="北 ペー 共通役牌 役風 常時役牌",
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
            trade_words=f"{_NORTH_WORDS} 4北",
        ),
    ] = "off"
    four_norths_han: Annotated[
        Han,
        about(
            "北4枚の翻数 | All four norths",
            "北を4枚とも抜いたときの合計です。",
            "The han for extracting all four.",
            unit=HAN,
            trade_words=f"{_NORTH_WORDS} 4北",
            needs=[is_on("tiles.north_dora")],
        ),
    ] = 4
    rinshan_after_extraction: Annotated[
        StrictBool,
        about(
            "抜きドラで嶺上開花 | Rinshan after an extraction",
            "花や北の補充牌でのアガリも嶺上開花にします。",
            "A flower or an extracted north will do in place of a kan.",
            trade_words=_EXTRACTION_WORDS,
            needs=[is_on("tiles.north_dora"), is_on("tiles.flowers")],
        ),
    ] = False
    extraction_ends_ippatsu: Annotated[
        StrictBool,
        about(
            "抜きドラで一発が消える | An extraction cancels ippatsu",
            "補充牌でアガっても、一発はつきません。",
            "A win on the replacement tile is never ippatsu.",
            trade_words=_EXTRACTION_WORDS,
            needs=[is_on("tiles.rinshan_after_extraction")],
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
            trade_words=WILD_WORDS,
        ),
    ] = "off"
    wild_name: Annotated[
        ShortName,
        about(
            "白ポッチの呼び名 | Name of the wild tile",
            "レジェンド牌など、お店での名前です。空欄なら「白ポッチ」です。",
            "The house's own word for it, on the wall sheet and at the desk.",
            trade_words=f"{WILD_WORDS} 名前",
            needs=[is_on("tiles.wild")],
        ),
    ] = ""
    indicators: Annotated[
        Annotated[StrictInt, Field(ge=1, le=2)],
        about(
            "最初のドラ表示牌 | Indicators at the start",
            "配牌時にめくる枚数です。",
            "How many are turned up at the deal.",
            unit=_TILES,
            trade_words="ドラ表示 2枚めくり 常時2枚",
        ),
    ] = 1

    @property
    def wild_words(self) -> Words:
        """What the house calls the wild tile."""
        return Words(self.wild_name or "白ポッチ", self.wild_name or "Wild tile")

    @property
    def reds(self) -> tuple[int, ...]:
        """The counts of red fives in manzu, pinzu and souzu. 4 means all not otherwise coloured."""
        return self.red_fives_by_suit or (self.red_fives,) * 3

    @property
    def coloured(self) -> list[tuple[str, str, int]]:
        """The colour, code and count of each special tile. A repeated entry counts once."""
        return [special_parts(name) for name in dict.fromkeys(self.special)]
