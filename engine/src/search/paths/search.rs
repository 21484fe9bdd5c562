//! The search loop: take a node from the frontier, test it, and put its children on.
//!
//! Iterative deepening and IDA* run it depth first in rounds, each with the least bound that the last one exceeded.

use super::frontier::{Frontier, Ranked};
use super::repeats::Repeats;
use super::replay::Fate;
use super::routes::Routes;
use super::tree::{NONE, Node, NodeId, Tree};
use super::watch::Watch;
use super::{Estimates, Id, Outcome, Path, Problem, Settings, Solutions, Statistics, Strategy, Transition, Visited};
use crate::search::allowance::Limit;
use crate::search::number::Number;

const STEPS_BETWEEN_PAUSES: usize = 1 << 14;

pub struct Search<P> {
    pub problem: P,
    pub settings: Settings,
    pub statistics: Statistics,
    pub watch: Option<Box<Watch>>,
    starts: Vec<Id>,
    tree: Tree,
    frontier: Frontier,
    repeats: Repeats,
    round: Round,
    /// A goal that has been answered, and whose children come next.
    answered: Option<NodeId>,
    /// By key, the goals that have been answered.
    reported: Vec<bool>,
    /// Under [`Solutions::Optimal`], the least cost of a goal so far, and the goals that have it.
    least_cost: Option<Number>,
    cheapest: Vec<NodeId>,
    routes: Option<Routes>,
    promising: Option<(Number, NodeId)>,
    /// What a depth-first search must not free as it backtracks, in nodes and in the problem's ids.
    kept: (NodeId, Id),
    /// For each node on a depth-first stack, the ids in use when it was put there.
    ids_in_use: Vec<Id>,
    steps: Vec<Transition>,
    children: Vec<(Node, Number)>,
}

struct Round {
    bound: Number,
    /// The least depth or priority beyond the bound, if anything was cut off.
    next_bound: Option<Number>,
    /// The bound of the round before, which answered every path within it.
    old_bound: Option<Number>,
    /// By depth on the current path, whether the round before came this far.
    old_path: Vec<bool>,
    /// For each node on the stack, whether it lies within the old bound.
    within_old_bound: Vec<bool>,
}

impl<P: Problem> Search<P> {
    pub async fn new(problem: P, starts: Vec<Id>, settings: Settings) -> Search<P> {
        let bound = match settings.strategy {
            Strategy::IterativeDeepening => Number::ZERO,
            Strategy::IdaStar => -Number::INFINITY,
            _ => Number::INFINITY,
        };
        let mut search = Search {
            statistics: Statistics::default(),
            watch: Watch::new(&settings),
            starts,
            tree: Tree::default(),
            frontier: Frontier::new(&settings),
            repeats: Repeats::new(&settings),
            round: Round { bound, next_bound: None, old_bound: None, old_path: vec![], within_old_bound: vec![] },
            answered: None,
            reported: Vec::new(),
            least_cost: None,
            cheapest: Vec::new(),
            routes: None,
            promising: None,
            kept: (0, problem.ids()),
            ids_in_use: Vec::new(),
            steps: Vec::new(),
            children: Vec::new(),
            problem,
            settings,
        };
        search.begin_round().await;
        search
    }

    /// Searches on to the next answer.
    pub async fn next(&mut self) -> Outcome {
        if let Some(goal) = self.answered.take() {
            self.expand(goal).await;
        }
        while self.routes.is_none() {
            while let Some(id) = self.take() {
                if let Some(limit) = self.settings.allowance.reached(self.statistics.expanded, 1) {
                    return Outcome::Stopped(limit, self.most_promising(id));
                }
                if self.visit(id).await && self.is_answer(id) {
                    self.answered = Some(id);
                    return Outcome::Found(self.tree.path(id, self.settings.wants_steps));
                }
                self.expand(id).await;
            }
            if self.raise_bound() {
                self.begin_round().await;
            } else {
                self.routes = Some(Routes::to(self.cheapest.clone()));
            }
        }
        self.next_route().await
    }

    async fn next_route(&mut self) -> Outcome {
        while let Some(routes) = &mut self.routes {
            if let Some(&goal) = self.cheapest.first().filter(|_| self.settings.allowance.is_late()) {
                return Outcome::Stopped(Limit::Time, self.most_promising(goal));
            }
            if let Some(outcome) = (0..STEPS_BETWEEN_PAUSES).find_map(|_| routes.step(&self.tree)) {
                return outcome;
            }
            self.problem.pause().await;
        }
        Outcome::Exhausted
    }

    async fn begin_round(&mut self) {
        self.repeats.begin_round();
        self.watch.iter_mut().for_each(|watch| watch.began_round(self.round.bound));
        self.cheapest.clear();
        self.steps.extend(self.starts.iter().map(|&state| Transition { mv: state, state, cost: Number::ZERO }));
        self.open(NONE).await;
    }

    fn raise_bound(&mut self) -> bool {
        let Some(bound) = self.round.next_bound.take() else { return false };
        self.round.old_bound = Some(std::mem::replace(&mut self.round.bound, bound));
        self.settings.strategy != Strategy::IdaStar || self.least_cost.is_none_or(|least| bound <= least)
    }

    /// The next node that is still worth expanding.
    #[inline(always)]
    fn take(&mut self) -> Option<NodeId> {
        loop {
            if self.settings.strategy == Strategy::AStar
                && self.least_cost.is_some_and(|least| self.frontier.least_priority() > Some(least))
            {
                return None;
            }
            let id = self.frontier.pop(|dropped| self.repeats.dropped(&self.tree, dropped))?;
            if self.settings.strategy.is_depth_first() {
                self.backtrack_to(id);
            }
            if !self.is_too_dear(self.tree[id].cost) && self.repeats.taken(&mut self.tree, id) {
                return Some(id);
            }
        }
    }

    /// The stack holds nodes in the order they were made, so all that is newer than its top is done with.
    fn backtrack_to(&mut self, id: NodeId) {
        let round = &mut self.round;
        round.old_path.truncate(self.tree[id].depth as usize);
        let is_old = round.within_old_bound.pop() == Some(true) && round.old_path.last() != Some(&false);
        round.old_path.push(is_old);

        let ids = self.ids_in_use.pop().unwrap_or(Id::MAX);
        if self.settings.visited != Visited::Global {
            self.tree.nodes.truncate(self.kept.0.max(id + 1) as usize);
            self.problem.forget_from(self.kept.1.max(ids));
        }
    }

    fn keep_everything_so_far(&mut self) {
        self.kept = (self.tree.len(), self.problem.ids());
    }

    /// Counts a node as expanded, and tells whether it is a goal.
    async fn visit(&mut self, id: NodeId) -> bool {
        let state = self.tree[id].state;
        self.statistics.expanded += 1;
        let bytes = self.tree.bytes() + self.frontier.bytes() + self.repeats.bytes() + self.reported.len();
        self.problem.expanding(state, bytes).await;
        let is_goal = self.problem.is_goal(state).await;
        if let Some(watch) = &mut self.watch
            && watch.took(&self.tree, id, self.statistics.expanded, is_goal, &self.frontier)
        {
            self.keep_everything_so_far();
        }
        is_goal
    }

    #[inline]
    fn is_answer(&mut self, goal: NodeId) -> bool {
        let Node { key, cost, .. } = self.tree[goal];
        match self.settings.solutions {
            Solutions::All => self.round.old_path.last() != Some(&true),
            Solutions::PerGoal => {
                self.keep_everything_so_far();
                self.reported.resize(self.reported.len().max(key as usize + 1), false);
                !std::mem::replace(&mut self.reported[key as usize], true)
            }
            // These wait for the end, when no cheaper goal and no further tie can turn up.
            Solutions::Optimal => {
                self.keep_everything_so_far();
                if self.least_cost.replace(cost).is_some_and(|least| cost < least) {
                    self.cheapest.clear();
                }
                self.cheapest.push(goal);
                false
            }
        }
    }

    async fn expand(&mut self, id: NodeId) {
        let Node { state, depth, .. } = self.tree[id];
        let is_too_deep = self.settings.max_depth.is_some_and(|most| depth >= most);
        let deepens = self.settings.strategy == Strategy::IterativeDeepening;
        if is_too_deep || deepens && self.cuts_off(Number::Int(i64::from(depth) + 1)) {
            self.watch.iter_mut().for_each(|watch| watch.met_depth_limit());
            return;
        }
        self.problem.steps(state, &mut self.steps).await;
        self.statistics.generated += self.steps.len() as u64;
        self.open(id).await;
    }

    /// Puts the waiting steps on the frontier, as children of `parent` or as starts.
    async fn open(&mut self, parent: NodeId) {
        let from = self.tree.nodes.get(parent as usize).copied();
        let mut steps = std::mem::take(&mut self.steps);
        let (first, mut drawn) = (self.tree.len(), false);
        for step in steps.drain(..) {
            let (depth, cost) = from.map_or((0, step.cost), |from| (from.depth + 1, from.cost + step.cost));
            let mut child = Node { state: step.state, key: step.state, mv: step.mv, parent, rival: NONE, depth, cost };
            let fate = if self.is_too_dear(cost) {
                Fate::TooDear
            } else {
                child.key = self.problem.key(step.state).await;
                if self.repeats.rejects(&mut self.tree, &child) {
                    self.statistics.duplicates += 1;
                    Fate::Repeat
                } else if let Some(estimate) = self.estimate(&child).await {
                    self.admit(child, estimate);
                    Fate::Rated(estimate)
                } else {
                    Fate::DeadEnd
                }
            };
            if let Some(watch) = &mut self.watch {
                drawn |= watch.arrived(&self.settings, &self.tree, step, child, fate);
            }
        }
        self.steps = steps;
        if self.settings.strategy.is_depth_first() {
            self.stack_children(parent);
        }
        if let Some(watch) = &mut self.watch {
            watch.opened(&self.tree, first, &self.frontier);
            if drawn {
                self.keep_everything_so_far();
            }
        }
        self.statistics.max_frontier = self.statistics.max_frontier.max(self.frontier.len());
    }

    async fn estimate(&mut self, node: &Node) -> Option<Number> {
        let is_used = self.settings.strategy.is_informed() || self.settings.best_on_limit;
        match self.settings.estimates {
            Estimates::AfterStart if is_used && node.parent == NONE => Some(-Number::INFINITY),
            Estimates::AfterStart | Estimates::All if is_used => self.problem.estimate(node.state).await,
            _ => Some(Number::ZERO),
        }
    }

    fn priority(&self, node: &Node, estimate: Number) -> Number {
        match self.settings.strategy {
            Strategy::Dijkstra => node.cost,
            Strategy::AStar | Strategy::IdaStar => node.cost + self.settings.weight * estimate,
            Strategy::IterativeDeepening => Number::Int(node.depth.into()),
            _ => estimate,
        }
    }

    fn admit(&mut self, child: Node, estimate: Number) {
        if !self.settings.strategy.is_depth_first() {
            self.push(child, estimate);
        } else if self.settings.strategy != Strategy::IdaStar || !self.cuts_off(self.priority(&child, estimate)) {
            self.children.push((child, estimate));
        }
    }

    /// The child to try first goes on last.
    fn stack_children(&mut self, parent: NodeId) {
        if self.settings.strategy == Strategy::HillClimbing && parent != NONE {
            self.children.sort_by_key(|&(_, estimate)| estimate);
            if !self.settings.backtrack {
                self.children.truncate(1);
            }
        }
        while let Some((child, estimate)) = self.children.pop() {
            let is_old = self.round.old_bound.is_some_and(|old| self.priority(&child, estimate) <= old);
            self.round.within_old_bound.push(is_old);
            self.ids_in_use.push(self.problem.ids());
            self.push(child, estimate);
        }
    }

    fn push(&mut self, child: Node, estimate: Number) {
        let node = self.tree.add(child);
        self.repeats.generated(&mut self.tree, node);
        let tie_break = if self.settings.strategy == Strategy::AStar { estimate } else { Number::ZERO };
        self.frontier.push(Ranked { priority: self.priority(&child, estimate), estimate: tie_break, node });

        let is_rated = match self.settings.estimates {
            Estimates::None => false,
            Estimates::AfterStart => child.parent != NONE,
            Estimates::All => true,
        };
        if self.settings.best_on_limit && is_rated && self.promising.is_none_or(|(best, _)| estimate < best) {
            self.promising = Some((estimate, node));
            self.keep_everything_so_far();
        }
    }

    /// Whether a priority lies beyond this round, which then is not the last.
    fn cuts_off(&mut self, priority: Number) -> bool {
        let is_beyond = priority > self.round.bound;
        if is_beyond && self.round.next_bound.is_none_or(|next| priority < next) {
            self.round.next_bound = Some(priority);
        }
        is_beyond
    }

    fn is_too_dear(&self, cost: Number) -> bool {
        self.least_cost.or(self.settings.max_cost).is_some_and(|most| cost > most)
    }

    /// A goal if one is known, else the state with the best estimate, else the one that was to be expanded next.
    fn most_promising(&self, next: NodeId) -> Option<Path> {
        let best = self.cheapest.first().copied().or(self.promising.map(|(_, node)| node)).unwrap_or(next);
        self.settings.best_on_limit.then(|| self.tree.path(best, true))
    }
}
