//! Instructions that compute and compare. Small integers and plain floats are done here, and the rest by `machine::arithmetic`.

use super::cpu::*;
use super::{Frame, Ip, Machine};
use crate::code::Orders;
use crate::term::{Cell, Fault, Functor, Tag, Types};

/// The evaluable functors that have a fast path. A handler's `OP` is an index into this; any other has none.
pub const FAST: [(&str, usize); 18] = [
    ("+", 2),
    ("-", 2),
    ("*", 2),
    ("//", 2),
    ("mod", 2),
    ("rem", 2),
    ("/", 2),
    ("/\\", 2),
    ("\\/", 2),
    ("xor", 2),
    ("<<", 2),
    (">>", 2),
    ("min", 2),
    ("max", 2),
    ("-", 1),
    ("+", 1),
    ("abs", 1),
    ("div", 2),
];

/// Works on tagged cells where it can: the tag is 7, so `cell - 7` is eight times the value, and overflows with it.
#[inline(always)]
fn fast<const OP: usize>(a: Cell, b: Cell) -> Option<Cell> {
    let (x, y) = (a.int_value(), b.int_value());
    let (tagged, scaled) = (a.0 as i64, b.0 as i64 - 7);
    let cell = |tagged: i64| Cell(tagged as u64);
    match OP {
        0 => tagged.checked_add(scaled).map(cell),
        1 => tagged.checked_sub(scaled).map(cell),
        2 => x.checked_mul(scaled).map(|product| cell(product + 7)),
        3 => (y > 0).then(|| Cell::int(x / y)),
        4 => (y > 0).then(|| Cell::int(x.rem_euclid(y))),
        5 => (y > 0).then(|| Cell::int(x % y)),
        6 => (y > 0 && x % y == 0).then(|| Cell::int(x / y)),
        7 => Some(Cell(a.0 & b.0)),
        8 => Some(Cell(a.0 | b.0)),
        9 => Some(Cell(a.0 ^ b.0 | 7)),
        10 => ((0..60).contains(&y) && (x << (y + 3)) >> (y + 3) == x).then(|| Cell::int(x << y)),
        11 => (0..64).contains(&y).then(|| Cell::int(x >> y)),
        12 => Some(cell(tagged.min(b.0 as i64))),
        13 => Some(cell(tagged.max(b.0 as i64))),
        14 => Cell::try_int(-x),
        15 => Some(a),
        16 => Cell::try_int(x.abs()),
        17 => (y > 0).then(|| Cell::int(x.div_euclid(y))),
        _ => None,
    }
}

impl Cpu<'_> {
    /// The two operands from this word, and whether both are small integers.
    #[inline(always)]
    unsafe fn integers<const A: u8, const B: u8>(&mut self, at: usize) -> (Cell, Cell, bool) {
        let (a, b) = (self.get::<A>(at), self.get::<B>(at + 1));
        if Cell(a.0 & b.0).is(Tag::Int) {
            return (a, b, true);
        }
        let (a, b) = (self.follow(a), if B == CONST { b } else { self.follow(b) });
        (a, b, Cell(a.0 & b.0).is(Tag::Int))
    }

    /// Leaves two values for a handler that is not generic over their kinds.
    #[inline(always)]
    unsafe fn defer_with(self, a: Cell, b: Cell, handler: super::Handler) -> bool {
        (self.m.x[crate::machine::ARGUMENTS], self.m.x[crate::machine::ARGUMENTS + 1]) = (a, b);
        self.defer(handler)
    }

    /// The values that `defer_with` left, if one is a float and the other a float or a small integer.
    #[inline(always)]
    unsafe fn floats(&self) -> Option<(f64, f64)> {
        let (a, b) = (self.m.x[crate::machine::ARGUMENTS], self.m.x[crate::machine::ARGUMENTS + 1]);
        let value = |cell: Cell| match cell.as_int() {
            Some(value) => Some(value as f64),
            None => (cell.is(Tag::Boxed) && self.target(cell) == Cell::FLOAT_HEADER)
                .then(|| f64::from_bits(self.load((cell.index() + 1) * 8).0)),
        };
        if Cell(a.0 & b.0).is(Tag::Int) { None } else { value(a).zip(value(b)) }
    }

    /// Boxes a float, into the register at this word.
    #[inline(always)]
    unsafe fn make_float(&mut self, at: usize, bits: Cell) {
        self.set(at, Cell(self.top as u64 + Tag::Boxed as u64));
        self.push(Cell::FLOAT_HEADER);
        self.push(bits);
    }

    /// Ends a test, which is: a, b, where to go if it fails, and one more word.
    #[inline(always)]
    unsafe fn decide(self, passed: bool) -> bool {
        if passed { self.next(5) } else { self.branch(3) }
    }
}

impl Machine {
    #[cold]
    fn raise_in_arithmetic(&mut self, fault: Fault, ip: Ip, operator: &str) -> Ip {
        self.caller = ip;
        let culprit = Functor::new(self.atoms.intern(operator), 2);
        self.raise(fault, Some(culprit))
    }
}

#[inline(never)]
unsafe fn evaluate_in_general(m: &mut Machine, ip: Ip) -> Ip {
    let (register, function) = ((*ip.0.add(1)).number, (*ip.0.add(4)).function);
    match m.apply(function, m.argument(0), m.argument(1)) {
        Ok(value) => {
            m.x[register] = value;
            ip.plus(5)
        }
        Err(fault) => m.raise_in_arithmetic(*fault, ip, "is"),
    }
}

#[inline(never)]
unsafe fn compare_in_general(m: &mut Machine, ip: Ip) -> Ip {
    let orders = Orders((*ip.0.add(4)).number as u8);
    match m.compare_values(m.argument(0), m.argument(1)) {
        Ok(order) if orders.accepts(order) => ip.plus(5),
        Ok(_) => (*ip.0.add(3)).target,
        Err(fault) => m.raise_in_arithmetic(*fault, ip, orders.operator()),
    }
}

#[inline(never)]
unsafe fn unify_or_undo(m: &mut Machine, ip: Ip, negated: bool) -> Ip {
    let (a, b) = (m.argument(0), m.argument(1));
    let (unified, wakes) = m.heap.trial(|heap| {
        let (unified, wakes) = (heap.unify(a, b), !heap.woken.is_empty());
        ((unified, wakes), unified && !wakes && !negated)
    });
    match unified {
        true if wakes => m.test_with_detour(&*(*ip.0.add(4)).site, a, b, negated),
        _ if unified != negated => ip.plus(5),
        _ => (*ip.0.add(3)).target,
    }
}

handlers! {
    /// register, a, b, function.
    fn evaluate<const OP: usize, const A: u8, const B: u8>(mut c) {
        let (a, b, are_small) = c.integers::<A, B>(2);
        match are_small.then(|| fast::<OP>(a, b)).flatten() {
            Some(value) => {
                c.set(1, value);
                c.next(5)
            }
            None if matches!(OP, 0 | 1 | 2 | 6) => c.defer_with(a, b, evaluate_floats::<OP>),
            None => c.defer_with(a, b, evaluate_slowly),
        }
    }

    /// `+`, `-`, `*` or `/`, where one operand is a float and so is the result.
    fn evaluate_floats<const OP: usize>(mut c) {
        let Some((x, y)) = c.floats() else { return c.defer(evaluate_slowly) };
        let value = match OP {
            0 => x + y,
            1 => x - y,
            2 => x * y,
            _ => x / y,
        };
        if !value.is_finite() {
            return c.defer(evaluate_slowly);
        }
        c.make_float(1, Cell(value.to_bits()));
        c.next(5)
    }

    /// register, bits.
    fn float(mut c) {
        c.make_float(1, c.word(2).cell);
        c.next(3)
    }

    fn evaluate_slowly(c) {
        c.native(|m, ip| evaluate_in_general(m, ip))
    }

    /// A test whose last word is its `Orders`; `ORDERS` is their lowest three bits.
    fn compare<const ORDERS: u8, const A: u8, const B: u8>(mut c) {
        let (a, b, are_small) = c.integers::<A, B>(1);
        if !are_small {
            return c.defer_with(a, b, compare_slowly);
        }
        let (a, b) = (a.0 as i64, b.0 as i64);
        c.decide(match ORDERS {
            1 => a < b,
            2 => a == b,
            3 => a <= b,
            4 => a > b,
            5 => a != b,
            _ => a >= b,
        })
    }

    fn compare_slowly(c) {
        if let Some((x, y)) = c.floats() {
            let passed = Orders(c.number(4) as u8).accepts(x.partial_cmp(&y));
            return c.decide(passed);
        }
        c.native(|m, ip| compare_in_general(m, ip))
    }

    /// `==` or, with `NEGATED`, `\==`. The last word is its `Orders`.
    fn identical<const NEGATED: bool, const A: u8, const B: u8>(mut c) {
        let (a, b) = (c.followed::<A>(1), c.followed::<B>(2));
        if a == b {
            c.decide(!NEGATED)
        } else if B == CONST || a.is_immediate() {
            c.decide(NEGATED)
        } else {
            c.defer(standard_order::<A, B>)
        }
    }

    fn standard_order<const A: u8, const B: u8>(mut c) {
        let (a, b) = (c.get::<A>(1), c.get::<B>(2));
        let order = c.machine().heap.compare(a, b);
        let passed = Orders(c.number(4) as u8).accepts(Some(order));
        c.decide(passed)
    }

    /// The last word is its `Types`.
    fn has_type<const A: u8>(mut c) {
        let term = c.followed::<A>(1);
        let passed = Types(c.number(4) as u32).contains(term, || c.target(term));
        c.decide(passed)
    }

    /// `=` as a condition or, with `NEGATED`, `\=`. The last word is its site.
    fn unifies<const NEGATED: bool, const A: u8, const B: u8>(mut c) {
        let (a, b) = (c.followed::<A>(1), c.followed::<B>(2));
        let quick = if NEGATED && (a.is(Tag::Ref) || b.is(Tag::Ref)) { Quick::Yes } else { c.quick_unify::<B>(a, b) };
        match quick {
            Quick::Yes => c.decide(!NEGATED),
            Quick::No => c.decide(NEGATED),
            Quick::Hard => c.defer_with(a, b, unifies_slowly::<NEGATED>),
        }
    }

    fn unifies_slowly<const NEGATED: bool>(c) {
        c.native(|m, ip| unify_or_undo(m, ip, NEGATED))
    }
}
