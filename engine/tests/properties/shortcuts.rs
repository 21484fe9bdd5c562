//! The compiler's shortcuts change nothing that a destructive update or a woken goal can see. Each random program runs
//! as written, and again with every head and goal hidden from the compiler behind a call.

use proptest::collection::vec;
use proptest::prelude::*;
use proptest::sample::select;
use tamm::Engine;

const PREDICATES: usize = 3;
/// Goals stand in braces. `S` is the term that is updated, and `#` is any small number.
const GOALS: [&str; 20] = [
    "{nb_setarg(1, S, #)}",
    "{nb_setarg(2, S, #)}",
    "{setarg(1, S, #)}",
    "{arg(3, S, Inner)}, {nb_setarg(1, Inner, #)}",
    "{S = s(#, _, _)}",
    "{S = s(_, #, in(#))}",
    "{arg(1, S, #)}",
    "{S \\= s(#, _, _)}",
    "{freeze(X, write(x#))}",
    "{freeze(Y, write(y#))}",
    "{freeze(X, Y = #)}",
    "{freeze(X, (var(Y) -> write(free) ; write(bound)))}",
    "{freeze(Y, nb_setarg(1, S, #))}",
    "{freeze(X, (true ; write(again)))}",
    "{X = #}",
    "{Y = #}",
    "{X = #}, {Y = #}",
    "{var(Y)}",
    "{Y == #}",
    "{fail}",
];
const SHAPES: [&str; 6] = ["_", "s(#, _, _)", "s(#, _, _)", "s(_, #, _)", "s(#, #, _)", "s(_, _, in(#))"];

type Texts = BoxedStrategy<String>;

fn numbered(templates: &'static [&'static str]) -> Texts {
    let fill = |text: String, number: &u8| text.replacen('#', &number.to_string(), 1);
    (select(templates), vec(0..2u8, 2)).prop_map(move |(text, numbers)| numbers.iter().fold(text.into(), fill)).boxed()
}

fn call(predicate: usize) -> String {
    format!("{{p{predicate}(S, S, X, Y)}}")
}

fn sequence(goals: Texts) -> Texts {
    vec(goals, 1..4).prop_map(|goals| goals.join(", ")).boxed()
}

fn body(caller: usize) -> Texts {
    let callee = if caller + 1 < PREDICATES { call(caller + 1) } else { "{true}".into() };
    let simple = prop_oneof![8 => numbered(&GOALS), 2 => Just(callee), 1 => Just("!".into())].boxed();
    let inner = sequence(simple.clone());
    let control = (select(&["(A ; B)", "(A -> B ; C)", "(A *-> B ; C)", "\\+ (A)"][..]), vec(inner, 3))
        .prop_map(|(form, parts)| form.replace('A', &parts[0]).replace('B', &parts[1]).replace('C', &parts[2]));
    sequence(prop_oneof![4 => simple, 1 => control].boxed())
}

/// A clause as it is written, and with its head hidden.
fn clause(predicate: usize) -> impl Strategy<Value = [String; 2]> {
    let heads = (numbered(&SHAPES), numbered(&["X", "X", "#"]), numbered(&["Y", "Y", "#"]));
    (heads, body(predicate)).prop_map(move |((shape, x, y), body)| {
        [
            format!("p{predicate}({shape}, S, {x}, {y}) :- {body}.\n"),
            format!("p{predicate}(P, S, Q, R) :- {{h(P, Q, R) = h({shape}, {x}, {y})}}, {body}.\n"),
        ]
    })
}

fn transcript(program: &str) -> String {
    let mut engine = Engine::builder().capture_output().build();
    assert!(!engine.consult_str("random.pl", program).unwrap().has_errors());
    engine.once("forall(limit(30, main(Shown)), (copy_term(Shown, Copy, _), numbervars(Copy), print(Copy)))").unwrap();
    engine.take_output()
}

proptest! {
    #![proptest_config(crate::seeded(400))]

    #[test]
    fn updates_and_woken_goals_see_no_shortcut(
        clauses in (0..PREDICATES).map(|predicate| vec(clause(predicate), 2..5)).collect::<Vec<_>>(),
        before in sequence(numbered(&GOALS[..GOALS.len() - 1])),
        after in numbered(&GOALS),
        is_dynamic: bool,
    ) {
        let declarations = if is_dynamic { ":- dynamic p0/4, p1/4, p2/4.\n" } else { "" };
        let fresh = "duplicate_term(s(0, 0, in(0)), S)";
        let main = format!("main(S-X-Y) :- {fresh}, ({before} ; true), {}, {after}.\n", call(0));
        let start = declarations.to_owned() + &main;
        let text = |form: usize| clauses.iter().flatten().fold(start.clone(), |all, clause| all + &clause[form]);
        let written = text(0).replace(['{', '}'], "");
        let hidden = text(1).replace('{', "hidden((").replace('}', "))") + "hidden(Goal) :- call(Goal).";
        prop_assert_eq!(transcript(&written), transcript(&hidden), "\n{}", written);
    }
}

/// SWI-Prolog stops at 96, where its own index has chosen the clause.
#[test]
fn an_index_does_not_hide_clauses_that_match_after_an_update() {
    let walk = "forall(between(0, 99, N), assertz(cell(at(board, N), N))),
        forall(between(1, 50, N), cell(at(_, N), N)), duplicate_term(at(board, 96), Key),
        findall(N, (cell(Key, N), Next is N + 1, nb_setarg(2, Key, Next)), Found)";
    let found: Vec<i64> = Engine::new().once(walk).unwrap().unwrap().get("Found").unwrap();
    assert_eq!(found, [96, 97, 98, 99]);
}
