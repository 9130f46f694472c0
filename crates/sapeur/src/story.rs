//! A review in words, for `sapeur review` and both kinds of `play`.

use sapeur_core::text::{Language, Phrase, Value};
use sapeur_core::{Metrics, Options, Replay, Score};
use sapeur_solver::{FullMetrics, FullReview, Grade, Hesitation, ReviewedMove};

use crate::board;

/// The whole game: who played it, how it ended, its metrics, its guesses and mistakes, and where the time went.
pub fn tell(review: &FullReview) -> String {
    let source = review.replay.as_ref().map_or(String::new(), source);
    let mut lines = vec![format!("{}{source}", board_name(review)), review.text.clone()];
    if let Some(FullMetrics { layout, play }) = review.metrics {
        let (Metrics { openings, islands, zini, .. }, Score { clicks, left_clicks, right_clicks, chords, .. }) =
            (layout, play);
        lines.push(score(play, layout.bbbv));
        lines.push(format!("Clicks {clicks}: left {left_clicks}, right {right_clicks}, chords {chords}."));
        lines.push(format!("Openings {openings}, islands {islands}, ZiNi {zini}."));
    }
    let at = |number: usize| format!("{:>9}  move {:<4}", seconds(review.moves[number].graded.elapsed_ms), number + 1);

    let notable = review.moves.iter().enumerate().filter(|(_, played)| is_notable(&played.graded));
    let notable: Vec<_> =
        notable.map(|(number, played)| format!("{} {}", at(number), verdict(&played.graded))).collect();
    if !notable.is_empty() {
        lines.push(format!("\nGuesses and mistakes\n{}", notable.join("\n")));
    }
    if review.moves.iter().any(|played| played.graded.grade == Some(Grade::ForcedGuess)) {
        lines.push(format!("The best guesses are those of the solver's player, version {}.", review.player_version));
    }
    lines.extend(review.survival.map(|chance| format!("\n{}", survival(chance))));

    let waits: Vec<_> =
        review.hesitations.iter().map(|wait| format!("{} {}", at(wait.before_move), waited(wait))).collect();
    if !waits.is_empty() {
        lines.push(format!("\nLongest hesitations\n{}", waits.join("\n")));
    }
    lines.join("\n") + "\n"
}

pub fn board_name(review: &FullReview) -> String {
    board::name(&Options::new(review.width, review.height, review.mines))
}

fn source(Replay { format, player, program, .. }: &Replay) -> String {
    let part = |words, name: &Option<String>| name.as_ref().map_or(String::new(), |name| format!("{words}{name}"));
    format!("{} ({} replay{})", part(", played by ", player), format.name(), part(" from ", program))
}

/// Whether a move is a guess or a mistake, or could not be graded.
pub fn is_notable(played: &ReviewedMove) -> bool {
    played.wrong_flag || played.grade.is_some() && played.probability != Some(0.0)
}

/// A move with its grade, its odds and what was better.
pub fn verdict(played: &ReviewedMove) -> String {
    let odds = played.probability.map_or(String::new(), |risk| format!(", with a risk of {}", Value::chance(risk)));
    let grade = match played.grade {
        None => String::new(),
        Some(Grade::FirstClick) if played.probability == Some(0.0) => ": the first click".into(),
        Some(Grade::FirstClick) => format!(": the first click{odds}"),
        Some(Grade::Safe) => ": provably safe".into(),
        Some(Grade::ForcedGuess) => format!(": a forced guess{odds}"),
        Some(Grade::NeedlessGuess) => format!(": a needless guess{odds}"),
        Some(Grade::Mine) => ": a provable mine".into(),
        Some(Grade::TooComplex) => ": too complex to grade".into(),
    };
    let place = played.cell.map_or(String::new(), |cell| format!(" at {cell}"));
    let verdict = sentence(format_args!("{}{place}{grade}", played.action));
    format!("{verdict} {}", Phrase::paragraph(&played.advice, Language::English)).trim_end().to_owned()
}

pub fn survival(chance: f64) -> String {
    format!("Chance of surviving all the guesses: {}.", Value::chance(chance))
}

pub fn waited(wait: &Hesitation) -> String {
    format!("Waited {}. {}", seconds(wait.waited_ms), wait.sentence)
}

/// The time, the speed and the efficiency.
pub fn score(score: Score, bbbv: usize) -> String {
    let speed = score.bbbv_per_second.map_or("-".into(), |speed| format!("{speed:.2}"));
    let (time, solved, efficiency) =
        (time(score.elapsed_ms, score.paused_ms), score.solved_bbbv, score.efficiency * 100.0);
    format!("Time {time}, 3BV {solved}/{bbbv}, 3BV/s {speed}, efficiency {efficiency:.0}%.")
}

/// A finished game's time, which says so if the game was paused.
pub fn time(elapsed_ms: u64, paused_ms: u64) -> String {
    match paused_ms {
        0 => seconds(elapsed_ms),
        _ => format!("{} (paused for {})", seconds(elapsed_ms), seconds(paused_ms)),
    }
}

pub fn seconds(milliseconds: u64) -> String {
    format!("{:.2} s", milliseconds as f64 / 1000.0)
}

/// A clause, such as an error, as a sentence.
pub fn sentence(clause: impl std::fmt::Display) -> String {
    let mut text = format!("{clause}.");
    text.get_mut(..1).into_iter().for_each(str::make_ascii_uppercase);
    text
}
