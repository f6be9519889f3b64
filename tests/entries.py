"""One visit's journal, written by hand."""

from dataclasses import replace
from functools import partial

from mjcalc.ledger.upgrades.format_1_entries import linked
from mjcalc.shop.calendar import Stamp
from mjcalc.till.entries import Entry, Line
from mjcalc.till.tabs import Tab
from support import DAY, Clock

VISIT, GAME = 900, 901


def line(kind, yen, **columns):
    rate = {} if kind == "tender" else {"tax_rate": 10}
    return Line(kind, yen, VISIT, **rate | columns)


def tab(*new, old=()):
    """Entries are numbered from 1, those of format 1 first."""
    lines = [*old, *new]
    undone, stamp = {each.reverses for each in lines}, Stamp(Clock()(), DAY)
    return partial(Tab, link=linked)(
        VISIT,
        [
            Entry(id_, each, replace(stamp, action=id_ if id_ > len(old) else None), id_ in undone)
            for id_, each in enumerate(lines, 1)
        ],
    )
