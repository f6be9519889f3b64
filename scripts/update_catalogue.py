"""Bring resources/ja.po in line with the source, new messages blank, and compile it to ja.mo."""

import ast
from datetime import UTC, datetime
from pathlib import Path

from babel.messages.catalog import Catalog
from babel.messages.mofile import write_mo
from babel.messages.pofile import read_po, write_po

ROOT = Path(__file__).resolve().parent.parent
CATALOGUE = ROOT / "resources" / "ja.po"
_UNDATED = datetime(2000, 1, 1, tzinfo=UTC)  # so that the same messages give the same file
MARKERS = (
    "_",
    "N_",
    "Refusal",
    "StorageRefusal",
    "Invalid",
    "EndsSooner",
    "CodeNeeded",
    "PinNeeded",
    "AccountOpen",
    "NameNeeded",
    "Stale",
    "PartlyTakenBack",
    "DayNotOpened",
    "LedgerGone",
    "Unreachable",
    "MayHavePrinted",
    "TooManyTries",
    "WrongPin",
    "WrongCode",
)


def source_messages() -> set[str]:
    """Read with `ast`: on Python 3.11, Babel's extractor does not look inside f-strings."""
    paths = [path for folder in ("mjcalc", "ui") for path in (ROOT / folder).rglob("*.py")]
    return {
        str(node.args[0].value)
        for path in paths
        for node in ast.walk(ast.parse(path.read_text("utf-8")))
        if isinstance(node, ast.Call)
        and getattr(node.func, "id", "") in MARKERS
        and node.args
        and isinstance(node.args[0], ast.Constant)
    }


def translations() -> dict[str, str]:
    with CATALOGUE.open("rb") as file:
        return {str(entry.id): str(entry.string) for entry in read_po(file) if entry.id}


def save(known: dict[str, str]) -> None:
    catalogue = Catalog(locale="ja", creation_date=_UNDATED, revision_date=_UNDATED)
    for message in sorted(source_messages()):
        catalogue.add(message, known.get(message, "")).flags.clear()
    with CATALOGUE.open("wb") as file:
        write_po(file, catalogue, width=0, omit_header=True)
    with CATALOGUE.with_suffix(".mo").open("wb") as file:
        write_mo(file, catalogue)


if __name__ == "__main__":
    save(translations())
