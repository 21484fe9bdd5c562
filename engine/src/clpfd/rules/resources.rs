//! Limits on how much is used at a time, and on how often a value is.

use super::{Outcome, Status};
use crate::clpfd::binding::{Args, Fallible, Solver, Stop, Var};
use crate::clpfd::graph::{Assignment, Graph};
use crate::clpfd::int::{Int, ZERO};

struct Task {
    start: Var,
    end: Var,
    usage: Var,
    least_usage: Int,
    /// It surely runs from its latest start until its earliest end.
    sure_from: Int,
    sure_until: Int,
}

/// A stretch of time, and what is surely used all through it.
struct Load {
    from: Int,
    until: Int,
    usage: Int,
}

/// `cumulative/2`, by the time-table rule: a task keeps out of the times at which what the others surely use leaves it
/// too little. The arguments are the limit, and then the start, end and usage of each task.
pub fn cumulative(s: &mut Solver, args: Args) -> Outcome {
    let limit = s.value(s.arg(args, 0)).ok_or(Stop)?;
    let task = |at| {
        let [start, end, usage] = s.first_args(args.split(at).1);
        let (least_usage, sure_from, sure_until) = (s.bounds(usage).0, s.bounds(start).1, s.bounds(end).0);
        Task { start, end, usage, least_usage, sure_from, sure_until }
    };
    let tasks: Vec<Task> = (1..args.len()).step_by(3).map(task).collect();
    let profile = profile(&tasks);
    for task in &tasks {
        let (earliest, latest) = (s.bounds(task.start).0, s.bounds(task.end).1);
        let later = &profile[profile.partition_point(|load| load.until <= earliest)..];
        let within_reach = &later[..later.partition_point(|load| load.from < latest)];
        s.toil(within_reach.len())?;
        s.confine(task.usage, &ZERO, &limit)?;
        let is_own = |load: &Load| task.sure_from <= load.from && load.until <= task.sure_until;
        if let Some(most) = within_reach.iter().filter(|load| is_own(load)).map(|load| &load.usage).max() {
            s.confine(task.usage, &ZERO, &(&(&limit - most) + &task.least_usage))?;
        }
        let room = &limit - &task.least_usage;
        for load in within_reach.iter().filter(|load| load.usage > room && !is_own(load)) {
            if load.from < task.sure_until {
                s.confine(task.start, &load.until, &Int::Sup)?;
            }
            if load.until > task.sure_from {
                s.confine(task.end, &Int::Inf, &load.from)?;
            }
        }
    }
    Ok(Status::Unsettled)
}

/// In order of time. Each stretch lies wholly inside or outside the sure part of each task.
fn profile(tasks: &[Task]) -> Vec<Load> {
    let sure = tasks.iter().filter(|task| task.sure_from < task.sure_until);
    let mut changes: Vec<(&Int, Int)> = sure
        .flat_map(|task| [(&task.sure_from, task.least_usage.clone()), (&task.sure_until, -&task.least_usage)])
        .collect();
    changes.sort_unstable();
    let (mut profile, mut usage) = (Vec::new(), ZERO);
    for [(from, change), (until, _)] in changes.array_windows() {
        usage = &usage + change;
        if from < until {
            profile.push(Load { from: (*from).clone(), until: (*until).clone(), usage: usage.clone() });
        }
    }
    profile
}

/// A key of `global_cardinality/2`, and the bounds of its count.
struct Quota {
    key: Int,
    least: usize,
    most: usize,
}

/// Régin's rule for `global_cardinality/2`: a value stays only if some assignment of all the variables uses it and
/// keeps each count within its bounds. Given one assignment, the others differ from it by cycles of moves, which may
/// pass from a key that has room to one that has a holder to spare.
///
/// The arguments are the number of keys, each key with its count, and the variables.
pub fn cardinality(s: &mut Solver, args: Args) -> Outcome {
    let (pairs, vars) = args.split(1).1.split((s.number(args, 0)? as usize).saturating_mul(2));
    let mut quotas = Vec::new();
    for at in (0..pairs.len()).step_by(2) {
        let [key, count] = s.first_args(pairs.split(at).1);
        // A unification whose hook has yet to run may have given the count a wider domain.
        s.narrow(count, 0, vars.len() as i64)?;
        let (key, (least, most)) = s.value(key).zip(s.small_bounds(count)).ok_or(Stop)?;
        quotas.push(Quota { key, least: least as usize, most: most as usize });
    }
    let mut choices = Graph::default();
    for at in 0..vars.len() {
        s.toil(quotas.len())?;
        let offered = (0..quotas.len()).filter(|&key| s.contains(s.arg(vars, at), &quotas[key].key));
        offered.for_each(|key| choices.add_edge(key as u32));
        choices.close_node();
    }
    let assignment = assign(s, &choices, &quotas)?;

    // The nodes are the keys, and then one through which a count rises as another falls.
    let (mut moves, balance) = (Graph::default(), quotas.len() as u32);
    for (quota, holders) in quotas.iter().zip(&assignment.holders) {
        holders.iter().flat_map(|&var| choices.targets(var)).for_each(|&other| moves.add_edge(other));
        if holders.len() < quota.most {
            moves.add_edge(balance);
        }
        moves.close_node();
    }
    let with_spare = (0..quotas.len()).filter(|&key| assignment.holders[key].len() > quotas[key].least);
    with_spare.for_each(|key| moves.add_edge(key as u32));
    moves.close_node();
    let components = moves.components();
    for (var, &own) in assignment.values.iter().enumerate() {
        for &key in choices.targets(var as u32) {
            if components[key as usize] != components[own as usize] {
                s.remove(s.arg(vars, var), &quotas[key as usize].key)?;
            }
        }
    }
    Ok(Status::Unsettled)
}

/// First each key gets its least number of variables, and then the other variables go where there is room.
fn assign(s: &mut Solver, choices: &Graph, quotas: &[Quota]) -> Fallible<Assignment> {
    let (mut assignment, vars) = (Assignment::new(choices.nodes(), quotas.len()), 0..choices.nodes() as u32);
    let mut missing = quotas.iter().map(|quota| quota.least).fold(0, usize::saturating_add);
    for var in vars.clone() {
        if missing > 0 {
            s.toil(assignment.extend(choices, var, |key| quotas[key].least))?;
            missing -= usize::from(assignment.has_value(var));
        }
    }
    for var in vars {
        if !assignment.has_value(var) {
            s.toil(assignment.extend(choices, var, |key| quotas[key].most))?;
        }
        if missing > 0 || !assignment.has_value(var) {
            return Err(Stop);
        }
    }
    Ok(assignment)
}
