"""What a restored backup takes over from the ledger that it replaces, and its record of that."""

from bisect import bisect_left
from collections.abc import Iterable
from contextlib import ExitStack, suppress
from datetime import datetime
from pathlib import Path

from mjcalc.i18n import _
from mjcalc.ledger import action_log, owners_list
from mjcalc.ledger.action_log import RESTORE
from mjcalc.ledger.figures import tally
from mjcalc.ledger.file.backups import list_backups
from mjcalc.ledger.file.checks.finding import UNREADABLE
from mjcalc.ledger.file.opening import backup_folder, open_untouched
from mjcalc.ledger.file.store import Ledger
from mjcalc.ledger.money import days, receipts
from mjcalc.ledger.people import people
from mjcalc.ledger.people.cautions import book_cautions, load_cautions
from mjcalc.ledger.shop import secrets
from mjcalc.ledger.shop.devices import book_revocation, load_devices
from mjcalc.ledger.shop.terms import latest_shop
from mjcalc.shop.calendar import Stamp, business_day


def _same_person(old: Ledger, new: Ledger, person: int) -> int | None:
    return people.identified(new, people.get_person(old, person).uid)


def _keep_secrets(old: Ledger, new: Ledger, stamp: Stamp) -> None:
    if secrets.latest_pins(old) != secrets.latest_pins(new):
        for pin in secrets.latest_pins(old):
            secrets.book_pin(new, stamp, pin)
    for clerk, code in secrets.latest_codes(old).items():
        if (own := _same_person(old, new, clerk)) and code != secrets.latest_codes(new).get(own):
            secrets.book_code(new, stamp, own, code)
    secrets.keep_wrong_tries(new, secrets.wrong_tries(old))


def _keep_devices_revoked(old: Ledger, new: Ledger, stamp: Stamp) -> None:
    ever_paired = set(old.column("SELECT sha256 FROM device"))
    revoked = ever_paired - {device.sha256 for device in load_devices(old)}
    for device in load_devices(new):
        if device.sha256 in revoked:
            book_revocation(new, stamp, device)


def _keep_names_hidden(old: Ledger, new: Ledger, stamp: Stamp) -> None:
    people.erase(new, people.anonymised_uids(old))
    ever_agreed = set(old.column("SELECT person FROM caution WHERE kind = 'on_board'"))
    withdrawn = {_same_person(old, new, each) for each in ever_agreed - load_cautions(old).on_board}
    held = load_cautions(new)
    book_cautions(new, stamp, held.changed(on_board=held.on_board - withdrawn))
    for person in (each for each in people.customers(new) if each.nickname):
        if (now := people.identified(old, person.uid)) and not people.get_person(old, now).nickname:
            people.update_person(new, person.id, person.details.changed(nickname=""))


def _keep_cautions(old: Ledger, new: Ledger, stamp: Stamp) -> None:
    def own(persons: Iterable[int]) -> frozenset[int]:
        return frozenset(filter(None, (_same_person(old, new, each) for each in persons)))

    since, held = load_cautions(old), load_cautions(new)
    pairs = {pair for pair in map(own, since.apart) if len(pair) == 2}
    book_cautions(
        new, stamp, held.changed(barred=held.barred | own(since.barred), apart=held.apart | pairs)
    )


def _keep_receipt_numbers(old: Ledger, new: Ledger, stamp: Stamp) -> None:
    if (number := receipts.next_number(old)) > receipts.next_number(new):
        new.book("restoration", stamp, next_receipt=number)


_KEPT = (
    _keep_secrets,
    _keep_devices_revoked,
    _keep_names_hidden,
    _keep_cautions,
    _keep_receipt_numbers,
)


def _first_not_shared(old: Ledger, new: Ledger, table: str) -> int:
    """Returns the id from which the two ledgers' rows of a sealed table differ."""
    latest = f"SELECT seal FROM {table} WHERE id <= ? ORDER BY id DESC LIMIT 1"
    ids = range(old.chain_tip()[0] + 1)
    return bisect_left(ids, True, key=lambda id_: old.value(latest, id_) != new.value(latest, id_))


def _set_aside(old: Ledger, new: Ledger) -> tuple[int, str]:
    """Returns the sales that only the old ledger has, and words for them and its games."""
    of_games, of_money = (
        tally.totals_between(old, _first_not_shared(old, new, table), old.chain_tip()[0])
        for table in ("outcome", "journal")
    )
    words = _("Set aside: {games} games, and sales of ¥{yen:,}")
    said = [words.format(games=of_games.games, yen=of_money.sales)]
    ((listed, yen),) = old.rows(
        "SELECT count(*), sum(yen) FROM noted WHERE id >= ?", _first_not_shared(old, new, "noted")
    )
    if listed:
        said.append(_("{count} exceptions of ¥{yen:,}").format(count=listed, yen=yen))
    if _first_not_shared(old, new, "term") <= old.value("SELECT coalesce(max(id), 0) FROM term"):
        said.append(_("changes of settings"))
    return of_money.sales, _(", ").join(said)


def _read_replaced(opened: ExitStack, new: Ledger, path: Path) -> tuple[Ledger | None, str]:
    """Opens the replaced ledger, or else its latest backup if that is further on than `new`.

    The words say so if the ledger itself could not be read.
    """
    with suppress(*UNREADABLE):
        return opened.enter_context(open_untouched(path)), ""
    unread = _("The ledger that it replaced could not be read.")
    for latest in list_backups(backup_folder(path))[:1]:
        with suppress(*UNREADABLE):
            old = opened.enter_context(open_untouched(latest.path))
            if old.chain_tip()[0] > new.chain_tip()[0]:
                return old, unread
    return None, unread


def book_restore(new: Ledger, replaced: Path, now: datetime) -> None:
    """Lists a restore in the restored ledger, which keeps all that can be read of `replaced`."""
    with ExitStack() as opened:
        (old, unread), yen, words = _read_replaced(opened, new, replaced), 0, ""
        with new.transaction():
            day = days.open_day(new, business_day(now, latest_shop(new).day_starts))
            stamp = action_log.log_action(new, RESTORE, Stamp(now, day, None), False, False)
            if old:
                for keep in _KEPT:
                    with suppress(*UNREADABLE), new.transaction():
                        keep(old, new, stamp)
                with suppress(*UNREADABLE):
                    yen, words = _set_aside(old, new)
            owners_list.note(new, stamp, RESTORE, abs(yen), f"{unread} {words}".strip(), None, None)
