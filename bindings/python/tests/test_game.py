import copy
import doctest
import json
import pickle
import re
from pathlib import Path

import numpy as np
import pytest
import sapeur
from referee import seen_of

ROOT = Path(__file__).parents[3]
LAYOUT = ["*..", "...", "..*"]


def refused(code, call, *arguments, **options):
    with pytest.raises(sapeur.Error) as raised:
        call(*arguments, **options)
    assert raised.value.code == code, raised.value
    return raised.value


def test_the_manuals_examples_run(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    assert doctest.testmod(sapeur) == (0, 4)
    examples = re.findall(r"```python\n(.*?)```", (ROOT / "docs/python.md").read_text(), re.DOTALL)
    assert len(examples) > 3
    for example in examples:
        if "sb3_contrib" not in example:
            exec(example, {})


def test_moves_say_whether_they_were_made():
    game = sapeur.Game(layout=LAYOUT)
    assert (game.status, game.width, game.height, game.mines) == ("ready", 3, 3, 2)
    assert game.reveal(0, 1) and game.changes == [{"row": 0, "col": 1, "value": "1"}]
    assert not game.reveal(0, 1) and game.refusal("reveal", 0, 1) == "already_open"
    assert game.flag(0, 2) and game.chord(0, 1)
    assert (game.status, game.rows[0], game.review().ending) == ("lost", "X1W", "wrong_flag")
    assert game.undo() and game.unflag(0, 2) and (game.rows, game.assisted) == ([".1.", "...", "..."], True)
    assert game.pause() and game.paused and game.resume() and game.resign() and not game.reveal(1, 1)
    assert game.hint() is None
    assert "from 0 to 2" in str(refused("out_of_range", game.reveal, -1, 0))


def test_a_game_in_play_gives_no_mine_away():
    game = sapeur.Game(layout=LAYOUT, start=(0, 1))
    review = game.review()
    assert (review.ending, review.layout, review.metrics) == ("unfinished", None, None)
    assert "*" not in json.dumps([review, game.to_dict(), game.hint(), str(game), repr(game), game.rows])
    assert "●" not in game._repr_html_() and game.resign() and game._repr_html_().count("●") == 2


@pytest.mark.parametrize("language, word", [("en", "safe"), ("ru", "безопасн"), ("pt-BR", "segur")])
def test_hints_win_a_no_guess_game_in_any_language(language, word):
    game, texts = sapeur.Game("intermediate", no_guess=True, seed=np.uint64(2**64 - 1)), ""
    while hint := game.hint(language):
        assert game.analyze().probability[hint.row, hint.col] == 0 and game.reveal(hint["row"], hint["col"])
        texts += hint.text
    review = game.review()
    assert word in texts and (review.ending, review.moves[1].grade, review.moves[1].regret) == ("won", "safe", None)
    assert review.metrics.bbbv == sapeur.Board(review.layout).metrics().bbbv


@pytest.mark.parametrize("clone", [copy.copy, copy.deepcopy, lambda game: pickle.loads(pickle.dumps(game))])
def test_a_copy_goes_its_own_way_on_the_same_board(clone):
    for game in sapeur.Game("expert", start=(3, 3)), sapeur.Game("expert", no_guess=True, seed=1):
        twin, before = clone(game), game.rows
        assert twin.resign() and game.rows == before
        assert game.resign() and twin.rows == game.rows


def test_a_loaded_clock_goes_on_from_the_last_move_however_long_ago_that_was():
    game, times = sapeur.Game(layout=LAYOUT, start=(0, 1)), iter([1000, 3000])
    game.flag(0, 0)
    loaded = sapeur.Game.load(re.sub(r'"at_ms":\d+', lambda _: f'"at_ms":{next(times)}', game.save()))
    assert 2000 <= loaded.elapsed_ms < 86_400_000
    assert loaded.resign() and 2000 <= loaded.to_dict().elapsed_ms < 86_400_000


def test_results_and_errors_pickle():
    game = sapeur.Game("expert", seed=7, start=(8, 15), first_click="opening")
    error = refused("impossible", sapeur.analyze, ["8."], 1)
    hint, analysis, copied = pickle.loads(pickle.dumps([game.hint(), game.analyze(), error]))
    assert hint == game.hint() and analysis.safe == game.analyze().safe
    assert (str(copied), copied.code, copied.details.conflict) == (str(error), "impossible", [(0, 0)])


@pytest.mark.parametrize(
    "options, code, cause",
    [
        ({"preset": "hard"}, "invalid_field", "preset"),
        ({"width": 9, "height": 9}, "missing_field", "mines"),
        ({"width": -1, "height": 9, "mines": 1}, "invalid_field", "width"),
        ({"width": 5000, "height": 9, "mines": 1}, "out_of_range", "4096"),
        ({"preset": "expert", "mines": 10}, "conflicting_fields", "mines"),
        ({"width": 9, "height": 9, "mines": 70, "no_guess": True}, "too_dense", "at most"),
        ({"width": 3, "height": 3, "mines": 1, "first_click": "opening"}, "no_room_for_opening", "opening"),
        ({"seed": -1}, "invalid_seed", "18446744073709551615"),
        ({"layout": ["*.", "."]}, "invalid_field", "row 1"),
        ({"start": (9, 0)}, "out_of_range", "off the 9×9"),
    ],
)
def test_a_bad_game_names_its_cause(options, code, cause):
    assert cause in str(refused(code, sapeur.Game, **options))


def test_the_odds_are_the_known_ones():
    lines = (ROOT / "crates/sapeur-solver/tests/data/positions.jsonl").read_text().splitlines()
    known = [position for position in map(json.loads, lines) if "probability" in position]
    assert len(known) > 200
    for position in known:
        expected, rows, mines = np.array(position["probability"], float), position["rows"], position["mines"]
        analysis, narrow = sapeur.analyze(rows, mines=mines), sapeur.probabilities(seen_of(rows), mines=mines)
        assert (analysis.probability.dtype, narrow.dtype) == (np.float64, np.float32)
        np.testing.assert_allclose(analysis.probability, expected, atol=1e-9)
        np.testing.assert_allclose(narrow, expected, atol=1e-6)
        assert analysis.safe == [tuple(cell) for cell in np.argwhere(narrow == 0)]
        assert analysis.mines == [tuple(cell) for cell in np.argwhere(narrow == 1)]


def test_a_batch_of_any_layout_in_memory_gives_each_positions_odds():
    batch = next(sapeur.positions("intermediate", batch_size=300, seed=1))
    odds = batch.probability
    np.testing.assert_array_equal(sapeur.probabilities(batch.observation, 40, threads=3), odds)
    np.testing.assert_array_equal(sapeur.probabilities(batch.observation[::-7].astype(float), 40), odds[::-7])
    np.testing.assert_allclose(
        sapeur.probabilities(batch.observation.swapaxes(1, 2), 40), odds.swapaxes(1, 2), atol=1e-6
    )
    assert sapeur.probabilities(batch.observation[:0], 40).shape == (0, 16, 16)
    batch.observation[200, 0, 0] = 8
    assert str(refused("impossible", sapeur.probabilities, batch.observation, 40, threads=2)).startswith("Position 200")
    for wrong in [[[9, -1]], [[-2, -1]], [[257, -1]], [[0.5, -1]], [1, -1]]:
        refused("invalid_field", sapeur.probabilities, wrong, 1)


@pytest.mark.parametrize("format", ["text", "json", "mbf", "tatham", "link", "discord"])
def test_a_board_comes_back_from_its_file(format, tmp_path):
    board = sapeur.generate("beginner", no_guess=True, seed=3)
    (tmp_path / "board").write_bytes(board.write(format))
    assert sapeur.read(tmp_path / "board", kind="layout").layout == board.layout
    assert board.game().rows == sapeur.Game("beginner", no_guess=True, seed=3, start=(4, 4)).rows


def test_a_pasted_position_says_what_it_needs_and_what_was_assumed():
    pasted = "\ufeff. 1 x\r\n. 1 x\r\n1 1 x\r\nx x x\r\n"
    assert refused("unreadable_file", sapeur.parse, pasted).details.needs == "mines"
    position = sapeur.parse(pasted.encode("utf-16"), mines=2)
    assert position == sapeur.Position(["01.", "01.", "11.", "..."], 2) and "closed cell" in " ".join(position.notes)
    two = b"".join(sapeur.generate(seed=seed).write("json") for seed in (1, 2))
    assert sapeur.parse_all(two) == [sapeur.generate(seed=1), sapeur.generate(seed=2)]
    refused("unreadable_file", sapeur.parse, two)


def test_a_replay_or_a_save_is_reviewed(tmp_path):
    replay = "Width: 3\nHeight: 1\nMines: 1\nPlayer: <b>\nBoard:\n0*0\nEvents:\n"
    (tmp_path / "a").write_text(replay + "0.00 lc (8 8)\n0.00 lr (8 8)\n1.00 lc (40 8)\n1.50 lr (40 8)\n")
    review = sapeur.review(tmp_path / "a")
    assert (review.ending, review.metrics.elapsed_ms, review.replay.player) == ("won", 1500, "<b>")
    game = sapeur.Game(layout=LAYOUT, start=(0, 1))
    assert game.reveal(0, 0) and sapeur.review(game.save().encode(), "ru") == game.review("ru")
    refused("not_a_game", sapeur.review, b"*..")
    assert "`parse`" in str(refused("invalid_field", sapeur.analyze, "1.\n..", 1))


def test_effort_gives_each_candidates_chance_of_winning():
    hint = sapeur.hint(["1..", "...", "..."], 2, effort=1)
    best, *others = hint.guess.candidates
    assert (best.row, best.col, best.exact, best.win_chance) == (hint.row, hint.col, True, hint.guess.win_chance)
    assert others and all(other.win_chance <= best.win_chance for other in others)
    with pytest.raises(sapeur.Error, match="effort must be a whole number from 0 to 255"):
        sapeur.hint(["1.."], 1, effort=-1)


def test_self_play_is_what_following_hints_wins():
    def follow(seed):
        game = sapeur.Game("intermediate", seed=seed)
        while hint := game.hint():
            game.reveal(hint.row, hint.col)
        return game.status == "won"

    tally = sapeur.self_play(30, "intermediate", seed=5, threads=3)
    assert (tally.games, tally.wins) == (30, sum(map(follow, range(5, 35))))
    assert tally.interval95[0] < tally.win_rate < tally.interval95[1]
