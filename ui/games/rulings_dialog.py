"""The dialog that looks up the house's ruling on a foul, and applies its penalty."""

from functools import partial
from typing import TYPE_CHECKING

from PySide6.QtWidgets import QWidget

from mjcalc.desk.games.drafts.hand_draft import Kind
from mjcalc.desk.records import search_key
from mjcalc.documents.setting_words import penalty_words
from mjcalc.i18n import _
from mjcalc.rules.profile import Ruling
from mjcalc.ui.widgets.button import Button
from mjcalc.ui.widgets.dialog import Dialog
from mjcalc.ui.widgets.fields import TextField
from mjcalc.ui.widgets.layout import STRETCH, Part, Slot, card, column, label, narrow, row, scrolled

if TYPE_CHECKING:
    from mjcalc.ui.games.game_view import GameView


class RulingsDialog(Dialog):
    def __init__(self, view: "GameView") -> None:
        self._view = view
        general = (
            Ruling(topic=_("Chombo"), text="", penalty="chombo"),
            Ruling(topic=_("Penalty"), text="", penalty="penalty"),
        )
        self._rulings = (*view.desk.management.rulings(view.stored.profile), *general)
        self.query, self._found = TextField(hint=_("Search")), Slot()
        self.query.typing.connect(self._list)
        super().__init__(
            view,
            f"{_('Rulings')}　{view.stored.profile.title}",
            self.query,
            (scrolled(column(self._found)), 1),
            width=900,
            tall=True,
        )
        self._list()

    def _list(self) -> None:
        query = search_key(self.query.typed)
        cards = [
            self._card(each)
            for each in self._rulings
            if query in search_key(each.topic + each.text)
        ]
        self._found.put(column(*(cards or [label(_("Nothing was found."), "muted")]), STRETCH))

    def _charge(self, foul: Kind, seat: int) -> None:
        self._view.cover_with(None)
        self._view.play.charge(foul, seat)

    def _card(self, ruling: Ruling) -> QWidget:
        view = self._view
        parts: list[Part] = [
            row(
                label(ruling.topic, "heading"),
                label(_("Copied, and not yet confirmed") if ruling.assumed else "", "muted"),
                STRETCH,
                label(penalty_words(ruling, view.stored.profile), "warning"),
            )
        ]
        if ruling.text:
            parts.append(label(ruling.text, wrap=True))
        if (
            ruling.penalty in ("penalty", "chombo")
            and view.stored.status == "open"
            and not view.stored.game.state.finished
        ):
            kind: Kind = "chombo" if ruling.penalty == "chombo" else "penalty"
            players = [
                (
                    narrow(
                        Button(view.names[seat], self.closing(partial(self._charge, kind, seat)))
                    ),
                    1,
                )
                for seat in view.stored.by_chair
            ]
            parts.append(row(label(_("Apply to"), "muted"), *players))
        return card(*parts)
