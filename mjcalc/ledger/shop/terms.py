"""The shop's settings and rule sets as sealed rows: a row for each setting that was changed."""

import json
from collections.abc import Iterable
from datetime import datetime
from typing import Any, NamedTuple

from mjcalc.ledger.file.store import Ledger, compact, instant_text, kept_until_booked
from mjcalc.rules.profile import Profile
from mjcalc.shop.accounting import Accounting, TaxRate
from mjcalc.shop.calendar import Stamp
from mjcalc.shop.patches import patch_between, patched
from mjcalc.shop.settings import Shop
from mjcalc.shop.terms import RULE_SETS, Planned, Terms, Timeline

_LATEST = "SELECT max(id) FROM term WHERE since IS NULL GROUP BY key"


@kept_until_booked("term", "called_off")
def timeline(ledger: Ledger) -> Timeline:
    """Loads the latest settings and the planned changes that apply on top of them.

    A planned change is left out once its setting was set afterwards, as that value includes it.
    """
    values = ledger.tuples(f"SELECT key, body FROM term WHERE id IN ({_LATEST})")
    planned = ledger.tuples(
        f"""SELECT since, action, key, body FROM term AS own
        WHERE since NOT NULL AND action NOT IN (SELECT plan FROM called_off) AND NOT EXISTS (
            SELECT 1 FROM term WHERE id IN ({_LATEST})
            AND key = own.key AND id > own.id AND at >= own.since)"""
    )
    return Timeline(
        {key: json.loads(body) for key, body in values},
        (
            Planned(datetime.fromisoformat(since), plan, key, json.loads(body))
            for since, plan, key, body in planned
        ),
    )


def terms_at(ledger: Ledger, now: datetime) -> Terms:
    return timeline(ledger).at(now)


def latest_shop(ledger: Ledger) -> Shop:
    """Returns the settings without planned changes. Use it only for what cannot be planned."""
    return timeline(ledger).after(0).shop


def book_change(ledger: Ledger, stamp: Stamp, new: Terms) -> None:
    """Books each setting that differs, in effect at once. The first call books defaults too."""
    old, booked = (
        terms_at(ledger, stamp.at).values(),
        ledger.column("SELECT DISTINCT key FROM term"),
    )
    for key, value in new.values().items():
        if value != old[key] or key not in booked:
            ledger.book("term", stamp, key=key, body=compact(value), action=stamp.action)


def book_plan(
    ledger: Ledger, stamp: Stamp, since: datetime, new: Terms, keys: Iterable[str]
) -> bool:
    """Books a change of these settings from a later time. Returns whether it changes anything."""
    old, values = terms_at(ledger, since).values(), new.values()
    patches = {key: patch for key in keys if (patch := patch_between(key, old[key], values[key]))}
    for key, patch in patches.items():
        begins = instant_text(since)
        ledger.book("term", stamp, key=key, body=compact(patch), since=begins, action=stamp.action)
    return bool(patches)


def call_off(ledger: Ledger, stamp: Stamp, plan: int) -> None:
    ledger.book("called_off", stamp, plan=plan)


@kept_until_booked("term")
def _ever_offered(ledger: Ledger) -> dict[str, Any]:
    bodies = ledger.column(
        "SELECT body FROM term WHERE key = ? AND since IS NULL ORDER BY id", RULE_SETS
    )
    return {rules["id"]: rules for body in bodies for rules in json.loads(body)}


def own_rule_sets(ledger: Ledger, now: datetime) -> dict[str, Profile]:
    """Returns the rule sets on offer, then those offered earlier, so that no edits are lost."""
    offered = terms_at(ledger, now).rule_sets
    earlier = {id_: rules for id_, rules in _ever_offered(ledger).items() if id_ not in offered}
    return offered | {id_: Profile.parse(rules) for id_, rules in earlier.items()}


def values_ever_set(ledger: Ledger, key: str) -> list[Any]:
    bodies = ledger.column("SELECT DISTINCT body FROM term WHERE key = ? AND since IS NULL", key)
    return list(map(json.loads, bodies))


def accounting_while(ledger: Ledger, rate: TaxRate, now: datetime) -> Accounting:
    """Returns the accounting settings as they last stood while this rate was in force.

    A tax class that the shop typed spells out a rate, so one typed for a later rate does not apply.
    """
    key = "reduced_tax_rate" if rate.reduced else "tax_rate"
    if getattr(shop := terms_at(ledger, now).shop, key) == rate.percent:
        return shop.accounting
    body = ledger.value(
        """SELECT body FROM term AS own WHERE key = 'accounting' AND ?2 = (
            SELECT iif(since IS NULL, 0 + body, json_extract(body, '$[0][1]')) FROM term
            WHERE key = ?1 AND coalesce(since, at) <= own.at
            AND (since IS NULL OR action NOT IN (SELECT plan FROM called_off))
            ORDER BY coalesce(since, at) DESC, id DESC LIMIT 1
        ) ORDER BY id DESC LIMIT 1""",
        key,
        rate.percent,
    )
    return Accounting.parse(json.loads(body)) if body else shop.accounting


class OfferStart(NamedTuple):
    row: int
    planned_for: str
    """The time from which it was planned, or empty if it began at once."""


def offer_starts(ledger: Ledger, now: datetime) -> dict[str, OfferStart]:
    """Returns where each offer's latest unbroken run began, by its name."""
    starts: dict[str, OfferStart] = {}
    running: set[str] = set()
    for row, since, body in ledger.tuples(
        """SELECT id, since, body FROM term WHERE key = 'offers'
        AND (since IS NULL OR action NOT IN (SELECT plan FROM called_off))
        ORDER BY coalesce(since, at), id"""
    ):
        if since is None or since <= instant_text(now):
            offers = patched("offers", None, json.loads(body)) if since else json.loads(body)
            names = {each["name"] for each in offers}
            starts |= dict.fromkeys(names - running, OfferStart(row, since or ""))
            running = names
    return starts
