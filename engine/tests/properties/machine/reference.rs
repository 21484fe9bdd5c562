//! A Prolog interpreter that is written to be obviously right. A state is a list of goals with its own copy of the
//! bindings, and backtracking takes the next state off a stack.

use super::arithmetic::{compare_numbers, evaluate_all, standard_order};
use std::collections::HashMap;
use std::rc::Rc;
use tamm::{IntoTerm, Term};

const MOST_STEPS: usize = 1500;
const LARGEST_TERM: usize = 400;

/// The query takes too long, makes a cyclic term, or does something whose result Prolog leaves open.
#[derive(PartialEq)]
pub struct Unspecified;

/// A thrown ball, or else the end of the comparison.
pub type Stop = Result<Term, Unspecified>;

pub const UNSPECIFIED: Stop = Err(Unspecified);

pub fn error(formal: Term) -> Stop {
    Ok(Term::compound("error", [formal, Term::atom("context")]))
}

pub fn parts(term: &Term) -> (&str, &[Term]) {
    match term {
        Term::Atom(name) => (name.as_str(), &[]),
        Term::Compound(name, args) => (name.as_str(), args),
        _ => ("", &[]),
    }
}

fn pair(name: &str, first: &Term, second: &Term) -> Term {
    Term::compound(name, [first, second])
}

fn chain(items: &[Term]) -> Term {
    items.iter().rev().fold(Term::List(Vec::new()), |tail, item| pair("[|]", item, &tail))
}

fn variables(term: &Term) -> Vec<usize> {
    if let Term::Var(number) = term { vec![*number] } else { parts(term).1.iter().flat_map(variables).collect() }
}

#[derive(Clone, Default)]
struct Bindings {
    values: Vec<Option<Rc<Term>>>,
    /// The arguments of each `dif/2` so far.
    different: Vec<Term>,
}

impl Bindings {
    /// A copy with fresh variables, and with lists as chains of pairs.
    fn rename(&mut self, term: &Term, fresh: &mut HashMap<usize, usize>) -> Term {
        match term {
            Term::Var(number) => {
                if !fresh.contains_key(number) || *term == None::<Term>.into_term() {
                    fresh.insert(*number, self.values.len());
                    self.values.push(None);
                }
                Term::Var(fresh[number])
            }
            Term::List(items) => chain(&items.iter().map(|item| self.rename(item, fresh)).collect::<Vec<_>>()),
            Term::Compound(name, args) => {
                Term::Compound(name.clone(), args.iter().map(|arg| self.rename(arg, fresh)).collect())
            }
            other => other.clone(),
        }
    }

    fn fresh(&mut self, term: &Term) -> Term {
        self.rename(term, &mut HashMap::new())
    }

    fn resolve(&self, term: &Term) -> Result<Term, Stop> {
        self.resolve_within(term, &mut { LARGEST_TERM })
    }

    fn resolve_within(&self, term: &Term, room: &mut usize) -> Result<Term, Stop> {
        *room = room.checked_sub(1).ok_or(UNSPECIFIED)?;
        match term {
            Term::Var(number) if let Some(value) = &self.values[*number] => self.resolve_within(value, room),
            Term::Compound(name, args) => {
                let args = args.iter().map(|arg| self.resolve_within(arg, room));
                Ok(Term::Compound(name.clone(), args.collect::<Result<_, _>>()?))
            }
            other => Ok(other.clone()),
        }
    }

    /// The term as it is to be copied. Prologs differ in whether a copy keeps its constraints.
    fn snapshot(&self, term: &Term) -> Result<Term, Stop> {
        let term = self.resolve(term)?;
        let own = variables(&term);
        for constraint in &self.different {
            if variables(&self.resolve(constraint)?).iter().any(|variable| own.contains(variable)) {
                return Err(UNSPECIFIED);
            }
        }
        Ok(term)
    }

    fn unify(&mut self, a: &Term, b: &Term) -> Result<bool, Stop> {
        let mut pending = vec![(a.clone(), b.clone())];
        while let Some((a, b)) = pending.pop() {
            match (self.resolve(&a)?, self.resolve(&b)?) {
                (a, b) if a == b => {}
                (Term::Var(number), value) | (value, Term::Var(number)) => {
                    if variables(&value).contains(&number) {
                        return Err(UNSPECIFIED);
                    }
                    self.values[number] = Some(Rc::new(value));
                }
                (Term::Compound(f, xs), Term::Compound(g, ys)) if f == g && xs.len() == ys.len() => {
                    pending.extend(xs.into_iter().zip(ys))
                }
                _ => return Ok(false),
            }
        }
        let sides: Vec<Term> = self.different.iter().map(|pair| self.resolve(pair)).collect::<Result<_, _>>()?;
        Ok(sides.iter().all(|pair| parts(pair).1[0] != parts(pair).1[1]))
    }
}

enum Goal {
    /// With the height of the stack that a cut in it goes back to.
    Call(Term, usize),
    /// Tries one clause for a head.
    Resolve(Term, Rc<Term>, usize),
    /// Tries one clause for `clause/2`, or with `true` for `retract/1`.
    Match(Term, Rc<Term>, bool),
    /// Takes away the else branch of `*->`.
    Disarm(usize),
    /// The end of the goal of a `catch/3`, which is active for as long as this is still to come.
    Catch { catcher: Term, recovery: Term, bindings: Bindings, height: usize },
}

#[derive(Clone, Default)]
struct Goals(Option<Rc<(Goal, Goals)>>);

impl Goals {
    fn after(&self, goal: Goal) -> Goals {
        Goals(Some(Rc::new((goal, self.clone()))))
    }
}

#[derive(Clone)]
struct State {
    goals: Goals,
    bindings: Bindings,
}

impl State {
    fn then(&self, goal: Goal) -> State {
        State { goals: self.goals.after(goal), bindings: self.bindings.clone() }
    }

    fn calling(&self, goal: &Term, cut: usize) -> State {
        self.then(Goal::Call(goal.clone(), cut))
    }
}

#[derive(Clone)]
pub struct Reference {
    /// Each is `Head :- Body`.
    clauses: Vec<Rc<Term>>,
    steps: usize,
    /// Those of the latest step, under which a ball is thrown.
    latest: Bindings,
}

fn as_rule(clause: &Term) -> Term {
    if parts(clause).0 == ":-" { clause.clone() } else { pair(":-", clause, &Term::atom("true")) }
}

impl Reference {
    pub fn new(clauses: &[Term]) -> Reference {
        let [item, other, rest] = [0, 1, 2].map(Term::Var);
        let first = pair("elem", &item, &pair("[|]", &item, &rest));
        let later = pair(":-", &pair("elem", &item, &pair("[|]", &other, &rest)), &pair("elem", &item, &rest));
        let clauses = clauses.iter().chain([&first, &later]).map(as_rule).map(Rc::new).collect();
        Reference { clauses, steps: 0, latest: Bindings::default() }
    }

    /// The values of `shown` in the first answers, and last the uncaught ball, if any.
    pub fn answers(&mut self, goal: &Term, shown: &Term, most: usize) -> Result<Vec<Result<Term, Term>>, Unspecified> {
        let mut bindings = Bindings::default();
        let both = bindings.fresh(&pair("-", goal, shown));
        let (mut found, [goal, shown]) = (Vec::new(), [0, 1].map(|at| &parts(&both).1[at]));
        self.steps = 0;
        let end = self.solve(goal, bindings, &mut |bindings| {
            found.push(Ok(bindings.resolve(shown)?));
            Ok(found.len() < most)
        });
        found.extend(end.err().transpose()?.map(Err));
        Ok(found)
    }

    /// Hands each answer to `wants_more`.
    fn solve(
        &mut self,
        goal: &Term,
        bindings: Bindings,
        wants_more: &mut dyn FnMut(&Bindings) -> Result<bool, Stop>,
    ) -> Result<(), Stop> {
        let mut stack = vec![State { goals: Goals::default(), bindings }.calling(goal, 0)];
        while let Some(State { goals, bindings }) = stack.pop() {
            let Some((goal, rest)) = goals.0.as_deref() else { if wants_more(&bindings)? { continue } else { break } };
            self.steps += 1;
            if self.steps > MOST_STEPS {
                return Err(UNSPECIFIED);
            }
            self.latest = bindings.clone();
            if let Err(stop) = self.step(goal, State { goals: rest.clone(), bindings }, &mut stack) {
                recover(stop.map_err(Err)?, &self.latest, rest, &mut stack)?;
            }
        }
        Ok(())
    }

    /// Pushes the states that follow from a goal, the first to be tried on top.
    fn step(&mut self, goal: &Goal, mut state: State, stack: &mut Vec<State>) -> Result<(), Stop> {
        match goal {
            Goal::Call(goal, cut) => return self.control(goal, *cut, state, stack),
            Goal::Resolve(head, clause, cut) => {
                let clause = state.bindings.fresh(clause);
                if state.bindings.unify(head, &parts(&clause).1[0])? {
                    stack.push(state.calling(&parts(&clause).1[1], *cut));
                }
            }
            Goal::Match(pattern, clause, erases) => {
                let copy = state.bindings.fresh(clause);
                if state.bindings.unify(pattern, &copy)? {
                    if *erases {
                        let at = self.clauses.iter().position(|kept| Rc::ptr_eq(kept, clause));
                        // Prologs differ in whether a clause that is already gone can be retracted again.
                        self.clauses.remove(at.ok_or(UNSPECIFIED)?);
                    }
                    stack.push(state);
                }
            }
            Goal::Disarm(height) => {
                stack[*height] = state.calling(&Term::atom("fail"), 0);
                stack.push(state);
            }
            Goal::Catch { .. } => stack.push(state),
        }
        Ok(())
    }

    fn control(&mut self, goal: &Term, cut: usize, mut state: State, stack: &mut Vec<State>) -> Result<(), Stop> {
        let (height, yes, no) = (stack.len(), Term::atom("true"), Term::atom("fail"));
        let choose = |condition, then, otherwise| pair(";", &pair("->", condition, then), otherwise);
        let next = match parts(goal) {
            ("!", []) => {
                stack.truncate(cut);
                state
            }
            (",", [first, second]) => state.calling(second, cut).calling(first, cut),
            (";", [first, second]) => {
                stack.push(state.calling(second, cut));
                let (commit, condition, then) = match parts(first) {
                    ("->", [condition, then]) => (Goal::Call(Term::atom("!"), height), condition, then),
                    ("*->", [condition, then]) => (Goal::Disarm(height), condition, then),
                    _ => {
                        stack.push(state.calling(first, cut));
                        return Ok(());
                    }
                };
                state.calling(then, cut).then(commit).calling(condition, height + 1)
            }
            ("->" | "*->", [_, _]) => state.calling(&pair(";", goal, &no), cut),
            ("\\+", [inner]) => state.calling(&choose(inner, &no, &yes), cut),
            ("once", [inner]) => state.calling(&choose(inner, &yes, &no), cut),
            ("ignore", [inner]) => state.calling(&choose(inner, &yes, &yes), cut),
            ("forall", [condition, action]) => {
                state.calling(&choose(&pair(",", condition, &Term::compound("\\+", [action])), &no, &yes), cut)
            }
            ("call", [inner]) => state.calling(inner, height),
            ("call", [closure, extra @ ..]) => {
                let (name, args) = parts(closure);
                state.calling(&Term::compound(name, [args, extra].concat()), height)
            }
            ("catch", [inner, catcher, recovery]) => {
                let (catcher, recovery, bindings) = (catcher.clone(), recovery.clone(), state.bindings.clone());
                state.then(Goal::Catch { catcher, recovery, bindings, height }).calling(inner, height)
            }
            ("throw", [ball]) => return Err(Ok(state.bindings.snapshot(ball)?)),
            ("findall", [template, inner, list]) => {
                let mut found = Vec::new();
                self.solve(inner, state.bindings.clone(), &mut |bindings| {
                    found.push(bindings.snapshot(template)?);
                    Ok(true)
                })?;
                let copies: Vec<Term> = found.iter().map(|answer| state.bindings.fresh(answer)).collect();
                state.calling(&pair("=", list, &chain(&copies)), cut)
            }
            ("between", [Term::Integer(low), Term::Integer(high), value]) => {
                if !matches!(state.bindings.resolve(value)?, Term::Var(_) | Term::Integer(_)) {
                    return Err(UNSPECIFIED);
                }
                stack.extend((*low..=*high).rev().map(|n| state.calling(&pair("=", value, &Term::Integer(n)), cut)));
                return Ok(());
            }
            ("retractall", [head]) => {
                let each = Term::compound("retract", [pair(":-", head, &state.bindings.fresh(&Term::Var(0)))]);
                state.calling(&pair("forall", &each, &yes), cut)
            }
            (name @ ("retract" | "clause"), args) => {
                let pattern = if name == "clause" { pair(":-", &args[0], &args[1]) } else { as_rule(&args[0]) };
                state.bindings.snapshot(&pattern)?;
                let each = |clause| state.then(Goal::Match(pattern.clone(), clause, name == "retract"));
                stack.extend(self.clauses_for(&parts(&pattern).1[0]).rev().map(each));
                return Ok(());
            }
            (name, args) => {
                match self.builtin(name, args, &mut state.bindings)? {
                    Some(holds) => stack.extend(holds.then_some(state)),
                    None => {
                        let each = |clause| state.then(Goal::Resolve(goal.clone(), clause, height));
                        stack.extend(self.clauses_for(goal).rev().map(each));
                    }
                }
                return Ok(());
            }
        };
        stack.push(next);
        Ok(())
    }

    fn clauses_for(&self, head: &Term) -> impl DoubleEndedIterator<Item = Rc<Term>> {
        self.clauses.iter().filter(move |clause| parts(&parts(clause).1[0]).0 == parts(head).0).cloned()
    }

    /// Whether a deterministic built-in holds; `None` for any other predicate.
    fn builtin(&mut self, name: &str, args: &[Term], bindings: &mut Bindings) -> Result<Option<bool>, Stop> {
        let args: Vec<Term> = args.iter().map(|arg| bindings.resolve(arg)).collect::<Result<_, _>>()?;
        let numeric = || evaluate_all(&args).and_then(|values| compare_numbers(&values[0], &values[1]));
        Ok(Some(match (name, &args[..]) {
            ("true", []) => true,
            ("fail", []) => false,
            ("=", [a, b]) => bindings.unify(a, b)?,
            ("\\=", [a, b]) => !bindings.clone().unify(a, b)?,
            ("dif", [a, b]) => {
                // This gives up where the two could only be made equal as cyclic terms.
                bindings.clone().unify(a, b)?;
                bindings.different.push(pair("-", a, b));
                a != b
            }
            ("==", [a, b]) => a == b,
            ("\\==", [a, b]) => a != b,
            ("@<", [a, b]) => standard_order(a, b)?.is_lt(),
            ("@>", [a, b]) => standard_order(a, b)?.is_gt(),
            ("@=<", [a, b]) => standard_order(a, b)?.is_le(),
            ("@>=", [a, b]) => standard_order(a, b)?.is_ge(),
            ("is", [result, _]) => bindings.unify(result, &evaluate_all(&args[1..])?[0])?,
            ("<", _) => numeric()?.is_lt(),
            (">", _) => numeric()?.is_gt(),
            ("=<", _) => numeric()?.is_le(),
            (">=", _) => numeric()?.is_ge(),
            ("=:=", _) => numeric()?.is_eq(),
            ("=\\=", _) => numeric()?.is_ne(),
            ("var", [term]) => matches!(term, Term::Var(_)),
            ("nonvar", [term]) => !matches!(term, Term::Var(_)),
            ("integer", [term]) => matches!(term, Term::Integer(_) | Term::BigInt(_)),
            ("number", [term]) => matches!(term, Term::Integer(_) | Term::BigInt(_) | Term::Float(_)),
            ("atom", [term]) => matches!(term, Term::Atom(_)),
            ("atomic", [term]) => !matches!(term, Term::Var(_) | Term::Compound(..)),
            ("compound", [term]) => matches!(term, Term::Compound(..)),
            ("callable", [term]) => matches!(term, Term::Atom(_) | Term::Compound(..)),
            ("copy_term", [term, copy]) => {
                let fresh = bindings.fresh(&bindings.snapshot(term)?);
                bindings.unify(copy, &fresh)?
            }
            ("assertz" | "asserta", [clause]) => {
                let at = if name == "asserta" { 0 } else { self.clauses.len() };
                self.clauses.insert(at, Rc::new(as_rule(clause)));
                true
            }
            _ => return Ok(None),
        }))
    }
}

/// Goes on from the nearest `catch/3` among `goals` that takes the ball, both as it is thrown and afterwards.
fn recover(ball: Term, at_throw: &Bindings, mut goals: &Goals, stack: &mut Vec<State>) -> Result<(), Stop> {
    while let Some((goal, rest)) = goals.0.as_deref() {
        if let Goal::Catch { catcher, recovery, bindings, height } = goal {
            let mut bindings = bindings.clone();
            // Prologs differ in whether constraints wake before the catcher is chosen.
            bindings.snapshot(catcher)?;
            let mut at_throw = at_throw.clone();
            let (thrown, ball) = (at_throw.fresh(&ball), bindings.fresh(&ball));
            if at_throw.unify(catcher, &thrown)? && bindings.unify(catcher, &ball)? {
                stack.truncate(*height);
                stack.push(State { goals: rest.clone(), bindings }.calling(recovery, *height));
                return Ok(());
            }
        }
        goals = rest;
    }
    Err(Ok(ball))
}
