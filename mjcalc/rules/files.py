"""Loading profiles from TOML files, which may extend one another, and the shipped rule sets."""

import tomllib
from functools import cache
from importlib.resources import files
from pathlib import Path
from typing import Any

from mjcalc.i18n import Words
from mjcalc.refusal import Refusal
from mjcalc.rules.profile import SECTIONS, Profile, settings
from mjcalc.validation import read_decimal

DEFAULT_PROFILE = "sanma-flat30"
MAX_BYTES = 256 * 1024
MAX_EXTENDS = 8
_SHIPPED = Path(str(files("mjcalc.profiles")))
GROUPS = {
    Words("三麻", "Three players"): (
        DEFAULT_PROFILE,
        "sanma-gold",
        "sanma-gold-37",
        "sanma-gotou",
        "sanma-kitanuki",
        "sanma-kansai",
        "sanma-kafu",
    ),
    Words("四麻", "Four players"): (
        "yonma-advanced",
        "yonma-basic",
        "yonma-beginner",
        "yonma-open-riichi",
        "yonma-places",
        "yonma-tonpu-wareme",
    ),
    Words("競技", "Competition"): (
        "m-league",
        "wrc",
        "wrc-2025",
        "ema",
        "ema-2025",
        "jpml",
        "kenko",
        "tenhou-yonma",
        "tenhou-sanma",
    ),
}


@cache
def shipped_ids() -> tuple[str, ...]:
    return tuple(id_ for ids in GROUPS.values() for id_ in ids)


@cache
def shipped(profile_id: str) -> Profile:
    return _load(_SHIPPED / f"{profile_id}.toml", 0)


def load_profile(reference: str, folder: Path = Path(), depth: int = 0) -> Profile:
    """Loads a shipped profile by its id, or a profile file by its path from `folder`."""
    if reference in shipped_ids():
        return shipped(reference)
    return _load(folder / reference, depth)


def _load(path: Path, depth: int) -> Profile:
    try:
        found = path.is_file()
    except OSError:  # a name too long for the file system
        found = False
    if not found:
        raise Refusal(
            "{name} is neither a profile file nor one of {ids}.",
            name=str(path)[:200],
            ids=", ".join(shipped_ids()),
        )
    try:
        if not (stated := _read(path)):
            raise Refusal("The file holds no settings.")
        return _resolve({"id": path.stem, **stated}, path.parent, depth)
    except Refusal as refusal:
        raise refusal.within(path.name) from None


def _read(path: Path) -> dict[str, Any]:
    try:
        if path.stat().st_size > MAX_BYTES:
            raise Refusal("The file is larger than {limit:,} bytes.", limit=MAX_BYTES)
        return tomllib.loads(path.read_text(encoding="utf-8-sig"), parse_float=read_decimal)
    except UnicodeDecodeError:
        raise Refusal("This is not UTF-8 text. Save the file as UTF-8.") from None
    except (ValueError, RecursionError) as error:
        raise Refusal("This is not valid TOML: {error}", error=error) from None
    except OSError as error:
        raise Refusal("The file cannot be read: {error}", error=error.strerror) from None


def _resolve(data: dict[str, Any], folder: Path, depth: int) -> Profile:
    """The profile that a file's data gives when laid over the profile that it `extends`."""
    merged: dict[str, Any] = {}
    if (parent := data.pop("extends", None)) is not None:
        if depth >= MAX_EXTENDS:
            raise Refusal("Profiles extend one another in a circle, or too deeply.").at_field(
                "extends"
            )
        base = load_profile(str(parent), folder, depth + 1)
        merged = base.model_dump(exclude={"name", "name_en"}) | {
            "based_on": base.based_on or base.id
        }
    assumed = set(merged.get("assumed", ()))
    for key in data.keys() & {"assumed", "scoring"}:
        raise Refusal("There is no such key.").at_field(key)
    if (inherited := data.pop("inherited", None)) == "assumed":
        assumed |= {key for key in settings() if not key.startswith("fees.")}
        merged["rulings"] = [note | {"assumed": True} for note in merged.get("rulings", ())]
    elif inherited is not None:
        raise Refusal(
            "{value} is not one of {expected}.", value=repr(inherited)[:40], expected="'assumed'"
        ).at_field("inherited")
    for key, stated in data.items():
        if key not in SECTIONS or not isinstance(stated, dict):
            merged[key] = stated
            continue
        guessed = stated.pop("assumed") if isinstance(stated.get("assumed"), dict) else {}
        for name in guessed.keys() & stated.keys():
            raise Refusal("This is both stated and assumed.").at_field(f"{key}.{name}")
        merged[key] = {**merged.get(key, {}), **guessed, **stated}
        assumed -= {f"{key}.{name}" for name in stated}
        assumed |= {f"{key}.{name}" for name in guessed}
    return Profile.parse({**merged, "assumed": sorted(assumed)})
