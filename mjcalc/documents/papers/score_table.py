"""The printed score table, worked out from the same rules that score the games."""

from mjcalc.documents.figures import Cell
from mjcalc.documents.model import Block, Document, Grid, Text
from mjcalc.documents.narration import limit_name
from mjcalc.documents.papers.hand_sheet import pays_words
from mjcalc.i18n import _
from mjcalc.points.worth import (
    LIMIT_BASE,
    Worth,
    counted_worth,
    fu_choices,
    is_possible,
    limit_han,
    limit_worth,
    yakuman_worth,
)
from mjcalc.rules.profile import Profile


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
                    is_possible(han, fu, False, profile),
                    is_possible(han, fu, True, profile),
                )
                for han in (1, 2, 3, 4)
            ),
        ]
        for fu in fu_choices(profile) or [30]
    ]
    heads = ("", *(_("{han} han").format(han=han) for han in (1, 2, 3, 4)))
    return Grid(rows, heads, _("Dealer") if by_dealer else _("Non-dealer"), ruled=True)


def _limit_grid(profile: Profile) -> Grid:
    rules = profile.payments
    true_yakuman = yakuman_worth(1, rules)
    pays_more = true_yakuman.base > LIMIT_BASE["yakuman"]
    limits = []
    for limit, han in limit_han(rules).items():
        name = _("Counted") if limit == "yakuman" and pays_more else limit_name(limit)
        limits.append((f"{name} {_('from {han} han').format(han=han)}", limit_worth(limit)))
    if pays_more or not rules.counted_yakuman_from:
        limits.append((limit_name("yakuman"), true_yakuman))
    rows = [
        (
            name,
            *(
                pays_words(worth, by_dealer, tsumo, profile)
                for by_dealer in (False, True)
                for tsumo in (False, True)
            ),
        )
        for name, worth in limits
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
