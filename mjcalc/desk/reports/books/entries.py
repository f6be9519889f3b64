"""The list of every entry of a period."""

from collections.abc import Sequence

from mjcalc.desk.reports.report import Report
from mjcalc.documents.model import Block
from mjcalc.documents.reports.entries import full_entries_grid
from mjcalc.i18n import N_
from mjcalc.ledger.figures import reports
from mjcalc.ledger.figures.reports import Behind
from mjcalc.ledger.money.listing import listed
from mjcalc.refusal import Refusal

MOST_ENTRIES = 100_000


class Entries(Report):
    """A report of every entry of a period, one to a row."""

    name = "entries"
    title = N_("Entries")
    place = None

    def blocks(self) -> Sequence[Block]:
        found = reports.entries_behind(
            self.ledger, self.period, Behind("entries"), MOST_ENTRIES + 1
        )
        if len(found) > MOST_ENTRIES:
            raise Refusal(
                "The period has more than {limit:,} entries. Choose a shorter one.",
                limit=MOST_ENTRIES,
            )
        return [full_entries_grid(listed(self.ledger, found))]
