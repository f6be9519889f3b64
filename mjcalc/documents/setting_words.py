"""Settings' values and rulings' penalties, in words."""

from typing import Any

from mjcalc.documents.figures import Count
from mjcalc.hand.tiles import special_tile
from mjcalc.i18n import _
from mjcalc.rules.profile import Profile, Ruling, Setting
from mjcalc.rules.sections.tiles import special_parts


def coloured_words(name: str) -> str:
    colour, code, count = special_parts(name)
    return f"{special_tile(f'{colour}-{code}')}" + (f"×{count}" if count > 1 else "")


def value_words(setting: Setting, value: Any) -> str:
    about = setting.about
    if value in (None, (), ""):
        return _("None")
    match setting.shape:
        case "switch":
            return _("Yes") if value else _("No")
        case "choice":
            return str(about.choices[value])
        case "choices":
            return _(", ").join(str(about.choices[each]) for each in value)
        case "text":
            return str(value)
        case "tiles":
            return _(", ").join(map(coloured_words, value))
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
        to_each = _("{points} all").format(points=fouls.penalty)
        return f"{name} {to_each if fouls.penalty_to == 'each' else fouls.penalty}"
    if ruling.penalty != "chombo":
        return name
    if fouls.result_deduction is not None:
        return _("Chombo: {points} off the result").format(points=fouls.result_deduction)
    words = _("Chombo: the dealer pays {each} each; another pays {other}/{dealer}")
    return words.format(
        each=fouls.dealer_pays_each, other=fouls.other_pays_other, dealer=fouls.other_pays_dealer
    )
