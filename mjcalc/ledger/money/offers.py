"""How far a customer has come towards each offer, counted from their games and fees.

Nothing is stored, so whatever takes a fee back also takes back its stamp, and gives back what its
game used. A game that is still running counts as it will once it is charged.
"""

from dataclasses import dataclass

from mjcalc.ledger.file.store import Ledger
from mjcalc.ledger.money.paid_up import END
from mjcalc.ledger.money.passes import OPEN_SEATS
from mjcalc.ledger.people.visits import OF_PERSON, WAS_A_MEMBER
from mjcalc.ledger.shop.terms import OfferStart
from mjcalc.till.kinds import REDUCTIONS
from mjcalc.till.reductions import PREPAID

_NOT_YET_CHARGED = f"""SELECT * FROM ({OPEN_SEATS}) AS own WHERE fee AND NOT by_staff AND NOT (
    SELECT total(yen) FROM journal WHERE (game, visit, kind) = (own.game, own.payer, 'fee'))"""


@dataclass(frozen=True)
class Progress:
    ledger: Ledger
    person: int
    visit: int | None
    apart_from: int = 0
    """The id of a game that is not to count, as its own fee is being decided."""
    before: int = END
    """Only games with a lower id count towards a visit's games."""

    def games_ever(self, most: int) -> int:
        """Counts the person's games up to `most`. A member from before mjcalc has had them all."""
        if self.ledger.value(f"SELECT {WAS_A_MEMBER.format('?1')}", self.person):
            return most
        count: int = self.ledger.value(
            f"""SELECT count(*) FROM (SELECT DISTINCT game FROM (
                SELECT game FROM ({OPEN_SEATS}) WHERE payer IN ({OF_PERSON})
                UNION ALL SELECT game FROM standing CROSS JOIN result USING (game, outcome)
                WHERE visit IN ({OF_PERSON})
                UNION ALL SELECT game FROM journal AS fee WHERE visit IN ({OF_PERSON})
                AND kind = 'fee' AND reverses IS NULL AND moves IS NULL
                AND NOT EXISTS (SELECT 1 FROM journal WHERE reverses = fee.id)
            ) WHERE game != ?2 LIMIT ?3)""",
            self.person,
            self.apart_from,
            most,
        )
        return count

    def games_in_visit(self) -> int:
        """Counts the visit's games that have a fee, whether or not something cleared it."""
        count: int = self.ledger.value(
            f"""SELECT count(*) FROM (SELECT game FROM ({_NOT_YET_CHARGED}) WHERE payer = ?1
            UNION SELECT game FROM journal WHERE visit = ?1 AND kind = 'fee'
                GROUP BY game HAVING sum(yen)) WHERE game < ?2""",
            self.visit,
            self.before,
        )
        return count

    def stamps(self, card: str, start: OfferStart, up_to: int = END) -> int:
        """Returns the stamps on a card: one for each fee paid by money or a prepaid ticket, less
        those that free games took. Games with a higher id than `up_to` are left out.
        """
        count: int = self.ledger.value(
            f"""SELECT coalesce(sum(stamps), 0) FROM (
                SELECT game, iif(perk IS NULL, 1, -coalesce(stamps * (perk = ?2), 0)) AS stamps
                FROM ({_NOT_YET_CHARGED}) WHERE payer IN ({OF_PERSON})
                UNION ALL SELECT game, iif(sum(yen * (kind = 'offer' AND label = ?2)), -(
                    SELECT coalesce(stamps, 0) FROM seat WHERE game = own.game
                    AND payer = own.visit ORDER BY id DESC), sum(yen) > 0)
                FROM journal AS own WHERE visit IN ({OF_PERSON}) AND id > ?3 AND moves IS NULL
                AND (kind = 'fee' OR kind IN {REDUCTIONS} AND (kind, label) != ('ticket', ?7))
                GROUP BY coalesce(charge, reverses, id) HAVING max(kind = 'fee')
            ) CROSS JOIN game ON game.id = game WHERE game > ?3 AND at >= ?4 AND source IS NULL
            AND game != ?5 AND game <= ?6""",
            self.person,
            card,
            *start,
            self.apart_from,
            up_to,
            PREPAID,
        )
        return count
