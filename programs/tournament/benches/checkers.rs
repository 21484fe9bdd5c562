//! The figures of `docs/tournament.md`: `cargo bench -p tamm-tournament [-- search|strength|league]`.

use std::error::Error;
use std::fs;
use std::time::{Duration, Instant};

use tamm::{Atom, Engine};
use tamm_tournament::{Class, Fen, Game, League, Player, Schedule, Settings, Shard, Watch};

type Outcome<T = ()> = Result<T, Box<dyn Error>>;

const START: &str = "W:Wa1,c1,e1,g1,b2,d2,f2,h2,a3,c3,e3,g3:Bb6,d6,f6,h6,a7,c7,e7,g7,b8,d8,f8,h8";

const HELPERS: &str = "
    wander(0, Position, Position) :- !.
    wander(Turns, From, To) :-
        findall(Next, kabe_move(From, _, Next), Choices), random_member(Chosen, Choices),
        Left is Turns - 1, wander(Left, Chosen, To).
    nodes(FEN, Nodes, Seconds) :-
        kabe_fen(Position, FEN),
        best_move(native(kabe), Position, _, [time_limit(1), quiescence(24), statistics(Counts)]),
        memberchk(nodes(Nodes), Counts), memberchk(cpu_time(Seconds), Counts).
";

fn main() -> Outcome {
    let asked: Vec<String> = std::env::args().skip(1).filter(|argument| !argument.starts_with('-')).collect();
    for (name, run) in [("search", search as fn() -> Outcome), ("strength", strength), ("league", league)] {
        if asked.is_empty() || asked.iter().any(|part| part == name) {
            run()?;
        }
    }
    Ok(())
}

fn engine() -> Outcome<Engine> {
    let mut engine = Engine::builder().build();
    tamm_programs::install(&mut engine);
    engine.consult_str("helpers.pl", HELPERS)?;
    engine.once("set_random(seed(1))")?;
    Ok(engine)
}

fn after_random_turns(engine: &mut Engine, turns: u32) -> Outcome<String> {
    let answer = engine.once(&format!("kabe_fen(S, '{START}'), wander({turns}, S, P), kabe_fen(P, FEN)"))?;
    Ok(answer.ok_or("the random game ended early")?.get::<Atom>("FEN")?.as_str().to_owned())
}

fn settings(move_time: Duration) -> Settings {
    Settings { move_time, move_inferences: None, memory_limit: 512 << 20, draw_after: None }
}

fn search() -> Outcome {
    let mut engine = engine()?;
    let (mut nodes, mut seconds) = (0, 0.0);
    for turns in [0, 2, 4, 8, 12, 16] {
        let fen = after_random_turns(&mut engine, turns)?;
        let answer = engine.once(&format!("nodes('{fen}', Nodes, Seconds)"))?.ok_or("no move")?;
        nodes += answer.get::<i64>("Nodes")?;
        seconds += answer.get::<f64>("Seconds")?;
    }
    println!("search: {:.1} million nodes a CPU second", nodes as f64 / seconds / 1e6);
    Ok(())
}

/// Twenty openings of four random turns, each played with both colours.
fn strength() -> Outcome {
    let mut engine = engine()?;
    let (mut wins, mut draws, mut forfeits) = (0, 0, 0);
    for seed in 0..20 {
        let position: Fen = after_random_turns(&mut engine, 4)?.parse()?;
        for (names, side) in [(["tamm", "alpha_beta"], "white"), (["alpha_beta", "tamm"], "black")] {
            let players = Some([Player::find(names[0].as_ref())?, Player::find(names[1].as_ref())?]);
            let game =
                Game { players, position: position.clone(), settings: settings(Duration::from_millis(100)), seed };
            let record = serde_json::to_value(game.play(Watch::Nothing)?)?;
            wins += u32::from(record["result"] == side);
            draws += u32::from(record["result"] == "draw");
            forfeits += u32::from(record["reason"] != "no_legal_move" && record["reason"] != "no_progress");
        }
    }
    let (score, losses) = (f64::from(2 * wins + draws) / 0.8, 40 - wins - draws);
    println!("strength: {score:.1}% ({wins} won, {draws} drawn, {losses} lost; {forfeits} forfeits by either side)");
    Ok(())
}

fn league() -> Outcome {
    let (class, out) = (tempfile::tempdir()?, tempfile::tempdir()?);
    let random = tamm_programs::examples().find(|(path, _)| *path == "checkers/random_player.pl");
    let (_, player) = random.ok_or("the random player is not bundled")?;
    for number in 1..=30 {
        fs::write(class.path().join(format!("p{number}.pl")), player)?;
    }
    let started = Instant::now();
    let settings = settings(Duration::from_secs(10));
    let class = Class::load(class.path(), None, &settings, false, Some(2))?;
    let schedule = Schedule { rounds: 1, opening_turns: 0, against: Vec::new(), seed: 0 };
    let league = League::new(&class, out.path(), settings, schedule)?;
    league.play(Shard::default(), Some(2), |_| {})?;
    league.publish()?;
    println!("league: 870 games of random players in {:.1} s on two cores", started.elapsed().as_secs_f64());
    Ok(())
}
