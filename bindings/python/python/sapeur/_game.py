from collections.abc import Sequence
from typing import Any, Literal, cast

from . import _native
from ._drawing import html
from ._solver import Analysis
from ._values import Change, FirstClick, Hint, Language, Preset, Record, Review, Status, decode, request

Action = Literal["reveal", "flag", "unflag", "chord", "pause", "resume", "resign"]


class Game:
    """One game. A cell is a row and a column, counted from 0.

    Give a `preset`; or `width`, `height` and `mines`; or a `layout`, which is rows of `*` and `.`. With none it is a
    beginner game. The first click is `safe` unless `first_click` says otherwise. With `no_guess`, logic alone clears
    the board. The same `seed`, options and first cell give the same board. `start` is a cell to open at once.

    A move returns whether the rules allowed it. A cell off the board raises `Error`.
    """

    __slots__ = ("_game",)

    def __init__(
        self,
        preset: Preset | None = None,
        *,
        width: int | None = None,
        height: int | None = None,
        mines: int | None = None,
        first_click: FirstClick | None = None,
        no_guess: bool = False,
        seed: int | None = None,
        layout: Sequence[str] | None = None,
        start: Sequence[int] | None = None,
    ) -> None:
        board = {"preset": preset, "width": width, "height": height, "mines": mines, "layout": layout}
        self._game = _native.Game(request(**board, first_click=first_click, no_guess=no_guess, seed=seed, start=start))

    def reveal(self, row: int, col: int) -> bool:
        """Opens a closed cell that has no flag."""
        return self._game.play("reveal", row, col)

    def flag(self, row: int, col: int) -> bool:
        """Puts a flag on a closed cell."""
        return self._game.play("flag", row, col)

    def unflag(self, row: int, col: int) -> bool:
        """Takes a flag off."""
        return self._game.play("unflag", row, col)

    def chord(self, row: int, col: int) -> bool:
        """Opens the other neighbours of a number that has all its flags."""
        return self._game.play("chord", row, col)

    def pause(self) -> bool:
        """Stops the clock until the next move."""
        return self._game.play("pause", 0, 0)

    def resume(self) -> bool:
        """Ends a pause."""
        return self._game.play("resume", 0, 0)

    def resign(self) -> bool:
        """Gives up. The game is lost."""
        return self._game.play("resign", 0, 0)

    def undo(self) -> bool:
        """Takes back the last move on the board, even a losing one. The mines stay, and the game counts as assisted."""
        return self._game.undo()

    def refusal(self, action: Action, row: int = 0, col: int = 0) -> str | None:
        """Why the rules would refuse that move, such as `already_open`, or None if they would not."""
        return cast("str | None", decode(self._game.refusal(action, row, col)))

    def hint(self, language: Language = "en") -> Hint | None:
        """A safe cell with its proof, or else the best guess; None after the end. The game then counts as assisted."""
        return cast("Hint | None", decode(self._game.hint(language)))

    def analyze(self) -> Analysis:
        """The exact odds, under the game's first-click rule. The game then counts as assisted, unless it is over."""
        return Analysis(self._game.analysis())

    def review(self, language: Language = "en") -> Review:
        """Every move so far with its grade. The game then counts as assisted, unless it is over."""
        return cast(Review, decode(self._game.review(language)))

    @property
    def status(self) -> Status:
        """`ready`, `playing`, `won` or `lost`."""
        return cast(Status, self._game.status())

    @property
    def rows(self) -> list[str]:
        """`.` is closed, `F` flagged and a digit open. After the end `*` is a mine, `M` a flagged one, `X` an opened
        one and `W` a wrong flag."""
        return self._game.rows().split("\n")

    @property
    def changes(self) -> list[Change]:
        """The cells that the last move that stands has changed."""
        return cast("list[Change]", decode(self._game.changes()))

    @property
    def width(self) -> int:
        """The number of columns."""
        return self._game.board()[1]

    @property
    def height(self) -> int:
        """The number of rows."""
        return self._game.board()[0]

    @property
    def mines(self) -> int:
        """The number of mines on the whole board."""
        return self._game.board()[2]

    @property
    def elapsed_ms(self) -> int:
        """The clock, which runs from the first reveal to the end, except during pauses."""
        return self._game.elapsed_ms()

    @property
    def paused(self) -> bool:
        """Whether the last move was a pause."""
        return self._game.paused()

    @property
    def assisted(self) -> bool:
        """Whether the player has had help, or taken a move back."""
        return self._game.assisted()

    def to_dict(self) -> Record:
        """All that the player may know, as the game API shows a game."""
        return Record(decode(self._game.json()), rows=self.rows)

    def save(self) -> str:
        """The whole game as text. Like a pickle, it holds the mines."""
        return self._game.save()

    @classmethod
    def load(cls, saved: str) -> "Game":
        """The game that `save` wrote, here or in any other part of Sapeur. Its clock goes on from its last move."""
        return cls._around(_native.Game.load(saved))

    @classmethod
    def _around(cls, native: _native.Game) -> "Game":
        game = cls.__new__(cls)
        game._game = native
        return game

    def copy(self) -> "Game":
        """A game that goes its own way from here."""
        return self._around(self._game.copy())

    __copy__ = copy

    def __deepcopy__(self, memo: dict[int, Any]) -> "Game":
        return self.copy()

    def __reduce__(self) -> tuple[Any, ...]:
        return self.load, (self.save(),)

    def __str__(self) -> str:
        return self._game.print().rstrip("\n")

    def __repr__(self) -> str:
        return f"<sapeur.Game {self.width}×{self.height}/{self.mines}, {self.status}>"

    def _repr_html_(self) -> str | None:
        return html(self.rows)
