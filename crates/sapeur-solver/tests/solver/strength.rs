use sapeur_core::{Options, Preset};
use sapeur_solver::lab::{self, Player, Tuning};
use sapeur_solver::{PLAYER_VERSION, SelfPlay, self_play};

fn with(tuning: Tuning) -> Player {
    Player::new(&Player::standard().weights(), tuning).unwrap()
}

#[test]
fn the_player_is_far_stronger_on_expert_than_the_safest_cell() {
    let safest = with(Tuning { endgame_budget: 0, fifty_fifty_budget: 0, look_ahead_budget: 0, ..Tuning::STANDARD });
    let found = lab::compare([Player::standard(), &safest], &Preset::Expert.options(), 1_000_000..1_001_500);
    assert!(found.difference.mean() > 0.025 && found.difference.margin() < 0.008, "{found:?}");
}

#[test]
fn other_guesses_need_another_version() {
    let game = |seed| SelfPlay::new(&Options { seed: Some(seed), ..Preset::Expert.options() }).unwrap();
    let guesses = (0..100).flat_map(game).filter(|hint| hint.guess.is_some());
    let digest = guesses
        .fold(0u64, |digest, hint| digest.wrapping_mul(1009).wrapping_add((hint.cell.y * 30 + hint.cell.x) as u64));
    assert_eq!((PLAYER_VERSION, digest), (2, 274_815_244_314_959_509));
}

#[test]
fn scores_with_the_luck_taken_out_agree_with_real_games() {
    let (options, player) = (Preset::Beginner.options(), Player::standard());
    let won = (0..10_000).filter(|&seed| self_play(&Options { seed: Some(seed), ..options }) == Ok(true));
    let (rate, found) = (won.count() as f64 / 10_000.0, lab::compare([player, player], &options, 0..3000));
    assert!((rate - found.win_rate.mean()).abs() < 0.008, "{rate} and {found:?}");
    assert_eq!((found.parted, found.difference.mean()), (0, 0.0));
    let lost: f64 = lab::losses(player, &options, 0..3000, 0).iter().map(|stage| stage.lost.mean()).sum();
    assert!((1.0 - lost - found.win_rate.mean()).abs() < 1e-9);
}

#[test]
fn a_short_fit_learns_and_can_be_repeated() {
    let quick = |weights: &[u8]| Player::new(weights, Tuning::STANDARD.quick()).unwrap();
    let [before, after] = [&[][..], &[600]].map(|rounds| quick(&lab::fit(rounds, drop).weights()));
    let found = lab::compare([&after, &before], &Options::new(16, 16, 40), 1_000_000..1_010_000);
    assert!(found.difference.mean() > found.difference.margin(), "{found:?}");
    assert_eq!(lab::fit(&[30], drop).weights(), lab::fit(&[30], drop).weights());
}

#[test]
fn denser_no_guess_boards_can_be_laid_than_are_served() {
    let found = lab::densities(sapeur_core::Size::new(16, 16).unwrap(), 3);
    assert!((found.served, found.uniform) == (40, 26) && found.laid > 40 && found.solvable > Some(0.0), "{found:?}");
}
