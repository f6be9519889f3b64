"""Which settings have an effect in a profile, judged by the needs that each one declares."""

from mjcalc.rules.profile import Profile, settings

NEEDS = {key: setting.about.needs for key, setting in settings().items() if setting.about.needs}


def held_back_by(key: str, profile: Profile) -> str | None:
    """The key of the setting whose value leaves this one without effect, or None if it applies."""
    needs = NEEDS.get(key, ())
    if not needs or any(need.holds(profile.value(need.key)) for need in needs):
        return None
    return needs[0].key


def applies(key: str, profile: Profile) -> bool:
    return held_back_by(key, profile) is None
