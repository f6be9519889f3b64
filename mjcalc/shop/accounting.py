"""The accounts and tax classes that the accountant's journal uses for the shop's money."""

import re
from typing import Annotated, Literal, NamedTuple

from pydantic import AfterValidator, Field

from mjcalc.i18n import N_
from mjcalc.validation import Invalid, Model, Name

Program = Literal["yayoi", "freee", "moneyforward"]
Category = Literal[
    "stock", "food", "supplies", "post", "travel", "other", "wages", "bank", "advance"
]
SALES_AT = "sales-"
BAD_DEBT_AT = "bad-debt-"
TENDER = "tender-"
TAKEN_OUT = "taken-out"
LONGEST_ACCOUNT = 12


class Usual(NamedTuple):
    label: str
    account: str
    bought_at: Literal["standard", "reduced", None] = None


CATEGORIES: dict[Category, Usual] = {
    "other": Usual(N_("Sundries"), "雑費", "standard"),
    "stock": Usual(N_("Stock"), "仕入高", "standard"),
    "food": Usual(N_("Food and soft drinks"), "仕入高", "reduced"),
    "supplies": Usual(N_("Supplies"), "消耗品費", "standard"),
    "post": Usual(N_("Post and phone"), "通信費", "standard"),
    "travel": Usual(N_("Travel"), "旅費交通費", "standard"),
    "wages": Usual(N_("Wages"), "給料手当"),
    "bank": Usual(N_("Bank"), "普通預金"),
    "advance": Usual(N_("Advance to staff"), "仮払金"),
}
ACCOUNTS: dict[str, Usual] = {
    "cash": Usual(N_("Cash"), "現金"),
    "cashless": Usual(N_("Tenders besides cash"), "売掛金"),
    "unpaid": Usual(N_("Unpaid"), "未収入金"),
    "prepaid": Usual(N_("Ticket books, prepaid"), "前受金"),
    "difference": Usual(N_("Over or short"), "現金過不足"),
    "bad-debt": Usual(N_("Debt written off"), "貸倒損失"),
    "forfeit": Usual(N_("Credit written off"), "雑収入"),
    "elsewhere": Usual(N_("Taken elsewhere"), "未収入金"),
    TAKEN_OUT: Usual(N_("Taken out at the close, and the float"), "預け金"),
    "paid-in": Usual(N_("Paid in"), "仮受金"),
} | {str(key): usual for key, usual in CATEGORIES.items()}
# Each program's tax classes, as a pair: for the standard rate and for the reduced rate.
_SALES_TAXES: dict[Program, tuple[str, str]] = {
    "yayoi": ("課税売上込{}%", "課税売上込軽減{}%"),
    "freee": ("課税売上{}%", "課税売上{}%（軽）"),
    "moneyforward": ("課税売上 {}%", "課税売上 (軽){}%"),
}
_PURCHASE_TAXES: dict[Program, tuple[str, str]] = {
    "yayoi": ("課対仕入込{}%適格", "課対仕入込軽減{}%適格"),
    "freee": ("課対仕入{}%", "課対仕入{}%（軽）"),
    "moneyforward": ("課税仕入 {}%", "課税仕入 (軽){}%"),
}
_BAD_DEBT_TAXES: dict[Program, tuple[str, str]] = {
    "yayoi": ("課税売倒込{}%", "課税売倒込軽減{}%"),
    "freee": ("課税売倒{}%", "課税売倒{}%（軽）"),
    "moneyforward": ("課税売上-貸倒 {}%", "課税売上-貸倒 (軽){}%"),
}
UNTAXED = "対象外"


def _plain(text: str) -> str:
    if re.search(r'[,"]|^[=+\-@＝＋－＠]', text):
        raise Invalid("{value} cannot hold a comma or a quote, or begin with a sign.", value=text)
    return text


def _known(key: str) -> str:
    by_rate_or_tender = f"({SALES_AT}|{BAD_DEBT_AT})[0-9]{{1,3}}|{TENDER}.{{1,200}}"
    if key not in ACCOUNTS and not re.fullmatch(by_rate_or_tender, key):
        expected = ", ".join([f"{SALES_AT}10", f"{BAD_DEBT_AT}10", f"{TENDER}…", *ACCOUNTS])
        raise Invalid("{value} is not one of {expected}.", value=key[:40], expected=expected)
    return key


class Account(Model):
    """The shop's own name and tax class for an account. An empty field takes the usual value."""

    name: Annotated[Name, Field(max_length=LONGEST_ACCOUNT), AfterValidator(_plain)] = ""
    tax: Annotated[Name, AfterValidator(_plain)] = ""


class TaxRate(NamedTuple):
    percent: int
    reduced: bool = False


NO_TAX = TaxRate(0)


def _tax_class(names: tuple[str, str], rate: TaxRate) -> str:
    return names[rate.reduced].format(rate.percent) if rate.percent else UNTAXED


def usual_account(key: str, program: Program, rate: TaxRate) -> tuple[str, str]:
    """Returns an account's usual name, and its tax class for something booked at this rate."""
    if usual := ACCOUNTS.get(key):
        tax = _tax_class(_PURCHASE_TAXES[program], rate) if usual.bought_at else UNTAXED
        return usual.account, tax
    if key.startswith(BAD_DEBT_AT):
        return ACCOUNTS["bad-debt"].account, _tax_class(_BAD_DEBT_TAXES[program], rate)
    return "売上高", _tax_class(_SALES_TAXES[program], rate)


class Accounting(Model):
    program: Program = "yayoi"
    """The accounting program whose tax classes `accounts` uses."""
    accounts: dict[Annotated[str, AfterValidator(_known)], Account] = Field(default_factory=dict)

    def account(self, key: str, program: Program, rate: TaxRate = NO_TAX) -> tuple[str, str]:
        name, tax = (
            self.account("cashless", program, rate)
            if key.startswith(TENDER)
            else usual_account(key, program, rate)
        )
        if key.startswith(BAD_DEBT_AT):
            name = self.account("bad-debt", program, rate)[0]
        own = self.accounts.get(key) or Account()
        return own.name or name, (own.tax if program == self.program else "") or tax
