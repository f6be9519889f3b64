"""A player's page, the ranking, and the customer list."""

from collections import Counter
from collections.abc import Collection, Container, Mapping, Sequence
from datetime import date
from typing import NamedTuple

from mjcalc.competition.sums import shared_ranks
from mjcalc.documents.figures import Average, Cell, Count, Rate, Signed, Tenths
from mjcalc.documents.model import Document, Grid
from mjcalc.documents.narration import place_name
from mjcalc.documents.noted_details import without_details
from mjcalc.documents.unscored import with_unscored
from mjcalc.i18n import _
from mjcalc.ledger.figures.players import Measure, PlayerRecord, Ranked
from mjcalc.ledger.people.people import Person
from mjcalc.rules.profile import choice_label

ON_THE_WALL = 10


def size_name(players: int) -> str:
    return choice_label("game.players", players)


def _lines(record: PlayerRecord) -> dict[str, tuple[Cell, int | None]]:
    """A player's figures by name, with the number of games behind each rate, average or result."""
    ranks, sums = record.ranks, record.sums
    games, scored, by_hand = len(ranks), len(record.running_points), record.games_by_hand
    return {
        _("Visits"): (Count(record.visits), None),
        _("Games"): (Count(games), None),
        **{place_name(rank): (Count(ranks.count(rank)), None) for rank in (1, 2, 3, 4)},
        _("Average place"): (Average.of(sum(ranks), games), games),
        _("Result"): (Tenths(record.running_points[-1]) if scored else None, scored),
        _("Chips"): (Signed(sums["chips"]), None),
        _("Bust rate"): (Rate.of(sums["bust"], record.games_with_score), record.games_with_score),
        _("Longest run of firsts"): (Count(record.longest_run), None),
        _("Win rate"): (Rate.of(sums["wins"], sums["hands"]), by_hand),
        _("Deal-in rate"): (Rate.of(sums["deal_ins"], sums["hands"]), by_hand),
        _("Riichi rate"): (Rate.of(sums["riichis"], sums["hands"]), by_hand),
        _("Average win"): (
            Count(sums["win_points"] // sums["wins"]) if sums["wins"] else None,
            by_hand,
        ),
        _("Yakuman won"): (Count(sums["yakuman"]) if by_hand else None, by_hand),
    }


def record_grid(records: Mapping[int, PlayerRecord]) -> Grid:
    """A player's four- and three-player figures side by side. `records` is keyed by table size."""
    columns = {players: _lines(record) for players, record in records.items()}
    columns[3][place_name(4)] = (None, None)
    rows: list[list[Cell]] = [[name] for name in columns[4]]
    for lines in columns.values():
        for row, (value, games) in zip(rows, lines.values(), strict=True):
            row += [value, _("of {count} games").format(count=games) if games else ""]
    return Grid(rows, ("", size_name(4), "", size_name(3), ""), _("Players"))


def player_document(shop: str, person: Person, records: Mapping[int, PlayerRecord]) -> Document:
    return Document(person.shown, shop, [record_grid(records)], f"player-{person.id}")


def measure_names() -> dict[Measure, str]:
    return {
        "total": _("Result"),
        "place": _("Average place"),
        "top": _("First-place rate"),
        "avoid-last": _("Last place avoided"),
        "best": _("Best score"),
        "chips": _("Chips"),
        "rating": _("Rating"),
    }


def _measures(each: Ranked) -> dict[Measure, Cell]:
    return {
        "total": Tenths(each.points) if each.scored else None,
        "place": Average.of(each.rank_sum, each.games),
        "top": Rate.of(each.firsts, each.games),
        "avoid-last": Rate.of(each.games - each.lasts, each.games),
        "best": None if each.best_score is None else Count(each.best_score),
        "chips": Signed(each.chips),
        "rating": None if each.rating is None else Average(each.rating),
    }


class Wall(NamedTuple):
    """The terms of a ranking for the wall: how many places, and who has agreed to be named."""

    top: int
    agreed: Collection[int]


def ranking_grid(players: int, ranked: Sequence[Ranked], by: Measure, wall: Wall | None) -> Grid:
    """The ranking for one table size. The measure that it is ranked by is the first one shown."""
    usual: list[Measure] = ["total", "place", "top", "chips"]
    if wall:
        usual.remove("chips")
        merits = {each.merit(by) for each in ranked[: wall.top]} - {None}
        ranked = [each for each in ranked if each.merit(by) in merits]  # a tie is not cut
    columns = usual if by == "total" else list(dict.fromkeys([by, *usual]))[:3]
    names = measure_names()
    ranks = shared_ranks([each.merit(by) for each in ranked])
    bearers = Counter(each.person.shown for each in ranked)

    def name(person: Person) -> str:
        if wall:
            return person.public_name(person.id in wall.agreed) or _("Anonymous")
        is_shared = bearers[person.shown] > 1 and person.number
        return f"{person.shown}({person.number})" if is_shared else person.shown

    rows = [
        (
            Count(rank) if rank else None,
            name(each.person),
            Count(each.games),
            *map(_measures(each).__getitem__, columns),
        )
        for rank, each in zip(ranks, ranked, strict=True)
    ]
    heads = (_("Rank"), _("Name"), _("Games"), *map(names.__getitem__, columns))
    grid = Grid(rows, heads, size_name(players), links=[each.person.id for each in ranked])
    counts = [(each.games, each.scored) for each in ranked]
    return with_unscored(grid, counts) if "total" in columns else grid


def customer_document(
    shop: str,
    customers: Sequence[Person],
    details: tuple[Container[int], Mapping[int, int]] | None = None,
) -> Document:
    """The customer list. With `details`, who is barred and whose tickets are left, it has all."""
    heads = [_("Member number"), _("Name"), _("Reading"), _("Note")]
    rows: list[list[Cell]] = [
        [each.number, each.name, each.reading, each.note if details else without_details(each.note)]
        for each in customers
    ]
    if details:
        barred, tickets = details
        heads += [_("Nickname"), _("Telephone"), _("Date of birth"), _("Price class")]
        heads += [_("Barred"), _("Tickets held")]
        for row, each in zip(rows, customers, strict=True):
            born = date.fromisoformat(each.born) if each.born else ""
            row += [each.nickname, each.phone, born, each.price_class]
            row += ["○" * (each.id in barred), Count(tickets.get(each.id, 0))]
    grid = Grid(rows, heads, _("Customers"))
    return Document(_("Customers"), shop, [grid], "customers", lists_customers=True)
