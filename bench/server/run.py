"""The server's benchmarks. With no argument it runs all but the soak; otherwise the ones named."""

import json
import random
import resource
import socket
import sys
import time
from collections import Counter, defaultdict
from collections.abc import Callable, Iterator
from concurrent.futures import ThreadPoolExecutor
from contextlib import AbstractContextManager
from dataclasses import replace
from functools import partial
from http.client import HTTPConnection
from itertools import count, product
from statistics import median
from typing import Any

from rig import ROOT, Server, folder, nginx, on_postgres, on_sqlite, replay, sapeur, wrk

SECONDS = 3
BODY_BYTES = 1 << 20
GAMES = "/api/v1/games"
POSITIONS = ROOT / "crates/sapeur-solver/tests/data/positions.jsonl"
STORES: dict[str, Callable[[], AbstractContextManager[Server]]] = {"SQLite": on_sqlite, "PostgreSQL": on_postgres}


def beside_nginx(servers: dict[str, Server]) -> None:
    """Five rounds of each in turn, so that all meet the same machine. The middle round counts, and the middle p99."""
    with nginx() as floor:
        rounds = [[wrk(server, "play.lua", SECONDS) for server in (floor, *servers.values())] for _ in range(5)]
    theirs, *ours = (
        replace(sorted(runs, key=lambda run: run.micros)[2], p99_ms=median(run.p99_ms for run in runs))
        for runs in zip(*rounds, strict=True)
    )
    print(f"{'nginx':28} {theirs}")
    for name, run in zip(servers, ours, strict=True):
        print(f"{name:28} {run}  = {run.micros / theirs.micros:.2f}× CPU")


def classic() -> None:
    with on_sqlite() as server, on_sqlite(pinned=True) as pinned:
        beside_nginx({"classic play, SQLite": server, "the same on one core": pinned})


def postgres() -> None:
    with on_postgres() as server, on_postgres("wal_init_zero=off") as tuned:
        beside_nginx({"classic play, PostgreSQL": server, "with wal_init_zero=off": tuned})


def distant() -> None:
    """A database that is 5 ms away, so that a round trip takes 10."""
    with on_postgres(delay_seconds=0.005) as server:
        print(f"{'classic play, 5 ms away':28} {wrk(server, 'play.lua', SECONDS)}")


def million(store: str = "SQLite") -> None:
    """Memory, speed and cold games with a million stored."""
    with STORES[store]() as server:
        new = {"width": 30, "height": 30, "mines_count": 150}
        # The games to turn cold are spread through the million, and none is among the last few that the cache holds.
        cold = []
        for _ in range(20):
            cold += [server.call("/api/new", new)["game_id"] for _ in range(500)]
            replay(server, [("/api/new", new)] * 49_500)
        random.shuffle(cold)
        run = replay(server, [("/api/turn", {"game_id": game, "row": 9, "col": 9}) for game in cold])
        print(f"{store + ', a cold game':28} {run}")
        beside_nginx({f"{store}, a million stored": server})
        print(f"peak memory with a million games: {server.megabytes('VmHWM'):.0f} MB")


def million_on_postgres() -> None:
    million("PostgreSQL")


def striped(server: Server, side: int, games: int) -> tuple[list[str], list[dict[str, Any]]]:
    """Games whose even rows are mines, and the reveals that win one: each opens a single cell."""
    layout = [("*" if row % 2 == 0 else ".") * side for row in range(side)]
    reveals = [{"action": "reveal", "row": row, "col": col} for row in range(1, side, 2) for col in range(side)]
    return [server.call(GAMES, {"layout": layout})["id"] for _ in range(games)], reveals


def in_batches(games: list[str], moves: list[dict[str, Any]], size: int) -> Iterator[tuple[str, object]]:
    for first in range(0, len(moves), size):
        yield from ((f"{GAMES}/{game}/moves", {"moves": moves[first : first + size]}) for game in games)


def moves() -> None:
    for name, store in STORES.items():
        with store() as server:
            turns, singles = [], []
            for _ in range(5):
                games, reveals = striped(server, 30, 128)
                bodies = [{"game_id": game, **reveal} for reveal in reveals for game in games]
                turns.append(replay(server, [("/api/turn", body) for body in bodies]))
                singles.append(replay(server, in_batches(*striped(server, 30, 128), 1)))
            for what, runs in (("a classic turn", turns), ("a single move", singles)):
                print(f"{name + ', ' + what:28} {sorted(runs, key=lambda run: run.micros)[2]}")
            run = replay(server, in_batches(*striped(server, 30, 2048), 50))
            print(f"{name + ', batches of 50':28} {run}  = {run.requests * 50 / run.seconds:,.0f} moves/s")

            games, reveals = striped(server, 255, 8)
            start = replay(server, in_batches(games, reveals[:2000], 1))
            replay(server, in_batches(games, reveals[2000:-2000], 500))
            end = replay(server, in_batches(games, reveals[-2000:], 1))
            assert all(server.call(f"{GAMES}/{game}", method="GET")["status"] == "won" for game in games)
            print(f"{name + ', 255×255':28} {start.micros:.1f} µs a move at the start, {end.micros:.1f} µs at the end")


def advice() -> None:
    """Expert games played by following hints, one request at a time."""
    times: dict[str, list[float]] = {"safe": [], "guess": [], "review": []}
    with on_sqlite() as server:
        for seed in range(100):
            setup = {"preset": "expert", "first_click": "opening", "seed": str(seed), "start": {"row": 3, "col": 3}}
            game = server.call(GAMES, setup)
            path = f"{GAMES}/{game['id']}"
            while game["status"] == "playing":
                hint = server.call(f"{path}/hint")
                times[hint["kind"]].append(server.last_seconds)
                game = server.call(
                    f"{path}/moves", {"moves": [{"action": "reveal", "row": hint["row"], "col": hint["col"]}]}
                )
            server.call(f"{path}/review", method="GET")
            times["review"].append(server.last_seconds)
    for kind, seconds in times.items():
        middle, p99 = median(seconds) * 1e3, sorted(seconds)[len(seconds) * 99 // 100] * 1e3
        print(f"{'expert, ' + kind:28} median {middle:6.2f} ms  p99 {p99:6.2f} ms  of {len(seconds):,}")


def routes() -> None:
    """Each route, one request at a time, through no-guess games with a fifth of the cells mined."""
    for (name, store), side in product(STORES.items(), (20, 100, 255)):
        times: dict[str, list[float]] = defaultdict(list)
        with store() as server:
            for _ in range(3):
                tour(server, {"width": side, "height": side, "mines": side * side // 5, "no_guess": True}, times)
        print_medians(f"{name} {side}×{side}", times)


def tour(server: Server, setup: dict[str, object], times: dict[str, list[float]]) -> None:
    timed = partial(server.timed, times)
    board = timed("boards", "/api/v1/boards", {**setup, "format": "json"})
    timed("imports", "/api/v1/imports", board)
    game = timed("games", GAMES, {**setup, "start": board["start"]})
    path = f"{GAMES}/{game['id']}"
    for turn in count():
        if turn % 10 == 0:
            timed("analyses", "/api/v1/analyses", timed("game", path, method="GET"))
            timed("hint", f"{path}/hint")
        reveals = [{"action": "reveal", **cell} for cell in timed("probabilities", f"{path}/probabilities")["safe"]]
        if timed("moves", f"{path}/moves", {"moves": reveals})["status"] == "won":
            break
    timed("review", f"{path}/review", method="GET")
    file = timed("replay", f"{path}/replay", method="GET")
    if len(file) <= BODY_BYTES:
        timed("reviews", "/api/v1/reviews", file)
        timed("replays", "/api/v1/replays", file)


def contest_routes() -> None:
    """Each route of a contest, one request at a time, with every entrant in the middle of a game."""
    sizes = [("beginner", 1, 4), ("expert", 250, 1000)]
    for (name, store), (preset, boards, entrants) in product(STORES.items(), sizes):
        times: dict[str, list[float]] = defaultdict(list)
        with store() as server:
            for _ in range(5 if entrants < 100 else 1):
                contest_tour(server, {"preset": preset, "boards": boards}, entrants, times)
        print_medians(f"{name}, {entrants} entrants", times)


def contest_tour(server: Server, setup: dict[str, object], entrants: int, times: dict[str, list[float]]) -> None:
    timed = partial(server.timed, times)
    contest = timed("make", "/api/v1/contests", setup)
    own, public = (f"/api/v1/contests/{contest[key]}" for key in ("id", "watch_id"))
    ids = [timed("join", f"{own}/entrants", {"name": f"Team {number}"})["id"] for number in range(entrants)]
    timed("open", f"{own}/open")
    for entrant in ids:
        timed("board", f"/api/v1/entrants/{entrant}/games/0")
        timed("entrant", f"/api/v1/entrants/{entrant}", method="GET")
    for _ in range(9):
        timed("standings", public, method="GET")
        timed("organiser", own, method="GET")
        timed("csv", f"{public}/standings.csv", method="GET")
    timed("close", f"{own}/close")
    timed("rematch", f"{own}/rematch")


def print_medians(name: str, times: dict[str, list[float]]) -> None:
    print(f"{name}, median ms:", *(f"{route} {median(seconds) * 1e3:.2f}" for route, seconds in times.items()))


def flood() -> None:
    """Classic play while 32 clients ask for the hardest work there is."""
    hardest = json.loads(POSITIONS.read_text().splitlines()[-1])
    jobs = [
        ("/api/v1/analyses", hardest),
        ("/api/v1/boards", {"width": 255, "height": 255, "mines": 13_000, "no_guess": True}),
    ]

    def pester(port: int, until: float, path: str, body: object) -> Counter[int]:
        statuses: Counter[int] = Counter()
        while time.monotonic() < until:
            connection = HTTPConnection("127.0.0.1", port)
            connection.request("POST", path, json.dumps(body).encode())
            statuses[connection.getresponse().status] += 1
            time.sleep(0.2)
        return statuses

    with on_sqlite() as server, ThreadPoolExecutor(32) as pool:
        clients = [pool.submit(pester, server.port, time.monotonic() + SECONDS + 1, *job) for job in jobs * 16]
        time.sleep(1)
        run = wrk(server, "play.lua", SECONDS)
        statuses = sum((client.result() for client in clients), Counter[int]())
        print(f"{'classic play in a flood':28} {run}  the flood got {dict(statuses)}")


def watchers() -> None:
    resource.setrlimit(resource.RLIMIT_NOFILE, (resource.getrlimit(resource.RLIMIT_NOFILE)[1],) * 2)
    with on_sqlite() as server:
        streams = []
        for _ in range(5000):
            watch_id = server.call(GAMES, {"preset": "expert"})["watch_id"]
            streams.append(socket.create_connection(("127.0.0.1", server.port)))
            streams[-1].sendall(f"GET /api/v1/watch/{watch_id}/events HTTP/1.1\r\nhost: bench\r\n\r\n".encode())
            assert streams[-1].recv(4096).startswith(b"HTTP/1.1 200")
        print(f"5,000 idle watchers, each of its own game: {server.megabytes():.0f} MB in all")


def soak() -> None:
    """Fifteen minutes of classic play, batches, no-guess games with hints and reviews, and cold reads."""
    with folder() as home, sapeur(home / "games.db") as server:
        old: list[str] = []
        began = time.monotonic()
        while time.monotonic() - began < 900:
            run = wrk(server, "play.lua", 25)
            games, reveals = striped(server, 30, 256)
            old += games
            replay(server, in_batches(games, reveals, 10))
            for game in random.sample(old, 100):
                server.call(f"{GAMES}/{game}/review", method="GET")
                fresh = server.call(GAMES, {"preset": "expert", "no_guess": True, "start": {"row": 3, "col": 3}})
                server.call(f"{GAMES}/{fresh['id']}/hint")
            file, log = ((home / name).stat().st_size / 1e6 for name in ("games.db", "games.db-wal"))
            sizes = f"memory {server.megabytes():.0f} MB, file {file:.0f} MB, log {log:.0f} MB"
            print(f"{time.monotonic() - began:4.0f} s {run}  {sizes}", flush=True)


USUAL: list[Callable[[], None]] = [
    classic,
    postgres,
    distant,
    moves,
    advice,
    routes,
    contest_routes,
    flood,
    watchers,
    million,
    million_on_postgres,
]

if __name__ == "__main__":
    named = {benchmark.__name__: benchmark for benchmark in [*USUAL, soak]}
    for benchmark in [named[name] for name in sys.argv[1:]] or USUAL:
        benchmark()
