"""The owner's list of exceptions, and how the clerks compare."""

from collections import Counter
from collections.abc import Callable, Mapping, Sequence
from functools import cache
from typing import NamedTuple

from mjcalc.desk.core.action import ACTIONS
from mjcalc.desk.reports.report import Report
from mjcalc.desk.reports.veil import veiled_exception
from mjcalc.documents.figures import Average, Count, Difference, Money, clock_time, duration
from mjcalc.documents.model import Block, Grid, Text
from mjcalc.i18n import N_, _
from mjcalc.ledger import owners_list
from mjcalc.ledger.action_log import COUNT_TRY, RESTORE, WRONG_PIN
from mjcalc.ledger.owners_list import TERMINAL_GAP, Noted
from mjcalc.ledger.play.games import load_game
from mjcalc.shop.calendar import JAPAN, minutes_between

_OTHER_KINDS = {
    WRONG_PIN: N_("Wrong PIN"),
    RESTORE: N_("Backup restored"),
    COUNT_TRY: N_("Counted, then counted again"),
    TERMINAL_GAP: N_("Terminal's total differs"),
}
"""The names of the exceptions that are no action of their own."""


class Listing(NamedTuple):
    noted: Noted
    clerk: str
    about: str
    """The game and the person that the exception concerns, in words."""

    @property
    def name(self) -> str:
        return _(_OTHER_KINDS.get(self.noted.kind) or ACTIONS[self.noted.kind].listed_as)

    @property
    def time(self) -> str:
        """The exception's time, with its date if that is not the business day's."""
        at = self.noted.at.astimezone(JAPAN)
        return f"{at.month}/{at.day} " * (at.date() != self.noted.day) + clock_time(at)

    @property
    def details(self) -> str:
        return " ".join(filter(None, (self.about, self.noted.reason, self.noted.aside)))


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
    """Returns the exceptions as a table narrow enough for a receipt roll."""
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
        if each.noted.kind in ACTIONS and ACTIONS[each.noted.kind].counts_against_clerk:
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


class Exceptions(Report):
    """The exceptions, which gave up money or could hide its loss, and how the clerks compare."""

    name = "exceptions"
    title = N_("Exceptions")
    place = 10
    rows_open = "record"

    def blocks(self) -> Sequence[Block]:
        listed, games = self.listed(), owners_list.games_by_clerk(self.ledger, self.period)
        cash = owners_list.cash_by_clerk(self.ledger, self.period)
        clerks = dict.fromkeys([*games, *cash, *(each.noted.staff for each in listed)])
        names = {clerk: self.name_of(clerk) for clerk in clerks}
        note = _(
            "A clerk's cases leave out refunds, counts and the manager's settings. "
            "Their cash over or short is the change during their shifts."
        )
        return [clerks_grid(listed, games, cash, names), Text(note), list_grid(listed)]

    def listed(self, veiled: bool = False) -> list[Listing]:
        """Returns the period's exceptions, which if `veiled` name no customer."""
        name: Callable[[int | None], str] = cache(self.name_of)
        found = owners_list.exceptions(self.ledger, self.period)
        return [
            Listing(each, name(each.staff), f"{self._game(each)} {name(each.person)}".strip())
            for each in (map(veiled_exception, found) if veiled else found)
        ]

    def _game(self, noted: Noted) -> str:
        if noted.game is None:
            return ""
        words = f"No. {owners_list.game_number(self.ledger, noted.game)}"
        if noted.kind != "cancel":
            return words
        minutes = minutes_between(load_game(self.ledger, noted.game).started.at, noted.at)
        return f"{words} {_('{time} after its start').format(time=duration(minutes))}"
