"""Servers, load on them from the same machine, and what the servers spend on it.

Nothing is tied to a core, unless a server is `pinned`: it then has core 0, and its load comes from core 1.
"""

import http.client
import json
import os
import re
import shutil
import signal
import socket
import subprocess
import tempfile
import time
from collections.abc import Iterable, Iterator
from contextlib import contextmanager, suppress
from dataclasses import dataclass, field
from pathlib import Path
from queue import SimpleQueue
from threading import Thread
from typing import Any

HERE = Path(__file__).resolve().parent
ROOT = HERE.parents[1]
SAPEUR = ROOT / "target/release/sapeur"
NOBODY = 65534


@dataclass
class Server:
    port: int
    pids: list[int]
    pinned: bool = False
    connection: http.client.HTTPConnection | None = field(default=None, repr=False)
    last_seconds: float = 0

    def call(self, path: str, body: object = None, method: str = "POST") -> Any:
        self.connection = self.connection or http.client.HTTPConnection("127.0.0.1", self.port)
        sent = body if body is None or isinstance(body, bytes) else json.dumps(body).encode()
        began = time.perf_counter()
        self.connection.request(method, path, sent)
        reply = self.connection.getresponse()
        data = reply.read()
        self.last_seconds = time.perf_counter() - began
        assert reply.status in (200, 201), (path, reply.status, data[:200])
        return json.loads(data) if reply.getheader("content-type") == "application/json" else data

    def timed(
        self, times: dict[str, list[float]], name: str, path: str, body: object = None, method: str = "POST"
    ) -> Any:
        """Calls, and notes under that name how long it took."""
        reply = self.call(path, body, method)
        times[name].append(self.last_seconds)
        return reply

    def cpu_seconds(self) -> float:
        """User and system time of the processes, with their threads and children."""
        return sum(map(cpu_ticks, self.pids)) / os.sysconf("SC_CLK_TCK")

    def megabytes(self, kind: str = "VmRSS") -> float:
        return int(find(kind + r":\s+(\d+)", Path(f"/proc/{self.pids[0]}/status").read_text())) * 1024 / 1e6


@dataclass
class Run:
    requests: int
    seconds: float
    cpu_seconds: float
    median_ms: float
    p99_ms: float

    @property
    def micros(self) -> float:
        return self.cpu_seconds / self.requests * 1e6

    def __str__(self) -> str:
        waits = f"median {self.median_ms:4.1f} ms  p99 {self.p99_ms:4.1f} ms"
        return f"{self.requests / self.seconds:8,.0f} req/s  {self.micros:5.1f} µs CPU  {waits}"


def find(pattern: str, text: str) -> str:
    match = re.search(pattern, text)
    assert match, (pattern, text)
    return match[1]


def cpu_ticks(pid: int) -> int:
    try:
        own = sum(map(int, Path(f"/proc/{pid}/stat").read_text().rsplit(")", 1)[1].split()[11:15]))
        return own + sum(
            cpu_ticks(int(child)) for child in Path(f"/proc/{pid}/task/{pid}/children").read_text().split()
        )
    except FileNotFoundError:
        return 0


def on_core(core: int, pinned: bool) -> list[str]:
    return ["taskset", "-c", str(core)] if pinned else []


def free_port() -> int:
    with socket.create_server(("127.0.0.1", 0)) as listener:
        return int(listener.getsockname()[1])


@contextmanager
def running(command: list[Any], port: int, stop: int = signal.SIGTERM, **options: Any) -> Iterator[Server]:
    with subprocess.Popen(command, stdout=subprocess.DEVNULL, **options) as process:
        try:
            while True:
                assert process.poll() is None, f"{command} did not start"
                with socket.socket() as probe:
                    if probe.connect_ex(("127.0.0.1", port)) == 0:
                        break
                time.sleep(0.05)
            yield Server(port, [process.pid])
        finally:
            process.send_signal(stop)


@contextmanager
def folder() -> Iterator[Path]:
    """A temporary folder on a real disk, which /tmp need not be."""
    with tempfile.TemporaryDirectory(dir="/var/tmp") as name:
        yield Path(name)


@contextmanager
def nginx() -> Iterator[Server]:
    """The floor: one process returning a constant the size of a 30×30 reply, with no log."""
    with folder() as home:
        port = free_port()
        temporary = "".join(f"{use}_temp_path {home};" for use in ("client_body", "proxy", "fastcgi", "uwsgi", "scgi"))
        site = f"server {{ listen 127.0.0.1:{port}; location / {{ return 200 '{'x' * 3780}'; }} }}"
        (home / "nginx.conf").write_text(
            f"daemon off; master_process off; pid {home}/pid; events {{}}"
            f"http {{ access_log off; keepalive_requests 100000000; {temporary} {site} }}"
        )
        program = shutil.which("nginx") or "/usr/sbin/nginx"
        with running([program, "-e", "stderr", "-c", home / "nginx.conf"], port) as server:
            yield server


@contextmanager
def sapeur(database: object, *options: str, pinned: bool = False) -> Iterator[Server]:
    port = free_port()
    command = [SAPEUR, "serve", "--listen", f"127.0.0.1:{port}", "--database", str(database), "--log-level", "warn"]
    with running([*on_core(0, pinned), *command, *options], port) as server:
        server.pinned = pinned
        # The port is taken before the database is open.
        server.call("/health", method="GET")
        yield server


@contextmanager
def on_sqlite(pinned: bool = False) -> Iterator[Server]:
    with folder() as home, sapeur(home / "games.db", pinned=pinned) as server:
        yield server


@contextmanager
def postgres(*settings: str) -> Iterator[Server]:
    """A new PostgreSQL with its default settings, but for those given."""
    programs = max(Path("/usr/lib/postgresql").glob("*/bin"))
    with folder() as home:
        options: dict[str, Any] = {"cwd": home, "stderr": subprocess.DEVNULL}
        if os.geteuid() == 0:
            os.chown(home, NOBODY, NOBODY)
            options["user"] = NOBODY
        subprocess.run([programs / "initdb", "-U", "sapeur", "data"], check=True, stdout=subprocess.DEVNULL, **options)
        port = free_port()
        command = [
            programs / "postgres",
            "-D",
            "data",
            "-p",
            str(port),
            "-k",
            "",
            *(f"--{setting}" for setting in settings),
        ]
        with running(command, port, signal.SIGINT, **options) as database:
            while subprocess.run(
                [programs / "pg_isready", "-qh", "127.0.0.1", "-p", str(port)], check=False
            ).returncode:
                time.sleep(0.05)
            yield database


def url(port: int) -> str:
    return f"postgres://sapeur@127.0.0.1:{port}/postgres"


@contextmanager
def on_postgres(*settings: str, delay_seconds: float = 0) -> Iterator[Server]:
    """Sapeur and PostgreSQL, counted together. What passes between them takes that long each way."""
    with (
        postgres(*settings) as database,
        sapeur(url(delayed(database.port, delay_seconds) if delay_seconds else database.port)) as server,
    ):
        server.pids += database.pids
        yield server


def delayed(port: int, seconds: float) -> int:
    """A port that leads to that one, where bytes take so long each way."""
    listener = socket.create_server(("127.0.0.1", 0))

    def receive(source: socket.socket, wire: SimpleQueue[tuple[float, bytes]]) -> None:
        with suppress(OSError):
            while data := source.recv(1 << 16):
                wire.put((time.monotonic() + seconds, data))
        wire.put((0, b""))

    def deliver(target: socket.socket, wire: SimpleQueue[tuple[float, bytes]]) -> None:
        target.setsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY, 1)
        with suppress(OSError):
            for due, data in iter(wire.get, (0, b"")):
                time.sleep(max(0, due - time.monotonic()))
                target.sendall(data)
            target.shutdown(socket.SHUT_WR)

    def accept() -> None:
        while True:
            ends = listener.accept()[0], socket.create_connection(("127.0.0.1", port))
            for source, target in (ends, ends[::-1]):
                wire: SimpleQueue[tuple[float, bytes]] = SimpleQueue()
                Thread(target=receive, args=(source, wire), daemon=True).start()
                Thread(target=deliver, args=(target, wire), daemon=True).start()

    Thread(target=accept, daemon=True).start()
    return int(listener.getsockname()[1])


def wrk(server: Server, script: str, seconds: int, *arguments: object) -> Run:
    """Runs a script on 64 connections, for that long or until it prints "finished". Every reply must be a success."""
    command = [*on_core(1, server.pinned), "wrk", "-t1", "-c64", f"-d{seconds}s", "--latency", "--timeout", "30s"]
    command += ["-s", str(HERE / script), f"http://127.0.0.1:{server.port}", *map(str, arguments)]
    cpu, report, server.connection = server.cpu_seconds(), "", None
    with subprocess.Popen(["stdbuf", "-oL", *command], stdout=subprocess.PIPE, text=True) as process:
        assert process.stdout
        for line in process.stdout:
            report += line
            if line.startswith("Running"):
                began = time.perf_counter()
            elif line.startswith("finished") or (line.strip().startswith("Thread Stats") and "finished" not in report):
                took, cpu = time.perf_counter() - began, server.cpu_seconds() - cpu
                if line.startswith("finished"):
                    process.send_signal(signal.SIGINT)
    assert "Non-2xx" not in report and "Socket errors" not in report, report

    def milliseconds(percentile: int) -> float:
        number, unit = (find(rf"\n\s+{percentile}%\s+{part}", report) for part in (r"([\d.]+)", r"[\d.]+(\w+)"))
        return float(number) * {"us": 1e-3, "ms": 1, "s": 1e3}[unit]

    return Run(int(find(r"(\d+) requests in", report)), took, cpu, milliseconds(50), milliseconds(99))


def replay(server: Server, requests: Iterable[tuple[str, object]]) -> Run:
    """Posts each body to its path once, in order."""
    with tempfile.NamedTemporaryFile("w") as file:
        file.writelines(f"{path} {json.dumps(body, separators=(',', ':'))}\n" for path, body in requests)
        file.flush()
        return wrk(server, "replay.lua", 600, file.name)
