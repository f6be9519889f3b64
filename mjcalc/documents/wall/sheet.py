"""The wall sheet: a profile's clauses and rulings, in the order that a player looks for them."""

from collections.abc import Callable, Iterator
from typing import NamedTuple

from mjcalc.documents.model import Block, Document, Grid, Text
from mjcalc.documents.setting_words import penalty_names
from mjcalc.documents.wall import fouls, hands, play, points
from mjcalc.documents.wall.clause import Clauses
from mjcalc.documents.wall.notices import notices_page
from mjcalc.i18n import Words, _
from mjcalc.rules.profile import Profile, Ruling
from mjcalc.rules.relevance import applies


class Group(NamedTuple):
    title: Words
    topics: dict[Words, Callable[[Profile], Clauses]]
    draws_in: str = ""
    """Space-separated words. A ruling without a penalty goes here if its topic has one of them."""


_BASICS = Group(
    Words("基本", "Basics"),
    {
        Words("ゲーム", "Game"): play.game,
        Words("アガリ方", "Winning"): play.open_hands,
        Words("料金", "Fees"): play.fees,
    },
)
_FOULS = Group(
    Words("反則", "Fouls"),
    {Words("チョンボ", "Chombo"): fouls.chombo, Words("罰符", "Penalty"): fouls.penalty},
)
_OTHER = Group(Words("そのほか", "Other"), {})
GROUPS = (
    _BASICS,
    Group(
        Words("親と終了", "The deal and the end"),
        {
            Words("連荘", "Repeats"): play.repeats,
            Words("オーラス", "Last hand"): play.last_hand,
            Words("途中終了", "Early end"): play.early_end,
            Words("延長", "Extra round"): play.extra_round,
        },
        "起家 親 場所",
    ),
    Group(
        Words("点数", "Payments"),
        {
            Words("符", "Fu"): points.counting,
            Words("支払い", "Paying"): points.paying,
            Words("割れ目", "Wareme"): points.wareme,
            Words("翻数", "Limits"): points.limits,
            Words("ダブロン", "Several rons"): play.several_winners,
            Words("責任払い", "Liability"): play.liability,
        },
        "ダブロン パオ",
    ),
    Group(
        Words("精算", "Settlement"),
        {
            Words("ウマ", "Uma"): points.uma,
            Words("箱下・端数", "Scores"): points.scores,
            Words("同点・供託", "Ties and pot"): points.ties_and_pot,
            Words("トビ賞など", "Prizes"): points.prizes,
            Words("祝儀", "Chips for wins"): points.chips_for_wins,
            Words("チップ", "Other chips"): points.other_chips,
        },
        "ウマ ペコ 祝儀 供託",
    ),
    Group(
        Words("リーチ", "Riichi"),
        {
            Words("リーチ", "Riichi"): play.riichi,
            Words("オープン", "Open riichi"): play.open_riichi,
        },
        "リーチ フリテン",
    ),
    Group(
        Words("流局", "Draws"),
        {
            Words("流局", "Draw"): play.noten,
            Words("途中流局", "Abortive"): play.aborts,
            Words("流し", "Nagashi"): play.nagashi,
        },
        "テンパイ 流し 流れ 流局 王牌",
    ),
    Group(
        Words("ドラと牌", "Dora and tiles"),
        {
            Words("ドラ", "Dora"): hands.dora,
            Words("赤牌など", "Coloured tiles"): hands.coloured,
            Words("花牌", "Flowers"): hands.flowers,
            Words("花の効果", "The seasons"): hands.seasons,
            Words("北", "North"): hands.north,
            Words("抜きドラ", "Extraction"): hands.extraction,
            Words("オールマイティ", "Wild tile"): hands.wild,
        },
        "ドラ カン 槓 花 北 レジェンド ポッチ",
    ),
    Group(
        Words("役", "Yaku"),
        {
            Words("特殊役", "House yaku"): hands.yaku,
            Words("人和など", "Timing"): hands.timing,
            Words("役満", "Yakuman"): hands.yakuman,
        },
        "役 人和",
    ),
    _FOULS,
    _OTHER,
)


def _group_of(note: Ruling) -> Group:
    if note.penalty != "nothing":
        return _FOULS
    fitting = (group for group in GROUPS if any(w in note.topic for w in group.draws_in.split()))
    return next(fitting, _OTHER)


def _rows(group: Group, profile: Profile) -> Iterator[tuple[str, str]]:
    stop, assumed = Words("。", ". "), {key for key in profile.assumed if applies(key, profile)}
    for topic, clauses in group.topics.items():
        sentences = [
            f"{clause.words}{'＊' * bool(assumed.intersection(clause.keys))}{stop}"
            for clause in clauses(profile)
        ]
        if sentences:
            yield str(topic), "".join(sentences).strip()
    for note in profile.rulings:
        if not note.assumed and _group_of(note) is group:
            cost = penalty_names()[note.penalty]
            yield note.topic, f"【{cost}】{note.text}" if cost else note.text


def wall_sheet(shop: str, profile: Profile) -> Document:
    blocks: list[Block] = [
        Grid(rows, title=str(group.title), paired=True, whole_rows=True)
        for group in GROUPS
        if (rows := list(_rows(group, profile)))
    ]
    if any("＊" in text for group in GROUPS for _topic, text in _rows(group, profile)):
        blocks.append(Text(_("＊ is assumed, and not yet confirmed by the shop.")))
    if profile.notices:
        blocks.append(notices_page(profile.notices))
    return Document(profile.title, shop, blocks, f"rules-{profile.id}")
