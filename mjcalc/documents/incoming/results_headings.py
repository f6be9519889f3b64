"""What a heading of a results file says: which seat it is about, and what it holds."""

import re
from dataclasses import dataclass
from enum import IntEnum
from typing import Literal

from mjcalc.documents.incoming.cells import plain
from mjcalc.documents.incoming.choices import SKIP
from mjcalc.documents.incoming.sheets import Cell
from mjcalc.documents.incoming.tables import heading_keys

# Headings are spelled here as `heading_keys` returns them.
_ABOUT_THE_GAME = {
    "date": "日付 対局日 対戦日 date",
    "round": "回戦",
    "id": "対局id gameid",
    "table": "卓",
    "time": "対局時刻 対戦時刻",
    "pot": "供託",
    SKIP: "合計 計 total めも 備考 memo no たいむすたんぷ timestamp note notes 場所 会場",
}
_LOOSELY_ABOUT_THE_GAME = {
    "round": "回 回戦数 何回戦 回数 半荘 半荘目 半荘数 試合 試合番号 対局番号 round game gameno",
    "table": "卓番 卓番号 卓名 卓no table tableno",
    "place": "順位 着順 rank place",
    "time": "時刻 時間 開始 終了 開始時刻 開始時間 終了時刻 終了時間 time starttime endtime",
}
_FIELDS, _LOOSE_FIELDS = (
    {key: field for field, keys in words.items() for key in keys.split()}
    for words in (_ABOUT_THE_GAME, _LOOSELY_ABOUT_THE_GAME)
)

Numbering = Literal["wind", "place", "number"]
_SEATS: dict[Numbering, tuple[str, ...]] = {
    "wind": ("東家?|起家|east", "南家?|south", "西家?|west", "北家?|north"),
    "place": (
        "[1一][位着]|1st|first|とっぷ|top",
        "[2二][位着]|2nd|second",
        "[3三][位着]|3rd|third",
        "[4四][位着]|4th|fourth|らす|last",
    ),
    "number": tuple(rf"(?<!\d){seat}(?!\d)(?:人目|番目?)?" for seat in range(1, 5)),
}
_NAME = "名前|氏名|ぷれ[いー]やー?(?:名前?)?|player(?:name)?|name"
_PERSON = f"名?(?:{_NAME})|名|お名前|(?:選手|対局者|参加者|めんばー|会員)名?"
_FIGURE = "点数|素点|持ち点|ぽいんと|score|points?"
_OTHER_FIGURE = "得点|点棒?|持点|すこあ|成績|結果|収支|scores|pts?|results?"
_NO_FIGURE = re.compile("ちっぷ|chip|祝儀|枚|円|yen|金|代|順位|着順|rank|うま|uma|番号")

_KIND = f"{_FIGURE}|{_OTHER_FIGURE}|最終{_FIGURE}|ちっぷ|chips?|祝儀|順位|着順|rank|卓|卓番号?"
_LONGEST_OWNER = 60


class Says(IntEnum):
    """How plainly a heading says that its column holds a player's figure."""

    NO = 0
    NOTHING = 1
    LOOSELY = 2
    PLAINLY = 3


@dataclass(frozen=True)
class Seat:
    numbering: Numbering
    index: int


@dataclass(frozen=True)
class Heading:
    seat: Seat | None
    words: tuple[str, ...]
    """The heading's spellings with the seat taken out, the shortest last."""

    def _is(self, pattern: str) -> bool:
        return any(re.fullmatch(pattern, word) for word in self.words)

    @property
    def says_name(self) -> bool:
        """Whether the heading is that of players' names. A seat alone, such as 東家, is one."""
        return self._is(f"の?(?:{_PERSON})") or (self.seat is not None and not self.words[-1])

    @property
    def says_figure(self) -> Says:
        if self._is(f"(?:{_NAME})?の?(?:{_FIGURE})"):
            return Says.PLAINLY
        if _NO_FIGURE.search(self.words[0]):
            return Says.NO
        return Says.LOOSELY if self._is(f".*(?:{_FIGURE}|{_OTHER_FIGURE})") else Says.NOTHING


def game_field(cell: Cell, loosely: bool = False) -> str | None:
    """The field, such as "date" or "table", of a heading that is about the whole game."""
    fields = _LOOSE_FIELDS if loosely else _FIELDS
    return next((fields[key] for key in heading_keys(cell) if key in fields), None)


def read_heading(cell: Cell) -> Heading:
    """A heading's seat and its remaining words.

    A seat in brackets counts only if it stands there alone: 点数(東家), but not 点数(北抜き込み).
    """
    keys = heading_keys(cell)
    for key in reversed(keys):
        for numbering, patterns in _SEATS.items():
            for index, pattern in enumerate(patterns):
                rest, found = re.subn(pattern, "", key, count=1)
                if found and keys[-1] in (key, rest):
                    words = [re.sub(pattern, "", each, count=1) for each in keys]
                    return Heading(Seat(numbering, index), tuple(words))
    return Heading(None, tuple(keys))


def is_seat(cell: Cell) -> bool:
    """Whether a cell is a seat's name and no more, such as 東家, East or 1位."""
    heading = read_heading(cell)
    return heading.seat is not None and not heading.words[0]


def owner_and_kind(cell: Cell) -> tuple[str, str]:
    """A heading such as 青木 点数 in two parts: whose it is, and what. The second may be empty."""
    text = plain(cell)
    for cut in range(1, min(len(text), _LONGEST_OWNER)):
        if re.fullmatch(_KIND, kind := heading_keys(text[cut:])[0]):
            return text[:cut].rstrip(" _・の:-("), kind
    return str(cell), ""
