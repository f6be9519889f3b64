"""How a job can fail, where that decides what happens next."""

from mjcalc.refusal import Refusal


class Unreachable(Refusal):
    """Nothing was sent."""


class MayHavePrinted(Refusal):
    """The printer was sent some or all of it, so a second copy must say that it is one."""
