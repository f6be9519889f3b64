"""A rule set's rulings and notices while a manager edits them. They may be too long to save."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Self

from mjcalc.i18n import _
from mjcalc.refusal import Refusal
from mjcalc.rules.profile import MAX_NOTES, Ruling
from mjcalc.validation import Model, Note

_QUOTED_LETTERS = 15


@dataclass
class RulingDraft:
    topic: str = ""
    text: str = ""
    penalty: str = "nothing"
    confirmed: bool = True

    @classmethod
    def of(cls, ruling: Ruling) -> Self:
        return cls(ruling.topic, ruling.text, ruling.penalty, not ruling.assumed)

    @property
    def is_blank(self) -> bool:
        return not (self.topic.strip() or self.text.strip())

    def ruling(self) -> Ruling:
        """Returns the ruling as it is saved. A refusal names the key at fault."""
        stated = {"topic": self.topic, "text": self.text, "penalty": self.penalty}
        return Ruling.parse(stated | {"assumed": not self.confirmed})


class _Notice(Model):
    text: Note


def _quoted(text: str) -> str:
    line = " ".join(text.split())
    return line[:_QUOTED_LETTERS] + "…" * (len(line) > _QUOTED_LETTERS)


def _too_many() -> Refusal:
    return Refusal("There is room for only {limit}.", limit=MAX_NOTES)


def _fault_in(draft: RulingDraft) -> Refusal | None:
    try:
        draft.ruling()
    except Refusal as refusal:
        part, typed = (
            (_("Topic"), draft.topic) if refusal.field == "topic" else (_("Entry"), draft.text)
        )
        return Refusal(
            "{part} ({count:,} characters): {cause}",
            part=part,
            count=len(typed),
            cause=refusal.cause(),
        )
    return None


def ruling_problems(rulings: Sequence[RulingDraft]) -> dict[int, Refusal]:
    """Returns a refusal that names each faulty ruling, by its index. Blank ones are never saved."""
    filled = [(index, each) for index, each in enumerate(rulings) if not each.is_blank]
    return {
        index: Refusal(
            "Ruling {number}, “{start}”: {cause}",
            number=index + 1,
            start=_quoted(each.topic or each.text),
            cause=fault.cause(),
        )
        for count, (index, each) in enumerate(filled, 1)
        if (fault := _too_many() if count > MAX_NOTES else _fault_in(each))
    }


def notice_lines(typed: str) -> list[str]:
    return [line.strip() for line in typed.splitlines() if line.strip()]


def notice_problem(typed: str) -> Refusal | None:
    """Returns a refusal that names the first faulty notice, or None if all can be saved."""
    for number, line in enumerate(notice_lines(typed), 1):
        try:
            _Notice.parse({"text": line})
            if number > MAX_NOTES:
                raise _too_many()
        except Refusal as fault:
            return Refusal(
                "Notice {number}, “{start}”: {cause}",
                number=number,
                start=_quoted(line),
                cause=fault.cause(),
            )
    return None
