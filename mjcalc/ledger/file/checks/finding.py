"""What a check yields."""

from collections.abc import Callable
from dataclasses import dataclass

from mjcalc.refusal import Refusal

Progress = Callable[[int], object]
# What reading a row that was altered outside the app can raise.
UNREADABLE = (Refusal, ValueError, LookupError, TypeError, AttributeError, ArithmeticError)


@dataclass(frozen=True)
class Finding:
    message: str
    is_fault: bool = True
    """Otherwise a notice."""
