//! Calling a tabled predicate.
//!
//! The first call of a variant runs the clauses under a *generator* choice point, and each answer fails back into
//! them. Backtracking to the generator resumes the consumers. Only then does the caller get answers.

use super::body::NEGATION_HOLDS;
use super::dispatch::{FAIL, Ip, Routine};
use super::owners::Owned;
use super::stack::Choice;
use super::tabled_answers::{ANSWER_FOUND, JOINING};
use crate::code::PredId;
use crate::machine::{Lookup, Machine};
use crate::tabling::{ConsumerId, Delay, Demand, Position, State, TableId, Truth};
use crate::term::fault::{permission_error, uninstantiation_error};
use crate::term::{Cell, Result, atoms};
use smallvec::SmallVec;

/// Its choice point saves whether answers are wanted, and then the *outputs*: the terms that an answer gives values.
static GENERATOR: Routine = Routine::new(|m| m.or_raise(Machine::go_on_evaluating));

/// Its choice point saves a complete table, the number of its next answer, and the outputs.
pub static NEXT_ANSWER: Routine = Routine::new(|m| {
    let choice = m.core.choice;
    let [table, answer] = choice.cells().map(|cell| cell.int_value() as u32);
    m.take_outputs(choice, 2);
    if answer + 1 < m.tables[table].count() {
        choice.set_cell(1, Cell::size(answer as usize + 1));
    } else {
        m.set_choice(choice.previous());
    }
    m.or_raise(|m| m.return_complete_answer(table, answer))
});

/// Its choice point saves a consumer, and the outputs.
static FEED: Routine = Routine::new(|m| {
    let [consumer] = m.core.choice.cells();
    m.take_outputs(m.core.choice, 1);
    m.or_raise(|m| m.feed(consumer.int_value() as ConsumerId))
});

impl Machine {
    #[inline(always)]
    pub(super) fn or_raise(&mut self, step: impl FnOnce(&mut Machine) -> Result<Ip>) -> Ip {
        step(self).unwrap_or_else(|fault| self.raise(*fault, None))
    }

    /// Between two steps the outputs are on the stack, and within one they are the row's variables.
    #[inline(always)]
    fn take_outputs(&mut self, choice: Choice, first: usize) {
        self.core.row.variables.clear();
        self.core.row.variables.extend((first..choice.saved()).map(|at| choice.cell(at)));
    }

    #[inline(always)]
    fn push_choice_with_outputs(&mut self, alternative: Ip, first: &[Cell]) {
        let outputs = std::mem::take(&mut self.core.row.variables);
        self.push_choice_with(alternative, first, &outputs);
        self.core.row.variables = outputs;
    }

    pub(super) fn run_tabled(&mut self, pred: PredId) -> Ip {
        self.or_raise(|m| m.call_table(pred, Demand::Answers))
    }

    /// `tnot/1`.
    pub(super) fn negate_table(&mut self, goal: Cell) -> Result<Ip> {
        let pred = self.put_goal_in_registers(goal)?;
        match self.lookup(pred) {
            Lookup::Defined(definer) if self.program[definer].tabling.is_some() => {
                self.program.code.linkage_mut(pred).definer = definer;
                self.call_table(pred, Demand::Absence)
            }
            Lookup::InLibrary(library) => {
                let goals = [self.autoload_goal(&library), self.heap.term("tnot", &[goal])];
                let both = self.heap.compound(atoms::COMMA, &goals);
                Ok(self.run_opaque_body(both, self.module))
            }
            Lookup::Unknown if self.program[pred].tabling.is_some() => Ok(self.proceed()),
            _ => Err(permission_error("tnot", "non_tabled_procedure", self.qualified_indicator(pred))
                .because("declare it with table/1, or use \\+")),
        }
    }

    #[inline]
    fn call_table(&mut self, pred: PredId, demand: Demand) -> Result<Ip> {
        let definer = self.program.code.linkage(pred).definer;
        let (definition, core) = (&self.program[definer], &mut self.core);
        let Some(tabling) = &definition.tabling else { return Ok(FAIL.ip()) };
        let args = &mut core.x[..definition.functor.arity()];
        definition.qualify_goals(&mut self.heap, args, self.program[pred].module);
        let call =
            args.iter().enumerate().map(|(at, &arg)| if tabling.aggregated.contains(&at) { Cell::NIL } else { arg });
        if let Err(reason) = self.tables.transfer.store(&mut self.heap, call, &mut core.row) {
            let goal = self.goal_in_registers(pred);
            let goal = self.heap.qualify(goal, self.program[definer].module);
            return Err(self.refusal(reason, goal));
        }
        let variables = core.row.variables.len();
        for &at in &tabling.aggregated {
            let output = self.heap.follow(core.x[at]);
            if !output.is_var() {
                return Err(uninstantiation_error(output).because("an argument with a mode is an output"));
            }
            core.row.variables.push(output);
        }
        if let Some(table) = self.tables.find(definer, &core.row.values, core.row.variables.len()) {
            return self.use_table(table, demand);
        }
        core.schedule.begin(&mut self.tables, definer, &core.row.values, variables, tabling);
        self.generate(definer, variables, demand)
    }

    /// Runs the clauses for the new subgoal whose call is in the row.
    fn generate(&mut self, definer: PredId, variables: usize, demand: Demand) -> Result<Ip> {
        self.push_choice_with_outputs(GENERATOR.ip(), &[Cell::size((demand == Demand::Answers).into())]);
        self.core.own(Owned::Generator);
        self.core.entry_choice = self.core.choice;
        self.set_delays(Cell::NIL);
        self.core.row.variables.truncate(variables);
        self.share_large_arguments()?;
        let mut frame = SmallVec::<[Cell; 8]>::from_elem(Cell::size(self.core.schedule.current() as usize), 1);
        frame.extend_from_slice(&self.core.row.variables);
        for &at in self.program[definer].tabling.iter().flat_map(|tabling| &tabling.aggregated) {
            self.core.x[at] = self.heap.var();
            frame.push(self.core.x[at]);
        }
        self.core.push_frame(&frame, ANSWER_FOUND.ip());
        Ok(self.run_code_or_clauses(definer))
    }

    /// Has the clauses work on the tables' own copies, whose parts the next call then need not go through.
    #[inline]
    fn share_large_arguments(&mut self) -> Result<()> {
        for at in 0..self.core.row.values.len() {
            let value = self.core.row.values[at];
            if self.tables.transfer.is_worth_loading(value) {
                self.core.loaded_variables.clone_from(&self.core.row.variables);
                self.core.x[at] = self.load_value(value)?;
            }
        }
        Ok(())
    }

    fn go_on_evaluating(&mut self) -> Result<Ip> {
        if let Some((consumer, absence)) = self.core.schedule.next_consumer(&self.tables) {
            return self.resume_consumer(consumer, absence);
        }
        let (choice, counts) = (self.core.choice, self.counts());
        let table = self.core.schedule.end(&mut self.tables, || self.limits.check(counts))?;
        let demand = if choice.cell(0) == Cell::int(0) { Demand::Absence } else { Demand::Answers };
        self.take_outputs(choice, 1);
        self.core.disown();
        self.set_choice(choice.previous());
        self.use_table(table, demand)
    }

    #[inline]
    fn use_table(&mut self, id: TableId, demand: Demand) -> Result<Ip> {
        let table = &self.tables[id];
        match (table.state, demand, table.truth(0)) {
            (State::Evaluating(position), ..) => self.suspend(position, demand),
            (_, Demand::Answers, Truth::False) | (_, Demand::Absence, Truth::True) => Ok(FAIL.ip()),
            (_, Demand::Absence, truth) => Ok(self.proceed_with((truth != Truth::False).then_some(Delay::Undefined))),
            (_, Demand::Answers, _) => {
                if table.count() > 1 {
                    self.push_choice_with_outputs(NEXT_ANSWER.ip(), &[Cell::size(id as usize), Cell::int(1)]);
                }
                self.return_complete_answer(id, 0)
            }
        }
    }

    #[inline(always)]
    fn return_complete_answer(&mut self, table: TableId, answer: u32) -> Result<Ip> {
        let is_true = self.tables[table].truth(answer) == Truth::True;
        self.return_answer(table, answer, (!is_true).then_some(Delay::Undefined))
    }

    #[inline(always)]
    fn return_answer(&mut self, table: TableId, answer: u32, delay: Option<Delay>) -> Result<Ip> {
        self.core.loaded_variables.clear();
        for at in 0..self.core.row.variables.len() {
            let (output, value) = (self.core.row.variables[at], self.tables[table].answer(answer)[at]);
            let is_unified = match value.is_immediate() {
                true => self.heap.unify_with_constant(output, value),
                false => self.load_value(value).map(|term| self.heap.unify(output, term))?,
            };
            if !is_unified {
                return Ok(FAIL.ip());
            }
        }
        Ok(self.proceed_with(delay))
    }

    #[inline(always)]
    fn proceed_with(&mut self, delay: Option<Delay>) -> Ip {
        if let Some(delay) = delay {
            self.add_delay(delay);
        }
        self.proceed()
    }

    /// Keeps the rest of this derivation as a consumer of a subgoal, and fails.
    fn suspend(&mut self, producer: Position, demand: Demand) -> Result<Ip> {
        if let Some(reason) = self.obstacle_to_suspension() {
            let indicator = self.qualified_indicator(self.tables[self.core.schedule.table(producer)].pred);
            return Err(permission_error("access", "incomplete_table", indicator).because(reason));
        }
        let mut terms = SmallVec::from_slice(&self.core.row.variables);
        terms.push(self.delays());
        let (continuation, last_frame) = self.capture(terms, ANSWER_FOUND.ip());
        self.core.schedule.suspend(producer, last_frame.cell(1).int_value() as Position, demand, continuation);
        Ok(FAIL.ip())
    }

    /// Failing for now must not be taken, before the next generator, to mean that there are no more answers.
    fn obstacle_to_suspension(&self) -> Option<&'static str> {
        let mut owners = self.core.owners.all.iter().rev().take_while(|owner| !matches!(owner.owned, Owned::Generator));
        if owners.any(|owner| matches!(&owner.owned, Owned::Task(task) if task.is_calling)) {
            return Some("it calls itself through a built-in that cannot wait for its answers");
        }
        let is_negation = |choice: Choice| {
            let alternative = choice.alternative();
            // SAFETY: a choice point within a clause has its alternative for its continuation, which has a site.
            let site = (alternative == choice.continuation()).then(|| unsafe { alternative.site() }).flatten();
            [NEGATION_HOLDS.ip(), JOINING.ip()].contains(&alternative) || site.is_some_and(|site| site.is_negation)
        };
        let mut choices = self.core.choice.and_older().take_while(|choice| choice.alternative() != GENERATOR.ip());
        choices.any(is_negation).then_some(
            "it calls itself through \\+, findall/3 or the like, before all its answers are known; \
             tnot/1 and modes allow that",
        )
    }

    fn resume_consumer(&mut self, consumer: ConsumerId, absence: Option<Delay>) -> Result<Ip> {
        self.reinstate(consumer)?;
        let delays = self.core.row.variables.pop().unwrap_or(Cell::NIL);
        self.set_delays(delays);
        if absence.is_some() {
            return Ok(self.proceed_with(absence));
        }
        self.push_choice_with_outputs(FEED.ip(), &[Cell::size(consumer as usize)]);
        self.feed(consumer)
    }

    #[inline(always)]
    fn feed(&mut self, consumer: ConsumerId) -> Result<Ip> {
        let Some((table, answer, delay)) = self.core.schedule.next_answer(&self.tables, consumer) else {
            self.set_choice(self.core.choice.previous());
            return Ok(FAIL.ip());
        };
        self.return_answer(table, answer, delay)
    }
}
