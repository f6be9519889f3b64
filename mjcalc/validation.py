"""Strict data models and shared field types, whose validation errors become refusals."""

import re
import unicodedata
from collections.abc import Mapping
from datetime import date
from functools import lru_cache
from typing import Annotated, Any, Self

from pydantic import AfterValidator, BaseModel, ConfigDict, Field, StrictInt, ValidationError

from mjcalc.i18n import N_
from mjcalc.refusal import Refusal

MAX_NAME = 60
MAX_NOTE = 500
MAX_POINTS = 10_000_000
MAX_YEN = 10_000_000
_WRITTEN_TIME = re.compile(
    r"(\d{4})[-/.年] ?(\d\d?)[-/.月] ?(\d\d?)日?(?: ?\(.{1,3}\))?"
    r"(?:[ T]*(?<!\d)(\d\d?)[:時](\d\d)分?(.*))?"
)

_ERAS = {"令和|R": 2018, "平成|H": 1988, "昭和|S": 1925, "大正|T": 1911}
"""The year before each era's first."""
_ERA_YEAR = re.compile(rf"({'|'.join(_ERAS)})\.? ?(元|\d\d?)(?=[-/.年])", re.I)


class Invalid(Refusal, ValueError):
    """A refusal for field validators: as a ValueError, pydantic catches it and adds the field."""


def _tidy(text: str) -> str:
    # NFC would replace the old forms of kanji, which people's names keep.
    text = re.sub(
        "[^\uf900-\ufaff]+", lambda run: unicodedata.normalize("NFC", run[0]), text
    ).strip()
    if re.search("[\x00-\x08\x0b-\x1f\x7f-\x9f\ufffe\uffff]", text):
        raise Invalid("Text cannot hold control characters.")
    return text


@lru_cache(maxsize=2048)  # an import meets the same names again and again
def _one_line(text: str) -> str:
    if text.isprintable() and unicodedata.is_normalized("NFC", text):
        return text.strip()
    return _tidy(" ".join(text.replace("\t", " ").splitlines()))


def whole_number_text(text: str) -> str:
    """Returns the text without the ".0" that a spreadsheet may add to a whole number."""
    return re.sub(r"^([0-9]+)\.0+$", r"\1", text)


def read_decimal(text: str) -> int | float:
    """Parses a JSON or TOML decimal: 50000.0 gives an int, and a fraction stays a float."""
    return int(text.partition(".")[0]) if re.fullmatch(r"[-+]?\d+\.0+", text) else float(text)


def _western_year(found: re.Match[str]) -> str:
    (before,) = (year for era, year in _ERAS.items() if found[1].upper() in era.split("|"))
    return str(before + (1 if found[2] == "元" else int(found[2])))


def iso_form(text: str) -> str:
    """Rewrites 2026/12/1 9:05, 2026年12月1日(火) or R8.12.1 as ISO 8601, or else as NFKC."""
    plain = unicodedata.normalize("NFKC", text).strip()
    if not (found := _WRITTEN_TIME.fullmatch(_ERA_YEAR.sub(_western_year, plain, count=1))):
        return plain
    year, month, day, hour, minute, rest = found.groups()
    clock = f"T{hour:0>2}:{minute}{rest}" if hour else ""
    return f"{year}-{month:0>2}-{day:0>2}{clock}"


def check_day_exists(text: str) -> None:
    """Refuses a well-formed date that the calendar lacks, such as 2026/2/30."""
    if found := re.match(r"(\d{4})-(\d\d)-(\d\d)", iso_form(text)):
        try:
            date(*map(int, found.groups()))
        except ValueError:
            raise Invalid("The calendar has no such day as {value}.", value=text[:40]) from None


def _filled(text: str) -> str:
    if not text:
        raise Invalid("This cannot be empty.")
    return text


Name = Annotated[str, Field(max_length=MAX_NAME), AfterValidator(_one_line)]
ShortName = Annotated[str, Field(max_length=12), AfterValidator(_one_line)]
Required = Annotated[Name, AfterValidator(_filled)]
Note = Annotated[str, Field(max_length=MAX_NOTE), AfterValidator(_tidy)]
Points = Annotated[StrictInt, Field(ge=0, le=MAX_POINTS, multiple_of=100)]
SignedPoints = Annotated[StrictInt, Field(ge=-MAX_POINTS, le=MAX_POINTS, multiple_of=100)]
Yen = Annotated[StrictInt, Field(ge=0, le=MAX_YEN)]

_WHOLE_NUMBER = N_("A whole number is needed, not {value}.")
_LIST = N_("A list is needed, not {value}.")
_KEYS = N_("Keys with values are needed, not {value}.")
_CAUSES = {
    "missing": N_("This is missing."),
    "extra_forbidden": N_("There is no such key."),
    "int_type": _WHOLE_NUMBER,
    "int_parsing": _WHOLE_NUMBER,
    "bool_type": N_("true or false is needed, not {value}."),
    "string_type": N_("Text is needed, not {value}."),
    "tuple_type": _LIST,
    "list_type": _LIST,
    "model_type": _KEYS,
    "model_attributes_type": _KEYS,
    "dict_type": _KEYS,
    "literal_error": N_("{value} is not one of {expected}."),
    "union_tag_invalid": N_("The type {tag} is not one of {expected_tags}."),
    "union_tag_not_found": N_("The key type is missing."),
    "greater_than_equal": N_("{value} is below the minimum, {ge}."),
    "less_than_equal": N_("{value} is above the maximum, {le}."),
    "multiple_of": N_("{value} is not a multiple of {multiple_of}."),
    "string_too_long": N_("This is longer than {max_length} characters."),
    "string_too_short": N_("This cannot be empty."),
    "too_long": N_("This has more than {max_length} entries."),
    "too_short": N_("This needs at least {min_length} entries."),
}


def _refusal(error: Mapping[str, Any]) -> Refusal:
    details = {key: str(value)[:200] for key, value in error.get("ctx", {}).items()}
    if "expected" in details:
        details["expected"] = details["expected"].replace(" or ", ", ")
    template = _CAUSES.get(error["type"], N_("{value} is not valid here."))
    shown = error["input"]
    value = "{…}" if isinstance(shown, dict) else repr(shown)[:40]
    if shown is None and template == _WHOLE_NUMBER:
        template = _CAUSES["missing"]
    own = error.get("ctx", {}).get("error")
    refusal = own if isinstance(own, Invalid) else Refusal(template, **{**details, "value": value})
    path = list(error["loc"])
    if path[:1] == ["events"] and len(path) > 1:
        refusal.at_event(path[1])
        path = path[3:]  # pydantic names the event's type after its index
    key = "".join(f"[{part}]" if isinstance(part, int) else f".{part[:60]}" for part in path)
    return refusal.at_field(key.lstrip("."))


def refusal_of(error: ValidationError) -> Refusal:
    faults = error.errors()
    # A misspelt key also shows up as a missing one; the misspelling is the cause.
    unknown = [fault for fault in faults if fault["type"] == "extra_forbidden"]
    return _refusal((unknown or faults)[0])


class Model(BaseModel):
    """An immutable model. It refuses unknown keys, since a misspelt one could change a score."""

    model_config = ConfigDict(frozen=True, extra="forbid", defer_build=True)

    @classmethod
    def parse(cls, data: object) -> Self:
        try:
            return cls.model_validate(data)
        except ValidationError as error:
            raise refusal_of(error) from None

    def changed(self, **changes: object) -> Self:
        """Returns a validated copy with these fields replaced."""
        return self.parse({**self.model_dump(by_alias=True), **changes})

    def as_json(self) -> dict[str, Any]:
        return self.model_dump(mode="json", by_alias=True, exclude_defaults=True)
