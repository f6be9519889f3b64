"""The settings page for the accounting program's names of accounts and tax classes."""

from mjcalc.documents.files.journal_file import PROGRAMS
from mjcalc.i18n import _
from mjcalc.shop.accounting import (
    ACCOUNTS,
    BAD_DEBT_AT,
    LONGEST_ACCOUNT,
    SALES_AT,
    TENDER,
    Account,
    usual_account,
)
from mjcalc.ui.management.settings.page import SettingsPage
from mjcalc.ui.shell import Shell
from mjcalc.ui.widgets.dialog import form
from mjcalc.ui.widgets.fields import Picker, TextField
from mjcalc.ui.widgets.layout import STRETCH, column, label, row


class AccountingPage(SettingsPage):
    def __init__(self, shell: Shell) -> None:
        super().__init__(shell)
        shop = self.desk.shop
        self.program = Picker(PROGRAMS.items(), shop.accounting.program)
        self.program.on_pick(self._change_program)
        self._taxes: dict[str, list[str]] = {}
        self._chosen = shop.accounting.program
        rates = dict.fromkeys(map(shop.tax_on, (False, True)))
        names = {f"{SALES_AT}{rate.percent}": f"{_('Sales')} {rate.percent}%" for rate in rates}
        self._rates = {key: shop.tax_on_payout(key) for key in ACCOUNTS} | {
            f"{kind}{rate.percent}": rate for kind in (SALES_AT, BAD_DEBT_AT) for rate in rates
        }
        for key, usual in ACCOUNTS.items():
            names[key] = _(usual.label)
            if key == "cashless":
                names |= {TENDER + tender: f"　{tender[:12]}" for tender in shop.tenders}
            if key == "bad-debt":
                names |= {f"{BAD_DEBT_AT}{each.percent}": f"　{each.percent}%" for each in rates}
        saved = {key: shop.accounting.accounts.get(key) or Account() for key in names}
        self.fields = {key: (TextField(own.name), TextField(own.tax)) for key, own in saved.items()}
        for name, _tax in self.fields.values():
            name.setMaxLength(LONGEST_ACCOUNT)
        for field in (*self.fields["cashless"], self.fields["bad-debt"][0]):
            field.textChanged.connect(self._show_usual)
        heads = row((label(_("Account name"), "muted"), 1), (label(_("Tax class"), "muted"), 1))
        words = _("Type only what your accountant names otherwise. The journal is under Reports.")
        self.setLayout(
            column(
                label(words, "muted", wrap=True),
                form(
                    (_("Accounting program"), self.program),
                    ("", heads),
                    *((names[key], row((a, 1), (b, 1))) for key, (a, b) in self.fields.items()),
                ),
                STRETCH,
            )
        )
        self._show_usual()

    def _change_program(self) -> None:
        """Swap in the chosen program's tax classes, as each program refuses the others' names."""
        taxes = [tax for _name, tax in self.fields.values()]
        self._taxes[self._chosen] = [tax.text() for tax in taxes]
        self._chosen = self.program.value()
        for tax, text in zip(taxes, self._taxes.get(self._chosen, [""] * len(taxes)), strict=True):
            tax.setText(text)
        self._show_usual()

    def _show_usual(self) -> None:
        for key, fields in self.fields.items():
            usual = (
                [each.text() or each.placeholderText() for each in self.fields["cashless"]]
                if key.startswith(TENDER)
                else list(usual_account(key, self.program.value(), self._rates[key]))
            )
            if key.startswith(BAD_DEBT_AT):
                usual[0] = self.fields["bad-debt"][0].text() or usual[0]
            for field, text in zip(fields, usual, strict=True):
                field.setPlaceholderText(text)

    def save(self) -> None:
        """Save the typed names. A tax rate no longer in use keeps its own, for old months."""
        accounts = self.desk.shop.accounting.model_dump()["accounts"] | {
            key: {"name": name.text(), "tax": tax.text()}
            for key, (name, tax) in self.fields.items()
        }
        own = {key: typed for key, typed in accounts.items() if any(typed.values())}
        self.save_shop(accounting={"program": self.program.value(), "accounts": own})
