"""The findings that checks yield, and what the checks share."""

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
    """Whether the finding is a fault, rather than only a notice."""
