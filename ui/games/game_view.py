"""The view of one game, which switches between its pages for hands, result and settlement.

A view stays with its game while that is at a table or awaits settlement, and so keeps its drafts.
It may then show a later game, because building its pages takes longer than a settlement does.
"""

from collections.abc import Mapping

from PySide6.QtWidgets import QStackedWidget, QWidget

from mjcalc.desk.checkout.ways import totals_words
from mjcalc.desk.core.changes import Changes
from mjcalc.desk.core.pipeline import A, Doable
from mjcalc.desk.floor.table_words import call_name
from mjcalc.desk.games.actions.entering import Redo, Undo
from mjcalc.desk.games.actions.settling import Amend, Reopen, Settle
from mjcalc.desk.games.drafts.paying_draft import Paying, PayingDraft
from mjcalc.desk.games.drafts.result_draft import ResultDraft
from mjcalc.desk.records import StoredGame
from mjcalc.documents.narration import hand_name
from mjcalc.game.events import Deduction, Final
from mjcalc.i18n import _
from mjcalc.refusal import Refusal, Stale
from mjcalc.shop.tenders import Way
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
from mjcalc.ui.widgets.button import Button, IconButton, pop_menu
from mjcalc.ui.widgets.layout import column, discard, label, narrow, row
from mjcalc.ui.widgets.segments import Segments


class GameView(Screen):
    def __init__(self, shell: Shell, parent: QWidget, game: int) -> None:
        super().__init__(shell, parent)
        self._title, self._subtitle = label(role="title"), narrow(label(role="muted"))
        self._back = Button(_("‹ Back"), self._go_back, "Esc")
        self._modes = Segments(self._switch_to)
        self._modes.setFixedWidth(204)
        self._undo = IconButton(
            "undo", _("Undo"), lambda: self.do(Undo(game=self.stored.uid)), "Ctrl+Z"
        )
        self._redo = IconButton(
            "redo", _("Redo"), lambda: self.do(Redo(game=self.stored.uid)), "Ctrl+Y"
        )
        self._menu: Button = IconButton("more", _("Table's menu"), self._offer_more, "M")
        self.pages = QStackedWidget(self)
        self._play: PlayPage | None = None
        self._result_page: ResultPage | None = None
        self._settlement: SettlementPage | None = None
        self._overlay: GamePage | None = None
        self._amend = Button("", self._correct_settlement, "Ctrl+E")
        header = row(
            self._back,
            self._title,
            (self._subtitle, 1),
            self._amend,
            self._undo,
            self._redo,
            self._modes,
            Button(_("Rulings"), self._open_rulings, "/"),
            IconButton("calculator", _("Calculator"), self._open_calculator),
            self._menu,
            gap=6,
        )
        self.setLayout(column(header, (self.pages, 1), gap=6))
        self.begin(game)

    def suits(self, other: StoredGame) -> bool:
        """Whether the pages fit another game: the same rules, and each seat in the same chair."""
        return self.stored.by_chair == other.by_chair and self.stored.profile == other.profile

    def begin(self, game: int) -> None:
        """Take up a game, with nothing drafted."""
        if self._overlay and self._overlay is not self._result_page:
            discard(self._overlay)
        self._load(game)
        self._has_acted = self._was_told = False
        self._drafted_at: int | None = None
        """The step at which the draft was begun, if someone else has entered a hand since."""
        self.paying = PayingDraft(self.desk)
        self.settled_as: Paying | None = None
        """What the clerk saw on settling, if this view booked the game's first settlement."""
        self._result: ResultPage | None = None
        """The page for the result, while it holds a draft."""
        self._overlay = None
        for page in filter(None, (self._play, self._settlement)):
            page.begin()
        entry = self.desk.games.entry_of(self.stored)
        if entry != "hands" and self.stored.status == "open" and not self.stored.has_hands:
            self._overlay = self._result = self._new_result()
            self._result.draft.places_only = entry == "places"

    @property
    def play(self) -> PlayPage:
        """The page for hands. It is built on first use, since most shops never need it."""
        if self._play is None:
            self._play = PlayPage(self)
            self.pages.addWidget(self._play)
        return self._play

    @property
    def _editing(self) -> bool:
        return self._play is not None and self._play.editing is not None

    @property
    def _has_hand_draft(self) -> bool:
        return self._play is not None and not self._play.draft.is_blank

    @property
    def _is_amending(self) -> bool:
        return self._overlay is not None and self.stored.status != "open"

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
    def is_overtaken(self) -> bool:
        """Whether someone else has entered a hand since the draft was begun."""
        return self._drafted_at is not None

    @property
    def is_behind(self) -> bool:
        """Whether this view has booked something that it does not show yet."""
        return self._has_acted

    @property
    def page(self) -> GamePage:
        page = self.pages.currentWidget()
        assert isinstance(page, GamePage)
        return page

    @property
    def typed_result(self) -> ResultDraft | None:
        """The result being typed, or None unless the result page is shown."""
        return self._result.draft if self._result and self._overlay is self._result else None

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
        was_in_hand, was_amending = not self._has_acted and self._is_in_hand(), self._is_amending
        self._load(self.stored.id)
        if was_in_hand and self.stored.status == "settled":
            say_settled_elsewhere(self.shell, self.stored)
        is_news = self.stored.events != before and not (self._has_acted or self._was_told)
        self._guard_draft(step if is_news else None)
        self._has_acted = self._was_told = False
        stored, is_open = self.stored, self.stored.status == "open"
        if is_open:
            self.settled_as = None
        if self._play and (not is_open or stored.events != before):
            self._play.drop_correction()
        if stored.step != step if was_amending else not is_open:
            self._overlay = self._result = None
        page = self._wanted_page()
        turned = page is not self.pages.currentWidget()
        page.refresh()  # first, since filling a page that is shown lays it out again and again
        self.pages.setCurrentWidget(page)
        if turned:
            page.take_focus()
        self._show_header()

    def _show_header(self) -> None:
        stored, typed = self.stored, self.typed_result
        is_open, by_hands = stored.status == "open", self.page is self._play
        where = [stored.table]
        if by_hands:
            state = self.play.base.state
            where += [
                hand_name(state),
                *([_("pot {points}").format(points=state.pot)] * bool(state.pot)),
            ]
        if typed and typed.time:
            where.append(_("Time called"))
        if self._editing or self._is_amending or (is_open and stored.outcomes):
            where.append(_(" (correcting)").strip())
        self._title.setText("　".join(where))
        about = f"No. {stored.number}　{stored.profile.title}"
        if self.desk.shop.fees_at(stored.profile, stored.started.at).game_fee is None:
            about = f"{_('Fee not set')}　{about}"
        self._subtitle.setText(about)
        self._back.set_key("" if by_hands else "Esc")  # there, it clears the draft
        modes = {"places": _("Places"), "scores": _("Scores typed"), "hands": _("Hand by hand")}
        if self._is_amending:
            del modes["hands"]
        self._modes.offer(
            modes, "hands" if not typed else "places" if typed.places_only else "scores"
        )
        for button, key in zip(
            self._modes.buttons.values(), ("J", "G", "" if by_hands else "H"), strict=False
        ):
            button.set_key(key)
        self._modes.setVisible(bool(typed) or (by_hands and not self._editing))
        free = is_open and self._overlay is None and not self._editing
        self._undo.setEnabled(free and len(stored.versions) > 1)
        self._redo.setEnabled(free and bool(stored.undone))
        self._show_amend()

    def _switch_to(self, mode: str) -> None:
        if mode == "hands":
            self.leave_result(forget=self.stored.game.state.finished)
        else:
            self.enter_result(places_only=mode == "places")
        self.take_focus()

    def _go_back(self) -> None:
        """Give up the correction of a result, or else leave the table."""
        if self.typed_result and self.stored.game.state.finished:
            self.leave_result(forget=True)
        else:
            self.shell.go_back()

    def _is_in_hand(self) -> bool:
        """Whether the clerk's next Enter is meant to settle this game, or to add to it."""
        if self.stored.status != "open":
            return False
        if typed := self.typed_result:
            return typed.is_begun
        return self._has_hand_draft or (self.stored.game.state.finished and not self._editing)

    def _guard_draft(self, overtaken_at: int | None) -> None:
        """Note that another device overtook the draft, so that confirming it is refused once.

        Both may have entered the same hand, so the refusal says what the other one entered.
        """
        typed = self.typed_result
        if not self._has_hand_draft and not (typed and typed.is_begun):
            self._drafted_at = None
        elif self._drafted_at is None:
            self._drafted_at = overtaken_at

    def _show_amend(self) -> None:
        """Show the button that corrects the last settlement, in place of the idle Undo and Redo."""
        game = None if self._is_amending else self.desk.games.last_settled(self.stored)
        own = game == self.stored.id
        self._amend.setText(_("Correct the settlement") if own else _("Correct the last game"))
        self._amend.setVisible(game is not None)
        for button in (self._undo, self._redo):
            button.setVisible(game is None and self.stored.status == "open" and not self._overlay)

    def _correct_settlement(self) -> None:
        if game := self.desk.games.last_settled(self.stored):
            self.shell.go("table", ("correcting", game))

    def begin_correction(self) -> None:
        """Open a settled game's typed result to be changed, with its places to be tapped afresh.

        A game that was entered by hands is reopened instead, and shows its history.
        """
        if not isinstance(result := self.stored.events[-1], Final):
            self.do(Reopen(game=self.stored.uid, reason=_("Entry mistake")))
            return
        self._overlay = self._result = self._new_result(replacing=result)
        self._result.draft.order.clear()
        self.refresh()

    def _wanted_page(self) -> GamePage:
        if self._overlay:
            return self._overlay
        if self.stored.status == "open" and (self._editing or not self.stored.game.state.finished):
            return self.play
        return self._settlement_page()

    def _settlement_page(self) -> SettlementPage:
        if self._settlement is None:
            self._settlement = SettlementPage(self)
            self.pages.addWidget(self._settlement)
        return self._settlement

    def take_focus(self) -> None:
        self.page.take_focus()

    def handle_key(self, name: str) -> bool:
        if name == "L":
            self.open_session()
        return name == "L" or self.page.handle_key(name)

    def cover_with(self, page: GamePage | None) -> None:
        """Show this page in place of the usual one, or with None go back."""
        if self._overlay and self._overlay is not self._result_page:
            discard(self._overlay)
        self._overlay = page
        if page and page is not self._result_page:
            self.pages.addWidget(page)
        self.refresh()

    def enter_result(self, places_only: bool = False, first_key: str = "") -> None:
        self._result = self._result or self._new_result()
        self._result.draft.places_only = places_only
        self.cover_with(self._result)
        if first_key:
            self._result.type_first(first_key)

    def _new_result(self, replacing: Final | None = None) -> ResultPage:
        if self._result_page is None:
            self._result_page = ResultPage(self)
            self.pages.addWidget(self._result_page)
        self._result_page.begin(replacing)
        return self._result_page

    def enter_tiles(self) -> None:
        self.cover_with(TilesPage(self))

    def leave_result(self, forget: bool) -> None:
        self.cover_with(None)
        if forget:
            self._result = None

    def correct(self, index: int) -> None:
        """Open the game's event at `index` for correction, in the page or dialog that suits it."""
        if self.stored.status != "open":
            raise Refusal("This game is settled. Press Correct the settlement first.")
        if isinstance(event := self.stored.events[index], Final):
            self._result = self._new_result(replacing=event)
            self.cover_with(self._result)
        elif isinstance(event, Deduction):
            ask_for_deduction(self, index)
        else:
            self.play.begin_correction(index)
            self.refresh()
            self.take_focus()

    def settle(self, result: Final | None, paying: Paying) -> None:
        stored = self.stored
        if result and stored.status != "open":
            answer = self.do(Amend(game=stored.uid, final=result, reason=_("Entry mistake")))
        else:
            paid = tuple(payer.way for payer in paying.payers) or None
            free = self.paying.free_seats(paying)
            answer = self.do(Settle(game=stored.uid, final=result, paid=paid, free=free))
        self.settled_as, self.shell.last_settled = paying if paying.payers else None, stored.id
        self.paying.given.clear()
        if paying.payers:
            self.tell_of_money(paying.totals(with_next=False))
        else:
            tell(
                self.shell,
                _("Game No. {number} is corrected.").format(number=stored.number),
                answer,
            )
        if answer.notices:
            self.shell.warn(" ".join(answer.notices))
        if slip := self.desk.papers.slip_after_settling(stored.id):
            self.shell.print(slip)

    def tell_of_money(self, totals: Mapping[Way, int]) -> None:
        settled = _("Game No. {number} is settled.").format(number=self.stored.number)
        self.shell.notify(f"{settled} {totals_words(totals)}".strip())

    def _offer_more(self) -> None:
        pop_menu(self._menu, menu_choices(self))

    def _open_calculator(self) -> None:
        self.shell.go("calculator", self.stored.profile.id or self.stored.uid)

    def _open_rulings(self) -> None:
        RulingsDialog(self).open()

    def open_session(self) -> None:
        stored = self.stored
        SessionDialog(
            self.shell,
            [stored.seats[seat].visit for seat in stored.by_chair],
            (stored.table, stored.session),
        ).open()
