"""What the room's board shows. It shows nicknames, and the names of those who have agreed."""

from collections import Counter
from collections.abc import Iterator
from datetime import datetime, timedelta
from typing import Any

from mjcalc.competition.sums import shared_ranks
from mjcalc.desk.desk import Desk
from mjcalc.desk.floor.next_move import Floor
from mjcalc.desk.floor.table_words import table_state
from mjcalc.desk.records import Ranked
from mjcalc.documents.figures import clock_time
from mjcalc.documents.unscored import result_words
from mjcalc.i18n import _
from mjcalc.phones.board_pages import Page, pages_of
from mjcalc.shop.calendar import Period
from mjcalc.shop.settings import MAX_TABLES

RANKED = 10
PAGE_SECONDS = 10
_GRIDS = (8, 18, 32, MAX_TABLES)
"""The most tables that each layout of board.css holds."""
RANKING_LASTS = timedelta(minutes=1)
"""How long a ranking is reused, since a month is too much to add up after every hand."""


def _rows(desk: Desk, leaders: list[Ranked]) -> list[list[object]]:
    """Return a ranking's rows. Names are read afresh, so a withdrawn consent holds at once."""
    agreed = desk.admission.named_on_board()
    ranks = shared_ranks([(each.merit("total"), each.merit("place")) for each in leaders])
    return [
        [
            rank,
            desk.customers.get(each.person.id).public_name(each.person.id in agreed),
            each.games,
            result_words(each.points, each.games, each.scored)
            if each.scored
            else _("avg. {place:.2f}").format(place=each.rank_sum / each.games),
        ]
        for each, rank in zip(leaders, ranks, strict=True)
    ]


class Board:
    """Gathers what the board shows: the tables, the waiting list and the month's rankings."""

    def __init__(self) -> None:
        self._ranked_at: datetime | None = None
        self._leaders: dict[int, list[Ranked]] = {}
        self._races: dict[object, list[Page]] = {}

    def _pages(self, desk: Desk) -> Iterator[Page]:
        """Yield the competitions' pages. A race's are kept as long as the ranking is."""
        agreed = frozenset(desk.admission.named_on_board())
        for uid, terms in desk.competitions.on_the_board().items():
            key = uid, terms, agreed
            if (pages := self._races.get(key)) is None:
                pages = list(pages_of(desk, desk.competitions.course(uid)))
            if terms.is_race:
                self._races[key] = pages
            yield from pages

    def shown(self, desk: Desk) -> dict[str, Any]:
        now, month = desk.state.now(), Period.month_of(desk.state.today())
        if self._ranked_at is None or abs(now - self._ranked_at) >= RANKING_LASTS:
            self._leaders = {size: desk.reports.leaders(month, size, RANKED) for size in (4, 3)}
            self._ranked_at, self._races = now, {}
        queue, statuses = desk.visitors.waiting(), desk.tables.statuses()
        floor = Floor.around(statuses, desk.state)
        wanted = Counter(entry.rule_set for entry in queue)
        waiting = len({entry.visit for entry in queue})
        counts = [
            f"{profile.title} {_('{count} people').format(count=wanted[id_])}"
            for id_, profile in floor.rule_sets.items()
            if wanted[id_]
        ]
        pages = list(self._pages(desk))
        return {
            "pages": pages,
            "turned_to": int(now.timestamp()) // PAGE_SECONDS % (len(pages) + 1),
            "size": f"up-to-{next(most for most in _GRIDS if len(statuses) <= most)}",
            "shop": desk.shop.name,
            "time": clock_time(now),
            "month": month.first.month,
            "tables": [
                {
                    "name": status.name,
                    "state": _("Getting ready")
                    if status.game and not status.is_playing
                    else table_state(status),
                    "rules": status.profile.title if status.profile and any(status.players) else "",
                    "flag": floor.flag_of(status)
                    if status.vacant and not status.renter
                    else floor.reserved_words(status.name),
                    "free": status.table.is_free,
                }
                for status in statuses
            ],
            "waiting": waiting,
            "waiting_for": _(", ").join(counts) + _(" (some twice)") * (wanted.total() > waiting),
            "rankings": [
                {"players": size, "rows": _rows(desk, leaders)}
                for size, leaders in self._leaders.items()
                if leaders
            ],
        }
