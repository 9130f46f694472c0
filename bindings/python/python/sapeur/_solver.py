"""The solver's calls that need no game."""

from collections.abc import Iterable, Iterator, Sequence
from functools import cached_property
from itertools import repeat
from typing import Any, NamedTuple, cast

import numpy as np
from numpy.typing import ArrayLike, NDArray

from . import _native
from ._values import MOST_THREADS, Cell, Error, Hint, Kind, Language, Preset, Tally, decode, encode, request, within


class Analysis:
    """Everything that follows from a position, given that all the layouts that fit it are equally likely."""

    probability: NDArray[np.float64]
    """Each cell's chance of being a mine, as (height, width). It is NaN where open, and 0 or 1 only when certain."""

    def __init__(self, found: _native.Analysis) -> None:
        self._found = found
        self.probability = found.probability

    @cached_property
    def _cells(self) -> list[list[Cell]]:
        return [list(map(Cell._make, cells)) for cells in self._found.cells()]

    @property
    def safe(self) -> list[Cell]:
        """The closed cells that are safe in every layout."""
        return self._cells[0]

    @property
    def mines(self) -> list[Cell]:
        """The cells that are mines in every layout."""
        return self._cells[1]

    @property
    def wrong_flags(self) -> list[Cell]:
        """The safe cells that carry a flag."""
        return self._cells[2]

    def __getstate__(self) -> dict[str, Any]:
        return {"probability": self.probability, "_cells": self._cells}

    def __repr__(self) -> str:
        return f"<sapeur.Analysis: {len(self.safe)} safe, {len(self.mines)} mines>"


def analyze(rows: Sequence[str], mines: int, *, trust_flags: bool = False) -> Analysis:
    """The exact odds of a position: rows of `.` for a closed cell, `F` for a flag and digits, and the mine total.

    Flags count as closed cells unless `trust_flags`. An `impossible` or `too_complex` position raises `Error`.
    """
    return Analysis(_native.analyze(rows, mines, trust_flags))


def hint(
    rows: Sequence[str], mines: int, *, trust_flags: bool = False, effort: int = 0, language: Language = "en"
) -> Hint | None:
    """For the same: a safe cell with its proof, or else the best guess. A finished position has none.

    Each unit of `effort` spends about a second on a guess, which then has `candidates` with their chances of winning.
    """
    effort = within("effort", effort, 0, 255)
    return cast("Hint | None", decode(_native.hint(rows, mines, trust_flags, effort, language)))


def probabilities(observations: ArrayLike, mines: int, *, threads: int = 1) -> NDArray[np.float32]:
    """The exact odds of observations, whose last two axes are (height, width), with -1 for a closed cell.

    The result has their shape. It is NaN where open, and 0 or 1 only when certain.
    """
    given = np.asarray(observations)
    narrow = np.ascontiguousarray(given, dtype=np.int8)
    if given.ndim < 2 or 0 in given.shape[-2:]:
        raise Error(f"observations is not valid: it needs a height and a width, but its shape is {given.shape}.")
    if given.dtype != np.int8 and not np.array_equal(given, narrow):
        raise Error("observations is not valid: a cell must be from -1 to 8.")
    batch = narrow.reshape(-1, *given.shape[-2:])
    return _native.probabilities(batch, mines, within("threads", threads, 1, MOST_THREADS)).reshape(given.shape)


def self_play(games: int, preset: Preset | None = None, *, seed: int = 0, threads: int = 1, **options: Any) -> Tally:
    """How often the solver wins, with the options of a `Game`. The games' seeds count up from `seed`."""
    games, threads = within("games", games, 1, 2**62), within("threads", threads, 1, MOST_THREADS)
    return cast(Tally, decode(_native.self_play(request(preset=preset, seed=seed, **options), games, threads)))


class Examples(NamedTuple):
    """A batch of positions with their labels."""

    observation: NDArray[np.int8]
    """(n, height, width): -1 for a closed cell, or else its number."""
    probability: NDArray[np.float32]
    """(n, height, width): each cell's exact chance of being a mine; NaN where open."""
    best_action: NDArray[np.int64]
    """(n,): `row * width + col` of the cell that the solver opened."""
    kind: NDArray[np.str_]
    """(n,): `simple`, `hard` or `guess`."""


def positions(
    preset: Preset | None = None,
    *,
    batch_size: int = 1024,
    kinds: Kind | Iterable[Kind] = ("simple", "hard", "guess"),
    **options: Any,
) -> Iterator[Examples]:
    """Endless batches of the positions that the solver meets in its own games, with the options of a `Game`.

    In a `simple` position, numbers taken one at a time prove a cell safe. In a `hard` one it takes several together or
    the mine total. In a `guess` no cell is provably safe. They come in the order of play.
    """
    stream = _native.Positions(
        request(preset=preset, **options), encode([kinds] if isinstance(kinds, str) else [*kinds])
    )
    batches = map(stream.take, repeat(within("batch_size", batch_size, 1, 2**31)))
    return (Examples(observation, odds, best, np.array(kind)) for observation, odds, best, kind in batches)
