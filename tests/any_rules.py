"""Random rule sets: any value of any setting that the others allow."""

from contextlib import suppress

from mjcalc.refusal import Refusal
from mjcalc.rules.files import shipped, shipped_ids
from mjcalc.rules.profile import settings

_NUMBERS = (None, 0, 1, 2, 3, 7, 9, 12, 14, 600, 1100, 2000, -10000, 20000, 30000, 40000, 55000)
_ROWS = ((), (3, 2), (2, 0, 1), (30, 0, -10), (2, 2, 1, 1), (9, 3, 0, -5))
_TABLES = (((1, 8, -3, -5),), ((1, 12, -1, -3, -8), (2, 8, 4, -4, -8)))


def values_of(key):
    setting = settings()[key]
    choices = list(setting.about.choices)
    return {
        "switch": (True, False),
        "choice": choices,
        "choices": [(), *((each,) for each in choices)],
        "number": _NUMBERS,
        "text": ("", "<b>虹ポッチ"),
        "row": _ROWS,
        "table": _TABLES,
        "tiles": ((), ("blue-3p x2", "rainbow-7z"), ("gold-5s", "red-9m")),
    }[setting.shape]


def any_rules(dice):
    profile = shipped(dice.choice(shipped_ids()))
    for key in dice.sample(list(settings()), 60):
        with suppress(Refusal):
            profile = profile.with_values({key: dice.choice(values_of(key))})
    return profile
