"""The editors of a shop's passes and offers."""

from collections.abc import Sequence
from functools import partial
from typing import Any

from mjcalc.documents.figures import duration
from mjcalc.i18n import _
from mjcalc.refusal import Refusal
from mjcalc.rules.profile import Profile
from mjcalc.shop.offers import GameOffer
from mjcalc.shop.prices import Item
from mjcalc.ui.widgets.fields import NumberField, Picker, TextField
from mjcalc.ui.widgets.rows_editor import Column, RowsEditor

_End = tuple[str | None, int | None]
"""A pass's `until` and `minutes`."""


def _end(value: _End) -> Picker:
    times = {f"{half // 2:02}:{half % 2 * 30:02}" for half in range(1, 49)}
    lengths = {*range(60, 361, 30), *range(420, 721, 60)}
    until, minutes = value
    choices: dict[_End, str] = {(None, None): _("The whole business day")}
    for length in sorted({*lengths, minutes or 60}):
        choices[None, length] = _("{length} from its sale").format(length=duration(length))
    for time in sorted({*times, until or "24:00"}):
        choices[time, None] = _("Until {time}").format(time=time)
    return Picker(choices.items(), value)


class Passes(RowsEditor):
    def __init__(self, items: Sequence[Item], rule_sets: Sequence[Profile]) -> None:
        self._saved = {item.name: item for item in items}
        passes = [(item, item.pass_) for item in items if item.pass_]
        titles = {each.id: each.title for each in rule_sets}
        covered = [(), *((id_,) for id_ in titles), *(terms.profiles for _item, terms in passes)]
        rules = {
            ids: _(", ").join(titles.get(id_, id_) for id_ in ids) or _("All rules")
            for ids in covered
        }
        super().__init__(
            [
                Column(_("Item name"), TextField, "", 3),
                Column(_("Yen, with tax"), NumberField, share=2),
                Column(_("Game fees are covered for"), _end, (None, None), 3),
                Column(_("Rules"), partial(Picker, rules.items()), (), 3),
            ],
            [(item.name, item.yen, (own.until, own.minutes), own.profiles) for item, own in passes],
            _("＋ Pass"),
        )

    def typed(self) -> list[dict[str, Any]]:
        """Return the passes as items, keeping any of an item's keys that have no field here."""
        items = []
        for name, yen, (until, minutes), profiles in self.value():
            if yen is None:
                raise Refusal("Give {name} a price, or 0 if it is free.", name=name)
            terms = {"until": until, "minutes": minutes, "profiles": profiles}
            saved = self._saved[name].as_json() if name in self._saved else {}
            items.append(saved | {"name": name, "yen": yen, "pass": terms, "tickets": 0})
        return items


class Offers(RowsEditor):
    def __init__(self, offers: Sequence[GameOffer]) -> None:
        kinds = {
            "first_games": _("A newcomer's first games are free"),
            "after_games": _("Free after so many games in a visit"),
            "stamps": _("One free game for so many paid ones"),
        }
        super().__init__(
            [
                Column(_("Item name"), TextField, "", 2),
                Column(_("Kind"), partial(Picker, kinds.items()), "first_games", 4),
                Column(_("How many games"), NumberField),
            ],
            [
                (offer.name, kind, games)
                for offer in offers
                for kind in kinds
                if (games := getattr(offer, kind))
            ],
            _("＋ Offer"),
        )

    def typed(self) -> list[dict[str, Any]]:
        for name, _kind, games in self.value():
            if not games:
                raise Refusal("Give {name} its number of games.", name=name)
        return [{"name": name, kind: games} for name, kind, games in self.value()]
