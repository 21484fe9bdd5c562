//! Limits on how much is used at a time, and on how often a value is.

use super::{Outcome, Status};
use crate::clpfd::binding::{Args, Fallible, Solver, Stop, Var};
use crate::clpfd::graph::{Graph, NONE};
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
        s.toil(profile.len())?;
        s.confine(task.usage, &ZERO, &limit)?;
        let is_own = |load: &Load| task.sure_from <= load.from && load.until <= task.sure_until;
        if let Some(most) = profile.iter().filter(|load| is_own(load)).map(|load| &load.usage).max() {
            s.confine(task.usage, &ZERO, &(&(&limit - most) + &task.least_usage))?;
        }
        let room = &limit - &task.least_usage;
        for load in profile.iter().filter(|load| load.usage > room && !is_own(load)) {
            if load.from < task.sure_until {
                s.confine(task.start, (&load.until).min(&task.sure_until), &Int::Sup)?;
            }
            if load.until > task.sure_from {
                s.confine(task.end, &Int::Inf, (&load.from).max(&task.sure_from))?;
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

/// Gives keys to variables, which may have those that a graph offers them.
struct Assignment<'a> {
    choices: &'a Graph,
    keys: Vec<u32>,
    holders: Vec<Vec<u32>>,
}

impl Assignment<'_> {
    /// Finds a key for one more variable, if need be by moving others along. No key loses a holder on balance.
    fn extend(&mut self, s: &mut Solver, root: u32, most: impl Fn(usize) -> usize) -> Fallible<bool> {
        let (mut queue, mut next, mut wanted_by) = (vec![root], 0, vec![NONE; self.holders.len()]);
        s.toil(wanted_by.len())?;
        while let Some(&var) = queue.get(next) {
            next += 1;
            s.toil(self.choices.targets(var).len())?;
            for key in self.choices.targets(var).iter().map(|&key| key as usize) {
                if wanted_by[key] != NONE {
                    continue;
                }
                wanted_by[key] = var;
                if self.holders[key].len() < most(key) {
                    self.pass_back(key as u32, &wanted_by);
                    return Ok(true);
                }
                queue.extend(&self.holders[key]);
            }
        }
        Ok(false)
    }

    /// The variable that wanted the key takes it, and leaves its own to the one that wanted that.
    fn pass_back(&mut self, mut key: u32, wanted_by: &[u32]) {
        while let Some(&var) = wanted_by.get(key as usize) {
            self.holders[key as usize].push(var);
            key = std::mem::replace(&mut self.keys[var as usize], key);
            self.holders.get_mut(key as usize).into_iter().for_each(|holders| holders.retain(|&own| own != var));
        }
    }
}

/// Régin's rule for `global_cardinality/2`: a value stays only if some assignment of all the variables uses it and
/// keeps each count within its bounds. Given one assignment, the others differ from it by cycles of moves, which may
/// pass from a key that has room to one that has a holder to spare.
///
/// The arguments are the number of keys, each key with its count, and the variables.
pub fn cardinality(s: &mut Solver, args: Args) -> Outcome {
    let (pairs, vars) = args.split(1).1.split((s.number(args, 0)? as usize).saturating_mul(2));
    let pair = |at| Some((s.value(s.arg(pairs, at))?, s.small_bounds(s.arg(pairs, at + 1))?));
    let keys: Vec<(Int, (i64, i64))> = (0..pairs.len()).step_by(2).map(pair).collect::<Option<_>>().ok_or(Stop)?;
    let (least, most) = (|key: usize| keys[key].1.0 as usize, |key: usize| keys[key].1.1 as usize);
    let mut choices = Graph::default();
    for at in 0..vars.len() {
        s.toil(keys.len())?;
        let offered = (0..keys.len()).filter(|&key| s.contains(s.arg(vars, at), &keys[key].0));
        offered.for_each(|key| choices.add_edge(key as u32));
        choices.close_node();
    }
    let mut assignment =
        Assignment { choices: &choices, keys: vec![NONE; vars.len()], holders: vec![vec![]; keys.len()] };
    let mut missing = (0..keys.len()).map(least).fold(0, usize::saturating_add);
    for var in 0..vars.len() as u32 {
        missing -= usize::from(missing > 0 && assignment.extend(s, var, least)?);
    }
    for var in 0..vars.len() {
        if missing > 0 || assignment.keys[var] == NONE && !assignment.extend(s, var as u32, most)? {
            return Err(Stop);
        }
    }

    // The nodes are the keys, and then one through which a count rises as another falls.
    let (mut moves, balance) = (Graph::default(), keys.len() as u32);
    for (key, holders) in assignment.holders.iter().enumerate() {
        holders.iter().flat_map(|&var| choices.targets(var)).for_each(|&other| moves.add_edge(other));
        if holders.len() < most(key) {
            moves.add_edge(balance);
        }
        moves.close_node();
    }
    (0..keys.len())
        .filter(|&key| assignment.holders[key].len() > least(key))
        .for_each(|key| moves.add_edge(key as u32));
    moves.close_node();
    let components = moves.components();
    for (var, &own) in assignment.keys.iter().enumerate() {
        for &key in
            choices.targets(var as u32).iter().filter(|&&key| components[key as usize] != components[own as usize])
        {
            s.remove(s.arg(vars, var), &keys[key as usize].0)?;
        }
    }
    Ok(Status::Unsettled)
}
