"""What a table's main button and its menu do: starting, playing on, and seeing leavers off."""

from collections.abc import Callable, Sequence
from functools import partial

from PySide6.QtWidgets import QWidget

from mjcalc.desk.core.who import Who
from mjcalc.desk.floor.actions.chairs import Progress
from mjcalc.desk.floor.actions.tables import (
    BreakUp,
    ChangePlayers,
    MoveTable,
    PlayOn,
)
from mjcalc.desk.floor.cards import Card
from mjcalc.desk.floor.onward import Onward, onward
from mjcalc.desk.floor.table_words import stage_name
from mjcalc.desk.floor.tables import TableStatus
from mjcalc.desk.records import Stage, Visit
from mjcalc.i18n import _
from mjcalc.refusal import Refusal
from mjcalc.shop.tenders import Way
from mjcalc.ui.competitions.leagues import start_for_league
from mjcalc.ui.floor import leaving
from mjcalc.ui.shell import Shell
from mjcalc.ui.widgets.dialog import Dialog, ask
from mjcalc.ui.widgets.fields import Picker
from mjcalc.ui.widgets.handlers import Handler

Choices = list[tuple[str, Handler]]


def after_the_start(shell: Shell, table: str) -> None:
    """Show the new game if its hands are to be entered, and otherwise the floor."""
    shell.go("table", table) if shell.desk.shop.entry == "hands" else shell.go("floor")


def play_on(
    shell: Shell, table: str, way_of: Callable[[int], Way], later: bool = False, stays: bool = False
) -> None:
    """Start a table's next game. Unless `stays`, then show what comes after a start."""
    desk, seats = shell.desk, shell.desk.tables.next_seats(table)
    paid = tuple(map(way_of, seats)) if desk.shop.collect == "before" else None

    def start(league: str | None) -> None:
        desk.do(PlayOn(table=table, paid=paid, later=later, competition=league))
        if not stays:
            after_the_start(shell, table)

    players = [desk.visitors.get(visit).person.id for visit in seats]
    start_for_league(shell, desk.tables.get(table).rule_set, players, start)


def see_off(shell: Shell, leavers: Sequence[Visit]) -> None:
    """Free the leavers' chairs, send home those who owe nothing, and open the first bill.

    Someone on the waiting list is offered a chair instead: standing up would cost them their turn.
    """
    desk = shell.desk
    waiting, dues = {entry.visit for entry in desk.visitors.waiting()}, desk.till.owed()
    going = [visit for visit in leavers if visit.id not in waiting]
    shell.go("floor", leavers[0].person if leavers and not going else None)
    bills_first = sorted(going, key=lambda visit: not dues.get(visit.person.id))
    for visit in reversed(bills_first):  # so that the till stays open on the first bill
        leaving.leave(shell, visit.id)


def go_onward(shell: Shell, table: str, step: Onward, way_of: Callable[[int], Way]) -> None:
    if step.kind == "play-on":
        play_on(shell, table, way_of)
    elif step.tournament:
        shell.go("competitions", step.tournament)
    else:
        see_off(shell, step.leavers)


def take_step(shell: Shell, card: Card) -> None:
    desk = shell.desk
    (status,) = desk.tables.statuses([card.name])
    if card.step == "onward" and status.tournament:
        shell.go("competitions", status.tournament)
    elif card.step == "enter-late":
        shell.go("table", card.late)
    elif card.step == "bill" and status.table.rental:
        shell.go("till", status.table.rental.visit)
    elif card.step == "onward":
        see_off(shell, onward(status, desk.till.owed(), is_reserved=False).leavers)
    elif card.step == "short":
        raise Refusal("A chair is empty. Change players first.")
    elif card.step == "start" and desk.shop.collect != "before":
        play_on(shell, card.name, desk.visitors.way_of, stays=True)
    else:  # with fees to take, the table's page first says who pays what
        shell.go("table", card.name)


def _stages(shell: Shell, status: TableStatus) -> Choices:
    stages: list[Stage | None] = ["south", "last", None]
    if status.profile and status.profile.game.length == "east":
        stages.remove("south")
    return [
        (
            stage_name(stage) or _("Not that far yet"),
            partial(shell.desk.do, Progress(table=status.name, stage=stage)),
        )
        for stage in stages
        if stage != status.stage
    ]


def _reseat(shell: Shell, table: str) -> None:
    if shell.desk.tables.get(table).game:
        shell.desk.do(ChangePlayers(table=table))
    shell.go("table", table)


def break_up(shell: Shell, table: str, all_leave: bool) -> None:
    (status,) = shell.desk.tables.statuses([table])
    shell.desk.do(BreakUp(table=table))
    see_off(shell, [v for v in status.players if v and all_leave and v.person.role == "customer"])


def between_games_choices(shell: Shell, table: str) -> Choices:
    return [
        (_("Change the seats or the rules…"), partial(_reseat, shell, table)),
        (_("Break up"), partial(break_up, shell, table, False)),
        (_("Break up, and all go home"), partial(break_up, shell, table, True)),
    ]


def scores_later_choices(shell: Shell, table: str, way_of: Callable[[int], Way]) -> Choices:
    return [
        (
            _("Play on, and enter the scores later"),
            partial(_play_on_unscored, shell, table, way_of),
        ),
        (_("Change players, and enter the scores later"), partial(_change_unscored, shell, table)),
    ]


def _play_on_unscored(shell: Shell, table: str, way_of: Callable[[int], Way]) -> None:
    """Start the next game. If fees are taken before a game, first confirm who pays how much."""
    desk = shell.desk

    def start() -> None:
        play_on(shell, table, way_of, later=True)

    seats = [desk.visitors.get(visit) for visit in desk.tables.next_seats(table)]
    rule_set = desk.tables.get(table).rule_set
    amounts = [
        advance.words(way_of(visit.id))
        for visit in seats
        if (advance := desk.tables.to_collect(rule_set, Who.of(visit.person)))
    ]
    ask(shell, table, "\n".join(amounts), _("Take it and start"), start) if amounts else start()


def _change_unscored(shell: Shell, table: str) -> None:
    shell.desk.do(ChangePlayers(table=table, later=True))
    shell.go("floor")


def table_choices(shell: Shell, parent: QWidget, table: str) -> Choices:
    (status,) = shell.desk.tables.statuses([table])
    choices: Choices = [(_("Open the table"), partial(shell.go, "table", table))]
    if status.is_between_games:
        choices += between_games_choices(shell, table)
    elif status.game:
        choices += scores_later_choices(shell, table, shell.desk.visitors.way_of)
        choices += [] if status.game.has_hands else _stages(shell, status)
    if not status.table.rental:
        choices.append((_("Game sheet"), partial(shell.go, "sheet", table)))
    return [*choices, (_("Move to another table…"), partial(ask_to_move, shell, parent, table))]


def ask_to_move(shell: Shell, parent: QWidget, table: str) -> None:
    free = [status.name for status in shell.desk.tables.statuses() if status.table.is_free]
    if not free:
        raise Refusal("No table is free.")
    target = Picker((name, name) for name in free)

    def move() -> None:
        shell.desk.do(MoveTable(table=table, to=target.value()))
        shell.go("floor")

    Dialog(parent, _("Move to another table"), target, confirm=(_("Move"), move)).open()
