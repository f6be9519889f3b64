"""The ranking of a period's players, for the manager or for the wall."""

from collections.abc import Sequence
from dataclasses import replace

from mjcalc.desk.core.state import DeskState
from mjcalc.desk.reports.report import Report
from mjcalc.documents.model import Block, Document
from mjcalc.documents.reports.player_sheets import Wall, measure_names, ranking_grid
from mjcalc.i18n import N_, _
from mjcalc.ledger.figures import players
from mjcalc.ledger.people.cautions import load_cautions
from mjcalc.ledger.play import games
from mjcalc.refusal import Refusal
from mjcalc.shop.calendar import Period

_RANKED_ON_A_PAGE = 30


class Ranking(Report):
    """A report of the manager's whole ranking, or with `top` of that many places for the wall."""

    name = "ranking"
    title = N_("Ranking")
    place = None

    def __init__(
        self,
        state: DeskState,
        period: Period,
        least_games: int = 1,
        by: players.Measure = "total",
        top: int | None = None,
        rule_set: str | None = None,
    ) -> None:
        super().__init__(state, period)
        self._least_games, self._by, self._rule_set = least_games, by, rule_set
        self._wall = Wall(top, load_cautions(self.ledger).on_board) if top else None
        self._profile = state.terms.rule_sets.get(rule_set or "")
        if rule_set and not (self._profile or games.latest_settled(self.ledger, rule_set, 1)):
            raise Refusal("The shop does not offer the rule set {id}.", id=rule_set)
        if top and by == "chips":
            raise Refusal("The wall shows no chips. Rank by something else.")

    def subtitle(self) -> str:
        least = _("At least {count} games").format(count=self._least_games)
        rules = self._profile.title if self._profile else self._rule_set or ""
        return f"{super().subtitle()}　{least}　{rules}".strip()

    def blocks(self) -> Sequence[Block]:
        sizes = [self._profile.game.players] if self._profile else [4, 3]
        grids = [ranking_grid(size, self._ranked(size), self._by, self._wall) for size in sizes]
        if sum(len(grid.rows) for grid in grids) > _RANKED_ON_A_PAGE and grids[0].rows:
            grids[1:] = [replace(grid, starts_page=bool(grid.rows)) for grid in grids[1:]]
        return grids

    def document(self) -> Document:
        document = super().document()
        title = document.title + f"　{measure_names()[self._by]}" * (self._by != "total")
        return replace(document, title=title, lists_customers=not self._wall)

    def _ranked(self, size: int) -> list[players.Ranked]:
        return players.ranking(
            self.ledger, self.period, size, self._least_games, self._by, self._rule_set
        )
