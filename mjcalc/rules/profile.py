"""A profile: one house's complete rule set, and the catalogue of its settings.

A setting added later must default to the earlier behaviour, so that saved games keep their figures.
"""

import json
from collections.abc import Iterator
from dataclasses import dataclass
from functools import cache
from importlib.resources import files
from typing import Annotated, Any, Literal, Self, get_args, get_origin

from pydantic import Field, StrictBool, StrictInt, model_validator
from pydantic.fields import FieldInfo

from mjcalc.i18n import Words
from mjcalc.refusal import Refusal
from mjcalc.rules.consistency import Clash, contradictions
from mjcalc.rules.sections.chips import ChipRules
from mjcalc.rules.sections.draws import DrawRules
from mjcalc.rules.sections.fees import FeeRules
from mjcalc.rules.sections.fouls import FoulRules
from mjcalc.rules.sections.game import GameRules
from mjcalc.rules.sections.payments import PaymentRules
from mjcalc.rules.sections.riichi import RiichiRules
from mjcalc.rules.sections.settlement import SettlementRules
from mjcalc.rules.sections.tiles import TileRules
from mjcalc.rules.sections.wins import WinRules
from mjcalc.rules.sections.yaku import YakuRules
from mjcalc.rules.setting import About
from mjcalc.validation import Model, Name, Note

FORMAT = 1
# Raise this with any correction that can alter a result, and keep the old way for older games.
SCORING_VERSION = 2
MAX_NOTES = 100

Shape = Literal["switch", "number", "text", "choice", "choices", "row", "table", "tiles"]

SECTIONS = {
    "game": Words("ゲームの進行", "The game"),
    "payments": Words("点数", "Payments"),
    "wins": Words("ダブロン・パオ", "Double ron, pao"),
    "riichi": Words("リーチ", "Riichi"),
    "draws": Words("流局", "Draws"),
    "fouls": Words("チョンボ・罰符", "Fouls"),
    "settlement": Words("精算", "Settlement"),
    "fees": Words("料金", "Fees"),
    "chips": Words("祝儀", "Chips"),
    "tiles": Words("牌", "Tiles"),
    "yaku": Words("役", "Yaku"),
}


@cache
def _format_1_defaults() -> dict[str, dict[str, Any]]:
    """Format 1's defaults, by section. They are frozen, since files and ledgers leave them out."""
    frozen = files("mjcalc.resources").joinpath("format-1-defaults.json").read_bytes()
    return dict(json.loads(frozen))


class Ruling(Model):
    """A matter that only a person at the table can judge, and what it costs."""

    topic: Name
    text: Note
    penalty: Literal["nothing", "dead-hand", "penalty", "chombo"] = "nothing"
    assumed: StrictBool = False
    """Whether the ruling comes from another house, and so stays off the wall until confirmed."""


class Profile(Model):
    """A validated rule set. Settings are addressed by dotted keys, such as "game.players"."""

    format: Literal[1] = 1
    scoring: Annotated[StrictInt, Field(ge=1)] = SCORING_VERSION
    """The scoring version. A saved game keeps its own, so that no correction alters its figures."""
    id: Name = ""
    name: Name = ""
    name_en: Name = ""
    based_on: Name = ""
    game: GameRules = Field(default_factory=GameRules)
    payments: PaymentRules = Field(default_factory=PaymentRules)
    wins: WinRules = Field(default_factory=WinRules)
    riichi: RiichiRules = Field(default_factory=RiichiRules)
    draws: DrawRules = Field(default_factory=DrawRules)
    fouls: FoulRules = Field(default_factory=FoulRules)
    settlement: SettlementRules = Field(default_factory=SettlementRules)
    fees: FeeRules = Field(default_factory=FeeRules)
    chips: ChipRules = Field(default_factory=ChipRules)
    tiles: TileRules = Field(default_factory=TileRules)
    yaku: YakuRules = Field(default_factory=YakuRules)
    rulings: Annotated[tuple[Ruling, ...], Field(max_length=MAX_NOTES)] = ()
    notices: Annotated[tuple[Note, ...], Field(max_length=MAX_NOTES)] = ()
    """The shop's notices and manners, a sentence each, for the wall sheet's last page."""
    assumed: Annotated[tuple[Name, ...], Field(max_length=200)] = ()
    """The keys of the settings whose values the manager has not yet confirmed."""

    @model_validator(mode="before")
    @classmethod
    def _not_from_a_newer_version(cls, data: Any) -> Any:
        for key, newest in (("format", FORMAT), ("scoring", SCORING_VERSION)):
            if (
                isinstance(data, dict)
                and isinstance(found := data.get(key), int)
                and found > newest
            ):
                raise Refusal("These rules are from a newer mjcalc. Please upgrade.").at_field(key)
        return data

    @model_validator(mode="before")
    @classmethod
    def _with_frozen_defaults(cls, data: Any) -> Any:
        if not isinstance(data, dict):
            return data
        return data | {
            section: defaults | stated
            for section, defaults in _format_1_defaults().items()
            if isinstance(stated := data.get(section, {}), dict)
        }

    @model_validator(mode="after")
    def _consistent(self) -> Self:
        for clash in contradictions(self):
            raise clash_refusal(clash)
        return self

    @property
    def title(self) -> str:
        return str(Words(self.name or self.id, self.name_en))

    @property
    def seats(self) -> range:
        return range(self.game.players)

    def value(self, key: str) -> Any:
        section, name = key.split(".")
        return getattr(getattr(self, section), name)

    def with_values(self, values: dict[str, Any]) -> Self:
        """A validated copy with these dotted keys set, and no longer marked as assumed."""
        data = self.model_dump()
        for key, value in values.items():
            section, name = key.split(".")
            data[section][name] = value
        data["assumed"] = [key for key in self.assumed if key not in values]
        return self.parse(data)

    def as_json(self) -> dict[str, Any]:
        """The profile as JSON data, without the defaults that parsing fills in again."""
        stated, whole = super().as_json(), self.model_dump(mode="json")
        kept = {}
        for key, value in whole.items():
            if key in _format_1_defaults():
                frozen = _format_1_defaults()[key]
                if own := {
                    name: each
                    for name, each in value.items()
                    if (each != frozen[name] if name in frozen else name in stated.get(key, ()))
                }:
                    kept[key] = own
            elif key in stated:
                kept[key] = stated[key]
        return kept

    def played_rules(self) -> dict[str, Any]:
        """The rules as they are stored with a game: everything that can change a figure."""
        kept = self.as_json()
        for note in ("rulings", "notices", "assumed", "based_on", "scoring"):
            kept.pop(note, None)
        version = {"scoring": self.scoring} if self.scoring > 1 else {}
        return {"format": self.format, **version, **kept}

    @classmethod
    def of_played(cls, rules: dict[str, Any]) -> Self:
        """The profile of a game's stored rules. The first release wrote no scoring version."""
        return cls.parse({"scoring": 1, **rules} if "format" in rules else rules)


@dataclass(frozen=True)
class Setting:
    """One declared setting: its place in a profile, its pydantic field and its description."""

    section: str
    name: str
    field: FieldInfo
    about: About

    @property
    def key(self) -> str:
        return f"{self.section}.{self.name}"

    @property
    def shape(self) -> Shape:
        """The kind of value, which decides how the editor and the reference show the setting."""
        kind = self.field.annotation
        if kind is str:
            return "text"
        if get_origin(kind) is not tuple:
            return "choice" if self.about.choices else "switch" if kind is bool else "number"
        if self.about.choices:
            return "choices"
        if not self.about.columns:
            return "tiles"
        item = get_args(kind)[0]
        bare = get_args(item)[0] if get_origin(item) is Annotated else item
        return "table" if get_origin(bare) is tuple else "row"


def section_model(section: str) -> type[Model]:
    model: Any = Profile.model_fields[section].annotation
    return model  # type: ignore[no-any-return]


def _declared() -> Iterator[Setting]:
    for section in SECTIONS:
        for name, field in section_model(section).model_fields.items():
            labels = next(item for item in field.metadata if isinstance(item, About))
            yield Setting(section, name, field, labels)


@cache
def settings() -> dict[str, Setting]:
    """Every setting by its dotted key, in the order of declaration."""
    return {setting.key: setting for setting in _declared()}


def choice_label(key: str, value: object) -> str:
    return str(settings()[key].about.choices[value])


def clash_refusal(clash: Clash, with_key: bool = True) -> Refusal:
    """A refusal that names both settings of a clash. `with_key` helps someone editing a file."""
    if not clash.other:
        return clash.refusal.at_field(clash.key)
    return Refusal(
        "{cause} It clashes with “{other}”{key}.",
        cause=clash.refusal.cause(),
        other=settings()[clash.other].about.label,
        key=f" ({clash.other})" * with_key,
    ).at_field(clash.key)
