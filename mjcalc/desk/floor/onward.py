"""What comes next at a table once its game is over: the next game, a swap, or a leaver's bill."""

from collections.abc import Mapping
from typing import Literal, NamedTuple

from mjcalc.desk.floor.tables import TableStatus
from mjcalc.i18n import _
from mjcalc.ledger.people.visits import Visit


class Onward(NamedTuple):
    kind: Literal["play-on", "bill", "swap", "ask", "tournament"]
    """With "ask", someone may be leaving, or the table is reserved, so nothing starts unasked."""
    leavers: tuple[Visit, ...] = ()
    """Those who called this game their last, anyone with a bill first."""
    tournament: str = ""

    @property
    def words(self) -> str:
        if self.kind == "tournament":
            return _("To the tournament")
        if self.kind == "bill":
            return _("{name}'s bill next").format(name=self.leavers[0].person.shown)
        return {"play-on": _("Next game"), "swap": _("Change players"), "ask": _("To the floor")}[
            self.kind
        ]


def onward(status: TableStatus, dues: Mapping[int, int], is_reserved: bool) -> Onward:
    """Returns a table's next step. `dues` is what each person would then still owe."""
    if status.tournament:
        return Onward("tournament", tournament=status.tournament)
    calls = status.table.finishing()
    leavers = [visit for visit in status.players if visit and calls.get(visit.id) == "last"]
    leavers.sort(key=lambda visit: not dues.get(visit.person.id))
    if leavers:
        return Onward("bill" if dues.get(leavers[0].person.id) else "swap", tuple(leavers))
    is_plain = all(status.players) and not (calls or is_reserved or status.belonging)
    return Onward("play-on" if is_plain else "ask")
