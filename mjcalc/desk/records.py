"""The ledger's record types, re-exported because the window may not import the ledger."""

from mjcalc.ledger.figures.finding import Search
from mjcalc.ledger.figures.players import Ranked
from mjcalc.ledger.figures.reports import Dimension
from mjcalc.ledger.file.backups import Backup
from mjcalc.ledger.floor.reservations import Reservation
from mjcalc.ledger.floor.seating import Call, Stage, Table
from mjcalc.ledger.money.cash import CashCount, ToClose
from mjcalc.ledger.money.listing import Listed
from mjcalc.ledger.money.receipts import Receipt
from mjcalc.ledger.people.people import Details, Person, search_key
from mjcalc.ledger.people.visits import Visit
from mjcalc.ledger.play.games import StoredGame
from mjcalc.ledger.play.past_imports import PastImport
from mjcalc.ledger.play.past_players import Stranger
from mjcalc.ledger.play.results import GameResult
from mjcalc.ledger.play.sheet import SheetRow
from mjcalc.ledger.shop.devices import Device, DeviceKind
from mjcalc.ledger.shop.secrets import PinHash, WrongTries

__all__ = [
    "Backup",
    "Call",
    "CashCount",
    "Details",
    "Device",
    "DeviceKind",
    "Dimension",
    "GameResult",
    "Listed",
    "PastImport",
    "Person",
    "PinHash",
    "Ranked",
    "Receipt",
    "Reservation",
    "Search",
    "SheetRow",
    "Stage",
    "StoredGame",
    "Stranger",
    "Table",
    "ToClose",
    "Visit",
    "WrongTries",
    "search_key",
]
