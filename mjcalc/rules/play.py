"""Settings for how a game runs: its length, riichi, draws and fouls."""

from typing import Annotated, Literal

from pydantic import Field, StrictBool, StrictInt

from mjcalc.rules.setting import POINTS, OrNone, ResultPoints, about
from mjcalc.validation import Model, Points

AbortReason = Literal["nine-terminals", "four-winds", "four-riichi", "four-kans", "triple-ron"]
DealerKeeps = Literal["never", "tenpai", "always"]
_DEALER_KEEPS = {
    "never": "親流れ（アガリ連荘） | Never",
    "tenpai": "テンパイ連荘 | When tenpai",
    "always": "ノーテンでも連荘 | Always",
}


class GameRules(Model):
    players: Annotated[
        Literal[3, 4],
        about(
            "人数 | Players",
            "1卓で打つ人数です。",
            "How many play at a table.",
            {3: "三人打ち | Three", 4: "四人打ち | Four"},
        ),
    ] = 4
    length: Annotated[
        Literal["east", "east-south"],
        about(
            "ゲームの長さ | Length",
            "東場だけか、南場まで打つかを選びます。",
            "The rounds that are played.",
            {"east": "東風戦 | East only", "east-south": "東南戦 | East and South"},
        ),
    ] = "east-south"
    start_score: Annotated[
        Points,
        about(
            "持ち点 | Starting score",
            "ゲーム開始時の1人の点数です。",
            "Each player's points at the start.",
            unit=POINTS,
        ),
    ] = 25000
    return_score: Annotated[
        Points,
        about(
            "返し点 | Return score",
            "精算の基準点です。持ち点との差がオカになります。",
            "Results are measured from here; the gap to the start makes the oka.",
            unit=POINTS,
        ),
    ] = 30000
    bust: Annotated[
        Literal["below-zero", "zero-or-less", "never"],
        about(
            "トビ終了 | Bust",
            "局の終わりにこの点数の人がいれば終了します。",
            "A hand that leaves a player here ends the game.",
            {
                "below-zero": "0点未満 | Below 0",
                "zero-or-less": "0点以下 | 0 or less",
                "never": "トビなし | No bust",
            },
        ),
    ] = "below-zero"
    ends_at: Annotated[
        Points | None,
        OrNone,
        about(
            "点数での終了 | Ends at",
            "誰かがこの点数に届いたら終了します。",
            "The game ends when someone reaches this score.",
            unit=POINTS,
        ),
    ] = None
    extension: Annotated[
        StrictBool,
        about(
            "延長戦（西入） | Extra round",
            "誰も返し点に届かなければ、次の場に入ります。",
            "One more round is played until someone has the return score.",
        ),
    ] = False
    leader_ends: Annotated[
        Literal["always", "with-return-score", "never"],
        about(
            "ラス親がトップで連荘 | Last dealer repeats in first place",
            "オーラスの親がアガリかテンパイでトップになったときの扱いです。",
            "What follows when the last dealer leads after a win or tenpai.",
            {
                "always": "終了 | The game ends",
                "with-return-score": "返し点以上なら終了 | Ends with the return score",
                "never": "続行 | Play goes on",
            },
        ),
    ] = "always"
    stop_places: Annotated[
        tuple[Literal[2, 3, 4], ...],
        about(
            "やめを選べる着順 | Last dealer may stop when",
            "連荘したラス親が、終了か続行かを選べる着順です。",
            "The places from which a repeating last dealer may choose to stop.",
            {2: "2着 | 2nd", 3: "3着 | 3rd", 4: "4着 | 4th"},
        ),
    ] = ()
    stop_on_tenpai: Annotated[
        StrictBool,
        about(
            "テンパイやめ | Stop after tenpai",
            "アガリだけでなく、テンパイ連荘でもやめを選べます。",
            "The choice also follows a tenpai draw, not only a win.",
        ),
    ] = True


class RiichiRules(Model):
    needs_stake: Annotated[
        StrictBool,
        about(
            "リーチ棒が必要 | Riichi needs its stake",
            "リーチ棒を出せない持ち点ではリーチできません。",
            "A player with less than the stake cannot declare riichi.",
        ),
    ] = True
    open_stake: Annotated[
        Points | None,
        OrNone,
        about(
            "オープンリーチの供託 | Open riichi stake",
            "オープンリーチで出す点数です。なしなら宣言できません。",
            "What an open riichi puts down; with none, there is no open riichi.",
            unit=POINTS,
        ),
    ] = None
    open_limit: Annotated[
        Annotated[StrictInt, Field(ge=1, le=4)] | None,
        OrNone,
        about(
            "オープンリーチの人数制限 | Open riichi limit",
            "1局でオープンできる人数です。",
            "How many may open in one hand.",
            unit="人 | players",
        ),
    ] = None
    open_ron_is_yakuman: Annotated[
        StrictBool,
        about(
            "オープンへの放銃は役満払い | Dealing into an open riichi costs a yakuman",
            "リーチしていない人が放銃したときに限ります。役満祝儀はつきません。",
            "Only for a discarder who is not in riichi, and without yakuman chips.",
        ),
    ] = False


class DrawRules(Model):
    noten_total: Annotated[
        Points,
        about(
            "ノーテン罰符 | Noten total",
            "流局時に場で動く点数の合計です。",
            "The points that move at a draw.",
            unit=POINTS,
        ),
    ] = 3000
    dealer_keeps_east: Annotated[
        DealerKeeps,
        about(
            "東場の流局時の親 | Dealer keeps a draw in East",
            "東場で流局したとき、親が続く条件です。",
            "When the dealer stays after a draw in the East round.",
            _DEALER_KEEPS,
        ),
    ] = "tenpai"
    dealer_keeps_south: Annotated[
        DealerKeeps,
        about(
            "南場の流局時の親 | Dealer keeps a draw in South",
            "南場以降で流局したとき、親が続く条件です。",
            "When the dealer stays after a draw in later rounds.",
            _DEALER_KEEPS,
        ),
    ] = "tenpai"
    aborts: Annotated[
        tuple[AbortReason, ...],
        about(
            "途中流局 | Abortive draws",
            "認める途中流局です。三家和がなければトリプルロンは全員に払います。",
            "The ones that count. Without triple ron here, three winners are all paid.",
            {
                "nine-terminals": "九種九牌 | Nine terminals",
                "four-winds": "四風連打 | Four winds",
                "four-riichi": "四家立直 | Four riichi",
                "four-kans": "四槓流れ | Four kans",
                "triple-ron": "三家和 | Triple ron",
            },
        ),
    ] = ()
    abort_passes_deal: Annotated[
        StrictBool,
        about(
            "途中流局で親流れ | An abortive draw passes the deal",
            "途中流局のあと、親が次の人に移ります。",
            "Otherwise the dealer stays.",
        ),
    ] = False
    nagashi: Annotated[
        Literal["win", "draw", "off"],
        about(
            "流しの扱い | Nagashi",
            "アガリ扱いなら本場と供託も受け取ります。",
            "As a win it also takes honba and the pot.",
            {"win": "アガリ扱い | A win", "draw": "流局扱い | A draw", "off": "なし | Not counted"},
        ),
    ] = "win"
    nagashi_value: Annotated[
        Literal["mangan", "haneman", "baiman", "sanbaiman", "yakuman"],
        about(
            "流しの点数 | Nagashi value",
            "この点数のツモとして払います。",
            "It is paid as a tsumo of this value.",
            {
                "mangan": "満貫 | Mangan",
                "haneman": "跳満 | Haneman",
                "baiman": "倍満 | Baiman",
                "sanbaiman": "三倍満 | Sanbaiman",
                "yakuman": "役満 | Yakuman",
            },
        ),
    ] = "mangan"


class FoulRules(Model):
    dealer_pays_each: Annotated[
        Points,
        about(
            "親のチョンボ | Dealer's chombo",
            "親が子の1人ずつに払う点数です。",
            "What the dealer pays each player.",
            unit=POINTS,
        ),
    ] = 4000
    other_pays_dealer: Annotated[
        Points,
        about(
            "子のチョンボ（親へ） | Other's chombo, to the dealer",
            "子が親に払う点数です。",
            "What a non-dealer pays the dealer.",
            unit=POINTS,
        ),
    ] = 4000
    other_pays_other: Annotated[
        Points,
        about(
            "子のチョンボ（子へ） | Other's chombo, to the rest",
            "子がほかの子の1人ずつに払う点数です。",
            "What a non-dealer pays each other non-dealer.",
            unit=POINTS,
        ),
    ] = 2000
    result_deduction: Annotated[
        ResultPoints | None,
        OrNone,
        about(
            "チョンボを成績から減点 | Chombo as a deduction",
            "点棒は動かさず、精算時に成績から引きます。",
            "No points move; this comes off the offender's result instead.",
        ),
    ] = None
    dealer_chombo_passes: Annotated[
        StrictBool,
        about(
            "親のチョンボで親流れ | Dealer's chombo passes the deal",
            "オフなら同じ親でやり直します。",
            "Otherwise the hand is replayed.",
        ),
    ] = False
    leader_chombo_replays: Annotated[
        StrictBool,
        about(
            "チョンボでのトップ終了なし | A leader cannot end by chombo",
            "ラス親がチョンボ後もトップなら、その局をやり直します。",
            "A last dealer who still leads after a chombo replays the hand.",
        ),
    ] = False
    penalty: Annotated[
        Points,
        about(
            "罰符 | Penalty",
            "誤ポンなどで供託に出す点数です。",
            "What a minor foul puts into the pot.",
            unit=POINTS,
        ),
    ] = 1000
