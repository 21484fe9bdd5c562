//! One game: runs `arbiter.pl` in an engine that no player can reach, and lends it the players' engines.

use std::io::{self, Write};
use std::sync::{Arc, Mutex, MutexGuard, PoisonError};

use tamm::{Atom, Engine, Term};

use crate::capture::Capture;
use crate::error::Error;
use crate::fen::Fen;
use crate::intake::Player;
use crate::isolation::Seat;
use crate::record::{FORMAT, Record, Sides, Winner};
use crate::settings::Settings;
use crate::text::printable;

/// A game that is ready to be played.
#[derive(Clone, Debug)]
pub struct Game {
    /// White and Black. Without them, those that the arbiter's `players_turn/3` names.
    pub players: Option<[Player; 2]>,
    /// Where the game begins.
    pub position: Fen,
    /// The limits and the draw rule.
    pub settings: Settings,
    /// Decides both players' random numbers.
    pub seed: u64,
}

/// Where the boards and a person's prompts go. While they go anywhere, what the players print goes to standard error.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Watch {
    /// Nowhere.
    Nothing,
    /// To standard output.
    Stdout,
    /// To standard error.
    Stderr,
}

impl Game {
    /// Plays to the verdict.
    pub fn play(&self, watch: Watch) -> Result<Record, Error> {
        let mut arbiter = arbiter(watch)?;
        let players = match &self.players {
            Some(players) => players.clone(),
            None => [shipped_player(&mut arbiter, 1)?, shipped_player(&mut arbiter, 2)?],
        };
        let outputs = [Capture::default(), Capture::default()];
        let seats = [0, 1].map(|side| {
            let seed = self.seed.wrapping_mul(2).wrapping_add(side as u64);
            Seat::new(&players[side], &self.settings, seed, outputs[side].clone())
        });
        let table = Table { seats: Arc::new(Mutex::new(seats)), outputs: outputs.clone(), watch };
        table.clone().lend_to(&mut arbiter)?;

        let goal = "arbiter:game(White, Black, Options, record(verdict(Result, Reason, Detail), Moves, Calls)), \
                    findall(S, member(call(1, S, _), Calls), WhiteTimes), \
                    findall(S, member(call(2, S, _), Calls), BlackTimes), \
                    findall(N, member(call(1, _, N), Calls), WhiteCounts), \
                    findall(N, member(call(2, _, N), Calls), BlackCounts)";
        let [white, black] = players.each_ref().map(seat_term);
        let mut query =
            arbiter.query(goal)?.bind("White", white).bind("Black", black).bind("Options", self.options(watch));
        let answer = query.next().ok_or_else(|| Error::Arbiter("game/4 failed".into()))??;

        let text = |name| answer.get::<Atom>(name).map(|atom| atom.as_str().to_owned());
        let times: [Vec<f64>; 2] = [answer.get("WhiteTimes")?, answer.get("BlackTimes")?];
        let counts: [Vec<u64>; 2] = [answer.get("WhiteCounts")?, answer.get("BlackCounts")?];
        let moves: Vec<String> =
            answer.get::<Vec<Atom>>("Moves")?.iter().map(|turn| turn.as_str().to_owned()).collect();
        let [white, black] = players.map(|player| player.name);
        let mut record = Record {
            format: FORMAT,
            white,
            black,
            result: match &*text("Result")? {
                "white" => Winner::White,
                "black" => Winner::Black,
                _ => Winner::Draw,
            },
            reason: text("Reason")?,
            detail: answer.get("Detail")?,
            turns: moves.len(),
            position: self.position.0.clone(),
            moves,
            time: for_each_side(&times, |times| rounded(times.iter().sum())),
            inferences: for_each_side(&counts, |counts| counts.iter().sum()),
            output: outputs.map(|output| output.text()).into(),
            seed: self.seed,
            max_move_time: Some(for_each_side(&times, |times| rounded(times.iter().copied().fold(0.0, f64::max)))),
            max_move_inferences: Some(for_each_side(&counts, |counts| counts.iter().copied().max().unwrap_or(0))),
            neither_loaded: false,
        };
        let seats = table.seats();
        if record.is_forfeit() {
            record.detail = seats[usize::from(record.result == Winner::White)].with_causes(&record.detail);
        }
        if let [Some(_), Some(failure)] = seats.each_ref().map(Seat::load_failure) {
            record.neither_loaded = true;
            record.detail = format!("White: {}\nBlack: {}", record.detail, seats[1].with_causes(failure));
        }
        Ok(record)
    }

    fn options(&self, watch: Watch) -> Term {
        let show = Atom::new(if watch == Watch::Nothing { "false" } else { "true" });
        let mut options = vec![Term::compound("show", (show,)), Term::compound("position", (self.position.0.clone(),))];
        if let Some(turns) = self.settings.draw_after {
            options.push(Term::compound("draw", (Term::compound("no_capture", (i64::from(turns),)),)));
        }
        Term::List(options)
    }
}

fn for_each_side<Call, Figure>(calls: &[Vec<Call>; 2], figure: impl Fn(&[Call]) -> Figure) -> Sides<Figure> {
    calls.each_ref().map(|calls| figure(calls)).into()
}

/// To the microsecond. The sum of no numbers is a negative zero.
fn rounded(seconds: f64) -> f64 {
    (seconds.abs() * 1e6).round() / 1e6
}

fn arbiter(watch: Watch) -> Result<Engine, Error> {
    let builder = Engine::builder().errors(io::stderr());
    let mut engine = match watch {
        Watch::Nothing => builder.output(io::sink()),
        Watch::Stdout => builder.output(io::stdout()).input(io::stdin()),
        Watch::Stderr => builder.output(io::stderr()).input(io::stdin()),
    }
    .build();
    tamm_programs::install(&mut engine);
    engine.once("use_module(library(checkers/arbiter))")?;
    Ok(engine)
}

fn shipped_player(arbiter: &mut Engine, color: u8) -> Result<Player, Error> {
    let answer = arbiter.once(&format!("arbiter:players_turn(_, {color}, Name)"))?;
    let name: Atom = answer.ok_or_else(|| Error::Arbiter("players_turn/3 names no player".into()))?.get("Name")?;
    Player::find(name.as_str().as_ref())
}

fn seat_term(player: &Player) -> Term {
    if player.is_human() { Term::Atom(Atom::new("human")) } else { Term::compound("isolated", (player.name.clone(),)) }
}

/// Both players' engines, as the arbiter's host predicates share them.
#[derive(Clone)]
struct Table {
    seats: Arc<Mutex<[Seat; 2]>>,
    outputs: [Capture; 2],
    watch: Watch,
}

impl Table {
    fn lend_to(self, arbiter: &mut Engine) -> Result<(), tamm::Error> {
        let table = self.clone();
        arbiter.define("checkers_host:load_isolated(+Color, -Seat)", move |color: i64| {
            Ok(Some(table.with_seat(color, Seat::load)))
        })?;
        arbiter.define(
            "checkers_host:call_isolated(+Color, +X, +Y, +Facts, -Reply)",
            move |color: i64, x: i64, y: i64, facts: Term| {
                Ok(Some(self.with_seat(color, |seat| seat.call(color, x, y, facts))))
            },
        )
    }

    fn seats(&self) -> MutexGuard<'_, [Seat; 2]> {
        self.seats.lock().unwrap_or_else(PoisonError::into_inner)
    }

    fn with_seat(&self, color: i64, act: impl FnOnce(&mut Seat) -> Term) -> Term {
        let side = usize::from(color == 2);
        let reply = act(&mut self.seats()[side]);
        if self.watch != Watch::Nothing {
            for line in printable(&self.outputs[side].news()).lines() {
                // A closed standard error must not decide a game.
                let _ = writeln!(io::stderr(), "{}| {line}", ["white", "black"][side]);
            }
        }
        reply
    }
}
