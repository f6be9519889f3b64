"""The dialog that shows a recorded game at a glance: its settlement, its hands and their chart."""

from dataclasses import replace
from functools import partial

from mjcalc.documents.figures import Count, shown
from mjcalc.documents.narration import hand_name, hands_grid
from mjcalc.documents.papers.slip import settlement_grid, status_name
from mjcalc.game.events import Final, HandEnd
from mjcalc.game.replay import Game
from mjcalc.i18n import _
from mjcalc.ui.printing.preview import Preview
from mjcalc.ui.shell import Shell
from mjcalc.ui.widgets.button import Button
from mjcalc.ui.widgets.charts import LineChart, Series
from mjcalc.ui.widgets.dialog import Dialog
from mjcalc.ui.widgets.grid_view import GridView
from mjcalc.ui.widgets.layout import label, row


def _score_chart(game: Game, names: list[str]) -> LineChart:
    chart = LineChart(_("Scores"), Count)
    steps = [step for step in game.steps if any(step.deltas) or isinstance(step.event, HandEnd)]
    scores = [game.until(0).state.scores, *(step.after.scores for step in steps)]
    labels = [
        _("Finished") if isinstance(step.event, Final) else hand_name(replace(step.before, honba=0))
        for step in steps
    ]
    chart.show_lines(
        ["", *labels],
        [Series(name, [each[seat] for each in scores]) for seat, name in enumerate(names)],
    )
    return chart


class GameDialog(Dialog):
    def __init__(self, shell: Shell, game: int) -> None:
        desk = shell.desk
        result = desk.games.result(desk.games.load(game))
        stored = result.stored
        names = [seat.name for seat in result.seats]
        buttons = [
            Button(_("Slip…"), lambda: Preview(shell, desk.papers.slip(game)).open(), "P"),
            Button(_("Open the game"), partial(self._leave_for, shell, game), "G"),
        ]
        corrections = [f"{shown(when)}  {what}" for when, what in desk.games.corrections(stored)]
        super().__init__(
            shell,
            f"No. {stored.number}　{stored.table}　{status_name(stored.status)}",
            label(
                "\n".join([f"{shown(stored.ended_at)}　{stored.profile.title}", *corrections]),
                "muted",
                wrap=True,
            ),
            GridView(settlement_grid(result), whole=True),
            (
                row(
                    (GridView(hands_grid(stored.game, names)), 3),
                    (_score_chart(stored.game, names), 2),
                ),
                1,
            ),
            others=buttons,
            width=1240,
            tall=True,
        )

    def _leave_for(self, shell: Shell, game: int) -> None:
        for dialog in shell.findChildren(Dialog):
            dialog.reject()
        shell.go("table", game)
