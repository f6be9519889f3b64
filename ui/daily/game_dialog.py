"""One recorded game: its settlement, its hands, and what can still be done to it."""

from functools import partial

from mjcalc.documents.figures import shown
from mjcalc.documents.narration import hands_grid
from mjcalc.documents.slip import settlement_grid, status_name
from mjcalc.i18n import _
from mjcalc.ui.printing.preview import Preview
from mjcalc.ui.shell import Shell
from mjcalc.ui.tables.corrections import ask_to_reopen, ask_to_void
from mjcalc.ui.tables.session_dialog import SessionDialog
from mjcalc.ui.widgets.button import Button
from mjcalc.ui.widgets.dialog import Dialog
from mjcalc.ui.widgets.grid_view import GridView
from mjcalc.ui.widgets.layout import label


class GameDialog(Dialog):
    def __init__(self, shell: Shell, game: int) -> None:
        desk = shell.desk
        result = desk.games.result(game)
        stored = result.stored
        visits = [seat.visit for seat in result.seats]
        buttons = [
            Button(_("Slip…"), lambda: Preview(shell, desk.papers.slip(game)).open(), "P"),
            Button(
                _("Session ledger"),
                lambda: SessionDialog(
                    shell, visits, (stored.table or _("Table"), stored.session)
                ).open(),
                "L",
            ),
        ]
        if stored.status in ("settled", "abandoned"):
            buttons.append(
                Button(_("Reopen…"), partial(ask_to_reopen, shell, self, game, self.accept), "R")
            )
            buttons.append(
                Button(
                    _("Void…"), partial(ask_to_void, shell, self, game, self.accept), "V", "danger"
                )
            )
        elif stored.status == "open":
            buttons.append(
                Button(_("Go to it"), self.closing(partial(shell.go, "tables", game)), "G")
            )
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
            (GridView(hands_grid(stored.game, [seat.name for seat in result.seats])), 1),
            others=buttons,
            width=1100,
        )
        self.resize(1100, shell.height() - 50)
