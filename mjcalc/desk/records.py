"""The ledger's records that views hand to screens, which never import the ledger."""

from mjcalc.ledger.figures.finding import Search
from mjcalc.ledger.figures.reports import Dimension
from mjcalc.ledger.file.backups import Backup
from mjcalc.ledger.money.cash import CashCount
from mjcalc.ledger.money.listing import Listed
from mjcalc.ledger.money.receipts import Receipt
from mjcalc.ledger.people.people import Details, Person, search_key
from mjcalc.ledger.people.visits import Visit
from mjcalc.ledger.play.games import StoredGame
from mjcalc.ledger.play.results import GameResult

__all__ = [
    "Backup",
    "CashCount",
    "Details",
    "Dimension",
    "GameResult",
    "Listed",
    "Person",
    "Receipt",
    "Search",
    "StoredGame",
    "Visit",
    "search_key",
]
