"""What the kill harness does to a ledger, in order: a made-up day with every action that writes."""

from typing import Any

from mjcalc.desk.catalogue import load_catalogue
from mjcalc.desk.core.action import ACTIONS

Step = dict[str, Any]
RULES = "sanma-flat30"
# These three are no actions. A migration begins with a ledger that an earlier release wrote.
CREATION, IMPORT, MIGRATION = "creation", "import", "migration"


def _step(do: str, **keys: Any) -> Step:
    return {"do": do, **keys}


def _won(seat: int) -> Step:
    return {"type": "tsumo", "wins": [{"seat": seat, "han": 2}]}


_SHOP = {
    "name": "架空雀荘",
    "tables": ["1", "2", "3"],
    "collect": "before",
    "tenders": ["Card"],
    "rental_plans": [{"name": "セット", "hourly": 1200}],
    "items": [
        {"name": "Tea", "yen": 200},
        {"name": "Book", "yen": 1000, "tickets": 3},
        {"name": "Pass", "yen": 1500, "pass": {}},
    ],
    "offers": [{"name": "Stamps", "stamps": 1}],
}
_OFFER = {"profile": RULES, "game_fee": 500, "top_fee": 200}
_WHY = {"reason": "a mistake"}
GAMES = [
    {
        "id": f"past-{order[0]}",
        "profile": RULES,
        "players": list("WXY"),
        "events": [{"type": "final", "order": order}],
    }
    for order in ([0, 1, 2], [1, 2, 0], [2, 0, 1])
]
_CUP = {"competition": "cup"}
LAST_PAYMENT, LAST_ACTION, LAST_STEP = "the last payment", "the last action", "the last step"

SAMPLE_KEYS = {
    "details": {"name": "N"},
    "new_pin": "1357",
    "person": "A",
    "table": "1",
    "game": "g1",
    "yen": 100,
    "item": "Tea",
    **_WHY,
}


def sample(do: str) -> Step:
    """An action with a likely value for each key that it needs, for one that has no step below."""
    needed = (name for name, field in ACTIONS[do].model_fields.items() if field.is_required())
    return {name: SAMPLE_KEYS[name] for name in needed}


_DAY = (
    _step(CREATION),
    _step("setup", shop=_SHOP, rule_sets=[_OFFER], staff=["S"], at="2026-01-01T12:00"),
    _step("preferences", language="en"),
    _step("setup", shop={"tax_rate": 12}, **{"from": "2026-04-01T00:00"}),
    _step("call-off", plan=LAST_ACTION),
    _step("on-duty", person="S"),
    _step("float", yen=5_000),
    _step("open-day", yen=10_000),
    _step("import-customers", rows=[[1, {"name": "A"}], [2, {"name": "A2", "tickets": 1}]]),
    _step("save-person", details={"name": "B"}),
    _step("merge", person="A", duplicate="A2"),
    _step("person", name="Z", barred=True, not_with=["B"]),
    _step("arrive", person="A"),
    _step("wait", person="E", profile=RULES),
    _step("stop-waiting", person="E"),
    _step("reserve", person="E", table="3", since="2026-01-01T18:00"),
    _step("cancel-reservation", reservation=LAST_ACTION),
    _step("seat", table="1", person="A", profile=RULES),
    _step("sell", person="A", item="Book"),
    _step("pay", person="A", tender="Card"),
    _step("correct-payment", entry=LAST_PAYMENT, tender="cash", **_WHY),
    _step("start", game="g1", table="1", profile=RULES, players=list("ABC")),
    _step("pair-device", name="phone", sha256="0" * 64),
    _step("revoke-device", name="phone"),
    _step("first-dealer", table="1", chair=0),
    _step("progress", table="1", stage="south"),
    _step("stand-in", table="1", person="A", staff="S"),
    _step("record", game="g1", event=_won(0)),
    _step("undo", game="g1"),
    _step("redo", game="g1"),
    _step("correct", game="g1", index=0, event=_won(1)),
    _step("deduct", game="g1", seat=0, points=8000),
    _step("move-table", table="1", to="2"),
    _step("take-over", table="2", chair=2, person="D"),
    _step("last-call", table="2", person="D"),
    _step("settle", game="g1", final={"order": [0, 1, 2]}, id="sent once"),
    _step("amend", game="g1", final={"order": [1, 0, 2]}, **_WHY),
    _step("correct-player", game="g1", seat=1, person="H", **_WHY),
    _step("correct-player", game="g1", seat=1, person="B", **_WHY),
    _step("keep-on-account", person="B"),
    _step("refund", person="A"),
    _step("discount", person="B", yen=100, **_WHY),
    _step("free-game", person="D", game="g1"),
    _step("receipt", person="A"),
    _step("reopen", game="g1", **_WHY),
    _step("void", game="g1", **_WHY),
    _step("sell", person="B", item="Pass"),
    _step("play-on", table="2", game="g2"),
    _step("abandon", game="g2", charge_fees=True, **_WHY),
    _step("change-players", table="2"),
    _step("play-on", table="2", game="g3"),
    _step("cancel", game="g3"),
    _step("stand-up", person="D"),
    _step("break-up", table="2"),
    _step("sell", person="E", item="Tea"),
    _step("take-back", person="E", item="Tea", **_WHY),
    _step("sell", person="F", item="Tea"),
    _step("pay-bill", person="F", shares=[{}, {"tender": "Card"}]),
    _step("sell", person="G", item="Tea"),
    _step("pay", person="G"),
    _step("formal-receipt", person="G", addressee="架空商事"),
    _step("rent", table="3", person="E"),
    _step("cancel-rental", table="3"),
    _step("rent", table="3", person="E"),
    _step("correct-rental", table="3", people=5),
    _step("end-rental", table="3", at="2026-01-01T14:00"),
    _step("write-off", person="E", **_WHY),
    _step("leave", person="E"),
    _step("anonymise", person="E"),
    _step("competition", name="Cup", profile=RULES, entry_fee=1000, minutes=50, **_CUP),
    *(_step("enter", person=name, **_CUP) for name in "PQRT"),
    _step("withdraw", person="T", **_CUP),
    _step("enter", person="U", ahead=True, **_CUP),
    _step("strike-off", person="U", **_CUP),
    _step("seat-round", by="fresh", **_CUP),
    _step("swap-seats", person="P", other="Q", **_CUP),
    _step("penalise", person="P", points=10, **_CUP, **_WHY),
    _step("cut", keep=3, carry="all", **_CUP),
    _step("end-competition", **_CUP),
    _step("take-back-step", entry=LAST_STEP, **_CUP),
    _step("seat-round", by="total", **_CUP),
    _step("substitute", person="R", by="S", **_CUP),
    _step("start-round", **_CUP),
    _step("more-time", minutes=5, **_CUP),
    _step("cash", yen=-300, reason="ice"),
    _step("open-drawer", reason="change"),
    _step("clerk-code", person="S", new_code=""),
    _step("count", counted=10_000),
    _step("hand-over", counted=10_000, to="S"),
    _step(IMPORT),
    _step("take-back-import", **_WHY),
    _step("close", counted=10_000),
    _step("reopen-day", **_WHY),
    _step("close", counted=1_000),
    _step("correct-count", day="2026-01-01", counted=10_000, **_WHY),
    _step("send-home", at="2026-01-02T13:00"),
    _step("cash", yen=500, reason="coins", at="2027-01-02T13:00", confirmed=True),
    _step("close", counted=10_500),
    _step("correct-date", at="2026-01-02T14:00", confirmed=True, **_WHY),
    _step("setup", new_pin="2468"),
    _step("reset-pin", new_pin="1357"),
    _step("call-off-reset", pin="2468"),
    _step("setup", new_pin="", pin="2468"),
)
load_catalogue()
_OTHERS = {do for do, action in ACTIONS.items() if action.writes} - {step["do"] for step in _DAY}
SCRIPT = (
    *_DAY,
    *(_step(do, **sample(do)) for do in sorted(_OTHERS)),
    *(_step(MIGRATION, format=released) for released in (1, 2)),
)
