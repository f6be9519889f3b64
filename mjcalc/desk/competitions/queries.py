"""Competitions, as screens and papers show them."""

from collections.abc import Callable, Iterable
from functools import cache, partial

from mjcalc.competition import standings
from mjcalc.competition.course import Course, Round
from mjcalc.competition.seating import Field
from mjcalc.competition.standings import Results, Standings
from mjcalc.competition.terms import Terms
from mjcalc.desk.competitions import courses
from mjcalc.desk.competitions.progress import clock_words
from mjcalc.desk.core.state import View
from mjcalc.documents.competitions.names import Naming
from mjcalc.documents.competitions.seating import round_name
from mjcalc.i18n import _
from mjcalc.ledger.people import people
from mjcalc.ledger.people.cautions import load_cautions
from mjcalc.ledger.people.people import Person
from mjcalc.ledger.play import competitions
from mjcalc.refusal import Refusal


class Competitions(View):
    def listed(self) -> dict[str, Terms]:
        """Returns every competition's terms by its id, the newest first."""
        return dict(reversed(competitions.all_terms(self._ledger).items()))

    def titles(self) -> dict[str, str]:
        """Returns each competition's name, with what tells it from a copy, the newest first."""
        days, ended = competitions.set_up_on(self._ledger), competitions.ended(self._ledger)
        return {
            uid: f"{terms.name}　{days[uid]:%Y/%m/%d}" + _(" (ended)") * (uid in ended)
            for uid, terms in self.listed().items()
        }

    def under_way(self) -> dict[str, Terms]:
        """Returns those that have not been ended, and are no race whose last day is past."""
        listed, today = self.listed(), self._state.today()
        ended = competitions.ended(self._ledger) if listed else ()
        return {
            uid: terms
            for uid, terms in listed.items()
            if uid not in ended and (terms.last or today) >= today
        }

    def on_the_board(self) -> dict[str, Terms]:
        """Returns those under way, and for their ceremony those that were ended today."""
        under_way, ended = self.under_way(), competitions.ended(self._ledger)
        today = self._state.today()
        return {u: t for u, t in self.listed().items() if u in under_way or ended.get(u) == today}

    def course(self, uid: str) -> Course:
        return courses.find_course(self._ledger, uid)

    def meant_by(self, text: str) -> Course:
        """Returns the competition with this id, or else the newest of this name."""
        listed = self.listed()
        named = (uid for uid, terms in listed.items() if terms.name == text)
        return self.course(text if text in listed else next(named, text))

    def stage_names(self, course: Course) -> list[str]:
        count = courses.stage_count(course, self._state.today())
        if course.terms.is_race:
            return [
                f"{own.first:%Y/%m}" for own in course.terms.periods(self._state.today())[:count]
            ]
        return [_("Stage {number}").format(number=number + 1) for number in range(count)]

    def rounds_to_come(self, course: Course) -> list[Round]:
        """Returns the rounds that have not started, after any that is being played."""
        return course.started[-1:] * bool(self.running_games(course)) + course.planned

    def of_game(self, game: int) -> str | None:
        """Returns the id of the tournament or league that a game is of."""
        found = competitions.of_games(self._ledger, [game])
        return found[game].competition if found else None

    def today(self) -> tuple[str, str] | None:
        """Returns the id of a tournament that is being played today, and how it stands."""
        for uid, terms in self.under_way().items():
            course = self.course(uid) if not (terms.is_race or terms.league) else None
            if course and course.started and (begun := course.started[-1]).started_at:
                now, running = self._state.now(), self.running_games(course)
                if running or self._state.business_day(
                    begun.started_at
                ) == self._state.business_day(now):
                    clock = clock_words(begun, terms.minutes, now) if running else ""
                    return uid, f"{round_name(begun.number)} {clock or terms.name[:10]}"
        return None

    def standings(self, course: Course, stage: int | None = None) -> Standings:
        return courses.standings_of(self._ledger, course, self._state.today(), stage)

    def stages(self, course: Course) -> list[Standings]:
        """Returns the standings in each stage of a tournament or a league."""
        return standings.by_stage(course, competitions.results(self._ledger, course))

    def results(self, course: Course) -> Results:
        return standings.credited(course, competitions.results(self._ledger, course))

    def running_games(self, course: Course) -> dict[int, int]:
        return competitions.running_games(self._ledger, course)

    def may_be_struck_off(self, course: Course, person: int) -> bool:
        return courses.may_be_struck_off(self._ledger, course, person)

    def tables_for(self, course: Course) -> list[str]:
        return courses.usable_tables(self._ledger, course, self._state.shop.tables)

    def seats(self, course: Course) -> int:
        if (profile := self._state.terms.rule_sets.get(course.terms.profile)) is None:
            raise Refusal("The shop does not offer the rule set {id}.", id=course.terms.profile)
        return profile.game.players

    def field(self, course: Course) -> Field:
        return courses.field_of(self._ledger, course, self.seats(course), self.tables_for(course))

    def leagues_for(self, rule_set: str, players: Iterable[int]) -> dict[str, Terms]:
        """Returns the leagues that a game of these people under these rules could count for."""
        seated = set(players)
        return {
            uid: terms
            for uid, terms in self.under_way().items()
            if terms.league
            and terms.profile == rule_set
            and seated
            <= {p for p, own in self.course(uid).stage.entrants.items() if not own.withdrawn}
        }

    def naming(self, course: Course, public: bool) -> Naming:
        person: Callable[[int], Person] = cache(partial(people.get_person, self._ledger))
        numbers = {id_: own.number for id_, own in course.everyone.items()}
        return Naming(person, numbers, load_cautions(self._ledger).on_board if public else None)
