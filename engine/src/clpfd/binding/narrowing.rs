//! Taking values out of domains, and waking the constraints that wait for that.

use super::solver::{Fallible, Solver, Stop};
use super::variables::{HOLES, Look, MAX, MIN, NARROW, NO_HOLES, NO_PUSHES, PUSHES, Small, Var, Watch, write_int};
use crate::builtins::attributes;
use crate::clpfd::domain::{Bits, Domain};
use crate::clpfd::int::Int;
use crate::term::fault::type_error;
use crate::term::{Cell, Functor, atoms};
use smallvec::SmallVec;

/// Rules that narrow a domain but leave it infinite wake its constraints at most so many times, until the program
/// itself constrains the variable again. `X #> Y, Y #> X` would otherwise push a bound for ever, and each step of
/// `N #> 0, N #= M + 1` down a list would go back over all the steps before it.
const MOST_ENDLESS_PUSHES: i64 = 4;
/// It would take nearly as long over a finite domain whose bounds are this far apart, so that has a limit too.
const VAST: i64 = 1 << 24;
const MOST_VAST_PUSHES: i64 = 1 << 16;

fn require(holds: bool) -> Fallible {
    if holds { Ok(()) } else { Err(Stop) }
}

impl Solver<'_> {
    /// Keeps the values from `low` to `high`.
    #[inline]
    pub fn narrow(&mut self, x: Var, low: i64, high: i64) -> Fallible {
        let small = match self.look(x) {
            Look::Fixed(value) => return require(low <= value && value <= high),
            Look::Small(small) => small,
            Look::General => return self.confine_generally(x, &Int::Small(low), &Int::Small(high)),
        };
        let (low, high) = (low.max(small.min), high.min(small.max));
        require(low <= high)?;
        if (low, high) == (small.min, small.max) {
            Ok(())
        } else if small.holes == NO_HOLES {
            self.store(small, low, high, NO_HOLES)
        } else if let Some(bits) = small.bits() {
            self.store_bits(small, bits.members & Bits::between(low, high).counted_from(bits.start))
        } else {
            self.narrow_over_gaps(small, low, high)
        }
    }

    fn narrow_over_gaps(&mut self, small: Small, low: i64, high: i64) -> Fallible {
        let min = small.gap_at(&self.m.heap, low).map_or(low, |(_, end)| end + 1);
        let max = small.gap_at(&self.m.heap, high).map_or(high, |(start, _)| start - 1);
        require(min <= max)?;
        if max - min >= NARROW {
            return self.store(small, min, max, small.holes);
        }
        let gaps = Small { min, max, ..small }.gaps(&self.m.heap).iter();
        let holes = mask(min, gaps.map(|[low, high]| (low.int_value(), high.int_value())));
        self.store(small, min, max, holes)
    }

    /// As `narrow`, for any bounds.
    pub fn confine(&mut self, x: Var, low: &Int, high: &Int) -> Fallible {
        if self.small_bounds(x).is_some() {
            return self.narrow(x, low.saturated(), high.saturated());
        }
        self.confine_generally(x, low, high)
    }

    #[inline(never)]
    fn confine_generally(&mut self, x: Var, low: &Int, high: &Int) -> Fallible {
        let (min, max) = self.bounds(x);
        if *low <= min && max <= *high {
            return Ok(());
        }
        let allowed = Domain::between(low.max(&min).clone(), high.min(&max).clone());
        if self.may_have_holes(x) { self.restrict(x, &allowed) } else { self.replace(x, &allowed, true) }
    }

    pub fn fix(&mut self, x: Var, value: &Int) -> Fallible {
        self.confine(x, value, value)
    }

    #[inline]
    pub fn decide(&mut self, truth: Var, holds: bool) -> Fallible {
        self.narrow(truth, holds.into(), holds.into())
    }

    #[inline(always)]
    pub fn remove_small(&mut self, x: Var, value: i64) -> Fallible {
        self.remove_unless_equal(x, value).and_then(|is_equal| require(!is_equal))
    }

    /// Says whether the variable is bound to this value, and if it is not, takes the value from it.
    #[inline(always)]
    pub fn remove_unless_equal(&mut self, x: Var, value: i64) -> Fallible<bool> {
        let removal = match self.look(x) {
            Look::Fixed(own) => return Ok(own == value),
            Look::Small(small) if value < small.min || value > small.max => Ok(()),
            Look::Small(small) => match small.bits() {
                Some(bits) if bits.contains(value) => self.store_bits(small, bits.members ^ bits.bit(value)),
                Some(_) => Ok(()),
                None => self.remove_from_wide(small, value),
            },
            Look::General => self.remove_slowly(x, Int::Small(value)),
        };
        removal.map(|()| false)
    }

    #[inline]
    pub fn remove(&mut self, x: Var, value: &Int) -> Fallible {
        if let Int::Small(value) = *value { self.remove_small(x, value) } else { self.remove_slowly(x, value.clone()) }
    }

    #[cold]
    fn remove_slowly(&mut self, x: Var, value: Int) -> Fallible {
        self.restrict(x, &Domain::only(value).complement())
    }

    fn remove_from_wide(&mut self, small: Small, value: i64) -> Fallible {
        if value == small.min {
            return self.narrow_over_gaps(small, value + 1, small.max);
        } else if value == small.max {
            return self.narrow_over_gaps(small, small.min, value - 1);
        }
        let Err(at) = small.gap_at(&self.m.heap, value) else { return Ok(()) };
        let (mut below, mut above) = small.gaps(&self.m.heap).split_at(at);
        let mut gap = [Cell::int(value); 2];
        if let [others @ .., [start, end]] = below
            && end.int_value() + 1 == value
        {
            (gap[0], below) = (*start, others);
        }
        if let [[start, end], others @ ..] = above
            && start.int_value() - 1 == value
        {
            (gap[1], above) = (*end, others);
        }
        let ends = [below.as_flattened(), &gap, above.as_flattened()].concat();
        let holes = self.gaps_term(&ends)?;
        self.store(small, small.min, small.max, holes)
    }

    fn gaps_term(&mut self, ends: &[Cell]) -> Fallible<Cell> {
        self.reserve(ends.len())?;
        Ok(self.m.heap.compound(atoms::MINUS, ends))
    }

    /// Keeps the values that are among these.
    #[inline]
    pub fn keep(&mut self, x: Var, kept: Bits) -> Fallible {
        match self.look(x) {
            Look::Fixed(value) => require(kept.contains(value)),
            Look::Small(small) if let Some(bits) = small.bits() => {
                let members = bits.members & kept.counted_from(bits.start);
                if members == bits.members { Ok(()) } else { self.store_bits(small, members) }
            }
            _ => self.restrict(x, &kept.into()),
        }
    }

    /// Takes a smaller set of members for a narrow domain.
    #[inline]
    fn store_bits(&mut self, small: Small, members: u64) -> Fallible {
        require(members != 0)?;
        let bits = Bits { start: small.min, members };
        let (min, max) = (bits.min(), bits.max());
        let holes = Bits::between(min, max).members ^ members >> members.trailing_zeros();
        self.store(small, min, max, Cell::int(holes as i64))
    }

    #[inline]
    fn store(&mut self, small: Small, min: i64, max: i64, holes: Cell) -> Fallible {
        if min == max {
            self.bind(small.var, small.state, Cell::int(min));
        } else {
            let has_moved = self.write(small.state, [Cell::int(min), Cell::int(max), holes]);
            if max - min < VAST || self.may_push(small.state, MOST_VAST_PUSHES) {
                self.announce(small.state, has_moved);
            }
        }
        Ok(())
    }

    /// Says whether a bound has moved.
    #[inline(always)]
    fn write(&mut self, state: usize, [min, max, holes]: [Cell; 3]) -> bool {
        let mut set = |field: usize, value: Cell| {
            let is_new = self.m.heap.cells()[state + field] != value;
            if is_new {
                self.m.heap.assign(state + field, value);
            }
            is_new
        };
        set(HOLES, holes);
        set(MIN, min) | set(MAX, max)
    }

    /// Keeps the values that are in a domain. This is the general way, which every other falls back on.
    pub fn restrict(&mut self, x: Var, allowed: &Domain) -> Fallible {
        let old = self.domain(x);
        let new = old.intersection(allowed);
        if new == old { require(!new.is_empty()) } else { self.replace(x, &new, old.bounds() != new.bounds()) }
    }

    /// Takes a smaller domain for a variable.
    fn replace(&mut self, x: Var, new: &Domain, has_moved: bool) -> Fallible {
        let (var, (min, max)) = (self.m.heap.follow(x.0), new.bounds().ok_or(Stop)?);
        if !var.is_var() {
            return Ok(());
        } else if min == max {
            let value = write_int(&mut self.m.heap, min);
            match self.state(var) {
                Some(state) => self.bind(var, state, value),
                None => self.m.heap.bind(var, value),
            }
            return Ok(());
        }
        let (_, state) = self.constrained(var);
        let (min_cell, max_cell) = (write_int(&mut self.m.heap, min), write_int(&mut self.m.heap, max));
        let is_narrow = min_cell.as_int().zip(max_cell.as_int()).is_some_and(|(min, max)| max - min < NARROW);
        let gaps = new.ranges().windows(2).flat_map(|pair| [pair[0].1.next(), pair[1].0.previous()]);
        let ends: SmallVec<[Cell; 8]> = gaps.map(|end| write_int(&mut self.m.heap, &end)).collect();
        let holes = if is_narrow || ends.is_empty() {
            mask(min_cell.int_value(), ends.as_chunks().0.iter().map(|[low, high]| (low.int_value(), high.int_value())))
        } else {
            self.gaps_term(&ends)?
        };
        self.write(state, [min_cell, max_cell, holes]);
        let most_pushes = if min.is_finite() && max.is_finite() { MOST_VAST_PUSHES } else { MOST_ENDLESS_PUSHES };
        if max - min < Int::Small(VAST) || self.may_push(state, most_pushes) {
            self.announce(state, has_moved);
        }
        Ok(())
    }

    #[inline(never)]
    fn may_push(&mut self, state: usize, most: i64) -> bool {
        if self.is_posting {
            self.forget_pushes(state);
            return true;
        }
        let count = self.m.heap.cells()[state + PUSHES].as_int().unwrap_or(most);
        if count < most {
            self.m.heap.assign(state + PUSHES, Cell::int(count + 1));
        }
        count < most
    }

    #[inline]
    pub(super) fn forget_pushes(&mut self, state: usize) {
        if self.m.heap.cells()[state + PUSHES] != NO_PUSHES {
            self.m.heap.assign(state + PUSHES, NO_PUSHES);
        }
    }

    #[inline(always)]
    fn watchers_of(&self, state: usize, watch: Watch) -> Cell {
        self.m.heap.cells()[state + watch as usize]
    }

    #[inline]
    fn announce(&mut self, state: usize, has_moved: bool) {
        self.changes += 1;
        if has_moved {
            self.wake(self.watchers_of(state, Watch::Bounds));
        }
        self.wake(self.watchers_of(state, Watch::Domain));
    }

    #[inline]
    fn announce_value(&mut self, state: usize, value: Cell) {
        let watchers = self.watchers_of(state, Watch::Value);
        if watchers != Cell::NIL {
            self.fixed.push((watchers, Var(value)));
        }
        self.announce(state, true);
    }

    /// The machine hears of the binding only if some other attribute must.
    fn bind(&mut self, var: Cell, state: usize, value: Cell) {
        let heap = &mut self.m.heap;
        let link = heap.at(var.index() + 1);
        if heap.functor(link) == Some(Functor::ATTRIBUTE) && heap.arg(link, 2) == Cell::NIL {
            heap.assign(var.index(), value);
        } else {
            heap.bind(var, value);
        }
        self.announce_value(state, value);
    }

    /// Makes two variables one. Their hook joins them after this propagation.
    pub fn equate(&mut self, x: Var, y: Var) -> Fallible {
        match (self.value(x), self.value(y)) {
            (Some(value), _) => self.fix(y, &value),
            (_, Some(value)) => self.fix(x, &value),
            _ => {
                self.declare(if self.state(self.m.heap.follow(x.0)).is_some() { x } else { y });
                require(self.m.heap.unify(x.0, y.0))
            }
        }
    }

    /// Unification has bound the variable that had this attribute.
    pub(super) fn unified(&mut self, state: usize, attribute: Cell, value: Cell) -> Fallible {
        if self.m.heap.is_integer(value) {
            require(match (self.look_in(value, state), value.as_int()) {
                (Look::Small(small), Some(value)) => small.contains(&self.m.heap, value),
                _ => self.value(Var(value)).is_some_and(|value| self.domain_in(state).contains(&value)),
            })?;
            self.announce_value(state, value);
            return Ok(());
        } else if !value.is_var() {
            return self.attempt(|_| Err(type_error("integer", value)));
        }
        let Some(heir) = self.state(value) else {
            attributes::put(self.m, value, atoms::CLPFD, attribute);
            return Ok(());
        };
        let lists = Watch::ALL.map(|watch| self.watchers_of(state, watch));
        for (watch, list) in Watch::ALL.into_iter().zip(lists) {
            let live = self.watchers(list).filter(|&constraint| !self.is_retired(constraint));
            let live: Vec<Cell> = live.map(|constraint| constraint.term()).collect();
            let all = self.m.heap.list_onto(live, self.watchers_of(heir, watch));
            self.m.heap.assign(heir + watch as usize, all);
        }
        self.raise_degree(heir, self.degree_in(state));
        self.restrict(Var(value), &self.domain_in(state))?;
        for list in lists {
            self.merge_repeats(list, Var(value))?;
            self.wake(list);
        }
        Ok(())
    }
}

/// The holes of a narrow domain.
fn mask(min: i64, gaps: impl Iterator<Item = (i64, i64)>) -> Cell {
    Cell::int(gaps.fold(0, |mask, (low, high)| mask | Bits::between(low, high).counted_from(min)) as i64)
}
