"""The floor as a phone shows it, and the people who could be seated. Figures are text."""

from mjcalc import __version__
from mjcalc.desk.checkout.ways import way_choices
from mjcalc.desk.core.who import Who
from mjcalc.desk.desk import Desk
from mjcalc.desk.floor.cards import Cards, SeatLine
from mjcalc.desk.floor.marks import Mark, caution_marks, due_marks
from mjcalc.desk.floor.next_move import Floor
from mjcalc.desk.floor.onward import onward
from mjcalc.desk.floor.table_words import latest_words, table_state
from mjcalc.desk.floor.tables import TableStatus
from mjcalc.desk.games.drafts.added_chips import chips_to_leave_out
from mjcalc.desk.games.drafts.paying_draft import first_way
from mjcalc.desk.games.drafts.result_draft import winless_so_far
from mjcalc.desk.records import Person, StoredGame, Visit, search_key
from mjcalc.documents import narration
from mjcalc.documents.competitions.names import league_words
from mjcalc.documents.figures import Count, Money, duration
from mjcalc.game.events import Final
from mjcalc.i18n import _
from mjcalc.phones.game import pad, result_json
from mjcalc.phones.money import Json, fee_json, marks_json
from mjcalc.phones.names import Names

PEOPLE_LISTED = 30


def floor(desk: Desk) -> Json:
    return _FloorView(desk).json()


class _FloorView:
    def __init__(self, desk: Desk) -> None:
        statuses = desk.tables.statuses()
        self._desk, self._names, self._dues = desk, Names(desk), desk.till.owed()
        self._floor = Floor.around(statuses, desk.state)
        self._ways = desk.visitors.ways_of(self._names.present)
        known, awaiting = desk.lobby.known_at(statuses), desk.games.awaiting_settlement()
        # What is owed is sent apart from the other marks, so that the page can hide it offline.
        self._cards = Cards(self._floor, known, {}, awaiting, by_hands=False)

    def json(self) -> Json:
        shop, floor = self._desk.shop, self._floor
        return {
            "version": __version__,
            "as_of": self._desk.state.rows_booked,
            "shop": shop.name,
            "collects_before": shop.collect == "before",
            "ways": [{"way": way, "name": name} for way, name in way_choices(shop).items()],
            "tables": list(map(self._table, floor.statuses)),
            "waiting": [self._waiting(each.person, each.minutes) for each in floor.lobby.waiting],
            "rule_sets": [{"id": id_, "title": own.title} for id_, own in floor.rule_sets.items()],
            "items": [
                {"name": each.name, "yen": each.yen, "price": str(Money(each.yen))}
                for each in shop.items
                if not each.open_price
            ],
        }

    def _waiting(self, person: Person, minutes: int) -> Json:
        floor, wanted = self._floor, self._floor.wanted_by(person)
        titles = (floor.rule_sets[id_].title for id_ in wanted if id_ in floor.rule_sets)
        suiting = [s for s in floor.statuses if s.is_between_games and floor.chairs_for(person, s)]

        def offer(status: TableStatus) -> Json:
            state = _("Free") if status.table.is_free else ""
            words = _("To {table}").format(table=status.name)
            return {"name": status.name, "words": f"{words} {state}{floor.flag_of(status)}".strip()}

        return {
            "id": person.uid,
            "name": self._names.of(person),
            "marks": marks_json(caution_marks(person.id in floor.lobby.marked)),
            "about": f"{_(', ').join(titles)} {duration(minutes)}",
            "rules": wanted,
            "is_seated": floor.seat_of(person) is not None,
            "tables": list(map(offer, sorted(suiting, key=lambda status: status.table.is_free))),
        }

    def _table(self, status: TableStatus) -> Json:
        table, card, renter = status.table, self._cards.of(status), status.renter
        is_open = not (table.is_free or renter)
        lines = zip(status.players, card.seats, strict=True) if is_open else ()
        chairs = [self._chair(status, v, line) if v and line else None for v, line in lines]
        notes = card.notes
        if is_open and status.is_between_games and status.vacant:
            notes = (Mark(card.state_words, "notice"), *notes)
        return {
            "name": status.name,
            "mark": table.mark,
            "state": table_state(status),
            "notes": marks_json(notes),
            "reserved": self._floor.reserved_words(status.name),
            "time": "" if status.is_between_games else duration(status.minutes),
            "rule_set": table.rule_set,
            "rules": card.about,
            "free": table.is_free,
            "between": status.is_between_games,
            "next_dealer": self._desk.tables.next_dealer(table) if status.is_between_games else 0,
            "in_tournament": status.tournament is not None,
            "leagues": self._leagues(status),
            "renter": renter and self._person(renter),
            "chairs": chairs,
            "game": status.game and self._game(status, status.game, chairs),
        }

    def _leagues(self, status: TableStatus) -> list[tuple[str, str]]:
        if not (status.is_between_games and status.players and all(status.players)):
            return []
        players = [visit.person.id for visit in status.players if visit]
        leagues = self._desk.competitions.leagues_for(status.table.rule_set, players)
        return [(league_words(terms), uid) for uid, terms in leagues.items()]

    def _person(self, person: Person) -> Json:
        dues = marks_json(due_marks(self._dues.get(person.id, 0)))
        return {"id": person.uid, "name": self._names.of(person), "marks": [], "dues": dues}

    def _chair(self, status: TableStatus, visit: Visit, line: SeatLine) -> Json:
        shown = self._person(visit.person) | {
            "marks": marks_json(line.marks),
            "games": line.corner,
            "call": status.table.call_of(visit.id),
        }
        if status.is_between_games:
            taken = self._desk.tables.to_collect(status.table.rule_set, Who.of(visit.person))
            shown["fee"] = fee_json(taken.yen, taken.cleared_by) if taken else fee_json(0, "")
            shown["way"] = self._ways[visit.id]
            shown["is_leaving"] = visit in onward(status, self._dues, is_reserved=False).leavers
        return shown

    def _game(self, status: TableStatus, stored: StoredGame, chairs: list[Json | None]) -> Json:
        games, names, game = self._desk.games, self._names, stored.game
        state, last = game.state, stored.events[-1] if stored.events else None
        winless = winless_so_far(game.until(-1) if isinstance(last, Final) else game)
        result = None
        if stored.status == "settled":
            result = result_json(games.result(stored), game, names)
        elif stored.status == "open" and state.finished:
            result = result_json(games.charged(stored, game), game, names)

        def seat_json(seat: int, sitter: Json | None) -> Json:
            held, calls = stored.seats[seat], status.table.finishing()
            other_due = self._dues.get(names.person_of(held.payer).id, 0)
            return (sitter or self._person(names.person_of(held.visit))) | {
                "seat": seat,
                "wind": narration.wind_name(state.wind_of(seat))[:1],
                "dealer": seat == state.dealer,
                "score": str(Count(state.scores[seat])),
                "chips": state.chips[seat],
                "winless": seat in winless,
                "payer": names.of_visit(held.payer),
                "way": first_way(self._ways.get(held.payer), calls.get(held.payer), other_due),
            }

        return {
            "id": stored.uid,
            "step": stored.step,
            "status": "reopened" if stored.status == "open" and stored.outcomes else stored.status,
            "finished": state.finished,
            "has_hands": stored.has_hands,
            "by_scores": self._desk.shop.entry == "scores",
            "has_slip": status.belonging is not None,
            "has_fees": any(seat.fee or seat.top_fee for seat in stored.seats),
            "may_stop": state.may_stop,
            "may_undo": len(stored.versions) > 1,
            "may_cancel": not stored.events,
            "pot": state.pot,
            "chips_warning": chips_to_leave_out(game),
            "latest": latest_words(stored, names.of_seats(stored)) if last else "",
            "final": last.as_json() if isinstance(last, Final) else None,
            "seats": list(map(seat_json, stored.by_chair, chairs)),
            "pad": pad(stored.profile),
            "result": result,
        }


def people(desk: Desk, text: str) -> Json:
    """Return the customers who match `text`, or with no text those likely to be wanted."""
    text = text.strip()
    found = desk.customers.search(text, PEOPLE_LISTED) if text else desk.visitors.likely()
    found = found[:PEOPLE_LISTED]
    names, marked = Names(desk, found), desk.admission.marked(found)
    seated, queue = desk.visitors.tables_by_visit(), desk.visitors.waiting()
    visit_of = {person.id: visit for visit, person in names.present.items()}

    def listed(person: Person) -> Json:
        visit = visit_of.get(person.id, 0)
        wanted = [entry.rule_set for entry in queue if entry.visit == visit]
        marks = [
            *[Mark(_("Waits"), "notice")] * bool(wanted),
            *([Mark(seated[visit])] if visit in seated else []),
            *caution_marks(person.id in marked),
        ]
        about = [person.number]
        if names.is_shared(person):
            last = desk.customers.visits(person.id, 1)
            about = [person.reading, *(f"{each.arrived.day:%Y/%m/%d}" for each in last)]
        return {
            "id": person.uid,
            "name": names.of(person),
            "marks": marks_json(marks),
            "about": " ".join(about).strip(),
            "rules": wanted,
            "is_seated": visit in seated,
        }

    return {
        "people": list(map(listed, found)),
        "may_be_new": bool(text) and not text.isdigit(),
        "has_namesake": any(search_key(each.name) == search_key(text) for each in found),
    }
