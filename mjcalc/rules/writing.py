"""Writing a profile as one commented TOML file that extends no other."""

from typing import Any

import tomlkit

from mjcalc.rules.profile import SECTIONS, Profile, settings
from mjcalc.rules.setting import NONE


def as_toml(profile: Profile) -> str:
    """The profile as TOML, with every value written out so that no later default can change it."""
    data: dict[str, Any] = profile.model_dump(mode="json")
    document = tomlkit.document()
    document.update(
        {key: data[key] for key in ("format", "id", "name", "name_en", "based_on") if data[key]}
    )
    if data["notices"]:
        notices = tomlkit.array()
        notices.extend(data["notices"])
        document["notices"] = notices.multiline(True)
    for section in SECTIONS:
        stated, assumed = tomlkit.table(), tomlkit.table()
        for name, value in data[section].items():
            setting = settings()[f"{section}.{name}"]
            item = tomlkit.item(NONE if value is None else value)
            (assumed if setting.key in profile.assumed else stated).add(name, item)
            item.comment(str(setting.about.label))
        if assumed:
            stated.add("assumed", assumed)
        document.add(section, stated)
    if data["rulings"]:
        document["rulings"] = [ruling.as_json() for ruling in profile.rulings]
    return tomlkit.dumps(document)
