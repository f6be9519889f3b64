"""The failures of a print job that decide how it is sent again."""

from mjcalc.refusal import Refusal


class Unreachable(Refusal):
    """The printer could not be reached, so nothing was sent."""


class MayHavePrinted(Refusal):
    """The printer got some or all of the job, so a second copy must be marked as a reprint."""
