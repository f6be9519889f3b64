"""The view of one game, which switches between its pages for hands, result and settlement.

A view lives as long as its game is at a table or awaits settlement, and so keeps its drafts.
"""

from PySide6.QtCore import QTimer
from PySide6.QtWidgets import QSizePolicy, QStackedWidget, QWidget

from mjcalc.desk.core.changes import Changes
from mjcalc.desk.core.pipeline import A, Doable
from mjcalc.desk.floor.table_words import call_name
from mjcalc.desk.games.actions.entering import Redo, Undo
from mjcalc.desk.games.actions.settling import Reopen, Settle
from mjcalc.desk.games.drafts.result_draft import ResultDraft
from mjcalc.documents.model import Grid
from mjcalc.documents.narration import hand_name
from mjcalc.game.events import Deduction, Final
from mjcalc.i18n import _
from mjcalc.refusal import Refusal, Stale
from mjcalc.ui.games.corrections import say_settled_elsewhere, tell
from mjcalc.ui.games.deductions import ask_for_deduction
from mjcalc.ui.games.game_menu import menu_choices
from mjcalc.ui.games.game_page import GamePage
from mjcalc.ui.games.play_page import PlayPage
from mjcalc.ui.games.result_page import ResultPage
from mjcalc.ui.games.rulings_dialog import RulingsDialog
from mjcalc.ui.games.session_dialog import SessionDialog
from mjcalc.ui.games.settlement_page import SettlementPage
from mjcalc.ui.games.tiles_page import TilesPage
from mjcalc.ui.shell import Screen, Shell
from mjcalc.ui.widgets.button import Button, pop_menu
from mjcalc.ui.widgets.layout import column, discard, label, row


class GameView(Screen):
    def __init__(self, shell: Shell, parent: QWidget, game: int) -> None:
        super().__init__(shell, parent)
        self._load(game)
        self._has_acted = self._was_told = False
        self._drafted_at: int | None = None
        """The step at which the draft was begun, if someone else has entered a hand since."""
        self.collected_from: dict[int, int] = {}
        """The cash that settling took, by person, for the clerk to check against what they hold."""
        self._title, self._subtitle = label(role="title"), label(role="muted")
        self._subtitle.setSizePolicy(QSizePolicy.Policy.Ignored, QSizePolicy.Policy.Preferred)
        self._title.setMinimumWidth(100)
        self._undo = Button(_("Undo"), lambda: self.do(Undo(game=self.stored.uid)), "Ctrl+Z")
        self._redo = Button(_("Redo"), lambda: self.do(Redo(game=self.stored.uid)), "Ctrl+Y")
        self._menu: Button = Button(_("More ▼"), self._offer_more, "M")
        self.pages = QStackedWidget(self)
        self.play = PlayPage(self)
        self.pages.addWidget(self.play)
        self._result: ResultPage | None = None
        self._settlement: SettlementPage | None = None
        self._overlay: GamePage | None = None
        self._amend = Button("", self._correct_settlement, "Ctrl+E")
        sheet = Button(_("Session ledger"), self._open_session, "L")
        header = row(
            self._title,
            (self._subtitle, 1),
            self._amend,
            self._undo,
            self._redo,
            Button(_("Rulings"), self._open_rulings, "/"),
            sheet,
            self._menu,
            gap=8,
        )
        self.setLayout(column(header, (self.pages, 1), gap=6))
        entry = self.desk.shop.entry
        if entry != "hands" and self.stored.status == "open" and not self.stored.has_hands:
            self._overlay = self._result = self._new_result()
            self._result.draft.places_only = entry == "places"
            self.pages.addWidget(self._result)

    def _load(self, game: int) -> None:
        self.stored = self.desk.games.load(game)
        self.names = self.desk.games.names(self.stored)
        self.table_name = self.desk.tables.playing(game)
        self.calls = self.desk.tables.get(self.table_name).finishing() if self.table_name else {}

    def do(self, action: Doable[A]) -> A:
        """Book an action. It is refused if the game is no longer as this view shows it."""
        step, self._drafted_at = self._drafted_at, None
        try:
            answer = self.desk.do(action, self.stored.step if step is None else step)
        except Stale as stale:
            self._was_told = True
            if self.typed_result and self.typed_result.passed_chips_by:
                raise Stale(
                    "The chips typed here do not include the new hand's. {cause}",
                    cause=stale.cause(),
                ) from None
            raise
        self._has_acted = True
        return answer

    @property
    def collected(self) -> list[tuple[str, int]]:
        return self.named(self.collected_from)

    def named(self, by_person: dict[int, int]) -> list[tuple[str, int]]:
        """Return a name and an amount for each person, so that namesakes are not added together."""
        return [(self.desk.customers.get(person).shown, yen) for person, yen in by_person.items()]

    @property
    def is_overtaken(self) -> bool:
        """Whether someone else has entered a hand since the draft was begun."""
        return self._drafted_at is not None

    @property
    def page(self) -> GamePage:
        page = self.pages.currentWidget()
        assert isinstance(page, GamePage)
        return page

    @property
    def typed_result(self) -> ResultDraft | None:
        """The result being typed, or None unless the result page is shown."""
        return self._result.draft if self._result and self.page is self._result else None

    def note_on(self, seat: int) -> str:
        held = self.stored.seats[seat]
        notes = [
            call_name(self.calls.get(held.visit)),
            _("Stand-in") if held.visit in self.stored.standing_in else "",
            _("Staff seat") if held.by_staff else "",
        ]
        return " ".join(filter(None, notes))

    def ignores(self, changes: Changes) -> bool:
        """Whether the changes leave this game alone, as a phone's hands at other tables do."""
        elsewhere = self.stored.id not in changes.games and self.table_name not in changes.tables
        return elsewhere and not (changes.everything or changes.money or changes.visits)

    def refresh(self) -> None:
        before, step = self.stored.events, self.stored.step
        was_in_hand = not self._has_acted and self._is_in_hand()
        self._load(self.stored.id)
        if was_in_hand and self.stored.status == "settled":
            say_settled_elsewhere(self.shell, self.stored)
        is_news = self.stored.events != before and not (self._has_acted or self._was_told)
        self._guard_draft(step if is_news else None)
        self._has_acted = self._was_told = False
        stored, is_open = self.stored, self.stored.status == "open"
        if not is_open or stored.events != before:
            self.play.drop_correction()
        if not is_open:
            self._overlay = self._result = None  # not deleted until the view is: that is slow
        page = self._wanted_page()
        turned = page is not self.page
        self.pages.setCurrentWidget(page)
        page.refresh()
        if turned:
            page.take_focus()
        state = self.play.base.state if is_open else None
        where = _("Finished") if state is None or state.finished else hand_name(state)
        if self.typed_result:
            where, state = _("Enter the result"), None
            if self.typed_result.time:
                where += f" ({_('Time called')})"
        pot = (
            f"　{_('pot {points}').format(points=state.pot)}"
            if state and state.pot and not state.finished
            else ""
        )
        self._title.setText(
            f"{stored.table}　{where}{pot}"
            + (
                _(" (correcting)")
                if self.play.editing is not None or (is_open and stored.outcomes)
                else ""
            )
        )
        about = f"{stored.profile.title}　No. {stored.number}"
        if self.desk.shop.fees_at(stored.profile, stored.started.at).game_fee is None:
            about = f"{_('Fee not set')}　{about}"
        self._subtitle.setText(about)
        free = is_open and self._overlay is None and self.play.editing is None
        self._undo.setEnabled(free and len(stored.versions) > 1)
        self._redo.setEnabled(free and bool(stored.undone))
        self._menu.setEnabled(stored.status != "voided")
        self._show_amend()

    def _is_in_hand(self) -> bool:
        """Whether the clerk's next Enter is meant to settle this game, or to add to it."""
        if self.stored.status != "open":
            return False
        if typed := self.typed_result:
            return typed.is_begun
        return self.page is self._settlement or not self.play.draft.is_blank

    def _guard_draft(self, overtaken_at: int | None) -> None:
        """Note that another device overtook the draft, so that confirming it is refused once.

        Both may have entered the same hand, so the refusal says what the other one entered.
        """
        typed = self.typed_result
        if self.play.draft.is_blank and not (typed and typed.is_begun):
            self._drafted_at = None
        elif self._drafted_at is None:
            self._drafted_at = overtaken_at

    def _show_amend(self) -> None:
        """Show the button that corrects the last settlement, in place of the idle Undo and Redo."""
        game = self.desk.games.last_settled(self.stored)
        own = game == self.stored.id
        self._amend.setText(_("Correct the settlement") if own else _("Correct the last game"))
        self._amend.setVisible(game is not None)
        for button in (self._undo, self._redo):
            button.setVisible(game is None)

    def _correct_settlement(self) -> None:
        if game := self.desk.games.last_settled(self.stored):
            stored = self.stored if game == self.stored.id else self.desk.games.load(game)
            self.desk.do(Reopen(game=stored.uid, reason=_("Entry mistake")), stored.step)
            self.shell.go("tables", ("correcting", game))

    def enter_result_again(self) -> None:
        """Open a typed result for correction, with its places cleared to be tapped afresh.

        A game entered by hands has no such result, and shows its history instead.
        """
        if isinstance(self.stored.events[-1], Final):
            self.correct(len(self.stored.events) - 1)
            assert self._result
            self._result.draft.order.clear()
            self._result.refresh()

    def _wanted_page(self) -> GamePage:
        if self._overlay:
            return self._overlay
        if self.stored.status == "open" and (
            self.play.editing is not None or not self.stored.game.state.finished
        ):
            return self.play
        return self._settlement_page()

    def expect_settlement(self, figures: Grid) -> None:
        """Build and lay out the settlement page while the clerk checks the figures."""
        QTimer.singleShot(0, self, lambda: self._settlement_page().prepare(figures))

    def _settlement_page(self) -> SettlementPage:
        if self._settlement is None:
            self._settlement = SettlementPage(self)
            self.pages.addWidget(self._settlement)
        return self._settlement

    def take_focus(self) -> None:
        self.page.take_focus()

    def handle_key(self, name: str) -> bool:
        return self.page.handle_key(name)

    def cover_with(self, page: GamePage | None) -> None:
        """Show this page in place of the usual one, or with None go back."""
        if self._overlay and self._overlay is not self._result:
            discard(self._overlay)
        self._overlay = page
        if page:
            self.pages.addWidget(page)
        self.refresh()

    def enter_result(self, places_only: bool = False, first_key: str = "") -> None:
        self._result = self._result or self._new_result()
        self._result.draft.places_only = places_only
        self.cover_with(self._result)
        if first_key:
            self._result.type_first(first_key)

    def _new_result(self, replacing: Final | None = None) -> ResultPage:
        return ResultPage(self, replacing)

    def enter_tiles(self) -> None:
        self.cover_with(TilesPage(self))

    def leave_result(self, forget: bool) -> None:
        self.cover_with(None)
        if forget:
            self._drop_result()

    def _drop_result(self) -> None:
        if self._result:
            discard(self._result)
            self._result = None

    def correct(self, index: int) -> None:
        """Open the game's event at `index` for correction, in the page or dialog that suits it."""
        if self.stored.status != "open":
            raise Refusal("This game is settled. To change it, choose Reopen under More.")
        if isinstance(event := self.stored.events[index], Final):
            self._drop_result()
            self._result = self._new_result(replacing=event)
            self.cover_with(self._result)
        elif isinstance(event, Deduction):
            ask_for_deduction(self, index)
        else:
            self.play.begin_correction(index)
            self.refresh()
            self.take_focus()

    def settle(self, result: Final | None = None) -> None:
        stored = self.stored
        answer = self.do(Settle(game=stored.uid, final=result))
        self.collected_from = answer.collected
        tell(self.shell, _("Game No. {number} is settled.").format(number=stored.number), answer)
        if self.desk.shop.printing.slip_on_settle:
            self.shell.print(self.desk.papers.slip(stored.id))

    def _offer_more(self) -> None:
        pop_menu(self._menu, menu_choices(self))

    def _open_rulings(self) -> None:
        RulingsDialog(self).open()

    def _open_session(self) -> None:
        stored = self.stored
        SessionDialog(
            self.shell,
            [stored.seats[seat].visit for seat in stored.by_chair],
            (stored.table, stored.session),
        ).open()
