"""A rule set while a manager edits it. It may be contradictory until it is saved."""

from typing import Any, Self
from uuid import uuid4

from mjcalc.desk.management.note_drafts import (
    RulingDraft,
    notice_lines,
    notice_problem,
    ruling_problems,
)
from mjcalc.i18n import _
from mjcalc.refusal import Refusal
from mjcalc.rules.consistency import contradictions
from mjcalc.rules.files import shipped, shipped_ids
from mjcalc.rules.profile import SECTIONS, Profile, clash_refusal, section_model, settings
from mjcalc.rules.relevance import held_back_by
from mjcalc.validation import MAX_NAME

_UMAS = ("settlement.uma", "settlement.low_second_uma")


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
        self.rulings = list(map(RulingDraft.of, profile.rulings))
        self.notices = "\n".join(profile.notices)
        """The notices as they are typed, one on each line."""
        self._known: tuple[dict[str, Any], dict[str, str], Profile] | None = None

    @classmethod
    def copy_of(cls, profile: Profile, name: str) -> Self:
        """Starts a draft of a copy, with every value unconfirmed as being another house's.

        The copy gets a new id, so that it replaces nothing when it reaches another branch.
        """
        own = {"id": f"house-{uuid4().hex[:8]}", "name": name[:MAX_NAME], "name_en": ""}
        return cls(
            profile.changed(
                **own,
                based_on=profile.based_on or profile.id,
                assumed=list(settings()),
                rulings=[each.changed(assumed=True) for each in profile.rulings],
            )
        )

    def set(self, key: str, value: object) -> None:
        self.values[key] = _frozen(value)
        self.confirm(key)

    def confirm(self, key: str) -> None:
        self.assumed.discard(key)

    def is_same_as(self, profile: Profile) -> bool:
        return self._content() == RuleDraft(profile)._content()

    def _content(self) -> tuple[object, ...]:
        rulings = [each for each in self.rulings if not each.is_blank]
        return self.name, self.values, self.assumed, rulings, notice_lines(self.notices)

    def differs(self, key: str) -> bool:
        own, original = self.values[key], self.original.value(key)
        return bool(
            set(own) != set(original)
            if settings()[key].shape in ("choices", "tiles")
            else own != original
        )

    def problems(self) -> dict[str, str]:
        """Returns a message for each faulty setting. A clash is listed under both its settings."""
        faulty, rules = self._parsed()
        found = dict(faulty)
        for clash in contradictions(rules):
            found.setdefault(clash.key, clash_refusal(clash, with_key=False).cause())
            if clash.other:
                mirrored = clash._replace(key=clash.other, other=clash.key)
                found.setdefault(clash.other, clash_refusal(mirrored, with_key=False).cause())
        return found

    def without_effect(self) -> dict[str, str]:
        """Maps each setting that has no effect to the setting that holds it back."""
        rules = self._parsed()[1]
        return {key: other for key in settings() if (other := held_back_by(key, rules))}

    def unconfirmed(self) -> list[str]:
        idle = self.without_effect()
        return [key for key in settings() if key in self.assumed and key not in idle]

    def doubts(self) -> list[str]:
        """Returns warnings about edits that are allowed, but probably not what was meant."""
        edited = [key for key in settings() if self.values[key] != self.start.value(key)]
        idle = self.without_effect()
        doubts = [
            _("“{setting}” has no effect until “{other}” is changed.").format(
                setting=settings()[key].about.label, other=settings()[idle[key]].about.label
            )
            for key in edited
            if key in idle and self.values[key]
        ]
        for key in edited:
            if key in _UMAS and (total := sum(self.values[key])):
                words = _("“{setting}” sums to {total:+}, not to 0.")
                doubts.append(words.format(setting=settings()[key].about.label, total=total))
        return doubts

    def _parsed(self) -> tuple[dict[str, str], Profile]:
        """Returns the errors by setting, and the valid values as rules that may still clash."""
        if self._known is None or self._known[0] != self.values:
            faulty = {}
            for key, setting in settings().items():
                try:
                    section_model(setting.section).parse({setting.name: self.values[key]})
                except Refusal as refusal:
                    faulty[key] = refusal.cause()
            sections = {
                name: section_model(name).parse(self._section(name, faulty)) for name in SECTIONS
            }
            self._known = dict(self.values), faulty, self.start.model_copy(update=sections)
        return self._known[1:]

    def profile(self) -> Profile:
        if not self.name.strip():
            raise Refusal("Please give a name.")
        for key, cause in self.problems().items():
            raise Refusal(
                "{setting}: {cause}", setting=settings()[key].about.label, cause=cause
            ).at_field(key)
        for refusal in (*ruling_problems(self.rulings).values(), notice_problem(self.notices)):
            if refusal:
                raise refusal
        return self.start.changed(
            name=self.name,
            name_en=self.start.name_en if self.name == self.start.name else "",
            assumed=sorted(self.assumed),
            rulings=[each.ruling() for each in self.rulings if not each.is_blank],
            notices=notice_lines(self.notices),
            **{section: self._section(section, {}) for section in SECTIONS},
        )

    def _section(self, section: str, faulty: dict[str, str]) -> dict[str, Any]:
        """Returns a section's values, with faulty ones reset so that the rest can be checked."""
        return {
            setting.name: self.start.value(key) if key in faulty else self.values[key]
            for key, setting in settings().items()
            if setting.section == section
        }
