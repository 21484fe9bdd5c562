//! Instructions that unify two terms, or ask whether they are alike.

use super::assembler::{LEFT, Label, Operation, RIGHT, Reg, SPARE, Value, When};
use super::exits::Shared;
use super::generator::Generator;
use super::knowledge::Fact;
use super::operands::{Term, WORD, at, constant, field, on_heap};
use crate::code::Operand;
use crate::term::{Atom, Cell, Functor, Likeness, Tag};

/// The arguments of two structures that are compared before Rust is called.
const QUICKLY_COMPARED: i32 = 2;
const NOT_IMMEDIATE: u8 = !(1 << Tag::Atom as u8 | 1 << Tag::Int as u8);

#[derive(Clone, Copy, PartialEq)]
pub enum Relation {
    /// Failure may leave bindings.
    Unify,
    /// Binds only if it succeeds.
    UnifyAsTest,
    /// Binds nothing, and nor does the next.
    Unifiable,
    Identical,
}

/// What is left of an instruction once its two terms have been unified.
#[derive(Clone, Copy)]
pub enum Rest {
    Nothing,
    /// A `Match` has only to load its new variables from this subject.
    Parts(Term),
    /// A `Match` has more to unify.
    Checks,
}

#[derive(Clone, Copy)]
pub enum Side {
    Term(Term),
    Constant(Cell),
}

impl Side {
    fn value(self) -> Value {
        match self {
            Side::Term(term) => Value::In(term.reg),
            Side::Constant(cell) => constant(cell),
        }
    }
}

/// What is asked of two terms, and where each answer goes.
#[derive(Clone, Copy)]
pub struct Question {
    pub relation: Relation,
    pub rest: Rest,
    pub yes: Label,
    pub no: Label,
}

impl Generator<'_> {
    pub fn side(&mut self, operand: Operand, spare: Reg) -> Side {
        match self.fact(operand) {
            Some(Fact::Constant(cell)) => Side::Constant(cell),
            _ => Side::Term(self.term(operand, spare)),
        }
    }

    /// For a relation that is symmetric.
    pub fn sides(&mut self, a: Operand, b: Operand) -> (Term, Side) {
        let (a, b) = if matches!(self.fact(a), Some(Fact::Constant(_))) { (b, a) } else { (a, b) };
        (self.term(a, LEFT), self.side(b, RIGHT))
    }

    pub fn unify(&mut self, a: Operand, b: Operand) {
        let (a, b) = self.sides(a, b);
        self.unify_terms(a, b, Rest::Nothing);
    }

    pub fn unify_terms(&mut self, a: Term, b: Side, rest: Rest) {
        let question = Question { relation: Relation::Unify, rest, yes: self.asm.label(), no: self.failure() };
        self.relate(a, b, question);
        self.asm.place(question.yes);
    }

    /// Ends in a jump. Afterwards the knowledge is that of both answers.
    pub fn relate(&mut self, a: Term, b: Side, question: Question) {
        let mut known = self.known.clone();
        self.follow(a, move |generator, var| generator.relate_variable(var, b, question));
        if let (true, Side::Term(b)) = (self.asm.is_reachable(), b) {
            self.follow(b, move |generator, var| generator.bind_if_asked(var, Value::In(a.reg), question));
        }
        if self.asm.is_reachable() {
            self.relate_bound(a, b, question);
        }
        // While a choice point is delayed, a path that binds goes its own way.
        if known.delay.is_none() && !matches!(question.relation, Relation::Unifiable | Relation::Identical) {
            known.forget_variables();
        }
        self.known = known;
    }

    fn relate_variable(&mut self, var: Term, other: Side, question: Question) {
        if let Side::Term(other) = other {
            self.follow(other, move |generator, other| generator.relate_variables(var, other, question));
        }
        if self.asm.is_reachable() {
            self.bind_if_asked(var, other.value(), question);
        }
    }

    /// The younger is bound to the older.
    fn relate_variables(&mut self, a: Term, b: Term, question: Question) {
        self.asm.branch(a.reg, When::Equal, Value::In(b.reg), question.yes);
        let a_is_older = self.aside(move |generator| generator.bind_if_asked(b, Value::In(a.reg), question));
        self.asm.branch(a.reg, When::Less, Value::In(b.reg), a_is_older);
        self.bind_if_asked(a, Value::In(b.reg), question);
    }

    /// For a variable, and a followed term that is not the same.
    fn bind_if_asked(&mut self, var: Term, value: Value, Question { relation, rest, yes, no }: Question) {
        match relation {
            Relation::Identical => self.asm.jump(no),
            Relation::Unifiable => self.asm.jump(yes),
            _ if self.known.delay.is_none() => {
                self.bind(var, value);
                self.asm.jump(yes);
            }
            _ if self.commits_after(rest) => {
                self.known.delay = None;
                self.bind(var, value);
                self.finish(rest);
            }
            _ => self.push_and_start_again(),
        }
    }

    fn commits_after(&self, rest: Rest) -> bool {
        !matches!(rest, Rest::Checks) && self.reaches_cut(&[])
    }

    /// Goes on with the instruction in hand, on a path that has ended a delay by binding.
    fn finish(&mut self, rest: Rest) {
        self.known.forget_variables();
        match rest {
            Rest::Checks => return self.go_to(self.at),
            Rest::Parts(subject) => self.load_parts(subject),
            Rest::Nothing => {}
        }
        self.go_to(self.at + 1);
    }

    fn relate_bound(&mut self, a: Term, b: Side, question: Question) {
        self.asm.branch(a.reg, When::Equal, b.value(), question.yes);
        if let Side::Term(b) = b
            && ![a, b].iter().any(|term| term.fact.is_some_and(Fact::is_immediate))
        {
            let pointers = self.aside(move |generator| generator.relate_in_depth(a.reg, b.reg, question));
            self.asm.branch_on_tags(a.reg, NOT_IMMEDIATE, pointers);
        }
        self.asm.jump(question.no);
    }

    fn relate_in_depth(&mut self, a: Reg, b: Reg, Question { relation, rest, yes, no }: Question) {
        let (layout, is_delayed) = (self.layout, self.known.delay.is_some());
        let function = match relation {
            Relation::Identical => layout.handlers.are_identical,
            Relation::Unifiable => layout.handlers.can_unify,
            Relation::Unify if !is_delayed => layout.handlers.unify,
            Relation::Unify | Relation::UnifyAsTest => layout.handlers.try_to_unify,
        };
        let (routine, exit) = (self.shared(Shared::Liken(function)), self.exit());
        self.asm.load(LEFT, Value::In(a));
        self.asm.load(RIGHT, Value::In(b));
        self.asm.call(routine);
        self.asm.branch(LEFT, When::Equal, Value::Is(Likeness::Clashing as i64), no);
        self.asm.branch(LEFT, When::Equal, Value::Is(Likeness::Unsettled as i64), exit);
        if !is_delayed || function != layout.handlers.try_to_unify {
            return self.asm.jump(yes);
        }
        self.asm.branch(LEFT, When::Equal, Value::Is(Likeness::Same as i64), yes);
        if self.commits_after(rest) {
            self.known.delay = None;
        } else {
            self.push_delayed_choice();
            let before = Value::At(field(layout.fields.trail_before_trial));
            self.asm.store(at(RIGHT, layout.records.choice_trail_top), before);
        }
        self.finish(rest);
    }

    /// A routine that settles the commonest case, two structures whose first difference is in constants, and passes
    /// the others to a Rust function.
    pub fn define_liken(&mut self, function: usize) {
        let [in_general, clash] = [(); 2].map(|()| self.asm.label());
        let part = |term, position| Value::At(on_heap(term, WORD * position - Tag::Struct as i32));
        for term in [LEFT, RIGHT] {
            self.asm.branch_on_tag(term, When::Unequal, Tag::Struct, in_general);
        }
        self.asm.load(SPARE, part(LEFT, 0));
        self.asm.branch(SPARE, When::Unequal, part(RIGHT, 0), clash);
        for position in 1..=QUICKLY_COMPARED {
            let same = self.asm.label();
            self.asm.load(SPARE, part(LEFT, 0));
            self.asm.apply(Operation::And, SPARE, Value::Is(Functor::ARITY_BITS));
            let least_functor = Functor::new(Atom(0), position as usize).0;
            self.asm.branch(SPARE, When::Less, Value::Is(least_functor.0 as i64 & Functor::ARITY_BITS), in_general);
            self.asm.load(SPARE, part(LEFT, position));
            self.asm.branch(SPARE, When::Equal, part(RIGHT, position), same);
            self.asm.branch_on_tags(SPARE, NOT_IMMEDIATE, in_general);
            self.asm.load(SPARE, part(RIGHT, position));
            self.asm.branch_on_tags(SPARE, NOT_IMMEDIATE, in_general);
            self.asm.return_with(Likeness::Clashing as i64);
            self.asm.place(same);
        }
        self.asm.place(in_general);
        self.asm.return_result_of(function);
        self.asm.place(clash);
        self.asm.return_with(Likeness::Clashing as i64);
    }
}
