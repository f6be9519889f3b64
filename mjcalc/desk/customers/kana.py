"""The あかさたな index: the range of readings that a row of the syllabary, or one kana, covers."""

import re

ROWS = (
    "あいうえお", "かきくけこ", "さしすせそ", "たちつてと", "なにぬねの",
    "はひふへほ", "まみむめも", "やゆよ", "らりるれろ", "わ",
)  # fmt: skip
OTHER = "他"
"""The heading for names without a reading, and for readings that are not kana."""
_KANA = "".join(ROWS)
_SMALL_FIRST = "あいうえおつやゆよわ"  # in Unicode, ぁ comes before あ
_END = "ゟ"

Span = tuple[str, str]


def is_kana(text: str) -> bool:
    return bool(re.fullmatch("[ぁ-ゖー][ぁ-ゖー\\s]*", text))


def _start(place: int) -> str:
    if place == len(_KANA):
        return _END
    return chr(ord(_KANA[place]) - (_KANA[place] in _SMALL_FIRST))


def spans(kana: str) -> list[Span]:
    """Returns the half-open ranges of search keys under these kana. が goes with か."""
    if kana == OTHER:
        return [(" ", _start(0)), (_END, chr(0x10FFFF))]
    return [(_start(_KANA.index(kana[0])), _start(_KANA.index(kana[-1]) + 1))]
