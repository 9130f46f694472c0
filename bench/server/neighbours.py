"""An ordinary player beside each kind of costly client, on a server with its default settings and all the cores.

Each client has a loopback address of its own and sends a forwarding header, so the limits for a client apply to it.
"""

import json
import multiprocessing
import sys
import time
from collections import Counter, defaultdict
from collections.abc import Callable, Iterator
from concurrent.futures import ProcessPoolExecutor, ThreadPoolExecutor
from http.client import HTTPConnection
from itertools import count
from pathlib import Path
from statistics import median
from typing import Any

from rig import ROOT, Server, folder, sapeur

SECONDS = 10
GAMES = "/api/v1/games"
NO_GUESS = {"preset": "expert", "no_guess": True, "start": {"row": 8, "col": 15}}
FLAG = {"action": "flag", "row": 0, "col": 0}
TOGGLES = json.dumps({"moves": [FLAG, {**FLAG, "action": "unflag"}] * 5000}).encode()
FORWARDED = {"x-forwarded-for": "192.0.2.1"}

Statuses = Counter[int]
Neighbour = Callable[[int, Any], Statuses]


class Caller:
    def __init__(self, port: int, host: int, headers: dict[str, str] = FORWARDED) -> None:
        self.connection = HTTPConnection("127.0.0.1", port, source_address=(f"127.0.0.{host}", 0))
        self.headers = headers
        self.statuses: Statuses = Counter()
        self.last_seconds = 0.0

    def call(self, path: str, body: object = None, method: str = "POST") -> bytes:
        sent = body if body is None or isinstance(body, bytes) else json.dumps(body).encode()
        began = time.perf_counter()
        self.connection.request(method, path, sent, self.headers)
        reply = self.connection.getresponse()
        data = reply.read()
        self.last_seconds = time.perf_counter() - began
        self.statuses[reply.status] += 1
        return data


def ticks(a_second: float, seconds: float = SECONDS) -> Iterator[int]:
    """Counts at that pace, or as near to it as the caller keeps up."""
    began = time.monotonic()
    for tick in count():
        time.sleep(max(0, began + tick / a_second - time.monotonic()))
        if time.monotonic() - began >= seconds:
            return
        yield tick


def together(job: Callable[[Any], Statuses], inputs: Any) -> Statuses:
    with ThreadPoolExecutor(200) as pool:
        return sum(pool.map(job, inputs), Counter[int]())


def once(port: int, path: str, body: object = None, method: str = "POST") -> Statuses:
    caller = Caller(port, 3)
    caller.call(path, body, method)
    return caller.statuses


def nobody(port: int, games: Any) -> Statuses:
    return Counter()


def write(caller: Caller, seconds: float) -> Statuses:
    refused = json.dumps({"moves": [FLAG] * 10_000}).encode()
    for tick in ticks(50, seconds):
        if tick % 25 == 0:
            game = json.loads(caller.call(GAMES, {"preset": "beginner"})).get("id")
        if game:
            caller.call(f"{GAMES}/{game}/moves", refused)
    return caller.statuses


def writer(port: int, games: Any) -> Statuses:
    """Batches of 10,000 refused flags, for long enough to spend the burst."""
    return write(Caller(port, 3), 6 * SECONDS)


def foreign_page(port: int, games: Any) -> Statuses:
    return write(Caller(port, 1, {"origin": "https://elsewhere.example"}), 6 * SECONDS)


def silent_proxy(port: int, games: Any) -> Statuses:
    """The same with no forwarding header, against `--max-database-mb 30`."""
    return write(Caller(port, 1, {}), 6 * SECONDS)


def cold_reader(port: int, games: list[str]) -> Statuses:
    """120 games of 250,000 moves at once, over and over."""
    return sum(
        (together(lambda game: once(port, f"{GAMES}/{game}", method="GET"), games) for _ in ticks(1)), Counter[int]()
    )


def heavy_mover(port: int, games: list[str]) -> Statuses:
    """Single moves on a game that is heavier than the cache, which is set to 8 MB."""
    caller, seconds = Caller(port, 3), []
    for _ in ticks(50):
        caller.call(f"{GAMES}/{games[0]}/moves", {"moves": [{"action": "resume"}]})
        seconds.append(caller.last_seconds)
    print(f"{'':18} its own moves: median {median(seconds) * 1e3:.2f} ms", flush=True)
    return caller.statuses


def analyst(port: int, games: Any) -> Statuses:
    """Four positions a second that use up the solver's whole budget."""
    rows = [".2" * 29 + ".." if row % 2 and row < 59 else "." * 60 for row in range(60)]
    hard = {"width": 60, "height": 60, "mines": 680, "rows": rows}
    return together(lambda _: once(port, "/api/v1/analyses", hard), ticks(4))


def reviewer(port: int, games: list[str]) -> Statuses:
    """The review of thousands of lucky clicks on 255×255, four times a second."""
    return together(lambda _: once(port, f"{GAMES}/{games[0]}/review", method="GET"), ticks(4))


def classroom(port: int, games: Any) -> Statuses:
    """Forty people who load every file of the page together, and then make four moves a second each."""
    web = ROOT / "crates/sapeur-server/web"
    files = ["/", *(f"/{path.relative_to(web)}" for path in web.rglob("*.*") if path.suffix in (".js", ".css", ".svg"))]

    def person(_: int) -> Statuses:
        caller = Caller(port, 3)
        for file in files:
            caller.call(file, method="GET")
        game = json.loads(caller.call(GAMES, NO_GUESS)).get("id")
        for tick in ticks(4):
            move = {**FLAG, "action": "unflag" if tick % 2 else "flag"}
            caller.call(f"{GAMES}/{game}/moves", {"moves": [move], "batch_id": str(tick)})
        return caller.statuses

    return together(person, range(40))


def long_games(server: Server, games: int) -> list[str]:
    caller = Caller(server.port, 1, {})
    made = [server.call(GAMES, {"preset": "beginner"})["id"] for _ in range(games)]
    for game in made * 24:
        caller.call(f"{GAMES}/{game}/moves", TOGGLES)
    for game in made:
        server.call(f"{GAMES}/{game}/moves", {"moves": json.loads(TOGGLES)["moves"][:9000]})
    assert set(caller.statuses) == {200}
    return made


def lucky_game(server: Server) -> list[str]:
    board = {"width": 255, "height": 255, "mines": 13_000, "seed": "1", "format": "json"}
    rows = server.call("/api/v1/boards", board)["rows"]
    cells = [(row, col) for row in range(0, 255, 2) for col in range(0, 255, 2) if rows[row][col] == "."]
    moves = [{"action": "reveal", "row": row, "col": col} for row, col in cells[:9000]]
    game = server.call(GAMES, {"layout": rows})["id"]
    row, col = divmod("".join(rows).index("*"), 255)
    server.call(f"{GAMES}/{game}/moves", {"moves": [*moves, {"action": "reveal", "row": row, "col": col}]})
    return [game]


def play(port: int, is_done: Callable[[], bool]) -> tuple[dict[str, list[float]], Statuses]:
    """No-guess expert games by hints, at twenty moves a second, with a new board every fifth move."""
    caller, times, began, game = Caller(port, 2), defaultdict(list), time.monotonic(), None
    for tick in ticks(20, 3600):
        if is_done() and time.monotonic() - began >= SECONDS:
            break
        if tick % 5 == 0:
            game = json.loads(caller.call(GAMES, NO_GUESS)).get("id", game)
            times["board"].append(caller.last_seconds)
        hint = json.loads(caller.call(f"{GAMES}/{game}/hint"))
        times["hint"].append(caller.last_seconds)
        move = {"action": "reveal", "row": hint.get("row", 0), "col": hint.get("col", 0)}
        caller.call(f"{GAMES}/{game}/moves", {"moves": [move]})
        times["move"].append(caller.last_seconds)
    return times, caller.statuses


def beside(neighbour: Neighbour, prepare: Callable[[Server], list[str]] | None, *options: str) -> None:
    def disk(home: Path) -> float:
        return (home / "games.db").stat().st_size / 1e6

    with folder() as home, ProcessPoolExecutor(1, multiprocessing.get_context("fork")) as elsewhere:
        with sapeur(home / "games.db") as server:
            games = prepare(server) if prepare else []
        before = disk(home)
        with sapeur(home / "games.db", *options) as server:
            theirs = elsewhere.submit(neighbour, server.port, games)
            times, ours = play(server.port, theirs.done)
            memory = server.megabytes("VmHWM")
        waits = [
            f"{kind} {median(seconds) * 1e3:.1f}/{sorted(seconds)[len(seconds) * 99 // 100] * 1e3:.1f}"
            for kind, seconds in sorted(times.items(), reverse=True)
        ]
        sizes = f"peak {memory:.0f} MB, disk +{disk(home) - before:.1f} MB"
        print(f"{neighbour.__name__:18} median/p99 ms:", *waits, f" {sizes}  player {dict(ours)}", end=" ")
        print(f"neighbour {dict(theirs.result())}", flush=True)


CASES: list[tuple[Neighbour, Callable[[Server], list[str]] | None, list[str]]] = [
    (nobody, None, []),
    (writer, None, []),
    (foreign_page, None, []),
    (silent_proxy, None, ["--max-database-mb", "30"]),
    (cold_reader, lambda server: long_games(server, 120), []),
    (heavy_mover, lambda server: long_games(server, 1), ["--cache-mb", "8"]),
    (analyst, None, []),
    (reviewer, lucky_game, []),
    (classroom, None, []),
]

if __name__ == "__main__":
    for neighbour, prepare, options in CASES:
        if neighbour.__name__ in sys.argv[1:] or not sys.argv[1:]:
            beside(neighbour, prepare, *options)
