"""What the manager keeps out of a clerk's hands, or out of sight."""

from typing import Annotated, Literal

from pydantic import AfterValidator, StrictBool

from mjcalc.i18n import N_
from mjcalc.validation import Model

Guard = Literal[
    "correction",
    "void",
    "refund",
    "write-off",
    "late-cancel",
    "old-free-game",
    "late-take-over",
    "lower-float",
    "private-table",
    "unpay",
    "cancel",
    "discount",
    "free-game",
    "take-back",
    "change-tender",
    "payout",
    "open-drawer",
    "reports",
]
GUARDED_AT_FIRST: dict[Guard, str] = {
    "correction": N_("Correcting a settled game"),
    "void": N_("Voiding a game"),
    "refund": N_("Refund"),
    "write-off": N_("Writing an account off"),
    "late-cancel": N_("Taking back a game that was under way"),
    "old-free-game": N_("Clearing the fee of an old game"),
    "late-take-over": N_("A late takeover that lowers the fee"),
    "lower-float": N_("Lowering the float"),
    "private-table": N_("Lowering a private table's price"),
    "unpay": N_("Taking back a payment"),
}
GUARDS: dict[Guard, str] = GUARDED_AT_FIRST | {
    "cancel": N_("Taking back any start"),
    "discount": N_("Any discount"),
    "free-game": N_("Any free game"),
    "take-back": N_("Taking back a sale"),
    "change-tender": N_("Correcting a tender"),
    "payout": N_("Paid out"),
    "open-drawer": N_("Opening the drawer by hand"),
    "reports": N_("Opening the reports"),
}


def _in_order(chosen: tuple[Guard, ...]) -> tuple[Guard, ...]:
    return tuple(guard for guard in GUARDS if guard in chosen)


class Controls(Model):
    pin_for: Annotated[tuple[Guard, ...], AfterValidator(_in_order)] = tuple(GUARDED_AT_FIRST)
    blind_counts: StrictBool = False

    def guards(self, what: Guard) -> bool:
        """The reports would give a blind count away."""
        return what in self.pin_for or (what == "reports" and self.blind_counts)
