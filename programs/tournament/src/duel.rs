//! A match between two players.

use std::fmt;
use std::path::Path;

use serde_json::json;

use crate::error::Error;
use crate::files::write_in_place;
use crate::fingerprint::Fingerprint;
use crate::game::{Game, Watch};
use crate::intake::Player;
use crate::isolation::try_loading;
use crate::jobs::in_parallel;
use crate::openings::openings;
use crate::record::{Record, Winner};
use crate::report::{self, Page};
use crate::score::{Estimate, Stronger};
use crate::settings::Settings;
use crate::standings::{self, Standing};
use crate::text::{counted, one_line};

/// Enough for thousands of different balanced positions, and early enough to leave the game to the players.
const OPENING_TURNS: u32 = 6;

/// A match that is ready to be played.
#[derive(Debug)]
pub struct Match {
    /// The first and the second.
    pub players: [Player; 2],
    /// Each is played twice, with the colours swapped.
    pub openings: u32,
    /// The limits and the draw rule.
    pub settings: Settings,
    /// Decides the openings and the players' random numbers.
    pub seed: u64,
}

/// A finished match. It displays as its score and what follows from that.
pub struct MatchResult {
    /// For each opening: the first player as White, then as Black.
    games: Vec<Record>,
    players: [Standing; 2],
    estimate: Estimate,
    seed: u64,
}

impl Match {
    /// Plays `jobs` games at a time, or else one on each core, and calls `played` after each.
    pub fn play(mut self, jobs: Option<usize>, played: impl Fn() + Sync) -> Result<MatchResult, Error> {
        if self.players[0].name == self.players[1].name {
            self.players[0].name += " (first)";
            self.players[1].name += " (second)";
        }
        for player in &self.players {
            if player.is_human() {
                return Err(Error::Request("a person plays only in `tamm turnir`".into()));
            } else if let Some(complaint) = try_loading(player, &self.settings).complaint(player) {
                return Err(Error::Request(complaint));
            }
        }
        let starts = openings(self.openings, OPENING_TURNS, self.seed)?;
        let numbers: Vec<usize> = (0..2 * starts.len()).collect();
        let games = in_parallel(&numbers, jobs, |&number| {
            let seeds = [self.seed, number as u64].map(u64::to_le_bytes);
            let game = Game {
                players: Some([number % 2, 1 - number % 2].map(|player| self.players[player].clone())),
                position: starts[number / 2].clone(),
                settings: self.settings.clone(),
                seed: Fingerprint::default().with(seeds.as_flattened()).number() >> 32,
            };
            game.play(Watch::Nothing).inspect(|_| played())
        })?;
        Ok(self.scored(games))
    }

    fn scored(&self, games: Vec<Record>) -> MatchResult {
        let [mut first, mut second] = self.players.each_ref().map(|player| Standing::new(&player.name));
        let mut shares = Vec::new();
        for pair in games.chunks(2) {
            let first_before = first.points;
            first.count(&pair[0], Winner::White);
            second.count(&pair[0], Winner::Black);
            first.count(&pair[1], Winner::Black);
            second.count(&pair[1], Winner::White);
            shares.push((first.points - first_before) as f64 / (2 * standings::WIN_POINTS) as f64);
        }
        MatchResult { games, players: [first, second], estimate: Estimate::of(&shares), seed: self.seed }
    }
}

impl MatchResult {
    /// The result as one JSON object on one line. The counts are the first player's.
    pub fn to_json(&self) -> String {
        let ([first, second], estimate) = (&self.players, &self.estimate);
        let result = json!({
            "first": first.player, "second": second.player, "games": self.games.len(), "seed": self.seed,
            "wins": first.wins, "draws": first.draws, "losses": first.losses,
            "forfeits": { "first": first.forfeits, "second": second.forfeits },
            "elo": estimate.elo, "elo_low": estimate.elo_low, "elo_high": estimate.elo_high,
            "stronger": estimate.stronger,
        });
        result.to_string()
    }

    /// Writes the report, in which each opening is a round.
    pub fn save_html(&self, path: &Path) -> Result<(), Error> {
        let (standings, summary) = (standings::ranked(self.players.to_vec()), self.to_string());
        let page = Page { standings: &standings, summary: &summary, ..Page::default() };
        let games = self.games.iter().zip(0..).map(|(game, number)| Ok((number / 2 + 1, game.clone())));
        write_in_place(path, |out| report::write(out, &page, games))
    }
}

impl fmt::Display for MatchResult {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        let [first, second] = self.players.each_ref().map(|standing| one_line(&standing.player));
        let Standing { points, wins, draws, losses, .. } = self.players[0];
        let percent = 100.0 * points as f64 / (standings::WIN_POINTS as f64 * self.games.len() as f64);
        writeln!(f, "{first} against {second}, {}, seed {}.", counted(self.games.len(), "game"), self.seed)?;
        writeln!(f, "{first} won {wins}, drew {draws} and lost {losses}: {percent:.1}% of the points.")?;
        for (name, standing) in [&first, &second].into_iter().zip(&self.players) {
            if let Some(commonest) = standing.commonest_forfeit() {
                writeln!(f, "{name} forfeited {}. Most often {commonest}", standing.forfeits)?;
            }
        }
        writeln!(f, "{}", self.estimate.in_words())?;
        match self.estimate.stronger {
            Some(Stronger::First) => write!(f, "{first} is stronger."),
            Some(Stronger::Second) => write!(f, "{second} is stronger."),
            None => {
                write!(f, "Cannot tell yet which is stronger. Four times the games make the interval half as wide.")
            }
        }
    }
}
