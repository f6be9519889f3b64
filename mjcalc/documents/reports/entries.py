"""Entries of money, in words and as tables."""

from collections.abc import Mapping, Sequence
from datetime import datetime

from mjcalc.documents.figures import Count, Money, Serial, clock_time, duration
from mjcalc.documents.model import Grid
from mjcalc.i18n import _
from mjcalc.ledger.money.listing import Listed
from mjcalc.shop.calendar import JAPAN
from mjcalc.shop.tenders import CASH, IMPORTED
from mjcalc.till.kinds import KINDS, SALES, Kind
from mjcalc.till.reductions import PREPAID


def kind_name(kind: Kind) -> str:
    return _(KINDS[kind].label)


def tender_name(label: str) -> str:
    return {CASH: _("Cash"), IMPORTED: _("Taken elsewhere")}.get(label, label)


def by_tender(amounts: Mapping[str, int]) -> str:
    """The amounts in one line, each with its tender, such as "¥400 (Cash)"."""
    words = _("{yen} ({tender})")
    return " ".join(
        words.format(yen=Money(yen), tender=tender_name(name)) for name, yen in amounts.items()
    )


def line_name(kind: Kind, label: str) -> str:
    match kind:
        case "item" | "book":
            return label
        case "pass" | "offer":
            return _("Game fee cleared: {name}").format(name=label)
        case "tender":
            return f"{kind_name(kind)} {tender_name(label)}"
        case "table_time":
            return f"{kind_name(kind)} {duration(int(label))}"
        case "ticket":
            return _("Prepaid ticket") if label == PREPAID else _("Free-game ticket")
    return kind_name(kind)


def entry_words(listed: Listed) -> str:
    line = listed.entry.line
    day, corrects = listed.corrects_day, ""
    if day:
        is_own_day = day == listed.entry.stamp.day
        corrects = _("[reversed]") if is_own_day else _("[reverses {day:%m/%d}]").format(day=day)
    game = f"No. {listed.game_number}" if listed.game_number else ""
    name = line_name(line.kind, line.label)
    if line.kind == "cash_move":
        name = _("Paid in") if line.yen > 0 else _("Paid out")
    elif line.nature.tendered and line.yen < 0 and not line.reverses and not line.moves:
        name = f"{_('Refund')} {tender_name(line.label)}"
    elif line.kind == "tickets_brought":
        name += f" ×{abs(line.tickets)}"
    elif abs(line.quantity) > 1:
        name += f" ×{abs(line.quantity)}"
    moved = _("[date corrected]") if line.moves else ""
    reason = line.reason
    if reason and line.nature.tendered and line.yen > 0:  # this entry is the correction
        reason = _("(corrected: {reason})").format(reason=reason)
    return " ".join(filter(None, [corrects, moved, name, game, reason]))


def account_grid(entries: Sequence[Listed], now: datetime) -> Grid:
    """A table of a customer's charges and payments. An entry from another day shows its date."""
    rows = []
    for listed in entries:
        line, at = listed.entry.line, listed.entry.stamp.at
        amounts = ("", Money(line.yen)) if line.nature.owed < 0 else (Money(line.yen), "")
        is_today = at.astimezone(JAPAN).date() == now.astimezone(JAPAN).date()
        when = clock_time(at) if is_today else f"{at.astimezone(JAPAN):%m/%d %H:%M}"
        rows.append((when, entry_words(listed), *amounts))
    return Grid(rows, (_("Time"), _("Entry"), _("Sold"), _("Paid")), links=entries)


def entries_grid(entries: Sequence[Listed]) -> Grid:
    rows = [
        (
            Serial(each.entry.id),
            each.entry.stamp.at,
            each.customer,
            entry_words(each),
            each.entry.line.table_name,
            each.staff,
            Money(each.entry.line.yen),
        )
        for each in entries
    ]
    heads = ("No.", _("Time"), _("Name"), _("Entry"), _("Table"), _("Clerk"), _("Amount"))
    return Grid(rows, heads, _("Entries"), links=entries)


def full_entries_grid(entries: Sequence[Listed]) -> Grid:
    """The entries for an accountant, with a column each to sum for sales, payments and the rest."""
    rows = []
    for each in entries:
        line, stamp = each.entry.line, each.entry.stamp
        column = 0 if line.kind in SALES else 1 if line.nature.tendered else 2
        amounts = (Money(line.yen) if index == column else "" for index in range(3))
        rate = Count(line.tax_rate or 0) if line.kind in SALES else ""
        rows.append(
            (
                Serial(each.entry.id),
                stamp.day,
                stamp.at,
                kind_name(line.kind),
                entry_words(each),
                each.customer,
                line.table_name,
                each.staff,
                rate,
                *amounts,
            )
        )
    heads = (
        "No.",
        _("Business day"),
        _("Time"),
        _("Kind"),
        _("Entry"),
        _("Name"),
        _("Table"),
        _("Clerk"),
        _("Tax rate, %"),
        _("Sales"),
        _("Paid"),
        _("Other"),
    )
    return Grid(rows, heads, _("Entries"))
