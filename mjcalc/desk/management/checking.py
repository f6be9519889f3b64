"""The window's check of the ledger. It runs in a process of its own, so the desk never waits."""

import os
from contextlib import suppress
from dataclasses import dataclass
from itertools import islice
from multiprocessing import get_context
from pathlib import Path
from typing import Any

from mjcalc.i18n import Language, language, set_language
from mjcalc.ledger.file import verify
from mjcalc.ledger.file.checks.finding import Finding
from mjcalc.ledger.file.opening import open_ledger
from mjcalc.refusal import Refusal

MOST_FINDINGS = 200


@dataclass(frozen=True)
class Checked:
    findings: list[Finding]
    resumed: bool
    """Whether the check began at a close that an earlier check had found sound."""

    @property
    def has_faults(self) -> bool:
        return any(finding.is_fault for finding in self.findings)


def _check(path: Path, spoken: Language, whole: bool, pipe: Any) -> None:
    set_language(spoken)
    if hasattr(os, "nice"):
        os.nice(10)
    try:
        with open_ledger(path) as ledger:
            after = verify.BEGINNING if whole else verify.last_verified(ledger)
            close, total, done = verify.last_close(ledger), verify.work_to_verify(ledger, after), 0

            def progress(steps: int) -> None:
                nonlocal done
                before, done = done, done + steps
                if (percent := 100 * done // max(total, 1)) != 100 * before // max(total, 1):
                    pipe.send(min(percent, 99))

            findings = list(islice(verify.verify(ledger, progress, after), MOST_FINDINGS))
            checked = Checked(findings, resumed=after != verify.BEGINNING)
            verify.note_verified(ledger, after if checked.has_faults else close)
    except Refusal as refusal:
        checked = Checked([Finding(str(refusal))], resumed=False)
    pipe.send(checked)


def _check_while_wanted(*arguments: Any) -> None:
    with suppress(BrokenPipeError):  # the window was killed
        _check(*arguments)


class Check:
    def __init__(self, path: Path, whole: bool = False) -> None:
        context = get_context("spawn")
        self.percent = 0
        self._pipe, theirs = context.Pipe(duplex=False)
        self._process = context.Process(
            target=_check_while_wanted, args=(path, language(), whole, theirs), daemon=True
        )
        self._process.start()
        theirs.close()

    def poll(self) -> Checked | None:
        """Returns the check's result, or None while it is still running."""
        try:
            while self._pipe.poll():
                if isinstance(said := self._pipe.recv(), Checked):
                    self.stop()
                    return said
                self.percent = said
        except (EOFError, OSError):
            self.stop()
            raise Refusal("The check stopped before its end. Try it again.") from None
        return None

    def stop(self) -> None:
        self._process.terminate()
        self._process.join()
        self._pipe.close()
