"""A game's settlement, for the screen and for the end-of-game slip."""

from collections.abc import Iterator, Mapping, Sequence

from mjcalc.documents.figures import Cell, Count, Difference, Money, Signed, Tenths, shown
from mjcalc.documents.model import Block, Document, Grid, Text
from mjcalc.documents.narration import hand_name, headline, place_name
from mjcalc.documents.total_note import total_note
from mjcalc.game.events import Chombo, Deduction, Final, HandEnd, Time
from mjcalc.game.replay import Game
from mjcalc.game.settlement import ChipCause, Standing, added_chips
from mjcalc.i18n import N_, _
from mjcalc.ledger.file.store import stamp_of
from mjcalc.ledger.money.game_money import ByName, GameMoney
from mjcalc.ledger.play.results import GameResult, SeatResult
from mjcalc.rules.profile import Profile

_UNSETTLED = {"abandoned": N_("Abandoned"), "voided": N_("Void")}
# Each cause's name in a sentence, and in a table of chips.
_CHIP_CAUSES: dict[ChipCause, tuple[str, str]] = {
    "streak": (N_("Streak chips"), N_("Streak")),
    "bust": (N_("Bust chips"), N_("Bust")),
    "cold": (N_("Cold chips"), N_("Cold")),
    "sinking": (N_("Sinking chips"), N_("Sinking")),
}


def status_name(kind: str) -> str:
    return "" if kind == "settled" else _(_UNSETTLED.get(kind, N_("Not settled")))


def seat_name(seat: SeatResult) -> str:
    return _("{name} (staff)").format(name=seat.name) if seat.by_staff else seat.name


def _payer_name(seat: SeatResult) -> str:
    return seat_name(seat) + (f"（{seat.cleared_by}）" if seat.cleared_by else "")


def result_cell(standing: Standing | None) -> Cell:
    return None if standing is None or standing.points is None else Tenths(standing.points)


def place_cell(standing: Standing | None) -> str:
    return place_name(standing.rank) if standing else ""


def score_cell(standing: Standing | None) -> Cell:
    return None if standing is None or standing.score is None else Count(standing.score)


def chips_cell(standing: Standing | None) -> Cell:
    return Signed(standing.chips) if standing else None


def _parts(standing: Standing, profile: Profile) -> dict[str, int]:
    """The parts of a result. What rounding or a floor did is apart, so the score can be checked."""
    exact = standing.from_return
    if standing.score is not None and not profile.settlement.by_place_only:
        exact = (standing.score - profile.game.return_score) // 100
    return {
        _("From the score"): exact,
        _("Rounded off"): standing.from_return - exact,
        _("Uma"): standing.uma,
        _("Oka"): standing.oka,
        _("Bust prize"): standing.bust_prize,
        _("Yakitori"): standing.yakitori,
        _("Deduction"): standing.deduction,
    }


def result_parts(standing: Standing, profile: Profile) -> list[str]:
    """Each part that a result is the sum of, such as "Uma +30.0"."""
    parts = _parts(standing, profile) if standing.points is not None else {}
    return [f"{name} {Tenths(value)}" for name, value in parts.items() if value]


def chip_parts(game: Game, seat: int) -> list[str]:
    """Each kind of chips that the settlement adds to a seat's by itself, such as "Streak +2"."""
    causes = added_chips(game.state, game.profile, game.previous_top) if game.state.finished else {}
    return [
        f"{_(_CHIP_CAUSES[cause][1])} {Signed(own[seat])}"
        for cause, own in causes.items()
        if own[seat]
    ]


def parts_grid(result: GameResult) -> Grid | None:
    """A table from each place's score to its result, with only the parts that this game has."""
    standings = [seat.standing for seat in result.by_place if seat.standing]
    columns = [
        _parts(standing, result.stored.profile)
        for standing in standings
        if standing.points is not None
    ]
    rows: list[tuple[Cell, ...]] = [
        (name, *(Tenths(own[name]) for own in columns))
        for name in (columns[0] if columns else ())
        if any(own[name] for own in columns)
    ]
    heads, total = (
        (_("Result"), *map(place_cell, standings)),
        (_("In all"), *map(result_cell, standings)),
    )
    return Grid(rows, heads, total=total) if rows else None


def _chips_by_name(names: Sequence[str], chips: Sequence[int]) -> str:
    most_first = sorted(zip(names, chips, strict=True), key=lambda each: -each[1])
    return _(", ").join(f"{name} {Signed(count)}" for name, count in most_first if count)


def chip_causes(game: Game, names: Sequence[str]) -> list[str]:
    """A line for each kind of chips that the settlement adds by itself. `names` are by seat.

    A game that has not ended has no such lines.
    """
    if not game.state.finished:
        return []
    return [
        _("{cause} (added automatically): {chips}").format(
            cause=_(_CHIP_CAUSES[cause][0]), chips=_chips_by_name(names, chips)
        )
        for cause, chips in added_chips(game.state, game.profile, game.previous_top).items()
    ]


def chips_grid(result: GameResult) -> Grid | None:
    """A table from the chips entered to each place's total, if the settlement added any."""
    game = result.stored.game
    if not result.seats[0].standing:
        return None
    if not (causes := added_chips(game.state, game.profile, game.previous_top)):
        return None
    parts: dict[str, Sequence[int]] = {_("Entered"): game.state.chips}
    parts |= {_(_CHIP_CAUSES[cause][1]): chips for cause, chips in causes.items()}
    order = [result.seats.index(seat) for seat in result.by_place]
    standings = [seat.standing for seat in result.by_place]
    return Grid(
        [(name, *(Signed(chips[seat]) for seat in order)) for name, chips in parts.items()],
        (_("Chips"), *map(place_cell, standings)),
        total=(_("In all"), *map(chips_cell, standings)),
    )


def by_name(amounts: Sequence[tuple[str, int]]) -> str:
    return _(", ").join(f"{name} {Money(yen)}" for name, yen in amounts)


def settlement_grid(result: GameResult) -> Grid:
    """A table of every step from score to result, so that a player can follow it."""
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


def _money_blocks(result: GameResult, money: GameMoney, at_till: bool) -> Iterator[Block]:
    """The slip's money: each seat's fees, what comes off, and what is left to pay or return."""
    payers = [*result.by_place, *result.former_payers]
    customers = [seat for seat in payers if not seat.by_staff]
    rows = [(_payer_name(seat), Money(seat.fee), Money(seat.top_fee)) for seat in payers]
    fees, top_fees = sum(s.fee for s in customers), sum(s.top_fee for s in customers)
    heads = (_("Fees, tax included"), _("Game fee"), _("Top chip"))
    rows.append((_("Total"), Money(fees), Money(top_fees)))
    columns = 3 if any(seat.top_fee for seat in payers) else 2
    yield Grid([row[:columns] for row in rows], heads[:columns])
    if money.changes and result.stored.status == "settled":
        changes = _(", ").join(f"{name} {Difference(yen)}" for name, yen in money.changes)
        yield Text(_("The correction changed the fees: {amounts}").format(amounts=changes))

    less = {
        _("Covered by passes"): money.reductions["pass"],
        _("Free by offers"): money.reductions["offer"],
        _("Ticket"): money.reductions["ticket"],
        _("Discounts"): money.reductions["discount"],
        _("Debt written off"): money.reductions["write_off"],
    }
    net = fees + top_fees - sum(less.values())
    due, back = (sum(yen for _name, yen in own) for own in (money.to_collect, money.to_hand_back))
    paid = net - due + back
    is_routine = not (due or back) and paid == money.in_advance + money.at_settlement
    less |= {_("Paid in advance"): money.in_advance} if is_routine else {_("Already paid"): paid}
    steps = [(name, Money(-yen)) for name, yen in less.items() if yen]
    if is_routine and money.at_settlement:
        # Worded to hold both while the clerk takes it, and on a copy printed days later.
        yield Grid(steps, total=(_("Payment at the settlement"), Money(money.at_settlement)))
        return
    if steps:
        yield Grid(steps)
    if due or not back:
        owing = _each(_("From {name}"), money.to_collect if paid or money.changes else ())
        label = _("To pay at the till") if at_till and due else _("To collect")
        yield Grid(owing, total=(label, Money(due)))
    if back:
        owed = _each(_("Back to {name}"), money.to_hand_back)
        yield Grid(owed, total=(_("To hand back"), Money(back)))


def _each(words: str, amounts: ByName) -> list[tuple[str, Money]]:
    return [(words.format(name=name), Money(yen)) for name, yen in amounts]


def _rare_events(result: GameResult) -> Iterator[str]:
    """A line for each event that a player could not work out from the scores alone."""
    stored, names = result.stored, [seat.name for seat in result.seats]
    standings = [(seat.name, seat.standing) for seat in result.by_place if seat.standing]
    if not standings:
        return
    steps = stored.game.steps
    if any(isinstance(e, Time) or (isinstance(e, Final) and e.time) for e in stored.events):
        yield _("Time called")
    if isinstance(last := stored.events[-1], Final) and last.pot:
        yield _("A pot of {points} was left on the table.").format(points=Count(last.pot))
    if note := total_note(stored.game, names):
        yield note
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


def game_slip(
    shop: str,
    result: GameResult,
    money: GameMoney,
    at_till: bool,
    prospects: Mapping[int, Sequence[str]],
) -> Document:
    """The end-of-game slip. `at_till` says that the shop collects its fees at checkout, and
    `prospects` how near each visit is to a free game.
    """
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
        ).without_empty_columns(),
        *filter(None, [parts_grid(result), chips_grid(result)]),
        *map(Text, _rare_events(result)),
        *_money_blocks(result, money, at_till),
    ]
    payers = (*result.by_place, *result.former_payers)
    if near := [(seat.name, words) for seat in payers for words in prospects.get(seat.visit, ())]:
        blocks.append(Grid(near))
    blocks += [
        Text(_("{staff} stood in for {name}.").format(staff=staff, name=name))
        for name, staff in result.stand_ins
    ]
    return Document(_("Game slip"), shop, blocks, f"game-{stored.number}")
