"""A hand while it is being entered: what each tap means, and what is still missing."""

from dataclasses import dataclass, field
from typing import Any, Literal, Self

from mjcalc.desk.core.typed import whole_number
from mjcalc.desk.games.drafts.tile_draft import TileDraft
from mjcalc.game.events import Event, Ron, Tsumo, parse_events
from mjcalc.game.flow import Step
from mjcalc.game.state import State
from mjcalc.game.valuation import may_be_liable
from mjcalc.hand.names import yaku_name
from mjcalc.hand.record import Flag, Hand, Situation
from mjcalc.hand.values import multiple_of, named_yakuman
from mjcalc.i18n import _
from mjcalc.points.worth import fu_choices, is_possible, limit_han, needs_fu
from mjcalc.refusal import Refusal
from mjcalc.rules.profile import Profile

Kind = Literal["win", "draw", "nagashi", "abort", "chombo", "penalty", "chips", "adjust"]
_VALUE_KEYS = ("han", "fu", "yakuman", "name", "hand", "liable_yakuman")


@dataclass
class HandDraft:
    profile: Profile
    kind: Kind = "win"
    riichi: set[int] = field(default_factory=set)
    open_riichi: set[int] = field(default_factory=set)
    wareme: int | None = None
    wins: list[dict[str, Any]] = field(default_factory=list)
    """Each winner's win, in the format of a game's record."""
    active: int = 0
    loser: int | None = None
    """The seat that dealt in, or the winner's own seat for a tsumo."""
    picking: Literal["winner", "liable", "tenpai"] | None = None
    """The question that the next tap on a player answers, if not the usual one."""
    seats: list[int] = field(default_factory=list)
    tenpai: set[int] = field(default_factory=set)
    reason: str = ""
    count: int = 1
    deltas: dict[int, str] = field(default_factory=dict)
    tiles: dict[int, "TileDraft"] = field(default_factory=dict)
    """Each winner's tiles, kept while staff step back to mark a riichi."""

    @classmethod
    def of(cls, event: Event, profile: Profile) -> Self:
        data = event.as_json()
        draft = cls(
            profile,
            riichi=set(data.get("riichi", ())),
            open_riichi=set(data.get("open_riichi", ())),
            wareme=data.get("wareme"),
        )
        if isinstance(event, Ron | Tsumo):
            draft.wins, draft.loser = data["wins"], data.get("loser", event.wins[0].seat)
            return draft
        draft.kind = event.type  # type: ignore[assignment]
        draft.seats = data.get("seats") or [data[key] for key in ("seat", "from") if key in data]
        draft.tenpai, draft.reason, draft.count = (
            set(data.get("tenpai", ())),
            data.get("reason", ""),
            data.get("count", 1),
        )
        draft.deltas = {seat: str(delta) for seat, delta in enumerate(data.get("deltas", ()))}
        return draft

    def switched(self, kind: Kind) -> "HandDraft":
        """Returns a draft of another kind, keeping the riichi and the wareme already marked."""
        return HandDraft(self.profile, kind, set(self.riichi), set(self.open_riichi), self.wareme)

    @property
    def win(self) -> dict[str, Any]:
        return self.wins[self.active] if self.wins else {}

    @property
    def winners(self) -> list[int]:
        return [win["seat"] for win in self.wins]

    @property
    def is_tsumo(self) -> bool:
        return self.loser in self.winners

    @property
    def is_blank(self) -> bool:
        return self.kind == "win" and not self.wins

    @property
    def ends_hand(self) -> bool:
        return self.kind not in ("penalty", "chips", "adjust")

    @property
    def can_add_winner(self) -> bool:
        ron = self.loser is not None and not self.is_tsumo
        return (
            ron
            and len(self.wins) < self.profile.game.players - 1
            and not self.profile.wins.head_bump
        )

    @property
    def can_be_liable(self) -> bool:
        yakuman = "yakuman" in self.win or "hand" in self.win
        return bool(self.wins) and may_be_liable(yakuman, self.is_tsumo, self.profile)

    @property
    def wants_fu(self) -> bool:
        return "han" in self.win and needs_fu(self.win["han"], self.profile.payments)

    def han_choices(self) -> list[int]:
        return [1, 2, 3, 4, *limit_han(self.profile.payments).values()]

    def fu_choices(self) -> list[int]:
        return fu_choices(self.profile)

    def allows_fu(self, fu: int) -> bool:
        return self.wants_fu and is_possible(self.win["han"], fu, self.is_tsumo, self.profile)

    def toggle_riichi(self, seat: int) -> None:
        """Cycles a seat through no riichi, riichi and, where the rules have it, open riichi."""
        if seat not in self.riichi:
            self.riichi.add(seat)
        elif seat not in self.open_riichi and self.profile.riichi.open_stake is not None:
            self.open_riichi.add(seat)
        else:
            self.riichi.discard(seat)
            self.open_riichi.discard(seat)

    def toggle_wareme(self, seat: int) -> None:
        self.wareme = None if seat == self.wareme else seat

    @property
    def _lacks_wareme(self) -> bool:
        pays_a_win = self.kind in ("win", "nagashi")
        return pays_a_win and self.wareme is None and bool(self.profile.payments.wareme)

    def tap(self, seat: int) -> None:
        if self.kind == "win" and self._lacks_wareme and not self._missing_from_win():
            self.wareme = seat
        elif self.kind == "win":
            self._tap_for_win(seat)
        elif self.kind == "draw" or self.picking == "tenpai":
            self.tenpai ^= {seat}
        elif seat in self.seats:
            self.seats.remove(seat)
        elif self.kind == "nagashi":
            self.seats.append(seat)
        elif self.kind == "chips":
            self.seats = [*self.seats[:1], seat]
        elif self.kind in ("chombo", "penalty"):
            self.seats = [seat]

    def _tap_for_win(self, seat: int) -> None:
        picking, self.picking = self.picking, None
        if picking == "liable":
            self.win.update({} if seat == self.win["seat"] else {"liable": seat})
        elif picking == "winner" and seat not in (*self.winners, self.loser):
            self.wins.append({"seat": seat})
            self.active = len(self.wins) - 1
        elif self.wins and self.loser is None:
            self.loser = seat
        elif len(self.wins) > 1 and seat in self.winners:
            self.active = self.winners.index(seat)
        elif picking is None:
            # Picking the players afresh keeps the value, which is seldom what was wrong.
            kept = {key: value for key, value in self.win.items() if not key.startswith("liable")}
            self.wins, self.active, self.loser = [kept | {"seat": seat}], 0, None

    def set_value(self, **value: object) -> None:
        for key in _VALUE_KEYS:
            self.win.pop(key, None)
        self.win.update(value)
        if not self.can_be_liable:
            self.win.pop("liable", None)

    def situation(self, state: State) -> Situation:
        return Situation(state.wind_of(self.win["seat"]), state.round, self.is_tsumo, state.honba)

    def tile_draft(self, state: State) -> "TileDraft":
        seat = self.win["seat"]
        if seat not in self.tiles:
            self.tiles[seat] = TileDraft(self.profile, self.situation(state))
            if "hand" in self.win:
                self.tiles[seat].load(Hand.parse(self.win["hand"]))
        declared: dict[Flag, set[int]] = {"riichi": self.riichi, "open-riichi": self.open_riichi}
        self.tiles[seat].declare(
            self.situation(state), (flag for flag, seats in declared.items() if seat in seats)
        )
        return self.tiles[seat]

    def take_tiles(self, tiles: "TileDraft") -> None:
        self.set_value(hand=tiles.hand().as_json())
        self.win.pop("summer", None)  # the flowers in the tiles now decide this

    def chips_in_tiles(self, step: Step | None) -> int:
        """Returns the chips that scoring found in this win's tiles, besides those typed."""
        claims = (award.claim for award in (step.awards if step else ()))
        own = next((claim for claim in claims if claim.seat == self.win.get("seat")), None)
        return own.chips - self.win.get("chips", 0) if own and "hand" in self.win else 0

    def yakuman_count(self, state: State) -> int:
        if "hand" not in self.win:
            return int(self.win.get("yakuman", 0))
        try:
            value = self.tile_draft(state).value()
        except Refusal:  # the preview says why
            return 0
        return value.worth.yakuman if value else 0

    def yakuman_choices(self, state: State) -> list[str]:
        return named_yakuman(self.situation(state), self.win["seat"] in self.riichi, self.profile)

    def name_yakuman(self, yakuman: str) -> None:
        self.set_value(yakuman=multiple_of(yakuman, self.profile.yaku), name=yaku_name(yakuman))

    def set_fu(self, fu: int) -> None:
        self.win["fu"] = fu

    def toggle_liable(self) -> None:
        had = self.win.pop("liable", None) is not None
        self.win.pop("liable_yakuman", None)
        self.picking = None if had or self.picking == "liable" else "liable"

    def step_back(self) -> None:
        if self.picking:
            self.picking = None
        elif "fu" in self.win:
            del self.win["fu"]
        elif any(key in self.win for key in _VALUE_KEYS):
            self.set_value()
        elif self.loser is not None and len(self.wins) == 1:
            self.loser = None
        elif self.wins:
            del self.wins[self.active]
            self.active = 0
        elif self.seats:
            self.seats.pop()

    def role(self, seat: int) -> str:
        """Returns this player's part in the hand in a word, or ""."""
        if self.kind == "win":
            if seat in self.winners:
                return (
                    _("Wins") if self.loser is None else _("Tsumo") if self.is_tsumo else _("Ron")
                )
            liable = any(win.get("liable") == seat for win in self.wins)
            return _("Dealt in") if seat == self.loser else _("Liable") if liable else ""
        if seat in self.seats:
            chips = _("Receives") if seat == self.seats[0] else _("Pays")
            return {"nagashi": _("Nagashi"), "chombo": _("Chombo"), "penalty": _("Penalty")}.get(
                self.kind, chips
            )
        drawn = self.kind == "draw" or (
            self.kind == "nagashi" and self.profile.draws.nagashi == "draw"
        )
        return _("Tenpai") if drawn and seat in self.tenpai | self.riichi else ""

    def missing(self) -> str:
        """Returns the next question for staff, or "" once the draft is complete."""
        if question := self._missing_from_entry():
            return question
        return _("Mark who has the wareme.") if self._lacks_wareme else ""

    def _missing_from_entry(self) -> str:
        if self.kind == "win":
            return self._missing_from_win()
        if self.kind == "abort":
            return "" if self.reason else _("Choose the kind of abortive draw.")
        if self.kind == "adjust":
            return "" if any(self.deltas.values()) else _("Type each player's change, in points.")
        return "" if self.kind == "draw" or self.seats else _("Tap the player.")

    def _missing_from_win(self) -> str:
        if not self.wins or self.picking == "winner":
            return _("Tap the winner.")
        if self.loser is None:
            return _("Tap who dealt in, or the winner again for a tsumo.")
        if self.picking == "liable":
            return _("Tap the liable player.")
        for win in (self.win, *self.wins):
            if not win.keys() & {"han", "yakuman", "hand"}:
                return (
                    _("Choose the han.")
                    if win is self.win
                    else _("Tap the other winner, and choose their han.")
                )
            if "han" in win and "fu" not in win and needs_fu(win["han"], self.profile.payments):
                return _("Choose the fu.")
        return ""

    def event(self) -> Event | None:
        return None if self.missing() else parse_events([self._record()])[0]

    def _record(self) -> dict[str, Any]:
        record: dict[str, Any] = {"type": self.kind}
        if self.ends_hand:
            record |= {"riichi": sorted(self.riichi), "open_riichi": sorted(self.open_riichi)}
            record["wareme"] = self.wareme
        tenpai = sorted(self.tenpai | self.riichi)
        match self.kind:
            case "win" if self.is_tsumo:
                return record | {"type": "tsumo", "wins": self.wins}
            case "win":
                return record | {"type": "ron", "wins": self.wins, "loser": self.loser}
            case "draw":
                return record | {"tenpai": tenpai}
            case "nagashi":
                return record | {
                    "seats": self.seats,
                    "tenpai": tenpai if self.profile.draws.nagashi == "draw" else [],
                }
            case "abort":
                everyone = {"riichi": [0, 1, 2, 3]} if self.reason == "four-riichi" else {}
                return record | {"reason": self.reason} | everyone
            case "chombo" | "penalty":
                return record | {"seat": self.seats[0]}
            case "chips":
                return (
                    record
                    | dict(zip(("seat", "from"), self.seats, strict=False))
                    | {"count": self.count}
                )
            case "adjust":
                deltas = [
                    whole_number(self.deltas.get(seat, "")) or 0 for seat in self.profile.seats
                ]
                return record | {"deltas": deltas, "reason": self.reason}
