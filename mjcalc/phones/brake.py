"""A rate limit on guesses at a pairing code."""

from threading import Lock

from mjcalc.desk.core.state import Clock
from mjcalc.desk.core.waiting_out import check_wait, is_forgotten, one_more
from mjcalc.desk.records import WrongTries


class Brake:
    """Counts each sender's wrong tries, and makes them wait after too many."""

    def __init__(self, clock: Clock) -> None:
        self._clock, self._lock = clock, Lock()
        self._tries: dict[str, WrongTries] = {}

    def attempt(self, who: str) -> None:
        """Count a try, or raise `TooManyTries` if the sender must still wait.

        A try counts as wrong until `passed` is called, so tries sent all at once gain nothing.
        """
        with self._lock:
            now = self._clock()
            self._tries = {k: own for k, own in self._tries.items() if not is_forgotten(own, now)}
            check_wait(self._tries.get(who), now)
            self._tries[who] = one_more(self._tries.get(who), now)

    def passed(self, who: str) -> None:
        with self._lock:
            self._tries.pop(who, None)
