//! Constrained variables, and reading their domains.
//!
//! The attribute is `clpfd(Min, Max, Holes, OnValue, OnBounds, OnDomain, Pushes, Degree, _)`, changed in place. The
//! variable at its end keeps `copy_term/2` from sharing it. `Holes` is zero if there are none. Otherwise it is a mask
//! of the missing values from `Min` up, for a narrow domain, or else a term with the two ends of each gap. Gaps that
//! the bounds have passed stay in that term.
//!
//! A new variable is followed on the heap by its attribute, and the collector keeps that order. So a domain is
//! usually read with one look at neighbouring cells. Each question has a quick way, for bounds that fit a cell, and a
//! general way through [`Int`] and [`Domain`].

use super::solver::Solver;
use crate::builtins::attributes;
use crate::clpfd::domain::{Bits, Domain, Range};
use crate::clpfd::int::Int;
use crate::term::{Cell, Functor, Heap, Number, Tag, atoms};

pub(super) const MIN: usize = 1;
pub(super) const MAX: usize = 2;
pub(super) const HOLES: usize = 3;
pub(super) const PUSHES: usize = 7;
/// How many constraints have been put on the variable. As in SWI-Prolog, the retired ones count too.
pub(super) const DEGREE: usize = 8;
pub(super) const STATE: Functor = Functor::new(atoms::CLPFD, 9);
/// How far from a new variable its chain of attributes starts, and the solver's own.
const TO_CHAIN: usize = 2;
const TO_STATE: usize = 6;
pub(super) const NO_HOLES: Cell = Cell::int(0);
pub(super) const NO_PUSHES: Cell = Cell::int(0);
/// A domain is narrow if its bounds are less than this far apart, so that its mask fits a cell.
pub(super) const NARROW: i64 = 60;

/// What a constraint waits for. The number is the place of the list of such constraints.
#[derive(Clone, Copy)]
pub enum Watch {
    Value = 4,
    Bounds = 5,
    Domain = 6,
}

impl Watch {
    pub(super) const ALL: [Watch; 3] = [Watch::Value, Watch::Bounds, Watch::Domain];
}

/// A variable or an integer. Any other term is a binding whose hook has yet to raise its error, and is left alone.
#[derive(Clone, Copy)]
pub struct Var(pub(super) Cell);

impl Var {
    pub const FALSE: Var = Var::number(0);
    pub const TRUE: Var = Var::number(1);

    pub const fn number(value: i32) -> Var {
        Var(Cell::int(value as i64))
    }
}

/// A variable whose bounds fit cells.
#[derive(Clone, Copy)]
pub(super) struct Small {
    pub var: Cell,
    /// The index of its attribute.
    pub state: usize,
    pub min: i64,
    pub max: i64,
    pub holes: Cell,
}

pub(super) enum Look {
    Fixed(i64),
    Small(Small),
    General,
}

impl Small {
    #[inline(always)]
    pub fn bits(&self) -> Option<Bits> {
        if self.max - self.min >= NARROW {
            return None;
        }
        let Bits { start, members } = Bits::between(self.min, self.max);
        Some(Bits { start, members: members & !(self.holes.int_value() as u64) })
    }

    /// For a domain that is not narrow.
    pub fn gaps<'a>(&self, heap: &'a Heap) -> &'a [[Cell; 2]] {
        let gaps: &[[Cell; 2]] = heap.args(self.holes).as_chunks().0;
        let gaps = &gaps[gaps.partition_point(|[_, high]| high.int_value() < self.min)..];
        &gaps[..gaps.partition_point(|[low, _]| low.int_value() <= self.max)]
    }

    /// The gap that holds a value between the bounds, or else the number of gaps under it.
    pub fn gap_at(&self, heap: &Heap, value: i64) -> Result<(i64, i64), usize> {
        let gaps = self.gaps(heap);
        let at = gaps.partition_point(|[_, high]| high.int_value() < value);
        let gap = gaps.get(at).map(|[low, high]| (low.int_value(), high.int_value()));
        gap.filter(|&(low, _)| low <= value).ok_or(at)
    }

    #[inline]
    pub fn contains(&self, heap: &Heap, value: i64) -> bool {
        match self.bits() {
            Some(bits) => bits.contains(value),
            None => (self.min..=self.max).contains(&value) && self.gap_at(heap, value).is_err(),
        }
    }

    #[inline]
    pub fn size(&self, heap: &Heap) -> i64 {
        let missing = match self.holes.as_int() {
            Some(mask) => i64::from(mask.count_ones()),
            None => self.gaps(heap).iter().map(|[low, high]| high.int_value() - low.int_value() + 1).sum(),
        };
        self.max - self.min + 1 - missing
    }
}

/// An integer, `inf` or `sup`.
#[inline]
pub(super) fn read_int(heap: &Heap, term: Cell) -> Option<Int> {
    match term.tag() {
        Tag::Int => Some(Int::Small(term.int_value())),
        Tag::Boxed => read_big(heap, term),
        _ if term == atoms::INF.into() => Some(Int::Inf),
        _ => (term == atoms::SUP.into()).then_some(Int::Sup),
    }
}

/// What a rule does with a big number costs at least its length, so that counts as work.
fn read_big(heap: &Heap, term: Cell) -> Option<Int> {
    let value = Int::from(heap.as_number(term)?.into_integer()?);
    heap.charge(value.bits() / u64::BITS as usize);
    Some(value)
}

#[inline]
pub(super) fn write_int(heap: &mut Heap, value: &Int) -> Cell {
    match value {
        Int::Inf => atoms::INF.into(),
        Int::Small(value) => heap.integer(*value),
        Int::Big(value) => heap.number(&Number::Big((**value).clone())),
        Int::Sup => atoms::SUP.into(),
    }
}

/// The index of an attribute, if it is the solver's.
#[inline(always)]
pub(super) fn as_state(heap: &Heap, attribute: Cell) -> Option<usize> {
    (attribute.is(Tag::Struct) && heap.cells()[attribute.index()] == STATE.0).then_some(attribute.index())
}

fn new_state(heap: &mut Heap) -> Cell {
    let state = heap.open(STATE);
    heap.extend(&[atoms::INF.into(), atoms::SUP.into(), NO_HOLES, Cell::NIL, Cell::NIL, Cell::NIL, NO_PUSHES]);
    heap.push(Cell::size(0));
    heap.var();
    state
}

/// The cells from a variable to the end of its domain, if it is laid out as a new one.
type Neighbours = [Cell; TO_STATE + HOLES + 1];

#[inline(always)]
fn is_laid_out(var: Cell, cells: &Neighbours) -> bool {
    let term = |distance| Cell::pointer(Tag::Struct, var.index() + distance);
    cells[1] == term(TO_CHAIN) && cells[TO_CHAIN + 2] == term(TO_STATE) && cells[TO_STATE] == STATE.0
}

#[inline(always)]
fn look_at(var: Cell, state: usize, [min, max, holes]: [Cell; 3]) -> Look {
    // Only the tag of an integer has all its bits set, so this tests both bounds.
    match Cell(min.0 & max.0).is(Tag::Int) {
        true => Look::Small(Small { var, state, min: min.int_value(), max: max.int_value(), holes }),
        false => Look::General,
    }
}

impl Solver<'_> {
    /// The attribute of a followed term.
    #[inline(never)]
    pub(super) fn state(&self, var: Cell) -> Option<usize> {
        match self.neighbours(var) {
            Some(cells) if is_laid_out(var, cells) => Some(var.index() + TO_STATE),
            _ if var.is(Tag::Attributed) => as_state(&self.m.heap, attributes::get(&self.m.heap, var, atoms::CLPFD)?),
            _ => None,
        }
    }

    #[inline(always)]
    fn neighbours(&self, var: Cell) -> Option<&Neighbours> {
        let cells = self.m.heap.cells().get(var.index()..var.index() + TO_STATE + HOLES + 1);
        cells.filter(|_| var.is(Tag::Attributed))?.first_chunk()
    }

    /// An unbound variable, followed again, and its attribute, which is made if need be.
    pub(super) fn constrained(&mut self, var: Cell) -> (Cell, usize) {
        if let Some(state) = self.state(var) {
            return (var, state);
        } else if var.is(Tag::Attributed) {
            let state = new_state(&mut self.m.heap);
            attributes::put(self.m, var, atoms::CLPFD, state);
            return (var, state.index());
        }
        self.m.program.expect_woken_goals();
        let heap = &mut self.m.heap;
        let attributed = heap.attributed_var(Cell::NIL);
        let chain = heap.compound(atoms::ATT, &[atoms::CLPFD.into(), Cell::NIL, Cell::NIL]);
        let state = new_state(heap);
        heap.cells_mut()[attributed.index() + 1] = chain;
        heap.cells_mut()[chain.index() + 2] = state;
        heap.bind(var, attributed);
        (attributed, state.index())
    }

    /// Marks a variable as one that only an integer may bind.
    pub fn declare(&mut self, x: Var) {
        let var = self.m.heap.follow(x.0);
        if var.is_var() {
            self.constrained(var);
        }
    }

    /// Has a constraint wait on a variable. Returns the shortest way to that.
    pub(super) fn watch(&mut self, x: Var, watch: Watch, constraint: Cell) -> Var {
        let var = self.m.heap.follow(x.0);
        if !var.is_var() {
            return Var(var);
        }
        let (var, state) = self.constrained(var);
        self.forget_pushes(state);
        self.raise_degree(state, 1);
        let watchers = self.skip_retired(self.m.heap.cells()[state + watch as usize]);
        let watchers = self.m.heap.compound(atoms::CONS, &[constraint, watchers]);
        self.m.heap.assign(state + watch as usize, watchers);
        Var(var)
    }

    pub(super) fn degree(&self, var: Cell) -> usize {
        self.state(var).map_or(0, |state| self.degree_in(state))
    }

    pub(super) fn degree_in(&self, state: usize) -> usize {
        self.m.heap.cells()[state + DEGREE].index()
    }

    /// Unifying a variable with its copy doubles the degree, so it needs a ceiling.
    pub(super) fn raise_degree(&mut self, state: usize, more: usize) {
        let degree = self.degree_in(state).saturating_add(more).min(u32::MAX as usize);
        self.m.heap.assign(state + DEGREE, Cell::size(degree));
    }

    #[inline(always)]
    pub(super) fn look(&self, x: Var) -> Look {
        if let Some(cells @ &[own, .., min, max, holes]) = self.neighbours(x.0) {
            if let Some(value) = own.as_int() {
                return Look::Fixed(value);
            } else if own == x.0 && is_laid_out(own, cells) {
                return look_at(own, own.index() + TO_STATE, [min, max, holes]);
            }
        }
        let var = self.m.heap.follow(x.0);
        if let Some(value) = var.as_int() {
            return Look::Fixed(value);
        }
        self.state(var).map_or(Look::General, |state| self.look_in(var, state))
    }

    #[inline(always)]
    pub(super) fn look_in(&self, var: Cell, state: usize) -> Look {
        self.m.heap.cells()[state + MIN..].first_chunk().map_or(Look::General, |&domain| look_at(var, state, domain))
    }

    /// Whether it is unbound, and has neither a least nor a greatest value.
    #[inline]
    pub fn is_unbounded(&self, x: Var) -> bool {
        let var = self.m.heap.follow(x.0);
        let is_open = |state: usize| self.m.heap.cells()[state + MIN..=state + MAX].iter().all(|end| end.is(Tag::Atom));
        var.is_var() && self.state(var).is_none_or(is_open)
    }

    pub fn new_var(&mut self) -> Var {
        Var(self.m.heap.var())
    }

    pub fn constant(&mut self, value: &Int) -> Var {
        Var(write_int(&mut self.m.heap, value))
    }

    /// What tells unbound variables apart.
    pub fn identity(&self, x: Var) -> u64 {
        self.m.heap.follow(x.0).0
    }

    pub fn is_same(&self, x: Var, y: Var) -> bool {
        self.identity(x) == self.identity(y)
    }

    #[inline(always)]
    pub fn is_free(&self, x: Var) -> bool {
        self.m.heap.follow(x.0).is_var()
    }

    #[inline(always)]
    pub fn small_value(&self, x: Var) -> Option<i64> {
        self.m.heap.follow(x.0).as_int()
    }

    #[inline]
    pub fn value(&self, x: Var) -> Option<Int> {
        self.bound(x).filter(Int::is_finite)
    }

    /// As `value`, for a constant that may be infinite.
    #[inline]
    pub fn bound(&self, x: Var) -> Option<Int> {
        read_int(&self.m.heap, self.m.heap.follow(x.0))
    }

    #[inline(always)]
    pub fn small_bounds(&self, x: Var) -> Option<(i64, i64)> {
        match self.look(x) {
            Look::Fixed(value) => Some((value, value)),
            Look::Small(small) => Some((small.min, small.max)),
            Look::General => None,
        }
    }

    #[inline]
    pub fn bounds(&self, x: Var) -> Range {
        if let Some((min, max)) = self.small_bounds(x) {
            return (Int::Small(min), Int::Small(max));
        }
        match self.state(self.m.heap.follow(x.0)) {
            Some(state) => self.bounds_in(state),
            None => self.value(x).map_or((Int::Inf, Int::Sup), |value| (value.clone(), value)),
        }
    }

    #[inline]
    fn bounds_in(&self, state: usize) -> Range {
        let read = |field| read_int(&self.m.heap, self.m.heap.cells()[state + field]);
        (read(MIN).unwrap_or(Int::Inf), read(MAX).unwrap_or(Int::Sup))
    }

    /// `None` unless the domain is narrow.
    #[inline(always)]
    pub fn bits(&self, x: Var) -> Option<Bits> {
        match self.look(x) {
            Look::Fixed(value) => Some(Bits { start: value, members: 1 }),
            Look::Small(small) => small.bits(),
            Look::General => None,
        }
    }

    #[inline]
    pub fn may_have_holes(&self, x: Var) -> bool {
        let has_holes = |state: usize| self.m.heap.cells()[state + HOLES] != NO_HOLES;
        match self.look(x) {
            Look::Fixed(_) => false,
            Look::Small(small) => small.holes != NO_HOLES,
            Look::General => self.state(self.m.heap.follow(x.0)).is_some_and(has_holes),
        }
    }

    /// `None` unless the bounds are small.
    #[inline]
    pub fn small_size(&self, x: Var) -> Option<i64> {
        match self.look(x) {
            Look::Fixed(_) => Some(1),
            Look::Small(small) => Some(small.size(&self.m.heap)),
            Look::General => None,
        }
    }

    #[inline]
    pub fn contains_small(&self, x: Var, value: i64) -> bool {
        match self.look(x) {
            Look::Fixed(own) => own == value,
            Look::Small(small) => small.contains(&self.m.heap, value),
            Look::General => self.domain(x).contains(&Int::Small(value)),
        }
    }

    #[inline]
    pub fn contains(&self, x: Var, value: &Int) -> bool {
        if let Int::Small(value) = *value { self.contains_small(x, value) } else { self.domain(x).contains(value) }
    }

    /// Visits the values of a variable with small bounds, in order.
    #[inline]
    pub fn each_value(&self, x: Var, mut visit: impl FnMut(i64)) {
        if let Some(bits) = self.bits(x) {
            return bits.values().for_each(visit);
        }
        for range in self.domain(x).ranges() {
            if let (Int::Small(low), Int::Small(high)) = *range {
                (low..=high).for_each(&mut visit);
            }
        }
    }

    pub fn domain(&self, x: Var) -> Domain {
        match self.state(self.m.heap.follow(x.0)) {
            Some(state) => self.domain_in(state),
            None => self.value(x).map_or_else(Domain::all, Domain::only),
        }
    }

    pub(super) fn domain_in(&self, state: usize) -> Domain {
        let (heap, (min, max)) = (&self.m.heap, self.bounds_in(state));
        let holes = match (heap.cells()[state + HOLES], &min) {
            (NO_HOLES, _) => return Domain::between(min, max),
            (mask, &Int::Small(start)) if mask.is(Tag::Int) => Bits { start, members: mask.int_value() as u64 }.into(),
            (gaps, _) => {
                heap.charge(heap.args(gaps).len());
                let gaps = heap.args(gaps).as_chunks().0.iter();
                gaps.filter_map(|&[low, high]| read_int(heap, low).zip(read_int(heap, high))).collect::<Domain>()
            }
        };
        Domain::between(min, max).intersection(&holes.complement())
    }
}
