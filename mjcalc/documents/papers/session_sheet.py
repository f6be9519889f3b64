"""The session ledger (成績表): a row a game, for a table or for one player's visit."""

from collections import Counter
from collections.abc import Iterable, Sequence
from itertools import groupby

from mjcalc.documents.figures import Cell, Count, Money, Signed, Tenths, clock_time, shown
from mjcalc.documents.model import Block, Document, Grid, Text
from mjcalc.documents.papers.slip import (
    chip_parts,
    chips_cell,
    place_cell,
    result_cell,
    score_cell,
    seat_name,
)
from mjcalc.documents.reports.entries import entry_words, line_name, tender_name
from mjcalc.i18n import _
from mjcalc.ledger.money.listing import Listed
from mjcalc.ledger.people.visits import Visit
from mjcalc.ledger.play.results import GameResult, SeatResult


def _figure_heads() -> tuple[str, ...]:
    return _("Result"), _("Chips"), _("Game fee"), _("Top chip")


def _sums(lines: Sequence[SeatResult]) -> tuple[Cell, ...]:
    standings = [line.standing for line in lines if line.standing]
    scored = [standing.points for standing in standings if standing.points is not None]
    return (
        Tenths(sum(scored)) if scored else None,
        Signed(sum(standing.chips for standing in standings)),
        Money(sum(line.fee for line in lines)),
        Money(sum(line.top_fee for line in lines)),
    )


def _played(lines: Sequence[SeatResult]) -> Count:
    return Count(sum(line.standing is not None for line in lines))


def _left_out(lines: Sequence[SeatResult]) -> int:
    """The number of a player's games that their sum of results omits, or 0 if no sum is shown."""
    points = [line.standing.points for line in lines if line.standing]
    return points.count(None) if any(each is not None for each in points) else 0


def _unscored_note(players: Iterable[Sequence[SeatResult]]) -> list[Block]:
    """A note of the games that the sums omit. It is text, as a roll has no room for a column."""
    counts = _(", ").join(
        f"{lines[0].name} {_('{count} games').format(count=count)}"
        for lines in players
        if (count := _left_out(lines))
    )
    words = _("The result leaves out games without scores: {counts}").format(counts=counts)
    return [Text(words, strong=True)] if counts else []


def _when(result: GameResult) -> str:
    return clock_time(result.stored.ended_at or result.stored.started.at)


def _chip_lines(own: Sequence[tuple[GameResult, SeatResult]]) -> Grid:
    """What each game's chips were made of, where the rules added any."""
    rows = []
    for result, line in own:
        seat, game = result.seats.index(line) if line.standing else None, result.stored.game
        if seat is not None and (added := chip_parts(game, seat)):
            entered = f"{_('Entered')} {Signed(game.state.chips[seat])}"
            rows.append((f"No. {result.stored.number}", "　".join([entered, *added])))
    return Grid(rows, title=_("Chips, by cause"))


def _account(entries: Sequence[Listed], due: int) -> Grid:
    """A visit's fees as one line each, then its purchases, reductions and payments."""
    lines = [each.entry.line for each in entries]
    sums: Counter[str] = Counter()
    for line in lines:
        if line.nature.seat:
            sums[line_name(line.kind, line.label)] += line.owed
    rows = [(name, Money(yen)) for name, yen in sums.items() if yen]
    rows += [
        (entry_words(each), Money(each.entry.line.owed))
        for each in entries
        if not (each.entry.line.nature.seat or each.entry.line.nature.tendered)
    ]
    paid: Counter[str] = Counter()
    for line in lines:
        if line.nature.tendered:
            paid[f"{_('Paid')} {tender_name(line.label)}"] += line.owed
    rows += [(name, Money(yen)) for name, yen in paid.items() if yen]
    total = (_("To hand back") if due < 0 else _("Not paid"), Money(abs(due)))
    return Grid(rows, title=_("Purchases and payments"), total=total)


def visit_sheet(
    shop: str, visit: Visit, results: Sequence[GameResult], entries: Sequence[Listed], due: int
) -> Document:
    own = [
        (result, line)
        for result in results
        for line in (*result.seats, *result.former_payers)
        if line.visit == visit.id
    ]
    rows = [
        (
            f"No. {result.stored.number}\n{result.stored.table} {_when(result)}",
            place_cell(line.standing),
            score_cell(line.standing),
            result_cell(line.standing),
            chips_cell(line.standing),
        )
        for result, line in own
    ]
    lines = [line for _result, line in own]
    total = (_("Total"), _("{count} games").format(count=_played(lines)), "", *_sums(lines)[:2])
    heads = (_("Game"), _("Place"), _("Score"), _("Result"), _("Chips"))
    blocks = [
        Grid([(_("Name"), visit.person.shown), (_("Arrived"), shown(visit.arrived.at))]),
        Grid(rows, heads, total=total).without_empty_columns(),
        *_unscored_note([lines]),
        *(grid for grid in (_chip_lines(own), _account(entries, due)) if grid.rows),
    ]
    return Document(_("Session ledger"), shop, blocks, f"visit-{visit.id}")


def _game_cell(line: SeatResult) -> str:
    outcome = f"{place_cell(line.standing)} {shown(result_cell(line.standing))}".strip()
    fees = f"{Money(line.fee)} +{Count(line.top_fee)}" if line.top_fee else str(Money(line.fee))
    return f"{outcome}\n{_('Chips')} {shown(chips_cell(line.standing))}\n{fees}"


def _in_chairs(result: GameResult) -> list[SeatResult]:
    return [result.seats[seat] for seat in result.stored.by_chair]


def table_sheet(shop: str, table: str, results: Sequence[GameResult]) -> Document:
    by_visit: dict[int, list[SeatResult]] = {}
    for result in results:
        for line in (*_in_chairs(result), *result.former_payers):
            by_visit.setdefault(line.visit, []).append(line)
    started = shown(results[0].stored.started.at) if results else None
    blocks: list[Block] = [Text(f"{table}　{started or ''}", centred=True)]
    # A change of player starts a new block under new names, as on the paper sheet.
    for _visits, stretch in groupby(
        results, lambda result: [line.visit for line in _in_chairs(result)]
    ):
        games = list(stretch)
        rows = [
            (f"No. {game.stored.number}\n{_when(game)}", *map(_game_cell, _in_chairs(game)))
            for game in games
        ]
        blocks.append(Grid(rows, ("", *map(seat_name, _in_chairs(games[0]))), ruled=True))
    totals = [(seat_name(lines[0]), _played(lines), *_sums(lines)) for lines in by_visit.values()]
    paid = [line for lines in by_visit.values() for line in lines if not line.by_staff]
    total = (
        _("Total"),
        Count(sum(r.stored.status == "settled" for r in results)),
        "",
        "",
        *_sums(paid)[2:],
    )
    blocks.append(Grid(totals, (_("Name"), _("Games"), *_figure_heads()), _("Totals"), total))
    blocks += _unscored_note(by_visit.values())
    return Document(_("Session ledger"), shop, blocks, "table")
