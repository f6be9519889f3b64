"""Bring resources/ja.po in line with the messages in the source; new ones are left blank."""

from pathlib import Path

from babel.messages.catalog import Catalog
from babel.messages.extract import extract_from_dir
from babel.messages.pofile import read_po, write_po

ROOT = Path(__file__).resolve().parent.parent
CATALOGUE = ROOT / "resources" / "ja.po"
MARKERS = (
    "_",
    "N_",
    "Refusal",
    "StorageRefusal",
    "Invalid",
    "EndsSooner",
    "PinNeeded",
    "AccountOpen",
)


def source_messages() -> set[str]:
    return {
        str(message)
        for folder in ("mjcalc", "ui")
        for _file, _line, message, *_rest in extract_from_dir(
            ROOT / folder, keywords=dict.fromkeys(MARKERS)
        )
    }


def translations() -> dict[str, str]:
    with CATALOGUE.open("rb") as file:
        return {str(entry.id): str(entry.string) for entry in read_po(file) if entry.id}


def save(known: dict[str, str]) -> None:
    catalogue = Catalog(locale="ja")
    for message in sorted(source_messages()):
        catalogue.add(message, known.get(message, "")).flags.clear()
    with CATALOGUE.open("wb") as file:
        write_po(file, catalogue, width=0, omit_header=True)


if __name__ == "__main__":
    save(translations())
