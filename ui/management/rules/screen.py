"""The screen on which a manager starts, edits, tries out and prints the shop's rule sets."""

from collections.abc import Callable
from functools import partial
from pathlib import Path

from PySide6.QtCore import Qt

from mjcalc.desk.desk import Desk
from mjcalc.desk.management.actions.setup import Offer, Setup
from mjcalc.desk.management.rule_draft import RuleDraft
from mjcalc.desk.management.rule_trial import RESCORED_GAMES, Rescoring, rescore
from mjcalc.documents.files.saving import save_file
from mjcalc.documents.model import Document
from mjcalc.documents.papers.score_table import score_table
from mjcalc.documents.wall.sheet import wall_sheet
from mjcalc.i18n import _
from mjcalc.refusal import Refusal
from mjcalc.rules.files import GROUPS, load_profile, shipped, shipped_ids
from mjcalc.rules.profile import Profile, settings
from mjcalc.rules.writing import as_toml
from mjcalc.ui.long_work import LongWork, Progress
from mjcalc.ui.management.rules.editor import Editor
from mjcalc.ui.printing.preview import Preview
from mjcalc.ui.shell import Screen, Shell
from mjcalc.ui.widgets.button import Button, pop_menu
from mjcalc.ui.widgets.dialog import Dialog, ask
from mjcalc.ui.widgets.fields import Picker, TextField
from mjcalc.ui.widgets.files import choose_file, choose_save_path
from mjcalc.ui.widgets.grid_view import GridView
from mjcalc.ui.widgets.handlers import Handler
from mjcalc.ui.widgets.layout import STRETCH, Slot, column, label, row


class RulesScreen(Screen):
    editor: Editor

    def __init__(self, shell: Shell) -> None:
        super().__init__(shell)
        self._drafts: dict[str, RuleDraft] = {}
        """A draft for each rule set's id, so that unsaved work survives a look at another."""
        self._saved: dict[str, Profile] = {}
        self._shown: RuleDraft | None = None
        self.rule_set, self.name, self._body = Picker(), TextField(), Slot()
        self.rule_set.setFixedWidth(250)
        self.rule_set.on_pick(self.refresh)
        self.name.textEdited.connect(self._rename)
        self._new: Button = Button(_("＋ New rule set ▼"), self._offer_starts)
        self._try: Button = Button(_("Re-score past games ▼"), self._offer_games)
        header = row(
            self.rule_set,
            self._new,
            label(_("Item name")),
            (self.name, 1),
            STRETCH,
            Button(_("Wall sheet…"), self._print_wall_sheet),
            Button(_("Score table…"), partial(self._print, score_table)),
        )
        footer = row(
            Button(_("Discard changes"), self._discard),
            Button(_("Save as a file…"), self._save_file),
            self._try,
            (label(_("Saving affects only games started afterwards."), "muted", wrap=True), 1),
            Button(_("Save"), self._save, "Ctrl+S", "primary"),
        )
        self.setLayout(column(header, (self._body, 1), footer, margin=8))

    @property
    def draft(self) -> RuleDraft:
        return self._drafts[self.rule_set.value()]

    def refresh(self, choose: str = "") -> None:
        saved = self.desk.management.rule_sets()
        for id_ in self._saved.keys() - saved.keys():
            self._drafts.pop(id_, None)
        self._drafts |= {
            id_: RuleDraft(profile)
            for id_, profile in saved.items()
            if profile != self._saved.get(id_) or id_ not in self._drafts
        }
        self._saved = saved
        titles = (
            (id_, saved[id_].title if id_ in saved else f"{draft.name} {_('(not saved)')}")
            for id_, draft in self._drafts.items()
        )
        self.rule_set.offer(titles, choose or self.rule_set.value())
        if self.draft is not self._shown:
            is_new_copy = self.draft.assumed == settings().keys()
            self._shown, self.editor = self.draft, Editor(self.draft, guided=is_new_copy)
            self.name.setText(self.draft.name)
            self._body.put(self.editor)

    def handle_key(self, name: str) -> bool:
        if name == "Ctrl+F":
            self.editor.query.setFocus(Qt.FocusReason.TabFocusReason)
        return name == "Ctrl+F"

    def unsaved(self) -> list[str]:
        return [
            draft.name
            for id_, draft in self._drafts.items()
            if not (id_ in self._saved and draft.is_same_as(self._saved[id_]))
        ]

    def refuse(self, refusal: Refusal) -> None:
        self.shell.alarm(str(refusal) if refusal.places else refusal.cause())

    def _rename(self, name: str) -> None:
        self.draft.name = name

    def _begin(self, draft: RuleDraft) -> None:
        self._drafts[draft.start.id] = draft
        self.refresh(draft.start.id)
        self.editor.focus_first_setting()

    def _offer_starts(self) -> None:
        def copy(profile: Profile) -> None:
            self._begin(
                RuleDraft.copy_of(profile, _("{name} (our own)").format(name=profile.title))
            )

        def offer(profiles: list[Profile]) -> None:
            pop_menu(self._new, [(profile.title, partial(copy, profile)) for profile in profiles])

        own = [profile for id_, profile in self._saved.items() if id_ not in shipped_ids()]
        groups = {str(title): list(map(shipped, ids)) for title, ids in GROUPS.items()}
        starts: list[tuple[str, Handler]] = [
            (f"{title}…", partial(offer, profiles))
            for title, profiles in (groups | {_("Our own"): own}).items()
            if profiles
        ]
        from_file = partial(choose_file, self, "*.toml", self._open_file)
        starts.append((_("From a file…"), from_file))
        if (shown := self._saved.get(self.rule_set.value())) and shown.id in shipped_ids():
            as_shipped = partial(self._open, shipped(shown.id).changed(fees=shown.fees))
            starts.append((_("This rule set, as it is shipped now"), as_shipped))
        pop_menu(self._new, starts)

    def _open_file(self, path: Path) -> None:
        self._open(load_profile(str(path)))

    def _open(self, profile: Profile) -> None:
        self._begin(RuleDraft(profile if profile.name else profile.changed(name=profile.id)))
        if profile.id in self._saved:
            self.shell.notify(
                _("Saving will replace {name}.").format(name=self._saved[profile.id].title)
            )

    def _checked(self) -> Profile:
        """The draft as a valid profile. If it has problems, they are shown and it is refused."""
        self.editor.show_fault()
        return self.draft.profile()

    def _save(self) -> None:
        profile = self._checked()
        if doubts := self.draft.doubts():
            save = partial(self._store, profile)
            ask(self, _("Please check"), "\n".join(doubts), _("Save as it is"), save)
        else:
            self._store(profile)

    def _store(self, profile: Profile) -> None:
        if (wanted := self._saved | {profile.id: profile}) != self._saved:
            self.desk.do(Setup(rule_sets=Offer.each_of(wanted.values())))
        self.shell.notify(_("Saved."))

    def _discard(self) -> None:
        del self._drafts[self.rule_set.value()]
        self.refresh(self.rule_set.value())

    def _save_file(self) -> None:
        profile = self._checked()

        def save(path: Path) -> None:
            save_file(path, as_toml(profile).encode())
            self.shell.notify(_("Saved as {path}").format(path=path))

        choose_save_path(self, f"{profile.id}.toml", save)

    def _print(self, document: Callable[[str, Profile], Document]) -> None:
        profile = self._checked()
        if profile != self._saved.get(profile.id):
            raise Refusal("Save first, so that the wall and the desk agree.")
        Preview(self.shell, document(self.desk.shop.name, profile), "a4").open()

    def _print_wall_sheet(self) -> None:
        self._print(wall_sheet)
        if left_off := sum(not each.confirmed for each in self.draft.rulings):
            words = _("Rulings that are left off the sheet until they are ticked: {count}")
            self.shell.notify(words.format(count=left_off))

    def _offer_games(self) -> None:
        draft = self._checked()
        alike = [
            profile
            for profile in self._saved.values()
            if profile.game.players == draft.game.players
        ]
        if not alike:
            raise Refusal("No rule set of the shop is for that many players.")
        pop_menu(
            self._try,
            [
                (
                    _("Games of {name}").format(name=each.title),
                    partial(self._rescore, draft, each.id),
                )
                for each in alike
            ],
        )

    def _rescore(self, draft: Profile, rule_set: str) -> None:
        def job(desk: Desk, progress: Progress) -> Rescoring:
            progress.expect(RESCORED_GAMES)
            return rescore(desk, draft, rule_set, progress)

        def show(result: Rescoring) -> None:
            words = _(
                "Of the latest {checked:,} games, {differing:,} would differ. "
                "The ledger is unchanged."
            )
            summary = label(words.format(checked=result.checked, differing=result.differing))
            differing = (GridView(result.grid), 1)
            Dialog(self, draft.title, summary, differing, width=1000, tall=True).open()

        LongWork(self.shell, _("Re-scoring"), job, show)
