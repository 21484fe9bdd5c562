//! A route planner: the host supplies the roads and a heuristic, and the built-in A* finds the way.
//!
//! Run it with `cargo run -p tamm --example routes -- kuressaare narva`.

use std::time::Duration;
use tamm::{Atom, Engine, Error, Limits, Term};

/// Roughly, in kilometres east and north of Kuressaare.
const TOWNS: [(&str, f64, f64); 9] = [
    ("kuressaare", 0.0, 0.0),
    ("narva", 328.0, 125.0),
    ("paide", 177.0, 70.0),
    ("parnu", 116.0, 15.0),
    ("rakvere", 222.0, 122.0),
    ("tallinn", 130.0, 132.0),
    ("tartu", 244.0, 14.0),
    ("valga", 204.0, -53.0),
    ("viljandi", 179.0, 12.0),
];

const ROADS: [(&str, &str, u32); 14] = [
    ("kuressaare", "parnu", 154),
    ("kuressaare", "tallinn", 217),
    ("tallinn", "paide", 92),
    ("tallinn", "parnu", 128),
    ("tallinn", "rakvere", 99),
    ("rakvere", "narva", 116),
    ("rakvere", "tartu", 123),
    ("paide", "parnu", 96),
    ("paide", "rakvere", 82),
    ("paide", "tartu", 103),
    ("parnu", "viljandi", 97),
    ("viljandi", "tartu", 78),
    ("viljandi", "valga", 88),
    ("tartu", "valga", 86),
];

const PLANNER: &str = "
:- dynamic(road/3).

drive(Closed, From, To, To, Km) :- ( road(From, To, Km) ; road(To, From, Km) ), \\+ memberchk(To, Closed).

route(From, To, Closed, Towns, Km) :-
    astar(drive(Closed), From, ==(To), _, [heuristic(crow_flies(To)), states(Towns), cost(Km)]).
";

fn place(town: &Term) -> Result<(f64, f64), Error> {
    let known = TOWNS.iter().find(|(name, ..)| *town == Term::atom(*name));
    known.map(|&(_, east, north)| (east, north)).ok_or_else(|| Error::expected("town", town))
}

fn main() -> Result<(), Error> {
    let mut prolog = Engine::new();
    prolog.set_limits(Limits::new().time(Duration::from_secs(5)));
    prolog.define("crow_flies(+From, +To, -Km)", |from: Term, to: Term| {
        let (from, to) = (place(&from)?, place(&to)?);
        Ok((from.0 - to.0).hypot(from.1 - to.1) as u32)
    })?;
    prolog.consult_str("planner.pl", PLANNER)?;
    for (from, to, km) in ROADS {
        prolog.assertz(Term::compound("road", (Atom::new(from), Atom::new(to), km)))?;
    }

    // What the user typed is bound as an atom, so it cannot change the query.
    let town = |position, default: &str| Atom::new(std::env::args().nth(position).unwrap_or(default.into()));
    let (from, to) = (town(1, "kuressaare"), town(2, "narva"));
    for closed in [vec![], vec![Atom::new("tallinn")], vec![Atom::new("rakvere")]] {
        print!("avoiding {}: ", Term::list(&closed));
        let query = prolog.query("route(From, To, Closed, Towns, Km)")?;
        match query.bind("From", &from).bind("To", &to).bind("Closed", closed).next() {
            Some(Ok(route)) => {
                println!("{}, {} km", route.get::<Vec<String>>("Towns")?.join(" - "), route.get::<u32>("Km")?)
            }
            Some(Err(error)) => println!("{error}"),
            None => println!("no route"),
        }
    }
    Ok(())
}
