//! A round robin whose only state is its game files.

use std::fs;
use std::io;
use std::path::{Path, PathBuf};
use std::str::FromStr;
use std::sync::OnceLock;

use rayon::prelude::*;

use crate::files::{Fingerprint, write_whole};
use crate::record::{Record, Winner};
use crate::roster::{self, Entrant, Roster};
use crate::standings::{self, Standing};
use crate::store::{Found, Slot};
use crate::{Error, Fen, Game, Settings, Watch, pdn, report};

/// A part of a league's games, written `I/N`. The default is all of them.
#[derive(Clone, Copy, Debug)]
pub struct Shard {
    index: usize,
    count: usize,
}

impl Default for Shard {
    fn default() -> Shard {
        Shard { index: 0, count: 1 }
    }
}

impl FromStr for Shard {
    type Err = String;

    /// Job arrays count from 0 or from 1, so shard N is also shard 0.
    fn from_str(text: &str) -> Result<Shard, String> {
        let numbers =
            text.split_once('/').and_then(|(index, count)| index.parse::<usize>().ok().zip(count.parse().ok()));
        match numbers {
            Some((index, count)) if count > 0 && index <= count => Ok(Shard { index: index % count, count }),
            _ => Err("a shard is I/N with I from 1 to N, such as 2/8".into()),
        }
    }
}

/// What [`League::play`] reports as it goes.
#[derive(Debug)]
pub enum Progress {
    /// This file among the submissions is no player.
    Ignored(String),
    /// This game file is damaged, for this reason. Its game will be played again.
    Damaged(PathBuf, String),
    /// So many games are stored already, and so many are to be played now.
    Planned {
        /// The shard's games that need no playing.
        stored: usize,
        /// The others.
        missing: usize,
        /// Those of the missing that were played before, with other files, settings or seed.
        outdated: usize,
    },
    /// One more game is on disk.
    Played,
}

/// Everyone against everyone, with both colours.
pub struct League {
    entrants: Vec<Entrant>,
    ignored: Vec<String>,
    out: PathBuf,
    games: PathBuf,
    settings: Settings,
    rounds: u32,
    seed: u64,
}

#[derive(Clone, Copy)]
struct Pairing {
    white: usize,
    black: usize,
    round: u32,
}

impl League {
    /// The league of the players in `folder`, with its results under `out`.
    pub fn new(folder: &Path, out: &Path, settings: Settings, rounds: u32, seed: u64) -> Result<League, Error> {
        let Roster { entrants, ignored } =
            roster::read(folder, out).map_err(|error| Error::Request(error.to_string()))?;
        if entrants.len() < 2 {
            let (folder, found) = (folder.display(), entrants.len());
            return Err(Error::Request(format!(
                "a league needs two .pl files or subfolders, and {folder} has {found}"
            )));
        }
        if folder.canonicalize().ok() == out.canonicalize().ok() {
            return Err(Error::Request("the results need a folder of their own, not the players' folder".into()));
        }
        let games = out.join("games");
        fs::create_dir_all(&games).map_err(Error::at(&games))?;
        Ok(League { entrants, ignored, out: out.to_owned(), games, settings, rounds, seed })
    }

    fn pairings(&self) -> impl Iterator<Item = Pairing> {
        let players = self.entrants.len();
        let pairs =
            move |round| (0..players * players).map(move |n| Pairing { white: n / players, black: n % players, round });
        (1..=self.rounds).flat_map(pairs).filter(|pairing| pairing.white != pairing.black)
    }

    /// It depends on the two names and not on who else plays, so a late submission changes no other game.
    fn seed_of(&self, Pairing { white, black, round }: Pairing) -> u64 {
        let names =
            Fingerprint::default().with(&self.entrants[white].player.name).with(&self.entrants[black].player.name);
        names.with(round.to_le_bytes()).with(self.seed.to_le_bytes()).number() >> 32
    }

    fn slot(&self, pairing: Pairing) -> Slot<'_> {
        let (white, black) = (&self.entrants[pairing.white], &self.entrants[pairing.black]);
        let inputs = [white.fingerprint, black.fingerprint, self.seed].map(u64::to_le_bytes);
        let fingerprint = Fingerprint::default().with(inputs.as_flattened()).with(self.settings.fingerprint()).number();
        Slot { white: &white.player.name, black: &black.player.name, round: pairing.round, fingerprint }
    }

    /// Plays the shard's missing games, `jobs` at a time or else one on each core.
    pub fn play(&self, shard: Shard, jobs: Option<usize>, tell: impl Fn(Progress) + Sync) -> Result<(), Error> {
        self.ignored.iter().for_each(|name| tell(Progress::Ignored(name.clone())));
        let (mut stored, mut outdated, mut missing) = (0, 0, Vec::new());
        for pairing in self.pairings().skip(shard.index).step_by(shard.count) {
            let slot = self.slot(pairing);
            match slot.read(&self.games) {
                Found::Game(_) => stored += 1,
                Found::Nothing => missing.push(pairing),
                Found::Outdated => {
                    outdated += 1;
                    missing.push(pairing);
                }
                Found::Newer(format) => {
                    let why = format!("a later tamm wrote it, in format {format}; use that one, or another --out");
                    return Err(Error::File { path: slot.path(&self.games), cause: io::Error::other(why) });
                }
                Found::Damaged(damage) => {
                    tell(Progress::Damaged(slot.path(&self.games), damage));
                    missing.push(pairing);
                }
            }
        }
        tell(Progress::Planned { stored, missing: missing.len(), outdated });

        let threads = jobs.map_or(0, |jobs| jobs.min(missing.len().max(1)));
        let pool = rayon::ThreadPoolBuilder::new().num_threads(threads).build();
        let pool = pool.map_err(|error| Error::Request(format!("cannot start the jobs: {error}")))?;
        let changed = OnceLock::new();
        // Games differ greatly in length, so each thread takes the next one and none gets a fixed share.
        pool.install(|| {
            missing
                .into_iter()
                .par_bridge()
                .try_for_each(|pairing| self.play_one(pairing, &changed).map(|()| tell(Progress::Played)))
        })?;
        changed.get().map_or(Ok(()), |name| {
            let why = "changed while the league ran, so their later games were not stored; run it again";
            Err(Error::Request(format!("the files of {name} {why}")))
        })
    }

    /// A game is stored under its players' fingerprints, so not if one of them has `changed` since.
    fn play_one(&self, pairing: Pairing, changed: &OnceLock<String>) -> Result<(), Error> {
        let game = Game {
            players: Some([pairing.white, pairing.black].map(|index| self.entrants[index].player.clone())),
            position: Fen::default(),
            settings: self.settings.clone(),
            seed: self.seed_of(pairing),
        };
        let record = game.play(Watch::Nothing)?;
        match [pairing.white, pairing.black].into_iter().find(|&index| self.entrants[index].has_changed()) {
            Some(index) => {
                changed.get_or_init(|| self.entrants[index].player.name.clone());
                Ok(())
            }
            None => self.slot(pairing).write(&self.games, record),
        }
    }

    /// How many games of the whole league are not on disk.
    pub fn missing(&self) -> usize {
        self.pairings().filter(|&pairing| self.stored(pairing).is_err()).count()
    }

    fn stored(&self, pairing: Pairing) -> io::Result<Record> {
        let slot = self.slot(pairing);
        match slot.read(&self.games) {
            Found::Game(record) => Ok(*record),
            _ => Err(io::Error::other(format!("{} is missing or has changed", slot.path(&self.games).display()))),
        }
    }

    /// Writes `standings.csv`, `games.pdn` and `index.html` from the game files, which must all be there.
    pub fn publish(&self) -> Result<Vec<Standing>, Error> {
        let mut table: Vec<_> = self.entrants.iter().map(|entrant| Standing::new(&entrant.player.name)).collect();
        write_whole(&self.out.join("games.pdn"), |out| {
            self.pairings().try_for_each(|pairing| {
                let game = self.stored(pairing)?;
                table[pairing.white].count(&game, Winner::White);
                table[pairing.black].count(&game, Winner::Black);
                pdn::write_game(out, &game, Some(pairing.round))
            })
        })?;
        standings::rank(&mut table);
        write_whole(&self.out.join("standings.csv"), |out| standings::write_csv(out, &table))?;
        let games = self.pairings().map(|pairing| self.stored(pairing));
        write_whole(&self.out.join("index.html"), |out| report::write(out, &table, games))?;
        Ok(table)
    }
}
