"""How a round stands, in words for the window and the room's board."""

from datetime import datetime, timedelta
from itertools import combinations

from mjcalc.competition.course import Course, Round
from mjcalc.documents.figures import clock_time
from mjcalc.i18n import _

_MINUTE = timedelta(minutes=1)


def clock_words(own: Round, minutes: int | None, now: datetime, table: str = "") -> str:
    if (end := own.ends_at(minutes, table)) is None:
        return ""
    assert own.started_at
    left = min(-((now - end) // _MINUTE), (end - own.started_at) // _MINUTE)
    if left <= 0:
        return _("Time is up ({time})").format(time=clock_time(end))
    return _("{minutes} min left, until {time}").format(minutes=left, time=clock_time(end))


def met_again(course: Course, own: Round) -> set[frozenset[int]]:
    """Returns the pairs of a round who also meet in an earlier one."""

    def pairs(each: Round) -> set[frozenset[int]]:
        return {frozenset(two) for table in each.tables.values() for two in combinations(table, 2)}

    earlier = [*course.started, *course.planned][: own.number - 1]
    return pairs(own) & set().union(*map(pairs, earlier))
