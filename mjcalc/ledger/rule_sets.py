"""The shop's own rule sets. Each is a full copy, so an upgrade never changes it."""

import json

from mjcalc.game.record import rules_from_json
from mjcalc.ledger.store import Ledger
from mjcalc.rules.profile import Profile


def load_rule_sets(ledger: Ledger) -> dict[str, Profile]:
    profiles = (rules_from_json(json.dumps(body)) for body in ledger.setting("rule_sets") or [])
    return {profile.id: profile for profile in profiles}


def save_rule_sets(ledger: Ledger, profiles: list[Profile]) -> None:
    ledger.save_setting("rule_sets", [{"format": p.format, **p.as_json()} for p in profiles])
