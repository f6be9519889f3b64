"""The rule editor, which lists a draft's settings by question, section, state or search."""

from functools import partial

from PySide6.QtCore import QTimer
from PySide6.QtWidgets import QWidget

from mjcalc.desk.management.note_drafts import notice_problem, ruling_problems
from mjcalc.desk.management.rule_draft import RuleDraft
from mjcalc.desk.records import search_key
from mjcalc.i18n import _
from mjcalc.refusal import Refusal
from mjcalc.rules.profile import SECTIONS, settings
from mjcalc.rules.search import find_settings
from mjcalc.ui.management.rules.guide import Guide
from mjcalc.ui.management.rules.notices_page import NoticesPage
from mjcalc.ui.management.rules.rulings_page import RulingsPage
from mjcalc.ui.management.rules.setting_row import SettingRow
from mjcalc.ui.management.rules.sightings import Sightings
from mjcalc.ui.management.rules.try_out import TryOut
from mjcalc.ui.widgets.button import Button
from mjcalc.ui.widgets.fields import NumberPad, TextField
from mjcalc.ui.widgets.layout import (
    STRETCH,
    Part,
    Slot,
    between,
    column,
    grid,
    holder,
    label,
    row,
    scroll_to,
    scrolled,
)


class Editor(QWidget):
    def __init__(self, draft: RuleDraft, guided: bool = False) -> None:
        super().__init__()
        self.draft = draft
        self.rows: dict[str, SettingRow] = {}
        self.notes: RulingsPage | NoticesPage | None = None
        self._group = "guide" if guided else "assumed" if draft.unconfirmed() else "game"
        self._pair: tuple[str, ...] = ()
        """The keys of a needed setting and the one that needs it, while only those are shown."""
        self.query = TextField(hint=f"{_('Search the settings')}  Ctrl+F")
        self.query.typing.connect(self._search)
        self.query.on_enter(self.focus_first_setting)
        self._titles = {
            "guide": _("Guide"),
            "assumed": _("To check"),
            "changed": _("Changed"),
            "problems": _("To put right"),
            **{section: str(title) for section, title in SECTIONS.items()},
            "rulings": _("Rulings"),
            "notices": _("Notices"),
        }
        self._groups = {
            group: Button(title, partial(self.open, group), role="small")
            for group, title in self._titles.items()
        }
        self._body, self.try_out = Slot(), TryOut()
        self.confirm_all = Button(_("Confirm all of these"), self._confirm_all, role="small")
        self._scroll = scrolled(column(self._body))
        self._seen = Sightings(self._scroll)
        self.guide = Guide(draft, self._turn_page, self._seen)
        bar = self._scroll.verticalScrollBar()
        for moved in (bar.valueChanged, bar.rangeChanged):
            moved.connect(self._name_next_step)
        self.problem = label(role="error", wrap=True)
        listed = scrolled(column(grid(self._groups.values(), 2, 4), STRETCH))
        groups = between(holder(column(self.query, self.problem, (listed, 1))), 240, 290)
        side = scrolled(column(self.try_out, row(STRETCH, NumberPad(), STRETCH), STRETCH))
        self._side = between(side, 300, 350)
        middle = column(self.guide, self.confirm_all, (self._scroll, 1), gap=4)
        self.setLayout(row((groups, 1), (middle, 2), (self._side, 1)))
        self._list()

    def open(self, group: str) -> None:
        self._group = group
        self.query.clear()
        self._search()

    def show_fault(self) -> None:
        """Opens the place of the first thing that keeps the draft from being saved, if any."""
        if self.draft.problems():
            self.open("problems")
        elif ruling_problems(self.draft.rulings):
            self.open("rulings")
            if isinstance(self.notes, RulingsPage) and (card := self.notes.first_faulty()):
                scroll_to(self._scroll, card)
        elif notice_problem(self.draft.notices):
            self.open("notices")

    def _name_next_step(self) -> None:
        QTimer.singleShot(0, self.guide, self.guide.name_next_step)  # once the rows are laid out

    def _search(self) -> None:
        self._pair = ()
        self._list()

    def _show_pair(self, key: str, needed: str) -> None:
        self._pair = (needed, key)
        self._list()

    def _turn_page(self) -> None:
        self._list()
        self.focus_first_setting()

    def focus_first_setting(self) -> None:
        shown = (each for each in self.rows.values() if not each.isHidden())
        if first := next(shown, None):
            first.take_focus()

    def _confirm_all(self) -> None:
        for key in self.rows.keys() & self.draft.unconfirmed():
            self.draft.confirm(key)
        self._show_state()

    @property
    def _is_guided(self) -> bool:
        return self._group == "guide" and not self._pair and not self.query.typed.strip()

    def _keys(self, group: str) -> list[str]:
        draft = self.draft
        match group:
            case "guide":
                return list(self.guide.keys)
            case "problems":
                return list(draft.problems())
            case "assumed":
                return draft.unconfirmed()
            case "changed":
                return list(filter(draft.differs, settings()))
        return [key for key, setting in settings().items() if setting.section == group]

    def _list(self) -> None:
        """Rebuilds the list of settings for the current group, search or page of the guide."""
        query = self.query.typed.strip()
        keys = list(self._pair or (find_settings(query) if query else self._keys(self._group)))
        keys.sort(key=lambda key: key == "payments.tsumo_table")  # long, so it goes last
        self.rows = {
            key: SettingRow(
                settings()[key], self.draft, self._show_state, partial(self._show_pair, key)
            )
            for key in keys
        }
        self.notes = None if query or self._pair else self._notes()
        is_last_page = self._is_guided and not keys and not self.notes
        parts: list[Part] = [*self._rulings_found(query), *self.rows.values()]
        if self.notes:
            parts = [self.notes]
        elif is_last_page:
            parts = self.guide.examples()
        elif not parts:
            nothing = _("No setting has that word. What the table judges goes under Rulings.")
            parts = [label(nothing if query else _("Nothing was found."), "muted", wrap=True)]
        self.guide.setVisible(self._is_guided)
        self._side.setVisible(not (is_last_page or self.notes))
        for group, button in self._groups.items():
            button.choose(group == self._group and not query)
        self._seen.watch(
            self.notes.cards if isinstance(self.notes, RulingsPage) else self.rows.values()
        )
        self._body.put(column(*parts, STRETCH, gap=6))
        self._show_state()

    def _notes(self) -> RulingsPage | NoticesPage | None:
        """Builds the page of the manager's own words, if the group or the guide is at one."""
        if self._group == "rulings" or (self._is_guided and self.guide.asks_for_notes):
            return RulingsPage(self.draft.rulings, self._show_state)
        return NoticesPage(self.draft, self._show_state) if self._group == "notices" else None

    def _rulings_found(self, query: str) -> list[Part]:
        topics = [
            each.topic
            for each in self.draft.rulings
            if query and search_key(query) in search_key(f"{each.topic} {each.text}")
        ]
        words = _("Under Rulings: {topics}").format(topics=_(", ").join(topics))
        return [label(words, wrap=True)] if topics else []

    def _show_state(self) -> None:
        """Refreshes the warnings, counts and sample results without rebuilding the list."""
        problems, idle = self.draft.problems(), self.draft.without_effect()
        for key, setting_row in self.rows.items():
            setting_row.show_state(problems.get(key, ""), idle.get(key, ""))
            setting_row.setVisible(not self._is_guided or key not in idle or key in problems)
        unconfirmed = self.rows.keys() & self.draft.unconfirmed()
        self.confirm_all.setVisible(len(unconfirmed) > 1 and not self._is_guided)
        for group in ("assumed", "changed", "problems"):
            count = len(problems if group == "problems" else self._keys(group))
            self._groups[group].setText(f"{self._titles[group]} {count}")
        self._name_next_step()
        try:
            self.try_out.show_rules(self.draft.profile())
            self.problem.clear()
        except Refusal as refusal:
            self.try_out.show_rules(None)
            self.problem.setText(refusal.cause())
        self.problem.setVisible(bool(self.problem.text()))
