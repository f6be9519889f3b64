"""Which settings have an effect in a profile, judged by the needs that each one declares."""

from mjcalc.rules.needs import Need
from mjcalc.rules.profile import Profile, settings


def _is_met(need: Need, profile: Profile) -> bool:
    is_overridden = need.overridden_by and profile.value(need.overridden_by)
    return not is_overridden and bool(need.holds(profile.value(need.key)))


def held_back_by(key: str, profile: Profile) -> str | None:
    """The key of the setting whose value leaves this one without effect, or None if it applies."""
    needs = settings()[key].about.needs
    if not needs or any(_is_met(need, profile) for need in needs):
        return None
    return needs[0].key


def applies(key: str, profile: Profile) -> bool:
    return held_back_by(key, profile) is None
