"""Which rule sets the shop offers, and at what fees."""

from PySide6.QtWidgets import QWidget

from mjcalc.desk.views.management import Management
from mjcalc.i18n import _
from mjcalc.refusal import Refusal
from mjcalc.rules.files import DEFAULT_PROFILE
from mjcalc.rules.profile import Profile
from mjcalc.ui.widgets.fields import Check, NumberField
from mjcalc.ui.widgets.layout import STRETCH, column, grid, label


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
        self.setLayout(column(table, STRETCH))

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
