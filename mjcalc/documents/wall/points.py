"""The wall sheet's clauses on what wins pay, how a game is settled, and chips."""

from mjcalc.documents.narration import limit_name
from mjcalc.documents.papers.hand_sheet import pays_words
from mjcalc.documents.wall.clause import Clauses, by_place, chosen, has, say
from mjcalc.i18n import Words
from mjcalc.points.worth import limit_han, limit_worth
from mjcalc.rules.profile import Profile
from mjcalc.rules.relevance import applies

_CHIPS_FOR = {
    "chips.ippatsu": Words("一発", "Ippatsu"),
    "chips.ura": Words("裏ドラ", "Ura dora"),
    "chips.red": Words("赤牌", "Red tile"),
    "chips.blue": Words("青牌", "Blue tile"),
    "chips.gold": Words("金牌", "Gold tile"),
    "chips.rainbow": Words("虹牌", "Rainbow tile"),
    "chips.north": Words("抜き北", "Extracted north"),
}
# No player asks about these limits, unless a house moves them.
_EVERYWHERE = {"mangan": 5, "haneman": 6, "baiman": 8}


def counting(p: Profile) -> Clauses:
    rules = p.payments
    yield chosen(
        "payments.fu",
        p,
        {
            "counted": ("符計算あり", "Fu are counted"),
            "flat-30": ("符計算なし（30符固定）", "Always 30 fu"),
        },
    )
    yield has(rules.round_up_mangan, "切り上げ満貫", "7,700 is mangan", "payments.round_up_mangan")
    if rules.fu == "counted":
        pairs, winds = rules.seven_pairs_fu, p.yaku.double_wind_fu
        yield say(
            f"七対子は{pairs}符2翻", f"Seven pairs is 2 han {pairs} fu", "payments.seven_pairs_fu"
        )
        yield say(
            f"連風牌の雀頭は{winds}符", f"A double-wind pair is {winds} fu", "yaku.double_wind_fu"
        )
        if not p.yaku.rinshan_tsumo_fu:
            yield say(
                "嶺上開花にツモの2符はつきません",
                "Rinshan gets no fu for tsumo",
                "yaku.rinshan_tsumo_fu",
            )


def paying(p: Profile) -> Clauses:
    rules, is_three = p.payments, p.game.players == 3
    lost = (
        Words("ツモ損あり。", "The absent share of a tsumo is lost. ")
        if is_three
        else Words("", "")
    )
    if is_three or rules.method != "standard":
        bonus = rules.tsumo_bonus
        texts = {
            "standard": ("ツモ損あり", "The absent share of a tsumo is lost"),
            "table": ("ツモ損なし", "No tsumo loss"),
            "bonus": (
                f"{lost.ja}1,000点未満は切り上げ、ツモは1人{bonus:,}点ずつ加算",
                f"{lost.en}Payments round up to 1,000, and each tsumo share gains {bonus:,}",
            ),
            "split-absent": (
                "ツモ損なし（北家の分は折半）",
                "The absent share of a tsumo is split in half",
            ),
        }
        by_bonus = ["payments.tsumo_bonus"] * (rules.method == "bonus")
        by_table = ["payments.tsumo_table"] * (rules.method == "table")
        yield say(*texts[rules.method], "payments.method", *by_bonus)
        if by_table:
            # Without fu there is nothing to round: the payments are just the table's rows.
            rounded_by = by_table if rules.fu == "flat-30" else ["payments.method"]
            yield say("1,000点未満は切り上げ", "Payments round up to 1,000", *rounded_by)
        mangan = pays_words(limit_worth("mangan"), False, True, p)
        yield say(
            f"子の満貫ツモは{mangan}",
            f"A non-dealer's mangan tsumo is {mangan}",
            "payments.method",
            *by_bonus,
            *by_table,
        )
    ron, tsumo = rules.honba_ron, rules.honba_tsumo
    yield say(
        f"積み棒は1本場につきロン{ron:,}点",
        f"Each honba adds {ron:,} to a ron",
        "payments.honba_ron",
    )
    yield say(
        f"ツモは{tsumo:,}点オール", f"It adds {tsumo:,} to each tsumo share", "payments.honba_tsumo"
    )


def wareme(p: Profile) -> Clauses:
    if times := p.payments.wareme:
        yield say(
            f"割れ目の人は、アガリの収入も支払いも積み棒ごと{times}倍（リーチ棒・罰符・祝儀はそのまま）",
            f"Wins to or from that seat are ×{times} with their honba, and nothing else is",
            "payments.wareme",
        )


def limits(p: Profile) -> Clauses:
    for limit, han in limit_han(p.payments).items():
        if limit != "yakuman" and han != _EVERYWHERE.get(limit):
            yield say(
                f"{limit_name(limit)}は{han}翻から",
                f"{limit_name(limit)} from {han} han",
                f"payments.{limit}_from",
            )
    if counted := p.payments.counted_yakuman_from:
        yield say(
            f"数え役満は{counted}翻から",
            f"Counted yakuman from {counted} han",
            "payments.counted_yakuman_from",
        )
    else:
        yield say(
            "数え役満なし（三倍満まで）", "No counted yakuman", "payments.counted_yakuman_from"
        )


def uma(p: Profile) -> Clauses:
    rules, usual = p.settlement, by_place(p.settlement.uma)
    if rules.by_place_only:
        yield say(
            "完全順位制（素点とオカは数えません）",
            "Only the places count, without score or oka",
            "settlement.by_place_only",
        )
    yield say(f"順位ウマは {usual}", f"Uma: {usual}", "settlement.uma")
    if (below := rules.low_second_below) is not None:
        other = by_place(rules.low_second_uma)
        yield say(
            f"2着が{below:,}点未満なら沈みウマ",
            f"Another uma applies if second has less than {below:,}",
            "settlement.low_second_below",
        )
        yield say(f"沈みウマは {other}", f"That uma: {other}", "settlement.low_second_uma")
    if (score := rules.floater_score) is not None:
        for count, *row in sorted(rules.floater_uma):
            yield say(
                f"{score:,}点以上が{count}人なら {by_place(row)}",
                f"With {count} on {score:,} or more: {by_place(row)}",
                "settlement.floater_score",
                "settlement.floater_uma",
            )


def scores(p: Profile) -> Clauses:
    rules, key = p.settlement, "settlement.lowest_score"
    if rules.by_place_only:
        return
    if rules.lowest_score is None:
        yield say("箱下あり", "Scores below 0 are settled in full", key)
    elif rules.lowest_score == 0:
        yield say("箱下なし（マイナスは0点で精算）", "A score below 0 is settled as 0", key)
    else:
        yield say(
            f"箱下あり（−{-rules.lowest_score:,}点まで）",
            f"Scores are settled down to −{-rules.lowest_score:,}",
            key,
        )
    back = p.game.return_score
    yield chosen(
        "settlement.rounding",
        p,
        {
            "exact": ("100点単位まで精算", "Hundreds count"),
            "toward-return": (
                f"100点単位は、{back:,}点未満なら切り上げ、以上なら切り捨て",
                f"Hundreds round toward {back:,}",
            ),
            "up-from-600": ("100点単位は五捨六入", "Hundreds round up from 600"),
            "up-from-500": ("100点単位は四捨五入", "Hundreds round up from 500"),
            "truncate": ("100点単位は切り捨て", "Hundreds are dropped"),
        },
    )


def ties_and_pot(p: Profile) -> Clauses:
    yield chosen(
        "settlement.ties",
        p,
        {
            "seat": ("同点は起家に近い方が上位", "A tie goes to the seat nearer the first dealer"),
            "shared": ("同点は同順位で、ウマとオカを分けます", "Tied players share uma and oka"),
        },
    )
    yield chosen(
        "settlement.leftover_pot",
        p,
        {
            "first": ("終了時の供託はトップ取り", "First place takes the leftover pot"),
            "split": (
                "終了時の供託はトップ取り（同点なら分けます）",
                "First place takes the leftover pot; tied leaders split it",
            ),
            "nobody": ("終了時の供託は誰にもつきません", "The leftover pot goes to nobody"),
        },
    )


def prizes(p: Profile) -> Clauses:
    if p.game.bust != "never":
        if prize := p.settlement.bust_prize:
            yield say(
                f"トビ賞あり（飛んだ人から飛ばした人へ{prize}ポイント）",
                f"A bust player pays {prize} to whoever caused it",
                "settlement.bust_prize",
            )
        elif not p.chips.bust:
            yield has(False, "トビ賞", "Bust prize", "settlement.bust_prize")
        if chips := p.chips.bust:
            yield say(
                f"飛んだ人から飛ばした人へ祝儀{chips}枚",
                f"A bust player gives {chips} chips to whoever caused it",
                "chips.bust",
            )
    if each := p.settlement.yakitori:
        yield say(
            f"焼き鳥あり（アガれなかった人が、アガった1人ずつに{each}ポイント）",
            f"Yakitori: each player without a win pays {each} to each with one",
            "settlement.yakitori",
        )


def _has_colour(key: str, p: Profile) -> bool:
    """Whether a chip setting gets a line. Gold needs gold tiles, as rainbow has its own line."""
    gold = p.tiles.flowers == "one-gold" or any(each.startswith("gold") for each in p.tiles.special)
    return gold if key == "chips.gold" else applies(key, p)


def chips_for_wins(p: Profile) -> Clauses:
    rules = p.chips
    for key, name in (_CHIPS_FOR | {"chips.wild": p.tiles.wild_words}).items():
        count = rules.gold if p.value(key) is None else p.value(key)
        if count and _has_colour(key, p):
            if key != "chips.red":
                yield say(
                    f"{name.ja}{count}枚",
                    f"{name.en}: {count}",
                    key if p.value(key) else "chips.gold",
                )
            elif rules.red_when_open:
                yield say(
                    f"{name.ja}{count}枚（鳴いても可）",
                    f"{name.en}: {count}, open or closed",
                    key,
                    "chips.red_when_open",
                )
            else:
                yield say(
                    f"{name.ja}{count}枚（門前のみ）",
                    f"{name.en}: {count}, closed only",
                    key,
                    "chips.red_when_open",
                )
    if rules.yakuman_ron or rules.yakuman_tsumo:
        ron, tsumo = rules.yakuman_ron, rules.yakuman_tsumo
        yield say(
            f"役満はロン{ron}枚、ツモ{tsumo}枚オール",
            f"Yakuman: {ron} on a ron, {tsumo} each on a tsumo",
            "chips.yakuman_ron",
            "chips.yakuman_tsumo",
        )


def other_chips(p: Profile) -> Clauses:
    rules = p.chips
    if rules.streak:
        yield say(
            f"連続トップは{rules.streak}枚オール",
            f"First twice running: {rules.streak} from each",
            "chips.streak",
        )
    if rules.sinking and rules.sinking_below is not None:
        yield say(
            f"{rules.sinking_below:,}点未満で終えた人はトップへ{rules.sinking}枚",
            f"Whoever ends below {rules.sinking_below:,} gives first {rules.sinking}",
            "chips.sinking",
            "chips.sinking_below",
        )
    if rules.cold and p.game.ends_at:
        yield say(
            f"コールド（{p.game.ends_at:,}点以上のトップ）は{rules.cold}枚オール",
            f"First with {p.game.ends_at:,}: {rules.cold} from each",
            "chips.cold",
        )
