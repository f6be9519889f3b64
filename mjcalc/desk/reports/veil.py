"""Hiding customers' names in the words that clerks typed, for papers that leave the shop."""

import re
import unicodedata
from dataclasses import replace

from mjcalc.ledger.file.store import Ledger
from mjcalc.ledger.money.listing import Listed
from mjcalc.ledger.people import people

HIDDEN = "○○"
_TITLED = re.compile(
    r"(?:[\u3400-\u9fff\uf900-\ufaff々]+|[ァ-ヶー]+|[A-Za-z]+)(?=さん|さま|くん|ちゃん|君|氏|(?<![客同仕模多])様)"
)


class Veil:
    """Replaces any customer's name or a part of it, and whatever stands before さん or the like."""

    def __init__(self, ledger: Ledger) -> None:
        names = (
            unicodedata.normalize("NFKC", name)
            for person in people.customers(ledger)
            for name in (person.name, person.nickname, person.reading)
        )
        parts = {part for name in names for part in (name, *name.split()) if part}
        self._names = sorted(parts, key=len, reverse=True)

    def __call__(self, typed: str) -> str:
        text = unicodedata.normalize("NFKC", typed)
        for name in (name for name in self._names if name in text):
            # A name of one letter is also a part of ordinary words.
            pattern = (
                re.escape(name)
                if len(name) > 1
                else rf"(?<![^\Wぁ-ん]){re.escape(name)}(?![^\Wぁ-ん])"
            )
            text = re.sub(pattern, HIDDEN, text)
        text = _TITLED.sub(HIDDEN, text)
        return text if HIDDEN in text else typed

    def entry(self, listed: Listed) -> Listed:
        line = replace(listed.entry.line, reason=self(listed.entry.line.reason))
        return replace(listed, entry=replace(listed.entry, line=line), customer="")
