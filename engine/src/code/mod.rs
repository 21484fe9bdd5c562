//! The instruction set. The compiler emits these; the machine assembles them into threaded code.
//!
//! Arguments and temporaries are in registers, and what must survive a call is in the slots of a frame. Unbound
//! variables are only ever on the heap.

mod goals;
mod listing;
pub mod operators;
mod verify;

pub use goals::{BodyGoal, GOAL_BITS, GoalNumber, goals_of, replace_goals};
pub use listing::listing;
pub use operators::Evaluable;
pub use verify::verify;

use crate::term::{Atom, Cell, Functor, HEAP_MARGIN, Record, Types};
use std::cmp::Ordering;

#[derive(Clone, Copy, PartialEq, Eq, Hash, Debug, PartialOrd, Ord)]
pub struct PredId(pub u32);

pub type Register = usize;
pub type Slot = usize;
pub type Label = usize;

pub const MAX_ARITY: usize = 1024;
/// A clause of more cells is interpreted. This bounds the compiler's recursion, the registers that a clause needs,
/// and the heap that it takes between two checks.
pub const MAX_COMPILED_CELLS: usize = 1200;
pub const REGISTERS: usize = MAX_ARITY + MAX_COMPILED_CELLS;
// A cell of a clause becomes two on the heap at most, as a float does.
const _: () = assert!(HEAP_MARGIN >= 2 * MAX_COMPILED_CELLS);
/// The label of plain failure.
pub const BACKTRACK: Label = 0;

#[derive(Clone, Copy, PartialEq, Debug)]
pub enum Operand {
    X(Register),
    Y(Slot),
    /// An atom or a small integer.
    Const(Cell),
    /// A variable's first occurrence, and the register that receives it.
    NewX(Register),
    NewY(Slot),
}

/// The outcomes of a comparison that count as success.
#[derive(Clone, Copy, PartialEq, Eq, Debug)]
pub struct Orders(pub u8);

impl Orders {
    pub const LESS: Orders = Orders(1);
    pub const EQUAL: Orders = Orders(2);
    pub const GREATER: Orders = Orders(4);
    pub const AT_MOST: Orders = Orders(3);
    pub const AT_LEAST: Orders = Orders(6);
    /// Includes the fourth outcome: a NaN.
    pub const UNEQUAL: Orders = Orders(13);

    #[inline(always)]
    pub fn accepts(self, order: Option<Ordering>) -> bool {
        self.0 >> order.map_or(3, |order| order as i8 + 1) & 1 != 0
    }

    /// The arithmetic comparison that has these outcomes.
    pub fn operator(self) -> &'static str {
        ["", "<", "=:=", "=<", ">", "=\\=", ">=", ""][usize::from(self.0 & 7)]
    }

    /// The same test with its operands in the other order.
    pub fn swapped(self) -> Orders {
        let less_and_greater = Orders::LESS.0 | Orders::GREATER.0;
        let is_symmetric = self.accepts(Some(Ordering::Less)) == self.accepts(Some(Ordering::Greater));
        if is_symmetric { self } else { Orders(self.0 ^ less_and_greater) }
    }
}

/// A test that needs no choice point.
#[derive(Clone, Copy, PartialEq, Debug)]
pub enum Test {
    Arithmetic(Orders),
    Standard(Orders),
    /// Looks at the first operand only.
    Type(Types),
    /// Keeps the bindings if it succeeds, and undoes them if not.
    Unify,
    NotUnifiable,
}

impl Test {
    pub fn negated(self) -> Option<Test> {
        match self {
            Test::Arithmetic(orders) => Some(Test::Arithmetic(Orders(!orders.0 & 15))),
            Test::Standard(orders) => Some(Test::Standard(Orders(!orders.0 & 15))),
            Test::Type(types) => Some(Test::Type(Types(!types.0))),
            Test::Unify => Some(Test::NotUnifiable),
            Test::NotUnifiable => None,
        }
    }
}

/// What the decision tree looks at: an argument, an argument of one, or a constant.
#[derive(Clone, Copy, PartialEq, Eq, Hash, Debug)]
pub enum Probe {
    Argument(Register),
    /// The argument is known to have this functor.
    Inside(Register, Functor, usize),
    Const(Cell),
}

/// What is alive where a clause can be suspended.
#[derive(Clone, Default, Debug)]
pub struct Live {
    pub registers: Vec<Register>,
    pub slots: Vec<Slot>,
    pub has_frame: bool,
}

/// Where a clause was written. File zero means that it was asserted.
#[derive(Clone, Copy, Default, PartialEq, Debug)]
pub struct Source {
    pub file: u32,
    pub line: u32,
}

/// A goal of a clause, or its head.
#[derive(Clone, Copy)]
pub struct Spot {
    pub pred: PredId,
    pub source: Source,
    /// Which of the predicate's clauses that start on that line.
    pub nth: usize,
    pub goal: GoalNumber,
}

/// A deterministic built-in, which runs without a call.
#[derive(Clone, Copy, Debug)]
pub struct Inline {
    /// Its place in the catalogue.
    pub index: usize,
    /// The module that calls it.
    pub module: Atom,
    pub functor: Functor,
    pub shortcut: Option<Shortcut>,
}

/// The built-ins whose common modes have instructions of their own.
#[derive(Clone, Copy, Debug)]
pub enum Shortcut {
    Arg,
    Functor,
    Compare,
}

impl Shortcut {
    /// `functor/3` leaves a bigger term to the built-in, which can grow the heap.
    pub const MOST_FRESH_ARITY: usize = 255;
}

impl Inline {
    pub fn new(index: usize, name: &str, module: Atom, functor: Functor) -> Inline {
        let shortcut = match (name, functor.arity()) {
            ("arg", 3) => Some(Shortcut::Arg),
            ("compare", 3) => Some(Shortcut::Compare),
            ("functor", 3) => Some(Shortcut::Functor),
            _ => None,
        };
        Inline { index, module, functor, shortcut }
    }
}

#[derive(Debug)]
pub enum Instr {
    /// Takes a compound term apart, or builds it if the operand is unbound.
    Match(Operand, Functor, Vec<Operand>),
    Build(Register, Functor, Vec<Operand>),
    /// Copies a ground term to the heap.
    Literal(Register, Record),
    Unify(Operand, Operand),
    /// Loads registers, one after the other.
    Move(Vec<(Register, Operand)>),
    /// Applies an evaluable functor to at most two operands.
    Evaluate(Register, Evaluable, Vec<Operand>),
    /// Jumps to the label if the test fails. The two that unify may have to wake goals, so they say what is alive.
    Test(Test, Operand, Operand, Label, Option<Live>),
    /// Runs a deterministic built-in, leaving the registers as they are.
    Builtin(Inline, Vec<Operand>),

    /// Makes a frame with this many slots.
    Allocate(usize),
    /// Copies registers to the slots from this one on.
    Save(Slot, Vec<Register>),
    /// Calls a predicate and comes back to these slots.
    Call(PredId, Vec<Slot>),
    /// The last call.
    Execute {
        pred: PredId,
        has_frame: bool,
    },
    Proceed {
        has_frame: bool,
    },
    Jump(Label),
    Fail,
    /// Runs a clause that is too big to compile.
    Interpret(Record),

    /// Notes the newest choice point.
    Mark(Register),
    /// Notes the choice point that was newest when the predicate was called.
    SaveEntryMark(Slot),
    /// Cuts to a mark, or to the predicate's entry.
    Cut(Option<Operand>),
    /// Disarms the marked choice point and keeps the newer ones.
    SoftCut(Operand),
    /// Makes a choice point within a clause.
    Choice(Label),
    /// Where such a choice point resumes, with these slots.
    Alternative {
        label: Label,
        slots: Vec<Slot>,
        /// The first branch ends by failing, as in `\+` and `findall/3`, so it is there to use up its goal's answers.
        is_negation: bool,
    },
    /// Tries these clauses in turn.
    Chain(Vec<Label>),
    /// Goes by a term's constant or functor.
    Switch {
        on: Probe,
        cases: Vec<(Cell, Label)>,
        unbound: Label,
        other: Label,
    },
    /// Goes by the order of two small integers: less, equal, greater, or they are something else.
    Order(Probe, Probe, [Label; 4]),

    /// Counts how often control passes, to tell what deserves native code. At an entrance, that code can take over.
    #[cfg(native)]
    Visit {
        is_entrance: bool,
    },
    Label(Label),
    /// Takes no time: the goals that the code before it woke, or cleanups that it cut, run here.
    WakePoint(Live),
    /// Takes no time: the code after it is this clause's.
    Clause(Source),
    /// Takes no time: the instruction before it, which may raise an error, is this goal's.
    OfGoal(GoalNumber),
}
