"""The preview of an import of past results."""

from collections.abc import Sequence

from mjcalc.documents.figures import Serial, Tenths
from mjcalc.documents.model import Grid
from mjcalc.i18n import _
from mjcalc.ledger.play.past_results import ResultsPlan

_NAMES_SHOWN = 12


def results_grid(plan: ResultsPlan) -> Grid:
    rows = [
        (
            Serial(game.line),
            _("New") if game.is_new else _("Already known"),
            game.record.day,
            _(", ").join(
                f"{name} {Tenths(points or 0)}"
                for name, points in zip(game.record.players or (), game.points, strict=True)
            ),
        )
        for game in plan.games
    ]
    return Grid(rows, (_("Row"), "", _("Business day"), _("Result")))


def results_words(plan: ResultsPlan, unused_columns: Sequence[str]) -> str:
    added, names = len(plan.new_games), plan.new_names
    listed = _(", ").join(names[:_NAMES_SHOWN]) + "…" * (len(names) > _NAMES_SHOWN)
    sentences = [
        _("New games: {added}. Already there: {skipped}.").format(
            added=added, skipped=len(plan.games) - added
        ),
        _("The figures are result points.") if plan.are_points else _("The figures are scores."),
        names and _("New customers: {count} ({names}).").format(count=len(names), names=listed),
        unused_columns
        and _("Columns not used: {names}").format(names=_(", ").join(unused_columns)),
    ]
    return " ".join(str(each) for each in sentences if each)
