//! Tabled programs against algorithms that know nothing of tables.

use proptest::collection::vec;
use proptest::prelude::*;
use std::cmp::Reverse;
use std::collections::{BTreeMap, BTreeSet, BinaryHeap};
use tamm::{Engine, FromTerm};

const PREDICATES: usize = 4;
const CONSTANTS: usize = 3;
const VARIABLES: usize = 3;
const NODES: usize = 9;

/// Half of the engines collect at every call.
fn loaded(program: &str, collects: bool) -> Engine {
    let builder = if collects { Engine::builder().stress_collector() } else { Engine::builder() };
    let mut engine = builder.on_diagnostic(|_| {}).build();
    engine.consult_str("random.pl", program).unwrap();
    engine
}

fn sorted<T: FromTerm>(engine: &mut Engine, template: &str, goal: &str) -> Vec<T> {
    let query = format!("findall({template}, ({goal}), Found), msort(Found, Sorted)");
    engine.once(&query).unwrap().unwrap().get("Sorted").unwrap()
}

/// A predicate and its two arguments, which are constants below `CONSTANTS` and variables from there on.
type Atom = (usize, usize, usize);
type Facts = BTreeSet<Atom>;

#[derive(Clone, Debug)]
struct Rule {
    head: Atom,
    /// Each with the number of the way in which it is called.
    positive: Vec<(Atom, usize)>,
    negative: Vec<Atom>,
}

const WAYS: [&str; 6] = ["@", "@", "call(@)", "relay(@)", "catch(@, none, true)", "(@ *-> true ; true, 1 > 2)"];

fn rules(most_negative: usize) -> impl Strategy<Value = Vec<Rule>> {
    let atom = || (0..PREDICATES, 0..CONSTANTS + VARIABLES, 0..CONSTANTS + VARIABLES);
    let rule = (atom(), vec((atom(), 0..WAYS.len()), 0..3), vec(atom(), 0..=most_negative));
    vec(rule.prop_map(|(head, positive, negative)| Rule { head, positive, negative }), 1..14)
}

fn written((predicate, first, second): Atom) -> String {
    let [first, second] = [first, second].map(|arg| if arg < CONSTANTS { arg.to_string() } else { format!("V{arg}") });
    format!("p{predicate}({first}, {second})")
}

fn datalog(rules: &[Rule]) -> String {
    let mut text = "relay(Goal) :- Goal, true. known(X) :- member(X, [0, 1, 2]).\n".to_owned();
    (0..PREDICATES).for_each(|at| text += &format!(":- table p{at}/2. :- discontiguous p{at}/2.\n"));
    for Rule { head, positive, negative } in rules {
        let mut goals: Vec<String> =
            positive.iter().map(|&(atom, way)| WAYS[way].replace('@', &written(atom))).collect();
        goals.extend((CONSTANTS..CONSTANTS + VARIABLES).map(|variable| format!("known(V{variable})")));
        goals.extend(negative.iter().map(|&atom| format!("tnot({})", written(atom))));
        text += &format!("{} :- {}.\n", written(*head), goals.join(", "));
    }
    text
}

/// What follows from the rules if a negation holds of all that is not `assumed`.
fn naive_fixpoint(rules: &[Rule], assumed: &Facts) -> Facts {
    let mut facts = Facts::new();
    loop {
        let before = facts.len();
        for (rule, choice) in
            rules.iter().flat_map(|rule| (0..CONSTANTS.pow(VARIABLES as u32)).map(move |at| (rule, at)))
        {
            let value =
                |arg: usize| arg.checked_sub(CONSTANTS).map_or(arg, |at| choice / CONSTANTS.pow(at as u32) % CONSTANTS);
            let ground = |(predicate, first, second): Atom| (predicate, value(first), value(second));
            if rule.positive.iter().all(|&(atom, _)| facts.contains(&ground(atom)))
                && !rule.negative.iter().any(|&atom| assumed.contains(&ground(atom)))
            {
                facts.insert(ground(rule.head));
            }
        }
        if facts.len() == before {
            return facts;
        }
    }
}

/// The true facts, and those that are not false, by the alternating fixpoint.
fn well_founded(rules: &[Rule]) -> (Facts, Facts) {
    let mut sure = Facts::new();
    loop {
        let possible = naive_fixpoint(rules, &sure);
        let next = naive_fixpoint(rules, &possible);
        if next == sure {
            return (sure, possible);
        }
        sure = next;
    }
}

fn check_datalog(rules: &[Rule], queries: &[Atom], collects: bool) -> Result<(), TestCaseError> {
    let (program, (sure, possible)) = (datalog(rules), well_founded(rules));
    let mut engine = loaded(&program, collects);
    for &(predicate, first, second) in queries {
        let fits = |&&(own, x, y): &&Atom| {
            let agrees = |arg, value| arg >= CONSTANTS || arg == value;
            own == predicate && agrees(first, x) && agrees(second, y) && (first != second || x == y)
        };
        let truth = |fact| if sure.contains(fact) { "true" } else { "undefined" }.to_owned();
        let expected: Vec<_> = possible.iter().filter(fits).map(|fact| (vec![fact.1, fact.2], truth(fact))).collect();
        let goal =
            format!("Goal = {}, call_delays(Goal, Truth), Goal =.. [_|Args]", written((predicate, first, second)));
        prop_assert_eq!(
            sorted::<(Vec<usize>, String)>(&mut engine, "Args-Truth", &goal),
            expected,
            "{}{}",
            program,
            goal
        );
    }
    Ok(())
}

fn queries() -> impl Strategy<Value = Vec<Atom>> {
    vec((0..PREDICATES, 0..CONSTANTS + VARIABLES, 0..CONSTANTS + VARIABLES), 1..6)
}

type Road = (usize, usize, u64);

/// The lengths of the shortest routes of at least one road.
fn dijkstra(roads: &[Road], start: usize) -> Vec<(usize, u64)> {
    let leaving =
        |from, so_far| roads.iter().filter(move |road| road.0 == from).map(move |road| (so_far + road.2, road.1));
    let (mut open, mut closed) = (leaving(start, 0).map(Reverse).collect::<BinaryHeap<_>>(), BTreeMap::new());
    while let Some(Reverse((length, node))) = open.pop() {
        if *closed.entry(node).or_insert(length) == length {
            open.extend(leaving(node, length).filter(|(_, next)| !closed.contains_key(next)).map(Reverse));
        }
    }
    closed.into_iter().collect()
}

const RECURSIONS: [&str; 3] = ["d(X, Z, A), road(Z, Y, B)", "road(X, Z, A), d(Z, Y, B)", "d(X, Z, A), d(Z, Y, B)"];
const MODES: [&str; 3] = ["min", "lattice(least/3)", "po((=<)/2)"];

/// Works back from the positions that have no move. `None` is a draw.
fn retrograde(moves: &[(usize, usize)]) -> Vec<Option<bool>> {
    let mut wins = vec![None; NODES];
    for position in (0..NODES * NODES).map(|round| round % NODES) {
        let offered: Vec<Option<bool>> =
            moves.iter().filter(|step| step.0 == position).map(|step| wins[step.1]).collect();
        if offered.contains(&Some(false)) {
            wins[position] = Some(true);
        } else if !offered.contains(&None) {
            wins[position] = Some(false);
        }
    }
    wins
}

proptest! {
    #![proptest_config(crate::seeded(200))]

    #[test]
    fn datalog_has_its_least_model(rules in rules(0), queries in queries(), collects: bool) {
        check_datalog(&rules, &queries, collects)?;
    }

    #[test]
    fn datalog_with_negation_has_its_well_founded_model(rules in rules(2), queries in queries(), collects: bool) {
        check_datalog(&rules, &queries, collects)?;
    }

    #[test]
    fn a_moded_table_finds_the_shortest_routes(
        roads in vec((0..NODES, 0..NODES, 0..20u64), 1..30),
        (recursion, mode) in (0..RECURSIONS.len(), 0..MODES.len()),
        collects: bool,
    ) {
        let mut program = format!(
            ":- table d(_, _, {}). least(A, B, C) :- C is min(A, B).
             d(X, Y, D) :- {}, D is A + B. d(X, Y, D) :- road(X, Y, D).\n",
            MODES[mode], RECURSIONS[recursion],
        );
        roads.iter().for_each(|road| program += &format!("road{road:?}.\n"));
        let mut engine = loaded(&program, collects);
        for start in 0..NODES {
            let found = sorted::<(usize, u64)>(&mut engine, "Y-D", &format!("d({start}, Y, D)"));
            prop_assert_eq!(found, dijkstra(&roads, start));
        }
    }

    #[test]
    fn tnot_solves_games_with_cycles(moves in vec((0..NODES, 0..NODES), 1..18), first in 0..NODES, collects: bool) {
        let mut program = ":- table win/1. win(X) :- move(X, Y), tnot(win(Y)).\n".to_owned();
        moves.iter().for_each(|step| program += &format!("move{step:?}.\n"));
        let (mut engine, wins) = (loaded(&program, collects), retrograde(&moves));
        for position in (first..NODES).chain(0..first) {
            let expected = match wins[position] {
                Some(true) => vec!["true"],
                Some(false) => vec![],
                None => vec!["undefined"],
            };
            let found = sorted::<String>(&mut engine, "Truth", &format!("call_delays(win({position}), Truth)"));
            prop_assert_eq!(found, expected);
        }
    }
}
