"""What the app still has to do for the owner: news to tell, and day reports to send home."""

from mjcalc.ledger.file.store import Ledger


def has_news(ledger: Ledger) -> bool:
    """Whether an upgrade brought safeguards of which the shop has not been told."""
    return bool(ledger.value("SELECT 1 FROM news"))


def clear_news(ledger: Ledger) -> None:
    ledger.write("DELETE FROM news")


def owe_report(ledger: Ledger, close: int) -> None:
    ledger.write("INSERT OR IGNORE INTO unsent_report VALUES (?)", close)


def unsent_reports(ledger: Ledger) -> list[int]:
    """Returns the closes whose day reports are not yet in the owner's folder, oldest first."""
    return ledger.column(
        "SELECT close FROM unsent_report EXCEPT SELECT close FROM reopening ORDER BY 1"
    )


def note_report_sent(ledger: Ledger, close: int) -> None:
    ledger.write("DELETE FROM unsent_report WHERE close = ?", close)
