//! Running a goal within limits.

use super::arguments::{Argument, one_name, option};
use crate::io::clock::Instant;
use crate::machine::{Budget, Event, Flow, Machine, Step, Task};
use crate::term::fault::{Abort, Resource, domain_error};
use crate::term::{Cell, Fault, Functor, Result, atoms};
use std::time::Duration;

/// A sleep looks at the limits this often.
const DOZE: Duration = Duration::from_millis(5);

builtins! {
    /// Calls Goal once within Limits, a list of `time(Seconds)`, `inferences(Count)` and `memory(Bytes)`, which no
    /// `catch/3` in Goal can escape. Budgets nest. Outcome is `true`, `false`, `exception(Ball)`, `halted(Status)`, or
    /// `exceeded(Kind, Name/Arity)` with `time`, `inferences` or `memory` and the predicate that was running.
    ///
    /// ?- call_with_budget(halt(3), [time(1)], Outcome).
    /// Outcome = halted(3).
    "call_with_budget(:Goal, +Limits, -Outcome) is det" control(m, goal: Cell, limits: Vec<Cell>) {
        m.heap.require_callable(m.heap.strip_module(goal, m.module).0)?;
        Ok(Flow::task(Budgeted { budget: budget(m, &limits)?, depth: 0, is_in_abort: m.limits.is_aborting() }))
    }
    /// Left is what the tightest budget still allows of `time`, in seconds, or of `inferences`; `inf` if there is none.
    "budget_left(+Kind, -Left) is det" det(m, kind: Cell, left: Cell) {
        let amount = match one_name(m, kind, "budget", &["time", "inferences"])? {
            "time" => m.time_left().map(|time| m.heap.float(time.as_secs_f64())),
            _ => m.inferences_left().map(|count| m.heap.integer(i64::try_from(count).unwrap_or(i64::MAX))),
        };
        Ok(m.heap.unify(left, amount.unwrap_or(atoms::INF.into())))
    }
    /// Calls Goal once, and throws `time_limit_exceeded` in it after Seconds. It waits up to a second more for the
    /// setup or the cleanup of a `setup_call_cleanup/3`.
    "call_with_time_limit(+Seconds, :Goal) is semidet" prolog(
        "call_with_time_limit(Seconds, Goal) :-
             (   Seconds > 0 -> setup_call_cleanup('$start_limit'([time(Seconds)], Id), once(Goal), '$end_limit'(Id))
             ;   throw(time_limit_exceeded)
             )."
    )
    /// Calls Goal with at most Limit inferences for each answer. Result is `!` for its last answer, `true` for an
    /// earlier one, or `inference_limit_exceeded`.
    "call_with_inference_limit(:Goal, +Limit, -Result) is nondet" prolog(
        "call_with_inference_limit(Goal, Limit, Result) :-
             '$start_limit'([inferences(Limit)], Id),
             (   catch(( call_cleanup(Goal, Last = true), '$end_limit'(Id) ), Ball, '$end_limit'(Id)),
                 (   Ball == inference_limit_exceeded -> !, Result = Ball
                 ;   nonvar(Ball) -> throw(Ball)
                 ;   Last == true -> !, Result = !
                 ;   ( Result = true ; '$start_limit'([inferences(Limit)], _), fail )
                 )
             ;   '$end_limit'(Id), fail
             )."
    )
    "$start_limit(+Limits, -Id)" det(m, limits: Vec<Cell>, id: Cell) {
        let budget = Budget { is_catchable: true, memory: None, ..budget(m, &limits)? };
        let depth = m.push_budget(budget);
        Ok(m.heap.unify(id, Cell::size(depth)))
    }
    "$end_limit(+Id)" det(m, depth: usize) {
        m.drop_catchable_budgets(depth);
        Ok(true)
    }
    "$setup(:Goal)" control(m, goal: Cell) { Ok(undisturbed(m, goal, true)) }
    "$cleanup(:Goal)" control(m, goal: Cell) { Ok(undisturbed(m, goal, false)) }
    /// Waits for Seconds. Limits and interrupts still apply.
    "sleep(+Seconds) is det" det(m, seconds: f64) {
        m.world.streams.flush_user_output();
        let (start, wanted) = (Instant::now(), duration(seconds));
        while let Some(left) = wanted.checked_sub(start.elapsed()) {
            m.world.clock.doze(left.min(DOZE));
            m.poll()?;
        }
        Ok(true)
    }
}

fn duration(seconds: f64) -> Duration {
    Duration::try_from_secs_f64(seconds.max(0.0)).unwrap_or(Duration::MAX)
}

fn budget(m: &mut Machine, limits: &[Cell]) -> Result<Budget> {
    let mut budget = Budget::default();
    for &limit in limits {
        let named = option(&m.heap, limit).map(|(name, amount)| (m.heap.atoms.text(name), amount));
        let Some((name @ ("time" | "inferences" | "memory"), amount)) = named else {
            return Err(domain_error("budget_limit", limit));
        };
        match name {
            _ if amount == atoms::INF.into() => {}
            "time" => budget.time = Some(duration(f64::checked(m, amount)?)),
            "inferences" => {
                usize::checked(m, amount)?;
                budget.inferences = Some(i64::checked(m, amount).map_or(u64::MAX, i64::unsigned_abs));
            }
            _ => budget.memory = Some(usize::checked(m, amount)?),
        }
    }
    Ok(budget)
}

fn undisturbed(m: &Machine, goal: Cell, is_setup: bool) -> Flow {
    if m.time_left().is_none() { Flow::Call(goal) } else { Flow::task(Undisturbed { held_before: 0, is_setup }) }
}

/// Calls a setup or a cleanup once, while the time limits wait.
struct Undisturbed {
    held_before: usize,
    is_setup: bool,
}

impl Task for Undisturbed {
    fn resume(&mut self, m: &mut Machine, event: Event) -> Result<Step> {
        match event {
            Event::Start => self.held_before = m.hold_time_limits(),
            Event::Solved(_) if self.is_setup => m.limits.after_setup = Some(self.held_before),
            _ => m.resume_time_limits(self.held_before),
        }
        match event {
            Event::Start => Ok(Step::Call(m.argument(0))),
            Event::Solved(_) => Ok(Step::Done),
            Event::Raised(fault) => Err(fault),
            _ => Ok(Step::Fail),
        }
    }

    fn catches(&self) -> bool {
        true
    }

    fn show_cells(&self, _: &mut dyn FnMut(&[Cell])) -> bool {
        true
    }
}

struct Budgeted {
    budget: Budget,
    depth: usize,
    /// It runs in a cleanup handler of an abort, which must go on whatever happens here.
    is_in_abort: bool,
}

impl Budgeted {
    fn outcome(&self, m: &mut Machine, fault: Box<Fault>) -> Result<Cell> {
        let outcome = match *fault {
            Fault::Abort(Abort::Halt(status)) => m.heap.term("halted", &[Cell::int(status.into())]),
            Fault::Abort(Abort::Exceeded(depth, resource)) if depth >= self.depth => {
                let kind = m.heap.atom(match resource {
                    Resource::Time => "time",
                    Resource::Inferences => "inferences",
                    Resource::Memory => "memory",
                });
                let running = running_predicate(m);
                let running = m.heap.indicator(running);
                m.heap.term("exceeded", &[kind, running])
            }
            Fault::Abort(_) => return Err(fault),
            _ => {
                let ball = m.heap.ball(*fault, None);
                return Ok(m.heap.term("exception", &[ball]));
            }
        };
        if !self.is_in_abort {
            m.limits.end_abort();
        }
        Ok(outcome)
    }
}

/// The innermost predicate of the program's own that was running, or else the goal itself.
fn running_predicate(m: &Machine) -> Functor {
    let mut trace = m.backtrace().into_iter().map(|(spot, _)| &m.program[spot.pred]);
    let own = trace.find(|pred| !m.program.db.is_library(pred.module)).map(|pred| pred.functor);
    own.or(m.heap.callable(m.heap.strip_module(m.argument(0), m.module).0)).unwrap_or(Functor::new(atoms::CALL, 1))
}

impl Task for Budgeted {
    fn resume(&mut self, m: &mut Machine, event: Event) -> Result<Step> {
        if let Event::Start = event {
            self.depth = m.push_budget(self.budget);
            // The cut is inside the budget, and so are the cleanup handlers that it runs.
            let goal = m.argument(0);
            return Ok(Step::Call(m.heap.term("once", &[goal])));
        }
        m.drop_budgets(self.depth);
        let outcome = match event {
            Event::Solved(_) => Cell::TRUE,
            Event::Raised(fault) => self.outcome(m, fault)?,
            _ => atoms::FALSE.into(),
        };
        Ok(super::answers::give(m, 2, &[outcome]).into())
    }

    fn catches(&self) -> bool {
        true
    }

    fn show_cells(&self, _: &mut dyn FnMut(&[Cell])) -> bool {
        true
    }
}
