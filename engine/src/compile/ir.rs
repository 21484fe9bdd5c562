//! The intermediate form: a clause as a tree of small actions over numbered variables.

use crate::bits::set_bits;
use crate::code::{Evaluable, GoalNumber, Inline, PredId, Test};
use crate::term::{Cell, Functor, Record};

pub type Var = usize;

#[derive(Clone, Copy, PartialEq)]
pub enum Value {
    Var(Var),
    Const(Cell),
}

pub enum Action {
    /// `Var = f(Values)`.
    Compound(Var, Functor, Vec<Value>),
    Literal(Var, Record),
    Unify(Value, Value),
    Evaluate(Var, Evaluable, Vec<Value>),
    Test(Test, Value, Value),
    Builtin(Inline, Vec<Value>),
    Call(PredId, Vec<Value>),
    /// The unifications before it belong to the head or to an earlier goal, and what they woke runs first.
    NextGoal,
    /// The actions after it are this goal's, for the place of an error.
    Goal(GoalNumber),
    Mark(Var),
    Cut(Var),
    SoftCut(Var),
    Fail,
    /// A condition that needs no choice point, and the two branches.
    If(Vec<Action>, Vec<Action>, Vec<Action>),
    Or(Vec<Action>, Vec<Action>),
}

/// The first `arity` variables are the arguments, and the next is the mark that the clause's cuts go back to.
pub struct Clause {
    pub arity: usize,
    pub variables: usize,
    pub actions: Vec<Action>,
}

impl Clause {
    pub fn entry_mark(&self) -> Var {
        self.arity
    }
}

impl Action {
    /// Visits this action and those inside it, in order.
    pub fn each(&self, visit: &mut impl FnMut(&Action)) {
        visit(self);
        match self {
            Action::If(tests, then, otherwise) => {
                tests.iter().chain(then).chain(otherwise).for_each(|action| action.each(visit))
            }
            Action::Or(first, second) => first.iter().chain(second).for_each(|action| action.each(visit)),
            _ => {}
        }
    }

    /// Whether registers do not survive it.
    pub fn suspends(&self) -> bool {
        let mut found = false;
        self.each(&mut |action| found |= matches!(action, Action::Call(..) | Action::Or(..)));
        found
    }
}

#[derive(Clone, Default)]
pub struct VarSet(Vec<u64>);

impl VarSet {
    /// Says whether the variable is new to the set.
    pub fn insert(&mut self, var: Var) -> bool {
        if self.0.len() <= var / 64 {
            self.0.resize(var / 64 + 1, 0);
        }
        let is_new = !self.contains(var);
        self.0[var / 64] |= 1 << (var % 64);
        is_new
    }

    pub fn contains(&self, var: Var) -> bool {
        self.0.get(var / 64).is_some_and(|word| word >> (var % 64) & 1 != 0)
    }

    pub fn iter(&self) -> impl Iterator<Item = Var> {
        self.0.iter().enumerate().flat_map(|(at, &word)| set_bits(word).map(move |bit| at * 64 + bit))
    }

    pub fn add_values(&mut self, values: &[Value]) {
        for value in values {
            if let Value::Var(var) = *value {
                self.insert(var);
            }
        }
    }

    /// This set and every variable that the actions mention.
    pub fn with(&self, actions: &[Action]) -> VarSet {
        let mut set = self.clone();
        let mut add = |action: &Action| match action {
            Action::Compound(var, _, values) | Action::Evaluate(var, _, values) => {
                set.insert(*var);
                set.add_values(values);
            }
            Action::Literal(var, _) | Action::Mark(var) | Action::Cut(var) | Action::SoftCut(var) => {
                _ = set.insert(*var)
            }
            Action::Unify(a, b) | Action::Test(_, a, b) => set.add_values(&[*a, *b]),
            Action::Builtin(_, values) | Action::Call(_, values) => set.add_values(values),
            Action::NextGoal | Action::Goal(_) | Action::Fail | Action::If(..) | Action::Or(..) => {}
        };
        actions.iter().for_each(|action| action.each(&mut add));
        set
    }
}
