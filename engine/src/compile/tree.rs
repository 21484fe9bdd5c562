//! The decision tree, which narrows a call down to the clauses that can match it.
//!
//! The tree only prunes, and binds nothing; each clause still checks everything itself. It looks at the constant or
//! functor of any argument or of an argument's argument, and at the integers that a clause's first comparison is on.

use super::ir::{Action, Clause, Value};
use super::{Hazards, Labels};
use crate::code::{BACKTRACK, Instr, Label, Orders, Probe, Test};
use crate::term::{Cell, Record};
use indexmap::IndexSet;
use rustc_hash::{FxBuildHasher, FxHashMap};
use std::cmp::Ordering;

/// Tests on one path through the tree, past which trying the clauses is cheaper.
const MAX_DEPTH: usize = 4;

/// What a clause asks of a call before it does anything else.
pub struct Outline {
    label: Label,
    keys: Vec<(Probe, Cell)>,
    guard: Option<(Probe, Probe, Orders)>,
    /// It asks nothing else and then cuts, so a call that passes reaches no later clause.
    commits: bool,
}

impl Outline {
    pub fn of_record(label: Label, record: &Record, arity: usize) -> Outline {
        let keys = (0..arity).filter_map(|at| Some((Probe::Argument(at), record.key(at)?))).collect();
        Outline { label, keys, guard: None, commits: false }
    }

    pub fn of_clause(label: Label, clause: &Clause, hazards: Hazards) -> Outline {
        let mut outline = Outline { label, keys: Vec::new(), guard: None, commits: false };
        let mut probes: Vec<Option<Probe>> =
            (0..clause.variables).map(|var| (var < clause.arity).then_some(Probe::Argument(var))).collect();
        let mut seen: Vec<bool> = probes.iter().map(Option::is_some).collect();
        let (mut asks_more, mut may_have_woken) = (false, false);
        for action in &clause.actions {
            let probe = |value: Value| match value {
                Value::Var(var) => probes[var],
                Value::Const(cell) => Some(Probe::Const(cell)),
            };
            match action {
                Action::Cut(mark) => outline.commits = !asks_more && *mark == clause.entry_mark(),
                Action::Goal(_) => continue,
                Action::NextGoal => {
                    may_have_woken = hazards.woken_goals;
                    continue;
                }
                // A comparison may raise an error, and a woken goal may do anything. No later test may hide that.
                _ if outline.guard.is_some() || may_have_woken => {}
                Action::Compound(var, functor, args) => {
                    let subject = probes[*var];
                    outline.keys.extend(subject.map(|subject| (subject, functor.0)));
                    asks_more |= subject.is_none();
                    for (at, &arg) in args.iter().enumerate() {
                        let inside = match subject {
                            Some(Probe::Argument(register)) if !hazards.lasting_updates => {
                                Some(Probe::Inside(register, *functor, at))
                            }
                            _ => None,
                        };
                        match (arg, inside) {
                            (Value::Var(var), _) if !seen[var] => (probes[var], seen[var]) = (inside, true),
                            (Value::Const(cell), Some(inside)) => outline.keys.push((inside, cell)),
                            _ => asks_more = true,
                        }
                    }
                    continue;
                }
                Action::Unify(a, b) | Action::Test(Test::Standard(Orders::EQUAL), a, b) => {
                    match (probe(*a), probe(*b)) {
                        (Some(on @ (Probe::Argument(_) | Probe::Inside(..))), Some(Probe::Const(cell))) => {
                            outline.keys.push((on, cell))
                        }
                        _ => asks_more = true,
                    }
                    [a, b].into_iter().for_each(|value| {
                        if let Value::Var(var) = *value {
                            seen[var] = true
                        }
                    });
                    continue;
                }
                Action::Test(Test::Arithmetic(orders), a, b) if let (Some(a), Some(b)) = (probe(*a), probe(*b)) => {
                    outline.guard = Some((a, b, *orders));
                    continue;
                }
                Action::Literal(..) => continue,
                _ => {}
            }
            break;
        }
        outline
    }

    fn key(&self, probe: Probe) -> Option<Cell> {
        self.keys.iter().find(|(on, _)| *on == probe).map(|&(_, key)| key)
    }

    /// The orders of `a` and `b` that pass the guard, if it compares them.
    fn orders(&self, a: Probe, b: Probe) -> Option<Orders> {
        let (left, right, orders) = self.guard?;
        if (left, right) == (a, b) { Some(orders) } else { ((right, left) == (a, b)).then(|| orders.swapped()) }
    }
}

/// What the tests so far have shown.
#[derive(Clone, Default)]
struct Known {
    /// `None` where the term was unbound or had none of the keys.
    keys: Vec<(Probe, Option<Cell>)>,
    /// With whether they were integers.
    compared: Vec<(Probe, Probe, bool)>,
}

impl Known {
    fn can_reach(&self, probe: Probe) -> bool {
        match probe {
            Probe::Inside(register, functor, _) => self.keys.contains(&(Probe::Argument(register), Some(functor.0))),
            _ => true,
        }
    }

    fn passes(&self, clause: &Outline) -> bool {
        clause.keys.iter().all(|&(probe, key)| self.keys.contains(&(probe, Some(key))))
            && (clause.guard.is_none()
                || self.compared.iter().any(|&(a, b, integers)| integers && clause.orders(a, b).is_some()))
    }
}

struct Builder<'a> {
    labels: &'a mut Labels,
    nodes: Vec<(Label, Instr)>,
    chains: FxHashMap<Vec<Label>, Label>,
}

pub fn build(clauses: &[Outline], labels: &mut Labels) -> Vec<Instr> {
    let mut builder = Builder { labels, nodes: Vec::new(), chains: FxHashMap::default() };
    let root = builder.node(clauses.iter().collect(), &Known::default(), 24 * clauses.len() + 100);
    // A node is made after its children, so the root is the last.
    let mut code: Vec<Instr> =
        builder.nodes.into_iter().rev().flat_map(|(label, node)| [Instr::Label(label), node]).collect();
    if code.is_empty() && clauses.first().is_none_or(|first| first.label != root) {
        code.push(Instr::Jump(root));
    }
    code
}

impl Builder<'_> {
    fn add(&mut self, node: Instr) -> Label {
        let label = self.labels.fresh();
        self.nodes.push((label, node));
        label
    }

    /// `budget` bounds the clause references in the subtree.
    fn node(&mut self, mut clauses: Vec<&Outline>, known: &Known, budget: usize) -> Label {
        if let Some(last) = clauses.iter().position(|clause| clause.commits && known.passes(clause)) {
            clauses.truncate(last + 1);
        }
        if clauses.len() < 2 {
            return clauses.first().map_or(BACKTRACK, |clause| clause.label);
        }
        let deeper = known.keys.len() + known.compared.len() < MAX_DEPTH;
        let test = deeper.then(|| {
            self.switch(&clauses, known, budget, true)
                .or_else(|| self.order(&clauses, known, budget))
                .or_else(|| self.switch(&clauses, known, budget, false))
        });
        test.flatten().unwrap_or_else(|| {
            let chain: Vec<Label> = clauses.iter().map(|clause| clause.label).collect();
            let label = self.chains.get(&chain).copied().unwrap_or_else(|| self.add(Instr::Chain(chain.clone())));
            *self.chains.entry(chain).or_insert(label)
        })
    }

    /// With `leading`, only a first test or one inside a known argument will do: later arguments are often outputs,
    /// and a comparison should get its turn before them.
    fn switch(&mut self, clauses: &[&Outline], known: &Known, budget: usize, leading: bool) -> Option<Label> {
        let is_open = |probe: &Probe| known.can_reach(*probe) && known.keys.iter().all(|(tested, _)| tested != probe);
        let probes: IndexSet<Probe, FxBuildHasher> =
            clauses.iter().flat_map(|clause| &clause.keys).map(|&(probe, _)| probe).filter(is_open).collect();
        let mut probes: Vec<Probe> = probes.into_iter().collect();
        probes.sort_by_key(|probe| match *probe {
            Probe::Argument(register) => (register, 0),
            Probe::Inside(register, _, at) => (register, at + 1),
            Probe::Const(_) => (usize::MAX, 0),
        });
        let compares = |register| {
            let reads =
                |probe: Probe| matches!(probe, Probe::Argument(other) | Probe::Inside(other, ..) if other >= register);
            clauses.iter().filter_map(|clause| clause.guard).any(|(a, b, _)| reads(a) || reads(b))
        };
        probes.into_iter().find_map(|on| {
            let (Probe::Argument(register) | Probe::Inside(register, ..)) = on else { return None };
            (!leading || compares(register)).then(|| self.switch_on(on, clauses, known, budget)).flatten()
        })
    }

    fn switch_on(&mut self, on: Probe, clauses: &[&Outline], known: &Known, budget: usize) -> Option<Label> {
        let keys: IndexSet<Cell, FxBuildHasher> = clauses.iter().filter_map(|clause| clause.key(on)).collect();
        let wild: Vec<&Outline> = clauses.iter().copied().filter(|clause| clause.key(on).is_none()).collect();
        let looks_inside = |clause: &&Outline| {
            let mut probes = clause
                .keys
                .iter()
                .map(|&(probe, _)| probe)
                .chain(clause.guard.into_iter().flat_map(|(a, b, _)| [a, b]));
            probes.any(|probe| matches!(probe, Probe::Inside(register, ..) if on == Probe::Argument(register)))
        };
        let size = 2 * clauses.len() + keys.len() * wild.len();
        if size > budget || keys.len() == 1 && wild.is_empty() && !clauses.iter().any(looks_inside) {
            return None;
        }
        let mut branch = |clauses: Vec<&Outline>, key: Option<Cell>| {
            let mut known = known.clone();
            known.keys.push((on, key));
            let share = budget * clauses.len() / size;
            self.node(clauses, &known, share)
        };
        let matching =
            |key| clauses.iter().copied().filter(|clause| clause.key(on).is_none_or(|own| own == key)).collect();
        let cases = keys.iter().map(|&key| (key, branch(matching(key), Some(key)))).collect();
        let (other, unbound) = (branch(wild, None), branch(clauses.to_vec(), None));
        Some(self.add(Instr::Switch { on, cases, unbound, other }))
    }

    fn order(&mut self, clauses: &[&Outline], known: &Known, budget: usize) -> Option<Label> {
        let is_open = |&(a, b, _): &(Probe, Probe, Orders)| {
            known.can_reach(a)
                && known.can_reach(b)
                && known.compared.iter().all(|&(x, y, _)| (x, y) != (a, b) && (y, x) != (a, b))
        };
        let (a, b, _) =
            clauses.iter().filter_map(|clause| clause.guard).find(is_open).filter(|_| 4 * clauses.len() <= budget)?;
        let targets = [Some(Ordering::Less), Some(Ordering::Equal), Some(Ordering::Greater), None].map(|order| {
            let mut known = known.clone();
            known.compared.push((a, b, order.is_some()));
            let passing = clauses
                .iter()
                .copied()
                .filter(|clause| order.is_none() || clause.orders(a, b).is_none_or(|orders| orders.accepts(order)));
            self.node(passing.collect(), &known, budget / 4)
        });
        Some(self.add(Instr::Order(a, b, targets)))
    }
}
