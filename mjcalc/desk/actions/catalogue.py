"""Every action, by its name."""

from mjcalc.desk.actions import (
    bills,
    chairs,
    customers,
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
        visits,
        sales,
        payments,
        bills,
        receipts,
        rentals,
        drawer,
        customers,
        look,
    )
    for member in vars(module).values()
    if isinstance(member, type) and issubclass(member, Action) and hasattr(member, "do")
}
