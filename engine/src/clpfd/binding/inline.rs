//! Compiles a comparison so that on integers it is plain arithmetic. `M #= N - 1` becomes
//!
//! ```prolog
//! ( integer(N), var(M) -> M is N - 1 ; integer(N), integer(M) -> M =:= N - 1 ; '$fd_post'(#=, M, N - 1, 1) )
//! ```

use crate::term::{Cell, Functor, Heap, atoms};

/// A goal with more nodes is left as a call, which keeps the code small.
const MOST_NODES: usize = 40;

/// `is_fresh` says whether a variable has its first use in this goal.
pub fn rewrite(heap: &mut Heap, goal: Cell, is_fresh: &dyn Fn(Cell) -> bool) -> Option<Cell> {
    let test = match heap.shape(goal)? {
        ("#=", 2) => "=:=",
        ("#\\=", 2) => "=\\=",
        ("#<", 2) => "<",
        ("#=<", 2) => "=<",
        ("#>", 2) => ">",
        ("#>=", 2) => ">=",
        _ => return None,
    };
    if !heap.is_smaller_than(goal, MOST_NODES) {
        return None;
    }
    let (name, left, right) = (heap.functor(goal)?.name(), heap.arg(goal, 0), heap.arg(goal, 1));
    let post = heap.term("$fd_post", &[name.into(), left, right, Cell::int(1)]);
    let mut rewritten = heap.qualify(post, atoms::CLPFD);
    let mut tests = Vec::new();
    if guard(heap, left, is_fresh, &mut tests) && guard(heap, right, is_fresh, &mut tests) {
        let comparison = heap.term(test, &[left, right]);
        rewritten = choose(heap, &tests, comparison, rewritten);
    }
    let result = [(left, right), (right, left)].into_iter().filter(|(result, _)| test == "=:=" && result.is_var());
    for (result, expression) in result {
        let mut tests = Vec::new();
        if guard(heap, expression, is_fresh, &mut tests) {
            tests.extend((!is_fresh(result)).then(|| heap.term("var", &[result])));
            let evaluation = heap.term("is", &[result, expression]);
            rewritten = choose(heap, &tests, evaluation, rewritten);
        }
    }
    Some(heap.qualify(rewritten, atoms::SYSTEM))
}

/// Adds the tests under which `is/2` gives an expression its right value, or says that there are none.
fn guard(heap: &mut Heap, term: Cell, is_fresh: &dyn Fn(Cell) -> bool, tests: &mut Vec<Cell>) -> bool {
    if term.is_var() {
        let is_tested = tests.iter().any(|&test| heap.args(test) == [term]);
        tests.extend((!is_tested).then(|| heap.term("integer", &[term])));
        return !is_fresh(term);
    }
    let second_to_zero = match heap.shape(term) {
        None => return heap.is_integer(term),
        Some(("+" | "-" | "*" | "min" | "max" | "/\\" | "\\/" | "xor", 2) | ("-" | "abs", 1)) => None,
        Some(("//" | "div" | "mod" | "rem", 2)) => Some("=\\="),
        Some(("^" | "<<" | ">>", 2)) => Some(">="),
        Some(_) => return false,
    };
    if !(0..heap.args(term).len()).all(|at| guard(heap, heap.arg(term, at), is_fresh, tests)) {
        return false;
    }
    let needed = second_to_zero.filter(|_| heap.arg(term, 1).as_int().is_none_or(|value| value <= 0));
    tests.extend(needed.map(|test| heap.term(test, &[heap.arg(term, 1), Cell::int(0)])));
    true
}

fn choose(heap: &mut Heap, tests: &[Cell], then: Cell, otherwise: Cell) -> Cell {
    let condition = tests.iter().copied().reduce(|all, test| heap.compound(atoms::COMMA, &[all, test]));
    let Some(condition) = condition else { return then };
    let branch = heap.compound(Functor::IF.name(), &[condition, then]);
    heap.compound(Functor::OR.name(), &[branch, otherwise])
}
