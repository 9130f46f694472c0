"""Runs the manual's shell examples against target/debug/sapeur, and checks its links.

A page's `sh` and `console` blocks run in order in one shell, beside a server of the page's own that stands in for the
one on port 8080. Every command must succeed, unless a `console` block shows its output. That is then compared instead:
`…` matches anything, and JSON may be spaced and wrapped freely.

A block that cannot be run has `<!-- not run: REASON -->` on the line above it.
"""

import os
import re
import signal
import subprocess
import tempfile
from contextlib import contextmanager, suppress
from pathlib import Path
from typing import NamedTuple

import pytest

ROOT = Path(__file__).parents[2]
PAGES = sorted([*ROOT.glob("*.md"), *ROOT.glob("docs/*.md"), *ROOT.glob("bindings/*/README.md")])
BLOCK = re.compile(r"^(<!-- not run: \S.* -->\n)? *```(\w*)\n((?s:.*?))^ *```$", re.MULTILINE)
SHELL, DATA = {"sh", "console"}, {"text", "json"}
# The pages whose programs other suites run: the doctests, and the tests of the two packages.
DOCTESTED = [
    source.parent / page
    for source in ROOT.glob("crates/*/src/lib.rs")
    for page in re.findall(r'doc = include_str!\("(.*)"\)', source.read_text())
]
RUN_ELSEWHERE = {
    "rust": DOCTESTED,
    "python": [ROOT / "docs/python.md"],
    "js": [ROOT / "docs/javascript.md"],
    "html": [ROOT / "bindings/javascript/example.html"],
}
# An HTTP error is a failure, and a server is left running once it has said where it listens.
PRELUDE = """
set -euo pipefail
curl() { command curl --fail-with-body "$@"; }
sapeur() { if [ "$1" = serve ]; then read -r < <(command sapeur "$@"); else command sapeur "$@"; fi; }
"""

each_page = pytest.mark.parametrize("page", PAGES, ids=lambda page: str(page.relative_to(ROOT)))


class Step(NamedTuple):
    command: str
    shown: str | None


def blocks(text):
    return [(language, code) for not_run, language, code in BLOCK.findall(text) if not not_run]


def steps(text):
    for language, code in blocks(text):
        if language == "sh":
            yield Step(code, None)
        elif language == "console":
            before, *prompts = re.split(r"^\$ ", code, flags=re.MULTILINE)
            assert not before, f"a console block starts with '$ ':\n{code}"
            for prompt in prompts:
                # A command goes on past the end of a line inside single quotes.
                yield Step(*re.fullmatch(r"((?:[^'\n]|'[^']*')*)\n(.*)", prompt, re.DOTALL).groups())


def matches(shown, output):
    if shown.startswith("{"):
        shown, output = re.sub(r"\s", "", shown), re.sub(r"\s", "", output)
    pattern = ".*".join(map(re.escape, shown.rstrip().split("…")))
    return re.fullmatch(pattern, output.rstrip(), re.DOTALL)


@contextmanager
def started(command, home):
    """A process of a new user's in that folder. It ends with everything that it has started."""
    environment = {
        "CARGO_HOME": Path.home() / ".cargo",
        "RUSTUP_HOME": Path.home() / ".rustup",
        **{name: value for name, value in os.environ.items() if not name.startswith(("SAPEUR_", "XDG_", "CLICOLOR"))},
        "HOME": home,
        "PATH": f"{ROOT / 'target/debug'}:{os.environ['PATH']}",
        "SAPEUR_LISTEN": "127.0.0.1:0",
    }
    pipes = {"stdin": subprocess.DEVNULL, "stdout": subprocess.PIPE, "text": True}
    with subprocess.Popen(command, cwd=home, env=environment, start_new_session=True, **pipes) as process:
        try:
            yield process
        finally:
            with suppress(ProcessLookupError):
                os.killpg(process.pid, signal.SIGKILL)


def run_examples(text):
    if not (todo := list(steps(text))):
        return
    # Inside the checkout, so that cargo finds the workspace.
    with tempfile.TemporaryDirectory(dir=ROOT / "target") as folder:
        home = Path(folder)
        for name in ["docs", "examples"]:
            (home / name).symlink_to(ROOT / name)
        with started(["sapeur", "serve"], home) as server:
            address = server.stdout.readline().split("http://")[1].strip()
            script = PRELUDE + "".join(
                f"{{ {step.command}\n}} >.{number}.out 2>&1 {'|| true' if step.shown else ''}\ntouch .{number}.done\n"
                for number, step in enumerate(todo)
            )
            script = re.sub(r"(localhost|127\.0\.0\.1):8080", address, script)
            with started(["bash", "-c", script], home) as shell:
                shell.wait(timeout=90)
        for number, (command, shown) in enumerate(todo):
            path = home / f".{number}.out"
            output = path.read_text(errors="replace") if path.exists() else "(the shell could not read it)"
            assert (home / f".{number}.done").exists(), f"this failed:\n{command}\n{output}"
            assert shown is None or matches(shown, output), f"{command}\nprinted:\n{output}\nnot:\n{shown}"


@each_page
def test_its_shell_examples_run(page):
    run_examples(page.read_text())


@pytest.mark.parametrize(
    "example",
    [
        "```sh\nsapeur generate --colour | cat\n```",
        '```sh\ncurl -s localhost:8080/api/v1/games -d \'{"preset": "easy"}\'\n```',
        "```sh\nsapeur serve --retain never\n```",
        "```sh\necho 'unclosed\n```",
        "```console\n$ ID=$(curl -s localhost:8080/api/old)\n```",
        "```console\n$ sapeur --version\nsapeur … beta\n```",
        '```console\n$ curl -s localhost:8080/api/new -d {}\n{"error": "…", "code": "wrong_type"}\n```',
    ],
)
def test_a_broken_example_fails(example):
    with pytest.raises(AssertionError):
        run_examples(example)


@each_page
def test_its_other_programs_are_run_by_their_own_suites(page):
    for language, code in blocks(page.read_text()):
        if language not in SHELL | DATA:
            assert any(code in other.read_text() for other in RUN_ELSEWHERE.get(language, [])), f"nothing runs:\n{code}"


@each_page
def test_its_links_lead_somewhere(page):
    for path, anchor in re.findall(r"\]\((?!https?:)([^)#]*)#?([^)]*)\)", BLOCK.sub("", page.read_text())):
        target = page.parent / path if path else page
        assert target.exists(), path
        if anchor:
            headings = re.findall(r"^#+ (.*)", BLOCK.sub("", target.read_text()), re.MULTILINE)
            assert anchor in [re.sub(r"[^\w -]", "", heading).lower().replace(" ", "-") for heading in headings], path
