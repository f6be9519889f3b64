"""How a setting is declared: once, with its type, limits, labels, trade words and needs."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from typing import Annotated, Any

from pydantic import BeforeValidator, Field, StrictInt

from mjcalc.i18n import Words
from mjcalc.rules.needs import Need

Han = Annotated[StrictInt, Field(ge=0, le=13)]
Chips = Annotated[StrictInt, Field(ge=0, le=100)]
ResultPoints = Annotated[StrictInt, Field(ge=0, le=1000)]
SignedResultPoints = Annotated[StrictInt, Field(ge=-1000, le=1000)]

# TOML has no null, so a profile writes "none" for a setting that is off or unset.
NONE = "none"
OrNone = BeforeValidator(lambda value: None if value == NONE else value)


POINTS, HAN, CHIPS, YEN = "点 | pts", "翻 | han", "枚 | chips", "円 | yen"
TIMES = "倍 | times"


@dataclass(frozen=True, eq=False)
class About:
    """All that a setting declares besides its type and its default."""

    label: Words
    help: Words
    choices: Mapping[Any, Words]
    columns: tuple[Words, ...]
    unit: Words
    trade_words: tuple[str, ...]
    """What parlors' rule sheets call the setting. The editor's search matches these."""
    needs: tuple[Need, ...]
    """The setting has an effect if any one of these holds, or if there are none."""


def _words(both: str) -> Words:
    return Words(*both.split(" | "))


def about(
    label: str,
    help_ja: str,
    help_en: str,
    choices: Mapping[Any, str] | None = None,
    columns: tuple[str, ...] = (),
    unit: str = " | ",
    *,
    trade_words: str,
    needs: Sequence[Need] = (),
) -> About:
    """Describes a setting. Labels are written "日本語 | English"; spaces separate trade words."""
    return About(
        _words(label),
        Words(help_ja, help_en),
        {value: _words(text) for value, text in (choices or {}).items()},
        tuple(_words(text) for text in columns),
        _words(unit),
        tuple(trade_words.split()),
        tuple(needs),
    )
