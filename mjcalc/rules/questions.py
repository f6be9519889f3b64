"""The rule editor's guide: questions that tell parlors apart, and the settings that answer them."""

from typing import NamedTuple

from mjcalc.i18n import Words


class Question(NamedTuple):
    words: Words
    keys: tuple[str, ...]


def _ask(japanese: str, english: str, **names: str) -> Question:
    """A question whose settings are given as `section="name name"`."""
    keys = (f"{section}.{name}" for section, listed in names.items() for name in listed.split())
    return Question(Words(japanese, english), tuple(keys))


QUESTIONS = (
    _ask(
        "何人打ちで、東風戦ですか、東南戦ですか？",
        "How many play, and for how long?",
        game="players length",
    ),
    _ask(
        "何点持ちの何点返しですか？",
        "What are the starting and return scores?",
        game="start_score return_score",
    ),
    _ask(
        "順位ウマはいくつですか？",
        "What is the uma?",
        settlement="uma low_second_below low_second_uma by_place_only",
    ),
    _ask(
        "トビで終了しますか？　トビ賞はありますか？",
        "Does a bust end the game, and with a prize?",
        game="bust",
        settlement="bust_prize",
        chips="bust",
    ),
    _ask(
        "箱下、100点単位、同点はどう精算しますか？",
        "How are low scores, hundreds and ties settled?",
        settlement="lowest_score rounding ties",
    ),
    _ask(
        "点数での終了や、延長はありますか？",
        "Can the game end early, or run on?",
        game="ends_at extension extension_target extension_wind sudden_death",
    ),
    _ask(
        "オーラスのアガリやめはどうしますか？",
        "When may the last dealer stop?",
        game="leader_ends stop_places stop_on_tenpai",
    ),
    _ask(
        "流局したら、親とノーテン罰符はどうなりますか？",
        "What follows a draw?",
        draws="dealer_keeps_east dealer_keeps_south noten_total",
    ),
    _ask(
        "アリアリですか？",
        "Are open tanyao and atozuke allowed?",
        yaku="open_tanyao luck_alone pinfu_tsumo ippatsu ura",
    ),
    _ask(
        "符計算と切り上げ満貫はありますか？",
        "Are fu counted, and is 7700 mangan?",
        payments="fu round_up_mangan",
        yaku="double_wind_fu",
    ),
    _ask(
        "積み棒とツモの払い方は？",
        "What do honba and a tsumo pay?",
        payments="honba_ron honba_tsumo method tsumo_bonus tsumo_table",
    ),
    _ask(
        "ダブロンはありますか？",
        "Can several players win at once?",
        wins="head_bump multi_ron_honba multi_ron_repeat",
    ),
    _ask(
        "途中流局と流しはありますか？",
        "Are there abortive draws and nagashi?",
        draws="aborts abort_passes_deal nagashi nagashi_value",
    ),
    _ask(
        "数え役満やダブル役満はありますか？",
        "Are there counted and double yakuman?",
        payments="counted_yakuman_from yakuman_mangans yakuman_add_up yakuman_cap",
        yaku="double_yakuman",
    ),
    _ask("人和はありますか？", "Does renhou count?", yaku="renhou renhou_han"),
    _ask(
        "ローカル役はありますか？",
        "Are there local yaku?",
        yaku="local_yakuman sanrenkou sanfon shousharin terminal_pairs riichi_alone_han "
        "four_alike_pairs chanta junchan",
    ),
    _ask("パオはありますか？", "Is anyone ever liable?", wins="pao pao_yakuman fed_kan_pays"),
    _ask(
        "リーチの条件は？　オープンはありますか？",
        "What does riichi need, and can it be open?",
        riichi="needs_stake least_score open_stake open_limit open_ron_is_yakuman "
        "open_yakuman_in_multi_ron",
        yaku="open_riichi",
    ),
    _ask(
        "赤牌や特殊な牌は入っていますか？",
        "Which tiles are in the set?",
        tiles="red_fives red_fives_by_suit special wild wild_name flowers north_dora north_yakuhai",
    ),
    _ask(
        "祝儀は何につきますか？",
        "What earns chips?",
        chips="ippatsu ura red red_when_open blue gold north wild yakuman_ron yakuman_tsumo",
    ),
    _ask(
        "割れ目、焼き鳥、二翻縛りはありますか？",
        "Are there wareme, yakitori or a two-han minimum?",
        payments="wareme",
        settlement="yakitori",
        wins="two_han_from",
    ),
    _ask(
        "チョンボはいくら払いますか？",
        "What does a chombo cost?",
        fouls="result_deduction dealer_pays_each other_pays_dealer other_pays_other "
        "dealer_chombo_passes other_chombo_passes",
    ),
    _ask(
        "誤ポンなどの罰符はいくらですか？",
        "What does a minor foul cost?",
        fouls="penalty penalty_to",
    ),
    _ask("ゲーム代はいくらですか？", "What are the fees?", fees="game_fee top_fee"),
)
