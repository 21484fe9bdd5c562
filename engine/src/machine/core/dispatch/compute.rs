//! Instructions that compute and compare. Small integers and plain floats are done here, and the rest by
//! `machine::arithmetic`.

use super::cpu::*;
use super::layouts::{Evaluate, Float, Pair, SiteWord, Test};
use super::{Exit, Frame, Handler, Ip, Machine};
use crate::code::operators::*;
use crate::code::{Orders, Register};
use crate::machine::core::ARGUMENTS;
use crate::term::{Cell, Fault, Functor, Tag, Types};

/// The outcomes that pass a comparison of integers, as in `Orders`.
pub const LESS: u8 = Orders::LESS.0;
pub const EQUAL: u8 = Orders::EQUAL.0;
pub const GREATER: u8 = Orders::GREATER.0;
pub const AT_MOST: u8 = LESS | EQUAL;
pub const AT_LEAST: u8 = GREATER | EQUAL;
pub const UNEQUAL: u8 = LESS | GREATER;

impl Cpu<'_> {
    /// The two operands, and whether both are small integers.
    #[inline(always)]
    unsafe fn integers<const A: u8, const B: u8>(&mut self, args: &Pair) -> (Cell, Cell, bool) {
        let (a, b) = (self.get::<A>(args.first), self.get::<B>(args.second));
        if Cell(a.0 & b.0).is(Tag::Int) {
            return (a, b, true);
        }
        let (a, b) = (self.follow(a), if B == CONST { b } else { self.follow(b) });
        (a, b, Cell(a.0 & b.0).is(Tag::Int))
    }

    /// Leaves two values for a handler that is not generic over their kinds.
    #[inline(always)]
    unsafe fn defer_with(self, a: Cell, b: Cell, handler: Handler) -> Exit {
        (self.m.core.x[ARGUMENTS], self.m.core.x[ARGUMENTS + 1]) = (a, b);
        self.defer(handler)
    }

    /// The values that `defer_with` left, if one is a float and the other a float or a small integer.
    #[inline(always)]
    unsafe fn floats(&self) -> Option<(f64, f64)> {
        let (a, b) = (self.m.core.x[ARGUMENTS], self.m.core.x[ARGUMENTS + 1]);
        let value = |cell: Cell| match cell.as_int() {
            Some(value) => Some(value as f64),
            None => (cell.is(Tag::Boxed) && self.target(cell) == Cell::FLOAT_HEADER)
                .then(|| f64::from_bits(self.load((cell.index() + 1) * 8).0)),
        };
        if Cell(a.0 & b.0).is(Tag::Int) { None } else { value(a).zip(value(b)) }
    }

    #[inline(always)]
    unsafe fn make_float(&mut self, to: Register, bits: Cell) {
        self.set(to, Cell(self.top as u64 + Tag::Boxed as u64));
        self.push(Cell::FLOAT_HEADER);
        self.push(bits);
    }

    #[inline(always)]
    unsafe fn decide<Detail>(self, test: &Test<Detail>, passed: bool) -> Exit {
        if passed { self.next::<Test<Detail>>() } else { self.jump(test.otherwise) }
    }
}

impl Machine {
    #[cold]
    fn raise_in_arithmetic(&mut self, fault: Fault, ip: Ip, operator: &str) -> Ip {
        self.core.caller = ip;
        let culprit = Functor::new(self.heap.atoms.intern(operator), 2);
        self.raise(fault, Some(culprit))
    }
}

/// Goes on after an instruction that has no wake point, but may have been slow or made a big number.
#[inline(always)]
unsafe fn unless_over_limit(m: &mut Machine, ip: Ip, next: Ip) -> Ip {
    let Err(fault) = m.toil(0) else { return next };
    m.core.caller = ip;
    m.raise(*fault, None)
}

#[inline(never)]
unsafe fn evaluate_in_general(m: &mut Machine, ip: Ip) -> Ip {
    let Evaluate { to, function, .. } = *ip.operands();
    match m.apply(function, m.argument(0), m.argument(1)) {
        Ok(value) => {
            m.core.x[to] = value;
            unless_over_limit(m, ip, ip.after::<Evaluate>())
        }
        Err(fault) => m.raise_in_arithmetic(*fault, ip, "is"),
    }
}

#[inline(never)]
unsafe fn compare_in_general(m: &mut Machine, ip: Ip) -> Ip {
    let Test::<Orders> { otherwise, detail: orders, .. } = *ip.operands();
    match m.compare_values(m.argument(0), m.argument(1)) {
        Ok(order) => {
            unless_over_limit(m, ip, if orders.accepts(order) { ip.after::<Test<Orders>>() } else { otherwise })
        }
        Err(fault) => m.raise_in_arithmetic(*fault, ip, orders.operator()),
    }
}

#[inline(never)]
unsafe fn compare_terms(m: &mut Machine, ip: Ip, a: Cell, b: Cell) -> Ip {
    let Test::<Orders> { otherwise, detail: orders, .. } = *ip.operands();
    let passed = orders.accepts(Some(m.heap.compare(a, b)));
    unless_over_limit(m, ip, if passed { ip.after::<Test<Orders>>() } else { otherwise })
}

#[inline(never)]
unsafe fn unify_or_undo(m: &mut Machine, ip: Ip, negated: bool) -> Ip {
    let (test, a, b) = (ip.operands::<Test<SiteWord>>(), m.argument(0), m.argument(1));
    let (unified, wakes) = m.heap.trial(|heap| {
        let (unified, wakes) = (heap.unify(a, b), !heap.waiting.is_empty());
        ((unified, wakes), unified && !wakes && !negated)
    });
    if unified && wakes {
        return m.test_with_detour(&*test.detail.site, a, b, negated);
    }
    unless_over_limit(m, ip, if unified != negated { ip.after::<Test<SiteWord>>() } else { test.otherwise })
}

handlers! {
    fn evaluate<const OPERATOR: u8, const A: u8, const B: u8>(mut c) {
        let evaluate = c.ip.operands::<Evaluate>();
        let (a, b, are_small) = c.integers::<A, B>(&evaluate.args);
        match are_small.then(|| apply_to_small(OPERATOR, a, b)).flatten() {
            Some(value) => {
                c.set(evaluate.to, value);
                c.next::<Evaluate>()
            }
            None if matches!(OPERATOR, ADD | SUBTRACT | MULTIPLY | DIVIDE) => {
                c.defer_with(a, b, evaluate_floats::<OPERATOR>)
            }
            None => c.defer_with(a, b, evaluate_slowly),
        }
    }

    /// Where one operand is a float, and so is the result.
    fn evaluate_floats<const OPERATOR: u8>(mut c) {
        let Some((x, y)) = c.floats() else { return c.defer(evaluate_slowly) };
        let value = match OPERATOR {
            ADD => x + y,
            SUBTRACT => x - y,
            MULTIPLY => x * y,
            _ => x / y,
        };
        if !value.is_finite() {
            return c.defer(evaluate_slowly);
        }
        c.make_float(c.ip.operands::<Evaluate>().to, Cell(value.to_bits()));
        c.next::<Evaluate>()
    }

    fn float(mut c) {
        let Float { to, bits } = *c.ip.operands();
        c.make_float(to, bits);
        c.next::<Float>()
    }

    fn evaluate_slowly(c) {
        c.rust(|m, ip| evaluate_in_general(m, ip))
    }

    fn compare<const PASSING: u8, const A: u8, const B: u8>(mut c) {
        let test = c.ip.operands::<Test<Orders>>();
        let (a, b, are_small) = c.integers::<A, B>(&test.args);
        if !are_small {
            return c.defer_with(a, b, compare_slowly);
        }
        let (a, b) = (a.0 as i64, b.0 as i64);
        let passed = match PASSING {
            LESS => a < b,
            EQUAL => a == b,
            GREATER => a > b,
            AT_MOST => a <= b,
            AT_LEAST => a >= b,
            _ => a != b,
        };
        c.decide(test, passed)
    }

    fn compare_slowly(c) {
        let test = c.ip.operands::<Test<Orders>>();
        match c.floats() {
            Some((x, y)) => c.decide(test, test.detail.accepts(x.partial_cmp(&y))),
            None => c.rust(|m, ip| compare_in_general(m, ip)),
        }
    }

    /// `==` or, with `NEGATED`, `\==`.
    fn identical<const NEGATED: bool, const A: u8, const B: u8>(mut c) {
        let test = c.ip.operands::<Test<Orders>>();
        let (a, b) = (c.followed::<A>(test.args.first), c.followed::<B>(test.args.second));
        if a == b {
            c.decide(test, !NEGATED)
        } else if B == CONST || a.is_immediate() {
            c.decide(test, NEGATED)
        } else {
            c.defer(standard_order::<A, B>)
        }
    }

    fn standard_order<const A: u8, const B: u8>(mut c) {
        let test = c.ip.operands::<Test<Orders>>();
        let (a, b, are_small) = c.integers::<A, B>(&test.args);
        if are_small {
            return c.decide(test, test.detail.accepts(Some(a.int_value().cmp(&b.int_value()))));
        }
        c.rust(|m, ip| compare_terms(m, ip, a, b))
    }

    fn has_type<const A: u8>(mut c) {
        let test = c.ip.operands::<Test<Types>>();
        let term = c.followed::<A>(test.args.first);
        let passed = test.detail.contains(term, || c.target(term));
        c.decide(test, passed)
    }

    /// `=` as a condition or, with `NEGATED`, `\=`.
    fn unifies<const NEGATED: bool, const A: u8, const B: u8>(mut c) {
        let test = c.ip.operands::<Test<SiteWord>>();
        let (a, b) = (c.followed::<A>(test.args.first), c.followed::<B>(test.args.second));
        let quick = if NEGATED && (a.is(Tag::Ref) || b.is(Tag::Ref)) { Quick::Yes } else { c.quick_unify::<B>(a, b) };
        match quick {
            Quick::Yes => c.decide(test, !NEGATED),
            Quick::No => c.decide(test, NEGATED),
            Quick::Hard => c.defer_with(a, b, unifies_slowly::<NEGATED>),
        }
    }

    fn unifies_slowly<const NEGATED: bool>(c) {
        c.rust(|m, ip| unify_or_undo(m, ip, NEGATED))
    }
}
