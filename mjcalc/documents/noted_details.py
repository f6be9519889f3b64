"""The details that an import could not read, which it keeps as lines of a customer's note."""

import re

from mjcalc.documents.incoming.choices import CUSTOMER_MEANINGS
from mjcalc.i18n import _, in_japanese

_KINDS = ("phone", "born", "barred")


def note_line(kind: str, text: str) -> str:
    return f"{_(CUSTOMER_MEANINGS[kind])}: {' '.join(text.splitlines())}"


def without_details(note: str) -> str:
    """Returns a note without such lines, for a list that may leave without the manager's PIN."""
    english = [CUSTOMER_MEANINGS[kind] for kind in _KINDS]
    labels = "|".join(map(re.escape, (*english, *map(in_japanese, english))))
    return re.sub(rf"\s*(?:{labels}): .*", "", note)
