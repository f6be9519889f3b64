"""Settings for the house's yaku."""

from typing import Annotated, Literal

from pydantic import StrictBool

from mjcalc.rules.needs import Need, is_on, is_one_of
from mjcalc.rules.sections.payments import COUNTS_FU, DOUBLE_YAKUMAN_WORDS
from mjcalc.rules.sections.riichi import HAS_OPEN_RIICHI, OPEN_RIICHI_WORDS
from mjcalc.rules.setting import HAN, Han, OrNone, about
from mjcalc.validation import Model

DoubleYakuman = Literal["junsei-chuuren", "suuankou-tanki", "kokushi-13", "daisuushii", "suukantsu"]
_CLOSED_OPEN = ("門前 | Closed", "鳴き | Open")

_RENHOU_WORDS = "人和 レンホー レンホウ"


class YakuRules(Model):
    open_tanyao: Annotated[
        StrictBool,
        about(
            "喰いタン | Open tanyao",
            "鳴いた断么九を認めます。",
            "All simples counts on an open hand.",
            trade_words="喰いタン クイタン タンヤオ アリアリ ナシナシ アリナシ",
        ),
    ] = True
    luck_alone: Annotated[
        StrictBool,
        about(
            "偶然役だけのアガリ | A win on luck alone",
            "海底・河底・嶺上・槍槓だけでもアガれます。完全先付けの店はオフにします。",
            "Haitei, houtei, rinshan or chankan is yaku enough.",
            trade_words="後付け アトヅケ 先付け サキヅケ 完全先付け 完先 ハイテイのみ 偶然役 "
            "アリアリ ナシナシ アリナシ",
        ),
    ] = True
    ippatsu: Annotated[
        StrictBool,
        about(
            "一発 | Ippatsu",
            "オフなら一発は数えません。",
            "Otherwise the flag is ignored.",
            trade_words="一発 イッパツ 一発裏",
        ),
    ] = True
    ura: Annotated[
        StrictBool,
        about(
            "裏ドラ | Ura dora",
            "オフなら裏ドラは数えません。",
            "Otherwise the indicators are ignored.",
            trade_words="裏ドラ ウラドラ カン裏 一発裏",
        ),
    ] = True
    pinfu_tsumo: Annotated[
        StrictBool,
        about(
            "ツモピンフ | Pinfu on a tsumo",
            "オフなら、ツモに平和はつかず、ツモの2符がつきます。",
            "Otherwise the hand gets the 2 fu for tsumo instead.",
            trade_words="ツモピンフ ピンヅモ ツモピン ツモ平和 平和ツモ",
        ),
    ] = True
    opposite_wind: Annotated[
        StrictBool,
        about(
            "東西場 | Opposite wind",
            "東場は西も、南場は北も場風になります。",
            "West is a round wind in East too, and North in South.",
            trade_words="東西場 トンシャー場 南北場",
        ),
    ] = False
    double_wind_fu: Annotated[
        Literal[2, 4],
        about(
            "連風牌の雀頭 | Double-wind pair",
            "場風で自風でもある雀頭の符です。",
            "The fu of a pair that is both seat and round wind.",
            {2: "2符 | 2 fu", 4: "4符 | 4 fu"},
            trade_words="連風牌 ダブ東 ダブ南 雀頭 アタマ",
            needs=[COUNTS_FU],
        ),
    ] = 4
    chanta: Annotated[
        tuple[Han, Han],
        about(
            "混全帯么九 | Chanta",
            "チャンタの翻数です。",
            "Its han, closed and open.",
            columns=_CLOSED_OPEN,
            unit=HAN,
            trade_words="チャンタ 全帯",
        ),
    ] = (2, 1)
    junchan: Annotated[
        tuple[Han, Han],
        about(
            "純全帯么九 | Junchan",
            "純チャンの翻数です。",
            "Its han, closed and open.",
            columns=_CLOSED_OPEN,
            unit=HAN,
            trade_words="純チャン ジュンチャン 純全帯",
        ),
    ] = (3, 2)
    four_alike_pairs: Annotated[
        Han | None,
        OrNone,
        about(
            "4枚使い七対子 | Four alike in seven pairs adds",
            "認めるなら0を、1組ごとに翻を足すならその翻数を入れます。空欄なら不可です。",
            "The han that each four adds; with none, they are not two pairs.",
            unit=HAN,
            trade_words="4枚使い アメリカ七対子 アメチー チートイツ",
        ),
    ] = None
    renhou: Annotated[
        Literal["off", "adds", "at-least", "yakuman"],
        about(
            "人和 | Renhou",
            "子が最初のツモの前にロンしたときの扱いです。",
            "A non-dealer's ron before their first draw.",
            {
                "off": "なし | Not counted",
                "adds": "ほかの役と複合 | Adds to the rest",
                "at-least": "高いほうを採用 | Unless the hand is worth more",
                "yakuman": "役満 | Yakuman",
            },
            trade_words=_RENHOU_WORDS,
        ),
    ] = "off"
    renhou_han: Annotated[
        Han,
        about(
            "人和の翻数 | Renhou's han",
            "人和が役満でないときの翻数です。",
            "Its han, where it is not a yakuman.",
            unit=HAN,
            trade_words=_RENHOU_WORDS,
            needs=[is_one_of("yaku.renhou", "adds", "at-least")],
        ),
    ] = 5
    open_riichi: Annotated[
        Han,
        about(
            "オープンリーチの加算 | Open riichi's han",
            "リーチの翻数に足します。",
            "On top of riichi.",
            unit=HAN,
            trade_words=OPEN_RIICHI_WORDS,
            needs=[HAS_OPEN_RIICHI],
        ),
    ] = 1
    sanrenkou: Annotated[
        Han | None,
        OrNone,
        about(
            "三連刻 | Sanrenkou",
            "同じ色で数が続く刻子3組の翻数です。",
            "The han for three consecutive triplets in a suit.",
            unit=HAN,
            trade_words="三連刻 サンレンコー ローカル役",
        ),
    ] = None
    sanfon: Annotated[
        Han | None,
        OrNone,
        about(
            "三風刻 | Sanfon",
            "風牌の刻子3組の翻数です。",
            "The han for three wind triplets.",
            unit=HAN,
            trade_words="三風 サンフォン ローカル役",
        ),
    ] = None
    shousharin: Annotated[
        Han | None,
        OrNone,
        about(
            "小車輪 | Shousharin",
            "混一色の七対子の翻数です。混一色と七対子の代わりに数えます。",
            "The han for half-flush seven pairs, in place of both.",
            unit=HAN,
            trade_words="小車輪 ホンイツチートイ ローカル役",
        ),
    ] = None
    terminal_pairs: Annotated[
        Han | None,
        OrNone,
        about(
            "混老頭七対子 | Seven pairs of terminals and honours",
            "混老頭と七対子の代わりに数える翻数です。空欄なら2翻ずつです。",
            "Its han, in place of both yaku; with none, each is 2 han.",
            unit=HAN,
            trade_words="混老頭七対子 混老七対子 ホンローチートイ ホンロウチートイ ローカル役",
        ),
    ] = None
    riichi_alone_han: Annotated[
        Han | None,
        OrNone,
        about(
            "リーチのみの翻数 | Han of riichi alone",
            "ほかの役もドラもない、リーチだけのロンの翻数です。空欄なら1翻です。",
            "For a ron with riichi and nothing else, not even a dora; with none, it is 1 han.",
            unit=HAN,
            trade_words="リーチのみ リーのみ のみ手 ローカル役",
            needs=[Need("yaku.local_yakuman", lambda hands: "riichi-only" not in hands)],
        ),
    ] = None
    local_yakuman: Annotated[
        tuple[
            Literal["suurenkou", "daisharin", "manzu-honitsu", "riichi-only", "shiisanpuutaa"], ...
        ],
        about(
            "ローカル役満 | Local yakuman",
            "この店で役満にする手です。",
            "The hands that this house adds as yakuman.",
            {
                "suurenkou": "四連刻 | Suurenkou",
                "daisharin": "大車輪（清一色の七対子） | Daisharin",
                "manzu-honitsu": "萬子混一色 | Manzu half flush",
                "riichi-only": "リーチのみのロン | A ron with riichi alone",
                "shiisanpuutaa": "十三不塔 | Thirteen unconnected",
            },
            trade_words="ローカル役 特殊役 シーサンプートー マンズ混一 ダイシャリン",
        ),
    ] = ()
    double_yakuman: Annotated[
        tuple[DoubleYakuman, ...],
        about(
            "1つの役でダブル役満 | Double yakuman",
            "すべて外しても、「役満の複合」がオンなら、役満が2つ重なった手は2倍です。",
            "The hands that count as two. With none, two yakuman still pay double if they add up.",
            {
                "junsei-chuuren": "純正九蓮宝燈 | Nine gates on nine waits",
                "suuankou-tanki": "四暗刻単騎 | Four concealed triplets on the pair",
                "kokushi-13": "国士無双十三面 | Thirteen orphans on thirteen waits",
                "daisuushii": "大四喜 | Big four winds",
                "suukantsu": "四槓子 | Four kans",
            },
            trade_words=DOUBLE_YAKUMAN_WORDS,
            needs=[is_on("payments.yakuman_add_up")],
        ),
    ] = ()
    green_needs_dragon: Annotated[
        StrictBool,
        about(
            "緑一色に發が必要 | All green needs the green dragon",
            "オフなら、發のない緑一色も役満です。",
            "Otherwise it is a yakuman without one too.",
            trade_words="緑一色 リューイーソー 發なし 発なし",
        ),
    ] = False
    rinshan_tsumo_fu: Annotated[
        StrictBool,
        about(
            "嶺上開花のツモ符 | Tsumo fu on rinshan",
            "嶺上開花にもツモの2符をつけます。",
            "A rinshan win gets the 2 fu for tsumo.",
            trade_words="リンシャン 嶺上ツモ ツモ符",
            needs=[COUNTS_FU],
        ),
    ] = True
    rinshan_with_haitei: Annotated[
        StrictBool,
        about(
            "嶺上と海底の複合 | Rinshan with haitei",
            "嶺上開花と海底摸月を同時に認めます。",
            "Both may count on one win.",
            trade_words="リンシャン ハイテイ",
        ),
    ] = False
    chankan_with_ippatsu: Annotated[
        StrictBool,
        about(
            "槍槓と一発の複合 | Chankan with ippatsu",
            "オフなら、槍槓に一発はつきません。",
            "Otherwise chankan cancels ippatsu.",
            trade_words="チャンカン 搶槓",
            needs=[is_on("yaku.ippatsu")],
        ),
    ] = True
