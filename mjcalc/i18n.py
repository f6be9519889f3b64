"""Japanese and English messages, from one catalogue for the window, printouts and commands."""

from functools import cache
from gettext import GNUTranslations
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
def _japanese() -> GNUTranslations:
    with files("mjcalc.resources").joinpath("ja.mo").open("rb") as catalogue:
        return GNUTranslations(catalogue)


def in_japanese(message: str) -> str:
    return _japanese().gettext(message)


def _(message: str) -> str:
    return in_japanese(message) if message and _language == "ja" else message


def N_(message: str) -> str:
    """Marks a message for the catalogue, to be translated where it is shown."""
    return message


class Words(NamedTuple):
    """A label that is declared with its data, in both languages."""

    ja: str
    en: str

    def __str__(self) -> str:
        return self.ja if _language == "ja" else self.en or self.ja
