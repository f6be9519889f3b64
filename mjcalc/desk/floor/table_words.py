"""A table's state in a word or two, for the desk, the phones and the room's board."""

from collections.abc import Sequence

from mjcalc.desk.floor.tables import TableStatus
from mjcalc.documents.narration import hand_name, headline
from mjcalc.i18n import _
from mjcalc.ledger.floor.seating import Call, Stage
from mjcalc.ledger.play.games import StoredGame


def _ending(stored: StoredGame) -> str:
    return {"voided": _("Void"), "abandoned": _("Abandoned")}.get(stored.status, _("Settled"))


def latest_words(stored: StoredGame, names: Sequence[str]) -> str:
    """Returns the last thing that happened to a game, in words."""
    if stored.status != "open":
        return _ending(stored)
    if not stored.events:
        return _("Playing")
    step = stored.game.steps[-1]
    return f"{hand_name(step.before)} {headline(step, names)}"


def table_state(status: TableStatus) -> str:
    if status.table.rental:
        return _("Private")
    if status.game is None:
        return _("Free") if status.table.is_free else _("Getting ready")
    if not status.is_playing:
        return _ending(status.game)
    if not status.game.has_hands:
        return stage_name(status.stage) or _("Playing")
    state = status.game.game.state
    return _("To settle") if state.finished else hand_name(state)


def stage_name(stage: Stage | None) -> str:
    return {"south": _("South round"), "last": _("Last hand"), None: ""}[stage]


def call_name(call: Call | None) -> str:
    return {"last": _("Last game"), "maybe": _("Maybe last"), None: ""}[call]


def table_flag(status: TableStatus) -> str:
    """Returns a few words on what needs the desk's attention at a table, or ""."""
    if status.pack_ending is not None:
        return _("Pack: {minutes} min left").format(minutes=status.pack_ending)
    if status.vacant and not status.table.is_free:
        words = _("{count} short") if status.is_between_games else _("{count} short soon")
        return words.format(count=len(status.vacant))
    return _("Maybe last") if status.table.finishing() else ""
