"""A scored hand in words: its yaku, fu, payment and chips."""

from mjcalc.documents.model import Grid
from mjcalc.documents.narration import limit_name, worth_name
from mjcalc.hand.names import FU_NAMES, yaku_name
from mjcalc.hand.record import Situation
from mjcalc.hand.scoring import HandValue
from mjcalc.hand.values import YAKUMAN_HAN
from mjcalc.i18n import _
from mjcalc.points.shares import ron_payment, tsumo_shares
from mjcalc.points.worth import Worth
from mjcalc.rules.profile import Profile


def pays(worth: Worth, by_dealer: bool, tsumo: bool, profile: Profile) -> dict[str, int]:
    """The points that each kind of payer owes, under the keys "ron", "other" and "dealer"."""
    if not tsumo:
        return {"ron": ron_payment(worth, by_dealer, profile.payments)}
    shares = tsumo_shares(worth, by_dealer, profile.payments)
    return {"other": shares.other} if by_dealer else shares._asdict()


def pays_words(worth: Worth, by_dealer: bool, tsumo: bool, profile: Profile) -> str:
    """A payment as players call it, such as "8000", "2000/4000" or "4000 all"."""
    amounts = "/".join(map(str, pays(worth, by_dealer, tsumo, profile).values()))
    return _("{points} all").format(points=amounts) if tsumo and by_dealer else amounts


def yaku_grid(value: HandValue) -> Grid:
    def counted(han: int) -> str:
        if not value.worth.yakuman:
            return _("{han} han").format(han=han)
        return limit_name("yakuman") + ("×2" if han > YAKUMAN_HAN else "")

    return Grid([(yaku_name(yaku.id), counted(yaku.han)) for yaku in value.yaku])


def fu_words(value: HandValue, profile: Profile) -> str:
    if value.worth.yakuman:
        return ""
    if profile.payments.fu == "flat-30":
        return _("Always 30 fu")
    parts = " + ".join(f"{FU_NAMES[reason]} {fu}" for reason, fu in value.fu_parts)
    return f"{parts} → {_('{fu} fu').format(fu=value.fu)}"


def verdict(value: HandValue, situation: Situation, profile: Profile) -> str:
    """A hand's worth and payment in one line."""
    worth = value.worth
    shows_han = not worth.yakuman and (worth.limit or worth.han != value.han)
    han = _("{han} han").format(han=value.han) if shows_han else ""
    payment = pays_words(worth, situation.is_dealer, situation.tsumo, profile)
    return f"{han}{'' if worth.limit or not han else ' →'} {worth_name(worth)}　{payment}".strip()


def chips_words(value: HandValue, situation: Situation, profile: Profile) -> str:
    chips = value.all_chips(situation.tsumo, profile)
    return _("Chips from each payer: {count}").format(count=chips) if chips else ""
