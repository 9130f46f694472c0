//! What requests about contests hold.

use std::time::Duration;

use chrono::DateTime;
use sapeur_core::{FirstClick, Options, Preset};
use serde::Deserialize;
use utoipa::ToSchema;

use super::setup::{Setup, Start};
use crate::contests::{Admission, Deal, Kind, Name, Rules, plain_line};
use crate::games::NewGame;
use crate::http::error::Error;
use crate::http::input::Whole;
use crate::id::SecretId;
use crate::limits::{BOARDS, CELLS_A_CONTEST, COUNTDOWN_SECONDS, TITLE_CHARACTERS};
use crate::store;

/// A `preset`, or `width`, `height` and `mines`, and the contest's rules. There is no seed and no layout.
#[derive(Deserialize, ToSchema)]
#[serde(deny_unknown_fields)]
#[schema(example = json!({"title": "Spring cup", "preset": "expert", "boards": 1000}))]
pub struct ContestSetup {
    #[schema(max_length = 100)]
    title: Option<String>,
    preset: Option<Preset>,
    #[schema(value_type = Option<u32>, minimum = 1, maximum = 255)]
    width: Whole,
    #[schema(value_type = Option<u32>, minimum = 1, maximum = 255)]
    height: Whole,
    #[schema(value_type = Option<u32>)]
    mines: Whole,
    /// What the start cell is: `safe`, or `opening`, which is the default where there is room for one.
    first_click: Option<FirstClick>,
    no_guess: Option<bool>,
    /// The centre unless given.
    start: Option<Start>,
    /// 1 unless given.
    #[schema(value_type = Option<u32>, minimum = 1, maximum = 10_000)]
    boards: Whole,
    deal: Option<Deal>,
    entry: Option<Admission>,
    /// Whether entrants may ask for hints and odds.
    hints: Option<bool>,
    /// Whether it closes by itself once every entrant has finished.
    race: Option<bool>,
    #[schema(format = DateTime)]
    opens_at: Option<String>,
    #[schema(format = DateTime)]
    closes_at: Option<String>,
}

impl ContestSetup {
    pub fn checked(&self) -> Result<Rules, Error> {
        let (options, start) = self.board()?;
        let most_boards = BOARDS.min(CELLS_A_CONTEST / (options.width * options.height));
        let boards = self.boards.optional(1..=most_boards, "boards")?.unwrap_or(1);
        let title = plain_line(self.title.as_deref().unwrap_or_default(), TITLE_CHARACTERS);
        let (opens_at_ms, closes_at_ms) = (time(&self.opens_at, "opens_at")?, time(&self.closes_at, "closes_at")?);
        if closes_at_ms.is_some_and(|at_ms| at_ms <= store::now_ms().max(opens_at_ms.unwrap_or(0))) {
            return Err(Error::ClosesTooSoon);
        }
        Ok(Rules {
            title: title.ok_or(Error::NotPlainText { field: "title", max: TITLE_CHARACTERS })?,
            options,
            start: start.unwrap_or(options.check().map_err(anyhow::Error::from)?.centre()),
            boards: boards as u32,
            deal: self.deal.unwrap_or_default(),
            entry: self.entry.unwrap_or_default(),
            hints: self.hints.unwrap_or_default(),
            kind: if self.race == Some(true) { Kind::Race } else { Kind::Contest },
            opens_at_ms,
            closes_at_ms,
            organiser: None,
        })
    }

    fn board(&self) -> Result<(Options, Option<sapeur_core::Cell>), Error> {
        let Self { preset, width, height, mines, first_click, no_guess, start, .. } = *self;
        if first_click == Some(FirstClick::Any) {
            return Err(Error::invalid("first_click", "the start of a contest's board is safe or an opening"));
        }
        let setup = Setup { preset, width, height, mines, first_click, no_guess, start, ..Setup::default() };
        let NewGame { options, start, .. } = setup.checked()?;
        let opening = Options { first_click: FirstClick::Opening, ..options };
        let is_opening = options.no_guess || (first_click.is_none() && opening.check().is_ok());
        Ok((if is_opening { opening } else { options }, start))
    }
}

fn time(text: &Option<String>, field: &'static str) -> Result<Option<u64>, Error> {
    let parse = |text| DateTime::parse_from_rfc3339(text).map_err(|_| Error::InvalidTime { field });
    Ok(text.as_deref().map(parse).transpose()?.map(|time| time.timestamp_millis().max(0) as u64))
}

#[derive(Deserialize, ToSchema)]
#[serde(deny_unknown_fields)]
#[schema(example = json!({"name": "Team 7"}))]
pub struct JoinRequest {
    /// No other entrant of the contest may have it, in any letter case.
    #[schema(min_length = 1, max_length = 32)]
    name: String,
    /// A random UUID, to be kept secret. A request that repeats it gets the same entrant, so a join can be retried.
    join_id: Option<uuid::Uuid>,
}

impl JoinRequest {
    pub fn checked(&self) -> Result<(Name, Option<SecretId>), Error> {
        Ok((Name::new(&self.name).ok_or(Error::InvalidName)?, self.join_id.map(SecretId::from)))
    }
}

#[derive(Default, Deserialize, ToSchema)]
#[serde(deny_unknown_fields)]
pub struct OpenRequest {
    /// The seconds until it opens: none unless given.
    #[schema(value_type = Option<u32>, minimum = 0, maximum = 60)]
    countdown: Whole,
}

impl OpenRequest {
    pub fn checked(&self) -> Result<Duration, Error> {
        let seconds = self.countdown.optional(0..=COUNTDOWN_SECONDS, "countdown")?.unwrap_or(0);
        Ok(Duration::from_secs(seconds as u64))
    }
}
