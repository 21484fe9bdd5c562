//! The evaluation under way: the tables that are not complete, and the calls that wait for their answers.
//!
//! A *subgoal* is such a table. They lie on a stack in the order of their first calls. A call of a subgoal cannot go on
//! yet, so it is kept as a *consumer*. A subgoal that depends on no older one is a *leader*. When its clauses have run,
//! it resumes consumers until each has had every answer, and then it and all the subgoals above it are complete.

use super::draft::Draft;
use super::modes::Tabling;
use super::residual::{Condition, Delay, judge};
use super::tables::{State, TableId, Tables};
use super::well_founded::Truth;
use crate::code::PredId;
use crate::term::{Cell, Result, Store};
use smallvec::SmallVec;
use std::sync::Arc;

/// A subgoal's place on their stack.
pub type Position = u32;
pub type ConsumerId = u32;

/// About what an answer takes in its draft.
const INDEX_BYTES: usize = 12;
/// The queue is closed up once so many places at its front, and more than half of all, are spent.
const LEAST_SPENT_PLACES: usize = 1024;

/// What a call wants of a table.
#[derive(Clone, Copy, PartialEq)]
pub enum Demand {
    Answers,
    /// `tnot/1`.
    Absence,
}

/// What became of an answer.
pub enum Offer {
    Noted,
    /// The call is ground and now known to be true, so its table is complete.
    Settled,
    /// This answer differs from it only in aggregated arguments.
    Rival(u32),
}

struct Subgoal {
    table: TableId,
    draft: Draft,
    /// Only if it has modes.
    tabling: Option<Arc<Tabling>>,
    /// The subgoal that first called it.
    parent: Position,
    /// The oldest subgoal that it is known to depend on.
    oldest: Position,
    /// Its consumers that have had all its answers.
    idle: SmallVec<[ConsumerId; 4]>,
    marks: Marks,
    /// As a leader, how far it has got in the queue.
    front: u32,
    /// It was abolished, and is dropped as soon as it is complete.
    is_doomed: bool,
}

/// How long the schedule's lists were when a subgoal began. All that lies past them belongs to it or to newer ones.
#[derive(Clone, Copy)]
struct Marks {
    consumers: u32,
    queue: u32,
    negations: u32,
    conditions: u32,
}

struct Consumer<C> {
    continuation: C,
    producer: Position,
    /// The subgoal that it derives answers for.
    owner: Position,
    /// How many answers it has had.
    next: u32,
}

/// `C` is what the machine needs to go on with a consumer.
pub struct Schedule<C> {
    subgoals: Vec<Subgoal>,
    /// The newest subgoal whose first call has not returned.
    current: Position,
    consumers: Vec<Consumer<C>>,
    /// The consumers that may have answers to come. Taking them in order keeps a minimum from improving by many
    /// small steps.
    queue: Vec<ConsumerId>,
    /// The consumers that want no answer. They go on, with a delay, when nothing else can.
    negations: Vec<ConsumerId>,
    conditions: Vec<Condition>,
    /// What the answers, continuations and delays take.
    held_bytes: usize,
}

impl<C> Default for Schedule<C> {
    fn default() -> Schedule<C> {
        let (subgoals, consumers, queue, negations, conditions) = Default::default();
        Schedule { subgoals, current: 0, consumers, queue, negations, conditions, held_bytes: 0 }
    }
}

impl<C: Store> Schedule<C> {
    pub fn is_idle(&self) -> bool {
        self.subgoals.is_empty()
    }

    pub fn current(&self) -> Position {
        self.current
    }

    #[inline]
    pub fn table(&self, position: Position) -> TableId {
        self.subgoals[position as usize].table
    }

    #[inline]
    pub fn modes(&self, position: Position) -> Option<&Arc<Tabling>> {
        self.subgoals[position as usize].tabling.as_ref()
    }

    pub fn continuation(&self, consumer: ConsumerId) -> &C {
        &self.consumers[consumer as usize].continuation
    }

    pub fn continuations(&self) -> impl Iterator<Item = &C> {
        self.consumers.iter().map(|consumer| &consumer.continuation)
    }

    /// Makes the table of a call with so many variables, and makes it the current subgoal.
    pub fn begin(
        &mut self,
        tables: &mut Tables,
        pred: PredId,
        call: &[Cell],
        variables: usize,
        tabling: &Arc<Tabling>,
    ) {
        let position = self.subgoals.len() as Position;
        let marks = Marks {
            consumers: self.consumers.len() as u32,
            queue: self.queue.len() as u32,
            negations: self.negations.len() as u32,
            conditions: self.conditions.len() as u32,
        };
        self.subgoals.push(Subgoal {
            table: tables.add(pred, call, variables + tabling.modes.len(), position),
            draft: Draft::new(variables, &tabling.modes),
            tabling: (!tabling.modes.is_empty()).then(|| tabling.clone()),
            parent: std::mem::replace(&mut self.current, position),
            oldest: position,
            idle: SmallVec::new(),
            marks,
            front: marks.queue,
            is_doomed: false,
        });
    }

    pub fn suspend(&mut self, producer: Position, owner: Position, demand: Demand, continuation: C) {
        let list = if demand == Demand::Answers { &mut self.queue } else { &mut self.negations };
        list.push(self.consumers.len() as ConsumerId);
        self.held_bytes += continuation.bytes();
        self.consumers.push(Consumer { continuation, producer, owner, next: 0 });
        self.depend_on(producer);
    }

    fn depend_on(&mut self, position: Position) {
        let current = &mut self.subgoals[self.current as usize];
        current.oldest = current.oldest.min(position);
    }

    /// Takes a derivation of an answer.
    #[inline]
    pub fn offer(&mut self, tables: &mut Tables, position: Position, row: &[Cell], delays: &[Delay]) -> Offer {
        let subgoal = &self.subgoals[position as usize];
        let (id, truth) = (subgoal.table, if delays.is_empty() { Truth::True } else { Truth::Undefined });
        let answer = match subgoal.draft.find(&tables[id], row) {
            Some(answer) if subgoal.tabling.is_some() => return Offer::Rival(answer),
            Some(answer) if subgoal.draft.truth(answer) == Truth::True => return Offer::Noted,
            Some(answer) => answer,
            None => self.add_answer(tables, position, row, None),
        };
        self.subgoals[position as usize].draft.set_truth(answer, truth);
        if truth == Truth::Undefined {
            self.held_bytes += size_of_val(delays);
            self.conditions.push(Condition { position, answer, delays: delays.into() });
        } else if row.is_empty() {
            self.publish(tables, position);
            return Offer::Settled;
        }
        Offer::Noted
    }

    /// Puts a better answer in the place of its rival. Those who have used that one will be given this one too.
    pub fn improve(&mut self, tables: &mut Tables, position: Position, rival: u32, row: &[Cell]) {
        let subgoal = &self.subgoals[position as usize];
        let table = &mut tables[subgoal.table];
        if rival >= subgoal.draft.consumed {
            let place = table.place_of(rival);
            table.cells[place].copy_from_slice(row);
        } else if table.answer(rival) != row {
            self.add_answer(tables, position, row, Some(rival));
        }
    }

    #[inline]
    fn add_answer(&mut self, tables: &mut Tables, position: Position, row: &[Cell], replaced: Option<u32>) -> u32 {
        let subgoal = &mut self.subgoals[position as usize];
        if !subgoal.idle.is_empty() {
            self.queue.extend(subgoal.idle.drain(..));
        }
        self.held_bytes += size_of_val(row) + INDEX_BYTES;
        subgoal.draft.push(&mut tables[subgoal.table], row, replaced)
    }

    /// The consumer that the current subgoal must resume next, if it is a leader. One that wants absence has the
    /// delay to go on with.
    #[inline]
    pub fn next_consumer(&mut self, tables: &Tables) -> Option<(ConsumerId, Option<Delay>)> {
        let leader = self.current as usize;
        let Subgoal { oldest, marks, front, .. } = self.subgoals[leader];
        let (start, mut front) = (marks.queue as usize, front as usize);
        if oldest < self.current || front - start > LEAST_SPENT_PLACES.max(self.queue.len() - front) {
            self.queue.drain(start..front);
            front = start;
        }
        if oldest < self.current {
            return None;
        }
        let is_open = |subgoal: &Subgoal| matches!(tables[subgoal.table].state, State::Evaluating(_));
        while let Some(&id) = self.queue.get(front) {
            let Consumer { producer, owner, next, .. } = self.consumers[id as usize];
            if is_open(&self.subgoals[owner as usize]) {
                let producer = &mut self.subgoals[producer as usize];
                if next < tables[producer.table].count {
                    self.subgoals[leader].front = front as u32;
                    return Some((id, None));
                }
                producer.idle.push(id);
            }
            front += 1;
        }
        self.subgoals[leader].front = front as u32;
        while self.negations.len() > marks.negations as usize
            && let Some(id) = self.negations.pop()
        {
            let Consumer { producer, owner, .. } = self.consumers[id as usize];
            if is_open(&self.subgoals[owner as usize]) && is_open(&self.subgoals[producer as usize]) {
                return Some((id, Some(Delay::Absence(producer))));
            }
        }
        None
    }

    /// Gives a consumer its next answer, with the delay that comes with it.
    #[inline]
    pub fn next_answer(&mut self, tables: &Tables, consumer: ConsumerId) -> Option<(TableId, u32, Option<Delay>)> {
        let Consumer { producer, next, .. } = &mut self.consumers[consumer as usize];
        let Subgoal { table, draft, .. } = &mut self.subgoals[*producer as usize];
        while *next < tables[*table].count {
            let answer = draft.consume(&tables[*table], &tables.transfer.terms, *next);
            *next += 1;
            match draft.truth(answer) {
                Truth::True => return Some((*table, answer, None)),
                Truth::Undefined => return Some((*table, answer, Some(Delay::Answer(*producer, answer)))),
                Truth::False => {}
            }
        }
        None
    }

    /// Ends the first call of the current subgoal, which has no consumer to resume. If it is a leader, its tables are
    /// now complete. `check` may stop long work.
    #[inline]
    pub fn end(&mut self, tables: &mut Tables, check: impl Fn() -> Result<()>) -> Result<TableId> {
        let Subgoal { table, parent, oldest, marks, .. } = self.subgoals[self.current as usize];
        if oldest < self.current {
            self.current = parent;
            self.depend_on(oldest);
            return Ok(table);
        }
        if self.conditions.len() > marks.conditions as usize {
            self.judge_conditions(tables, marks, check)?;
        }
        self.release(tables, Schedule::publish);
        Ok(table)
    }

    fn judge_conditions(&mut self, tables: &Tables, marks: Marks, check: impl Fn() -> Result<()>) -> Result<()> {
        let subgoals = &mut self.subgoals[self.current as usize..];
        let known = subgoals.iter().map(|own| (0..tables[own.table].count).map(|answer| own.draft.truth(answer)));
        let mut truths = judge(self.current, known, &self.conditions[marks.conditions as usize..], check)?.into_iter();
        for subgoal in subgoals {
            let answers = 0..tables[subgoal.table].count;
            answers.zip(&mut truths).for_each(|(answer, truth)| subgoal.draft.set_truth(answer, truth));
        }
        Ok(())
    }

    fn publish(&self, tables: &mut Tables, position: Position) {
        let subgoal = &self.subgoals[position as usize];
        subgoal.draft.finish(&mut tables[subgoal.table]);
        tables.complete(subgoal.table);
        if subgoal.is_doomed {
            tables.drop_table(subgoal.table);
        }
    }

    /// An exception has left the current subgoal. It and the newer ones may lack answers, so their tables go.
    pub fn abandon(&mut self, tables: &mut Tables) {
        self.release(tables, |schedule, tables, position| tables.discard(schedule.table(position)));
    }

    /// Takes the current subgoal and the newer ones off the stack, and has `close` deal with each open table.
    #[inline]
    fn release(&mut self, tables: &mut Tables, close: impl Fn(&Self, &mut Tables, Position)) {
        let Subgoal { parent, marks, .. } = self.subgoals[self.current as usize];
        for position in self.current..self.subgoals.len() as Position {
            let table = &tables[self.table(position)];
            self.held_bytes -= table.count as usize * (table.width as usize * size_of::<Cell>() + INDEX_BYTES);
            if matches!(table.state, State::Evaluating(_)) {
                close(self, tables, position);
            }
        }
        for consumer in self.consumers.drain(marks.consumers as usize..) {
            self.held_bytes -= consumer.continuation.bytes();
        }
        for condition in self.conditions.drain(marks.conditions as usize..) {
            self.held_bytes -= size_of_val(&condition.delays[..]);
        }
        self.queue.truncate(marks.queue as usize);
        self.negations.truncate(marks.negations as usize);
        self.subgoals.truncate(self.current as usize);
        self.current = parent;
    }

    /// Drops a table now, or else as soon as it is complete.
    pub fn abolish(&mut self, tables: &mut Tables, id: TableId) {
        match tables[id].state {
            State::Evaluating(position) => self.subgoals[position as usize].is_doomed = true,
            _ => tables.drop_table(id),
        }
    }
}

impl<C: Store> Store for Schedule<C> {
    fn bytes(&self) -> usize {
        let lists = size_of_val(&self.subgoals[..]) + size_of_val(&self.consumers[..]) + size_of_val(&self.queue[..]);
        lists + size_of_val(&self.conditions[..]) + self.held_bytes
    }

    fn show_cells(&self, visit: &mut dyn FnMut(&[Cell])) -> bool {
        self.continuations().all(|continuation| continuation.show_cells(visit))
    }
}
