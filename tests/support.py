"""What several test files share: a clock, a small made-up shop, and the command line."""

import gzip
import json
import sqlite3
from contextlib import closing
from datetime import date, datetime, timedelta
from pathlib import Path

from click.testing import CliRunner

from mjcalc.cli import cli
from mjcalc.desk.core.wire import Sender
from mjcalc.desk.desk import Desk
from mjcalc.game.events import parse_events
from mjcalc.game.replay import replay
from mjcalc.i18n import language, set_language
from mjcalc.ledger.file.opening import open_ledger
from mjcalc.ledger.file.verify import verify
from mjcalc.ledger.play.games import find_game
from mjcalc.rules.files import shipped
from mjcalc.shop.calendar import JAPAN

ROOT = Path(__file__).parent.parent
DAY = date(2026, 12, 24)
FEES = {
    "sanma-flat30": (400, 200),
    "yonma-advanced": (500, 500),
    "sanma-kitanuki": (600, 0),
    "sanma-gotou": (500, 300),
}


class Clock:
    def __init__(self):
        self.time = datetime(2026, 12, 24, 20, 0, tzinfo=JAPAN)

    def __call__(self):
        return self.time

    def advance(self, **span):
        self.time += timedelta(**span)


def act(desk, do, **keys):
    """Sends one action as the command line does. A refusal is raised."""
    return Sender(desk).send({"do": do, **keys})


def open_desk(path, clock):
    desk = Desk(open_ledger(path, create=True), clock)
    if not desk.management.is_set_up:
        offers = [
            {"profile": id_, "game_fee": fee, "top_fee": top} for id_, (fee, top) in FEES.items()
        ]
        shop = {"name": "試験雀荘", "tables": ["1卓", "2卓", "3卓", "4卓"]}
        act(desk, "setup", shop=shop, rule_sets=offers)
    return desk


def set_shop(desk, **changes):
    act(desk, "setup", shop=changes)


def start(desk, names="ABC", rules="sanma-flat30", table="1卓"):
    """Returns the id by which actions name the game."""
    return act(desk, "start", table=table, profile=rules, players=list(names))["game"]


def settled(desk, names="ABC", table="1卓"):
    """A flat-30 game: the first name wins 40.0 and the last loses 35.0."""
    game = start(desk, names, table=table)
    act(desk, "settle", game=game, final={"scores": [45000, 35000, 25000]})
    return game


def stored(desk, game):
    return desk.games.load(find_game(desk.ledger, game))


def visit_of(desk, name):
    return next(visit.id for visit in desk.visitors.present() if visit.person.shown == name)


def faults(desk):
    return [finding.message for finding in verify(desk.ledger) if finding.is_fault]


def event(**record):
    return parse_events([record])[0]


def ron(winner, loser, riichi=(), **win):
    return event(type="ron", loser=loser, riichi=list(riichi), wins=[{"seat": winner, **win}])


def tsumo(winner, riichi=(), **win):
    return event(type="tsumo", riichi=list(riichi), wins=[{"seat": winner, **win}])


def play(profile, *events, **changes):
    """Settings to change are written section__name."""
    return replay(
        shipped(profile).with_values(
            {key.replace("__", "."): value for key, value in changes.items()}
        ),
        events,
    )


def run(*arguments, stdin=None):
    if stdin is not None and not isinstance(stdin, str | bytes):
        stdin = "".join(json.dumps(record) + "\n" for record in stdin)
    spoken = language()
    result = CliRunner().invoke(
        cli,
        list(map(str, arguments)),
        input=stdin,
        env={"MJCALC_LANG": spoken},
        catch_exceptions=False,
    )
    set_language(spoken)  # --lang would outlive its command in this one process
    return result


def answers(*arguments, stdin=None):
    return [json.loads(line) for line in run(*arguments, stdin=stdin).stdout.splitlines()]


def pdf_text(path):
    from pypdf import PdfReader

    return "".join("".join(page.extract_text() for page in PdfReader(path).pages).split())


def tamper(path, table, change, *values):
    """Edits sealed rows as a tool outside the app would, and puts their trigger back."""
    with closing(sqlite3.connect(path)) as connection, connection:
        trigger = f"{table}_no_update"
        (sql,) = connection.execute(
            "SELECT sql FROM sqlite_schema WHERE name = ?", [trigger]
        ).fetchone()
        connection.execute(f"DROP TRIGGER {trigger}")
        assert connection.execute(f"UPDATE {table} {change}", values).rowcount
        connection.execute(sql)


def format_2_ledger(path, **settings):
    """Copies the ledger that release 0.2 saved, with these of its settings replaced."""
    path.write_bytes(
        gzip.decompress((ROOT / "tests/fixtures/format-2/ledger.sqlite.gz").read_bytes())
    )
    with closing(sqlite3.connect(path)) as connection, connection:
        for key, value in settings.items():
            if callable(value):
                (saved,) = connection.execute(
                    "SELECT body FROM setting WHERE key = ?", [key]
                ).fetchone()
                value = value(json.loads(saved))
            connection.execute("REPLACE INTO setting VALUES (?, ?)", (key, json.dumps(value)))
    return path
