"""Times whole commands, start-up included, on a usual board and on ones with 100 and 2,000 times the cells."""

import json
import os
import subprocess
import tempfile
import time
from pathlib import Path

SAPEUR = Path(__file__).resolve().parents[1] / "target/release/sapeur"
BOARDS = [(30, 16, 99), (255, 255, 10_000), (1000, 1000, 150_000)]


def run(arguments: str, text: bytes = b"") -> tuple[float, bytes]:
    """The best of three times in milliseconds, and the output."""
    times = []
    for _ in range(3):
        with tempfile.TemporaryDirectory() as home:
            began = time.perf_counter()
            command, environment = [str(SAPEUR), *arguments.split()], {**os.environ, "SAPEUR_DATA_DIR": home}
            output = subprocess.run(command, input=text, capture_output=True, check=True, env=environment).stdout
            times.append((time.perf_counter() - began) * 1e3)
    return min(times), output


def main() -> None:
    for width, height, mines in BOARDS:
        board = f"--width {width} --height {height} --mines {mines} --first-click opening --seed 1"
        times = {"generate": run(f"generate {board}")[0]}
        times["generate --no-guess"], layout = run(f"generate {board} --no-guess --format json")
        times["inspect"] = run("inspect - --json", layout)[0]
        times["analyze"], analysis = run("analyze - --json --hint", layout)
        assert json.loads(analysis)["hint"]["kind"] == "safe"
        times["play --plain"] = run(f"play {board} --plain", b"8 8\nhint\n")[0]
        if width <= 255:
            times["selfplay"] = run(f"selfplay {board} --games 1 --json")[0]
        print(f"{width}×{height}, ms:", ", ".join(f"{name} {ms:,.1f}" for name, ms in times.items()))


if __name__ == "__main__":
    main()
