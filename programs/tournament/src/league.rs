//! A league, whose only state is its game files.

use std::path::{Path, PathBuf};
use std::sync::OnceLock;
use std::{fs, io};

use crate::class::Class;
use crate::error::Error;
use crate::fen::Fen;
use crate::fingerprint::{self, Fingerprint};
use crate::game::{Game, Watch};
use crate::intake::Entrant;
use crate::isolation::try_loading;
use crate::jobs::in_parallel;
use crate::openings::openings;
use crate::record::{Record, Winner};
use crate::results::{self, Published};
use crate::settings::Settings;
use crate::shard::Shard;
use crate::store::{Found, Side, Slot};

/// What [`League::play`] reports as it goes.
#[derive(Debug)]
pub enum Progress {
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

/// Which games a league has.
#[derive(Debug)]
pub struct Schedule {
    /// How often each pair meets with both colours.
    pub rounds: u32,
    /// The random turns after which each round starts.
    pub opening_turns: u32,
    /// The reference players, as [`Player::find`](crate::Player::find) takes them. If there are any, the students
    /// meet only these.
    pub against: Vec<PathBuf>,
    /// Decides the openings and the players' random numbers.
    pub seed: u64,
}

/// Everyone against everyone, or against the reference players, with both colours.
pub struct League<'a> {
    class: &'a Class,
    references: Vec<Entrant>,
    /// One for each round.
    starts: Vec<Fen>,
    out: PathBuf,
    games: PathBuf,
    settings: Settings,
    seed: u64,
}

/// The players are numbered: first the students, then the references.
#[derive(Clone, Copy)]
struct Pairing {
    white: usize,
    black: usize,
    round: u32,
}

impl<'a> League<'a> {
    /// The league of a class, with its results under `out`.
    pub fn new(class: &'a Class, out: &Path, settings: Settings, schedule: Schedule) -> Result<League<'a>, Error> {
        let references = references(class, &schedule.against, &settings)?;
        let students = class.entrants().len();
        if students == 0 || students + references.len() < 2 {
            return Err(Error::Request(format!("a league needs two players, and the class has {students}")));
        }
        let starts = openings(schedule.rounds, schedule.opening_turns, schedule.seed)?;
        let games = out.join("games");
        fs::create_dir_all(&games).map_err(Error::at(&games))?;
        Ok(League { class, references, starts, out: out.to_owned(), games, settings, seed: schedule.seed })
    }

    fn entrant(&self, number: usize) -> &Entrant {
        let students = self.class.entrants();
        students.get(number).unwrap_or_else(|| &self.references[number - students.len()])
    }

    fn loads(&self, number: usize) -> bool {
        self.class.loadings.get(number).is_none_or(|loading| loading.succeeded())
    }

    fn pairings(&self) -> impl Iterator<Item = Pairing> {
        let students = self.class.entrants().len();
        let everyone = students + self.references.len();
        let opponents =
            move |white| if white < students && students < everyone { students..everyone } else { 0..students };
        let pairs = move |round| {
            (0..everyone).flat_map(move |white| opponents(white).map(move |black| Pairing { white, black, round }))
        };
        (1..).take(self.starts.len()).flat_map(pairs).filter(|pairing| pairing.white != pairing.black)
    }

    fn start_of(&self, pairing: Pairing) -> &Fen {
        &self.starts[pairing.round as usize - 1]
    }

    /// It depends on the two players and not on who else plays, so a late submission changes no other game.
    fn seed_of(&self, Pairing { white, black, round }: Pairing) -> u64 {
        let keys = Fingerprint::default().with(&self.entrant(white).key).with(&self.entrant(black).key);
        keys.with(round.to_le_bytes()).with(self.seed.to_le_bytes()).number() >> 32
    }

    fn slot(&self, pairing: Pairing) -> Slot<'_> {
        let entrants = [pairing.white, pairing.black].map(|number| self.entrant(number));
        let inputs = [entrants[0].fingerprint(), entrants[1].fingerprint(), self.seed].map(u64::to_le_bytes);
        let mut fingerprint =
            Fingerprint::default().with(inputs.as_flattened()).with(self.settings.fingerprint()).number();
        if *self.start_of(pairing) != Fen::default() {
            fingerprint = fingerprint::qualified(fingerprint, &self.start_of(pairing).0);
        }
        let [white, black] = entrants.map(|entrant| Side { key: &entrant.key, student: &entrant.student });
        Slot { white, black, round: pairing.round, fingerprint }
    }

    fn find(&self, pairing: Pairing) -> Found {
        let mut game = match self.slot(pairing).read(&self.games) {
            Found::Game(game) => game,
            other => return other,
        };
        // The first release overlooked some players, and gave Black a game in which neither loaded.
        if game.is_from_first_release() && game.reason == "load_error" {
            let (winner, loser) = match game.result {
                Winner::White => (pairing.white, pairing.black),
                _ => (pairing.black, pairing.white),
            };
            if self.loads(loser) {
                return Found::Outdated;
            }
            game.neither_loaded = !self.loads(winner);
        }
        [game.white, game.black] =
            [pairing.white, pairing.black].map(|number| self.entrant(number).player.name.clone());
        Found::Game(game)
    }

    /// Plays the shard's missing games, `jobs` at a time or else one on each core.
    pub fn play(&self, shard: Shard, jobs: Option<usize>, tell: impl Fn(Progress) + Sync) -> Result<(), Error> {
        let (mut stored, mut outdated, mut missing) = (0, 0, Vec::new());
        for pairing in self.pairings().skip(shard.index).step_by(shard.count) {
            let path = || self.slot(pairing).path(&self.games);
            match self.find(pairing) {
                Found::Game(_) => stored += 1,
                Found::Nothing => missing.push(pairing),
                Found::Outdated => {
                    outdated += 1;
                    missing.push(pairing);
                }
                Found::Newer(format) => {
                    let why = format!("a later tamm wrote it, in format {format}; use that one, or another --out");
                    return Err(Error::File { path: path(), cause: io::Error::other(why) });
                }
                Found::Damaged(damage) => {
                    tell(Progress::Damaged(path(), damage));
                    missing.push(pairing);
                }
            }
        }
        tell(Progress::Planned { stored, missing: missing.len(), outdated });

        let changed = OnceLock::new();
        in_parallel(&missing, jobs, |&pairing| self.play_one(pairing, &changed).map(|()| tell(Progress::Played)))?;
        changed.get().map_or(Ok(()), |name| {
            let why = "changed while the league ran, so their later games were not stored; run it again";
            Err(Error::Request(format!("the files of {name} {why}")))
        })
    }

    /// A game is stored under its players' fingerprints, so not if one of them has `changed` since.
    fn play_one(&self, pairing: Pairing, changed: &OnceLock<String>) -> Result<(), Error> {
        let entrants = [pairing.white, pairing.black].map(|number| self.entrant(number));
        let game = Game {
            players: Some(entrants.map(|entrant| entrant.player.clone())),
            position: self.start_of(pairing).clone(),
            settings: self.settings.clone(),
            seed: self.seed_of(pairing),
        };
        let record = game.play(Watch::Nothing)?;
        match entrants.into_iter().find(|entrant| entrant.has_changed()) {
            Some(entrant) => {
                changed.get_or_init(|| entrant.player.name.clone());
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
        match self.find(pairing) {
            Found::Game(record) => Ok(*record),
            _ => {
                let path = self.slot(pairing).path(&self.games);
                Err(io::Error::other(format!("{} is missing or has changed", path.display())))
            }
        }
    }

    /// Writes the grades, the standings and the report from the game files, which must all be there.
    pub fn publish(&self) -> Result<Published, Error> {
        let references: Vec<&str> = self.references.iter().map(|entrant| entrant.player.name.as_str()).collect();
        let games = || self.pairings().map(|pairing| Ok((pairing.round, self.stored(pairing)?)));
        results::publish(&self.out, self.class, &references, games)
    }
}

/// An error in a reference player would give everyone points, so it stops the league.
fn references(class: &Class, arguments: &[PathBuf], settings: &Settings) -> Result<Vec<Entrant>, Error> {
    let mut references: Vec<Entrant> = Vec::new();
    for argument in arguments {
        let mut reference = Entrant::reference(argument)?;
        if let Some(complaint) = try_loading(&reference.player, settings).complaint(&reference.player) {
            return Err(Error::Request(format!("the reference player {complaint}")));
        }
        while class.entrants().iter().chain(&references).any(|other| other.clashes_with(&reference)) {
            reference.rename(format!("{} (reference)", reference.player.name));
        }
        references.push(reference);
    }
    Ok(references)
}
