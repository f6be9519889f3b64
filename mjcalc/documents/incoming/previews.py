"""What an import would do, as a table and in words."""

from collections import Counter
from collections.abc import Iterable, Sequence
from datetime import datetime

from mjcalc.documents.figures import Cell, Count, Serial, Tenths
from mjcalc.documents.model import Grid
from mjcalc.i18n import _
from mjcalc.ledger.people.customer_import import CustomersPlan
from mjcalc.ledger.play.past_results import ResultsPlan
from mjcalc.refusal import BadRow

_NAMES_SHOWN = 12


def some_of(names: Sequence[str]) -> str:
    return _(", ").join(names[:_NAMES_SHOWN]) + "…" * (len(names) > _NAMES_SHOWN)


def _placed(rows: Iterable[tuple[str, int, Sequence[Cell]]], heads: Sequence[str]) -> Grid:
    """A table that begins with each row's sheet and line, without the columns that are empty."""
    cells = [(sheet, Serial(line), *own) for sheet, line, own in rows]
    return Grid(cells, (_("Worksheet"), _("Row"), *heads)).without_empty_columns()


def bad_rows_grid(rows: Sequence[BadRow]) -> Grid:
    return _placed(
        ((row.sheet, row.line, [row.cause]) for row in rows), [_("Why it cannot be taken")]
    )


def results_grid(plan: ResultsPlan) -> Grid:
    states = {True: _("New"), False: _("Already known")}
    comma = _(", ")

    def results(names: Iterable[str | None], points: Iterable[int | None]) -> str:
        return comma.join(
            f"{name} {Tenths(own or 0)}" for name, own in zip(names, points, strict=True)
        )

    rows = (
        (game.sheet, game.line, (states[is_new], game.day, results(record.players or (), points)))
        for game, record, points, is_new in plan.games
    )
    return _placed(rows, ("", _("Business day"), _("Result")))


def results_words(plan: ResultsPlan) -> list[str]:
    added, names = len(plan.new_games), plan.new_names
    units = {
        None: _("The figures are result points."),
        1: _("The figures are scores."),
        100: _("The figures are scores in hundreds."),
        1000: _("The figures are scores in thousands."),
    }
    counts = _("New games: {added}. Already there: {skipped}.")
    new = _("New customers: {count} ({names}).").format(count=len(names), names=some_of(names))
    counted = counts.format(added=added, skipped=len(plan.games) - added)
    rules = _("They are settled by {rules}.").format(rules=plan.profile.title)
    return [counted, units[plan.unit], *[rules] * bool(plan.unit), *[new] * bool(names)]


def customers_grid(plan: CustomersPlan) -> Grid:
    actions = {"add": _("New"), "complete": _("Details added"), "known": _("Already known")}
    fields = {
        "number": _("Member number"),
        "name": _("Name"),
        "reading": _("Reading"),
        "nickname": _("Nickname"),
        "phone": _("Telephone"),
        "born": _("Date of birth"),
        "price_class": _("Price class"),
    }
    rows = (
        (
            each.row.sheet,
            each.row.line,
            (
                actions[each.action],
                *(getattr(each.details, key) for key in fields),
                "○" * each.bars,
                Count(each.tickets),
            ),
        )
        for each in plan.rows
    )
    return _placed(rows, ("", *fields.values(), _("Barred"), _("Tickets brought in")))


def customers_words(plan: CustomersPlan, now: datetime) -> list[str]:
    counts = Counter(each.action for each in plan.rows)
    figures = {
        _("Barred: {value}."): sum(each.bars for each in plan.rows),
        _("Under 18: {value}."): sum(each.details.is_minor_at(now) for each in plan.rows),
        _("Tickets brought in: {value}."): sum(each.tickets for each in plan.rows),
        _(
            "People whose tickets here differ from the list, and stay as they are: {value}."
        ): some_of(plan.tickets_left_alone),
        _("Price classes that take nothing off until the shop has them: {value}."): some_of(
            sorted(plan.unknown_classes)
        ),
    }
    return [
        _("New: {add}. Details added: {complete}. Already known: {known}.").format(
            add=counts["add"], complete=counts["complete"], known=counts["known"]
        ),
        *(words.format(value=value) for words, value in figures.items() if value),
    ]
