"""A game's settlement, for the screen and for the end-of-game slip."""

from collections.abc import Iterator, Sequence

from mjcalc.documents.figures import Cell, Count, Money, Signed, Tenths, shown
from mjcalc.documents.model import Block, Document, Grid, Text
from mjcalc.documents.narration import hand_name, headline, place_name
from mjcalc.game.events import Chombo, Deduction, Final, HandEnd, Time
from mjcalc.game.replay import Game
from mjcalc.game.settlement import ChipCause, Standing, added_chips
from mjcalc.i18n import N_, _
from mjcalc.ledger.file.store import stamp_of
from mjcalc.ledger.play.results import GameResult, SeatResult
from mjcalc.rules.profile import Profile

_UNSETTLED = {"abandoned": N_("Abandoned"), "voided": N_("Void")}
_CHIP_CAUSES: dict[ChipCause, str] = {
    "streak": N_("Streak chips"),
    "bust": N_("Bust chips"),
    "cold": N_("Cold chips"),
    "sinking": N_("Sinking chips"),
}


def status_name(kind: str) -> str:
    return "" if kind == "settled" else _(_UNSETTLED.get(kind, N_("Not settled")))


def seat_name(seat: SeatResult) -> str:
    return _("{name} (staff)").format(name=seat.name) if seat.by_staff else seat.name


def _payer_name(seat: SeatResult) -> str:
    return seat_name(seat) + (_(" (ticket)") if seat.ticket else "")


def result_cell(standing: Standing | None) -> Cell:
    return None if standing is None or standing.points is None else Tenths(standing.points)


def place_cell(standing: Standing | None) -> str:
    return place_name(standing.rank) if standing else ""


def score_cell(standing: Standing | None) -> Cell:
    return None if standing is None or standing.score is None else Count(standing.score)


def chips_cell(standing: Standing | None) -> Cell:
    return Signed(standing.chips) if standing else None


def chips_note(profile: Profile) -> str:
    face = profile.chips.face_value
    return _("Chips are a count (face value {value}).").format(value=face) if face else ""


def chip_causes(game: Game, names: Sequence[str]) -> list[str]:
    """A line for each kind of chips that the settlement adds by itself. `names` are by seat.

    A game that has not ended has none.
    """
    if not game.state.finished:
        return []
    return [
        _("{cause} (added automatically): {chips}").format(
            cause=_(_CHIP_CAUSES[cause]),
            chips=_(", ").join(
                f"{name} {Signed(n)}" for name, n in zip(names, chips, strict=True) if n
            ),
        )
        for cause, chips in added_chips(game.state, game.profile, game.previous_top).items()
    ]


def collect_words(result: GameResult) -> str:
    payers = (*result.by_place, *result.former_payers)
    amounts = [(each.name, yen) for each in payers if (yen := result.to_collect.get(each.visit))]
    return take_words(amounts)


def take_words(amounts: Sequence[tuple[str, int]]) -> str:
    """With 0, a ticket pays."""
    cash = by_name([(name, yen) for name, yen in amounts if yen])
    tickets = _(", ").join(name for name, yen in amounts if not yen)
    parts = [
        cash and _("Take in cash: {amounts}").format(amounts=cash),
        tickets and _("Paid by ticket: {names}").format(names=tickets),
    ]
    return "　".join(filter(None, parts))


def by_name(amounts: Sequence[tuple[str, int]]) -> str:
    return _(", ").join(f"{name} {Money(yen)}" for name, yen in amounts)


def settlement_grid(result: GameResult) -> Grid:
    """Every step from score to result, so that a player can follow it."""
    parts = {
        "from_return": _("Return"),
        "uma": _("Uma"),
        "oka": _("Oka"),
    }
    profile, standings = result.stored.profile, [seat.standing for seat in result.seats]
    if profile.settlement.bust_prize:
        parts["bust_prize"] = _("Bust prize")
    if profile.settlement.yakitori:
        parts["yakitori"] = _("Yakitori")
    if any(standing and standing.deduction for standing in standings):
        parts["deduction"] = _("Deduction")
    seats = [*result.by_place, *result.former_payers]
    rows = [
        (
            place_cell(seat.standing),
            _payer_name(seat),
            score_cell(seat.standing),
            *(
                None if result_cell(seat.standing) is None else Tenths(getattr(seat.standing, part))
                for part in parts
            ),
            result_cell(seat.standing),
            chips_cell(seat.standing),
            Money(seat.fee),
            Money(seat.top_fee),
        )
        for seat in seats
    ]
    return Grid(
        rows,
        (
            _("Place"),
            _("Name"),
            _("Score"),
            *parts.values(),
            _("Result"),
            _("Chips"),
            _("Game fee"),
            _("Top chip"),
        ),
    )


def _fees_grids(result: GameResult) -> list[Grid]:
    """What each seat was charged, and then the way from there to the cash to collect."""
    payers = [*result.by_place, *result.former_payers]
    customers = [seat for seat in payers if not seat.by_staff]
    rows = [(_payer_name(seat), Money(seat.fee), Money(seat.top_fee)) for seat in payers]
    fees, top_fees = sum(s.fee for s in customers), sum(s.top_fee for s in customers)
    heads = (_("Fees, tax included"), _("Game fee"), _("Top chip"))
    less = {
        _("Ticket"): sum(seat.by_ticket for seat in customers),
        _("Discounts"): result.discounts,
        _("Paid in advance"): result.in_advance,
    }
    due = Money(fees + top_fees - sum(less.values()))
    return [
        Grid([*rows, (_("Total"), Money(fees), Money(top_fees))], heads),
        Grid(
            [(name, Money(-yen)) for name, yen in less.items() if yen], total=(_("To collect"), due)
        ),
    ]


def _rare_events(result: GameResult) -> Iterator[str]:
    """What a player could not work out from the scores alone."""
    stored, names = result.stored, [seat.name for seat in result.seats]
    standings = [(seat.name, seat.standing) for seat in result.by_place if seat.standing]
    if not standings:
        return
    steps = stored.game.steps
    if any(isinstance(e, Time) or (isinstance(e, Final) and e.time) for e in stored.events):
        yield _("Time called")
    if doubled := [
        f"{hand_name(step.before)} {names[step.event.wareme]}"
        for step in steps
        if step.awards and isinstance(step.event, HandEnd) and step.event.wareme is not None
    ]:
        yield f"{_('Wareme')}: {_(', ').join(doubled)}"
    if paid := [f"{name} {Tenths(own.yakitori)}" for name, own in standings if own.yakitori]:
        yield f"{_('Yakitori')}: {_(', ').join(paid)}"
    chombo = stored.profile.fouls.result_deduction
    for step in steps:
        if isinstance(step.event, Deduction):
            yield headline(step, names)
        elif isinstance(step.event, Chombo) and chombo:
            yield f"{headline(step, names)} {Tenths(-10 * chombo)}"


def game_slip(shop: str, result: GameResult) -> Document:
    stored = result.stored
    blocks: list[Block] = []
    if status := status_name(stored.status):
        reason = stored.outcomes[-1]["reason"] if stored.outcomes else ""
        blocks.append(Text(f"【{status}】{reason or ''}", centred=True, strong=True))
    elif len(stored.outcomes) > 1 or stored.has_corrected_hand:
        corrected = f"【{_('Corrected')}】{shown(stamp_of(stored.outcomes[-1]).at)}"
        blocks.append(Text(corrected, centred=True, strong=True))
    blocks += [
        Grid(
            [
                (_("Game"), f"No. {stored.number}　{stored.table}"),
                (_("Ended"), shown(stored.ended_at)),
                (_("Rules"), stored.profile.title),
            ]
        ),
        Grid(
            [
                (
                    place_cell(s.standing),
                    s.name,
                    score_cell(s.standing),
                    result_cell(s.standing),
                    chips_cell(s.standing),
                )
                for s in result.by_place
            ],
            (_("Place"), _("Name"), _("Score"), _("Result"), _("Chips")),
        ),
        *map(Text, _rare_events(result)),
        *_fees_grids(result),
    ]
    blocks += [
        Text(_("{staff} stood in for {name}.").format(staff=staff, name=name))
        for name, staff in result.stand_ins
    ]
    if note := chips_note(stored.profile):
        blocks.append(Text(note))
    return Document(_("Game slip"), shop, blocks, f"game-{stored.number}")
