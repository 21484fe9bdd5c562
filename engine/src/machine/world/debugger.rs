//! The machine's side of `library(interpreter)`, on which the debugger, `why_not/1` and the depth limit stand. While
//! one of them is on, the calls that the program's own modules make go to that library, which interprets the kept
//! source clauses. While all are off, nothing here runs.

use crate::code::{GOAL_BITS, GoalNumber, PredId, Spot, replace_goals};
use crate::db::{Goal, Kind, Reading};
use crate::machine::{Body, Lookup, Machine};
use crate::term::{Atom, Cell, Functor, Result, atoms};

/// The global variable that holds the interpreter's `frame(Site, Caller, ...)` of the running goal.
const RUNNING: &str = "$debugger_caller";
/// A site is an integer that names a goal: its predicate counted from one, its clause's slot, and its number.
const SLOT_BITS: u32 = 26;
/// A predicate of more facts than this is quicker to call than to interpret.
const MOST_FACTS: usize = 256;

#[derive(Clone, Default)]
pub struct Debugger {
    /// Calls go to the interpreter, for the sake of either of the next two.
    pub is_on: bool,
    pub is_debugging: bool,
    /// `why_not/1` or a depth limit is running.
    pub is_interpreting: bool,
    /// Each query starts by creeping, not by leaping.
    pub is_tracing: bool,
    /// How far to go before showing a port, in the library's own terms. Each query starts without one.
    pub pace: Option<i64>,
}

fn clause_site(pred: PredId, slot: u32) -> i64 {
    let clause = ((i64::from(pred.0) + 1) << SLOT_BITS) | (i64::from(slot) % (1 << SLOT_BITS));
    (clause << GOAL_BITS) & Cell::MAX_INT
}

impl Machine {
    pub fn switch_debugger(&mut self, is_debugging: bool, is_interpreting: bool) {
        let (debugger, is_on) = (&mut self.world.debugger, is_debugging || is_interpreting);
        (debugger.is_debugging, debugger.is_interpreting) = (is_debugging, is_interpreting);
        if std::mem::replace(&mut debugger.is_on, is_on) != is_on {
            self.program.db.ids().for_each(|pred| self.program.code.unresolve(pred));
            self.heap.charge(self.program.db.ids().len());
        }
    }

    /// Every module has its own entry for each predicate that it calls, so a library's calls stay unwatched.
    pub(in crate::machine) fn is_watched(&mut self, pred: PredId) -> bool {
        !self.program.db.is_library(self.program[pred].module) && !matches!(self.kind_of(pred), "passing" | "unloaded")
    }

    /// How the interpreter is to run a predicate.
    fn kind_of(&mut self, pred: PredId) -> &'static str {
        if self.heap.atoms.text(self.program[pred].functor.name()).starts_with('$') {
            return "passing";
        }
        let definition = match self.lookup(pred) {
            Lookup::Defined(definer) => &self.program[definer],
            // It is called again once its library has loaded.
            Lookup::InLibrary(_) => return "unloaded",
            Lookup::Unknown => return "opaque",
        };
        match definition.kind {
            Kind::Native(index) => match self.program.catalogue.builtins[index].body {
                Body::Call | Body::Construct => "passing",
                // The machine calls it only now and then, where a slice ends.
                _ if self.program.catalogue.builtins[index].name == "true" => "passing",
                _ if self.program.catalogue.builtins[index].name == "tnot" => "tabled",
                _ => "opaque",
            },
            Kind::Host(_) => "opaque",
            // Its clauses alone do not say on which module they work.
            _ if definition.is_transparent && definition.tabling.is_none() => "opaque",
            _ if definition.tabling.is_some() => "tabled",
            _ if self.program.db.is_library(definition.module) => match self.heap.atoms.text(definition.module) {
                "lists" | "apply" => "list_library",
                _ => "opaque",
            },
            _ if definition.clauses.rules() == 0 && definition.clauses.len() > MOST_FACTS => "facts",
            _ => "own",
        }
    }

    fn called(&mut self, goal: Cell) -> Result<(PredId, Cell, Atom)> {
        let (goal, caller) = self.heap.strip_module(goal, self.module);
        Ok((self.checked_pred(caller, self.heap.require_callable(goal)?)?, goal, caller))
    }

    pub fn goal_kind(&mut self, goal: Cell) -> Result<&'static str> {
        self.called(goal).map(|(pred, ..)| self.kind_of(pred))
    }

    /// `Arguments-Clauses`, with a `clause(Arguments, Body, Site)` for each clause whose head fits the goal.
    pub fn matching_clauses(&mut self, goal: Cell) -> Result<Cell> {
        let (pred, goal, caller) = self.called(goal)?;
        let definer = self.program.db.definer(pred);
        let (module, arity) = (self.program[definer].module, self.program[definer].functor.arity());
        let mut args: Vec<Cell> = (0..arity).map(|at| self.heap.arg(goal, at)).collect();
        self.program[definer].qualify_goals(&mut self.heap, &mut args, caller);
        let mut cursor = self.start_clauses(definer, &args, Reading::Heads)?;
        let (clauses, wanted) = (&self.program[definer].clauses, Goal::new(&self.heap, &args));
        let slots: Vec<u32> = std::iter::from_fn(|| clauses.next(&mut cursor, &wanted)).collect();
        let (arguments, mut fitting) = (self.heap.list(&args), Vec::new());
        for slot in slots {
            self.reserve_cells(self.program[definer].clauses.get(slot).record.cells().len())?;
            let start = self.heap.extend_relocated(self.program[definer].clauses.get(slot).record.cells());
            args.iter_mut().enumerate().for_each(|(at, arg)| *arg = self.heap.at(start + at));
            let head = self.heap.list(&args);
            if self.heap.can_unify(arguments, head) {
                let site = clause_site(definer, slot);
                let body = self.interpreted_body(self.heap.at(start + arity), module, Some(site));
                fitting.push(self.heap.term("clause", &[head, body, Cell::int(site)]));
            }
        }
        let fitting = self.heap.list(&fitting);
        Ok(self.heap.compound(atoms::MINUS, &[arguments, fitting]))
    }

    /// A body whose control constructs run as ever, and whose goals are `interpreter:goal(Site, Written, Opened)`.
    /// Without a clause, each site is `inside`.
    pub fn interpreted_body(&mut self, body: Cell, module: Atom, clause_site: Option<i64>) -> Cell {
        let body = replace_goals(&mut self.heap, body, module, |heap, goal| {
            let site = clause_site.map_or_else(|| heap.atom("inside"), |site| Cell::int(site + i64::from(goal.number)));
            // `foo()` calls `foo`, and only that can be taken apart by `functor/3`.
            let bare = heap.functor(goal.written).filter(|functor| functor.arity() == 0);
            let written = bare.map_or(goal.written, |functor| functor.name().into());
            let [written, opened] = [written, goal.opened].map(|plain| heap.qualify(plain, goal.module));
            let step = heap.compound(atoms::GOAL, &[site, written, opened]);
            heap.qualify(step, atoms::INTERPRETER)
        });
        self.heap.compound(Functor::COLON.name(), &[module.into(), body])
    }

    pub fn running_frame(&mut self) -> Option<Cell> {
        let holder = self.world.globals.get(&self.heap.atoms.intern(RUNNING))?.holder;
        Some(self.heap.arg(holder, 0)).filter(|&frame| frame != holder)
    }

    /// The sites of the goals that are being interpreted, innermost first.
    pub(in crate::machine) fn running_sites(&mut self, most: usize) -> Vec<i64> {
        let (running, heap) = (self.running_frame(), &self.heap);
        let is_frame = |frame: &Cell| heap.functor(*frame).is_some_and(|functor| functor.arity() > 1);
        let frames =
            std::iter::successors(running.filter(is_frame), |&frame| Some(heap.arg(frame, 1)).filter(is_frame));
        frames.take(most).filter_map(|frame| heap.arg(frame, 0).as_int()).collect()
    }

    /// Where a site's goal was written, if its clause is still there.
    pub fn spot_of(&self, site: i64) -> Option<Spot> {
        let pred = self.program.db.ids().nth(usize::try_from((site >> (GOAL_BITS + SLOT_BITS)) - 1).ok()?)?;
        let (slot, goal) = ((site >> GOAL_BITS) % (1 << SLOT_BITS), site % (1 << GOAL_BITS));
        let clauses = &self.program[pred].clauses;
        let is_meant = |own: u32| i64::from(own) == slot;
        let source = clauses.iter().find(|&(own, _)| is_meant(own))?.1.source;
        let earlier = clauses.iter().take_while(|&(own, _)| !is_meant(own));
        let nth = earlier.filter(|(_, clause)| clause.source == source).count();
        Some(Spot { pred, source, nth, goal: goal as GoalNumber })
    }
}
