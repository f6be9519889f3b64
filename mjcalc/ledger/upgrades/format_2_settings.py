"""Turns the JSON values of formats 1 and 2's `setting` table into format 3's rows, once.

It reads plain JSON and no model, since the models move on and a migration must not.
"""

import json
import sqlite3
from contextlib import suppress
from datetime import UTC, datetime, timedelta, timezone
from typing import Any
from uuid import uuid4

from mjcalc.ledger.file.sealing import append_row

_JAPAN = timezone(timedelta(hours=9))
_FORMAT_2_GUARDS = (
    *("correction", "void", "refund", "write-off", "late-cancel", "old-free-game"),
    *("late-take-over", "lower-float", "private-table", "unpay", "cancel", "discount"),
    *("free-game", "take-back", "change-tender", "payout", "open-drawer", "reports"),
)
Json = dict[str, Any]


def _instant(text: str) -> str:
    return datetime.fromisoformat(text).astimezone(UTC).isoformat(timespec="seconds")


class _Rows:
    """A writer of the migration's rows, stamped with the time of the last action or entry."""

    def __init__(self, connection: sqlite3.Connection) -> None:
        self.connection = connection
        last = connection.execute(
            """SELECT at, day FROM (
                SELECT * FROM (SELECT id, at, day FROM action ORDER BY id DESC LIMIT 1) UNION ALL
                SELECT * FROM (SELECT id, at, day FROM journal ORDER BY id DESC LIMIT 1)
            ) ORDER BY id DESC LIMIT 1"""
        ).fetchone()
        now = datetime.now(_JAPAN)
        at, day = last or (_instant(now.isoformat()), now.date().isoformat())
        self._stamp = {"at": at, "day": day}

    def book(self, table: str, stamped: bool = True, **columns: object) -> int:
        last, head = self.connection.execute("SELECT last_id, head FROM chain").fetchone()
        row = self._stamp | columns if stamped else columns
        head = append_row(self.connection, head, table, last + 1, row)
        self.connection.execute("UPDATE chain SET last_id = ?, head = ?", (last + 1, head))
        return int(last + 1)

    def insert(self, table: str, *values: object) -> None:
        marks = ", ".join("?" * len(values))
        self.connection.execute(f"INSERT INTO {table} VALUES ({marks})", values)


def move_settings(connection: sqlite3.Connection) -> None:
    texts = dict(connection.execute("SELECT key, body FROM setting").fetchall())
    rows = _Rows(connection)

    def saved(key: str) -> Any:
        return json.loads(texts.get(key, "null"))

    rows.book(
        "origin",
        stamped=False,
        ledger_id=saved("ledger_id") or str(uuid4()),
        drawer_since=saved("drawer_since"),
        guests_with_tickets=json.dumps(saved("guests_with_tickets") or []),
    )
    for key, value in _shop(saved("shop") or {}).items():
        rows.book("term", key=key, body=json.dumps(value))
    for rule_sets in filter(None, (saved("retired_rule_sets"), saved("rule_sets"))):
        rows.book("term", key="rule_sets", body=json.dumps(list(map(_corrected, rule_sets))))
    for person, hashed in {None: saved("pin"), **(saved("clerk_codes") or {})}.items():
        if hashed:
            rows.book("secret", person=person and int(person), hash=json.dumps(hashed))
    if on_duty := saved("on_duty"):
        rows.book("duty", person=on_duty)
    for each in saved("devices") or ():
        named = {key: each[key] for key in ("name", "kind", "sha256")}
        rows.book("device", clerk=each["staff"], at=_instant(each["paired_at"]), **named)
    for what, day in (saved("confirmed") or {}).items():
        rows.insert("day_opened", what, day)
    for each in saved("waiting") or ():
        rows.insert("waiting", each["visit"], each["rule_set"], _instant(each["since"]))
    _move_cautions(rows, saved("cautions") or {})
    for name, table in (saved("floor") or {}).items():
        _move_table(rows, name, table)
    # A damaged reservation must not keep the shop shut. The backup made before this still has it.
    with suppress(ValueError, TypeError):
        for each in saved("reservations") or ():
            with suppress(ValueError, TypeError, LookupError, sqlite3.IntegrityError):
                _move_reservation(rows, each)


def _single_rate(keys: Json) -> Json:
    """Takes format 1's one price for a private table out of `keys`, and returns it as a plan."""
    hourly, unit = keys.pop("hourly_rate"), keys.pop("time_unit", 30)
    return {"name": "セット", "hourly": hourly, "unit": unit, "rounds_once": True}


def _plan(plan: Json) -> Json:
    """Returns a plan with `rounds_once` turned off if no unit has a fraction of a yen to round."""
    rates = [plan["hourly"], *(band["hourly"] for band in plan.get("bands", ()))]
    has_fractions = any(rate * plan.get("unit", 30) % 60 for rate in rates)
    return plan | {"rounds_once": bool(plan.get("rounds_once")) and has_fractions}


def _shop(shop: Json) -> Json:
    if "hourly_rate" in shop and (single := _single_rate(shop))["hourly"]:
        shop["rental_plans"] = [single]
    if "rental_plans" in shop:
        shop["rental_plans"] = list(map(_plan, shop["rental_plans"]))
    if "pin_for" in (controls := shop.get("controls", {})):
        guarded = controls.pop("pin_for")
        controls["choices"] = {guard: guard in guarded for guard in _FORMAT_2_GUARDS}
    return shop


def _corrected(rules: Json) -> Json:
    """Adds a clause that the shipped tenhou-sanma lacked. Games keep their own copy of rules."""
    if rules.get("id") == "tenhou-sanma":
        rules.setdefault("tiles", {})["extraction_ends_ippatsu"] = True
    return rules


def _move_cautions(rows: _Rows, cautions: Json) -> None:
    for kind in ("barred", "briefed", "on_board"):
        for person in cautions.get(kind, ()):
            rows.book("caution", kind=kind, person=person, holds=True)
    for person, other in map(sorted, cautions.get("apart", ())):
        rows.book("caution", kind="apart", person=person, other=other, holds=True)


def _move_table(rows: _Rows, name: str, table: Json) -> None:
    if rental := table.get("rental"):
        rental = rows.book(
            "rental",
            table_name=name,
            visit=rental["visit"],
            since=datetime.fromisoformat(rental["since"]).isoformat(),
            plan=json.dumps(_plan(rental.get("plan") or _single_rate(rental))),
            people=rental.get("people", 4),
        )
    state = (table.get(key) for key in ("game", "session", "stage"))
    rules, dealer = table.get("rule_set", ""), table.get("first_dealer", 0)
    rows.insert("floor_table", name, rules, dealer, *state, rental)
    calls = {visit: call for call in ("maybe", "last") for visit in table.get(f"{call}_calls", ())}
    for number, visit in enumerate(table.get("chairs", ())):
        is_ahead = visit in table.get("called_ahead", ())
        rows.insert("chair", name, number, visit, calls.get(visit), is_ahead)


def _move_reservation(rows: _Rows, saved: Json) -> None:
    until = datetime.fromisoformat(saved["since"]) + timedelta(minutes=saved["minutes"])
    row = rows.book(
        "reservation",
        number=saved["number"],
        person=saved["person"],
        since=_instant(saved["since"]),
        until=_instant(until.isoformat()),
        people=saved["people"],
        table_name=saved.get("table", ""),
        rule_set=saved.get("rule_set", ""),
    )
    if note := saved.get("note"):
        rows.insert("aside", row, saved["person"], note)
