//! Variables that must differ.

use super::{Outcome, Status};
use crate::clpfd::binding::{Args, Fallible, Solver, Stop, Var};
use crate::clpfd::domain::{Bits, Domain};
use crate::clpfd::graph::{Graph, Matching, NONE};
use crate::clpfd::int::Int;
use crate::clpfd::masks::keep_matchable;
use smallvec::SmallVec;

/// Values are numbered by their distance from the least, unless that leaves more than so many numbers for each edge.
const NUMBERS_PER_EDGE: usize = 8;

/// `X #\= Y + Offset`: a value of one is taken from the other.
#[inline(always)]
pub fn differ(s: &mut Solver, args: Args) -> Outcome {
    let [x, y, offset] = s.first_args(args);
    match s.small_value(offset) {
        Some(offset) if let Some(x) = s.small_value(x) => s.remove_small(y, x - offset)?,
        Some(offset) if let Some(y) = s.small_value(y) => s.remove_small(x, y + offset)?,
        _ => differ_generally(s, x, y, offset)?,
    }
    Ok(Status::Settled)
}

#[inline(never)]
fn differ_generally(s: &mut Solver, x: Var, y: Var, offset: Var) -> Fallible {
    match (s.value(x), s.value(y), s.value(offset)) {
        (Some(x), _, Some(offset)) => s.remove(y, &(&x - &offset)),
        (_, Some(y), Some(offset)) => s.remove(x, &(&y + &offset)),
        _ => Ok(()),
    }
}

/// `abs(X - Y)` is not from `Low` to `High`: a value of one takes a range on either side of it from the other.
pub fn apart(s: &mut Solver, args: Args) -> Outcome {
    let [x, y, low, high] = s.first_args(args);
    let (known, other) = if s.is_free(x) { (y, x) } else { (x, y) };
    if let [Some(value), Some(low), Some(high)] = [known, low, high].map(|x| s.small_value(x))
        && low == high
    {
        s.remove_small(other, value - low)?;
        s.remove_small(other, value + low)?;
    } else if let [Some(value), Some(low), Some(high)] = [known, low, high].map(|x| s.value(x)) {
        let refused = Domain::from_iter([(&value - &high, &value - &low), (&value + &low, &value + &high)]);
        s.restrict(other, &refused.complement())?;
    }
    Ok(Status::Settled)
}

/// The bound variables differ, and their values are taken from the others.
pub fn all_different(s: &mut Solver, args: Args) -> Outcome {
    let mut values: SmallVec<[Int; 16]> = s.all_args(args).filter_map(|x| s.value(x)).collect();
    values.sort_unstable();
    if values.array_windows().any(|[a, b]| a == b) {
        return Err(Stop);
    }
    let unbound: SmallVec<[Var; 16]> = s.all_args(args).filter(|&x| s.is_free(x)).collect();
    for x in unbound {
        s.toil(values.len())?;
        values.iter().try_for_each(|value| s.remove(x, value))?;
    }
    Ok(Status::Settled)
}

/// Only one of the variables may have this value.
#[inline]
pub fn keep_once(s: &mut Solver, args: Args, value: Var) -> Fallible {
    let mut uses = 0;
    if let Some(value) = s.small_value(value) {
        for at in 0..args.len() {
            uses += usize::from(s.remove_unless_equal(s.arg(args, at), value)?);
        }
    } else if let Some(value) = s.value(value) {
        for at in 0..args.len() {
            let x = s.arg(args, at);
            if s.value(x).as_ref() == Some(&value) { uses += 1 } else { s.remove(x, &value)? }
        }
    }
    if uses > 1 { Err(Stop) } else { Ok(()) }
}

/// Régin's rule: a value stays only if some matching of all the variables to different values uses it.
///
/// Given one matching, X can take the value of Y just if Y can move on in turn, and so on until the value of X or a
/// free one is taken. In the graph of such moves, X and Y are then in one strong component.
pub fn all_distinct(s: &mut Solver, args: Args) -> Outcome {
    let mut unbound = SmallVec::<[Var; 32]>::new();
    s.all_args(args).filter(|&x| s.is_free(x)).for_each(|x| unbound.push(x));
    match start_of_word(s, &unbound) {
        Some(start) => distinct_in_word(s, &unbound, start),
        None => distinct_in_graph(s, &unbound),
    }
}

/// The least value, if all the domains are narrow and fit one word from there.
fn start_of_word(s: &Solver, vars: &[Var]) -> Option<i64> {
    let (mut least, mut most) = (i64::MAX, i64::MIN);
    for &x in vars {
        let bits = s.bits(x)?;
        (least, most) = (least.min(bits.min()), most.max(bits.max()));
    }
    (most.saturating_sub(least) < u64::BITS.into()).then_some(least)
}

fn distinct_in_word(s: &mut Solver, unbound: &[Var], start: i64) -> Outcome {
    let mut sets = SmallVec::<[u64; 32]>::new();
    unbound.iter().for_each(|&x| sets.push(s.bits(x).map_or(0, |bits| bits.counted_from(start))));
    if !keep_matchable(&mut sets) {
        return Err(Stop);
    }
    s.toil(sets.len() * sets.len())?;
    unbound.iter().zip(&sets).try_for_each(|(&x, &members)| s.keep(x, Bits { start, members }))?;
    Ok(Status::Settled)
}

fn distinct_in_graph(s: &mut Solver, unbound: &[Var]) -> Outcome {
    // A variable with a value for each of the others, and one more, can always be matched last.
    let is_tight = |&x: &Var| s.small_size(x).is_some_and(|size| size < unbound.len() as i64);
    let (tight, loose): (SmallVec<[Var; 32]>, SmallVec<[Var; 32]>) = unbound.iter().copied().partition(is_tight);
    if tight.len() < 2 {
        return Ok(Status::Settled);
    }
    let (choices, values) = choices(s, &tight)?;
    let mut matching = Matching::new(tight.len(), values.len());
    for node in 0..tight.len() as u32 {
        s.toil(matching.extend(&choices, node).ok_or(Stop)?)?;
    }
    let (mut moves, free) = (Graph::default(), tight.len() as u32);
    for node in 0..free {
        choices.targets(node).iter().for_each(|&value| moves.add_edge(matching.owners[value as usize].min(free)));
        moves.close_node();
    }
    (0..free).for_each(|node| moves.add_edge(node));
    moves.close_node();
    let components = moves.components();
    for (node, &x) in tight.iter().enumerate() {
        for &value in choices.targets(node as u32) {
            let owner = matching.owners[value as usize];
            if owner != NONE && components[owner as usize] != components[node] {
                s.remove_small(x, values[value as usize])?;
            }
        }
        if components[node] != components[free as usize] {
            s.toil(loose.len())?;
            loose.iter().try_for_each(|&y| s.remove_small(y, values[matching.values[node] as usize]))?;
        }
    }
    Ok(Status::Settled)
}

/// A graph from the variables to the numbers of their values, and the value of each number.
fn choices(s: &mut Solver, vars: &[Var]) -> Fallible<(Graph, SmallVec<[i64; 64]>)> {
    let (mut least, mut most, mut edges) = (i64::MAX, i64::MIN, 0);
    for &x in vars {
        let ((min, max), size) = s.small_bounds(x).zip(s.small_size(x)).ok_or(Stop)?;
        (least, most, edges) = (least.min(min), most.max(max), edges + size as usize);
    }
    s.reserve(edges)?;
    let is_dense = most - least < (NUMBERS_PER_EDGE * edges) as i64;
    let mut values = SmallVec::new();
    if is_dense {
        values.extend(least..most + 1);
    } else {
        vars.iter().for_each(|&x| s.each_value(x, |value| values.push(value)));
        values.sort_unstable();
        values.dedup();
    }
    let mut graph = Graph::default();
    let number = |value| if is_dense { (value - least) as usize } else { values.partition_point(|&own| own < value) };
    for &x in vars {
        s.each_value(x, |value| graph.add_edge(number(value) as u32));
        graph.close_node();
    }
    Ok((graph, values))
}

/// For `circuit/1`: the successors that are still possible must lead from every node to every other.
pub fn connected(s: &mut Solver, args: Args) -> Outcome {
    let mut graph = Graph::default();
    for at in 0..args.len() {
        let (x, before) = (s.arg(args, at), graph.edges());
        s.narrow(x, 1, args.len() as i64)?;
        s.each_value(x, |next| graph.add_edge(next as u32 - 1));
        graph.close_node();
        s.toil(graph.edges() - before)?;
    }
    let components = graph.components();
    if components.iter().all(|&own| own == components[0]) { Ok(Status::Settled) } else { Err(Stop) }
}
