"""A rule set while a manager edits it. It may be contradictory until it is saved."""

from typing import Any, Self
from uuid import uuid4

from mjcalc.refusal import Refusal
from mjcalc.rules.consistency import contradictions
from mjcalc.rules.files import shipped, shipped_ids
from mjcalc.rules.profile import SECTIONS, Profile, Ruling, section_model, settings
from mjcalc.validation import MAX_NAME


def _frozen(value: Any) -> Any:
    return tuple(map(_frozen, value)) if isinstance(value, list | tuple) else value


class RuleDraft:
    def __init__(self, profile: Profile) -> None:
        self.start = profile
        base = profile.based_on or profile.id
        self.original = shipped(base) if base in shipped_ids() else profile
        self.name = profile.name
        self.values = {key: profile.value(key) for key in settings()}
        self.assumed = set(profile.assumed)
        self.rulings = [[each.topic, each.text, each.penalty] for each in profile.rulings]

    @classmethod
    def copy_of(cls, profile: Profile, name: str) -> Self:
        """Its id is its own, so that it replaces nothing when it reaches another branch."""
        own = {"id": f"house-{uuid4().hex[:8]}", "name": name[:MAX_NAME], "name_en": ""}
        return cls(profile.changed(**own, based_on=profile.based_on or profile.id))

    def set(self, key: str, value: object) -> None:
        self.values[key] = _frozen(value)
        self.confirm(key)

    def confirm(self, key: str) -> None:
        self.assumed.discard(key)

    def is_same_as(self, profile: Profile) -> bool:
        return vars(self) | {"start": profile} == vars(RuleDraft(profile))

    def differs(self, key: str) -> bool:
        own, original = self.values[key], self.original.value(key)
        return bool(
            set(own) != set(original) if settings()[key].shape == "choices" else own != original
        )

    def problems(self) -> dict[str, str]:
        """By the setting at fault."""
        found = {}
        for key, setting in settings().items():
            try:
                section_model(setting.section).parse({setting.name: self.values[key]})
            except Refusal as refusal:
                found[key] = refusal.cause()
        sections: dict[str, Any] = {
            section: section_model(section).parse(self._section(section, found))
            for section in SECTIONS
        }
        for clash in contradictions(
            *(
                sections[name]
                for name in ("game", "payments", "draws", "settlement", "tiles", "riichi")
            )
        ):
            found.setdefault(clash.field or "", clash.cause())
        return found

    def profile(self) -> Profile:
        if not self.name.strip():
            raise Refusal("Please give a name.")
        for key, cause in self.problems().items():
            raise Refusal(
                "{setting}: {cause}", setting=settings()[key].about.label, cause=cause
            ).at_field(key)
        return self.start.changed(
            name=self.name,
            name_en=self.start.name_en if self.name == self.start.name else "",
            assumed=sorted(self.assumed),
            rulings=[
                dict(zip(Ruling.model_fields, ruling, strict=True)) for ruling in self.rulings
            ],
            **{section: self._section(section, {}) for section in SECTIONS},
        )

    def _section(self, section: str, faulty: dict[str, str]) -> dict[str, Any]:
        """A faulty value is replaced by the one it had, so that the others can still be checked."""
        return {
            setting.name: self.start.value(key) if key in faulty else self.values[key]
            for key, setting in settings().items()
            if setting.section == section
        }
