"""Reading what an organiser types: a list of entrants, and result points."""

import re
import unicodedata
from decimal import Decimal

from mjcalc.competition.terms import MAX_ENTRANTS
from mjcalc.desk.core.who import Who
from mjcalc.desk.desk import Desk
from mjcalc.i18n import _
from mjcalc.refusal import Refusal


def read_entry_list(desk: Desk, text: str) -> list[tuple[Who, str | None]]:
    """Returns each line's person and team. Every line is checked before any is used."""
    lines = [(at, line) for at, line in enumerate(text.splitlines(), 1) if line.strip(" 　\t,")]
    if len(lines) > MAX_ENTRANTS:
        raise Refusal("A competition takes at most {limit} people.", limit=MAX_ENTRANTS)
    found = []
    for at, line in lines:
        name, team, *_rest = (cell.strip() for cell in (*re.split("[\t,，、]", line), ""))
        try:
            known = desk.customers.find(who := Who.parse({"name": name}))
            if not known and (name.isdigit() or not name):
                raise Refusal("{value} is neither a name nor anyone's member number.", value=name)
        except Refusal as refusal:
            raise refusal.within(_("Line {number}").format(number=at)) from None
        found.append((Who.of(known) if known else who, team or None))
    return found


def typed_points(text: str) -> Decimal:
    plain = unicodedata.normalize("NFKC", text).strip()
    if not re.fullmatch(r"[-+]?[0-9]{1,5}(\.[0-9])?", plain):
        raise Refusal("Type result points as 20 or 12.5.")
    return Decimal(plain)
