"""Numbers that know how they are written, so that screen, paper and spreadsheet agree."""

from datetime import date, datetime
from decimal import Decimal
from typing import Self

from mjcalc.i18n import _
from mjcalc.shop.calendar import JAPAN

NOTHING = "—"


def _minus(text: str) -> str:
    return text.replace("-", "−")


class Count(int):
    """An integer with thousands separators, and the base of every figure in a document."""

    excel_format = "#,##0"

    def __str__(self) -> str:
        return _minus(f"{int(self):,}")

    def __format__(self, spec: str) -> str:
        return format(str(self), spec)

    @property
    def exact(self) -> int | Decimal:
        """The figure's value in its natural unit, for a spreadsheet."""
        return int(self)


class Serial(Count):
    """A number that identifies something, written without separators."""

    excel_format = "0"

    def __str__(self) -> str:
        return str(int(self))


class Signed(Count):
    excel_format = "+#,##0;-#,##0;0"

    def __str__(self) -> str:
        return _minus(f"{int(self):+,}") if self else "0"


class Money(Count):
    excel_format = '"¥"#,##0;-"¥"#,##0'

    def __str__(self) -> str:
        return f"{'−' if self < 0 else ''}¥{abs(self):,}"


class Difference(Money):
    """Yen with a sign either way, such as cash over or short."""

    def __str__(self) -> str:
        return "+" * (self > 0) + super().__str__()


class Tenths(Count):
    """Result points, which are stored in tenths."""

    excel_format = "+#,##0.0;-#,##0.0;0.0"

    def __str__(self) -> str:
        return _minus(f"{self.exact:+,}") if self else "0.0"

    @property
    def exact(self) -> Decimal:
        return Decimal(int(self)).scaleb(-1)


class Average(Count):
    """An average, stored in hundredths."""

    excel_format = "0.00"
    _places = 2

    def __str__(self) -> str:
        return str(self.exact)

    @property
    def exact(self) -> Decimal:
        return Decimal(int(self)).scaleb(-self._places)

    @classmethod
    def of(cls, total: int, count: int) -> Self | None:
        """The quotient rounded half up, or None if `count` is 0."""
        return cls((2 * total * 10**cls._places + count) // (2 * count)) if count else None


class MeanResult(Average):
    """Result points a game, with a sign either way."""

    excel_format = "+0.00;-0.00;0.00"

    def __str__(self) -> str:
        return _minus(f"{self.exact:+}") if self else "0.00"


class Rate(Average):
    """A proportion, stored in thousandths and shown as a percentage."""

    excel_format = "0.0%"
    _places = 3

    def __str__(self) -> str:
        return f"{self.exact.scaleb(2)}%"


Cell = str | Count | date | None


def clock_time(instant: datetime) -> str:
    local = instant.astimezone(JAPAN)
    return f"{local.hour:02}:{local.minute:02}"


def long_day(day: date) -> str:
    weekday = _("Mon Tue Wed Thu Fri Sat Sun").split()[day.weekday()]
    return f"{day:%Y/%m/%d} ({weekday})"


def period_name(first: date, last: date) -> str:
    return long_day(first) if first == last else f"{first:%Y/%m/%d} 〜 {last:%Y/%m/%d}"


def duration(minutes: int) -> str:
    if minutes < 60:
        return _("{minutes} min").format(minutes=minutes)
    return _("{hours} h {minutes:02} min").format(hours=minutes // 60, minutes=minutes % 60)


def shown(cell: Cell) -> str:
    """A cell's text for the screen or paper. None is shown as a dash."""
    if isinstance(cell, str):
        return cell
    if isinstance(cell, datetime):
        return f"{cell.astimezone(JAPAN):%Y/%m/%d %H:%M}"
    if isinstance(cell, date):
        return long_day(cell)
    return NOTHING if cell is None else str(cell)
