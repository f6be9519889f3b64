"""Settings that are each valid but contradict one another."""

from collections.abc import Iterator

from mjcalc.refusal import Refusal
from mjcalc.rules.sections.draws import DrawRules
from mjcalc.rules.sections.game import GameRules
from mjcalc.rules.sections.payments import PaymentRules
from mjcalc.rules.sections.riichi import RiichiRules
from mjcalc.rules.sections.settlement import SettlementRules
from mjcalc.rules.sections.tiles import TileRules

_LIMIT_VALUES = (8000, 12000, 16000, 24000, 32000)
_RON_VALUES = {
    "flat-30": (1000, 2000, 4000, *_LIMIT_VALUES),
    "counted": (*range(1000, 8000, 1000), *_LIMIT_VALUES),
}


def contradictions(
    game: GameRules,
    payments: PaymentRules,
    draws: DrawRules,
    settlement: SettlementRules,
    tiles: TileRules,
    riichi: RiichiRules,
) -> Iterator[Refusal]:
    yield from _scores(game, settlement)
    yield from _uma("settlement.uma", settlement.uma, game.players)
    if settlement.low_second_below is not None:
        yield from _uma("settlement.low_second_uma", settlement.low_second_uma, game.players)
    yield from _payments(payments, game.players)
    yield from _draws(draws, game.players)
    yield from _tiles(tiles, riichi, game.players)


def _scores(game: GameRules, settlement: SettlementRules) -> Iterator[Refusal]:
    if game.start_score == 0:
        yield Refusal("The starting score must be above 0.").at_field("game.start_score")
    if game.return_score < game.start_score:
        yield Refusal("The return score is below the starting score.").at_field("game.return_score")
    if game.ends_at is not None and game.ends_at <= game.start_score:
        yield Refusal(
            "The game would end at once: this must be above the starting score."
        ).at_field("game.ends_at")
    if (settlement.lowest_score or 0) > 0:
        yield Refusal("The lowest score settled must be 0 or less.").at_field(
            "settlement.lowest_score"
        )
    if any(place > game.players for place in game.stop_places):
        yield Refusal("Three players have no fourth place.").at_field("game.stop_places")


def _uma(key: str, uma: tuple[int, ...], players: int) -> Iterator[Refusal]:
    if len(uma) != players:
        yield Refusal(
            "The uma needs {players} values, one for each place.", players=players
        ).at_field(key)
    elif sum(uma):
        yield Refusal("The uma sums to {total}, not to 0.", total=sum(uma)).at_field(key)
    elif list(uma) != sorted(uma, reverse=True):
        yield Refusal("A lower place cannot get more uma than a higher one.").at_field(key)


def _payments(payments: PaymentRules, players: int) -> Iterator[Refusal]:
    if payments.method in ("table", "split-absent") and players != 3:
        yield Refusal("These payments are for three players.").at_field("payments.method")
    if payments.method != "table":
        return
    rows = [row[0] for row in payments.tsumo_table]
    for value in _RON_VALUES[payments.fu]:
        if rows.count(value) != 1:
            yield Refusal("The table needs exactly one row for {value}.", value=value).at_field(
                "payments.tsumo_table"
            )
    for ron, other, dealer in payments.tsumo_table:
        if other + dealer < ron:
            yield Refusal("The shares for {value} add up to less than that.", value=ron).at_field(
                "payments.tsumo_table"
            )


def _draws(draws: DrawRules, players: int) -> Iterator[Refusal]:
    step = 600 if players == 4 else 200
    if draws.noten_total % step:
        yield Refusal("To split evenly, this must be a multiple of {step}.", step=step).at_field(
            "draws.noten_total"
        )
    if players == 3 and {"four-winds", "four-riichi", "triple-ron"} & set(draws.aborts):
        yield Refusal("Four winds, four riichi and triple ron need four players.").at_field(
            "draws.aborts"
        )


def _tiles(tiles: TileRules, riichi: RiichiRules, players: int) -> Iterator[Refusal]:
    if players == 4 and tiles.north_dora != "off":
        yield Refusal("North is extracted only with three players.").at_field("tiles.north_dora")
    if players == 3 and any(name.endswith("m") for name in tiles.special):
        yield Refusal("A three-player set has no 5m.").at_field("tiles.special")
    for five in ("5m", "5p", "5s"):
        coloured = sum(name.endswith(five) for name in set(tiles.special))
        if tiles.red_fives < 4 < tiles.red_fives + coloured:
            yield Refusal("The set would have more than four of {tile}.", tile=five).at_field(
                "tiles.special"
            )
    if tiles.wild == "open-riichi" and riichi.open_stake is None:
        yield Refusal("These rules have no open riichi.").at_field("tiles.wild")
