"""The wall sheet's clauses on what a chombo and a minor foul cost."""

from mjcalc.documents.wall.clause import Clauses, chosen, say
from mjcalc.i18n import Words
from mjcalc.rules.profile import Profile
from mjcalc.rules.relevance import applies

_DEAL = {
    False: Words("親は流れず、やり直し", "is replayed"),
    True: Words("親流れ", "passes the deal"),
}


def chombo(p: Profile) -> Clauses:
    yield from _chombo_cost(p)
    yield from _deal_after_chombo(p)
    yield chosen(
        "fouls.chombo_returns_stakes",
        p,
        {
            True: ("その局のリーチ棒は戻します", "That hand's stakes go back"),
            False: ("その局のリーチ棒は供託に残します", "That hand's stakes stay in the pot"),
        },
    )


def _chombo_cost(p: Profile) -> Clauses:
    rules = p.fouls
    each, dealer, other = rules.dealer_pays_each, rules.other_pays_dealer, rules.other_pays_other
    keys = ("fouls.dealer_pays_each", "fouls.other_pays_dealer", "fouls.other_pays_other")
    if (off := rules.result_deduction) is not None:
        yield say(
            f"成績から{off}ポイント減点（点棒は動きません）",
            f"{off} off the result; no points move",
            "fouls.result_deduction",
        )
    elif each == dealer == other:
        yield say(f"親も子も{each:,}点オールの支払い", f"{each:,} to each player", *keys)
    else:
        share = f"{other:,}点オール" if other == dealer else f"親に{dealer:,}点・子に{other:,}点"
        yield say(f"親は{each:,}点オールの支払い", f"The dealer pays {each:,} each", keys[0])
        yield say(f"子は{share}の支払い", f"Another pays {other:,}/{dealer:,}", *keys[1:])


def _deal_after_chombo(p: Profile) -> Clauses:
    keys = ("fouls.dealer_chombo_passes", "fouls.other_chombo_passes")
    dealer, other = (_DEAL[p.value(key)] for key in keys)
    if dealer == other:
        yield say(f"誰のチョンボでも{dealer.ja}", f"Anyone's chombo {dealer.en}", *keys)
    else:
        yield say(f"親のチョンボなら{dealer.ja}", f"The dealer's chombo {dealer.en}", keys[0])
        yield say(f"子のチョンボなら{other.ja}", f"Another's {other.en}", keys[1])
    yield say("積み棒は増えません", "No honba is added", *keys)
    if p.fouls.leader_chombo_replays and applies("fouls.leader_chombo_replays", p):
        yield say(
            "オーラスでチョンボした人がトップのままなら、終了せずやり直し",
            "The last hand is replayed if the offender still leads",
            "fouls.leader_chombo_replays",
        )


def penalty(p: Profile) -> Clauses:
    if points := p.fouls.penalty:
        yield say(f"罰符は{points:,}点", f"A penalty is {points:,}", "fouls.penalty")
        yield chosen(
            "fouls.penalty_to",
            p,
            {
                "pot": ("場に供託します", "It goes into the pot"),
                "each": (
                    f"供託ではなく、ほかの1人ずつに払います（{points:,}点オール）",
                    "It is paid to each other player, and not into the pot",
                ),
            },
        )
