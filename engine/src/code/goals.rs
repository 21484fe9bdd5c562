//! The goals of a body, in the order of its text. The compiler, the interpreter and messages all number them so.

use crate::term::{Atom, Cell, Functor, Heap, Pending, atoms};

/// A goal's number takes this many bits. The goals of a longer body go unnumbered.
pub const GOAL_BITS: u32 = 12;

/// Which goal of its clause, counted from one. Zero is the head.
pub type GoalNumber = u16;

pub struct BodyGoal {
    pub number: GoalNumber,
    pub module: Atom,
    pub written: Cell,
    /// The same, but the goals inside it are replaced too.
    pub opened: Cell,
}

/// The arguments that are part of the body, and whether the term around them is a goal of its own.
fn parts(heap: &Heap, goal: Cell, functor: Functor) -> (&'static [usize], bool) {
    if functor.is_connective() {
        return (&[0, 1], false);
    }
    match (heap.atoms.text(functor.name()), functor.arity()) {
        (":", 2) if heap.arg(goal, 0).as_atom().is_some() => (&[1], false),
        ("^", 2) => (&[1], false),
        ("!" | "true", 0) | (":", 2) => (&[], false),
        ("\\+" | "not" | "once" | "ignore", 1) => (&[0], true),
        ("forall", 2) => (&[0, 1], true),
        ("findall", 3 | 4) | ("bagof" | "setof" | "aggregate_all", 3) => (&[1], true),
        ("catch", 3) => (&[0, 2], true),
        _ => (&[], true),
    }
}

/// A copy of a body's control constructs, with each goal replaced. Cuts and variables stay as they are.
pub fn replace_goals(
    heap: &mut Heap,
    body: Cell,
    module: Atom,
    mut replace: impl FnMut(&mut Heap, BodyGoal) -> Cell,
) -> Cell {
    let (root, mut holes, mut number) = (heap.extend(&[body]), Pending::new(), 0);
    holes.push((root, module));
    // The bound also ends the walk of a body that is cyclic, or that shares its parts many times over.
    for _ in 1..1 << GOAL_BITS {
        let Some((hole, mut module)) = holes.pop() else { break };
        let written = heap.follow(heap.at(hole));
        let Some(functor) = heap.callable(written) else { continue };
        let (inner, is_goal) = parts(heap, written, functor);
        let mut opened = written;
        if !inner.is_empty() {
            let args: Pending<Cell> = (0..functor.arity()).map(|at| heap.arg(written, at)).collect();
            opened = heap.compound(functor.name(), &args);
            if functor == Functor::COLON {
                module = args[0].as_atom().unwrap_or(module);
            }
            inner.iter().rev().for_each(|at| holes.push((heap.first_arg(opened) + at, module)));
        }
        if is_goal {
            number += 1;
            opened = replace(heap, BodyGoal { number, module, written, opened });
        }
        heap.cells_mut()[hole] = opened;
    }
    heap.at(root)
}

pub fn goals_of(heap: &mut Heap, body: Cell) -> Vec<BodyGoal> {
    let mut goals = Vec::new();
    replace_goals(heap, body, atoms::USER, |_, goal| {
        let opened = goal.opened;
        goals.push(goal);
        opened
    });
    goals
}
