"""Checks for settings that are each valid but contradict one another."""

from collections import Counter
from collections.abc import Iterator, Sequence
from itertools import pairwise
from typing import TYPE_CHECKING, NamedTuple

from mjcalc.refusal import Refusal
from mjcalc.rules.sections.tiles import FIVES

if TYPE_CHECKING:
    from mjcalc.rules.profile import Profile

_PLAYERS = "game.players"
_LIMIT_VALUES = (8000, 12000, 16000, 24000, 32000)
_RON_VALUES = {
    "flat-30": (1000, 2000, 4000, *_LIMIT_VALUES),
    "counted": (*range(1000, 8000, 1000), *_LIMIT_VALUES),
}


class Clash(NamedTuple):
    """A contradiction between the settings `key` and `other`."""

    key: str
    other: str
    """The other setting's key, or "" if `key` is at fault alone."""
    refusal: Refusal


def contradictions(rules: "Profile") -> Iterator[Clash]:
    for check in (_scores, _umas, _payments, _limits, _draws, _tiles, _wild):
        yield from check(rules)


def _scores(rules: "Profile") -> Iterator[Clash]:
    game, start = rules.game, "game.start_score"
    if game.start_score == 0:
        yield Clash(start, "", Refusal("The starting score must be above 0."))
    if game.return_score < game.start_score:
        cause = Refusal("The return score is below the starting score.")
        yield Clash("game.return_score", start, cause)
    if game.ends_at is not None and game.ends_at <= game.start_score:
        cause = Refusal("The game would end at once: this must be above the starting score.")
        yield Clash("game.ends_at", start, cause)
    if game.extension and game.extension_target is not None and game.target <= game.start_score:
        cause = Refusal("Someone always has this score, so there would be no extra round.")
        yield Clash("game.extension_target", start, cause)
    if (rules.riichi.least_score or 0) > game.start_score:
        cause = Refusal("Nobody could declare riichi in the first hand.")
        yield Clash("riichi.least_score", start, cause)
    if (rules.settlement.lowest_score or 0) > 0:
        cause = Refusal("The lowest score settled must be 0 or less.")
        yield Clash("settlement.lowest_score", "", cause)
    if any(place > game.players for place in game.stop_places):
        yield Clash("game.stop_places", _PLAYERS, Refusal("Three players have no fourth place."))


def _umas(rules: "Profile") -> Iterator[Clash]:
    settlement, players = rules.settlement, rules.game.players
    yield from _uma("settlement.uma", settlement.uma, players)
    if settlement.low_second_below is not None:
        yield from _uma("settlement.low_second_uma", settlement.low_second_uma, players)
    if settlement.floater_score is None:
        return
    key, counts = "settlement.floater_uma", [row[0] for row in settlement.floater_uma]
    if settlement.low_second_below is not None:
        cause = Refusal("Only one of the two can choose the uma.")
        yield Clash("settlement.floater_score", "settlement.low_second_below", cause)
    for count, *uma in settlement.floater_uma:
        if not 0 <= count <= players:
            yield Clash(key, _PLAYERS, Refusal("There cannot be {count} floaters.", count=count))
        if counts.count(count) > 1:
            cause = Refusal("The table needs exactly one row for {value}.", value=count)
            yield Clash(key, "", cause)
        yield from _uma(key, uma, players)


def _uma(key: str, uma: Sequence[int], players: int) -> Iterator[Clash]:
    if len(uma) != players:
        cause = Refusal("The uma needs {players} values, one for each place.", players=players)
        yield Clash(key, _PLAYERS, cause)
    elif list(uma) != sorted(uma, reverse=True):
        yield Clash(key, "", Refusal("A lower place cannot get more uma than a higher one."))


def _payments(rules: "Profile") -> Iterator[Clash]:
    payments, key = rules.payments, "payments.tsumo_table"
    if payments.method in ("table", "split-absent") and rules.game.players != 3:
        yield Clash("payments.method", _PLAYERS, Refusal("These payments are for three players."))
    if payments.method != "table":
        return
    rows = [row[0] for row in payments.tsumo_table]
    needed = _RON_VALUES[payments.fu]
    for value in (*needed, _LIMIT_VALUES[0] * payments.yakuman_mangans):
        if rows.count(value) > 1 or (value in needed and value not in rows):
            cause = Refusal("The table needs exactly one row for {value}.", value=value)
            yield Clash(key, "payments.method", cause)
    for ron, other, dealer in payments.tsumo_table:
        if other + dealer < ron:
            cause = Refusal("The shares for {value} add up to less than that.", value=ron)
            yield Clash(key, "payments.method", cause)


def _limits(rules: "Profile") -> Iterator[Clash]:
    names = ("haneman", "baiman", "sanbaiman", "counted_yakuman")
    for lower, higher in pairwise(f"payments.{name}_from" for name in names):
        if (han := rules.value(higher)) and han <= rules.value(lower):
            yield Clash(higher, lower, Refusal("A higher limit needs more han than a lower one."))


def _draws(rules: "Profile") -> Iterator[Clash]:
    draws, players = rules.draws, rules.game.players
    step = 600 if players == 4 else 200  # any number of players can share it in hundreds
    if draws.noten_total % step:
        cause = Refusal("To split evenly, this must be a multiple of {step}.", step=step)
        yield Clash("draws.noten_total", _PLAYERS, cause)
    if players == 3 and {"four-winds", "four-riichi", "triple-ron"} & set(draws.aborts):
        cause = Refusal("Four winds, four riichi and triple ron need four players.")
        yield Clash("draws.aborts", _PLAYERS, cause)


def _tiles(rules: "Profile") -> Iterator[Clash]:
    tiles, players, key = rules.tiles, rules.game.players, "tiles.special"
    reds_key = "tiles.red_fives_by_suit" if tiles.red_fives_by_suit else "tiles.red_fives"
    if players == 4 and tiles.north_dora != "off":
        cause = Refusal("North is extracted only with three players.")
        yield Clash("tiles.north_dora", _PLAYERS, cause)
    if len(tiles.reds) != len(FIVES):
        yield Clash(reds_key, "", Refusal("Give a count for each suit, with 0 for none."))
    copies: Counter[str] = Counter()
    for colour, code, count in tiles.coloured:
        copies[code] += count
        if players == 3 and code[1] == "m" and code[0] not in "19":
            yield Clash(key, _PLAYERS, Refusal("A three-player set has no {tile}.", tile=code))
        if colour == "red" and code in FIVES:
            yield Clash(key, reds_key, Refusal("Red fives have a setting of their own."))
    reds = dict(zip(FIVES, tiles.reds, strict=False))
    for code, count in copies.items():
        if count + reds.get(code, 0) % 4 > 4:
            cause = Refusal("The set would have more than four of {tile}.", tile=code)
            yield Clash(key, reds_key if code in FIVES else "", cause)


def _wild(rules: "Profile") -> Iterator[Clash]:
    if rules.tiles.wild == "open-riichi" and rules.riichi.open_stake is None:
        yield Clash("tiles.wild", "riichi.open_stake", Refusal("These rules have no open riichi."))
    if rules.tiles.wild == "ippatsu" and not rules.yaku.ippatsu:
        yield Clash("tiles.wild", "yaku.ippatsu", Refusal("These rules have no ippatsu."))
