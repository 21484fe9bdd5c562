//! Running and translating grammar rules, and other expansions of a clause.

use super::answers::give;
use crate::load::dcg;
use crate::machine::{Flow, Machine};
use crate::term::fault::{instantiation_error, type_error};
use crate::term::{Cell, Functor, Result, Tag, atoms};

builtins! {
    /// The grammar Body describes List, or the part of it before Rest.
    ///
    /// ?- phrase(([a], [b]), List).
    /// List = [a, b].
    "phrase(:Body, ?List) is nondet" control(m, body: Cell, list: Cell) { phrase(m, body, list, Cell::NIL) }
    "phrase(:Body, ?List, ?Rest) is nondet" control(m, body: Cell, list: Cell, rest: Cell) {
        phrase(m, body, list, rest)
    }
    /// Clause is the grammar Rule, translated.
    "dcg_translate_rule(+Rule, -Clause) is semidet" det(m, rule: Cell) {
        if m.heap.functor(rule) != Some(Functor::new(atoms::DCG_ARROW, 2)) {
            return Ok(false);
        }
        let clause = dcg::rule(&mut m.heap, rule)?;
        Ok(give(m, 1, &[clause]))
    }
    "$expand(+Term, -Terms)" prolog(
        "'$expand'(Term, Terms) :-
             expand_term(Term, Expanded), ( is_list(Expanded) -> Terms = Expanded ; Terms = [Expanded] )."
    )
}

fn phrase(m: &mut Machine, body: Cell, list: Cell, rest: Cell) -> Result<Flow> {
    if let Some(bad) =
        [list, rest].into_iter().find(|&part| !(part.is_var() || part == Cell::NIL || part.is(Tag::List)))
    {
        return Err(type_error("list", bad));
    } else if m.heap.strip_module(body, m.module).0.is_var() {
        return Err(instantiation_error());
    }
    dcg::body(&mut m.heap, body, list, rest).map(Flow::Call)
}
