//! Loading a program for a check, which runs its declarations and none of its goals.

use crate::db::Site;
use crate::machine::Machine;
use crate::term::{Cell, Functor, atoms};

/// The directives that say how to read a program or what it defines, and the tests that `:- if` usually makes.
const DECLARATIONS: &str = "op dynamic det discontiguous multifile meta_predicate module_transparent table \
    use_module ensure_loaded consult reconsult load_files reexport include import export set_prolog_flag style_check \
    encoding [|] current_prolog_flag current_predicate exists_source begin_tests end_tests true fail false";

/// If a check is under way, notes the clause that is being loaded and returns true.
pub fn note_clause(m: &mut Machine) -> bool {
    let loading = m.world.sources.loading.last().filter(|_| is_under_way(m));
    let site = loading.map(|here| Site { file: here.file, at: here.at, line: here.line, module: here.module });
    m.world.sources.checked.iter_mut().for_each(|sites| sites.extend(site));
    site.is_some()
}

/// A library loads as ever.
pub fn is_under_way(m: &Machine) -> bool {
    m.world.sources.checked.is_some()
        && m.world.sources.loading.last().is_some_and(|here| !m.world.sources.file(here.file).is_library)
}

/// Whether a directive may run during a check.
pub fn is_declaration(m: &Machine, directive: Cell) -> bool {
    let is_listed = |name: &str| DECLARATIONS.split(' ').any(|known| known == name);
    m.heap.all_goals(directive, atoms::USER, |goal, _| m.heap.shape(goal).is_some_and(|(name, _)| is_listed(name)))
}

/// The declarations among the conjuncts of a directive.
pub fn declarations(m: &mut Machine, directive: Cell) -> Cell {
    let (mut kept, mut pending) = (Cell::TRUE, vec![directive]);
    while let Some(goal) = pending.pop() {
        match m.heap.split(goal, Functor::COMMA) {
            Some((first, second)) => pending.extend([first, second]),
            None if is_declaration(m, goal) => kept = m.heap.compound(atoms::COMMA, &[goal, kept]),
            None => {}
        }
    }
    kept
}
