//! Variables that occur only once in a branch, or under a negation, and so pass nothing on.

use crate::code::MAX_COMPILED_CELLS;
use crate::io::{Diagnostic, Severity};
use crate::syntax::{Kind, Lexer, Read};
use crate::term::{Cell, Functor, Heap, atoms};

/// A bit for each variable of a clause. Those beyond are not looked at.
type Variables = u128;

/// The warning for the first such variable, with its offset in the file's text.
pub fn singletons(heap: &Heap, read: &Read, text: &str) -> Option<(Diagnostic, usize)> {
    let is_rule = |functor: &Functor| {
        functor.arity() == 2 && matches!(functor.name(), atoms::NECK | atoms::DCG_ARROW | atoms::MATCH_ARROW)
    };
    heap.functor(read.term).filter(is_rule)?;
    let (head, body) = (heap.arg(read.term, 0), heap.arg(read.term, 1));
    let branches = |part| matches!(heap.functor(part), Some(Functor::OR | Functor::BAR | Functor::NOT));
    if heap.all_subterms(body, |part| !branches(part)) || !heap.is_smaller_than(read.term, MAX_COMPILED_CELLS) {
        return None;
    }
    let named = read.variables.iter().filter(|variable| variable.uses > 1 && !variable.name.starts_with('_'));
    let named: Vec<_> = named.take(Variables::BITS as usize).collect();
    let clause = Clause { heap, variables: named.iter().map(|variable| variable.cell).collect() };
    let Lone { number, goal, place } = clause.find(body, clause.uses(head).any, 0)?;
    let variable = named[number];

    let mut uses_before = 0;
    heap.all_subterms(read.term, |part| {
        uses_before += usize::from(part == variable.cell);
        part != goal
    });
    let mut lexer = Lexer::new(text, read.start, true);
    let tokens = std::iter::from_fn(|| lexer.next().ok().filter(|token| token.kind != Kind::EndOfText));
    let at = tokens.filter(|token| token.kind == Kind::Var(variable.name)).nth(uses_before).map(|token| token.start);
    let warning = Diagnostic::new(Severity::Warning, format!("singleton variable {place}: {}", variable.name));
    let hint =
        format!("this {} is not connected to the others in the clause; if that is meant, write _", variable.name);
    Some((warning.hint(hint), at.unwrap_or(variable.at)))
}

struct Clause<'a> {
    heap: &'a Heap,
    variables: Vec<Cell>,
}

#[derive(Default)]
struct Uses {
    any: Variables,
    repeated: Variables,
}

struct Lone {
    number: usize,
    goal: Cell,
    place: &'static str,
}

impl Clause<'_> {
    fn uses(&self, term: Cell) -> Uses {
        let mut uses = Uses::default();
        self.heap.all_subterms(term, |part| {
            if part.is_var()
                && let Some(number) = self.variables.iter().position(|&own| own == part)
            {
                uses.repeated |= uses.any & 1 << number;
                uses.any |= 1 << number;
            }
            true
        });
        uses
    }

    /// Looks through a goal, given the variables of what runs before it and after it.
    fn find(&self, goal: Cell, before: Variables, after: Variables) -> Option<Lone> {
        let part = |at: usize| self.heap.arg(goal, at);
        let inside = |goal: Cell, after: Variables, place: &'static str| {
            let uses = self.uses(goal);
            let lone = uses.any & !(uses.repeated | before | after);
            let own =
                (lone != 0 && goal.is_compound()).then(|| Lone { number: lone.trailing_zeros() as usize, goal, place });
            own.or_else(|| self.find(goal, before, after))
        };
        match self.heap.functor(goal)? {
            Functor::COMMA | Functor::IF | Functor::SOFT_IF => self
                .find(part(0), before, after | self.uses(part(1)).any)
                .or_else(|| self.find(part(1), before | self.uses(part(0)).any, after)),
            Functor::OR | Functor::BAR => (0..2).find_map(|at| inside(part(at), after, "in a branch")),
            Functor::NOT => inside(part(0), 0, "under \\+"),
            functor if functor == Functor::new(atoms::CURLY, 1) => self.find(part(0), before, after),
            _ => None,
        }
    }
}
