"""Every action, by its name."""

from mjcalc.desk.actions import (
    bills,
    chairs,
    customers,
    day_corrections,
    devices,
    drawer,
    games,
    look,
    management,
    payments,
    receipts,
    rentals,
    reservations,
    sales,
    settling,
    tables,
    visits,
    wrong_player,
)
from mjcalc.desk.actions.base import Action

ACTIONS: dict[str, type[Action]] = {
    member.do: member
    for module in (
        management,
        devices,
        tables,
        chairs,
        reservations,
        games,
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
        customers,
        look,
    )
    for member in vars(module).values()
    if isinstance(member, type) and issubclass(member, Action) and hasattr(member, "do")
}
