"""Reading people's accounts, and the differences that corrections have left to settle."""

import json
from collections import Counter
from collections.abc import Iterable, Mapping
from typing import NamedTuple

from mjcalc.ledger.file.store import Ledger
from mjcalc.ledger.money import money_log, paid_up
from mjcalc.ledger.people.visits import OF_PERSON
from mjcalc.ledger.upgrades.format_1_entries import linked
from mjcalc.ledger.upgrades.format_1_games import was_reversed_by
from mjcalc.till.accounts import Account
from mjcalc.till.entries import Entry
from mjcalc.till.tabs import Tab

# A visit at a running game may balance only because its fee was taken in advance.
_MAY_OWE = """SELECT visit, person FROM (
    SELECT visit FROM open_account
    UNION SELECT payer FROM open_game CROSS JOIN seat USING (game)
) CROSS JOIN visitor USING (visit)"""


class OpenGame(NamedTuple):
    payers: frozenset[int]
    reopened_by: int | None
    """The id of the outcome that reopened the game, or None if it has never ended."""


def waits(entry: Entry, open_games: Mapping[int, OpenGame]) -> bool:
    """Whether an entry stays off the account until its game ends."""
    game = open_games.get(entry.line.game or 0)
    if game is None:
        return False
    if game.reopened_by is None:
        return entry.line.visit in game.payers  # a fee taken in advance
    return was_reversed_by(entry, game.reopened_by)


def _open_games(ledger: Ledger) -> dict[int, OpenGame]:
    rows = ledger.tuples(
        """SELECT game, (SELECT max(id) FROM outcome WHERE outcome.game = open_game.game), (
            SELECT json_group_array(payer) FROM (
                SELECT payer, max(id) FROM seat WHERE seat.game = open_game.game GROUP BY seat))
        FROM open_game"""
    )
    return {game: OpenGame(frozenset(json.loads(payers)), by) for game, by, payers in rows}


def tabs(ledger: Ledger, visits: Iterable[int]) -> list[Tab]:
    """Returns these visits' tabs, oldest first, without the entries that wait on an open game."""
    return _tabs(ledger, money_log.of_visits(ledger, visits))


def tabs_since_paid_up(ledger: Ledger, visits: Iterable[int], row: int = paid_up.END) -> list[Tab]:
    """Returns the tabs as `tabs` does, but without what had been paid up before `row`."""
    return _tabs(ledger, paid_up.entries_since(ledger, visits, row))


def _tabs(ledger: Ledger, by_visit: Mapping[int, list[Entry]]) -> list[Tab]:
    open_games = _open_games(ledger)
    return [
        Tab(visit, [entry for entry in entries if not waits(entry, open_games)], linked)
        for visit, entries in by_visit.items()
    ]


def _waiting(ledger: Ledger) -> list[Entry]:
    open_games = _open_games(ledger)
    entries = money_log.entries(ledger, "game IN open_game AND moves IS NULL")
    return [entry for entry in entries if waits(entry, open_games)]


def taken_in_advance(ledger: Ledger) -> int:
    """Returns the yen collected for games still being played, which are not yet sales."""
    return sum(entry.line.yen for entry in _waiting(ledger) if entry.line.nature.tendered)


def dues(ledger: Ledger) -> dict[int, int]:
    """Returns each person's nonzero due, as `open_accounts` would, but without loading the tabs."""
    held_back: Counter[int | None] = Counter()
    for entry in _waiting(ledger):
        held_back[entry.line.visit] += entry.line.owed
    found: Counter[int] = Counter()
    for visit, person, balance in ledger.tuples(
        f"""SELECT visit, person, coalesce(balance, 0) FROM ({_MAY_OWE})
        LEFT JOIN open_account USING (visit) ORDER BY visit"""
    ):
        if due := balance - held_back[visit]:
            found[person] += due
    return {person: due for person, due in found.items() if due}


def whole_tab(ledger: Ledger, visit: int) -> Tab:
    return Tab(visit, money_log.of_visits(ledger, [visit])[visit], linked)


def account(ledger: Ledger, person: int, also: Iterable[int] = ()) -> Account:
    """Returns a person's account. The visits in `also` are included even if nothing is due."""
    return Account(tabs(ledger, {*ledger.column(f"{_MAY_OWE} WHERE person = ?", person), *also}))


def to_pay(ledger: Ledger, person: int) -> Account:
    """Returns a person's account with all debts and credits, but perhaps without paid charges."""
    visits = ledger.column(f"{_MAY_OWE} WHERE person = ?", person)
    return Account(tabs_since_paid_up(ledger, visits))


def open_accounts(ledger: Ledger) -> dict[int, Account]:
    """Returns the account of each person who owes or is owed money."""
    persons = dict(ledger.tuples(_MAY_OWE))
    found: dict[int, list[Tab]] = {}
    for tab in tabs(ledger, persons):
        if tab.due:
            found.setdefault(persons[tab.visit], []).append(tab)
    return {person: each for person, own in found.items() if (each := Account(own)).due}


def persons_listed(ledger: Ledger) -> list[int]:
    """Returns the people who have a visit with a debt or a credit."""
    return ledger.column(
        "SELECT DISTINCT person FROM open_account CROSS JOIN visitor USING (visit)"
    )


def persons_with_old_tabs(ledger: Ledger) -> set[int]:
    """Returns the people who have an ended visit with a debt or a credit."""
    query = "SELECT person FROM open_account CROSS JOIN visitor USING (visit)"
    return set(ledger.column(f"{query} WHERE visit NOT IN open_visit"))


def visits_on_bill(ledger: Ledger, person: int, visit: int) -> list[int]:
    """Returns this visit, and earlier ones paid or corrected between its start and the next's."""
    return ledger.column(
        f"""WITH own AS ({OF_PERSON})
        SELECT id FROM own WHERE id = ?2 OR id < ?2 AND EXISTS (
            SELECT 1 FROM journal WHERE visit = own.id AND journal.id > ?2
            AND journal.id < (SELECT coalesce(min(id), 1 << 62) FROM own WHERE id > ?2))""",
        person,
        visit,
    )


def last_sale(ledger: Ledger, person: int, item: str) -> Entry | None:
    sales = money_log.entries(
        ledger, f"visit IN ({OF_PERSON}) AND label = ?2 AND moves IS NULL", person, item
    )
    sold = (e for e in reversed(sales) if e.stands and e.line.nature.role == "charge")
    return next(sold, None)


def visits_in_game(ledger: Ledger, person: int, game: int) -> list[int]:
    return ledger.column(
        """SELECT DISTINCT visit FROM journal CROSS JOIN visitor USING (visit)
        WHERE game = ? AND person = ?""",
        game,
        person,
    )


def add_difference(ledger: Ledger, visit: int, yen: int) -> None:
    ledger.write(
        "INSERT INTO difference VALUES (?, ?) ON CONFLICT DO UPDATE SET yen = yen + excluded.yen",
        visit,
        yen,
    )


def differences(ledger: Ledger) -> list[tuple[int, int, int]]:
    """Returns (person, latest corrected visit, change in due) for each unsettled difference."""
    return list(
        ledger.tuples(
            """SELECT person, max(visit), sum(yen) FROM difference CROSS JOIN visitor USING (visit)
            GROUP BY person ORDER BY min(visit)"""
        )
    )


def clear_difference(ledger: Ledger, person: int) -> None:
    ledger.write(
        """DELETE FROM difference
        WHERE ? = (SELECT person FROM visitor WHERE visit = difference.visit)""",
        person,
    )
