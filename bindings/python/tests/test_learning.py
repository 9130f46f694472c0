"""Labelled positions, the text environment and the suite."""

import hashlib
import re

import gymnasium
import numpy as np
import pytest
import sapeur
from referee import is_simple, odds, rows_of, seen_of

TEXT_ID = "sapeur/MinesweeperText-v0"


def kind_of(seen, exact):
    return "simple" if is_simple(seen) else "hard" if np.nanmin(exact) == 0 else "guess"


def board_in(prompt):
    return [row.replace(" ", "") for row in re.findall(r"^row +\d+:(.*)$", prompt, re.MULTILINE)]


def test_positions_have_exact_odds_their_kind_and_a_best_move():
    batch = next(sapeur.positions(width=4, height=4, mines=3, batch_size=300, seed=0))
    assert set(batch.kind) == {"simple", "hard", "guess"}
    for seen, probability, best, kind in zip(*batch, strict=True):
        exact, hint = odds(seen, 3), sapeur.hint(rows_of(seen), 3)
        np.testing.assert_allclose(probability, exact, atol=1e-6)
        assert kind == kind_of(seen, exact)
        assert best == 4 * hint.row + hint.col if kind == "guess" else exact.flat[best] == 0


def test_a_filter_and_the_size_of_a_batch_leave_the_games_as_they_are():
    everything = next(sapeur.positions("expert", batch_size=2000, seed=3))
    wanted = everything.observation[everything.kind != "simple"]
    stream = sapeur.positions("expert", batch_size=7, kinds=["hard", "guess"], seed=3)
    np.testing.assert_array_equal(np.concatenate([next(stream).observation for _ in range(5)]), wanted[:35])
    guesses = everything.observation[everything.kind == "guess"]
    stream = sapeur.positions("expert", batch_size=len(guesses), kinds="guess", seed=3)
    np.testing.assert_array_equal(next(stream).observation, guesses)
    with pytest.raises(sapeur.Error, match="no such position"):
        next(sapeur.positions(no_guess=True, kinds="guess"))
    with pytest.raises(sapeur.Error, match="unknown variant"):
        sapeur.positions(kinds="easy")


@pytest.mark.parametrize(
    "reply, read",
    [
        *[
            (reply, (3, 4))
            for reply in [
                "row 3, col 4",
                "3 4",
                "3,4.",
                "Reveal (3, 4)",
                "\\boxed{3,4}",
                "R3C4",
                "board[3][4]",
                "**Row 3** and **Column 4**",
                'I pick {"col": 4, "row": 3}',
                "x=4, y=3",
                "(1, 1) has a chance of 0.5, 0.25 is less: row: 3\ncol: 4\n",
                "Answer: (3, 4), since (2, 2) is a 1",
                "I would flag (0, 0). Then I open (3, 4)\n1 1 2 1",
            ]
        ],
        *[(reply, "illegal") for reply in ["row 9, col 0", "-1, 2", "flag 3 4", "1" * 30 + " 2"]],
        *[(reply, "unreadable") for reply in ["", "row R, col C", "7", "1 2 3", "0.5, 0.3", "İ۳ ۴ \0"]],
    ],
)
def test_a_reply_is_read_as_people_would(reply, read):
    env = gymnasium.make(TEXT_ID)
    env.reset(seed=0)
    prompt, _, _, _, info = env.step(reply)
    assert (info["cell"] or info["grade"]) == read and prompt.startswith("Your last reply") == info["wasted"]


def test_the_text_environment_is_the_plain_one_in_words():
    text, plain = (
        gymnasium.make(id, preset="intermediate", solver_info=True) for id in (TEXT_ID, "sapeur/Minesweeper-v0")
    )
    (prompt, info), (seen, _), ended = text.reset(seed=4), plain.reset(seed=4), False
    while not ended:
        assert board_in(prompt) == rows_of(seen) and prompt in text.observation_space
        action = info["best_action"]
        prompt, reward, ended, _, info = text.step("row {}, col {}".format(*divmod(action, 16)))
        seen, *expected, expected_info = plain.step(action)
        assert [reward, ended, False, info["grade"]] == [*expected, expected_info["grade"]]
    text.reset()
    assert [text.step("pass")[1:3] for _ in range(3)] == [(0, False), (0, False), (-1, True)]


def test_version_1_of_the_suite_never_changes():
    problems = sapeur.suite.problems(1)
    assert [problem.kind for problem in problems] == ["simple", "hard", "guess"] * 100
    for problem in problems:
        assert problem.kind == kind_of(seen_of(problem.rows), sapeur.analyze(problem.rows, 10).probability)
    digest = hashlib.sha256("".join(problem.prompt for problem in problems).encode()).hexdigest()
    assert digest == "ed2159b2cb35f49c3a8374c3b5dd885c5c42a890f83c37ef57fe7c4a124d9894"


def test_a_report_sets_a_model_beside_a_random_player_and_the_solver():
    def safest(prompt):
        return "({}, {})".format(*divmod(np.nanargmin(sapeur.analyze(board_in(prompt), 10).probability), 9))

    best, mute = sapeur.suite.score(safest, threads=2), sapeur.suite.score(lambda prompt: None, limit=4)
    marks = best.marks("hard")
    assert marks["model"] == marks["solver"] == (1, 0) and best.marks()["model"].correct == 1
    exact = [sapeur.analyze(problem.rows, 10).probability for problem in sapeur.suite.problems()[1::3]]
    shares = [((each == 0).sum() / np.isfinite(each).sum(), np.nanmean(each)) for each in exact]
    assert marks["random"] == pytest.approx(np.mean(shares, axis=0))
    assert mute.marks()["model"] == (0, 1) and re.search(r"^all +4 +0\.0% .* 4 +0$", str(mute), re.MULTILINE)
