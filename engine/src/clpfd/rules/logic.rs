//! Truth values, which are 0 and 1.

use super::{Outcome, Status};
use crate::clpfd::binding::{Args, Solver, Stop};
use crate::clpfd::domain::{Bits, Domain};

/// `X #= Value` just if `Truth` is `IfEqual`.
pub fn is_value(s: &mut Solver, args: Args) -> Outcome {
    let [x, value, truth, if_equal] = s.first_args(args);
    let if_equal = s.small_value(if_equal) == Some(1);
    let is_possible = match s.small_value(value) {
        Some(value) => s.contains_small(x, value),
        None => s.contains(x, &s.value(value).ok_or(Stop)?),
    };
    match s.small_value(truth) {
        _ if !is_possible => s.decide(truth, !if_equal)?,
        _ if !s.is_free(x) => s.decide(truth, if_equal)?,
        Some(known) if known == i64::from(if_equal) => s.equate(x, value)?,
        Some(_) => s.remove(x, &s.value(value).ok_or(Stop)?)?,
        None => return Ok(Status::Settled),
    }
    Ok(Status::Entailed)
}

/// `X in Domain #<==> Truth`. The ends of the domain's ranges follow the two variables.
pub fn is_member(s: &mut Solver, args: Args) -> Outcome {
    let [x, truth] = s.first_args(args);
    let end = |at| s.bound(s.arg(args, at));
    let set: Domain = (2..args.len()).step_by(2).filter_map(|at| end(at).zip(end(at + 1))).collect();
    let domain = s.domain(x);
    let common = domain.intersection(&set);
    match s.small_value(truth) {
        Some(1) => s.restrict(x, &set)?,
        Some(_) => s.restrict(x, &set.complement())?,
        None if common.is_empty() || common == domain => s.decide(truth, !common.is_empty())?,
        None => return Ok(Status::Settled),
    }
    Ok(Status::Entailed)
}

/// `A Connective B #<==> Truth`. Bit `2*A + B` of the last argument is the connective's value. A value stays if some
/// row of that truth table is still possible with it.
pub fn gate(s: &mut Solver, args: Args) -> Outcome {
    let (vars, table) = (s.first_args::<3>(args), s.number(args, 3)?);
    let either = Bits::between(0, 1);
    let domains = vars.map(|x| s.small_value(x).map_or(either.members, |value| either.bit(value)));
    let (mut supported, mut rows) = ([0_u64; 3], 0);
    for row in 0..4 {
        let values = [row >> 1, row & 1, table >> row & 1].map(|value| 1 << value);
        if (0..3).all(|at| domains[at] & values[at] != 0) {
            (0..3).for_each(|at| supported[at] |= values[at]);
            rows += 1;
        }
    }
    for at in (0..3).filter(|&at| supported[at] != domains[at] || rows == 0) {
        s.keep(vars[at], Bits { members: supported[at], ..either })?;
    }
    let combinations: u32 = supported.iter().map(|members| members.count_ones()).product();
    Ok(if rows == combinations { Status::Entailed } else { Status::Unsettled })
}
