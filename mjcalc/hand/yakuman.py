"""The yakuman of one reading of a hand, including the house's local ones."""

from collections.abc import Iterator

from mjcalc.hand.readings import Reading
from mjcalc.hand.record import Flag
from mjcalc.hand.tiles import GREEN
from mjcalc.hand.values import YAKUMAN_HAN, Yaku, multiple_of
from mjcalc.hand.yaku import PACKAGE, has_consecutive_triplets
from mjcalc.rules.sections.yaku import YakuRules

_OF_TRIPLETS = (
    ("daisangen", PACKAGE.daisangen),
    ("shousuushii", PACKAGE.shosuushi),
    ("daisuushii", PACKAGE.daisuushi),
)
_OF_FEW_TILES = (
    ("tsuuiisou", PACKAGE.tsuisou),
    ("ryuuiisou", PACKAGE.ryuisou),
    ("chinroutou", PACKAGE.chinroto),
)


def yakuman_of(reading: Reading, flags: frozenset[Flag], rules: YakuRules) -> list[Yaku]:
    found = [*_from_tiles(reading), *(flag for flag in ("tenhou", "chiihou") if flag in flags)]
    if "ryuuiisou" in found and rules.green_needs_dragon and not reading.counts[GREEN]:
        found.remove("ryuuiisou")
    if "renhou" in flags and rules.renhou == "yakuman":
        found.append("renhou")
    if rules.local_yakuman and reading.groups:
        found += [name for name in _local(reading) if name in rules.local_yakuman]
    return [Yaku(name, YAKUMAN_HAN * multiple_of(name, rules)) for name in found]


def _from_tiles(reading: Reading) -> Iterator[str]:
    groups, copies_of_win = reading.groups, reading.counts[reading.win]
    if not groups:
        yield "kokushi-13" if copies_of_win == 2 else "kokushi"
        return
    if reading.concealed_triplets == 4:
        yield "suuankou-tanki" if copies_of_win == 2 else "suuankou"
    if reading.kans == 4:
        yield "suukantsu"
    if not reading.is_open and not reading.kans and PACKAGE.chuuren_poutou.is_condition_met(groups):
        yield "junsei-chuuren" if copies_of_win in (2, 4) else "chuuren"
    needs_three_triplets = _OF_TRIPLETS if len(reading.triplets) >= 3 else ()
    for name, condition in (*needs_three_triplets, *_OF_FEW_TILES):
        if condition.is_condition_met(groups):
            yield name


def _local(reading: Reading) -> Iterator[str]:
    if has_consecutive_triplets(reading.triplets, 4):
        yield "suurenkou"
    if reading.is_seven_pairs and PACKAGE.chinitsu.is_condition_met(reading.groups):
        yield "daisharin"
    if any(reading.counts[:9]) and not any(reading.counts[9:27]):
        yield "manzu-honitsu"
