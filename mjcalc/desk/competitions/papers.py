"""A competition's papers. Those for the wall and the tables name only people who have agreed."""

from mjcalc.competition.course import Course, Round
from mjcalc.desk.competitions.queries import Competitions
from mjcalc.documents.competitions import seating, standings
from mjcalc.documents.figures import Count
from mjcalc.documents.model import Document
from mjcalc.refusal import Refusal


class CompetitionPapers(Competitions):
    def standings_sheet(self, course: Course, public: bool, stage: int | None = None) -> Document:
        """Returns a stage's standings. Once it has ended, the default lists all who took part."""
        shop, name, terms = self._state.shop.name, self.naming(course, public), course.terms
        if course.end and stage is None and not terms.is_race:
            return standings.final_document(shop, course, self.stages(course), name)
        own = self.standings(course, stage)
        period = terms.periods(self._state.today())[own.stage - 1] if terms.is_race else None
        return standings.standings_document(shop, course, own, name, period)

    def _seated_rounds(self, course: Course) -> list[Round]:
        if not (rounds := self.rounds_to_come(course)):
            raise Refusal("The next round has not been seated.")
        return rounds

    def seating_sheet(self, course: Course) -> Document:
        rounds, name = self._seated_rounds(course), self.naming(course, public=True)
        return seating.seating_document(self._state.shop.name, course.terms.name, rounds, name)

    def cards(self, course: Course) -> Document:
        self._seated_rounds(course)
        return seating.cards_document(self._state.shop.name, course, self.naming(course, False))

    def slips(self, course: Course) -> Document:
        own, name = self._seated_rounds(course)[0], self.naming(course, public=True)
        seats = self.seats(course)
        total = Count(self._state.terms.rule_sets[course.terms.profile].game.start_score * seats)
        return seating.slips_document(self._state.shop.name, course, own, name, total)

    def take_home(self, course: Course) -> Document:
        stages = [self.standings(course)] if course.terms.is_race else self.stages(course)
        name = self.naming(course, public=False)
        return standings.take_home_document(self._state.shop.name, course, stages, name)
