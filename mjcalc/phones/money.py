"""The money that a phone lists: what was paid at a table, and what a correction would change."""

from collections.abc import Iterable
from typing import Any, Literal

from mjcalc.desk.checkout.ways import way_name
from mjcalc.desk.desk import Desk
from mjcalc.desk.floor.marks import Mark, due_marks
from mjcalc.desk.games.amending import AccountChange
from mjcalc.desk.records import StoredGame
from mjcalc.documents.figures import Difference, Money
from mjcalc.game.record import Key
from mjcalc.i18n import _
from mjcalc.phones.names import Names
from mjcalc.validation import Model

Json = dict[str, Any]
Stage = Literal["start", "settlement"]


def marks_json(marks: Iterable[Mark]) -> list[Json]:
    return [{"words": mark.words, "tone": mark.tone} for mark in marks]


def fee_json(yen: int, cleared_by: str) -> Json:
    parts = filter(None, (cleared_by, str(Money(yen)) if yen else ""))
    return {"yen": yen, "words": "＋".join(parts) or "—"}


def change_words(account: AccountChange) -> str:
    """Return what a correction means for one account: collect, refund, or a changed bill."""
    if yen := account.to_settle:
        return f"{_('Collect') if yen > 0 else _('Refund')} {Money(abs(yen))}"
    words = _("Bill {yen}") if account.change < 0 else _("Bill {yen}, from credit")
    return words.format(yen=Difference(account.change))


def yen_taken(desk: Desk, stored: StoredGame, stage: Stage) -> int:
    return sum(sum(own.values()) for own in desk.games.paid_at_table(stored, stage).values())


class _Asked(Model):
    game: Key
    stage: Stage | Literal["previous"]
    """With "previous", the settlement of the game before is meant."""


def paid(desk: Desk, data: object) -> Json:
    """Return what each seat paid at a game's start or settlement, as the books now have it."""
    asked = _Asked.parse(data)
    stored = desk.games.by_uid(asked.game)
    if asked.stage != "previous":
        return _paid(desk, stored, asked.stage)
    previous = desk.games.last_settled(stored)
    return _paid(desk, desk.games.load(previous), "settlement") if previous else {"lines": []}


def _paid(desk: Desk, stored: StoredGame, stage: Stage) -> Json:
    names, result = Names(desk), desk.games.result(stored) if stored.outcomes else None
    by_visit = desk.games.paid_at_table(stored, stage)
    is_corrected = len(stored.outcomes) > 1 or stored.status in ("voided", "abandoned")
    dues = desk.till.owed() if is_corrected else {}
    seats = (*result.by_place, *result.former_payers) if result else ()
    cleared = {seat.visit: seat.cleared_by for seat in seats if stage == "settlement"}
    lines = []
    for visit in dict.fromkeys([*(seat.visit for seat in seats), *by_visit]):
        ways = [f"{way_name(way)} {Money(yen)}" for way, yen in by_visit.get(visit, {}).items()]
        words = "＋".join(filter(None, (cleared.get(visit), *ways)))
        marks = marks_json(due_marks(dues.get(names.person_of(visit).id, 0)))
        if words or marks:
            lines.append({"name": names.of_visit(visit), "paid": words, "dues": marks})
    title = (
        _("Booked at the start of No. {number}")
        if stage == "start"
        else _("Booked at the settlement of No. {number}")
    )
    corrected = _("This game has been corrected since. Settle any difference at the desk.")
    return {
        "title": title.format(number=stored.number),
        "corrected": corrected if is_corrected else "",
        "yen": yen_taken(desk, stored, stage),
        "lines": lines,
    }
