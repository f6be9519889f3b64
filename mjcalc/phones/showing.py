"""The JSON that a phone shows: the floor, people, and an event's effect. Figures are text."""

from collections.abc import Sequence
from functools import lru_cache
from typing import Any

from pydantic import StrictBool

from mjcalc.desk.desk import Desk
from mjcalc.desk.floor.next_move import Floor
from mjcalc.desk.floor.table_words import call_name, latest_words, table_state
from mjcalc.desk.floor.tables import TableStatus
from mjcalc.desk.games.actions.entering import AnyEvent
from mjcalc.desk.games.actions.settling import with_result
from mjcalc.desk.games.amending import account_changes
from mjcalc.desk.games.drafts.added_chips import chips_to_leave_out
from mjcalc.desk.games.drafts.result_draft import winless_so_far
from mjcalc.desk.records import GameResult, Person, StoredGame, Visit
from mjcalc.documents import narration
from mjcalc.documents.figures import Money, Signed, duration, shown
from mjcalc.documents.papers.slip import (
    chip_causes,
    chips_cell,
    place_cell,
    result_cell,
    score_cell,
)
from mjcalc.game.events import Final
from mjcalc.game.record import Key
from mjcalc.game.replay import Game
from mjcalc.game.settlement import places_give_points
from mjcalc.i18n import _
from mjcalc.phones.amounts import change_words, payer_names
from mjcalc.points.units import score_unit
from mjcalc.points.worth import MANGAN_HAN, fu_choices, limit_han
from mjcalc.refusal import Refusal
from mjcalc.rules.profile import Profile
from mjcalc.validation import Model

Json = dict[str, Any]
PEOPLE_LISTED = 30


def floor(desk: Desk) -> Json:
    statuses, rule_sets, shop = desk.tables.statuses(), desk.management.rule_sets(), desk.shop
    lobby = desk.lobby.beside(statuses)
    owed, floor = desk.till.owed(), Floor(statuses, lobby, rule_sets, desk.state.now())
    waiting = [
        _person(each.person, lobby.marked)
        | {
            "rules": list(each.rule_sets),
            "for": _(", ").join(rule_sets[id_].title for id_ in each.rule_sets if id_ in rule_sets),
            "time": duration(each.minutes),
        }
        for each in lobby.waiting
    ]
    return {
        "shop": shop.name,
        "entry": shop.entry,
        "tables": [_table(desk, status, owed, floor) for status in statuses],
        "waiting": waiting,
        "rule_sets": [{"id": id_, "title": profile.title} for id_, profile in rule_sets.items()],
        "items": [
            {"name": each.name, "price": str(Money(each.yen))}
            for each in shop.items
            if not each.open_price
        ],
    }


def people(desk: Desk, text: str) -> Json:
    """Return the customers who match `text`, or with no text those likely to be wanted."""
    found = desk.customers.search(text, PEOPLE_LISTED) if text.strip() else desk.visitors.likely()
    marked = desk.admission.marked(found := found[:PEOPLE_LISTED])
    return {"people": [_person(each, marked) | {"number": each.number} for each in found]}


def _person(person: Person, marked: set[int]) -> Json:
    return {"id": person.uid, "name": person.shown, "marked": person.id in marked}


def _table(desk: Desk, status: TableStatus, owed: dict[int, int], floor: Floor) -> Json:
    table, between = status.table, status.is_between_games

    def chair(visit: Visit | None) -> Json | None:
        if visit is None:
            return None
        due = owed.get(visit.person.id, 0)
        return _person(visit.person, floor.lobby.marked) | {
            "call": table.call_of(visit.id),
            "due": str(Money(due)) if due > 0 else "",
        }

    renter = desk.visitors.get(table.rental.visit) if table.rental else None
    names = {visit.id: visit.person.shown for visit in status.players if visit}
    calls = {visit: call_name(table.call_of(visit)) for visit in names}
    return {
        "name": status.name,
        "mark": table.mark,
        "state": table_state(status),
        "flag": floor.flag_of(status),
        "reserved": floor.reserved_words(status.name),
        "time": "" if between else duration(status.minutes),
        "rule_set": table.rule_set,
        "rules": status.profile.title if status.profile and not (table.is_free or renter) else "",
        "free": table.is_free,
        "between": between,
        "first_dealer": table.first_dealer,
        "renter": chair(renter),
        "chairs": [] if renter or table.is_free else list(map(chair, status.players)),
        "game": status.game and _game(desk, status.game, names, calls),
        "to_start": _amounts(desk.tables.to_collect_again(status.name))
        if between and not table.is_free
        else [],
    }


def _amounts(amounts: Sequence[tuple[str, int]]) -> list[list[str]]:
    """Return names and amounts as text. An amount of 0 means that a ticket pays."""
    return [[name, str(Money(yen)) if yen else _("Ticket")] for name, yen in amounts]


def _game(desk: Desk, stored: StoredGame, seated: dict[int, str], calls: dict[int, str]) -> Json:
    names = [seated.get(seat.visit, "") for seat in stored.seats]
    names = names if all(names) else desk.games.names(stored)
    state, last = stored.game.state, stored.events[-1] if stored.events else None
    by_hands = stored.game.until(-1) if isinstance(last, Final) else stored.game
    result = None
    if stored.status == "settled":
        result = _result(desk.games.result(stored), stored.game)
    elif stored.status == "open" and state.finished:
        result = _result(desk.games.expected(stored, stored.game), stored.game)
    seats = [
        {
            "seat": seat,
            "name": names[seat],
            "wind": narration.wind_name(state.wind_of(seat))[:1],
            "dealer": seat == state.dealer,
            "note": _("Stand-in")
            if stored.seats[seat].visit in stored.standing_in
            else calls.get(stored.seats[seat].visit, ""),
            "score": f"{state.scores[seat]:,}".replace("-", "−"),
            "chips": state.chips[seat],
        }
        for seat in stored.by_chair
    ]
    return {
        "id": stored.uid,
        "number": stored.number,
        "step": stored.step,
        "status": "reopened" if stored.status == "open" and stored.outcomes else stored.status,
        "finished": state.finished,
        "has_hands": stored.has_hands,
        "may_stop": state.may_stop,
        "may_undo": len(stored.versions) > 1,
        "may_cancel": not stored.events,
        "pot": state.pot,
        "winless": sorted(winless_so_far(by_hands)),
        "chips_warning": chips_to_leave_out(stored.game),
        "latest": latest_words(stored, names) if last else "",
        "final": last.as_json() if isinstance(last, Final) else None,
        "seats": seats,
        "pad": _pad(stored.profile),
        "result": result,
    }


@lru_cache(maxsize=32)
def _pad(profile: Profile) -> Json:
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


def _result(result: GameResult, game: Game) -> Json:
    cells = (score_cell, result_cell, chips_cell)
    payers = (*result.by_place, *result.former_payers)
    names = payer_names(result)
    cash = [(names[s.visit], yen) for s in payers if (yen := result.to_collect.get(s.visit))]
    tickets = [(names[s.visit], 0) for s in payers if s.ticket and not s.top_fee]
    return {
        "rows": [
            [place_cell(seat.standing), seat.name, *(shown(cell(seat.standing)) for cell in cells)]
            for seat in result.by_place
        ],
        "places": [place_cell(seat.standing) for seat in result.seats],
        "added_chips": chip_causes(game, [seat.name for seat in result.seats]),
        "collect": _amounts(cash and cash + tickets),
        "tickets": _amounts(tickets),
        "fees": _amounts(
            [
                (names[s.visit], yen)
                for s in payers
                if not s.by_staff and (yen := s.fee + s.top_fee - s.by_ticket)
            ]
        ),
    }


class _Trial(Model):
    """A request to preview an event. With `amends`, it replaces the game's result."""

    game: Key
    event: AnyEvent
    amends: StrictBool = False


def effect(desk: Desk, data: object) -> Json:
    """Return what an event would do to its game, without booking it."""
    try:
        trial = _Trial.parse(data)
    except Refusal as refusal:
        raise refusal.at_field("") from None  # a JSON key's name means nothing to a clerk
    stored, event = desk.games.by_uid(trial.game), trial.event
    names = desk.games.names(stored)
    try:
        if trial.amends and isinstance(event, Final):
            game = with_result(stored, event)
        else:
            game = stored.game.then(event)
    except Refusal as refusal:
        raise refusal.naming(names) from None
    step = game.steps[-1]
    result = None
    if game.state.finished:
        result = _result(expected := desk.games.expected(stored, game), game)
        if trial.amends:
            payers, changes = payer_names(expected), account_changes(desk, stored, game)
            lines = [[payers[each.visit], change_words(each)] for each in changes]
            result |= {"collect": [], "changes": lines}
    return {
        "ok": True,
        "words": [
            narration.headline(step, names),
            *narration.details(step, names),
            narration.chips_moved(step, names),
        ],
        "deltas": [str(Signed(delta)) if delta else "" for delta in step.deltas],
        "result": result,
    }
