//! Simplifies a linear constraint, and picks the cheapest rule for it.

use super::Kind;
use super::linear::Linear;
use crate::clpfd::binding::{Args, Fallible, Solver, Stop, Var};
use crate::clpfd::int::{Int, MINUS_ONE, ONE, ZERO};
use rustc_hash::FxHashMap;
use smallvec::SmallVec;

/// Among so few terms, a repeated variable is found sooner without a table.
const FEW_TERMS: usize = 12;
/// Looking for a common divisor of longer factors could outlast a limit.
const MOST_FACTOR_BITS: usize = 1 << 16;

#[derive(Clone, Copy, PartialEq)]
pub enum Relation {
    Equal = 0,
    Unequal = 1,
    AtMost = 2,
}

/// Multiples of variables, whose sum is compared with a constant.
pub struct Sum {
    pub terms: SmallVec<[(Int, Var); 4]>,
    pub constant: Int,
}

impl Sum {
    /// Leaves each variable in one term at most.
    fn gather(&mut self, s: &mut Solver) {
        let (terms, mut places, mut kept) = (&mut self.terms[..], FxHashMap::default(), 0);
        for at in 0..terms.len() {
            let x = terms[at].1;
            let place = match terms.len() > FEW_TERMS {
                true => *places.entry(s.identity(x)).or_insert(kept),
                false => terms[..kept].iter().position(|&(_, y)| s.is_same(x, y)).unwrap_or(kept),
            };
            if place == kept {
                terms.swap(kept, at);
                kept += 1;
            } else {
                terms[place].0 = &terms[place].0 + &terms[at].0;
            }
        }
        self.terms.truncate(kept);
        self.terms.iter().filter(|(factor, _)| *factor == ZERO).for_each(|&(_, x)| s.declare(x));
        self.terms.retain(|(factor, _)| *factor != ZERO);
    }

    /// Leaves each term with too long a factor to a constraint of its own.
    fn split_off_long_terms(&mut self, s: &mut Solver) {
        for (factor, x) in self.terms.iter_mut().filter(|(factor, _)| factor.bits() > MOST_FACTOR_BITS) {
            let (constant, product) = (s.constant(factor), s.new_var());
            s.add(Kind::Times, &[constant, *x, product]);
            (*factor, *x) = (ONE, product);
        }
    }

    /// Divides by the common factor of the terms, and says whether the constant had it too.
    fn reduce(&mut self) -> bool {
        if self.terms.iter().any(|(factor, _)| factor.is_unit()) {
            return true;
        }
        let common = self.terms.iter().fold(ZERO, |common, (factor, _)| common.gcd(factor));
        let is_exact = self.constant.div_exact(&common).is_some();
        self.terms.iter_mut().for_each(|(factor, _)| *factor = factor.div_floor(&common));
        self.constant = self.constant.div_floor(&common);
        is_exact
    }

    /// In `X #= 10*A + 5*B`, the variable that must be a multiple of a number, and that number.
    fn lone_multiple(&self) -> Option<(Var, Int)> {
        let units = || self.terms.iter().filter(|(factor, _)| factor.is_unit());
        let &(_, x) = units().next().filter(|_| self.constant == ZERO && units().count() == 1)?;
        let others = self.terms.iter().filter(|(factor, _)| !factor.is_unit());
        let common = others.fold(ZERO, |common, (factor, _)| common.gcd(factor));
        (common > ONE).then_some((x, common))
    }
}

/// `truth` is 1 if the relation holds, and 0 if not.
pub fn post_linear(s: &mut Solver, relation: Relation, mut sum: Sum, truth: Var) -> Fallible {
    sum.gather(s);
    sum.split_off_long_terms(s);
    if sum.terms.is_empty() {
        let holds = match relation {
            Relation::Equal => sum.constant == ZERO,
            Relation::Unequal => sum.constant != ZERO,
            Relation::AtMost => sum.constant >= ZERO,
        };
        return s.decide(truth, holds);
    } else if !sum.reduce() && relation != Relation::AtMost {
        sum.terms.iter().for_each(|&(_, x)| s.declare(x));
        return s.decide(truth, relation == Relation::Unequal);
    }
    s.narrow(truth, 0, 1)?;
    match (s.small_value(truth), relation) {
        (None, _) => post_reified(s, relation, &sum, truth),
        (Some(1), _) => return post_plain(s, relation, &sum),
        (_, Relation::Equal) => return post_plain(s, Relation::Unequal, &sum),
        (_, Relation::Unequal) => return post_plain(s, Relation::Equal, &sum),
        (_, Relation::AtMost) => {
            let terms = sum.terms.iter().map(|(factor, x)| (-factor, *x)).collect();
            return post_plain(s, relation, &Sum { terms, constant: -&sum.constant.next() });
        }
    }
    Ok(())
}

/// A lone term has the factor 1 or -1 by now.
fn post_plain(s: &mut Solver, relation: Relation, sum: &Sum) -> Fallible {
    let constant = &sum.constant;
    match (relation, &sum.terms[..]) {
        (Relation::Equal, [(sign, x)]) => s.fix(*x, &(sign * constant))?,
        (Relation::Unequal, [(sign, x)]) => s.remove(*x, &(sign * constant))?,
        (Relation::AtMost, [(ONE, x)]) => s.confine(*x, &Int::Inf, constant)?,
        (Relation::AtMost, [(_, x)]) => s.confine(*x, &-constant, &Int::Sup)?,
        (Relation::Equal, [(ONE, x), (MINUS_ONE, y)] | [(MINUS_ONE, x), (ONE, y)]) if *constant == ZERO => {
            s.equate(*x, *y)?
        }
        (Relation::Equal, [(sign, y), (factor, x)] | [(factor, x), (sign, y)])
            if *constant == ZERO && sign.is_unit() =>
        {
            let factor = s.constant(&-&(sign * factor));
            s.add(Kind::Times, &[factor, *x, *y]);
        }
        (Relation::Unequal, [(ONE, x), (MINUS_ONE, y)] | [(MINUS_ONE, y), (ONE, x)]) => {
            let offset = s.constant(constant);
            s.add(Kind::Differ, &[*x, *y, offset]);
        }
        (Relation::Unequal, _) => add_linear(s, Kind::LinearUnequal, relation, sum, Var::TRUE),
        _ if is_short(relation, sum) => add_linear(s, Kind::ShortLinear, relation, sum, Var::TRUE),
        _ => {
            add_linear(s, Kind::Linear, relation, sum, Var::TRUE);
            if let Some((x, divisor)) = sum.lone_multiple().filter(|_| relation == Relation::Equal) {
                let divisor = s.constant(&divisor);
                s.add(Kind::Modulo, &[x, divisor, Var::number(0)]);
            }
        }
    }
    Ok(())
}

fn post_reified(s: &mut Solver, relation: Relation, sum: &Sum, truth: Var) {
    match &sum.terms[..] {
        [(sign, x)] if relation != Relation::AtMost => {
            let value = s.constant(&(sign * &sum.constant));
            let if_equal = if relation == Relation::Equal { Var::TRUE } else { Var::FALSE };
            s.add(Kind::IsValue, &[*x, value, truth, if_equal]);
        }
        _ if is_short(relation, sum) => add_linear(s, Kind::ShortTest, relation, sum, truth),
        _ => add_linear(s, Kind::Linear, relation, sum, truth),
    }
}

/// Holes pass through just those equations that pass them in SWI-Prolog, so that `ff` picks the same variables.
fn is_short(relation: Relation, sum: &Sum) -> bool {
    let parts = sum.terms.len() + usize::from(sum.constant != ZERO);
    relation != Relation::AtMost && parts <= 3 && sum.terms.iter().all(|(factor, _)| factor.is_unit())
}

fn add_linear(s: &mut Solver, kind: Kind, relation: Relation, sum: &Sum, truth: Var) {
    let mut args = SmallVec::<[Var; 16]>::from_slice(&[Var::number(relation as i32), truth, s.constant(&sum.constant)]);
    for (factor, x) in &sum.terms {
        args.extend([s.constant(factor), *x]);
    }
    s.add(kind, &args);
}

/// For a constraint in which two variables have become one. Says whether another has taken its place.
pub fn post_again(s: &mut Solver, kind: Kind, args: Args) -> Fallible<bool> {
    match kind {
        Kind::Linear | Kind::ShortLinear | Kind::ShortTest | Kind::LinearUnequal => {
            let linear = Linear::read(s, args)?;
            post_linear(s, linear.relation, linear.unbound_part(s)?, linear.truth).map(|()| true)
        }
        Kind::Differ | Kind::Apart if s.small_value(s.arg(args, 2)) == Some(0) => Err(Stop),
        Kind::Differ | Kind::Apart => Ok(true),
        _ => Ok(false),
    }
}
