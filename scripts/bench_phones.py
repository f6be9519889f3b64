"""Ten phones and two boards, in a process of their own, against the window's server."""

import json
import time
from http.client import HTTPConnection
from multiprocessing import get_context
from multiprocessing.queues import Queue
from multiprocessing.synchronize import Event
from random import Random
from threading import Thread
from typing import Any

PHONES, BOARDS = 10, 2
POLL_SECONDS = 0.5
ACTS_EVERY_SECONDS = 5
"""For each phone. A real one enters a hand every few minutes."""


class _Client:
    def __init__(self, port: int, code: str) -> None:
        self._connection, self._cookie, self._seen = HTTPConnection("127.0.0.1", port), "", ""
        self.state: Any = None
        self.send(f"/pair/{code}")

    def send(self, path: str, body: object = None) -> Any:
        method, text = ("POST", json.dumps(body)) if body else ("GET", None)
        self._connection.request(method, path, text, {"Cookie": self._cookie})
        response = self._connection.getresponse()
        self._cookie = response.headers.get("Set-Cookie", self._cookie).split(";")[0]
        content = response.read()
        return json.loads(content) if response.status == 200 else None

    def hang_up(self) -> None:
        """Or the server would, as it does with an idle connection."""
        self._connection.close()

    def poll(self, path: str) -> bool:
        state = self.send(f"{path}?seen={self._seen}")
        if state:
            self.state, self._seen = state, state["revision"]
        return bool(state)


def _next_action(table: dict[str, Any]) -> dict[str, Any]:
    """A hand, the result, and the next game, round and round."""
    game = table["game"]
    if game["status"] == "settled":
        return {"do": "play-on", "table": table["name"], "seen": table["mark"]}
    on = {"game": game["id"], "step": game["step"]}
    if not game["has_hands"]:
        win = {"type": "ron", "loser": 0, "wins": [{"seat": 1, "han": 2, "fu": 30}]}
        return {"do": "record", "event": win, **on}
    return {"do": "settle", "final": {"order": [seat["seat"] for seat in game["seats"]]}, **on}


def _work(client: _Client, table: int | None, active: Event, seconds: "Queue[float]") -> None:
    dice = Random(table)
    while True:
        if not active.is_set():
            client.hang_up()
            active.wait()
        time.sleep(POLL_SECONDS * dice.uniform(0.9, 1.1))
        is_new = client.poll("/api/board" if table is None else "/api/floor")
        if is_new and table is not None:  # a table's page asks again after each change
            game = client.state["tables"][table]["game"]["id"]
            client.send("/api/money", {"game": game, "stage": "settlement"})
        if table is not None and dice.random() < POLL_SECONDS / ACTS_EVERY_SECONDS:
            action: dict[str, Any] = _next_action(client.state["tables"][table]) | {
                "id": str(dice.random())
            }
            if action["do"] != "play-on":
                event = action.get("event") or {"type": "final", **action["final"]}
                client.send("/api/effect", {"game": action["game"], "event": event})
            started = time.perf_counter()
            answer = client.send("/api/act", action)
            assert answer.get("ok"), answer
            seconds.put(time.perf_counter() - started)


def _crowd(port: int, codes: list[str], active: Event, seconds: "Queue[float]") -> None:
    tables = [*range(1, PHONES + 1), *[None] * BOARDS]  # the desk plays the first table
    threads = [
        Thread(target=_work, args=(_Client(port, code), table, active, seconds), daemon=True)
        for code, table in zip(codes, tables, strict=True)
    ]
    for thread in threads:
        thread.start()
    while all(thread.is_alive() for thread in threads):
        time.sleep(1)


class Crowd:
    def __init__(self, port: int, codes: list[str]) -> None:
        context = get_context("spawn")
        self.active, self._seconds = context.Event(), context.Queue()
        arguments = (port, codes, self.active, self._seconds)
        self._process = context.Process(target=_crowd, args=arguments, daemon=True)
        self._process.start()

    def stop(self) -> list[float]:
        """How long each action took to be answered."""
        assert self._process.is_alive(), "a phone failed, so the desk had less to bear"
        seconds = []
        while not self._seconds.empty():
            seconds.append(self._seconds.get())
        self._process.terminate()
        return seconds
