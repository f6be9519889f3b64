"""The dialog that previews and imports past results."""

from dataclasses import replace
from pathlib import Path

from mjcalc.desk.customers.moving_in import import_results, preview_results
from mjcalc.desk.desk import Desk
from mjcalc.desk.records import ResultsPlan
from mjcalc.documents.files.results_file import read_results_file
from mjcalc.documents.model import Grid
from mjcalc.documents.reports.past_results import results_grid, results_words
from mjcalc.i18n import _
from mjcalc.refusal import Refusal
from mjcalc.rules.files import shipped, shipped_ids
from mjcalc.ui.customers.importing import EncodingChoice
from mjcalc.ui.long_work import LongWork, Progress
from mjcalc.ui.shell import Shell
from mjcalc.ui.widgets.dialog import Dialog
from mjcalc.ui.widgets.fields import Picker
from mjcalc.ui.widgets.grid_view import GridView
from mjcalc.ui.widgets.layout import STRETCH, label, row

_Preview = tuple[ResultsPlan, list[str]] | Refusal


class ResultsDialog(Dialog):
    def __init__(self, shell: Shell, path: Path) -> None:
        self._shell, self._path = shell, path
        self._plan: ResultsPlan | None = None
        own = shell.desk.management.rule_sets()
        rules = own | {id_: shipped(id_) for id_ in shipped_ids() if id_ not in own}
        self.rules = Picker((id_, profile.title) for id_, profile in rules.items())
        self.rules.on_pick(self._choose_rules)
        self._sizes = {id_: profile.game.players for id_, profile in rules.items()}
        """Each rule set's number of players, to pick one that fits the file. Empty once chosen."""
        encoding = EncodingChoice(path, self._preview)
        self.encoding = encoding.picker
        self._rows, self._counts = GridView(), label(wrap=True)
        super().__init__(
            shell,
            path.name,
            row(label(_("Rules"), "caption"), self.rules, STRETCH, encoding),
            self._counts,
            (self._rows, 1),
            confirm=(_("Import"), self._store),
            width=960,
            tall=True,
        )

    def open(self) -> None:
        super().open()
        self._preview()

    def _choose_rules(self) -> None:
        self._sizes = {}
        self._preview()

    def _preview(self) -> None:
        path, encoding, rules = self._path, self.encoding.value(), self.rules.value()

        def show(preview: _Preview) -> None:
            self.rules.pick(rules)
            self._show(preview)

        def job(desk: Desk, progress: Progress) -> _Preview:
            nonlocal rules
            try:
                file = read_results_file(path, encoding)
                players = len(file.games[0].results)
                rules = next((id_ for id_, size in self._sizes.items() if size == players), rules)
                progress.expect(len(file.games))
                return preview_results(desk, file, rules, progress), file.unused_columns
            except Refusal as refusal:
                return refusal

        self.confirm.setEnabled(False)
        self.error.hide()
        self._counts.clear()
        self._rows.show_grid(Grid([]))
        LongWork(self._shell, _("Reading the file"), job, show)

    def _show(self, preview: _Preview) -> None:
        if isinstance(preview, Refusal):
            self.refuse(preview)
            return
        self._plan, unused = preview
        self._rows.show_grid(results_grid(self._plan))
        self._counts.setText(results_words(self._plan, unused))
        self.confirm.setEnabled(bool(self._plan.new_games))

    def _store(self) -> None:
        shell, plan = self._shell, self._plan
        assert plan
        shell.desk.require()
        added, manager = (
            len(plan.new_games),
            replace(shell.desk.vouched, now=shell.desk.state.now()),
        )

        def job(desk: Desk, progress: Progress) -> None:
            progress.expect(added)
            import_results(desk, plan, manager, progress)

        def done(_nothing: None) -> None:
            shell.changed.emit(shell.desk.take_changes())
            shell.notify(_("{count} games were imported.").format(count=added))

        self.accept()
        LongWork(shell, _("Import"), job, done)
