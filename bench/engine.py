"""Times sapeur-core beside the ms-toollib wheel, in one run. Needs `pip install ms-toollib`.

The wheel's times include turning Python lists into Rust vectors and back.
"""

import json
import subprocess
import time
from collections.abc import Callable, Sequence
from pathlib import Path

import ms_toollib as peer

Grid = list[list[int]]
CLOSED = 10
MINE = -1


def microseconds(job: Callable[..., object], inputs: Sequence[tuple[object, ...]], rounds: int = 3) -> float:
    """The mean time of the job over the inputs, in the best round."""
    best = float("inf")
    for _ in range(rounds):
        start = time.perf_counter()
        for arguments in inputs:
            job(*arguments)
        best = min(best, time.perf_counter() - start)
    return best * 1e6 / len(inputs)


def closed(board: Grid) -> Grid:
    return [[CLOSED] * len(row) for row in board]


def safe_cells(board: Grid) -> list[tuple[int, int]]:
    return [(y, x) for y, row in enumerate(board) for x, cell in enumerate(row) if cell != MINE]


def time_peer() -> dict[str, float]:
    experts = [peer.laymine(16, 30, 99, 0, 0) for _ in range(2000)]
    sparse = peer.laymine_op(1000, 1000, 10_000, 0, 0)
    games = [(board, closed(board), safe_cells(board)) for board in experts]
    return {
        "generate expert": microseconds(peer.laymine, [(16, 30, 99, 0, 0)] * 2000),
        "reveal all of expert": microseconds(peer.refresh_board, games),
        "3BV of expert": microseconds(peer.cal_bbbv, [(board,) for board in experts]),
        "ZiNi of expert": microseconds(peer.cal_zini, [(board,) for board in experts[:200]]),
        "ZiNi of 100x100": microseconds(peer.cal_zini, [(peer.laymine(100, 100, 2000, 0, 0),)]),
        "flood 1000x1000": microseconds(peer.refresh_board, [(sparse, closed(sparse), [(0, 0)])]),
    }


def time_sapeur() -> dict[str, float]:
    command = ["cargo", "bench", "--quiet", "--package", "sapeur-core", "--bench", "engine"]
    output = subprocess.run(command, cwd=Path(__file__).parent, stdout=subprocess.PIPE, text=True, check=True).stdout
    return {result["job"]: result["us"] for result in map(json.loads, output.splitlines())}


def main() -> None:
    ours, theirs = time_sapeur(), time_peer()
    print(f"{'job':34}{'Sapeur, µs':>12}{'ms-toollib, µs':>16}{'ratio':>9}")
    for job, time_taken in ours.items():
        beside = f"{theirs[job]:16,.2f}{theirs[job] / time_taken:8.1f}×" if job in theirs else ""
        print(f"{job:34}{time_taken:12,.2f}{beside}")


if __name__ == "__main__":
    main()
