"""A rate limit on guesses at a PIN or a pairing code."""

from datetime import datetime, timedelta
from math import ceil
from threading import Lock

from mjcalc.desk.core.state import Clock
from mjcalc.refusal import Refusal

FREE_TRIES = 5
FIRST_WAIT, LONGEST_WAIT = timedelta(seconds=10), timedelta(minutes=15)
_FORGOTTEN_AFTER = timedelta(hours=12)


class TooManyTries(Refusal):
    pass


class Brake:
    """Counts each sender's wrong tries. After the free ones, each doubles the wait for the next."""

    def __init__(self, clock: Clock) -> None:
        self._clock, self._lock = clock, Lock()
        self._tries: dict[str, tuple[int, datetime]] = {}

    def attempt(self, who: str) -> None:
        """Count a try, or raise `TooManyTries` if the sender must still wait.

        A try counts as wrong until `passed` is called, so tries sent all at once gain nothing.
        """
        with self._lock:
            now = self._clock()
            self._tries = {
                key: own for key, own in self._tries.items() if abs(now - own[1]) < _FORGOTTEN_AFTER
            }
            count, last = self._tries.get(who, (0, now))
            if count >= FREE_TRIES:
                wait = min(FIRST_WAIT * 2 ** min(count - FREE_TRIES, 10), LONGEST_WAIT)
                if (left := (wait - abs(now - last)).total_seconds()) > 0:
                    raise TooManyTries(
                        "Too many wrong tries. Wait {seconds} seconds.", seconds=ceil(left)
                    )
            self._tries[who] = count + 1, now

    def passed(self, who: str) -> None:
        with self._lock:
            self._tries.pop(who, None)
