"""A contest of 100 entrants and 1,000 expert boards, with 1,000 spectators."""

import json
import resource
import selectors
import socket
import sys
import time
from collections.abc import Iterator
from concurrent.futures import ThreadPoolExecutor
from statistics import median
from typing import Any

from rig import Server, folder, postgres, replay, sapeur, url

ENTRANTS, BOARDS, SPECTATORS = 100, 1000, 1000
API = "/api/v1"


def start_boards(server: Server, entrants: list[str], boards: range) -> list[str]:
    def start(entrant: str) -> list[str]:
        own = Server(server.port, server.pids)
        return [own.call(f"{API}/entrants/{entrant}/games/{board}")["id"] for board in boards]

    with ThreadPoolExecutor(32) as pool:
        return [game for games in pool.map(start, entrants) for game in games]


def moves(games: list[str], actions: list[str]) -> Iterator[tuple[str, object]]:
    for action in actions:
        cell = {} if action == "resign" else {"row": 0, "col": 0}
        yield from ((f"{API}/games/{game}/moves", {"moves": [{"action": action, **cell}]}) for game in games)


def compare_moves(server: Server, games: list[str]) -> None:
    """Single flags, in the contest's games and in as many ordinary ones by turns."""
    setup = {"preset": "expert", "first_click": "opening", "start": {"row": 8, "col": 15}}
    ordinary = [server.call(f"{API}/games", setup)["id"] for _ in games]
    rounds = [
        [replay(server, moves(kind, ["flag", "unflag"] * 200)).micros for kind in (ordinary, games)] for _ in range(5)
    ]
    plain, contest = sorted(rounds, key=lambda pair: pair[1] / pair[0])[2]
    print(f"  a move: {contest:.1f} µs of CPU, {contest / plain:.2f}× an ordinary one")


def spectate(server: Server, path: str, games: list[str]) -> None:
    """Ends games one at a time, and waits for every spectator to hear of each."""
    with selectors.DefaultSelector() as streams:
        for _ in range(SPECTATORS):
            stream = socket.create_connection(("127.0.0.1", server.port))
            stream.sendall(f"GET {path}/events HTTP/1.1\r\nhost: bench\r\n\r\n".encode())
            streams.register(stream, selectors.EVENT_READ)

        def hear_one_event() -> None:
            waiting = SPECTATORS
            while waiting:
                for key, _ in streams.select():
                    assert isinstance(key.fileobj, socket.socket)
                    waiting -= key.fileobj.recv(1 << 16).count(b"}\n\n")

        hear_one_event()
        waits = []
        for number, game in enumerate(games[:20]):
            time.sleep(number * 0.013)
            server.call(f"{API}/games/{game}/moves", {"moves": [{"action": "resign"}]})
            began = time.perf_counter()
            hear_one_event()
            waits.append(time.perf_counter() - began)
        print(f"  all hear of a finish: median {median(waits) * 1e3:.0f} ms, worst {max(waits) * 1e3:.0f} ms")

        run = replay(server, moves(games[20:], ["flag", "unflag"] * 200 + ["resign"]))
        time.sleep(0.5)
        first = next(iter(streams.get_map().values())).fileobj
        assert isinstance(first, socket.socket)
        events = first.recv(1 << 22).count(b"event:")
        print(f"  {run.requests:,} moves and {len(games) - 20} finishes in {run.seconds:.1f} s: {events} events each")
        for key in list(streams.get_map().values()):
            assert isinstance(key.fileobj, socket.socket)
            key.fileobj.close()


def measure(database: object) -> None:
    with sapeur(database) as server:
        server.call(f"{API}/contests", {"preset": "expert", "boards": BOARDS, "no_guess": True})
        no_guess = server.last_seconds
        contest = server.call(f"{API}/contests", {"preset": "expert", "boards": BOARDS})
        print(f"  making it: {server.last_seconds * 1e3:.0f} ms, or {no_guess * 1e3:.0f} ms with no-guess boards")
        own, public = (f"{API}/contests/{contest[key]}" for key in ("id", "watch_id"))
        entrants = [server.call(f"{own}/entrants", {"name": f"Team {number}"})["id"] for number in range(ENTRANTS)]
        server.call(f"{own}/open")
        for first in range(0, BOARDS - 1, 37):
            replay(server, moves(start_boards(server, entrants, range(first, first + 37)), ["flag", "resign"]))
        games = start_boards(server, entrants, range(BOARDS - 1, BOARDS))

        def standings(server: Server) -> tuple[Any, float]:
            return server.call(public, method="GET")["standings"], server.last_seconds * 1e3

        print(f"  standings: median {median(standings(server)[1] for _ in range(100)):.1f} ms")
        compare_moves(server, games)
        spectate(server, public, games)
        before, _ = standings(server)
        print(f"  peak memory: {server.megabytes('VmHWM'):.0f} MB")
    with sapeur(database) as server:
        after, milliseconds = standings(server)
        assert json.dumps(after) == json.dumps(before) and sum(row["finished"] for row in after) == ENTRANTS * BOARDS
        print(f"  standings after a restart: {milliseconds:.0f} ms")


if __name__ == "__main__":
    resource.setrlimit(resource.RLIMIT_NOFILE, (resource.getrlimit(resource.RLIMIT_NOFILE)[1],) * 2)
    if sys.argv[1:] != ["postgres"]:
        print("SQLite")
        with folder() as home:
            measure(home / "games.db")
    if sys.argv[1:] != ["sqlite"]:
        print("PostgreSQL")
        with postgres() as database:
            measure(url(database.port))
