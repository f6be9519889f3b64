"""Menu items that save a document as a spreadsheet or PDF, or the accountant's journal."""

from collections.abc import Callable
from functools import partial
from pathlib import Path

from mjcalc.desk.customers.actions.people import ExportCustomers
from mjcalc.desk.desk import Desk
from mjcalc.desk.reports.accountant import journal_file
from mjcalc.documents.files.journal_file import PROGRAMS
from mjcalc.documents.files.saving import save_file
from mjcalc.documents.files.spreadsheet import as_csv, as_xlsx, count_rows
from mjcalc.documents.model import Document
from mjcalc.i18n import _
from mjcalc.shop.accounting import Program
from mjcalc.shop.calendar import Period
from mjcalc.ui.long_work import LongWork, Progress
from mjcalc.ui.printing.pdf import pdf_bytes
from mjcalc.ui.shell import Shell
from mjcalc.ui.widgets.files import choose_save_path
from mjcalc.ui.widgets.handlers import Handler

Source = Callable[[Desk], Document]


def export_choices(
    shell: Shell,
    title: str,
    file_name: str,
    source: Source,
    pdf: Source | None = None,
    lists_customers: bool = False,
    needs_pin: bool = False,
) -> list[tuple[str, Handler]]:
    """Return a menu item for each kind of file. A PDF is offered only if it has a source."""

    def export(own: Source, suffix: str, path: Path) -> None:
        if needs_pin:  # whichever safeguards the shop has turned off
            shell.desk.require()
        if lists_customers:
            shell.desk.do(ExportCustomers())
        _export(shell, own, suffix, path)

    kinds = {"xlsx": ("Excel (xlsx)", source), "csv": ("CSV", source), "pdf": ("PDF (A4)", pdf)}
    return [
        (
            f"{title}: {name}",
            partial(choose_save_path, shell, f"{file_name}.{suffix}", partial(export, own, suffix)),
        )
        for suffix, (name, own) in kinds.items()
        if own
    ]


def journal_choices(shell: Shell, period: Period) -> list[tuple[str, Handler]]:
    """Return a menu item for each accounting program's journal, the shop's own first."""

    def export(program: Program, path: Path) -> None:
        _save(shell, path, lambda desk, _progress: journal_file(desk.state, period, program))

    return [
        (
            f"{_('Journal')}: {PROGRAMS[program]}",
            partial(
                choose_save_path,
                shell,
                f"{program}-{period.first}-{period.last}.csv",
                partial(export, program),
            ),
        )
        for program in dict.fromkeys([shell.desk.shop.accounting.program, *PROGRAMS])
    ]


def _export(shell: Shell, source: Source, suffix: str, path: Path) -> None:
    def render(desk: Desk, progress: Progress) -> bytes:
        document = source(desk)
        if suffix == "pdf":
            return pdf_bytes(document, "a4")
        progress.expect(count_rows(document))
        return (as_xlsx if suffix == "xlsx" else as_csv)(document, progress)

    _save(shell, path, render)


def _save(shell: Shell, path: Path, render: Callable[[Desk, Progress], bytes]) -> None:
    def job(desk: Desk, progress: Progress) -> None:
        content = render(desk, progress)
        progress(0)  # a cancelled export leaves no file
        save_file(path, content)

    LongWork(
        shell, _("Saving"), job, lambda _done: shell.notify(_("Saved as {path}").format(path=path))
    )
