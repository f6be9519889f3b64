"""The `replay` and `hand` commands, which score records without a ledger."""

from collections.abc import Callable
from functools import lru_cache
from typing import IO, Any

import click

from mjcalc.commands.common import file_argument, folder_of, json_option, print_json
from mjcalc.documents import narration
from mjcalc.documents.figures import Money, Tenths
from mjcalc.documents.model import Grid
from mjcalc.documents.papers import hand_sheet
from mjcalc.documents.papers.slip import chips_cell, place_cell, result_cell, score_cell
from mjcalc.documents.plain import grid_text
from mjcalc.game.reading import read_entries
from mjcalc.game.record import GameRecord, HandQuestion
from mjcalc.game.replay import Game, replay
from mjcalc.game.settlement import Settlement
from mjcalc.game.state import WINDS
from mjcalc.hand.names import yaku_name
from mjcalc.hand.scoring import score_hand
from mjcalc.i18n import _
from mjcalc.refusal import Refusal
from mjcalc.rules.files import load_profile
from mjcalc.rules.profile import Profile


@lru_cache(maxsize=64)
def _profile(file: IO[bytes], reference: str) -> Profile:
    return load_profile(reference, folder_of(file, reference))


def _answer_each(
    file: IO[bytes], as_json: bool, answer: Callable[[Any], dict[str, Any] | str]
) -> None:
    """Print an answer for each record, going on after a refused one. Exit with 1 if any was."""
    refused = answered = False
    for entry in read_entries(file):
        answered = True
        echoed = (
            {"id": entry.value["id"]}
            if isinstance(entry.value, dict) and isinstance(entry.value.get("id"), str | int)
            else {}
        )
        try:
            result = answer(entry.data())
        except Refusal as refusal:
            refused = True
            message = str(refusal.within(entry.place))
            if as_json:
                print_json(echoed | {"error": {"event": refusal.event, "message": message}})
            else:
                click.echo(message, err=True)
        else:
            if isinstance(result, str):
                click.echo(result + "\n")
            else:
                print_json(echoed | result)
    if not answered:
        click.echo(_("The file holds no record."), err=True)
    if refused:
        raise click.exceptions.Exit(1)


def _fees(record: GameRecord, game: Game, settlement: Settlement) -> tuple[list[int], list[int]]:
    """Return each seat's game fee and top fee, at the record's own prices if it has them."""
    fees = game.profile.fees
    prices = [(fees.game_fee or 0, fees.top_fee or 0)] * len(settlement)
    if record.seats and len(record.seats) == len(settlement):
        prices = [(seat.fee, seat.top_fee) for seat in record.seats]
    return [fee for fee, _top in prices], [
        top if seat.top else 0 for (_fee, top), seat in zip(prices, settlement, strict=True)
    ]


def _game_json(record: GameRecord, game: Game) -> dict[str, Any]:
    state, settlement = game.state, game.settlement
    answer = {
        "scores_after": [step.after.scores for step in game.steps],
        "chips": state.chips,
        "finished": state.finished,
        "next": None,
        "settlement": None,
    }
    if settlement is None:
        following = {"wind": WINDS[state.round], "hand": state.dealer + 1, "dealer": state.dealer}
        return answer | {
            "next": following | {"honba": state.honba, "pot": state.pot, "may_stop": state.may_stop}
        }
    fees, top_fees = _fees(record, game, settlement)
    figures = {
        "scores": None if state.order else [seat.score for seat in settlement],
        "ranks": [seat.rank for seat in settlement],
        "points": [Tenths(seat.points).exact for seat in settlement if seat.points is not None]
        or None,
        "fees": fees,
        "top_fees": top_fees,
    }
    return answer | {"chips": [seat.chips for seat in settlement], "settlement": figures}


def _game_text(record: GameRecord, game: Game) -> str:
    given = dict(enumerate(record.players or ()))
    names = [
        given.get(seat) or _("seat {number}").format(number=seat) for seat in game.profile.seats
    ]
    parts = [
        f"{record.id or ''} {game.profile.title}".strip(),
        grid_text(narration.hands_grid(game, names)),
    ]
    if settlement := game.settlement:
        rows = [
            (
                place_cell(seat),
                name,
                score_cell(seat),
                result_cell(seat),
                chips_cell(seat),
                Money(fee),
                Money(top_fee),
            )
            for name, seat, fee, top_fee in zip(
                names, settlement, *_fees(record, game, settlement), strict=True
            )
        ]
        heads = (
            _("Place"),
            _("Name"),
            _("Score"),
            _("Result"),
            _("Chips"),
            _("Game fee"),
            _("Top chip"),
        )
        parts.append(grid_text(Grid(rows, heads)))
    else:
        pot = _("pot {points}").format(points=game.state.pot)
        parts.append(f"→ {narration.hand_name(game.state)}  {pot}")
    return "\n\n".join(parts)


@click.command("replay")
@file_argument
@json_option
def replay_command(file: IO[bytes], as_json: bool) -> None:
    """Score the game records in FILE (- is standard input)."""

    def answer(data: Any) -> dict[str, Any] | str:
        record = GameRecord.parse(data)
        game = replay(
            record.own_rules() or _profile(file, record.profile), record.events, record.previous_top
        )
        return _game_json(record, game) if as_json else _game_text(record, game)

    _answer_each(file, as_json, answer)


@click.command("hand")
@file_argument
@json_option
def hand_command(file: IO[bytes], as_json: bool) -> None:
    """Score the hands in FILE (- is standard input) from their tiles."""

    def answer(data: Any) -> dict[str, Any] | str:
        question = HandQuestion.parse(data)
        profile, situation = _profile(file, question.profile), question.situation
        value = score_hand(question.hand, situation, profile)
        if not as_json:
            lines = [
                grid_text(hand_sheet.yaku_grid(value)),
                hand_sheet.fu_words(value, profile),
                hand_sheet.verdict(value, situation, profile),
                hand_sheet.chips_words(value, situation, profile),
            ]
            return "\n".join(filter(None, [question.id, *lines]))
        return {
            "han": value.han,
            "fu": value.fu,
            "yakuman": value.worth.yakuman,
            "yaku": [
                {"id": yaku.id, "name": yaku_name(yaku.id), "han": yaku.han} for yaku in value.yaku
            ],
            "chips": value.all_chips(situation.tsumo, profile),
            "pays": hand_sheet.pays(value.worth, situation.is_dealer, situation.tsumo, profile),
        }

    _answer_each(file, as_json, answer)
