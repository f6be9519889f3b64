"""Leaving customers' names out of a paper that leaves the shop.

A clerk may type any name into a reason, in any spelling, so only the app's own reasons are kept.
"""

import re
from dataclasses import replace

from mjcalc.i18n import N_, _
from mjcalc.ledger.money.listing import Listed
from mjcalc.ledger.owners_list import Noted

HIDDEN = "○○"
_OFFERED = (
    *(N_("Entry mistake"), N_("Customer's request"), N_("Shop's decision"), N_("Courtesy")),
    *(N_("Wrong name"), N_("Miscounted"), N_("Changing money"), N_("Cash count"), N_("Stock")),
    *(N_("Supplies"), N_("A day's wage"), N_("Bank"), N_("More change"), N_("Start taken back")),
)
_WORDED_BY_THE_APP = (
    *("count", "hand-over", "close", "count-try", "terminal-gap", "setup", "call-off", "restore"),
    *("wrong-pin", "reset-pin", "person", "save-person", "admit"),
)
"""The kinds of exception whose reason holds nothing that a clerk typed."""


def veiled_reason(reason: str) -> str:
    is_own = not reason or reason in map(_, _OFFERED) or re.fullmatch(r"[¥\d,→ ]+", reason)
    return reason if is_own else _("(reason on the shop's copy)")


def veiled_entry(listed: Listed) -> Listed:
    line = replace(listed.entry.line, reason=veiled_reason(listed.entry.line.reason))
    return replace(listed, entry=replace(listed.entry, line=line), customer="")


def veiled_exception(noted: Noted) -> Noted:
    reason = noted.reason if noted.kind in _WORDED_BY_THE_APP else veiled_reason(noted.reason)
    return noted._replace(person=None, aside="", reason=reason)
