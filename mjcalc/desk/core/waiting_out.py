"""The wait after wrong guesses, at a PIN or a pairing code: it doubles with each further one."""

from datetime import datetime, timedelta
from math import ceil

from mjcalc.ledger.shop.secrets import WrongTries
from mjcalc.refusal import TooManyTries

FREE_TRIES = 5
FIRST_WAIT, LONGEST_WAIT = timedelta(seconds=10), timedelta(minutes=15)
_FORGOTTEN_AFTER = timedelta(hours=12)


def is_forgotten(tries: WrongTries, now: datetime) -> bool:
    return abs(now - tries.last) >= _FORGOTTEN_AFTER


def check_wait(tries: WrongTries | None, now: datetime) -> None:
    """Raises `TooManyTries` if no guess may be made yet."""
    if tries and tries.number >= FREE_TRIES:
        wait = min(FIRST_WAIT * 2 ** min(tries.number - FREE_TRIES, 10), LONGEST_WAIT)
        if (left := (wait - abs(now - tries.last)).total_seconds()) > 0:
            raise TooManyTries("Too many wrong tries. Wait {seconds} seconds.", seconds=ceil(left))


def one_more(tries: WrongTries | None, now: datetime) -> WrongTries:
    return WrongTries(tries.number + 1 if tries and not is_forgotten(tries, now) else 1, now)
