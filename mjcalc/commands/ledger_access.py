"""Opens a desk on the ledger that `--db` names, or on the app's own."""

from contextlib import AbstractContextManager
from pathlib import Path

from mjcalc.commands.common import show_upgrade
from mjcalc.desk import desk
from mjcalc.desk.core.actor import Actor
from mjcalc.desk.customers.actions.people import ExportCustomers
from mjcalc.desk.management.files import default_path


def open_desk(db: Path | None, create: bool = False) -> AbstractContextManager[desk.Desk]:
    return desk.open_desk(db or default_path(), create=create, upgrading=show_upgrade)


def as_owner(own: desk.Desk) -> Actor:
    """Return the actor for a command. Whoever has the ledger's file needs no PIN."""
    return Actor(own.state.now(), approval=own.state.pin, by_hand=False)


def list_export(own: desk.Desk) -> None:
    own.perform(ExportCustomers(), as_owner(own))
