"""One catalogue for the window, the printouts and the command line."""

from functools import cache
from importlib.resources import files
from typing import Literal, NamedTuple

Language = Literal["ja", "en"]
_language: Language = "ja"


def set_language(language: Language) -> None:
    global _language
    _language = language


def language() -> Language:
    return _language


@cache
def _japanese() -> dict[str, str]:
    from babel.messages.pofile import read_po  # late: a clean replay needs no message

    with files("mjcalc.resources").joinpath("ja.po").open("rb") as source:
        return {str(entry.id): str(entry.string) for entry in read_po(source) if entry.string}


def _(message: str) -> str:
    return _japanese().get(message, message) if _language == "ja" else message


def N_(message: str) -> str:
    """Mark a message for the catalogue, to be translated where it is shown."""
    return message


class Words(NamedTuple):
    """A label that is declared with its data, in both languages."""

    ja: str
    en: str

    def __str__(self) -> str:
        return self.ja if _language == "ja" else self.en or self.ja
