"""The owner's list of exceptions, and how the clerks compare."""

from collections import Counter
from collections.abc import Mapping, Sequence
from typing import NamedTuple

from mjcalc.documents.figures import Average, Count, Difference, Money, clock_time
from mjcalc.documents.model import Grid, Text
from mjcalc.i18n import N_, _
from mjcalc.ledger.owners_list import Noted
from mjcalc.shop.calendar import JAPAN

_NAMES = {
    "void": N_("Game voided"),
    "abandon": N_("Game abandoned"),
    "cancel": N_("Start taken back"),
    "amend": N_("Settlement corrected"),
    "reopen": N_("Reopened"),
    "settle": N_("Settled again"),
    "take-over": N_("Late takeover"),
    "discount": N_("Discounts"),
    "free-game": N_("Free-game ticket"),
    "take-back": N_("Sale taken back"),
    "write-off": N_("Account written off"),
    "refund": N_("Refund"),
    "correct-payment": N_("Payment corrected"),
    "cancel-rental": N_("Private table taken back"),
    "correct-rental": N_("Private table made cheaper"),
    "end-rental": N_("Private table made cheaper"),
    "cash": N_("Paid out"),
    "float": N_("Float changed"),
    "open-drawer": N_("Drawer opened by hand"),
    "count": N_("Over or short at a count"),
    "hand-over": N_("Over or short at a hand-over"),
    "close": N_("Over or short at the close"),
    "setup": N_("Price or setting changed"),
    "save-person": N_("Person changed"),
    "correct-date": N_("Correct the date"),
    "reopen-day": N_("Close taken back"),
    "correct-count": N_("Count corrected"),
    "correct-player": N_("Player corrected"),
}
# A refund follows another entry, cash has its own column, and the rest are the manager's.
_NOT_COMPARED = (
    "refund",
    "count",
    "hand-over",
    "close",
    "setup",
    "save-person",
    "correct-date",
    "reopen-day",
    "correct-count",
)


class Listing(NamedTuple):
    noted: Noted
    clerk: str
    about: str
    """Its game and its person."""

    @property
    def name(self) -> str:
        return _(_NAMES[self.noted.kind])

    @property
    def time(self) -> str:
        """With its date, if that is not the business day's."""
        at = self.noted.at.astimezone(JAPAN)
        return f"{at.month}/{at.day} " * (at.date() != self.noted.day) + clock_time(at)

    @property
    def details(self) -> str:
        return f"{self.about} {self.noted.reason}".strip()


def list_grid(listed: Sequence[Listing]) -> Grid:
    rows = [
        (
            each.noted.day,
            each.time,
            each.clerk,
            each.name,
            each.details,
            Money(each.noted.yen),
        )
        for each in listed
    ]
    heads = (_("Business day"), _("Time"), _("Clerk"), _("Kind"), _("About, and why"), _("Amount"))
    return Grid(rows, heads, _("Exceptions"), links=[each.noted.game for each in listed])


def day_grid(listed: Sequence[Listing]) -> Grid:
    """Narrow enough for a roll."""
    rows = []
    for each in listed:
        clerk = f" ({each.clerk})" if each.clerk else ""
        words = f"{each.time} {each.name}{clerk}\n{each.details}".strip()
        rows.append((words, Money(each.noted.yen)))
    return Grid(rows, title=_("Exceptions"))


def clerks_grid(
    listed: Sequence[Listing],
    games: Mapping[int | None, int],
    cash: Mapping[int | None, int],
    names: Mapping[int | None, str],
) -> Grid:
    counts: Counter[int | None] = Counter()
    yen: Counter[int | None] = Counter()
    for each in listed:
        if each.noted.kind not in _NOT_COMPARED:
            counts[each.noted.staff] += 1
            yen[each.noted.staff] += each.noted.yen

    def figures(games: int, count: int, yen: int, cash: int) -> tuple[Count | None, ...]:
        rate = Average.of(100 * count, games)
        each_100 = Money(100 * yen // games) if games else None
        return Count(games), Count(count), rate, Money(yen), each_100, Difference(cash)

    clerks = sorted(names, key=lambda id_: -(10**6) * counts[id_] // max(games.get(id_, 0), 1))
    rows = [
        (
            names[id_] or _("None given"),
            *figures(games.get(id_, 0), counts[id_], yen[id_], cash.get(id_, 0)),
        )
        for id_ in clerks
    ]
    heads = (_("Games"), _("Cases"), _("Cases per 100"), _("Amount"), _("Yen per 100"))
    total = figures(sum(games.values()), counts.total(), yen.total(), sum(cash.values()))
    return Grid(rows, (_("Clerk"), *heads, _("Over or short")), _("By clerk"), (_("Total"), *total))


def clerks_note() -> Text:
    return Text(
        _(
            "A clerk's cases leave out refunds, counts and the manager's settings. "
            "Their cash over or short is the change during their shifts."
        )
    )
