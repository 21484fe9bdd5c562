//! Arithmetic as predicates. Compiled code does `is/2` and the comparisons in line.

use super::answers::give;
use super::arguments::{Argument, Options};
use super::text;
use crate::code::Orders;
use crate::machine::Machine;
use crate::machine::arithmetic::divide;
use crate::term::fault::{domain_error, evaluation_error, instantiation_error, type_error};
use crate::term::{Cell, Result, StableHasher, big};
use dashu_base::BitTest;
use dashu_int::{IBig, UBig};
use rand_xoshiro::Xoshiro256PlusPlus;
use rand_xoshiro::rand_core::SeedableRng;

builtins! {
    /// Value is what Expression comes to. Integers have no bound.
    ///
    /// The operators are `+`, `-`, `*`, `/`, `**` and `^`; for integers `//`, `mod`, `rem` and `div`; and for bits `/\`,
    /// `\/`, `xor`, `\`, `<<` and `>>`.
    ///
    /// The functions of one argument are `abs`, `sign`, `succ`, `round`, `integer`, `truncate`, `floor`, `ceiling`,
    /// `float`, `float_integer_part`, `float_fractional_part`, `sqrt`, `exp`, `log`, `log2`, `log10`, `sin`, `cos`,
    /// `tan`, `cot`, `asin`, `acos`, `atan`, `acot`, `sinh`, `cosh`, `tanh`, `asinh`, `acosh`, `atanh`, `acoth`, `erf`,
    /// `erfc`, `lgamma`, `msb`, `lsb`, `popcount`, and `random`, an integer from 0 to just below its argument. Those of
    /// two are `min`, `max`, `gcd`, `lcm`, `log`, `atan2`, `copysign`, `nexttoward` and `getbit`, and `powm` has three.
    /// Without arguments there are `pi`, `e`, `inf`, `nan`, `epsilon`, `max_integer`, `min_integer`, `random_float`,
    /// `cputime` and `realtime`.
    ///
    /// ?- X is 2 ** 70 + 1.
    /// X = 1180591620717411303425.
    "is(?Value, +Expression) is semidet" det(m, value: Cell, expression: Cell) {
        let number = m.evaluate(expression)?;
        let result = m.heap.number(&number);
        Ok(m.heap.unify(value, result))
    }
    /// Compares the values of two expressions.
    ///
    /// ?- 1 + 2 =:= 3.0.
    /// true.
    "=:=(+A, +B) is semidet" det(m) { compares(m, Orders::EQUAL) }
    "=\\=(+A, +B) is semidet" det(m) { compares(m, Orders::UNEQUAL) }
    "<(+A, +B) is semidet" det(m) { compares(m, Orders::LESS) }
    ">(+A, +B) is semidet" det(m) { compares(m, Orders::GREATER) }
    "=<(+A, +B) is semidet" det(m) { compares(m, Orders::AT_MOST) }
    ">=(+A, +B) is semidet" det(m) { compares(m, Orders::AT_LEAST) }

    /// X is an integer from Low to High, which may be `inf`.
    ///
    /// ?- between(1, 3, X).
    /// X = 1 ;
    /// X = 2 ;
    /// X = 3.
    "between(+Low, +High, ?X) is nondet" prolog(
        "between(Low, High, X) :-
             (   var(X), integer(Low), integer(High) -> Low =< High, '$count'(Low, High, X)
             ;   integer(X), integer(Low), integer(High) -> Low =< X, X =< High
             ;   '$integer'(Low), ( High \\== inf, High \\== infinite -> '$integer'(High) ; true ),
                 ( var(X) -> '$count'(Low, -1.0Inf, X) ; '$integer'(X), Low =< X )
             ).
         '$count'(Low, High, X) :- ( Low == High -> X = Low ; X = Low ; Next is Low + 1, '$count'(Next, High, X) )."
    )
    "$integer(@Term)" det(_m, _integer: IBig) { Ok(true) }
    /// Next is one more than the natural number N.
    "succ(?N, ?Next) is semidet" det(m, number: Cell, next: Cell) {
        if let Some(small @ 0..Cell::MAX_INT) = number.as_int() && next.is_var() {
            return Ok(m.heap.unify(next, Cell::int(small + 1)));
        }
        match (natural(m, number)?, natural(m, next)?) {
            (Some(number), _) => Ok(unify_integer(m, next, number + 1)),
            (_, Some(next)) => Ok(!next.is_zero() && unify_integer(m, number, next - 1)),
            _ => Err(instantiation_error()),
        }
    }
    /// Sum is A + B, for any two integers that are given.
    "plus(?A, ?B, ?Sum) is semidet" det(m, a: Option<IBig>, b: Option<IBig>, sum: Option<IBig>) {
        let (position, value) = match (a, b, sum) {
            (Some(a), Some(b), _) => (2, a + b),
            (Some(a), _, Some(sum)) => (1, sum - a),
            (_, Some(b), Some(sum)) => (0, sum - b),
            _ => return Err(instantiation_error()),
        };
        Ok(unify_integer(m, m.argument(position), value))
    }
    /// Quotient is `A div B`, and Remainder is `A mod B`.
    "divmod(+A, +B, -Quotient, -Remainder) is det" det(m, a: IBig, b: IBig) {
        let (quotient, remainder) = divide(m, a, &b, true)?;
        let results = [quotient, remainder].map(|value| m.heap.number(&value.into()));
        Ok(give(m, 2, &results))
    }
    /// `Root ** N + Remainder` is X, with Root as far from zero as it can be.
    "nth_integer_root_and_remainder(+N, +X, -Root, -Remainder) is det" det(m, degree: usize, x: IBig) {
        if degree == 0 {
            return Err(type_error("not_less_than_one", Cell::int(0)));
        } else if x < IBig::ZERO && degree.is_multiple_of(2) {
            return Err(evaluation_error("undefined"));
        }
        let (sign, magnitude) = x.into_parts();
        let check = || m.check_clock();
        let root = big::root(&magnitude, degree, &check)?;
        let rest = magnitude - if root.bit_len() <= 1 { root.clone() } else { big::power(&root, degree, &check)? };
        let (root, remainder) = (sign * root, sign * rest);
        let results = [root, remainder].map(|value| m.heap.number(&value.into()));
        Ok(give(m, 2, &results))
    }
    /// With `seed(N)`, makes the random numbers repeatable. `seed(random)` starts them afresh, and `state(State)` goes
    /// back to what `random_property/1` gave.
    "set_random(+Option) is det" det(m, option: Cell) {
        let list = m.heap.list(&[option]);
        let options = Options::checked(m, list)?;
        if let Some(state) = options.get::<IBig>(m, "state")? {
            m.world.seed(generator(state).ok_or_else(|| domain_error("random_option", option))?);
            return Ok(true);
        }
        let seed: Cell = options.get(m, "seed")?.ok_or_else(|| domain_error("random_option", option))?;
        let seed = text::atomic(m, seed)?.ok_or_else(|| type_error("seed", seed))?;
        if seed == "random" {
            m.world.seed_by_chance();
        } else {
            m.world.seed(Xoshiro256PlusPlus::seed_from_u64(StableHasher::hash_one(seed)));
        }
        Ok(true)
    }
    "$random_state(-State)" det(m, state: Cell) {
        let own = UBig::from_le_bytes(&m.world.chance.state());
        Ok(unify_integer(m, state, own.into()))
    }
    /// Term has the name and arity of a function that `is/2` knows.
    "current_arithmetic_function(?Term) is nondet" control(m, term: Cell) {
        let heads = crate::machine::arithmetic::FUNCTIONS.iter().map(|function| {
            let functor = crate::term::Functor::new(m.heap.atoms.intern(function.name), function.arity);
            m.heap.skeleton(functor)
        });
        let heads = heads.collect();
        Ok(super::answers::one_of(m, term, heads))
    }
}

fn compares(m: &mut Machine, orders: Orders) -> Result<bool> {
    Ok(orders.accepts(m.compare_values(m.argument(0), m.argument(1))?))
}

fn generator(state: IBig) -> Option<Xoshiro256PlusPlus> {
    let (bytes, mut seed) = (UBig::try_from(state).ok()?.to_le_bytes(), [0; 32]);
    seed.get_mut(..bytes.len())?.copy_from_slice(&bytes);
    Some(Xoshiro256PlusPlus::from_seed(seed))
}

fn natural(m: &mut Machine, cell: Cell) -> Result<Option<IBig>> {
    Option::<usize>::checked(m, cell)?;
    Option::checked(m, cell)
}

fn unify_integer(m: &mut Machine, output: Cell, value: IBig) -> bool {
    let value = m.heap.number(&value.into());
    m.heap.unify(output, value)
}
