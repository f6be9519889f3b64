"""The page for entering a game hand by hand. Each effect shows before it is confirmed."""

from collections.abc import Callable
from functools import cached_property, partial
from typing import TYPE_CHECKING

from PySide6.QtWidgets import QStackedWidget

from mjcalc.desk.games.actions.entering import Correct, Record
from mjcalc.desk.games.drafts.hand_draft import HandDraft, Kind
from mjcalc.documents import narration
from mjcalc.documents.figures import Count
from mjcalc.game.events import Event, Stop, Time
from mjcalc.game.flow import Step
from mjcalc.game.replay import EndsSooner, Game
from mjcalc.i18n import _
from mjcalc.refusal import Refusal
from mjcalc.ui.games.game_page import GamePage
from mjcalc.ui.games.history import History
from mjcalc.ui.games.other_pad import OtherPad
from mjcalc.ui.games.seat_card import CHAIR_KEYS, Face, SeatCard
from mjcalc.ui.games.win_pad import WinPad
from mjcalc.ui.widgets.button import ENTER, Button, pop_menu
from mjcalc.ui.widgets.dialog import ask
from mjcalc.ui.widgets.layout import (
    STRETCH,
    between,
    card,
    column,
    grid,
    holder,
    label,
    row,
    say,
    scrolled,
)

if TYPE_CHECKING:
    from mjcalc.ui.games.game_view import GameView

RIICHI_KEYS = "QWER"


class PlayPage(GamePage):
    def __init__(self, view: "GameView") -> None:
        super().__init__(view)
        self.draft = HandDraft(view.stored.profile)
        self.editing: int | None = None
        self._set_aside: HandDraft | None = None
        self._sticks = ""
        """Which point sticks to move after a correction. It shows until the next hand is begun."""
        chairs = list(enumerate(view.stored.by_chair))
        self.cards = {
            seat: SeatCard(chair, partial(self.edit, partial(HandDraft.tap, seat=seat)))
            for chair, seat in chairs
        }
        self.riichi = {
            seat: Button(
                "",
                partial(self.edit, partial(HandDraft.toggle_riichi, seat=seat)),
                RIICHI_KEYS[chair],
            )
            for chair, seat in chairs
        }
        self.wareme = {
            seat: Button(
                _("Wareme"),
                partial(self.edit, partial(HandDraft.toggle_wareme, seat=seat)),
                f"Ctrl+{CHAIR_KEYS[chair]}",
            )
            for chair, seat in chairs
            if view.stored.profile.payments.wareme
        }
        self.history = History(view.correct)
        self._modes = {
            "win": Button(_("Win"), partial(self.switch, "win"), "H"),
            "draw": Button(_("Draw"), partial(self.switch, "draw"), "N"),
            "other": Button(_("Other"), partial(self.switch, "chips"), "O"),
        }
        self._spring = Button(_("Spring"), self._offer_spring, "B")
        self._win_pad = WinPad(self.draft, self.edit, view.enter_tiles, lambda: self.base.state)
        self._pads = QStackedWidget()
        draw_pad = holder(
            column(
                label(
                    _("Tap everyone who is tenpai. Those in riichi already are."),
                    "muted",
                    wrap=True,
                ),
                STRETCH,
            )
        )
        for pad in (self._win_pad, draw_pad):
            self._pads.addWidget(pad)
        self.preview = label(wrap=True)
        self._stop = Button(
            _("Dealer stops"),
            lambda: view.do(Record(game=view.stored.uid, event=Stop())),
            "K",
            "danger",
        )
        self._delete = Button(_("Delete"), partial(self._replace, None), "Del", "danger")
        self._clear = Button("", self.clear, "Esc")
        self.confirm = Button("", self._commit, ENTER, "primary")
        seasons = view.stored.profile.tiles.flowers == "seasons"
        entry = card(
            row(*self._modes.values(), *([self._spring] if seasons else []), gap=6),
            self._pads,
        )
        marks = [
            holder(row(riichi, self.wareme[seat], gap=4)) if self.wareme else riichi
            for seat, riichi in self.riichi.items()
        ]
        seats = grid([*self.cards.values(), *marks], len(chairs))
        buttons = row(self._clear, self._delete, self._stop, (self.confirm, 1))
        effect = scrolled(column(self.preview))
        effect.setProperty("role", "preview")  # of one height, so that a long one moves nothing
        foot = row((effect, 3), (buttons, 2))
        body = row((self.history, 2), (between(entry, 570, 660), 3))
        self.setLayout(column(seats, (body, 1), foot, gap=6))

    def begin(self) -> None:
        self.drop_correction()
        self.draft = HandDraft(self.view.stored.profile)

    @cached_property
    def _other_pad(self) -> OtherPad:
        """The pad for the rarer entries, which most games never need."""
        pad = OtherPad(
            self.draft,
            self.edit,
            self.switch,
            lambda: [(seat, self.view.names[seat]) for seat in self.cards],
        )
        self._pads.addWidget(pad)
        return pad

    @property
    def base(self) -> Game:
        """The game that the draft applies to: all of it, or up to the event being corrected."""
        game = self.view.stored.game
        return game if self.editing is None else game.until(self.editing)

    def edit(self, change: Callable[[HandDraft], object]) -> None:
        self._sticks = ""
        change(self.draft)
        self.refresh()

    def switch(self, kind: Kind) -> None:
        self.draft = self.draft.switched(kind)
        self.refresh()

    def charge(self, foul: Kind, seat: int) -> None:
        """Draft a foul against a seat, for the clerk to confirm like any other event."""
        self.switch(foul)
        self.edit(partial(HandDraft.tap, seat=seat))

    def _offer_spring(self) -> None:
        def pays(count: int) -> None:
            self.draft = self.draft.switched("chips")
            self.draft.count = count * self.draft.profile.chips.spring
            self.refresh()

        pop_menu(
            self._spring,
            [
                (_("Spring, with flowers held: {count}").format(count=count), partial(pays, count))
                for count in range(1, 5)
            ],
        )

    def begin_correction(self, index: int) -> None:
        event, profile = self.view.stored.events[index], self.draft.profile
        self._set_aside = self._set_aside or self.draft
        self.editing = index
        self.draft = (
            HandDraft(profile) if isinstance(event, Stop | Time) else HandDraft.of(event, profile)
        )

    def drop_correction(self) -> None:
        self.draft = self._set_aside or self.draft
        self.editing = self._set_aside = None
        self._sticks = ""

    def clear(self) -> None:
        self.draft = HandDraft(self.draft.profile)
        self.drop_correction()
        self.view.refresh()
        self.view.take_focus()

    def handle_key(self, name: str) -> bool:
        if name == "BS":
            self.edit(HandDraft.step_back)
        elif name == "Up":
            self.history.enter()
        elif name in set("0123456789-") and self.draft.is_blank and self.editing is None:
            self.view.enter_result(first_key=name)
        else:
            return False
        return True

    def refresh(self) -> None:
        draft, base, editing = self.draft, self.base, self.editing is not None
        step = self._show_preview(base)
        for seat, seat_card in self.cards.items():
            seat_card.show_face(self._face(seat, base, step))
            self.riichi[seat].setText(
                _("Open riichi") if seat in draft.open_riichi else _("Riichi")
            )
            self.riichi[seat].choose(seat in draft.riichi)
        for seat, button in self.wareme.items():
            button.choose(seat == draft.wareme)
        mode = draft.kind if draft.kind in self._modes else "other"
        for name, button in self._modes.items():
            button.choose(name == mode)
        (self._other_pad if mode == "other" else self._win_pad).show_draft(draft)
        self._pads.setCurrentIndex(list(self._modes).index(mode))
        self._win_pad.show_counted(draft.chips_in_tiles(step))
        self.history.show_steps(self.view.stored.game.steps, self.view.names, self.editing)
        self._stop.setVisible(base.state.may_stop and not editing)
        self._delete.setVisible(editing)
        self._clear.setText(_("Cancel") if editing else _("Clear"))
        self.confirm.setText(_("Save the correction") if editing else _("Confirm"))
        self.confirm.setEnabled(step is not None)

    def _show_preview(self, base: Game) -> Step | None:
        names = self.view.names
        try:
            event = self.draft.event()
            step = base.then(event).steps[-1] if event else None
        except Refusal as refusal:
            say(self.preview, refusal.cause(names), "error")
            return None
        if step:
            lines = [narration.award_words(award, step, names) for award in step.awards]
            between_awards = "　" if len(lines) > 2 else "\n"
            ending = f"　→ {_('The game ends')}" if step.after.finished else ""
            say(
                self.preview,
                f"{narration.headline(step, names)}{ending}\n{between_awards.join(lines)}".strip(),
                "preview",
            )
        elif self._sticks and self.draft.is_blank and self.editing is None:
            say(self.preview, self._sticks, "warning")
        elif self.editing is not None and self.draft.is_blank and self._edits_an_ending:
            say(self.preview, _("Delete it to play on."), "prompt")
        elif base.state.may_stop and self.draft.is_blank:
            say(
                self.preview,
                _("{name} may stop here. To play on, enter the next hand.").format(
                    name=names[base.state.dealer]
                ),
                "warning",
            )
        else:
            say(self.preview, self.draft.missing(), "prompt")
        return step

    @property
    def _edits_an_ending(self) -> bool:
        return isinstance(self.view.stored.events[self.editing or 0], Stop | Time)

    def _face(self, seat: int, base: Game, step: Step | None) -> Face:
        state, draft = base.state, self.draft
        role = draft.role(seat)
        is_yakitori = draft.profile.settlement.yakitori and seat in state.winless
        if len(draft.wins) > 1 and seat == draft.win["seat"]:
            role += _(" (entering)")
        return Face(
            self.view.names[seat],
            narration.wind_name(state.wind_of(seat)),
            seat == state.dealer,
            str(Count(state.scores[seat])),
            role,
            step.deltas[seat] if step else 0,
            state.chips[seat],
            step.chip_deltas[seat] if step else 0,
            f"{self.view.note_on(seat)} {_('Yakitori') if is_yakitori else ''}".strip(),
        )

    def _commit(self) -> None:
        if (event := self.draft.event()) is None:
            return
        if self.editing is not None:
            self._replace(event)
            return
        self.view.do(Record(game=self.view.stored.uid, event=event))
        self.draft = (
            HandDraft(self.draft.profile) if self.draft.ends_hand else self.draft.switched("win")
        )
        self.setFocus()

    def _replace(self, event: Event | None, drop_later: bool = False) -> None:
        """Replace the event being corrected, or delete it if `event` is None."""
        stored, index = self.view.stored, self.editing
        assert index is not None
        try:
            self.view.do(Correct(game=stored.uid, index=index, event=event, drop_later=drop_later))
        except EndsSooner as sooner:
            ask(
                self,
                _("The game ends sooner"),
                sooner.cause(),
                _("Drop them and save"),
                partial(self._replace, event, True),
            )
        except Refusal as refusal:
            if refusal.event in (None, index):
                raise
            later = stored.game.steps[refusal.event or 0]
            entry = (
                f"{narration.hand_name(later.before)} {narration.headline(later, self.view.names)}"
            )
            raise Refusal(
                "Nothing was changed, because “{entry}” would become impossible: {cause}",
                entry=entry,
                cause=refusal.cause(self.view.names),
            ) from None
        else:
            now = self.desk.games.load(stored.id).game.state
            self.clear()
            self._sticks = narration.sticks_to_move(stored.game.state, now, self.view.names)

    def refuse(self, refusal: Refusal) -> None:
        say(self.preview, refusal.cause(self.view.names), "error")
