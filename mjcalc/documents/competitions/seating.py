"""A tournament's seating as papers: for the wall, for each player and for each table."""

from collections.abc import Callable, Sequence

from mjcalc.competition.course import Course, Round
from mjcalc.documents.competitions.names import Naming
from mjcalc.documents.figures import Cell
from mjcalc.documents.model import Block, Document, Grid, Text
from mjcalc.documents.narration import wind_name
from mjcalc.i18n import _

_ROOM_TO_WRITE = "\u3000\n\u3000"
_CUT_HERE = Text("- " * 40, centred=True)
_SLIPS_ON_A_PAGE = 3
_CARD_LINES_ON_A_PAGE = 30


def round_name(number: int) -> str:
    return _("Round {number}").format(number=number)


def winds_of(own: Round) -> list[str]:
    return [wind_name(wind) for wind in range(max(map(len, own.tables.values())))]


def round_blocks(own: Round, name: Callable[[int], str]) -> list[Block]:
    rows = [(table, *map(name, players)) for table, players in own.tables.items()]
    out = _("Sitting out: {names}").format(names=_(", ").join(map(name, own.out)))
    grid = Grid(rows, (_("Table"), *winds_of(own)), round_name(own.number), ruled=True)
    return [grid, *[Text(out)] * bool(own.out)]


def seating_document(
    shop: str, title: str, rounds: Sequence[Round], name: Callable[[int], str]
) -> Document:
    blocks = [block for own in rounds for block in round_blocks(own, name)]
    return Document(f"{title}　{_('Seating')}".strip(), shop, blocks, "seating")


def _place_in(own: Round, person: int) -> tuple[str, str]:
    for table, players in own.tables.items():
        if person in players:
            return table, wind_name(players.index(person))
    return _("Sits out"), ""


def _to_cut(grids: Sequence[Grid]) -> list[Block]:
    return [block for grid in grids for block in (grid, _CUT_HERE)]


def cards_document(shop: str, course: Course, name: Naming) -> Document:
    """A card for each player, with their number, their tables, and room for their results."""
    rounds = [*course.started, *course.planned]
    on_a_page = max(1, _CARD_LINES_ON_A_PAGE // (len(rounds) + 3))
    heads = ("", _("Table"), _("Seat"), _("Place"), _("Result"))
    grids = [
        Grid(
            [(round_name(own.number), *_place_in(own, person), "", "") for own in rounds],
            heads,
            f"{course.terms.name}　{_('Player {number}').format(number=name.numbers[person])}　"
            f"{name.person(person).shown}",
            ruled=True,
            starts_page=at > 0 and at % on_a_page == 0,
        )
        for at, person in enumerate(course.stage.to_seat)
    ]
    return Document(_("Players' cards"), shop, _to_cut(grids), "cards", lists_customers=True)


def slips_document(shop: str, course: Course, own: Round, name: Naming, total: Cell) -> Document:
    """A score slip for each table. `total` is what its scores must add up to."""
    heads = (_("Seat"), _("Name"), _("Score"), _("Place"), _("Signature"))
    grids = [
        Grid(
            [
                (wind_name(wind), name(person), _ROOM_TO_WRITE, "", "")
                for wind, person in enumerate(players)
            ],
            heads,
            f"{course.terms.name}　{round_name(own.number)}　{table}",
            (_("Total"), "", total, "", ""),
            ruled=True,
            starts_page=at > 0 and at % _SLIPS_ON_A_PAGE == 0,
        )
        for at, (table, players) in enumerate(own.tables.items())
    ]
    return Document(_("Score slips"), shop, _to_cut(grids), "slips")
