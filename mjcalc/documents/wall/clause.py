"""One sentence of the wall sheet, and the settings that it speaks for."""

from collections.abc import Iterable, Iterator, Sequence
from typing import NamedTuple

from mjcalc.i18n import Words, _
from mjcalc.rules.profile import Profile, choice_label


class Clause(NamedTuple):
    """A sentence of the sheet. It gets a star if any of the settings in `keys` is unconfirmed."""

    words: Words
    keys: tuple[str, ...]


Clauses = Iterator[Clause]


def say(japanese: str, english: str, *keys: str) -> Clause:
    return Clause(Words(japanese, english), keys)


def has(is_on: object, japanese: str, english: str, *keys: str) -> Clause:
    """A clause that says whether the house has a rule, such as 喰いタンあり or 喰いタンなし."""
    if is_on:
        return say(f"{japanese}あり", f"{english}: yes", *keys)
    return say(f"{japanese}なし", f"{english}: no", *keys)


def chosen(key: str, profile: Profile, texts: dict[object, tuple[str, str]]) -> Clause:
    """The clause for a setting's value, from a Japanese and an English text for each value."""
    return say(*texts[profile.value(key)], key)


def surest(profile: Profile, *keys: str) -> str:
    """The key for a clause that any one of these settings vouches for: a confirmed one, if any."""
    return next((key for key in keys if key not in profile.assumed), keys[0])


def listed(words: Iterable[object]) -> str:
    return _(", ").join(map(str, words))


def labels(key: str, profile: Profile) -> str:
    """The labels of the choices that are ticked in a setting, as one list in words."""
    return listed(choice_label(key, value) for value in profile.value(key))


def by_place(uma: Sequence[int]) -> str:
    return " / ".join(f"{each:+}".replace("-", "−") if each else "0" for each in uma)
