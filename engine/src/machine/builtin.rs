//! What a built-in is.

use super::{Machine, Task};
use crate::code::PredId;
use crate::compile::GoalRewriter;
use crate::syntax::signature;
use crate::term::{Atom, Cell, Result};
use rustc_hash::FxHashMap;

pub const MAX_BUILTIN_ARITY: usize = 12;

pub struct Builtin {
    pub name: &'static str,
    pub arity: usize,
    /// Such as `findall(?Template, :Goal, -List) is det`. A `:` marks an argument that gets the caller's module.
    pub signature: &'static str,
    pub doc: &'static str,
    pub body: Body,
}

#[derive(Clone, Copy)]
pub enum Body {
    /// Succeeds once or fails. Compiled code runs it without making a call.
    Inline(fn(&mut Machine) -> Result<bool>),
    Control(fn(&mut Machine) -> Result<Flow>),
    /// Clauses, which are read into the module `system` at first use.
    Prolog(&'static str),
    /// `call/N`.
    Call,
    /// A control construct, which `call/1` knows.
    Construct,
}

/// How a `Control` built-in goes on.
pub enum Flow {
    Succeed,
    Fail,
    /// The built-in stands for this goal, in the caller's module.
    Call(Cell),
    Task(Box<dyn Task>),
    /// As `Call`, for a prepared body whose cuts stay inside it. A variable goal in it may be bound to a cut.
    Body(Cell),
    /// As `Call`, past the predicate's wrapper, which still sees the calls that it makes in turn.
    Unwrapped(Cell),
    /// `tnot/1`.
    TabledNegation(Cell),
    Catch {
        goal: Cell,
        catcher: Cell,
        recovery: Cell,
    },
    /// Calls the goal, and the handler once the goal can give no more answers.
    Cleanup {
        goal: Cell,
        handler: Cell,
    },
    /// Goes through the clauses that match the head and the body.
    Clauses {
        pred: PredId,
        purpose: Purpose,
        head: Cell,
        body: Cell,
        reference: Cell,
    },
    /// Collects the heap and the atoms, and succeeds.
    Collect,
}

/// What is done with a clause that matches.
#[derive(Clone, Copy, PartialEq)]
pub enum Purpose {
    Call,
    Inspect,
    /// Also gives its reference.
    Refer,
    Retract,
}

impl Flow {
    pub fn task(task: impl Task + 'static) -> Flow {
        Flow::Task(Box::new(task))
    }
}

impl From<bool> for Flow {
    fn from(succeeded: bool) -> Flow {
        if succeeded { Flow::Succeed } else { Flow::Fail }
    }
}

/// Does in Rust what `attr_unify_hook/2` of a module would, given the attribute and the variable's new value.
pub type AttributeHook = fn(&mut Machine, Cell, Cell) -> Result<bool>;

pub struct Catalogue {
    /// The built-ins under the headings of the reference.
    pub topics: Vec<(&'static str, &'static [Builtin])>,
    pub builtins: Vec<&'static Builtin>,
    /// By module. One runs, without a call, for a variable that has no other attribute.
    pub attribute_hooks: Vec<(&'static str, AttributeHook)>,
    /// By bundled library, for the goals that call it.
    pub goal_rewriters: Vec<(Atom, GoalRewriter)>,
    index: FxHashMap<(&'static str, usize), usize>,
}

impl Catalogue {
    pub fn new(topics: Vec<(&'static str, &'static [Builtin])>) -> Catalogue {
        let builtins: Vec<&Builtin> = topics.iter().flat_map(|&(_, builtins)| builtins).collect();
        let index = builtins.iter().enumerate().map(|(at, builtin)| ((builtin.name, builtin.arity), at)).collect();
        Catalogue { topics, builtins, attribute_hooks: Vec::new(), goal_rewriters: Vec::new(), index }
    }

    pub fn find(&self, name: &str, arity: usize) -> Option<usize> {
        let index: &FxHashMap<(&str, usize), usize> = &self.index;
        index.get(&(name, arity)).copied()
    }
}

impl Builtin {
    pub const fn new(signature: &'static str, doc: &'static str, body: Body) -> Builtin {
        let (name, parameters) = signature::split(signature);
        Builtin { name, arity: parameters.arity(), signature, doc, body }
    }

    pub fn parameters(&self) -> signature::Parameters<'static> {
        signature::split(self.signature).1
    }
}
