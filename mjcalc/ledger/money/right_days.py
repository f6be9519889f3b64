"""Reading the books as their dates were last corrected, after a wrong clock."""

from datetime import date

from mjcalc.ledger.file.store import Ledger

# A moved entry gets two lines: the first takes it off its day, and the second stands for it.
STAYS_ON_ITS_DAY = """NOT EXISTS (SELECT 1 FROM journal AS move WHERE move.moves = journal.id)
    AND (moves IS NULL OR journal.id > (
        SELECT min(id) FROM journal AS move WHERE move.moves = journal.moves))"""


class RightDays:
    """The corrections of dates, which say on which day an earlier row now counts."""

    def __init__(self, ledger: Ledger) -> None:
        self._moves = [
            (id_, date.fromisoformat(wrong), date.fromisoformat(right))
            for id_, wrong, right in ledger.rows(
                "SELECT id, wrong_day, day FROM redating ORDER BY id"
            )
        ]

    def of(self, row: int, booked_on: date) -> date:
        """Returns the day on which a row counts now."""
        day = booked_on
        for correction, wrong, right in self._moves:
            if correction > row and wrong == day:
                day = right
        return day


def day_of_entry(ledger: Ledger, entry: int) -> date:
    """Returns the day on which an entry counts now."""
    while moved := ledger.value("SELECT max(id) FROM journal WHERE moves = ?", entry):
        entry = moved
    return date.fromisoformat(ledger.value("SELECT day FROM journal WHERE id = ?", entry))


def first_booked(ledger: Ledger, entry: int) -> tuple[int, str]:
    """Returns the id and reason of the original entry behind any moves between days."""
    while True:
        moves, reason = ledger.rows("SELECT moves, reason FROM journal WHERE id = ?", entry)[0]
        if moves is None:
            return entry, reason
        entry = moves
