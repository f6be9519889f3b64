"""A payment as the customer made it, which the ledger may hold as several entries."""

from mjcalc.ledger.file.store import Ledger
from mjcalc.ledger.money import money_log
from mjcalc.till.entries import Entry

# A settlement books each player's own payment in one action, so it is not among these.
_ONE_PAYER = ("pay", "pay-bill", "correct-payment")
_NEAR = 400


def _paid_in_action_of(ledger: Ledger, entry: int) -> list[Entry]:
    """Returns the payments of an entry's action. Its rows are consecutive, so few are read."""
    found = money_log.entries(
        ledger,
        f"""id BETWEEN ?1 - {_NEAR} AND ?1 + {_NEAR} AND action = (
            SELECT action.id FROM journal AS own JOIN action ON action.id = own.action
            WHERE own.id = ?1 AND action.kind IN {_ONE_PAYER})""",
        entry,
    )
    return [each for each in found if each.line.nature.tendered and each.line.yen > 0]


def paid_along_with(ledger: Ledger, entry: Entry) -> list[Entry]:
    """Returns the parts of the same payment that were booked to other visits.

    Within one action, a repeated visit, another tender or change given begins a new payment.
    """
    shares: list[list[Entry]] = [[]]
    for each in _paid_in_action_of(ledger, entry.id):
        line = each.line
        if any(
            e.line.visit == line.visit or e.line.label != line.label or e.line.change
            for e in shares[-1]
        ):
            shares.append([])
        shares[-1].append(each)
    own = next((share for share in shares if any(each.id == entry.id for each in share)), [])
    return [each for each in own if each.id != entry.id and each.stands]
