//! Compiles a whole predicate: each clause by `normalise` and `generate`, then a decision tree to choose among them.

mod generate;
mod ir;
mod normalise;
mod registers;
mod tree;

use crate::code::{BACKTRACK, Evaluable, Inline, Instr, Label, MAX_COMPILED_CELLS, PredId, Source};
use crate::term::{Atom, Cell, Functor, Heap, Record, Result, atoms};

/// What a goal's name refers to.
#[derive(Clone, Copy)]
pub struct Callee {
    pub pred: PredId,
    /// The name, if it is a built-in that the program has not replaced.
    pub builtin: Option<&'static str>,
    pub inline: Option<Inline>,
}

/// What may happen between two clauses of a call, and so makes some clause worth trying that would seem not to be.
#[derive(Clone, Copy, Default, PartialEq)]
pub struct Hazards {
    /// `setarg/3` or a relative may overwrite a variable that has been bound. Only native code heeds this.
    pub updates: bool,
    /// `nb_setarg/3` may change the inside of an argument.
    pub lasting_updates: bool,
    /// A binding may wake a goal, whose effects outlast the failure of the clause.
    pub woken_goals: bool,
}

/// Gives a goal that is compiled in place of a library's, given which variables have their first use there.
pub type GoalRewriter = fn(&mut Heap, Cell, &dyn Fn(Cell) -> bool) -> Option<Cell>;

/// What the compiler needs of the engine.
pub trait Program {
    fn heap(&mut self) -> &mut Heap;
    fn callee(&mut self, module: Atom, functor: Functor) -> Callee;
    fn rewriter(&self, pred: PredId) -> Option<GoalRewriter>;
    fn evaluable(&mut self, functor: Functor) -> Option<Evaluable>;
    fn is_users(&self, source: Source) -> bool;
    fn check_limits(&mut self) -> Result<()>;
}

pub struct Labels(Label);

impl Labels {
    fn fresh(&mut self) -> Label {
        self.0 += 1;
        self.0
    }
}

/// Each clause is a record of the head's arguments and then the body. The code starts at the first instruction.
pub fn compile(
    program: &mut dyn Program,
    module: Atom,
    arity: usize,
    clauses: &[(Record, Source)],
    hazards: Hazards,
) -> Result<Vec<Instr>> {
    let mut labels = Labels(BACKTRACK);
    let (mut bodies, mut outlines) = (Vec::new(), Vec::new());
    for (record, source) in clauses {
        let label = labels.fresh();
        bodies.extend([Instr::Clause(*source), Instr::Label(label)]);
        let mark = program.heap().mark();
        let roots = load_if_small(program.heap(), record, arity);
        let places_goals = program.is_users(*source);
        let clause = roots.and_then(|roots| normalise::clause(program, module, &roots, places_goals));
        program.heap().release(mark);
        program.check_limits()?;
        let Some(clause) = clause else {
            outlines.push(tree::Outline::of_record(label, record, arity));
            bodies.push(Instr::Interpret(record.clone()));
            continue;
        };
        outlines.push(tree::Outline::of_clause(label, &clause, hazards));
        generate::clause(&clause, &mut labels, &mut bodies);
    }
    let mut code = tree::build(&outlines, &mut labels);
    code.append(&mut bodies);
    Ok(code)
}

/// Puts a clause on the heap and returns its arguments and body, if it is small enough to compile. A small record may
/// share its parts, which the compiler would unfold.
fn load_if_small(heap: &mut Heap, record: &Record, arity: usize) -> Option<Vec<Cell>> {
    if record.cells().len() > MAX_COMPILED_CELLS {
        return None;
    }
    let start = heap.extend_relocated(record.cells());
    let roots: Vec<Cell> = (0..=arity).map(|at| heap.at(start + at)).collect();
    let clause = heap.compound(atoms::NECK, &roots);
    heap.is_smaller_than(clause, MAX_COMPILED_CELLS).then_some(roots)
}
