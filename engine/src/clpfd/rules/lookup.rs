//! Constraints that are given by a list or a table.

use super::{Outcome, Status};
use crate::clpfd::binding::{Args, Solver, Stop, Var};
use crate::clpfd::domain::{Bits, Domain, Range};
use crate::clpfd::int::Int;
use smallvec::SmallVec;

/// `element(Index, Items, Value)`, with the items last. An index stays if its item can equal the value, and a value
/// stays if the item of some index can have it.
pub fn element(s: &mut Solver, args: Args) -> Outcome {
    let ([index, value], items) = (s.first_args(args), args.split(2).1);
    s.narrow(index, 1, items.len() as i64)?;
    if let Some(at) = s.small_value(index) {
        return s.equate(s.arg(items, at as usize - 1), value).map(|()| Status::Entailed);
    }
    let (mut indexes, mut values, wanted) = (Vec::<Range>::new(), Vec::<Range>::new(), s.domain(value));
    s.each_value(index, |at| {
        let (item, before) = (s.arg(items, at as usize - 1), values.len());
        match s.value(item) {
            Some(own) => values.extend(wanted.contains(&own).then(|| (own.clone(), own))),
            None => values.extend_from_slice(s.domain(item).intersection(&wanted).ranges()),
        }
        indexes.extend((values.len() > before).then_some((Int::Small(at), Int::Small(at))));
    });
    s.restrict(index, &indexes.into_iter().collect())?;
    s.restrict(value, &values.into_iter().collect())?;
    Ok(Status::Unsettled)
}

/// A column of a table: its variable's domain, and the values that the live rows have in it.
enum Column {
    Narrow { domain: Bits, supported: u64 },
    Wide { domain: Domain, supported: Vec<Range> },
}

impl Column {
    fn of(s: &Solver, x: Var) -> Column {
        match s.bits(x) {
            Some(domain) => Column::Narrow { domain, supported: 0 },
            None => Column::Wide { domain: s.domain(x), supported: Vec::new() },
        }
    }

    #[inline(always)]
    fn allows(&self, s: &Solver, entry: Var) -> bool {
        match self {
            Column::Narrow { domain, .. } => s.small_value(entry).is_some_and(|value| domain.contains(value)),
            Column::Wide { domain, .. } => s.value(entry).is_some_and(|value| domain.contains(&value)),
        }
    }

    #[inline(always)]
    fn support(&mut self, s: &Solver, entry: Var) {
        match self {
            Column::Narrow { domain, supported } => *supported |= s.small_value(entry).map_or(0, |own| domain.bit(own)),
            Column::Wide { supported, .. } => supported.extend(s.value(entry).map(|value| (value.clone(), value))),
        }
    }
}

/// `tuples_in/2`, by simple tabular reduction: a row dies once a domain lacks its entry, and a value stays if a live
/// row has it.
///
/// The arguments are a term with all the entries, the number of live rows, the width, the variables, and where each
/// row starts. Dead rows are swapped to the end, so backtracking need only restore the number.
pub fn table(s: &mut Solver, args: Args) -> Outcome {
    let (entries, was_live, width) = (s.inner_args(args, 0), s.number(args, 1)? as usize, s.number(args, 2)? as usize);
    let (vars, rows) = args.split(3).1.split(width);
    let mut columns: SmallVec<[Column; 4]> = (0..vars.len()).map(|at| Column::of(s, s.arg(vars, at))).collect();
    let (mut next, mut live) = (0, was_live.min(rows.len()));
    while next < live {
        let row = entries.split(s.number(rows, next)? as usize).1;
        if columns.iter().enumerate().all(|(at, column)| column.allows(s, s.arg(row, at))) {
            columns.iter_mut().enumerate().for_each(|(at, column)| column.support(s, s.arg(row, at)));
            next += 1;
        } else {
            live -= 1;
            s.swap_numbers(rows, next, live)?;
        }
    }
    if live == 0 {
        return Err(Stop);
    } else if live < was_live {
        s.set_number(args, 1, live);
    }
    let mut unbound: SmallVec<[u64; 8]> =
        (0..vars.len()).map(|at| s.arg(vars, at)).filter(|&x| s.is_free(x)).map(|x| s.identity(x)).collect();
    for (at, column) in columns.into_iter().enumerate() {
        match column {
            Column::Narrow { domain, supported } => s.keep(s.arg(vars, at), Bits { members: supported, ..domain })?,
            Column::Wide { supported, .. } => s.restrict(s.arg(vars, at), &supported.into_iter().collect())?,
        }
    }
    unbound.sort_unstable();
    Ok(match unbound.len() {
        0 | 1 => Status::Entailed,
        _ if unbound.windows(2).any(|pair| pair[0] == pair[1]) => Status::Unsettled,
        _ => Status::Settled,
    })
}
