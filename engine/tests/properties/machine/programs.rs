//! Random programs. They use few names and constants, so that goals often match.

use proptest::collection::vec;
use proptest::prelude::*;
use proptest::sample::select;
use std::fmt;
use tamm::{IntoTerm, Term};

pub const VARIABLES: usize = 6;
/// A predicate mostly calls later ones, so that most programs end.
pub const PREDICATES: [(&str, usize); 7] = [("o", 0), ("p", 3), ("q", 2), ("r", 5), ("s", 1), ("d", 2), ("e", 1)];
/// Those from here on are dynamic in every program, and are the ones that goals update.
const UPDATED: usize = 5;

const HELPERS: &str = "
    elem(X, [X|_]).
    elem(X, [_|Xs]) :- elem(X, Xs).
";

#[derive(Clone)]
pub struct Program {
    also_dynamic: Vec<bool>,
    pub clauses: Vec<Term>,
    pub queries: Vec<Term>,
}

impl Program {
    pub fn is_dynamic(&self, predicate: usize) -> bool {
        self.also_dynamic.get(predicate).is_none_or(|&is_dynamic| is_dynamic)
    }

    pub fn text(&self) -> String {
        let dynamic = PREDICATES.iter().enumerate().filter(|&(at, _)| self.is_dynamic(at));
        let declarations = dynamic.map(|(_, (name, arity))| format!(":- dynamic({name}/{arity}).\n"));
        declarations.chain(self.clauses.iter().map(|clause| format!("{clause} .\n"))).collect::<String>() + HELPERS
    }
}

impl fmt::Debug for Program {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        write!(f, "\n{}", self.text())?;
        self.queries.iter().try_for_each(|query| write!(f, "\n?- {query}."))
    }
}

type Terms = BoxedStrategy<Term>;

fn apply(name: &str, args: Vec<Term>) -> Term {
    if args.is_empty() { Term::atom(name) } else { Term::compound(name, args) }
}

pub fn general_head(predicate: usize) -> Term {
    let (name, arity) = PREDICATES[predicate];
    apply(name, (0..arity).map(Term::Var).collect())
}

/// Any of the names, which are separated by spaces, with these arguments.
fn of<const N: usize>(names: &'static str, args: [&Terms; N]) -> Terms {
    let names: Vec<&str> = names.split(' ').collect();
    (select(names), args.map(Terms::clone).to_vec()).prop_map(|(name, args)| apply(name, args)).boxed()
}

fn variable() -> Terms {
    (0..VARIABLES).prop_map(Term::Var).boxed()
}

fn anonymous() -> Terms {
    Just(None::<Term>.into_term()).boxed()
}

fn number() -> Terms {
    // Either side of each size at which an integer is stored differently.
    let edges = [59, 60, 63, 70].into_iter().flat_map(|bits| [(1i128 << bits) - 1, 1 << bits, -(1 << bits)]);
    let rare: Vec<Term> = edges.map(IntoTerm::into_term).chain([-1.5, 1.0, 2.0].map(Term::Float)).collect();
    prop_oneof![10 => (0..3i64).prop_map(Term::Integer), 1 => (-3..9i64).prop_map(Term::Integer), 1 => select(rare)]
        .boxed()
}

fn term(depth: usize) -> Terms {
    let rare = vec![Term::List(Vec::new()), "text".into_term(), Term::list(1..15), Term::atom("true")];
    let leaf = prop_oneof![12 => variable(), 2 => anonymous(), 5 => number(), 2 => of("a b", []), 1 => select(rare)];
    let Some(inner) = depth.checked_sub(1).map(term) else { return leaf.boxed() };
    prop_oneof![
        16 => leaf,
        1 => of("f", [&inner]),
        1 => of("g +", [&inner, &inner]),
        2 => of("[|]", [&inner, &inner]),
        1 => of("h", [&inner, &inner, &inner]),
    ]
    .boxed()
}

fn expression(depth: usize) -> Terms {
    let leaf = prop_oneof![number(), variable()].boxed();
    let Some(inner) = depth.checked_sub(1).map(expression) else { return leaf };
    prop_oneof![5 => leaf, 3 => of("+ + - - * // mod min max /\\", [&inner, &inner]), 1 => of("- abs", [&inner])]
        .boxed()
}

fn head(predicates: std::ops::Range<usize>) -> Terms {
    let args = term(2);
    let heads = PREDICATES[predicates]
        .iter()
        .map(|&(name, arity)| vec(args.clone(), arity).prop_map(move |args| apply(name, args)));
    proptest::strategy::Union::new(heads).boxed()
}

fn test() -> Terms {
    let (var, term, expression) = (variable(), term(2), expression(2));
    prop_oneof![
        4 => of("=", [&var, &term]),
        1 => of("=", [&term, &term]),
        2 => of("\\= \\== \\== == @< @>= @> @=<", [&term, &term]),
        2 => of("var nonvar var nonvar integer atom atomic compound number callable", [&var]),
        2 => of("is", [&prop_oneof![5 => var, 1 => number()].boxed(), &expression]),
        3 => of("< > =< >= =:= =\\=", [&expression, &expression]),
    ]
    .boxed()
}

fn update() -> Terms {
    let (fact, term) = (head(UPDATED..PREDICATES.len()), term(1));
    let body = prop_oneof![test(), of(",", [&test(), &of("!", [])])].boxed();
    prop_oneof![
        5 => of("assertz assertz asserta", [&fact]),
        1 => of("assertz asserta", [&of(":-", [&fact, &body])]),
        3 => of("retract", [&fact]),
        1 => of("retract", [&of(":-", [&fact, &anonymous()])]),
        1 => of("retractall", [&fact]),
        1 => of("retract", [&of("e", [&term])]),
    ]
    .boxed()
}

fn simple_goal(caller: usize) -> Terms {
    let (var, term) = (variable(), term(2));
    let call = head((caller + 1).min(PREDICATES.len() - 1)..PREDICATES.len());
    let as_closure = call.clone().prop_map(|goal| match goal {
        Term::Compound(name, mut args) => {
            let extra = args.split_off(args.len() / 2);
            Term::compound("call", [vec![apply(name.as_str(), args)], extra].concat())
        }
        atom => atom,
    });
    let items = vec(prop_oneof![number(), term.clone()], 1..4).prop_map(Term::List).boxed();
    prop_oneof![
        2 => of("true true fail", []),
        5 => of("!", []),
        14 => test(),
        10 => call,
        1 => as_closure,
        1 => head(0..PREDICATES.len()),
        5 => of("elem", [&var, &items]),
        3 => of("between", [&(0..2i64).prop_map(Term::Integer).boxed(), &(1..4i64).prop_map(Term::Integer).boxed(), &var]),
        6 => update(),
        1 => of("throw", [&of("ball", [&term])]),
        1 => of("copy_term dif", [&term, &var]),
    ]
    .boxed()
}

fn conjunction(goals: &Terms, most: usize) -> Terms {
    let join = |goals: Vec<Term>| goals.into_iter().rev().reduce(|rest, first| Term::compound(",", [first, rest]));
    vec(goals.clone(), 0..=most).prop_map(move |goals| join(goals).unwrap_or(Term::atom("true"))).boxed()
}

fn goal(simple: &Terms, depth: usize) -> Terms {
    let Some(depth) = depth.checked_sub(1) else { return simple.clone() };
    let (inner, term) = (conjunction(&goal(simple, depth), 3), term(1));
    let condition = prop_oneof![inner.clone(), conjunction(&test(), 2), of("\\+", [&test()])].boxed();
    let catcher = prop_oneof![anonymous(), of("ball", [&term]), of("error", [&variable(), &anonymous()])].boxed();
    prop_oneof![
        18 => simple.clone(),
        3 => of(";", [&inner, &inner]),
        4 => of(";", [&of("-> -> -> *->", [&condition, &inner]), &inner]),
        1 => of("-> *-> forall", [&condition, &inner]),
        3 => of("\\+ \\+ call once ignore", [&inner]),
        1 => of("findall", [&term, &inner, &variable()]),
        3 => of("catch", [&inner, &catcher, &inner]),
    ]
    .boxed()
}

fn definition(predicate: usize) -> impl Strategy<Value = Vec<Term>> {
    let (head, simple) = (head(predicate..predicate + 1), simple_goal(predicate));
    let body = conjunction(&goal(&simple, if predicate < UPDATED { 2 } else { 0 }), 4);
    // The shape that the compiler turns into branches.
    let comparison = of("< > =< >= =:= ==", [&variable(), &expression(0)]);
    let guarded = of(",", [&comparison, &prop_oneof![body.clone(), of(",", [&of("!", []), &body])].boxed()]);
    let facts = if predicate < UPDATED { 2 } else { 20 };
    let clause = prop_oneof![facts => head.clone(), 5 => of(":-", [&head, &body]), 1 => of(":-", [&head, &guarded])];
    vec(clause, if predicate < UPDATED { 1..6 } else { 0..14 })
}

pub fn program() -> impl Strategy<Value = Program> {
    let definitions: Vec<_> = (0..PREDICATES.len()).map(definition).collect();
    let query = prop_oneof![
        4 => head(0..UPDATED),
        2 => (0..UPDATED).prop_map(general_head),
        1 => conjunction(&goal(&simple_goal(0), 2), 4),
    ];
    (vec(proptest::bool::weighted(0.15), UPDATED), definitions, vec(query, 1..16))
        .prop_map(|(also_dynamic, clauses, queries)| Program { also_dynamic, clauses: clauses.concat(), queries })
}
