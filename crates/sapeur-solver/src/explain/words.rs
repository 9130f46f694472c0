//! The sentences of a hint, chosen by its structured reason. A count also says where it differs from the flags.

use sapeur_core::text::{Mark, Phrase, Value, hints};
use sapeur_core::{Cell, Tile, View};

use super::{Number, Pattern, PatternName, Rule, Step};
use crate::{Guess, Why};

pub(super) fn proof(view: &View, steps: &[Step], cell: Cell, flagged: bool) -> Vec<Phrase> {
    let mut sentences = Vec::new();
    for (index, step) in steps.iter().enumerate() {
        sentences.extend(step.pattern.iter().flat_map(pattern));
        sentences.extend(step.mines_left.into_iter().flat_map(|left| tally(view, &steps[..index], left)));
        sentences.extend(premise(step));
        sentences.extend(conclusion(step, Mark::Safe.on(cell)));
    }
    sentences.extend(flagged.then(hints::flag_wrong));
    sentences
}

fn pattern(Pattern { name, reduced, numbers }: &Pattern) -> impl Iterator<Item = Phrase> {
    let (numbers, digits) = (names(numbers), name.digits());
    let naming = if *reduced { hints::pattern_reduced(numbers, digits) } else { hints::pattern(numbers, digits) };
    let lesson = match name {
        PatternName::OneTwoOne => Some(hints::pattern_outer()),
        PatternName::OneTwoTwoOne => Some(hints::pattern_inner()),
        PatternName::OneOne | PatternName::OneTwo => None,
    };
    [naming].into_iter().chain(lesson)
}

/// How many mines are left after those steps, and why the player's counter may say otherwise.
fn tally(view: &View, before: &[Step], left: usize) -> impl Iterator<Item = Phrase> {
    let found = super::steps::mines_in(before);
    let unflagged = found.iter().filter(|&&mine| view.tile(mine) == Some(Tile::Closed)).count();
    let flags = view.tiles().filter(|&(cell, tile)| tile == Tile::Flagged && found.binary_search(&cell).is_err());
    let unproved = Vec::from_iter(flags.map(|(cell, _)| cell));
    let sentences = [
        Some(match (found.len(), left) {
            (0, _) => hints::count_all(left),
            (found, 0) => hints::count_done(found),
            (found, _) => hints::count_left(found, view.mines(), left),
        }),
        (unflagged > 0 && view.flags() > 0).then(|| hints::count_unflagged(unflagged)),
        (!unproved.is_empty())
            .then(|| hints::count_unproved(unproved.len(), Value::list(unproved.into_iter().map(Value::from)))),
    ];
    sentences.into_iter().flatten()
}

/// The numbers of a step that has too many to name in its conclusion.
fn premise(step: &Step) -> Option<Phrase> {
    match (step.rule, step.needed, step.numbers.as_slice()) {
        (_, _, []) => None,
        (_, Some(_), [number]) => Some(hints::number_needs(name(number), needs(number))),
        (_, Some(needed), numbers) => Some(hints::numbers_need(names(numbers), needed)),
        (Rule::Group | Rule::Total, None, numbers) => Some(hints::together(names(numbers))),
        _ => None,
    }
}

fn conclusion(step: &Step, cell: Value) -> Option<Phrase> {
    let (mines, count) = (Mark::Mine.on_all(&step.mines), step.mines.len());
    let found = if count == 1 { hints::is_mine(mines) } else { hints::are_mines(mines) };
    Some(match (step.rule, step.numbers.as_slice()) {
        // The count that follows speaks of these mines.
        (Rule::Found, _) => return None,
        (Rule::Flags, _) => hints::rule_flags(found),
        (Rule::Full, [number]) if usize::from(number.value) > count => {
            hints::rule_full_rest(name(number), count, found)
        }
        (Rule::Full, [number]) => hints::rule_full(name(number), count, found),
        (Rule::Satisfied, [number]) if number.value == 0 => hints::rule_zero(name(number), cell),
        (Rule::Satisfied, [number]) => hints::rule_satisfied(name(number), number.value, cell),
        (Rule::Overlap, [first, second]) if second.needs == 0 => {
            hints::rule_overlap_none(name(first), needs(first), name(second), found)
        }
        (Rule::Overlap, [first, second]) => {
            hints::rule_overlap(name(first), needs(first), name(second), second.needs, found)
        }
        (Rule::Subset, [first, second]) => {
            hints::rule_subset(name(first), needs(first), first.needs, name(second), cell)
        }
        (Rule::Proved, _) => hints::rule_proved(count),
        (Rule::Remainder, _) => hints::rule_remainder(count, found),
        (Rule::Total, []) => hints::rule_none_left(cell),
        (Rule::Total, _) if step.needed.is_some() => hints::rule_none_spare(cell),
        (Rule::Total, _) => hints::rule_total(step.mines_left.unwrap_or(0), cell),
        (Rule::FirstClick, _) => hints::rule_first_click(cell),
        _ => hints::rule_group(cell),
    })
}

pub(super) fn guess(guess: &Guess, cell: Cell, probability: f64, flagged: bool) -> Vec<Phrase> {
    let why = match guess.why {
        Why::Start => hints::why_start(),
        Why::Safest => hints::why_safest(),
        Why::FiftyFifty => hints::why_fifty_fifty(Mark::Guess.on_all(&guess.cells)),
        Why::Endgame => hints::why_endgame(Value::chance(guess.win_chance.unwrap_or(0.0))),
        Why::LookAhead => hints::why_look_ahead(Value::chance(guess.progress.unwrap_or(0.0))),
        Why::PlayedOut => {
            let best = guess.candidates.first();
            let [low, high] = best.and_then(|best| best.interval95).unwrap_or_default().map(Value::chance);
            hints::why_played_out(Value::chance(best.map_or(0.0, |best| best.win_chance)), low, high)
        }
    };
    let sentences = [
        Some(hints::guess(Mark::Guess.on(cell), Value::chance(probability))),
        (probability > guess.safest + 1e-9).then(|| hints::guess_not_safest(Value::chance(guess.safest))),
        Some(why),
        flagged.then(hints::flag_unproved),
    ];
    sentences.into_iter().flatten().collect()
}

fn name(number: &Number) -> Value {
    Value::number(number.cell, number.value)
}

fn names(numbers: &[Number]) -> Value {
    Value::list(numbers.iter().map(|number| hints::the_number(name(number)).into()))
}

fn needs(number: &Number) -> Phrase {
    if number.needs < number.value { hints::needs_more(number.needs) } else { hints::needs(number.needs) }
}
