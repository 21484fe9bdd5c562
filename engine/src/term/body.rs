//! Terms as goals.

use super::fault::{representation_error, type_error};
use super::walk::{Pending, Visits};
use super::{Atom, Cell, Functor, Heap, Result, atoms};

impl Heap {
    /// Shows `visit` the goals under a body's control constructs, with their modules, until it returns false.
    pub fn all_goals(&self, body: Cell, module: Atom, mut visit: impl FnMut(Cell, Atom) -> bool) -> bool {
        let (mut pending, mut visits) = (Pending::new(), Visits::new(self));
        let mut next = Some((body, module));
        while let Some((goal, module)) = next.take().or_else(|| pending.pop()) {
            let (goal, module) = self.strip_module(goal, module);
            match self.functor(goal).filter(|&functor| functor.is_connective() || functor == Functor::NOT) {
                Some(functor) if visits.is_new(goal) => {
                    self.charge(functor.arity());
                    next = Some((self.arg(goal, 0), module));
                    pending.extend((functor != Functor::NOT).then(|| (self.arg(goal, 1), module)));
                }
                None if !visit(goal, module) => return false,
                _ => {}
            }
        }
        true
    }

    pub fn is_body(&self, body: Cell) -> bool {
        self.all_goals(body, atoms::USER, |goal, _| goal.is_var() || self.callable(goal).is_some())
    }

    /// Checks a body, and wraps each variable goal in `call/1`, so that a cut which it is bound to stays local.
    pub fn prepare_body(&mut self, body: Cell) -> Result<Cell> {
        if self.all_goals(body, atoms::USER, |goal, _| self.callable(goal).is_some()) {
            return Ok(body);
        } else if !self.is_body(body) {
            return Err(type_error("callable", self.follow(body)));
        }
        self.rebuild_body(body)
    }

    /// As `prepare_body`, for a body that `clause/2` will show: its conjunctions nest to the right.
    #[inline]
    pub fn prepare_clause_body(&mut self, body: Cell) -> Result<Cell> {
        if body == Cell::TRUE {
            return Ok(body);
        }
        let body = self.prepare_body(body)?;
        if self.all_subterms(body, |part| self.left_nested(part).is_none()) {
            Ok(body)
        } else {
            self.rebuild_body(body)
        }
    }

    /// The three parts of `((A, B), C)`.
    fn left_nested(&self, goal: Cell) -> Option<[Cell; 3]> {
        let (left, last) = self.split(goal, Functor::COMMA)?;
        self.split(left, Functor::COMMA).map(|(first, second)| [first, second, last])
    }

    fn rebuild_body(&mut self, body: Cell) -> Result<Cell> {
        let (root, most) = (self.extend(&[body]), self.len().saturating_mul(8));
        let mut holes = vec![root];
        while let Some(hole) = holes.pop() {
            let goal = self.at(hole);
            let copy = match self.functor(goal) {
                None if goal.is_var() => self.compound(atoms::CALL, &[goal]),
                _ if let Some([first, second, last]) = self.left_nested(goal) => {
                    holes.push(hole);
                    let rest = self.compound(atoms::COMMA, &[second, last]);
                    self.compound(atoms::COMMA, &[first, rest])
                }
                Some(functor) if functor.is_connective() || matches!(functor, Functor::NOT | Functor::COLON) => {
                    let args = self.args(goal).to_vec();
                    let copy = self.compound(functor.name(), &args);
                    holes.extend(
                        (usize::from(functor == Functor::COLON)..args.len()).map(|at| self.first_arg(copy) + at),
                    );
                    copy
                }
                _ => goal,
            };
            self.cells_mut()[hole] = copy;
            if self.len() > most {
                return Err(representation_error("acyclic_term"));
            }
        }
        Ok(self.at(root))
    }

    /// `Module:Term`, unless the term names its module already.
    #[inline]
    pub fn qualify(&mut self, term: Cell, module: Atom) -> Cell {
        let term = self.follow(term);
        if self.functor(term) == Some(Functor::COLON) {
            term
        } else {
            self.compound(atoms::COLON, &[module.into(), term])
        }
    }

    /// A callable term with more arguments at its end.
    pub fn add_args(&mut self, closure: Cell, extra: &[Cell]) -> Result<Cell> {
        let name = self.require_callable(closure)?.name();
        let args = [self.args(closure), extra].concat();
        Ok(if args.is_empty() { closure } else { self.compound(name, &args) })
    }
}
