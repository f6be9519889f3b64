"""The shop's own rule sets. None refers to a shipped one, so an upgrade never changes it."""

import json
from collections.abc import Iterable
from functools import lru_cache

from mjcalc.ledger.file.store import Ledger
from mjcalc.rules.profile import Profile


@lru_cache(maxsize=4)
def _parsed(text: str) -> tuple[Profile, ...]:
    return tuple(Profile.parse(body) for body in json.loads(text) or [])


def _load(ledger: Ledger, key: str) -> dict[str, Profile]:
    return {profile.id: profile for profile in _parsed(ledger.setting_json(key))}


def _save(ledger: Ledger, key: str, profiles: Iterable[Profile]) -> None:
    ledger.save_setting(key, [{"format": p.format, **p.as_json()} for p in profiles])


def load_rule_sets(ledger: Ledger) -> dict[str, Profile]:
    return _load(ledger, "rule_sets")


def load_retired(ledger: Ledger) -> dict[str, Profile]:
    """Those no longer offered, kept so that a manager's work is never lost."""
    return _load(ledger, "retired_rule_sets")


def save_rule_sets(ledger: Ledger, profiles: list[Profile]) -> None:
    offered = {profile.id for profile in profiles}
    known = load_retired(ledger) | load_rule_sets(ledger)
    _save(ledger, "retired_rule_sets", (p for id_, p in known.items() if id_ not in offered))
    _save(ledger, "rule_sets", profiles)
