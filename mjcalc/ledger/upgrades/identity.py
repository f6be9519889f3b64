"""What tells one ledger and its copies from another's, whichever format it began in."""

import glob

from mjcalc.ledger.file.store import Ledger
from mjcalc.ledger.upgrades.origin import origin_of


def ledger_id(ledger: Ledger) -> str:
    """Returns the random id that a ledger got with format 3. Older copies each get their own."""
    return origin_of(ledger).ledger_id


def lineage(ledger: Ledger) -> str | None:
    """Returns the first person's random id, the one mark that copies of any format share."""
    uid: str | None = ledger.value("SELECT uid FROM person ORDER BY id LIMIT 1")
    return uid


def former_second_folder(ledger: Ledger) -> str:
    """Returns a glob pattern for the folder that format 1 made within a second backup folder."""
    return glob.escape(f"mjcalc-{ledger.path.stem}-backups")
