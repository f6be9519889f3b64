"""The sheet for the wall and the score table, both made from the rules that the desk applies."""

from collections.abc import Iterator
from itertools import zip_longest
from typing import Any

from mjcalc.documents.figures import Cell, Count
from mjcalc.documents.model import Block, Document, Grid, Text
from mjcalc.documents.narration import limit_name
from mjcalc.documents.papers.hand_sheet import pays_words
from mjcalc.i18n import _
from mjcalc.points.worth import (
    LIMIT_HAN,
    Worth,
    counted_worth,
    fu_choices,
    is_possible,
    yakuman_worth,
)
from mjcalc.rules.profile import SECTIONS, Profile, Ruling, Setting, settings
from mjcalc.rules.relevance import applies

# In these sections, what a house does not have goes without saying.
_ONLY_WHAT_IS_USED = ("chips", "tiles", "yaku", "fees")


def value_words(setting: Setting, value: Any) -> str:
    about = setting.about
    if value is None or value == ():
        return _("None")
    match setting.shape:
        case "switch":
            return _("Yes") if value else _("No")
        case "choice":
            return str(about.choices[value])
        case "choices":
            return _(", ").join(str(about.choices[each]) for each in value)
        case "row":
            return " / ".join(
                f"{head}\N{NO-BREAK SPACE}{Count(number)}{about.unit}"
                for head, number in zip(about.columns, value, strict=False)
            )
        case "table":
            return _(", ").join("/".join(map(str, line)) for line in value)
    return f"{Count(value)}{about.unit}"


def penalty_names() -> dict[str, str]:
    return {
        "nothing": "",
        "dead-hand": _("Dead hand"),
        "penalty": _("Penalty"),
        "chombo": _("Chombo"),
    }


def penalty_words(ruling: Ruling, profile: Profile) -> str:
    name, fouls = penalty_names()[ruling.penalty], profile.fouls
    if ruling.penalty == "penalty":
        return f"{name} {fouls.penalty}"
    if ruling.penalty != "chombo":
        return name
    if fouls.result_deduction is not None:
        return _("Chombo: {points} off the result").format(points=fouls.result_deduction)
    words = _("Chombo: the dealer pays {each} each; another pays {other}/{dealer}")
    return words.format(
        each=fouls.dealer_pays_each, other=fouls.other_pays_other, dealer=fouls.other_pays_dealer
    )


def _lines(section: str, profile: Profile) -> Iterator[tuple[str, str]]:
    for setting in settings().values():
        value = profile.value(setting.key)
        unused = value in (None, False, (), "off") and value == setting.field.default
        if (
            setting.section != section
            or setting.shape == "table"
            or not applies(setting.key, profile)
        ):
            continue  # the tsumo table is on the score table
        if not (unused and section in _ONLY_WHAT_IS_USED):
            yield (
                str(setting.about.label),
                value_words(setting, value) + "＊" * (setting.key in profile.assumed),
            )


def _side_by_side(title: str, lines: list[tuple[str, str]]) -> Grid:
    pairs = zip_longest(lines[::2], lines[1::2], fillvalue=("　", "　"))
    return Grid([(*left, *right) for left, right in pairs], title=title, paired=True)


def wall_sheet(shop: str, profile: Profile) -> Document:
    blocks: list[Block] = [
        _side_by_side(str(SECTIONS[section]), lines)
        for section in dict.fromkeys(["fees", *SECTIONS])
        if (lines := list(_lines(section, profile)))
    ]
    if profile.rulings:
        rows = [
            (each.topic, each.text, penalty_names()[each.penalty] or "　")
            for each in profile.rulings
        ]
        blocks.append(Grid(rows, title=_("Rulings"), paired=True))
    if profile.assumed:
        blocks.append(Text(_("＊ is assumed, and not yet confirmed by the shop.")))
    return Document(profile.title, shop, blocks, f"rules-{profile.id}")


def _payment_grid(profile: Profile, by_dealer: bool) -> Grid:
    rules = profile.payments

    def cell(worth: Worth, ron: bool = True, tsumo: bool = True) -> Cell:
        amounts = [
            pays_words(worth, by_dealer, drawn, profile) if can else "—"
            for drawn, can in ((False, ron), (True, tsumo))
        ]
        return f"{amounts[0]}  ({amounts[1]})" if ron or tsumo else "—"

    rows: list[list[Cell]] = [
        [
            _("{fu} fu").format(fu=fu),
            *(
                cell(
                    counted_worth(han, fu, rules),
                    is_possible(han, fu, False),
                    is_possible(han, fu, True),
                )
                for han in (1, 2, 3, 4)
            ),
        ]
        for fu in fu_choices(rules) or [30]
    ]
    heads = ("", *(_("{han} han").format(han=han) for han in (1, 2, 3, 4)))
    return Grid(rows, heads, _("Dealer") if by_dealer else _("Non-dealer"), ruled=True)


def _limit_grid(profile: Profile) -> Grid:
    rules = profile.payments
    limits = [
        (
            f"{limit_name(limit)} {_('from {han} han').format(han=han)}",
            counted_worth(han, 30, rules),
        )
        for limit, han in LIMIT_HAN.items()
    ]
    counted = (
        f" {_('from {han} han').format(han=rules.counted_yakuman_from)}"
        if rules.counted_yakuman_from
        else ""
    )
    rows = [
        (
            name,
            *(
                pays_words(worth, by_dealer, tsumo, profile)
                for by_dealer in (False, True)
                for tsumo in (False, True)
            ),
        )
        for name, worth in (*limits, (limit_name("yakuman") + counted, yakuman_worth(1, rules)))
    ]
    heads = (
        "",
        *(
            f"{who} {how}"
            for who in (_("Non-dealer"), _("Dealer"))
            for how in (_("Ron"), _("Tsumo"))
        ),
    )
    return Grid(rows, heads, _("Limit hands"), ruled=True)


def score_table(shop: str, profile: Profile) -> Document:
    note = _(
        "Ron, and in brackets tsumo. Each honba adds {ron} to a ron, and {tsumo} to each share."
    )
    blocks: list[Block] = [
        Text(
            note.format(ron=profile.payments.honba_ron, tsumo=profile.payments.honba_tsumo),
            centred=True,
        ),
        _payment_grid(profile, False),
        _payment_grid(profile, True),
        _limit_grid(profile),
    ]
    return Document(f"{_('Score table')}　{profile.title}", shop, blocks, f"scores-{profile.id}")
