"""The wall sheet's clauses on play: length, the deal, riichi, draws and several winners."""

from mjcalc.documents.narration import limit_name, place_name
from mjcalc.documents.wall.clause import Clauses, chosen, has, labels, listed, say, surest
from mjcalc.i18n import Words
from mjcalc.rules.profile import Profile
from mjcalc.rules.relevance import applies

_KEEPS = {
    "never": Words("アガリ連荘（流局は親流れ）", "the deal passes at any draw"),
    "tenpai": Words("テンパイ連荘", "a tenpai dealer stays"),
    "always": Words("ノーテンでも連荘", "the dealer stays at any draw"),
}
_ABORTS = {
    "nine-terminals": Words("九種九牌", "nine terminals"),
    "four-winds": Words("四風連打", "four winds"),
    "four-riichi": Words("4人リーチ", "four riichi"),
    "four-kans": Words("四槓流れ", "four kans"),
}


def game(p: Profile) -> Clauses:
    start, back = p.game.start_score, p.game.return_score
    yield chosen(
        "game.players", p, {3: ("三人打ち", "Three players"), 4: ("四人打ち", "Four players")}
    )
    yield chosen(
        "game.length",
        p,
        {"east": ("東風戦", "East only"), "east-south": ("東南戦", "East and South")},
    )
    yield say(
        f"{start:,}点持ち{back:,}点返し",
        f"{start:,} to start, {back:,} to return",
        "game.start_score",
        "game.return_score",
    )


def open_hands(p: Profile) -> Clauses:
    yield has(p.yaku.open_tanyao, "喰いタン", "Open tanyao", "yaku.open_tanyao")
    yield chosen(
        "yaku.luck_alone",
        p,
        {
            True: ("後付けあり", "Atozuke: yes"),
            False: (
                "完全先付け（海底・河底・嶺上・槍槓だけではアガれません）",
                "No atozuke: haitei, houtei, rinshan or chankan alone does not win",
            ),
        },
    )
    yield has(p.yaku.pinfu_tsumo, "ツモピンフ", "Pinfu on a tsumo", "yaku.pinfu_tsumo")
    if (honba := p.wins.two_han_from) is None:
        yield has(False, "二翻縛り", "Two-han minimum", "wins.two_han_from")
    else:
        ja, en = (f"{honba}本場から", f"From {honba} honba") if honba else ("常に", "Always")
        yield say(
            f"{ja}二翻縛り（ドラは数えません）",
            f"{en} a win needs 2 han besides dora",
            "wins.two_han_from",
        )
    if p.yaku.opposite_wind:
        yield say(
            "東西場（東場は西、南場は北も場風）",
            "West is a round wind in East, and North in South",
            "yaku.opposite_wind",
        )


def fees(p: Profile) -> Clauses:
    if (yen := p.fees.game_fee) is not None:
        yield say(f"ゲーム代 1人{yen:,}円", f"Game fee: ¥{yen:,} each", "fees.game_fee")
    if yen := p.fees.top_fee:
        yield say(
            f"トップの方には、ゲーム代のほかに{yen:,}円をお支払いいただきます（明細の「トップ賞」）",
            f"First place pays the house ¥{yen:,} more (the top chip on the bill)",
            "fees.top_fee",
        )


def repeats(p: Profile) -> Clauses:
    keys = ("draws.dealer_keeps_east", "draws.dealer_keeps_south")
    east, south = (_KEEPS[p.value(key)] for key in keys)
    if east == south or not applies(keys[1], p):
        yield say(f"親は{east.ja}", east.en.capitalize(), *keys)
    else:
        yield say(
            f"東場は{east.ja}、南場は{south.ja}", f"In East {east.en}; in South {south.en}", *keys
        )


def last_hand(p: Profile) -> Clauses:
    rules = p.game
    yield chosen(
        "game.leader_ends",
        p,
        {
            "always": (
                "ラス親がトップで連荘したら、その時点で終了",
                "A last dealer who repeats in first place ends the game",
            ),
            "with-return-score": (
                f"ラス親が{rules.return_score:,}点以上のトップで連荘したら終了",
                f"A last dealer who repeats in first with {rules.return_score:,} ends it",
            ),
            "choice": (
                "ラス親はトップでも、アガリやめか続行かを選べます",
                "A last dealer who wins in first place may stop or play on",
            ),
            "never": ("ラス親はトップでも続行", "The last dealer plays on, even in first place"),
        },
    )
    key = "game.stop_places"
    if places := listed(map(place_name, sorted(set(rules.stop_places)))):
        yield say(
            f"{places}はアガリやめを選べます", f"In {places} the dealer may stop after a win", key
        )
    else:
        yield say("2着以下のアガリやめなし", "From a lower place the dealer cannot stop", key)
    if applies("game.stop_on_tenpai", p):
        yield has(
            rules.stop_on_tenpai, "テンパイやめ", "Stopping after tenpai", "game.stop_on_tenpai"
        )


def early_end(p: Profile) -> Clauses:
    yield chosen(
        "game.bust",
        p,
        {
            "below-zero": (
                "トビ終了あり（0点ちょうどは続行）",
                "A bust ends the game; exactly 0 plays on",
            ),
            "zero-or-less": (
                "トビ終了あり（0点ちょうどもトビ）",
                "A bust ends the game; exactly 0 is bust",
            ),
            "never": ("トビなし（マイナスでも続行）", "No bust: play goes on below 0"),
        },
    )
    if score := p.game.ends_at:
        yield say(
            f"誰かが{score:,}点以上になったら終了",
            f"The game ends when someone has {score:,}",
            "game.ends_at",
        )


def extra_round(p: Profile) -> Clauses:
    rules = p.game
    if not rules.extension:
        yield say(
            f"延長・サドンデスなし（全員が{rules.return_score:,}点未満でも終了）",
            "No extra round or sudden death",
            "game.extension",
        )
        return
    ja, en = ("南入", "South") if rules.length == "east" else ("西入", "West")
    if rules.extension_wind == "east":
        ja, en = "返り東", "East again"
    keys = ("game.extension", "game.extension_target", "game.extension_wind")
    yield say(
        f"全員が{rules.target:,}点未満なら{ja}（1場まで）",
        f"If nobody has {rules.target:,}, {en} is played, for one round at most",
        *keys,
    )
    if rules.extension_target is not None:
        yield say(
            "誰かが届くまで、ラス親はやめられません",
            "Until someone has it, the last dealer cannot stop",
            keys[1],
        )
    yield chosen(
        "game.sudden_death",
        p,
        {
            True: (
                "サドンデス（届いた局で終了）",
                "Sudden death: the hand in which someone reaches it is the last",
            ),
            False: ("延長中は毎局がオーラス扱い", "Each hand of it counts as the last"),
        },
    )


def riichi(p: Profile) -> Clauses:
    keys = ("riichi.needs_stake", "riichi.least_score")
    least = max(p.riichi.least_score or 0, 1000 * p.riichi.needs_stake)
    if least or p.riichi.least_score is not None:
        yield say(f"{least:,}点未満はリーチ不可", f"No riichi with less than {least:,}", *keys)
    else:
        yield say("1,000点未満でもリーチ可", "Riichi is allowed with less than 1,000", *keys)
    if least <= 1000 and p.game.bust == "zero-or-less":
        yield say(
            "リーチ棒で0点以下になり、その局に収入がなければトビ",
            "A stake that leaves 0 is a bust, unless the hand brings points in",
            "game.bust",
            *keys,
        )
    yield has(p.yaku.ippatsu, "一発", "Ippatsu", "yaku.ippatsu")


def open_riichi(p: Profile) -> Clauses:
    rules, han = p.riichi, p.yaku.open_riichi
    if (stake := rules.open_stake) is None:
        yield has(False, "オープンリーチ", "Open riichi", "riichi.open_stake")
        return
    vouching = ("riichi.open_stake", *["riichi.open_ron_is_yakuman"] * rules.open_ron_is_yakuman)
    yield has(True, "オープンリーチ", "Open riichi", surest(p, *vouching))
    yield say(f"供託は{stake:,}点", f"Its stake is {stake:,}", "riichi.open_stake")
    yield say(f"リーチに{han}翻追加", f"It adds {han} han to riichi", "yaku.open_riichi")
    if limit := rules.open_limit:
        yield say(f"1局に{limit}人まで", f"At most {limit} in a hand", "riichi.open_limit")
    if rules.open_ron_is_yakuman:
        yield say(
            "リーチしていない人の放銃は役満払い",
            "Dealing into it without riichi costs a yakuman",
            "riichi.open_ron_is_yakuman",
        )
        if not rules.open_yakuman_in_multi_ron and not p.wins.head_bump:
            yield say(
                "ダブロンのときは役満払いにせず、手役どおりの点数",
                "In a multiple ron it is paid at its own value instead",
                "riichi.open_yakuman_in_multi_ron",
            )


def noten(p: Profile) -> Clauses:
    if total := p.draws.noten_total:
        yield say(
            f"ノーテン罰符は場に{total:,}点", f"Noten payments total {total:,}", "draws.noten_total"
        )
    else:
        yield has(False, "ノーテン罰符", "Noten payments", "draws.noten_total")


def aborts(p: Profile) -> Clauses:
    key, possible = (
        "draws.aborts",
        ("nine-terminals", "four-kans") if p.game.players == 3 else _ABORTS,
    )
    stop = listed(_ABORTS[each] for each in possible if each in p.draws.aborts)
    go_on = listed(_ABORTS[each] for each in possible if each not in p.draws.aborts)
    if not p.draws.aborts:
        yield say(
            f"途中流局なし（{go_on}は続行）", f"No abortive draws: play goes on after {go_on}", key
        )
        return
    if stop:
        yield say(f"{stop}は途中流局", f"Abortive draws: {stop}", key)
    if go_on:
        yield say(f"{go_on}は続行", f"Play goes on after {go_on}", key)
    yield chosen(
        "draws.abort_passes_deal",
        p,
        {
            True: ("途中流局は親流れ", "An abortive draw passes the deal"),
            False: ("途中流局は連荘", "The dealer stays after an abortive draw"),
        },
    )


def nagashi(p: Profile) -> Clauses:
    rules = p.draws
    if rules.nagashi == "off":
        yield has(False, "流し満貫", "Nagashi mangan", "draws.nagashi")
        return
    value = limit_name(rules.nagashi_value)
    ja, en = ("アガリ扱い", "a win") if rules.nagashi == "win" else ("流局扱い", "a draw")
    yield say(f"流し{value}あり", f"Nagashi pays a {value.lower()}", "draws.nagashi_value")
    yield say(ja, f"It counts as {en}", "draws.nagashi")
    if not rules.nagashi_in_riichi:
        yield say("リーチした人は不成立", "Riichi voids it", "draws.nagashi_in_riichi")


def several_winners(p: Profile) -> Clauses:
    rules, is_void = p.wins, "triple-ron" in p.draws.aborts
    if rules.head_bump:
        yield say(
            "ダブロンなし（頭ハネ）", "Head bump: only the nearest ron wins", "wins.head_bump"
        )
    else:
        yield has(True, "ダブロン", "Double ron", "wins.head_bump")
    if is_void:
        yield say(
            "トリプルロン（三家和）は流局", "A triple ron is an abortive draw", "draws.aborts"
        )
    if rules.head_bump:
        return
    if p.game.players == 4 and not is_void:
        yield has(True, "トリプルロン", "Triple ron", "draws.aborts")
    yield chosen(
        "wins.stakes_back",
        p,
        {
            True: (
                "自分のリーチ棒は戻り、残りの供託は上家取り",
                "Winners take their own stakes back, and the nearest the rest",
            ),
            False: ("供託は上家取り", "The nearest takes the pot"),
        },
    )
    yield chosen(
        "wins.multi_ron_honba",
        p,
        {
            "nearest": ("積み棒は上家取り", "The nearest takes the honba"),
            "each": ("積み棒はアガった全員に", "Each winner is paid the honba"),
        },
    )
    yield chosen(
        "wins.multi_ron_repeat",
        p,
        {
            "nearest": ("親権は上家取り", "The dealer repeats only if nearest"),
            "any": ("親がアガれば連荘", "A dealer among the winners repeats"),
        },
    )


def liability(p: Profile) -> Clauses:
    if p.wins.pao == "off":
        yield has(False, "パオ", "Pao", "wins.pao")
    else:
        hands = labels("wins.pao_yakuman", p)
        yield has(True, "パオ", "Pao", "wins.pao")
        yield say(f"対象は{hands}", f"It applies to {hands}", "wins.pao_yakuman")
        yield chosen(
            "wins.pao",
            p,
            {
                "split": (
                    "ツモは責任払い、ロンは放銃者と折半",
                    "The liable player pays a tsumo and half of a ron",
                ),
                "split-liable-honba": (
                    "ツモは責任払い、ロンは放銃者と折半（積み棒は責任者）",
                    "The liable player pays a tsumo, half of a ron, and the honba",
                ),
                "full": ("ツモもロンも全額責任払い", "The liable player pays all, tsumo or ron"),
            },
        )
    yield chosen(
        "wins.fed_kan_pays",
        p,
        {
            True: (
                "大明槓からの嶺上開花は、鳴かせた人の責任払い",
                "Whoever fed an open kan pays its rinshan",
            ),
            False: (
                "大明槓からの嶺上開花はツモアガリ扱い",
                "Rinshan after an open kan is an ordinary tsumo",
            ),
        },
    )
