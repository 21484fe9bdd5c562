//! The second pass: walks a clause's actions forwards, tracking where each variable is, and emits instructions.
//!
//! A variable starts in a register, if possible the one in which the next call wants it, and goes to a slot only when
//! a call or a choice point would lose it. So a frame is made late, and only on the paths that need one.

use super::Labels;
use super::ir::{Action, Clause, Value, Var, VarSet};
use super::registers::{Places, sequence};
use crate::code::{BACKTRACK, GoalNumber, Instr, Label, Operand, PredId, REGISTERS, Register, Test};
use crate::term::Functor;

/// Holds no variable: it takes what is never read, and breaks cycles of moves.
const SCRATCH: Register = REGISTERS - 1;

pub fn clause(clause: &Clause, labels: &mut Labels, code: &mut Vec<Instr>) {
    let (mut preferred, mut first_temporary) = (vec![None; clause.variables], clause.arity);
    let mut copies = Vec::new();
    let mut survey = |action: &Action| match action {
        Action::Call(_, args) => {
            first_temporary = first_temporary.max(args.len());
            for (register, arg) in args.iter().enumerate() {
                if let Value::Var(var) = *arg {
                    preferred[var].get_or_insert(register);
                }
            }
        }
        Action::Unify(Value::Var(to), Value::Var(from)) => copies.push((*to, *from)),
        _ => {}
    };
    clause.actions.iter().for_each(|action| action.each(&mut survey));
    copies.into_iter().for_each(|(to, from)| preferred[from] = preferred[from].or(preferred[to]));

    let start = code.len();
    let places = Places::at_entry(clause.arity, clause.variables);
    let mut generator = Generator {
        code,
        labels,
        places,
        preferred,
        first_temporary,
        entry_mark: clause.entry_mark(),
        frame_size: 0,
        unwoken: Unwoken::Nothing,
        goal: None,
    };
    generator.block(&clause.actions, &VarSet::default(), Position::LAST);
    let frame_size = generator.frame_size;
    for instr in &mut code[start..] {
        if let Instr::Allocate(size) = instr {
            *size = frame_size;
        }
    }
}

#[derive(Clone, Copy)]
struct Position {
    /// The clause ends with this block.
    is_last: bool,
    on_failure: Label,
}

impl Position {
    const LAST: Position = Position { is_last: true, on_failure: BACKTRACK };
}

/// What has happened since the last chance to run woken goals.
#[derive(Clone, Copy, PartialEq)]
enum Unwoken {
    Nothing,
    /// More unifications of the same goal may follow before the woken ones run.
    Bindings,
    /// Those of an earlier goal. Only terms may be built first.
    EarlierBindings,
    Effects,
}

struct Generator<'a> {
    code: &'a mut Vec<Instr>,
    labels: &'a mut Labels,
    places: Places,
    preferred: Vec<Option<Register>>,
    first_temporary: Register,
    entry_mark: Var,
    frame_size: usize,
    unwoken: Unwoken,
    goal: Option<GoalNumber>,
}

impl Generator<'_> {
    /// `after` is what is used after the block. Says whether control can reach its end.
    fn block(&mut self, actions: &[Action], after: &VarSet, position: Position) -> bool {
        let mut live = vec![after.clone()];
        for at in (0..actions.len()).rev() {
            live.push(live[live.len() - 1].with(&actions[at..=at]));
        }
        live.reverse();
        for (at, action) in actions.iter().enumerate() {
            match action {
                // The call itself runs them.
                Action::Call(..) => self.unwoken = Unwoken::Nothing,
                Action::Goal(_) => {}
                _ if self.may_precede_waking(action) => {}
                _ => self.wake_point(&live[at]),
            }
            let position = Position { is_last: position.is_last && at + 1 == actions.len(), ..position };
            if !self.action(action, &live[at], &live[at + 1], position) {
                return false;
            }
        }
        self.wake_point(after);
        if position.is_last {
            self.code.push(Instr::Proceed { has_frame: self.places.has_frame });
        }
        !position.is_last
    }

    fn may_precede_waking(&self, action: &Action) -> bool {
        let has_value = |value: Value| self.places.operand(value).is_some();
        let may_bind = match *action {
            Action::Compound(var, _, ref args) => has_value(Value::Var(var)) || args.contains(&Value::Var(var)),
            Action::Unify(a, b) => has_value(a) && has_value(b),
            Action::Literal(..) | Action::NextGoal => false,
            _ => return false,
        };
        self.unwoken == Unwoken::Bindings || self.unwoken == Unwoken::EarlierBindings && !may_bind
    }

    fn wake_point(&mut self, live: &VarSet) {
        if std::mem::replace(&mut self.unwoken, Unwoken::Nothing) != Unwoken::Nothing {
            self.code.push(Instr::WakePoint(self.places.live(live)));
        }
    }

    /// `before` is what is used from this action on, and `after` what is used after it.
    fn action(&mut self, action: &Action, before: &VarSet, after: &VarSet, position: Position) -> bool {
        let instr = match action {
            Action::Compound(var, functor, args) => self.compound(*var, *functor, args, before, after),
            Action::Literal(var, record) => Instr::Literal(self.define(*var, after), record.clone()),
            Action::Unify(a, b) => {
                self.unify(*a, *b, before, after);
                return true;
            }
            Action::Evaluate(var, function, args) => {
                let operands = args.iter().map(|&arg| self.value(arg, before)).collect();
                Instr::Evaluate(self.define(*var, after), *function, operands)
            }
            Action::Test(test, a, b) => {
                let (a, b) = (self.value(*a, before), self.value(*b, before));
                let live = matches!(test, Test::Unify | Test::NotUnifiable).then(|| self.places.live(after));
                Instr::Test(*test, a, b, position.on_failure, live)
            }
            Action::Builtin(builtin, args) => {
                self.unwoken = Unwoken::Effects;
                Instr::Builtin(*builtin, args.iter().map(|&arg| self.operand(arg, before)).collect())
            }
            Action::Call(pred, args) => return self.call(*pred, args, before, after, position.is_last),
            Action::NextGoal => {
                if self.unwoken == Unwoken::Bindings {
                    self.unwoken = Unwoken::EarlierBindings;
                }
                return true;
            }
            Action::Goal(number) => {
                self.goal = Some(*number);
                return true;
            }
            Action::Mark(var) if !after.contains(*var) => return true,
            Action::Mark(var) => Instr::Mark(self.define(*var, after)),
            Action::Cut(mark) => {
                self.unwoken = Unwoken::Effects;
                let at_entry = *mark == self.entry_mark && self.places.knows_entry;
                Instr::Cut(self.places.operand(Value::Var(*mark)).filter(|_| !at_entry))
            }
            Action::SoftCut(mark) => Instr::SoftCut(self.value(Value::Var(*mark), before)),
            Action::Fail => {
                self.code.push(Instr::Fail);
                return false;
            }
            Action::If(..) | Action::Or(..) => return self.branches(action, after, position.is_last),
        };
        let may_raise =
            matches!(instr, Instr::Evaluate(..) | Instr::Test(Test::Arithmetic(_), ..) | Instr::Builtin(..));
        self.code.push(instr);
        self.code.extend(self.goal.filter(|_| may_raise).map(Instr::OfGoal));
        true
    }

    /// Gives a variable a register that nothing in `live` is in.
    fn define(&mut self, var: Var, live: &VarSet) -> Register {
        let register = self.places.free_register(live, self.preferred[var], self.first_temporary);
        self.places.of[var].register = Some(register);
        register
    }

    /// An operand for an instruction that can make a variable by itself.
    fn operand(&mut self, value: Value, live: &VarSet) -> Operand {
        match (self.places.operand(value), value) {
            (Some(operand), _) => operand,
            (None, Value::Var(var)) => Operand::NewX(self.define(var, live)),
            (None, Value::Const(cell)) => Operand::Const(cell),
        }
    }

    /// An operand for an instruction that cannot.
    fn value(&mut self, value: Value, live: &VarSet) -> Operand {
        match self.operand(value, live) {
            Operand::NewX(register) => {
                self.moves(vec![(register, Operand::NewX(register))]);
                Operand::X(register)
            }
            operand => operand,
        }
    }

    fn moves(&mut self, mut moves: Vec<(Register, Operand)>) {
        match self.code.last_mut() {
            Some(Instr::Move(earlier)) => earlier.append(&mut moves),
            _ if moves.is_empty() => {}
            _ => self.code.push(Instr::Move(moves)),
        }
    }

    fn compound(&mut self, var: Var, functor: Functor, args: &[Value], before: &VarSet, after: &VarSet) -> Instr {
        if args.contains(&Value::Var(var)) {
            self.value(Value::Var(var), before);
        }
        let subject = self.places.operand(Value::Var(var));
        // The subject is read first, so an argument may take its register.
        let mut live = after.clone();
        live.add_values(args);
        let operands = args.iter().map(|&arg| self.operand(arg, &live)).collect();
        match subject {
            Some(subject) => {
                self.unwoken = Unwoken::Bindings;
                Instr::Match(subject, functor, operands)
            }
            // One instruction reads two arguments before it writes the result.
            None => Instr::Build(self.define(var, if args.len() <= 2 { after } else { &live }), functor, operands),
        }
    }

    fn unify(&mut self, a: Value, b: Value, before: &VarSet, after: &VarSet) {
        let fresh =
            |value| if let Value::Var(var) = value { (!self.places.has_value(var)).then_some(var) } else { None };
        let Some((var, other)) = fresh(a).map(|var| (var, b)).or(fresh(b).map(|var| (var, a))) else {
            self.unwoken = Unwoken::Bindings;
            let instr = Instr::Unify(self.value(a, before), self.value(b, before));
            return self.code.push(instr);
        };
        match (self.value(other, before), other) {
            _ if !after.contains(var) => {}
            (Operand::X(register), Value::Var(other)) if !after.contains(other) => {
                self.places.of[var].register = Some(register)
            }
            (operand, _) => {
                let register = self.define(var, after);
                self.moves(vec![(register, operand)]);
            }
        }
    }

    /// Makes sure of a frame, and puts in it each of the variables that has a value.
    fn save(&mut self, live: &VarSet) {
        if !std::mem::replace(&mut self.places.has_frame, true) {
            self.code.push(Instr::Allocate(0));
        }
        for var in live.iter() {
            let place = self.places.of[var];
            if let (Some(register), None) = (place.register, place.slot) {
                let slot = self.places.take_slot(var);
                match self.code.last_mut() {
                    Some(Instr::Save(first, registers)) if *first + registers.len() == slot => registers.push(register),
                    _ => self.code.push(Instr::Save(slot, vec![register])),
                }
            }
        }
        if live.contains(self.entry_mark) && self.places.knows_entry && !self.places.has_value(self.entry_mark) {
            self.code.push(Instr::SaveEntryMark(self.places.take_slot(self.entry_mark)));
        }
        self.frame_size = self.frame_size.max(self.places.next_slot);
    }

    fn call(&mut self, pred: PredId, args: &[Value], before: &VarSet, after: &VarSet, is_last: bool) -> bool {
        for (at, &arg) in args.iter().enumerate() {
            if args[..at].contains(&arg) {
                self.value(arg, before);
            }
        }
        if !is_last {
            self.save(after);
        }
        let mut source = |(register, &arg): (Register, &Value)| match (self.places.operand(arg), arg) {
            (Some(operand), _) => (register, operand),
            (None, Value::Var(var)) if after.contains(var) => (register, Operand::NewY(self.places.take_slot(var))),
            (None, _) => (register, Operand::NewX(register)),
        };
        let moves = sequence(args.iter().enumerate().map(&mut source).collect(), SCRATCH);
        self.moves(moves);
        self.frame_size = self.frame_size.max(self.places.next_slot);
        self.code.push(match is_last {
            true => Instr::Execute { pred, has_frame: self.places.has_frame },
            false => Instr::Call(pred, self.places.slots(after)),
        });
        self.code.extend(self.goal.map(Instr::OfGoal));
        self.places.forget_registers();
        !is_last
    }

    /// An `If` or an `Or`. Branches that end the clause go their own ways; others must agree on places to join.
    fn branches(&mut self, action: &Action, after: &VarSet, is_last: bool) -> bool {
        let joins_in_frame = !is_last && action.suspends();
        // A variable that is first met after the join needs no place yet.
        let (inside, mut shared) = (VarSet::default().with(std::slice::from_ref(action)), VarSet::default());
        for var in
            after.iter().filter(|&var| var == self.entry_mark || self.places.has_value(var) || inside.contains(var))
        {
            shared.insert(var);
        }
        if joins_in_frame {
            self.save(&shared);
            for var in shared.iter() {
                let place = &mut self.places.of[var];
                if place.slot.or(place.promised_slot).is_none() {
                    place.promised_slot = Some(self.places.next_slot);
                    self.places.next_slot += 1;
                }
            }
        }
        let (other, join) = (self.labels.fresh(), self.labels.fresh());
        let (first, second, mut second_places, entrance) = match action {
            Action::If(tests, then, otherwise) => {
                let places = self.places.clone();
                self.block(tests, &after.with(then).with(otherwise), Position { is_last: false, on_failure: other });
                (then, otherwise, places, Instr::Label(other))
            }
            Action::Or(first, second) => {
                let live = after.with(second);
                self.save(&live);
                self.code.push(Instr::Choice(other));
                let mut places = self.places.clone();
                places.forget_registers();
                let (slots, is_negation) = (self.places.slots(&live), matches!(first.last(), Some(Action::Fail)));
                (first, second, places, Instr::Alternative { label: other, slots, is_negation })
            }
            _ => return true,
        };
        let position = Position { is_last, on_failure: BACKTRACK };
        let mut joined = None;
        if self.block(first, after, position) {
            joined = Some(self.arrive(&shared, joins_in_frame, None));
            self.code.push(Instr::Jump(join));
        }
        self.code.push(entrance);
        std::mem::swap(&mut self.places, &mut second_places);
        if self.block(second, after, position) {
            joined = Some(self.arrive(&shared, joins_in_frame, joined));
        }
        let Some(places) = joined else { return false };
        self.code.push(Instr::Label(join));
        self.places = places;
        true
    }

    /// Brings the live variables to their slots, or to the registers in which the other branch left them.
    fn arrive(&mut self, live: &VarSet, in_frame: bool, other: Option<Places>) -> Places {
        for var in live.iter() {
            if var != self.entry_mark {
                self.value(Value::Var(var), live);
            }
        }
        if in_frame {
            self.save(live);
            self.places.forget_registers();
            self.places.next_slot = self.places.next_slot.max(other.map_or(0, |other| other.next_slot));
        } else if let Some(other) = other {
            let moves =
                live.iter().filter_map(|var| Some((other.of[var].register?, self.places.operand(Value::Var(var))?)));
            self.moves(sequence(moves.collect(), SCRATCH));
            return other;
        }
        self.places.clone()
    }
}
