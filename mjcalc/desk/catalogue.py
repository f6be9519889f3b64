"""Every action, by its name."""

from mjcalc.desk.cash.actions import day_corrections, drawer, look
from mjcalc.desk.checkout.actions import bills, payments, receipts, sales
from mjcalc.desk.core.action import Action
from mjcalc.desk.customers.actions import people
from mjcalc.desk.floor.actions import chairs, rentals, reservations, tables, visits
from mjcalc.desk.games.actions import entering, settling, wrong_player
from mjcalc.desk.management.actions import devices, setup

ACTIONS: dict[str, type[Action]] = {
    member.do: member
    for module in (
        setup,
        devices,
        tables,
        chairs,
        reservations,
        entering,
        settling,
        wrong_player,
        visits,
        sales,
        payments,
        bills,
        receipts,
        rentals,
        drawer,
        day_corrections,
        people,
        look,
    )
    for member in vars(module).values()
    if isinstance(member, type) and issubclass(member, Action) and hasattr(member, "do")
}
