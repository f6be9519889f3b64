"""A command's output: a document as text, or as the files that the options name."""

from collections.abc import Callable
from pathlib import Path
from typing import Any

import click

from mjcalc.commands.common import print_json, progress_bar
from mjcalc.desk.reports.report import Report
from mjcalc.documents.files.saving import save_file
from mjcalc.documents.files.spreadsheet import as_csv, as_xlsx, count_rows
from mjcalc.documents.model import Document
from mjcalc.documents.plain import as_text
from mjcalc.shop.printing import Paper

OUT = click.Path(dir_okay=False, path_type=Path)


def file_options(command: Callable[..., None]) -> Callable[..., None]:
    """Add the `--xlsx`, `--csv` and `--pdf` options to a command."""
    for name, kind in (("pdf", "an A4 PDF"), ("csv", "CSV"), ("xlsx", "an Excel workbook")):
        command = click.option(f"--{name}", type=OUT, help=f"Save it here as {kind}.")(command)
    return command


def save_pdf(document: Document, path: Path, paper: Paper) -> None:
    from mjcalc.ui.printing.pdf import start_without_window, write_pdf  # late: only a PDF needs Qt

    start_without_window()
    write_pdf(document, path, paper)


def deliver(document: Document, files: dict[str, Any], quiet: bool = False) -> None:
    """Save the document as each file asked for. With no file, print it as text unless `quiet`."""
    for name, render in (("xlsx", as_xlsx), ("csv", as_csv)):
        if files[name]:
            with progress_bar(count_rows(document)) as advance:
                save_file(files[name], render(document, advance))
    if files["pdf"]:
        save_pdf(document, files["pdf"], "a4")
    if not quiet and not any(files.values()):
        click.echo(as_text(document))


def deliver_report(report: Report, files: dict[str, Any], as_json: bool) -> None:
    """Save a report as each file asked for, and print its JSON. With neither, print it as text."""
    if any(files.values()) or not as_json:
        deliver(report.document(), files)
    if as_json:
        print_json(report.as_json())
