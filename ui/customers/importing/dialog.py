"""The dialog that previews a customer list or past results, takes choices, and imports it."""

from concurrent.futures import Future
from dataclasses import replace
from pathlib import Path

from PySide6.QtWidgets import QStackedWidget

from mjcalc.desk.customers.moving_in import Preview, ResultsPreview, rule_sets_for_results
from mjcalc.desk.desk import Desk
from mjcalc.documents.incoming.choices import Choices
from mjcalc.documents.incoming.previews import bad_rows_grid
from mjcalc.documents.incoming.sheets import Sheet
from mjcalc.i18n import _
from mjcalc.refusal import Refusal
from mjcalc.ui.customers.importing.file_page import FilePage
from mjcalc.ui.customers.importing.names_page import NamesPage
from mjcalc.ui.long_work import LongWork, Progress, ProgressBar, run_behind
from mjcalc.ui.shell import Shell
from mjcalc.ui.widgets.button import Button
from mjcalc.ui.widgets.dialog import Dialog
from mjcalc.ui.widgets.fields import Check, Picker
from mjcalc.ui.widgets.grid_view import GridView
from mjcalc.ui.widgets.handlers import attempt
from mjcalc.ui.widgets.layout import STRETCH, between, column, holder, label, narrow, row
from mjcalc.ui.widgets.segments import Segments


class ImportDialog(Dialog):
    def __init__(self, shell: Shell, kind: type[Preview], path: Path) -> None:
        self._shell, self._kind, self._path = shell, kind, path
        self._choices = Choices(encoding=kind.last_encoding(shell.desk))
        self._sheets: list[Sheet] | None = None
        self._seen: Preview | None = None
        self.file = FilePage(path, kind.meanings, shell.desk.state.today(), self._choose)
        self.file.encoding.pick(self._choices.encoding)
        self._names = NamesPage(shell, self._match)
        self._rows, self._bad = GridView(), GridView(tight=True)
        self._skip = self._check(_("Leave these rows out"), "skip_bad_rows")
        self._stakes = self._check(
            _("Take missing thousands as stakes on the table"), "stakes_left"
        )
        bad = holder(column(row(self._skip, self._stakes, STRETCH), (self._bad, 1), gap=4))
        self._pages = {"file": self.file, "rows": self._rows, "bad": bad, "names": self._names}
        self._stack, self._tabs = QStackedWidget(), Segments(self._turn_to)
        for page in self._pages.values():
            self._stack.addWidget(page)
        rules = rule_sets_for_results(shell.desk) if kind is ResultsPreview else {}
        titles = ((id_, profile.title) for id_, profile in rules.items())
        self.rules = Picker([("", _("Choose the rules")), *titles])
        self.rules.on_pick(lambda: self._choose(profile=self.rules.value()))
        self._counts, self._bar = label(wrap=True), ProgressBar()
        self._reset = Button(_("Forget the choices"), self._forget)
        super().__init__(
            shell,
            path.name,
            row((self._tabs, 2), (between(narrow(self.rules), 200, 320), 1)),
            (self._stack, 1),
            self._counts,
            others=[self._reset, self._bar],
            confirm=(_("Import"), self._store),
            width=1300,
            tall=True,
            stays_open=True,
        )
        self.rules.setHidden(not rules)
        self.finished.connect(self._bar.cancel)
        self._offer_tabs()
        self._preview()

    def _check(self, words: str, choice: str) -> Check:
        check = Check(words)
        check.clicked.connect(lambda on: attempt(self, lambda: self._choose(**{choice: on})))
        return check

    def _choose(self, column: tuple[str, str] | None = None, **changes: object) -> None:
        if column:
            changes["columns"] = self._choices.columns | dict([column])
        if "encoding" in changes:
            self._sheets = None
        self._choices = self._choices.changed(**changes)
        self._preview()

    def _match(self, names: dict[str, str]) -> None:
        self._choose(names=self._choices.names | names)

    def _forget(self) -> None:
        self._choices = Choices(encoding=self._choices.encoding)
        self._preview()

    def _preview(self) -> None:
        kind, path, read, chosen = self._kind, self._path, self._sheets, self._choices

        def job(desk: Desk, progress: Progress) -> tuple[list[Sheet], Preview]:
            sheets = read or kind.open(path, chosen.encoding)
            choices = chosen if read else kind.recall(desk, sheets, chosen.encoding)
            return sheets, kind(desk, sheets, choices, progress)

        self.confirm.setEnabled(False)
        self._bar.cancel()
        self._bar.progress = run_behind(self._shell, job, self._finish)
        self._bar.show()

    def _finish(self, outcome: "Future[tuple[list[Sheet], Preview]]") -> None:
        self._bar.hide()
        self.error.hide()
        self._counts.clear()
        self._seen = None
        try:
            self._sheets, seen = outcome.result()
        except Refusal as refusal:
            self.file.show_nothing()
            self.refuse(refusal)
        else:
            self._choices = seen.choices
            self.file.show_reading(seen.reading, seen.choices)
            self.refuse(seen.reading.refusal) if seen.reading.refusal else self._show(seen)
        self._reset.setVisible(self._choices != Choices(encoding=self._choices.encoding))
        self._offer_tabs()

    def _show(self, seen: Preview) -> None:
        self._seen = seen
        self._rows.show_grid(seen.grid())
        self._bad.show_grid(bad_rows_grid(seen.bad))
        self._counts.setText(seen.words())
        self._skip.setChecked(seen.choices.skip_bad_rows)
        self._skip.setVisible(bool(seen.bad))
        self._stakes.setChecked(seen.choices.stakes_left)
        self._stakes.setVisible(bool(seen.short_of_stakes))
        self._names.show_strangers(seen.strangers, seen.undecided)
        if isinstance(seen, ResultsPreview):
            self.rules.pick("" if seen.needs_rules else seen.plan.profile.id)
        if seen.bad and not seen.choices.skip_bad_rows:
            self.refuse(self._bad_rows(seen))
        self.confirm.setEnabled(seen.has_news)

    def _bad_rows(self, seen: Preview) -> Refusal:
        return Refusal(
            "Rows that cannot be taken: {count}. Correct the file, or leave them out.",
            count=len(seen.bad),
        )

    def _offer_tabs(self) -> None:
        seen = self._seen
        bad, strangers = (len(seen.bad), len(seen.strangers)) if seen else (0, 0)
        tabs = {
            "file": (_("The file's columns"), True),
            "rows": (_("What comes in"), seen),
            "bad": (
                _("Bad rows: {count}").format(count=bad),
                seen and (bad or seen.short_of_stakes),
            ),
            "names": (_("Names to check: {count}").format(count=strangers), strangers),
        }
        if self._kind is not ResultsPreview:
            del tabs["names"]
        page = self._tabs.value() or "file"
        self._tabs.offer(
            {key: own[0] for key, own in tabs.items()}, page if tabs[page][1] else "file"
        )
        for key, (_words, has_any) in tabs.items():
            self._tabs.buttons[key].setEnabled(bool(has_any))
        self._turn_to(self._tabs.value())

    def _turn_to(self, page: str) -> None:
        self._stack.setCurrentWidget(self._pages[page])

    def _store(self) -> None:
        shell, seen = self._shell, self._seen
        assert seen
        if seen.bad and not seen.choices.skip_bad_rows:
            self._tabs.buttons["bad"].handler()
            raise self._bad_rows(seen)
        if seen.needs_rules:
            raise Refusal("None of the shop's rule sets fits these scores. Choose the rules.")
        if seen.undecided:
            self._tabs.buttons["names"].handler()
            raise Refusal("Some names are like those of known customers. Say who is meant.")
        if seen.needs_pin:
            shell.desk.require()
        actor = replace(shell.desk.vouched, now=shell.desk.state.now())

        def done(_number: int) -> None:
            shell.changed.emit(shell.desk.take_changes())
            shell.notify(f"{_('Imported.')} {seen.headline()}")

        self.accept()
        LongWork(shell, _("Import"), lambda desk, progress: seen.book(desk, actor, progress), done)
