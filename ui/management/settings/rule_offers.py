"""The editor of which rule sets the shop offers, and at what fees."""

from functools import partial

from PySide6.QtWidgets import QWidget

from mjcalc.desk.management.queries import Management
from mjcalc.i18n import _
from mjcalc.refusal import Refusal
from mjcalc.rules.files import DEFAULT_PROFILE, GROUPS, shipped_ids
from mjcalc.rules.profile import Profile
from mjcalc.ui.widgets.button import Button
from mjcalc.ui.widgets.fields import Check, NumberField
from mjcalc.ui.widgets.layout import STRETCH, column, grid, label, row


class RuleOffers(QWidget):
    def __init__(self, management: Management) -> None:
        super().__init__()
        offered, profiles = management.rule_sets(), management.known_rule_sets()
        self.rows: dict[str, tuple[Profile, Check, NumberField, NumberField]] = {}
        cells: list[QWidget] = [
            label(text, "muted") for text in (_("Rules"), _("Game fee, yen"), _("Top chip, yen"))
        ]
        for id_, profile in profiles.items():
            check = Check(profile.title, id_ in (offered or {DEFAULT_PROFILE}))
            fees = [
                NumberField(yen, _("Not set"), width=120)
                for yen in (profile.fees.game_fee, profile.fees.top_fee)
            ]
            for field in fees:
                field.setEnabled(check.isChecked())
                check.toggled.connect(field.setEnabled)
            self.rows[id_] = (profile, check, fees[0], fees[1])
            cells += [check, *fees]
        table = grid(cells, 3, 4)
        table.setColumnStretch(0, 9)
        own = tuple(id_ for id_ in profiles if id_ not in shipped_ids())
        groups = {str(title): ids for title, ids in GROUPS.items()} | {_("Our own"): own}
        self._groups = {
            ids: Button(title, partial(self._open, ids)) for title, ids in groups.items() if ids
        }
        self.setLayout(column(row(*self._groups.values(), STRETCH, gap=4), table, STRETCH))
        ticked = next(id_ for id_, parts in self.rows.items() if parts[1].isChecked())
        self._open(next(ids for ids in self._groups if ticked in ids))

    def _open(self, group: tuple[str, ...]) -> None:
        """Show one group of rule sets. Ticked ones stay in sight, whatever their group."""
        for ids, button in self._groups.items():
            button.choose(ids == group)
        for id_, (_profile, check, *fees) in self.rows.items():
            for part in (check, *fees):
                part.setHidden(id_ not in group and not check.isChecked())

    def chosen(self) -> list[Profile]:
        chosen = []
        for profile, check, game_fee, top_fee in self.rows.values():
            typed = {"fees.game_fee": game_fee.value(), "fees.top_fee": top_fee.value()}
            if check.isChecked():
                if any(yen is None and profile.value(key) for key, yen in typed.items()):
                    raise Refusal(
                        "{name}: type the fee, or 0 if there is none.", name=profile.title
                    )
                chosen.append(
                    profile.with_values(
                        {key: yen for key, yen in typed.items() if yen != profile.value(key)}
                    )
                )
        return chosen
