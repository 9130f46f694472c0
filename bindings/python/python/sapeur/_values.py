"""The values that calls take and give. They have the shapes of the game API's JSON."""

import json
import operator
from collections.abc import Sequence
from typing import Any, Literal, NamedTuple, TypeAlias

import numpy as np

Preset: TypeAlias = Literal["beginner", "intermediate", "expert"]
FirstClick: TypeAlias = Literal["any", "safe", "opening"]
Status: TypeAlias = Literal["ready", "playing", "won", "lost"]
Language: TypeAlias = Literal["en", "ru", "pt"]
Kind: TypeAlias = Literal["simple", "hard", "guess"]

MOST_THREADS = 256


class Cell(NamedTuple):
    """A place on a board, counted from 0 at the top left."""

    row: int
    col: int


class Record(dict[str, Any]):
    """A dictionary whose keys can also be read as attributes. An attribute that its class names is None if absent."""

    def __getattr__(self, name: str) -> Any:
        if name in self or any(name in getattr(kind, "__annotations__", ()) for kind in type(self).__mro__):
            return self.get(name)
        raise AttributeError(name)


class Change(Record):
    """A cell, and the character that it now has in `rows`."""

    row: int
    col: int
    value: str


class Hint(Record):
    """A cell to open, and why."""

    kind: Literal["safe", "guess"]
    row: int
    col: int
    probability: float
    text: str
    flagged: bool
    because: list[Cell]
    mines: list[Cell]
    highlight: Record
    steps: list[Record]
    guess: Record | None


class ReviewedMove(Record):
    """A move, with its grade if it opened anything, and a better cell if there was one."""

    action: str
    row: int | None
    col: int | None
    elapsed_ms: int
    grade: str | None
    probability: float | None
    best: Record | None
    regret: float | None
    wrong_flag: bool | None
    changes: list[Change]


class Metrics(Record):
    """How much work a layout is. A review's metrics also have the score."""

    bbbv: int
    openings: int
    islands: int
    zini: int


class Review(Record):
    """A game, move by move. `layout` and `metrics` are None until it is over."""

    status: Status
    ending: str
    text: str
    moves: list[ReviewedMove]
    layout: list[str] | None
    start: Cell | None
    metrics: Metrics | None
    loss: Record | None
    survival: float | None
    hesitations: list[Record]
    player_version: int
    replay: Record | None


class Tally(Record):
    """A count of wins, with Wilson's 95% interval for the rate."""

    games: int
    wins: int
    win_rate: float
    interval95: list[float]


class Error(ValueError):
    """Whatever Sapeur refuses. `code` is the game API's name for the cause.

    `details` has the numbers in `conflict` for `impossible`, the cells proved `safe` and `mines` for `too_complex`, and
    for `unreadable_file` the argument that it `needs`, if one would help. In a batch, `index` is the position at fault.
    """

    __module__ = "sapeur"

    def __init__(self, sentence: str, code: str = "invalid_field", details: Record | None = None) -> None:
        super().__init__(sentence)
        self.code = code
        self.details = details or Record()
        self.index: int | None = None

    def __str__(self) -> str:
        return super().__str__() if self.index is None else f"Position {self.index}: {super().__str__()}"


def error_of(failure: str) -> Error:
    """The native part raises what this gives."""
    code, sentence, details = decode(failure)
    return Error(sentence, code, details)


# A key that only objects of that kind have.
_KINDS: dict[str, type[Record]] = {
    "highlight": Hint,
    "ending": Review,
    "action": ReviewedMove,
    "zini": Metrics,
    "win_rate": Tally,
}


def _typed(fields: dict[str, Any]) -> Cell | Record:
    if "row" in fields and len(fields) == 2:
        return Cell(fields["row"], fields["col"])
    if "value" in fields and len(fields) == 3:
        return Change(fields)
    for key, kind in _KINDS.items():
        if key in fields:
            return kind(fields)
    return Record(fields)


def _plain(value: object) -> object:
    if isinstance(value, np.generic | np.ndarray):
        return value.tolist()
    raise TypeError(f"Sapeur takes no {type(value).__name__} here")


decode = json.JSONDecoder(object_hook=_typed).decode
encode = json.JSONEncoder(default=_plain).encode


def request(*, seed: int | None = None, start: Sequence[int] | None = None, **fields: object) -> str:
    """The JSON that asks for a board."""
    cell = None if start is None else Cell(*start)._asdict()
    return encode({**fields, "seed": None if seed is None else str(seed), "start": cell})


def within(name: str, number: int, least: int, most: int) -> int:
    """The number, if it is a whole one in that range."""
    if not least <= operator.index(number) <= most:
        raise Error(f"{name} must be a whole number from {least} to {most}.", "out_of_range")
    return operator.index(number)
