"""A game as a phone shows it: its pads, its result, and what an entry would do to it."""

from functools import lru_cache

from pydantic import StrictBool

from mjcalc.desk.desk import Desk
from mjcalc.desk.games.actions.entering import AnyEvent
from mjcalc.desk.games.actions.settling import with_result
from mjcalc.desk.games.amending import account_changes
from mjcalc.desk.games.drafts.paying_draft import PayingDraft
from mjcalc.desk.games.wrong_total import mend
from mjcalc.desk.records import GameResult, StoredGame
from mjcalc.documents import narration
from mjcalc.documents.figures import Signed, shown
from mjcalc.documents.papers.slip import (
    chip_causes,
    chips_cell,
    place_cell,
    result_cell,
    score_cell,
)
from mjcalc.documents.total_note import total_note
from mjcalc.game.events import Event, Final
from mjcalc.game.record import Key
from mjcalc.game.replay import Game
from mjcalc.game.settlement import places_give_points
from mjcalc.i18n import _
from mjcalc.phones.money import Json, change_words, fee_json
from mjcalc.phones.names import Names
from mjcalc.points.units import score_unit
from mjcalc.points.worth import MANGAN_HAN, fu_choices, limit_han
from mjcalc.refusal import Refusal
from mjcalc.rules.profile import Profile
from mjcalc.validation import Model


@lru_cache(maxsize=32)
def pad(profile: Profile) -> Json:
    """Return what the phone's entry pads need to know of these rules."""
    rules, game = profile.payments, profile.game
    limits = limit_han(rules).items()
    has_prize = (profile.settlement.bust_prize or profile.chips.bust) and game.bust != "never"
    return {
        "han": [
            *([han, _("{han} han").format(han=han)] for han in range(1, MANGAN_HAN)),
            *(
                [han, _("Counted") if limit == "yakuman" else narration.limit_name(limit)]
                for limit, han in limits
            ),
        ],
        "fu": fu_choices(profile),
        "fu_below": MANGAN_HAN,
        "total": game.start_score * game.players,
        "unit": score_unit(profile),
        "bust_below": int(game.bust == "zero-or-less") if has_prize else None,
        "open_riichi": profile.riichi.open_stake is not None,
        "wareme": bool(rules.wareme),
        "yakitori": bool(profile.settlement.yakitori),
        "places_give_points": places_give_points(profile),
    }


def result_json(result: GameResult, game: Game, names: Names) -> Json:
    cells = (score_cell, result_cell, chips_cell)
    return {
        "rows": [
            [
                place_cell(seat.standing),
                names.of_visit(seat.visit),
                *(shown(cell(seat.standing)) for cell in cells),
            ]
            for seat in result.by_place
        ],
        "places": [place_cell(result.seats[seat].standing) for seat in result.stored.by_chair],
        "added_chips": chip_causes(game, names.of_seats(result.stored)),
        "total_note": total_note(game, names.of_seats(result.stored)),
    }


def _fees(desk: Desk, result: GameResult, game: Game) -> list[Json]:
    """Return what settling as `game` would collect from each chair."""
    payers = PayingDraft(desk).paying(result.stored, game).payers
    cleared = {each.visit: each.cleared_by for each in (*result.seats, *result.former_payers)}
    return [
        fee_json(payers[seat].due, cleared[payers[seat].visit]) for seat in result.stored.by_chair
    ]


class _Trial(Model):
    """A request to preview an event, or without one the settlement of a game that has ended."""

    game: Key
    event: AnyEvent | None = None
    amends: StrictBool = False
    """Whether the event replaces the game's result."""

    def played(self, stored: StoredGame) -> Game:
        if self.amends and isinstance(self.event, Final):
            return with_result(stored, self.event)
        return stored.game.then(self.event) if self.event else stored.game


def _mending(desk: Desk, stored: StoredGame, event: Event | None) -> Json | None:
    """Return what organisers would do, if the event is a competition's slip with a wrong total."""
    if not (isinstance(event, Final) and event.scores and desk.competitions.of_game(stored.id)):
        return None
    is_as_typed = len(event.scores) == len(stored.seats) and not (event.short or event.surplus)
    if not (mended := mend(event.scores, event.pot, stored.profile) if is_as_typed else None):
        return None
    chair = None if mended.surplus_from is None else stored.by_chair.index(mended.surplus_from)
    return {"offer": mended.offer, "short": mended.short, "surplus": mended.surplus, "chair": chair}


def effect(desk: Desk, data: object) -> Json:
    """Return what an event would do to its game, without booking it. Lists are by chair."""
    try:
        trial = _Trial.parse(data)
    except Refusal as refusal:
        raise refusal.at_field("") from None  # a JSON key's name means nothing to a clerk
    stored, names = desk.games.by_uid(trial.game), Names(desk)
    players = names.of_seats(stored)
    try:
        game = trial.played(stored)
    except Refusal as refusal:
        if mending := _mending(desk, stored, trial.event):
            return {"error": {"code": refusal.code, "message": refusal.cause()}, "mending": mending}
        raise refusal.naming(players) from None
    said: Json = {"ok": True}
    if trial.event:
        step = game.steps[-1]
        said["words"] = [
            narration.headline(step, players),
            *narration.details(step, players),
            narration.chips_moved(step, players),
        ]
        deltas = (step.deltas[seat] for seat in stored.by_chair)
        said["deltas"] = [str(Signed(delta)) if delta else "" for delta in deltas]
    if game.state.finished:
        result = desk.games.charged(stored, game)
        said["result"] = result_json(result, game, names)
        if trial.amends:
            changes = account_changes(desk, stored, game)
            said["changes"] = [[names.of_visit(each.visit), change_words(each)] for each in changes]
        elif not stored.outcomes:
            said["fees"] = _fees(desk, result, game)
    return said
