"""The wall sheet's clauses on the tiles in the set and on the house's yaku."""

from mjcalc.documents.narration import limit_name
from mjcalc.documents.wall.clause import Clauses, chosen, has, labels, listed, say
from mjcalc.hand.names import yaku_name
from mjcalc.hand.tile_set import tile_set
from mjcalc.hand.tiles import COLOUR_NAMES
from mjcalc.hand.values import riichi_alone_han
from mjcalc.i18n import Words
from mjcalc.points.shares import ron_payment
from mjcalc.points.worth import LIMIT_BASE, limit_han, yakuman_worth
from mjcalc.rules.profile import Profile

_WILD_WINS = {
    "riichi": Words("リーチ後に", "after riichi"),
    "open-riichi": Words("オープンリーチ後に", "after open riichi"),
    "ippatsu": Words("リーチ後に一発で", "on the ippatsu turn"),
}
_SOMETIMES = ("sanrenkou", "sanfon", "shousharin")


def dora(p: Profile) -> Clauses:
    count = p.tiles.indicators
    yield say(f"ドラ表示牌は{count}枚", f"Indicators at the start: {count}", "tiles.indicators")
    yield has(p.yaku.ura, "裏ドラ", "Ura dora", "yaku.ura")


def coloured(p: Profile) -> Clauses:
    colours = [colour for colour in COLOUR_NAMES if colour != "plain"]
    keys = ("tiles.red_fives", "tiles.red_fives_by_suit", "tiles.special", "tiles.colour_han")
    for colour, han in zip(colours, p.tiles.colour_han, strict=True):
        own = [f"{tile}×{count}" for tile, count in tile_set(p).items() if tile.colour == colour]
        if own and colour == "red":
            used = [*keys[:2], *keys[3:] * (han != 1)]
            yield say(f"{listed(own)}（1枚{han}翻）", f"{listed(own)}: {han} han each", *used)
        elif own:
            name = COLOUR_NAMES[colour]
            yield say(listed(own), listed(own), keys[2])
            yield say(f"{name.ja}は1枚{han}翻", f"Each is {han} han", keys[3])
        elif colour == "red":
            yield has(False, "赤牌", "Red tiles", *keys[:2])
    if set(p.tiles.reds) == {4}:
        yield say("5はすべてドラ", "Every five is a dora", keys[0])


def flowers(p: Profile) -> Clauses:
    key = "tiles.flowers"
    if p.tiles.flowers == "off":
        return
    yield chosen(
        key,
        p,
        {
            "plain": ("花牌4枚は抜きドラ（1枚1翻）", "Four flowers are extracted, 1 han each"),
            "one-blue": (
                "花牌4枚は抜きドラ（1枚1翻、うち1枚は青）",
                "Four flowers are extracted, 1 han each; one is blue",
            ),
            "one-gold": (
                "花牌4枚は抜きドラ（1枚1翻、うち1枚は金）",
                "Four flowers are extracted, 1 han each; one is gold",
            ),
            "seasons": (
                "花牌は春夏秋冬の4枚で、ドラにはなりません",
                "The four seasons are extracted, and give no han",
            ),
        },
    )
    if p.tiles.flower_indicator:
        yield say(
            "表示牌が花なら、持っている花がそれぞれ1翻増し",
            "A flower indicator adds 1 han for each flower held",
            "tiles.flower_indicator",
        )


def seasons(p: Profile) -> Clauses:
    key, chips, han = "tiles.flowers", p.chips.spring, p.payments.summer_han
    if p.tiles.flowers != "seasons":
        return
    yield say("春：抜いたその場で効果があります", "Spring takes effect when it is extracted", key)
    yield say(
        f"持っている花1枚につき祝儀{chips}枚オール",
        f"Chips from each player for each flower held: {chips}",
        "chips.spring",
    )
    yield say("夏：打点が1ランクアップ", "Summer: the hand goes up one rank", key)
    yield say(
        f"満貫未満は{han}翻増し" if han else "満貫未満はそのまま",
        f"Below mangan it adds {han} han",
        "payments.summer_han",
    )
    yield say("秋：赤・金・虹がダブドラ", "Autumn: red, gold and rainbow tiles count double", key)
    yield say("冬：アガるとアリス", "Winter: Alice on a win", key)


def north(p: Profile) -> Clauses:
    rules = p.tiles
    if rules.north_yakuhai:
        yield say("北は全員の役牌", "North is a yakuhai for everyone", "tiles.north_yakuhai")
    if rules.north_dora == "off":
        return
    yield chosen(
        "tiles.north_dora",
        p,
        {
            "extracted": ("北は抜きドラ（1枚1翻）", "An extracted north is 1 han"),
            "extracted-only": (
                "北は抜きドラ（1枚1翻）で、手牌では四喜和と国士無双にだけ使えます",
                "An extracted north is 1 han. In hand: only four winds or thirteen orphans",
            ),
            "always": ("北は抜いても手牌で使ってもドラ", "North is a dora, extracted or in hand"),
        },
    )
    if (han := rules.four_norths_han) != 4:
        yield say(f"4枚抜けば{han}翻", f"All four are {han} han", "tiles.four_norths_han")


def extraction(p: Profile) -> Clauses:
    rules = p.tiles
    if rules.flowers == rules.north_dora == "off":
        return
    yield chosen(
        "tiles.rinshan_after_extraction",
        p,
        {
            True: (
                "抜いた後の補充牌でのアガリは嶺上開花",
                "A win on the replacement tile is rinshan",
            ),
            False: (
                "抜いた牌は空気扱い（嶺上開花はつきません）",
                "Extracted tiles are air: they give no rinshan",
            ),
        },
    )
    if rules.rinshan_after_extraction and rules.extraction_ends_ippatsu:
        yield say(
            "抜くと一発は消えます", "An extraction cancels ippatsu", "tiles.extraction_ends_ippatsu"
        )


def wild(p: Profile) -> Clauses:
    if p.tiles.wild != "off":
        name, when = p.tiles.wild_words, _WILD_WINS[p.tiles.wild]
        yield say(
            f"{name.ja}は、{when.ja}ツモればオールマイティ",
            f"{name.en} wins when drawn {when.en}",
            "tiles.wild",
            *["tiles.wild_name"] * bool(p.tiles.wild_name),
        )


def yaku(p: Profile) -> Clauses:
    rules, key = p.yaku, "yaku.four_alike_pairs"
    if extra := rules.four_alike_pairs:
        yield say(
            f"4枚使い七対子あり（1組ごとに{extra}翻増し）",
            f"Seven pairs may hold four alike, for {extra} han more each",
            key,
        )
    elif extra is not None or p.game.players == 3:
        yield has(extra is not None, "4枚使い七対子", "Four alike in seven pairs", key)
    for name, usual in (("chanta", (2, 1)), ("junchan", (3, 2))):
        closed, opened = p.value(f"yaku.{name}")
        if (closed, opened) != usual:
            yield say(
                f"{yaku_name(name)}は{closed}翻（鳴いて{opened}翻）",
                f"{yaku_name(name)}: {closed} han, {opened} open",
                f"yaku.{name}",
            )
    for name in _SOMETIMES:
        if han := p.value(f"yaku.{name}"):
            what = "（混一色の七対子）" * (name == "shousharin")
            yield say(
                f"{yaku_name(name)}{what}は{han}翻", f"{yaku_name(name)}: {han} han", f"yaku.{name}"
            )
    if han := rules.terminal_pairs:
        yield say(
            f"混老頭七対子は合わせて{han}翻",
            f"Seven pairs of terminals and honours: {han} han in all",
            "yaku.terminal_pairs",
        )
    if han := riichi_alone_han(rules):
        yield say(
            f"リーチのみのロン（ドラもなし）は{han}翻",
            f"A ron with riichi alone, without even a dora: {han} han",
            "yaku.riichi_alone_han",
        )
    if p.game.players == 3:  # such houses mostly have these, so their players ask
        absent = {name: f"yaku.{name}" for name in _SOMETIMES if not p.value(f"yaku.{name}")}
        if "suurenkou" not in rules.local_yakuman:
            absent["suurenkou"] = "yaku.local_yakuman"
        if names := listed(map(yaku_name, absent)):
            yield has(False, f"{names}は", names, *absent.values())


def timing(p: Profile) -> Clauses:
    rules, han = p.yaku, p.yaku.renhou_han
    named = {least: limit_name(limit) for limit, least in limit_han(p.payments).items()}
    value = f"{han}翻" + (f"・{named[han]}" if han in named else "")
    if rules.renhou in ("adds", "at-least"):
        yield say(f"人和は{value}", f"Renhou is {han} han", "yaku.renhou_han")
    yield chosen(
        "yaku.renhou",
        p,
        {
            "off": ("人和なし", "Renhou: no"),
            "adds": ("ほかの役と複合します", "It adds to the rest"),
            "at-least": ("手がそれより高ければ高い方", "A hand that is worth more is paid instead"),
            "yakuman": ("人和は役満", "Renhou is a yakuman"),
        },
    )
    yield has(
        rules.rinshan_with_haitei,
        "嶺上開花と海底の複合",
        "Rinshan with haitei",
        "yaku.rinshan_with_haitei",
    )
    if rules.ippatsu:
        yield has(
            rules.chankan_with_ippatsu,
            "槍槓と一発の複合",
            "Chankan with ippatsu",
            "yaku.chankan_with_ippatsu",
        )


def yakuman(p: Profile) -> Clauses:
    keys = ("payments.yakuman_add_up", "payments.yakuman_cap", "yaku.double_yakuman")
    cap = p.payments.yakuman_cap
    yield from _dearer_yakuman(p)
    if not p.payments.yakuman_add_up or cap == 1:
        yield say(
            "ダブル役満なし（複合しても役満1つ分）",
            "No double yakuman: several count as one",
            keys[0],
        )
    else:
        yield say("役満の複合あり（ダブル役満）", "Yakuman add up", keys[0])
        if cap:
            yield say(f"{cap}倍まで", f"At most ×{cap} is paid", keys[1])
        else:
            yield say("トリプル役満もあり", "A triple yakuman counts too", keys[1])
        if hands := labels(keys[2], p):
            yield say(f"{hands}はダブル役満", f"Double yakuman: {hands}", keys[2])
        else:
            yield say(
                "単独で2倍になる役満はありません", "No single hand is a double yakuman", keys[2]
            )
    if hands := labels("yaku.local_yakuman", p):
        yield say(f"{hands}も役満", f"Also yakuman: {hands}", "yaku.local_yakuman")
    yield chosen(
        "yaku.green_needs_dragon",
        p,
        {
            False: ("緑一色は發なしでも成立", "All green needs no green dragon"),
            True: ("緑一色には發が必要", "All green needs the green dragon"),
        },
    )


def _dearer_yakuman(p: Profile) -> Clauses:
    key, mangans = "payments.yakuman_mangans", p.payments.yakuman_mangans
    worth = yakuman_worth(1, p.payments)
    if worth.base == LIMIT_BASE["yakuman"]:
        return
    other, dealer = (ron_payment(worth, by_dealer, p.payments) for by_dealer in (False, True))
    yield say(
        f"役満は{mangans}倍満（子{other:,}点、親{dealer:,}点）",
        f"A yakuman pays {mangans} mangan: {other:,}, or {dealer:,} to the dealer",
        key,
    )
    if p.payments.counted_yakuman_from:
        yield say("数え役満は4倍満", "A counted yakuman pays 4", key)
    if p.riichi.open_stake is not None and p.riichi.open_ron_is_yakuman:
        yield say("オープンリーチへの役満払いは4倍満", "Dealing into an open riichi costs 4", key)
