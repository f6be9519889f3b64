"""The ledger's records that every screen is handed. The window never imports the ledger."""

from mjcalc.ledger.devices import Device, DeviceKind
from mjcalc.ledger.figures.players import Ranked
from mjcalc.ledger.file.backups import Backup
from mjcalc.ledger.people.people import Details, Person, search_key
from mjcalc.ledger.people.visits import Visit
from mjcalc.ledger.play.floor import Call, Stage, Table
from mjcalc.ledger.play.games import StoredGame
from mjcalc.ledger.play.reservations import Reservation
from mjcalc.ledger.play.results import GameResult
from mjcalc.ledger.settings import PinHash

__all__ = [
    "Backup",
    "Call",
    "Details",
    "Device",
    "DeviceKind",
    "GameResult",
    "Person",
    "PinHash",
    "Ranked",
    "Reservation",
    "Stage",
    "StoredGame",
    "Table",
    "Visit",
    "search_key",
]
