"""A period's games, a row each, for a spreadsheet."""

from collections.abc import Sequence

from mjcalc.desk.reports.report import Report
from mjcalc.documents.figures import Cell, Count, Serial, Signed, Tenths
from mjcalc.documents.model import Block, Grid
from mjcalc.documents.narration import place_name
from mjcalc.i18n import N_, _
from mjcalc.ledger.play.game_rows import game_rows


class GameRows(Report):
    """Each settled game, with its players from first place down."""

    name = "games"
    title = N_("Every game")
    place = 90
    lists_customers = True
    rows_open = "record"

    def blocks(self) -> Sequence[Block]:
        games, rows = game_rows(self.ledger, self.period), []
        seats = max((len(game.seats) for game in games), default=0)
        for game in games:
            cells: list[Cell] = [Serial(game.number), game.day, game.table, game.rules]
            cells.append(game.competition)
            for name, score, points, chips in game.seats:
                figures = (
                    None if score is None else Count(score),
                    None if points is None else Tenths(points),
                )
                cells += (name, *figures, Signed(chips))
            rows.append(cells + [""] * 4 * (seats - len(game.seats)))
        heads = ["No.", _("Business day"), _("Table"), _("Rules"), _("Competition")]
        for place in map(place_name, range(1, seats + 1)):
            heads += (place, *(f"{place} {part}" for part in (_("Score"), _("Result"), _("Chips"))))
        return [Grid(rows, heads, _(self.title), links=[game.id for game in games])]
