"""Settings for how a game runs and ends."""

from typing import Annotated, Literal

from pydantic import StrictBool

from mjcalc.rules.needs import is_on, is_one_of
from mjcalc.rules.setting import POINTS, OrNone, about
from mjcalc.validation import Model, Points

_EXTENSION_WORDS = "延長 西入 南入 シャーニュウ 返り東 帰り東 サドンデス"
_LAST_HAND_WORDS = (
    "アガリやめ アガリ止め 和了り止め テンパイやめ テンパイ終了 流局止め オーラス ラス親"
)


class GameRules(Model):
    players: Annotated[
        Literal[3, 4],
        about(
            "人数 | Players",
            "1卓で打つ人数です。",
            "How many play at a table.",
            {3: "三人打ち | Three", 4: "四人打ち | Four"},
            trade_words="サンマ 三麻 ヨンマ 四麻 3人打ち 4人打ち",
        ),
    ] = 4
    length: Annotated[
        Literal["east", "east-south"],
        about(
            "ゲームの長さ | Length",
            "東場だけか、南場まで打つかを選びます。",
            "The rounds that are played.",
            {"east": "東風戦 | East only", "east-south": "東南戦 | East and South"},
            trade_words="半荘 ハンチャン 東風 トンプウ 東南",
        ),
    ] = "east-south"
    start_score: Annotated[
        Points,
        about(
            "持ち点 | Starting score",
            "ゲーム開始時の1人の点数です。",
            "Each player's points at the start.",
            unit=POINTS,
            trade_words="持ち点 配給原点 配原 点持ち オカ",
        ),
    ] = 25000
    return_score: Annotated[
        Points,
        about(
            "返し点 | Return score",
            "精算の基準点です。持ち点との差がオカになります。",
            "Results are measured from here; the gap to the start makes the oka.",
            unit=POINTS,
            trade_words="返し 点返し 原点 オカ",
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
            trade_words="トビ 飛び ドボン ハコ割れ 箱割れ ハコテン ブットビ",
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
            trade_words="コールド 点終了 点で終了 打ち切り 天辺 5万5千点 55000点 60000点",
        ),
    ] = None
    extension: Annotated[
        StrictBool,
        about(
            "延長戦（西入） | Extra round",
            "誰も規定の点数に届かなければ、もう1場打ちます。",
            "One more round is played while nobody has the target score.",
            trade_words=_EXTENSION_WORDS,
        ),
    ] = False
    extension_target: Annotated[
        Points | None,
        OrNone,
        about(
            "延長戦の規定点 | Target of the extra round",
            "誰かが届くまで、ラス親は終了もやめもできません。なしなら返し点で、ラス親の制限はありません。",
            "Until someone has it, the last dealer neither ends nor stops. "
            "With none, the return score is the target, and the last dealer is not held.",
            unit=POINTS,
            trade_words=_EXTENSION_WORDS,
            needs=[is_on("game.extension")],
        ),
    ] = None
    extension_wind: Annotated[
        Literal["next", "east"],
        about(
            "延長戦の場風 | Wind of the extra round",
            "返り東は、役も流局時の親も東場と同じです。",
            "East again is East for yaku and for who keeps a draw.",
            {"next": "次の場（南入・西入） | The next wind", "east": "返り東 | East again"},
            trade_words=_EXTENSION_WORDS,
            needs=[is_on("game.extension")],
        ),
    ] = "next"
    sudden_death: Annotated[
        StrictBool,
        about(
            "サドンデス | Sudden death",
            "延長戦で誰かが規定点に届いたら、親の連荘でも終了します。",
            "In the extra round, reaching the target ends the game even if the dealer repeats.",
            trade_words=_EXTENSION_WORDS,
            needs=[is_on("game.extension")],
        ),
    ] = False
    leader_ends: Annotated[
        Literal["always", "with-return-score", "choice", "never"],
        about(
            "ラス親がトップで連荘 | Last dealer repeats in first place",
            "オーラスの親がアガリかテンパイでトップになったときの扱いです。",
            "What follows when the last dealer leads after a win or tenpai.",
            {
                "always": "終了 | The game ends",
                "with-return-score": "返し点以上なら終了 | Ends with the return score",
                "choice": "終了か続行かを選べる | The dealer may stop or play on",
                "never": "続行 | Play goes on",
            },
            trade_words=f"{_LAST_HAND_WORDS} トップ続行 トップ終了 強制終了",
        ),
    ] = "always"
    stop_places: Annotated[
        tuple[Literal[2, 3, 4], ...],
        about(
            "やめを選べる着順 | Last dealer may stop when",
            "連荘したラス親が、終了か続行かを選べる着順です。",
            "The places from which a repeating last dealer may choose to stop.",
            {2: "2着 | 2nd", 3: "3着 | 3rd", 4: "4着 | 4th"},
            trade_words=_LAST_HAND_WORDS,
        ),
    ] = ()
    stop_on_tenpai: Annotated[
        StrictBool,
        about(
            "テンパイやめ | Stop after tenpai",
            "アガリだけでなく、テンパイ連荘でもやめを選べます。",
            "The choice also follows a tenpai draw, not only a win.",
            trade_words=_LAST_HAND_WORDS,
            needs=[is_on("game.stop_places"), is_one_of("game.leader_ends", "choice")],
        ),
    ] = True

    @property
    def last_deal(self) -> int:
        """The number of times the deal has passed by the last hand, before any extra round."""
        return self.players * (1 if self.length == "east" else 2) - 1

    @property
    def target(self) -> int:
        """The score that someone must reach to avoid or end the extra round."""
        return self.return_score if self.extension_target is None else self.extension_target
