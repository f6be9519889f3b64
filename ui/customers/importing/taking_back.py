"""The dialog that takes a whole import of past results back."""

from dataclasses import replace

from mjcalc.desk.customers.actions.importing import TakeBackImport, TakenBack
from mjcalc.desk.records import PastImport
from mjcalc.documents.figures import period_name, shown
from mjcalc.i18n import _
from mjcalc.refusal import Refusal
from mjcalc.ui.long_work import LongWork
from mjcalc.ui.shell import Shell
from mjcalc.ui.widgets.dialog import ask_reason
from mjcalc.ui.widgets.fields import Picker
from mjcalc.ui.widgets.layout import narrow


def _words(own: PastImport) -> str:
    days = period_name(own.period.first, own.period.last)
    return _("{days}, {count} games (imported {at})").format(
        days=days, count=own.games, at=shown(own.at)
    )


def ask_to_take_import_back(shell: Shell) -> None:
    if not (imports := shell.desk.customers.past_imports()):
        raise Refusal("There is no such import of results, or it has been taken back.")
    which = Picker((each.number, _words(each)) for each in imports)

    def done(answer: TakenBack) -> None:
        shell.changed.emit(shell.desk.take_changes())
        shell.notify(_("{count} games were taken back.").format(count=answer.games))

    def take_back(reason: str) -> None:
        action = TakeBackImport(number=which.value(), reason=reason)
        shell.desk.require()
        manager = replace(shell.desk.vouched, now=shell.desk.state.now())
        LongWork(shell, title, lambda desk, _progress: desk.perform(action, manager), done)

    title = _("Take an import of results back")
    words = _(
        "Its games leave the rankings, and so do the customers whom it added, unless they have "
        "come or been edited since. The file can then be imported again."
    )
    ask_reason(
        shell,
        title,
        words,
        _("Take it back"),
        take_back,
        narrow(which),
        given=_("Entry mistake"),
        width=720,
    )
