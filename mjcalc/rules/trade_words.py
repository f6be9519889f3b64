"""Finding a setting by whatever a rule sheet calls it."""

import re
import unicodedata
from functools import cache

from mjcalc.rules.profile import settings

_DOUBLE = "ダブル役満 W役満 トリプル役満 複合役満 二倍役満"
_UMA = "ウマ 馬 順位点 順位ウマ ワンツー ワンスリー ツーフォー ゴットー 10-20 10-30 5-10"
_SUNK = "沈みウマ シズミ マルA 丸A 3ペコ サンペコ 2着沈み クビ"
_FLOATING = "浮きウマ 1人浮き 3人浮き 1人沈み 浮き人数"
_BUST = "トビ 飛び ドボン ハコ割れ 箱割れ ハコテン ブットビ"
_BUST_PRIZE = "トビ賞 飛び賞 トバシ賞 飛ばし ドボン賞 トビ祝儀"
_EXTRA = "延長 西入 南入 シャーニュウ 返り東 帰り東 サドンデス"
_LAST = "アガリやめ アガリ止め 和了り止め テンパイやめ テンパイ終了 流局止め オーラス ラス親"
_REPEAT = "連荘 レンチャン テンパイ連荘 アガリ連荘 ノーテン親流れ 親流れ 輪荘"
_RON = "ダブロン Wロン トリプルロン トリロン 二家和 頭ハネ アタマハネ 上家取り"
_HONBA = "積み棒 積棒 ツミ棒 シバ棒 本場 場千五 バセンゴ 場ゾロ"
_CHOMBO = "チョンボ 錯和 満貫払い 罰則 オール"
_TSUMO_LOSS = "ツモ損 北家折半 丸取り 千点加符 1000点加符 加符 点数表"
_RED = "赤 赤ドラ 赤牌 赤5 赤五 赤ウー アカアリ"
_COLOURED = "金 金5 金牌 青 青5 青牌 虹 虹牌 ゴールド レインボー 赤3 赤7 特殊牌"
_CHIPS = "祝儀 ご祝儀 御祝儀 チップ"
_PAO = "パオ 包 責任払い"
_FLOWERS = "花 花牌 華 華牌 抜きドラ ガリ 春夏秋冬"
_NORTH = "北 北抜き ペー 抜き北 抜きドラ"
_OPEN = "オープン オープンリーチ プンリー 開立直"
_NAGASHI = "流し 流し満貫 流しマンガン 流し役満 ヤオ九振り切り"
_ABORTS = (
    "途中流局 九種九牌 九種么九 四風連打 四風子連打 四家リーチ 4人リーチ 四槓流れ 四開槓 三家和"
)
_WILD = "白ポッチ ポッチ オールマイティ レジェンド牌"

WORDS = {
    "game.players": "サンマ 三麻 ヨンマ 四麻 3人打ち 4人打ち",
    "game.length": "半荘 ハンチャン 東風 トンプウ 東南",
    "game.start_score": "持ち点 配給原点 配原 点持ち オカ",
    "game.return_score": "返し 点返し 原点 オカ",
    "game.bust": _BUST,
    "game.ends_at": "コールド 点終了 点で終了 打ち切り 天辺 5万5千点 55000点 60000点",
    **dict.fromkeys(
        ("game.extension", "game.extension_target", "game.extension_wind", "game.sudden_death"),
        _EXTRA,
    ),
    **dict.fromkeys(("game.leader_ends", "game.stop_places", "game.stop_on_tenpai"), _LAST),
    **dict.fromkeys(
        ("payments.method", "payments.tsumo_table", "payments.tsumo_bonus"), _TSUMO_LOSS
    ),
    "payments.fu": "符計算 符なし 30符固定 符ハネ テンパネ",
    "payments.seven_pairs_fu": "七対子 チートイツ チートイ",
    "payments.round_up_mangan": "切り上げ満貫 繰り上げ満貫 7700 11600 ナナナナ チッチー",
    "payments.haneman_from": "跳満 ハネマン ハネ満",
    "payments.baiman_from": "倍満 バイマン",
    "payments.sanbaiman_from": "三倍満 サンバイマン トリプル満貫",
    "payments.counted_yakuman_from": "数え役満 カゾエ",
    **dict.fromkeys(
        ("payments.yakuman_add_up", "payments.yakuman_cap", "yaku.double_yakuman"), _DOUBLE
    ),
    **dict.fromkeys(("payments.honba_ron", "payments.honba_tsumo"), _HONBA),
    "payments.wareme": "割れ目 ワレメ 倍付け",
    **dict.fromkeys(("wins.head_bump", "wins.multi_ron_repeat", "wins.stakes_back"), _RON),
    "wins.multi_ron_honba": f"{_RON} 積み棒",
    "wins.two_han_from": "二翻縛り リャンシバ リャンハン縛り 1翻縛り",
    **dict.fromkeys(("wins.pao", "wins.pao_yakuman"), _PAO),
    "wins.fed_kan_pays": f"{_PAO} 大明槓 ダイミンカン リンシャン",
    **dict.fromkeys(
        ("riichi.needs_stake", "riichi.least_score"),
        "リーチ棒 リー棒 リーチ可 リーチ不可 1000点未満 1100点",
    ),
    **dict.fromkeys(
        (
            "riichi.open_stake",
            "riichi.open_limit",
            "riichi.open_ron_is_yakuman",
            "yaku.open_riichi",
        ),
        _OPEN,
    ),
    "draws.noten_total": "ノーテン罰符 テンパイ料 場に3000 不聴",
    **dict.fromkeys(("draws.dealer_keeps_east", "draws.dealer_keeps_south"), _REPEAT),
    "draws.aborts": f"{_ABORTS} トリプルロン トリロン サンチャホー",
    "draws.abort_passes_deal": _ABORTS,
    **dict.fromkeys(("draws.nagashi", "draws.nagashi_value", "draws.nagashi_in_riichi"), _NAGASHI),
    **dict.fromkeys(
        (
            "fouls.dealer_pays_each",
            "fouls.other_pays_dealer",
            "fouls.other_pays_other",
            "fouls.result_deduction",
            "fouls.dealer_chombo_passes",
            "fouls.leader_chombo_replays",
        ),
        _CHOMBO,
    ),
    "fouls.penalty": "罰符 誤ポン 誤チー 空ポン 誤発声",
    "settlement.uma": _UMA,
    **dict.fromkeys(("settlement.low_second_below", "settlement.low_second_uma"), _SUNK),
    **dict.fromkeys(("settlement.floater_score", "settlement.floater_uma"), _FLOATING),
    "settlement.lowest_score": "箱下 ハコシタ 箱下計算 箱下精算",
    "settlement.rounding": "五捨六入 四捨五入 切り捨て 切り上げ 端数 100点単位",
    "settlement.ties": "同点 同着 起家優先 上家優先",
    "settlement.leftover_pot": "供託 キョウタク トップ取り リーチ棒 リー棒",
    "settlement.by_place_only": "完全順位制 順位戦 着順のみ",
    "settlement.bust_prize": _BUST_PRIZE,
    "settlement.yakitori": "焼き鳥 ヤキトリ 焼鳥",
    "fees.game_fee": "ゲーム代 場代 料金 G代",
    "fees.top_fee": "トップ賞 トップチップ トップ代 料金",
    "chips.ippatsu": f"{_CHIPS} 一発 イッパツ 即",
    "chips.ura": f"{_CHIPS} 裏ドラ ウラ",
    "chips.red": f"{_CHIPS} {_RED}",
    "chips.red_when_open": f"{_CHIPS} 鳴き祝儀 門前祝儀 メンゼン祝儀",
    "chips.blue": f"{_CHIPS} 青5 青牌",
    "chips.gold": f"{_CHIPS} 金5 金牌 ゴールド",
    "chips.rainbow": f"{_CHIPS} 虹牌 レインボー",
    **dict.fromkeys(("chips.yakuman_ron", "chips.yakuman_tsumo"), f"{_CHIPS} 役満賞"),
    "chips.wild": f"{_CHIPS} {_WILD}",
    "chips.streak": f"{_CHIPS} 連勝 連続トップ 連トップ",
    "chips.bust": f"{_CHIPS} {_BUST_PRIZE}",
    **dict.fromkeys(
        ("chips.sinking", "chips.sinking_below"), f"{_CHIPS} 沈み シズミ 沈みチップ 未満"
    ),
    "chips.cold": f"{_CHIPS} コールド",
    "chips.face_value": f"{_CHIPS} 額面",
    **dict.fromkeys(("tiles.red_fives", "tiles.red_fives_by_suit"), f"{_RED} 全赤 オール赤"),
    "tiles.special": _COLOURED,
    "tiles.colour_han": f"{_COLOURED} ダブドラ",
    **dict.fromkeys(("tiles.flowers", "tiles.flower_indicator"), _FLOWERS),
    "tiles.north_yakuhai": "北 ペー 共通役牌 役風 常時役牌",
    **dict.fromkeys(("tiles.north_dora", "tiles.four_norths_han"), f"{_NORTH} 4北"),
    **dict.fromkeys(
        ("tiles.rinshan_after_extraction", "tiles.extraction_ends_ippatsu"),
        "空気 抜きドラ リンシャン",
    ),
    "tiles.wild": _WILD,
    "tiles.indicators": "ドラ表示 2枚めくり 常時2枚",
    "yaku.open_tanyao": "喰いタン クイタン タンヤオ アリアリ ナシナシ アリナシ",
    "yaku.luck_alone": "後付け アトヅケ 先付け サキヅケ 完全先付け 完先 ハイテイのみ 偶然役 "
    "アリアリ ナシナシ アリナシ",
    "yaku.ippatsu": "一発 イッパツ 一発裏",
    "yaku.ura": "裏ドラ ウラドラ カン裏 一発裏",
    "yaku.pinfu_tsumo": "ツモピンフ ピンヅモ ツモピン ツモ平和 平和ツモ",
    "yaku.opposite_wind": "東西場 トンシャー場 南北場",
    "yaku.double_wind_fu": "連風牌 ダブ東 ダブ南 雀頭 アタマ",
    "yaku.chanta": "チャンタ 全帯",
    "yaku.junchan": "純チャン ジュンチャン 純全帯",
    "yaku.four_alike_pairs": "4枚使い アメリカ七対子 アメチー チートイツ",
    **dict.fromkeys(("yaku.renhou", "yaku.renhou_han"), "人和 レンホー レンホウ"),
    "yaku.sanrenkou": "三連刻 サンレンコー ローカル役",
    "yaku.sanfon": "三風 サンフォン ローカル役",
    "yaku.shousharin": "小車輪 ホンイツチートイ ローカル役",
    "yaku.local_yakuman": "ローカル役 特殊役 シーサンプートー マンズ混一 ダイシャリン",
    "yaku.rinshan_tsumo_fu": "リンシャン 嶺上ツモ ツモ符",
    "yaku.rinshan_with_haitei": "リンシャン ハイテイ",
    "yaku.chankan_with_ippatsu": "チャンカン 搶槓",
}

_SPELLINGS = (
    ("和了り", "あがり"), ("和了", "あがり"), ("上がり", "あがり"), ("止め", "やめ"),
    ("聴牌", "てんぱい"), ("立直", "りち"), ("自摸", "つも"), ("面前", "門前"),
    ("喰", "食"), ("食い", "くい"), ("食", "くい"), ("箱", "はこ"), ("飜", "翻"), ("はん", "翻"),
    ("付け", "づけ"), ("ずけ", "づけ"), ("槓", "かん"), ("ごっとう", "ごっと"),
)  # fmt: skip
_FOLDED = {code: code - 0x60 for code in range(ord("ァ"), ord("ヶ") + 1)} | str.maketrans(
    "一二三四五−‐–ァィぁぃ", "12345---あいあい", "ー・ ,"
)
_ANSWER = re.compile("(あり|なし|有り?|無し?|です|るる)+$")


def _folded(text: str) -> str:
    """One spelling for kana, kanji, numerals and widths."""
    text = unicodedata.normalize("NFKC", text).casefold().translate(_FOLDED)
    for written, folded in _SPELLINGS:
        text = text.replace(written, folded)
    return text


@cache
def _index() -> dict[str, tuple[str, list[str], str]]:
    """Each setting's name, its trade words, and the rest that the editor shows of it."""
    index = {}
    for key, setting in settings().items():
        about, words = setting.about, list(map(_folded, WORDS[key].split()))
        shown = (key, *about.help, *(text for choice in about.choices.values() for text in choice))
        index[key] = _folded("\n".join(about.label)), words, _folded("\n".join(shown))
    return index


def _stands_out(word: str) -> bool:
    """Two kana turn up inside all kinds of other words."""
    return len(word) > 2 or not re.fullmatch("[ぁ-ゖ]+|.", word)


def find_settings(query: str) -> list[str]:
    """Those with the word for a name come first. 3万点返し or 喰いタンなし will do as well."""
    whole = _folded(query)
    wanted = _ANSWER.sub("", whole) or whole
    ranks = {}
    for key, (name, words, shown) in _index().items():
        inside = max(
            (len(word) for word in words if _stands_out(word) and word in whole), default=0
        )
        rank = (
            wanted in words,
            wanted in name,
            inside,
            any(wanted in w for w in words),
            wanted in shown,
        )
        if any(rank):
            ranks[key] = rank
    return sorted(ranks, key=ranks.__getitem__, reverse=True)
