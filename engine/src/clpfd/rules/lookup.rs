//! Constraints that are given by a list or a table.

use super::{Outcome, Status};
use crate::clpfd::binding::{Args, Fallible, Solver, Stop, Var};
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
trait Column {
    /// Says whether the domain has the entry, and remembers it.
    fn allows(&mut self, s: &Solver, entry: Var) -> bool;
    /// The row of the last entry lives.
    fn support(&mut self);
    /// Leaves the variable only the supported values.
    fn prune(&self, s: &mut Solver, x: Var) -> Fallible;
}

struct Narrow {
    domain: Bits,
    supported: u64,
    last: u64,
}

struct Wide {
    domain: Domain,
    supported: Vec<Range>,
    last: Option<Int>,
}

impl Column for Narrow {
    #[inline(always)]
    fn allows(&mut self, s: &Solver, entry: Var) -> bool {
        self.last = s.small_value(entry).map_or(0, |value| self.domain.bit(value));
        self.last & self.domain.members != 0
    }

    #[inline(always)]
    fn support(&mut self) {
        self.supported |= self.last;
    }

    fn prune(&self, s: &mut Solver, x: Var) -> Fallible {
        if self.supported == self.domain.members {
            Ok(())
        } else {
            s.keep(x, Bits { members: self.supported, ..self.domain })
        }
    }
}

impl Column for Wide {
    fn allows(&mut self, s: &Solver, entry: Var) -> bool {
        self.last = s.value(entry);
        self.last.as_ref().is_some_and(|value| self.domain.contains(value))
    }

    fn support(&mut self) {
        self.supported.extend(self.last.take().map(|value| (value.clone(), value)));
    }

    fn prune(&self, s: &mut Solver, x: Var) -> Fallible {
        s.restrict(x, &self.supported.iter().cloned().collect())
    }
}

/// `tuples_in/2`, by simple tabular reduction: a row dies once a domain lacks its entry, and a value stays if a live
/// row has it.
///
/// The arguments are a term with all the entries, the number of live rows, the width, the variables, and where each
/// row starts. Dead rows are swapped to the end, so backtracking need only restore the number.
pub fn table(s: &mut Solver, args: Args) -> Outcome {
    let vars = args.split(3).1.split(s.number(args, 2)? as usize).0;
    let (mut narrow, mut unbound) = (SmallVec::<[Narrow; 8]>::new(), SmallVec::<[u64; 8]>::new());
    for x in s.all_args(vars) {
        if let Some(domain) = s.bits(x) {
            narrow.push(Narrow { domain, supported: 0, last: 0 });
        }
        if s.is_free(x) {
            unbound.push(s.identity(x));
        }
    }
    if narrow.len() == vars.len() {
        reduce(s, args, &mut narrow)?;
    } else {
        let mut wide: Vec<_> =
            s.all_args(vars).map(|x| Wide { domain: s.domain(x), supported: Vec::new(), last: None }).collect();
        reduce(s, args, &mut wide)?;
    }
    unbound.sort_unstable();
    Ok(match unbound.len() {
        0 | 1 => Status::Entailed,
        _ if unbound.windows(2).any(|pair| pair[0] == pair[1]) => Status::Unsettled,
        _ => Status::Settled,
    })
}

#[inline(never)]
fn reduce(s: &mut Solver, args: Args, columns: &mut [impl Column]) -> Fallible {
    let (entries, was_live) = (s.inner_args(args, 0), s.number(args, 1)? as usize);
    let (vars, rows) = args.split(3).1.split(columns.len());
    let (mut next, mut live) = (0, was_live.min(rows.len()));
    while next < live {
        let row = entries.split(s.number(rows, next)? as usize).1;
        if columns.iter_mut().zip(s.all_args(row)).all(|(column, entry)| column.allows(s, entry)) {
            columns.iter_mut().for_each(Column::support);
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
    columns.iter().enumerate().try_for_each(|(at, column)| column.prune(s, s.arg(vars, at)))
}
