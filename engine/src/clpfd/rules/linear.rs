//! `A1*X1 + ... + An*Xn Relation Constant #<==> Truth`, kept bounds consistent: no term may exceed its least value by
//! more than the constant exceeds the least value of the sum, and likewise from above.
//!
//! The arguments are the relation, the truth, the constant, and then each factor and its variable.

use super::{Outcome, Relation, Status, Sum, post_linear};
use crate::clpfd::binding::{Args, Fallible, Solver, Stop, Var};
use crate::clpfd::domain::Bits;
use crate::clpfd::int::{Int, MINUS_ONE, ONE, ZERO};
use smallvec::SmallVec;

#[derive(Clone, Copy)]
pub struct Linear {
    pub relation: Relation,
    pub truth: Var,
    constant: Var,
    terms: Args,
}

/// How far the sum can be from the constant. A distance that does not fit is saturated.
#[derive(Clone, Copy)]
struct Reach {
    /// The constant less the least sum.
    below: i64,
    /// The greatest sum less the constant.
    above: i64,
    scale: Scale,
    unbound: usize,
}

#[derive(Clone, Copy, PartialEq)]
enum Scale {
    /// No number is too big. This is the greatest difference between two values of one term.
    Small { widest: i64 },
    /// Some number is big or infinite.
    General,
    /// Two variables have no bounds at all, so each makes up for any value of every other.
    Boundless,
}

pub fn bounds(s: &mut Solver, args: Args) -> Outcome {
    Linear::read(s, args)?.run(s, false)
}

pub fn short(s: &mut Solver, args: Args) -> Outcome {
    Linear::read(s, args)?.run(s, true)
}

impl Linear {
    #[inline(always)]
    pub fn read(s: &Solver, args: Args) -> Fallible<Linear> {
        let [relation, truth, constant] = s.first_args(args);
        let relation = match s.small_value(relation) {
            Some(0) => Relation::Equal,
            Some(1) => Relation::Unequal,
            _ => Relation::AtMost,
        };
        Ok(Linear { relation, truth, constant, terms: args.split(3).1 })
    }

    fn len(self) -> usize {
        self.terms.len() / 2
    }

    fn term(self, s: &Solver, at: usize) -> Fallible<(Int, Var)> {
        Ok((s.value(s.arg(self.terms, 2 * at)).ok_or(Stop)?, s.arg(self.terms, 2 * at + 1)))
    }

    /// The same constraint, with the bound terms moved into the constant.
    pub fn unbound_part(self, s: &Solver) -> Fallible<Sum> {
        let mut sum = Sum { terms: SmallVec::new(), constant: s.value(self.constant).ok_or(Stop)? };
        for at in 0..self.len() {
            let (factor, x) = self.term(s, at)?;
            match s.value(x) {
                Some(value) => sum.constant = &sum.constant - &(&factor * &value),
                None => sum.terms.push((factor, x)),
            }
        }
        Ok(sum)
    }

    #[inline(always)]
    fn run(self, s: &mut Solver, passes_holes: bool) -> Outcome {
        let reach = match self.small_reach(s) {
            Some(reach) => reach,
            None => self.general_reach(s)?,
        };
        let verdict = match self.relation {
            Relation::AtMost => (reach.above <= 0 || reach.below < 0).then_some(reach.above <= 0),
            _ if reach.above < 0 || reach.below < 0 => Some(self.relation == Relation::Unequal),
            _ => (reach.unbound == 0).then_some(self.relation == Relation::Equal),
        };
        if let Some(holds) = verdict {
            return s.decide(self.truth, holds).map(|()| Status::Entailed);
        }
        match (self.relation, s.small_value(self.truth)) {
            (Relation::AtMost, None) => Ok(Status::Settled),
            (Relation::AtMost, Some(1)) => self.tighten(s, reach, Some(0), None).map(|()| Status::Settled),
            (Relation::AtMost, _) => self.tighten(s, reach, None, Some(1)).map(|()| Status::Settled),
            (Relation::Equal, Some(1)) | (Relation::Unequal, Some(0)) => {
                if reach.scale == Scale::General && reach.unbound == 1 {
                    return self.solve_last(s);
                } else if !passes_holes && reach.unbound == 2 && self.has_unit_factors(s) {
                    return post_linear(s, Relation::Equal, self.unbound_part(s)?, Var::TRUE)
                        .map(|()| Status::Entailed);
                }
                self.tighten(s, reach, Some(0), Some(0))?;
                if passes_holes && reach.unbound == 2 { self.pass_holes(s) } else { Ok(Status::Unsettled) }
            }
            _ if reach.unbound == 1 => self.judge_last(s),
            _ => Ok(Status::Settled),
        }
    }

    /// Whether the unbound variables have the factors 1 and -1 only. Two such make a short equation.
    fn has_unit_factors(self, s: &Solver) -> bool {
        s.pairs(self.terms).all(|(factor, x)| matches!(factor, Some(1 | -1)) || !s.is_free(x))
    }

    #[inline(always)]
    fn small_reach(self, s: &Solver) -> Option<Reach> {
        let constant = s.small_value(self.constant)?;
        let (mut below, mut spread, mut widest, mut unbound) = (constant, 0_i64, 0, 0);
        for (factor, x) in s.pairs(self.terms) {
            let (factor, (min, max)) = (factor?, s.small_bounds(x)?);
            if min == max {
                below = below.checked_sub(factor.checked_mul(min)?)?;
                continue;
            }
            below = below.checked_sub(factor.checked_mul(if factor > 0 { min } else { max })?)?;
            let width = factor.abs().checked_mul(max - min)?;
            (spread, widest) = (spread.checked_add(width)?, widest.max(width));
            unbound += usize::from(width != 0);
        }
        Some(Reach { below, above: spread.checked_sub(below)?, scale: Scale::Small { widest }, unbound })
    }

    #[inline(never)]
    fn general_reach(self, s: &Solver) -> Fallible<Reach> {
        let vars = || s.pairs(self.terms).map(|(_, x)| x);
        let (unbound, unbounded) =
            (vars().filter(|&x| s.is_free(x)).count(), vars().filter(|&x| s.is_unbounded(x)).count());
        if unbounded > 0 {
            let scale = if unbounded > 1 { Scale::Boundless } else { Scale::General };
            return Ok(Reach { below: i64::MAX, above: i64::MAX, scale, unbound });
        }
        let constant = s.value(self.constant).ok_or(Stop)?;
        let (mut least, mut most) = (ZERO, ZERO);
        for at in 0..self.len() {
            let (factor, x) = self.term(s, at)?;
            let (min, max) = s.bounds(x);
            let (min, max) = if factor > ZERO { (min, max) } else { (max, min) };
            (least, most) = (&least + &(&factor * &min), &most + &(&factor * &max));
        }
        let (below, above) = ((&constant - &least).saturated(), (&most - &constant).saturated());
        Ok(Reach { below, above, scale: Scale::General, unbound })
    }

    /// Keeps the sum at most `at_most` above the constant, and at least `at_least` above it.
    #[inline(always)]
    fn tighten(self, s: &mut Solver, reach: Reach, at_most: Option<i64>, at_least: Option<i64>) -> Fallible {
        let widest = match reach.scale {
            Scale::Small { widest } => widest,
            Scale::General => {
                at_most.map_or(Ok(()), |margin| self.tighten_generally(s, &ONE, margin))?;
                return at_least.map_or(Ok(()), |margin| self.tighten_generally(s, &MINUS_ONE, margin));
            }
            Scale::Boundless => return Ok(()),
        };
        let rise = at_most.map_or(widest, |margin| reach.below + margin);
        let fall = at_least.map_or(widest, |margin| reach.above - margin);
        let slack = rise.min(fall);
        if slack >= widest {
            return Ok(());
        }
        for at in 0..self.len() {
            let (factor, x) = (s.number(self.terms, 2 * at)?, s.arg(self.terms, 2 * at + 1));
            let (min, max) = s.small_bounds(x).ok_or(Stop)?;
            if factor.abs() * (max - min) > slack {
                let steps = |room: i64| if factor.abs() == 1 { room } else { room / factor.abs() };
                let (up, down) = if factor > 0 { (rise, fall) } else { (fall, rise) };
                s.narrow(x, max.saturating_sub(steps(down)), min.saturating_add(steps(up)))?;
            }
        }
        Ok(())
    }

    /// Keeps `sign * sum` at most `sign * (constant + margin)`. A term with no least value leaves the others free.
    #[inline(never)]
    fn tighten_generally(self, s: &mut Solver, sign: &Int, margin: i64) -> Fallible {
        let mut room = sign * &(&s.value(self.constant).ok_or(Stop)? + &Int::Small(margin));
        let (mut terms, mut endless) = (SmallVec::<[(Int, Var, Int); 4]>::new(), 0);
        for at in 0..self.len() {
            let (factor, x) = self.term(s, at)?;
            let (factor, (min, max)) = (sign * &factor, s.bounds(x));
            let least = &factor * if factor > ZERO { &min } else { &max };
            match least.is_finite() {
                true => room = &room - &least,
                false if endless > 0 => return Ok(()),
                false => endless += 1,
            }
            terms.push((factor, x, least));
        }
        for (factor, x, least) in terms.into_iter().filter(|(_, _, least)| endless == 0 || !least.is_finite()) {
            let most = if least.is_finite() { &room + &least } else { room.clone() };
            match factor > ZERO {
                true => s.confine(x, &Int::Inf, &most.div_floor(&factor))?,
                false => s.confine(x, &most.div_ceil(&factor), &Int::Sup)?,
            }
        }
        Ok(())
    }

    fn solve_last(self, s: &mut Solver) -> Outcome {
        let sum = self.unbound_part(s)?;
        let [(factor, x)] = &sum.terms[..] else { return Ok(Status::Unsettled) };
        s.fix(*x, &sum.constant.div_exact(factor).ok_or(Stop)?).map(|()| Status::Entailed)
    }

    /// With one variable left, the sum equals the constant for one value at most.
    fn judge_last(self, s: &mut Solver) -> Outcome {
        let sum = self.unbound_part(s)?;
        let [(factor, x)] = &sum.terms[..] else { return Ok(Status::Unsettled) };
        match sum.constant.div_exact(factor).filter(|value| s.contains(*x, value)) {
            None => s.decide(self.truth, self.relation == Relation::Unequal)?,
            Some(_) if s.is_free(self.truth) => return Ok(Status::Settled),
            Some(value) => s.remove(*x, &value)?,
        }
        Ok(Status::Entailed)
    }

    /// With two variables left, and factors of 1 or -1, each domain is the other one shifted or mirrored.
    fn pass_holes(self, s: &mut Solver) -> Outcome {
        let has_holes = s.pairs(self.terms).any(|(_, x)| s.may_have_holes(x));
        if !has_holes && self.len() > 2 {
            return Ok(Status::Unsettled);
        }
        let sum = self.unbound_part(s)?;
        let [(a, x), (b, y)] = &sum.terms[..] else { return Ok(Status::Unsettled) };
        if a != b && sum.constant == ZERO {
            return s.equate(*x, *y).map(|()| Status::Entailed);
        } else if !has_holes {
            return Ok(Status::Unsettled);
        }
        for (from, to, offset) in [(*y, *x, a * &sum.constant), (*x, *y, b * &sum.constant)] {
            if let (Some(bits), Int::Small(offset)) = (s.bits(from), &offset)
                && let Bits { start, members } = if a == b { bits.negated() } else { bits }
                && let Some(start) = i32::try_from(*offset).ok().map(|offset| start + i64::from(offset))
            {
                s.keep(to, Bits { start, members })?;
            } else {
                let domain = if a == b { s.domain(from).negated() } else { s.domain(from) };
                s.restrict(to, &domain.map(|low, high| (low + &offset, high + &offset)))?;
            }
        }
        Ok(Status::Settled)
    }
}
