"""The game sheet (ゲームシート): a day's games by table, and its players with their places."""

from collections import defaultdict
from collections.abc import Sequence
from datetime import date

from mjcalc.documents.figures import Cell, Count, Money, Signed, Tenths, clock_time, long_day
from mjcalc.documents.model import Block, Document, Grid, Text
from mjcalc.documents.papers.slip import status_name
from mjcalc.documents.unscored import with_unscored
from mjcalc.i18n import _
from mjcalc.ledger.people.people import by_reading
from mjcalc.ledger.play.sheet import SheetRow, SheetSeat

DITTO = "〃"


def games_played(rows: Sequence[SheetRow]) -> int:
    return sum(row.status == "settled" for row in rows)


def by_table(rows: Sequence[SheetRow], order: Sequence[str]) -> dict[str, list[SheetRow]]:
    found: dict[str, list[SheetRow]] = {name: [] for name in order}
    for row in rows:
        found.setdefault(row.table, []).append(row)
    return {name: own for name, own in found.items() if own}


def ending_words(row: SheetRow) -> str:
    if row.ended_at:
        return clock_time(row.ended_at)
    return _("No scores yet") if row.is_left else _("Playing")


def chips_words(seat: SheetSeat) -> str:
    return _("{chips} chips").format(chips=Signed(seat.chips)) if seat.chips else ""


def row_note(row: SheetRow) -> str:
    """A word for what is unusual about a game, or ""."""
    if row.status not in ("", "settled"):
        return status_name(row.status)
    return _("Corrected") if row.is_corrected else _("Streak") if row.is_streak else ""


def chair_name(rows: Sequence[SheetRow], index: int, chair: int) -> str:
    """A chair's player, or on one table's sheet a ditto mark if they were in the row above."""
    row, above = rows[index], rows[index - 1]
    stays = (
        index
        and rows[0].table == above.table == row.table == rows[-1].table
        and row.status
        and chair < len(above.seats)
    )
    is_same = stays and above.seats[chair].visit == row.seats[chair].visit
    return DITTO if is_same else row.seats[chair].person.shown


def _place(seat: SheetSeat) -> str:
    return "①" if seat.rank == 1 else str(seat.rank or "")


def games_grid(rows: Sequence[SheetRow], title: str, with_fees: bool) -> Grid:
    chairs = max((len(row.seats) for row in rows), default=0)
    with_fees = with_fees and any(row.fees for row in rows)

    def cell(index: int, chair: int) -> str:
        if chair >= len(rows[index].seats):
            return ""
        seat = rows[index].seats[chair]
        name = f"{_place(seat)} {chair_name(rows, index, chair)}".strip()
        points = "" if seat.points is None else str(Tenths(seat.points))
        return "\n".join(filter(None, (name, points, chips_words(seat))))

    lines: list[list[Cell]] = [
        [
            f"{row.number}\n{ending_words(row)} {row_note(row)}".strip(),
            *(cell(index, chair) for chair in range(chairs)),
            *[Money(row.fees) if row.status else ""] * with_fees,
        ]
        for index, row in enumerate(rows)
    ]
    heads = ["No.", *(_("Chair {number}").format(number=n + 1) for n in range(chairs))]
    played = _("{count} games").format(count=games_played(rows))
    total: list[Cell] = [
        played,
        *[""] * chairs,
        *[Money(sum(row.fees for row in rows))] * with_fees,
    ]
    return Grid(lines, [*heads, *[_("Fees")] * with_fees], title, total, ruled=True)


def customers_grid(rows: Sequence[SheetRow], with_fees: bool) -> Grid:
    """A line for each player, with their places in order. Its links are the people's ids."""
    played: dict[int, list[SheetSeat]] = defaultdict(list)
    for seat in (seat for row in rows for seat in row.seats if seat.rank or seat.fees):
        played[seat.person.id].append(seat)
    people = by_reading(own[0].person for own in played.values())
    seats = [played[person.id] for person in people]
    scored = [[seat.points for seat in own if seat.points is not None] for own in seats]
    games = [sum(bool(seat.rank) for seat in own) for own in seats]
    optional: dict[str, list[Cell]] = {
        _("Result"): [Tenths(sum(own)) if own else None for own in scored],
        _("Chips"): [Signed(sum(seat.chips for seat in own)) for own in seats],
        _("Fees"): [Money(sum(seat.fees for seat in own) * with_fees) for own in seats],
    }
    columns: dict[str, list[Cell]] = {
        _("Name"): [person.shown for person in people],
        _("Games"): list(map(Count, games)),
        _("Places"): [" ".join(map(_place, own)) for own in seats],
        **{head: cells for head, cells in optional.items() if any(cells)},
    }
    grid = Grid(
        list(zip(*columns.values(), strict=True)),
        list(columns),
        _("By customer"),
        links=[person.id for person in people],
    )
    counts = list(zip(games, map(len, scored), strict=True))
    return with_unscored(grid, counts) if _("Result") in columns else grid


def sheet_grids(rows: Sequence[SheetRow], tables: Sequence[str], with_fees: bool) -> list[Grid]:
    return [games_grid(own, name, with_fees) for name, own in by_table(rows, tables).items()]


def game_sheet(shop: str, day: date, grids: Sequence[Block]) -> Document:
    return Document(
        _("Game sheet"), shop, [Text(long_day(day), centred=True), *grids], f"sheet-{day}"
    )
