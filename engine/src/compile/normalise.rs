//! The first pass: flattens a clause's terms and expressions, and opens up the control constructs and the built-ins
//! that need no call.

use super::Program;
use super::ir::{Action, Clause, Value, Var, VarSet};
use crate::code::{BodyGoal, Evaluable, MAX_ARITY, Orders, Test, goals_of};
use crate::term::{Atom, Cell, Functor, Heap, Tag, Types, atoms};
use rustc_hash::FxHashMap;

/// A ground term with more nodes is copied as a block, not built cell by cell.
const MAX_FLATTENED_GROUND: usize = 12;
/// The passes recurse on the nesting of goals. This much of it fits in 1 MB of stack, also without optimisation.
const MAX_GOAL_DEPTH: usize = 100;

/// `roots` are the arguments and then the body. `None` if its goals are nested too deep.
pub fn clause(program: &mut dyn Program, module: Atom, roots: &[Cell], places_goals: bool) -> Option<Clause> {
    let arity = roots.len() - 1;
    let goals = if places_goals { goals_of(program.heap(), roots[arity]) } else { Vec::new() };
    let mut pass = Normaliser {
        program,
        numbers: FxHashMap::default(),
        variables: arity + 1,
        seen: VarSet::default(),
        actions: Vec::new(),
        goals,
        goals_passed: 0,
        depth: 0,
        is_too_deep: false,
    };
    for (at, &arg) in roots[..arity].iter().enumerate() {
        pass.seen.insert(at);
        if arg.is_var() {
            pass.numbers.entry(arg).or_insert(at);
        }
    }
    for (at, &arg) in roots[..arity].iter().enumerate() {
        pass.take_apart(at, arg);
    }
    pass.goal(roots[arity], Scope { module, cut: arity });
    (!pass.is_too_deep).then_some(Clause { arity, variables: pass.variables, actions: pass.actions })
}

#[derive(Clone, Copy)]
struct Scope {
    module: Atom,
    cut: Var,
}

struct Normaliser<'a> {
    program: &'a mut dyn Program,
    numbers: FxHashMap<Cell, Var>,
    variables: usize,
    /// The variables that may have a value by now.
    seen: VarSet,
    actions: Vec<Action>,
    goals: Vec<BodyGoal>,
    goals_passed: usize,
    depth: usize,
    is_too_deep: bool,
}

fn test_named(name: &str) -> Option<Test> {
    Some(match name {
        "<" => Test::Arithmetic(Orders::LESS),
        ">" => Test::Arithmetic(Orders::GREATER),
        "=<" => Test::Arithmetic(Orders::AT_MOST),
        ">=" => Test::Arithmetic(Orders::AT_LEAST),
        "=:=" => Test::Arithmetic(Orders::EQUAL),
        "=\\=" => Test::Arithmetic(Orders::UNEQUAL),
        "@<" => Test::Standard(Orders::LESS),
        "@>" => Test::Standard(Orders::GREATER),
        "@=<" => Test::Standard(Orders::AT_MOST),
        "@>=" => Test::Standard(Orders::AT_LEAST),
        "==" => Test::Standard(Orders::EQUAL),
        "\\==" => Test::Standard(Orders::UNEQUAL),
        "\\=" => Test::NotUnifiable,
        _ => Test::Type(Types::named(name)?),
    })
}

impl Normaliser<'_> {
    fn heap(&mut self) -> &mut Heap {
        self.program.heap()
    }

    fn args(&mut self, term: Cell) -> Vec<Cell> {
        let heap = self.heap();
        heap.args(term).iter().map(|&arg| heap.follow(arg)).collect()
    }

    fn temporary(&mut self) -> Var {
        self.variables += 1;
        self.variables - 1
    }

    fn var(&mut self, cell: Cell) -> Var {
        let var = self.numbers.get(&cell).copied().unwrap_or_else(|| self.temporary());
        self.numbers.insert(cell, var);
        self.seen.insert(var);
        var
    }

    fn is_fresh(&self, term: Cell) -> bool {
        term.is_var() && self.numbers.get(&term).is_none_or(|&var| !self.seen.contains(var))
    }

    /// A variable or a constant as it stands.
    fn simple(&mut self, term: Cell) -> Option<Value> {
        if term.is_var() { Some(Value::Var(self.var(term))) } else { term.is_immediate().then_some(Value::Const(term)) }
    }

    /// The functor of a term that is to be flattened.
    fn flattened(&mut self, term: Cell) -> Option<Functor> {
        let heap = self.heap();
        heap.functor(term).filter(|_| heap.is_smaller_than(term, MAX_FLATTENED_GROUND) || !heap.is_ground(term))
    }

    /// Builds a term from the inside out.
    fn build(&mut self, term: Cell) -> Value {
        self.simple(term).unwrap_or_else(|| {
            let var = self.temporary();
            let action = match self.flattened(term) {
                Some(functor) => Action::Compound(var, functor, self.build_args(term)),
                None => Action::Literal(var, self.heap().record(term)),
            };
            self.actions.push(action);
            Value::Var(var)
        })
    }

    fn build_args(&mut self, term: Cell) -> Vec<Value> {
        // From the right, a list needs one register however long it is.
        let mut values: Vec<Value> = self.args(term).into_iter().rev().map(|arg| self.build(arg)).collect();
        values.reverse();
        values
    }

    /// Matches a variable against a term from the outside in.
    fn take_apart(&mut self, var: Var, term: Cell) {
        let Some(functor) = self.flattened(term) else {
            let value = self.build(term);
            return self.unify_values(Value::Var(var), value);
        };
        let mut nested = Vec::new();
        let mut values = Vec::new();
        for arg in self.args(term) {
            // An instruction cannot both make a variable and match against it.
            let repeats = self.numbers.get(&arg).is_some_and(|&known| values.contains(&Value::Var(known)));
            values.push(self.simple(arg).filter(|_| !repeats).unwrap_or_else(|| {
                nested.push((self.temporary(), arg));
                Value::Var(self.variables - 1)
            }));
        }
        self.actions.push(Action::Compound(var, functor, values));
        nested.into_iter().for_each(|(var, arg)| self.take_apart(var, arg));
    }

    fn unify_values(&mut self, a: Value, b: Value) {
        if a != b {
            self.actions.push(Action::Unify(a, b));
        }
    }

    fn unify(&mut self, a: Cell, b: Cell) {
        let (a, b) = if a.is_var() { (a, b) } else { (b, a) };
        if a.is_var() && !self.is_fresh(a) {
            let var = self.var(a);
            self.take_apart(var, b);
        } else {
            let (b, a) = (self.build(b), self.build(a));
            self.unify_values(a, b);
        }
    }

    /// An operand for arithmetic. What cannot be opened up is built, and evaluated when the code runs.
    fn expression(&mut self, term: Cell) -> Value {
        match self.heap().functor(term) {
            Some(functor)
                if (1..=2).contains(&functor.arity())
                    && let Some(function) = self.program.evaluable(functor) =>
            {
                let operands = self.args(term).into_iter().map(|arg| self.expression(arg)).collect();
                self.evaluate(function, operands)
            }
            _ => self.build(term),
        }
    }

    fn evaluate(&mut self, function: Evaluable, operands: Vec<Value>) -> Value {
        let result = self.temporary();
        self.actions.push(Action::Evaluate(result, function, operands));
        Value::Var(result)
    }

    fn value_of(&mut self, term: Cell) -> Value {
        let value = self.expression(term);
        match self.actions.last() {
            Some(Action::Evaluate(result, ..)) if value == Value::Var(*result) => value,
            _ if term.is(Tag::Int) => value,
            _ => {
                let identity = self.program.evaluable(Functor::new(atoms::PLUS, 1)).expect("+/1 is evaluable");
                self.evaluate(identity, vec![value])
            }
        }
    }

    fn test(&mut self, test: Test, goal: Cell) {
        self.place(goal);
        let args = self.args(goal);
        let mut operand =
            |arg| if matches!(test, Test::Arithmetic(_)) { self.expression(arg) } else { self.build(arg) };
        let first = operand(args[0]);
        let second = args.get(1).map_or(Value::Const(Cell::NIL), |&arg| operand(arg));
        self.actions.push(Action::Test(test, first, second));
    }

    /// The name of the built-in that a goal calls.
    fn builtin(&mut self, goal: Cell, module: Atom) -> Option<&'static str> {
        let functor = self.heap().callable(goal).filter(|functor| functor.arity() <= MAX_ARITY)?;
        self.program.callee(module, functor).builtin
    }

    /// Says which goal the next actions are for. A condition may be gone through twice, so it may be an earlier one.
    fn place(&mut self, goal: Cell) {
        let (passed, coming) = self.goals.split_at(self.goals_passed);
        if let Some(found) = coming.iter().chain(passed).find(|known| known.written == goal) {
            self.goals_passed = found.number.into();
            self.actions.push(Action::Goal(found.number));
        }
    }

    fn goal(&mut self, goal: Cell, scope: Scope) {
        self.is_too_deep |= self.depth == MAX_GOAL_DEPTH;
        if !self.is_too_deep {
            self.depth += 1;
            self.open_up(goal, scope);
            self.depth -= 1;
        }
    }

    fn open_up(&mut self, goal: Cell, scope: Scope) {
        let (goal, module) = self.heap().strip_module(goal, scope.module);
        let scope = Scope { module, ..scope };
        let args = self.args(goal);
        let is_body = |pass: &mut Self, at: usize| pass.heap().is_body(args[at]);
        if matches!(self.actions.last(), Some(Action::Compound(..) | Action::Literal(..) | Action::Unify(..))) {
            self.actions.push(Action::NextGoal);
        }
        match (self.builtin(goal, module).unwrap_or(""), args.as_slice()) {
            ("true", []) => {}
            ("fail" | "false", []) => self.actions.push(Action::Fail),
            ("!", []) => self.actions.push(Action::Cut(scope.cut)),
            (",", &[first, second]) => {
                self.goal(first, scope);
                self.goal(second, scope);
            }
            (";" | "|", &[first, second]) => self.disjunction(first, second, scope),
            ("->" | "*->", [_, _]) => self.disjunction(goal, atoms::FAIL.into(), scope),
            ("\\+" | "not", &[inner]) if is_body(self, 0) => {
                self.if_then_else(inner, atoms::FAIL.into(), Cell::TRUE, scope)
            }
            ("once", &[inner]) if is_body(self, 0) => {
                let mark = self.opaque(inner, module);
                self.actions.push(Action::Cut(mark));
            }
            ("ignore", &[inner]) if is_body(self, 0) => self.if_then_else(inner, Cell::TRUE, Cell::TRUE, scope),
            ("forall", &[condition, action]) if is_body(self, 0) && is_body(self, 1) => {
                let exception = self.heap().compound(atoms::NOT_PROVABLE, &[action]);
                let exception = self.heap().compound(atoms::COMMA, &[condition, exception]);
                self.if_then_else(exception, atoms::FAIL.into(), Cell::TRUE, scope);
            }
            ("findall", &[template, inner, list, ref tail @ ..]) if is_body(self, 1) => {
                self.place(goal);
                self.findall(template, inner, [list, tail.first().copied().unwrap_or(Cell::NIL)], module);
            }
            ("=", &[a, b]) => self.unify(a, b),
            ("is", &[result, expression]) => {
                self.place(goal);
                let (value, result) = (self.value_of(expression), self.build(result));
                self.unify_values(result, value);
            }
            (name, _) if let Some(test) = test_named(name) => self.test(test, goal),
            _ => {
                self.place(goal);
                if let Some(rewritten) = self.rewritten(goal, module) {
                    return self.goal(rewritten, scope);
                }
                let functor = self.heap().callable(goal);
                match functor.filter(|&functor| functor != Functor::COLON && functor.arity() <= MAX_ARITY) {
                    Some(functor) => self.call(module, functor, &args),
                    None => self.call(module, Functor::new(atoms::CALL, 1), &[goal]),
                }
            }
        }
    }

    fn rewritten(&mut self, goal: Cell, module: Atom) -> Option<Cell> {
        let functor = self.heap().functor(goal).filter(|functor| functor.arity() <= MAX_ARITY)?;
        let pred = self.program.callee(module, functor).pred;
        let rewrite = self.program.rewriter(pred)?;
        let mut fresh = self.heap().variables(goal);
        fresh.retain(|&var| self.is_fresh(var));
        rewrite(self.heap(), goal, &|var| fresh.contains(&var))
    }

    fn call(&mut self, module: Atom, functor: Functor, args: &[Cell]) {
        let callee = self.program.callee(module, functor);
        let values = args.iter().map(|&arg| self.build(arg)).collect();
        self.actions.push(match callee.inline {
            Some(builtin) => Action::Builtin(builtin, values),
            None => Action::Call(callee.pred, values),
        });
    }

    /// A goal whose cuts are local. Returns the mark that they cut to.
    fn opaque(&mut self, goal: Cell, module: Atom) -> Var {
        let cut = self.temporary();
        self.actions.push(Action::Mark(cut));
        self.goal(goal, Scope { module, cut });
        cut
    }

    fn block(&mut self, fill: impl FnOnce(&mut Self)) -> Vec<Action> {
        let outer = std::mem::take(&mut self.actions);
        fill(self);
        std::mem::replace(&mut self.actions, outer)
    }

    /// The second of two branches, which starts from the variables seen `before` the first.
    fn other_branch(&mut self, before: VarSet, fill: impl FnOnce(&mut Self)) -> Vec<Action> {
        let after_first = std::mem::replace(&mut self.seen, before);
        let actions = self.block(fill);
        after_first.iter().for_each(|var| _ = self.seen.insert(var));
        actions
    }

    fn or(&mut self, first: impl FnOnce(&mut Self), second: impl FnOnce(&mut Self)) {
        let before = self.seen.clone();
        let action = Action::Or(self.block(first), self.other_branch(before, second));
        self.actions.push(action);
    }

    fn disjunction(&mut self, first: Cell, second: Cell, scope: Scope) {
        if let Some((condition, then)) = self.heap().split(first, Functor::IF) {
            return self.if_then_else(condition, then, second, scope);
        }
        let soft = self.heap().split(first, Functor::SOFT_IF);
        let first_branch = |pass: &mut Self| match soft {
            Some((condition, then)) => {
                let mark = pass.opaque(condition, scope.module);
                pass.actions.push(Action::SoftCut(mark));
                pass.goal(then, scope);
            }
            None => pass.goal(first, scope),
        };
        self.or(first_branch, |pass| pass.goal(second, scope));
    }

    fn if_then_else(&mut self, condition: Cell, then: Cell, otherwise: Cell, scope: Scope) {
        let before = self.seen.clone();
        let mut is_test = false;
        let tests = self.block(|pass| is_test = pass.condition(condition, scope.module));
        let binds = |action: &Action| matches!(action, Action::Test(Test::Unify, ..));
        if is_test && !tests.iter().rev().skip(1).any(binds) {
            let then = self.block(|pass| pass.goal(then, scope));
            let otherwise = self.other_branch(before, |pass| pass.goal(otherwise, scope));
            return self.actions.push(Action::If(tests, then, otherwise));
        }
        self.seen = before;
        let mark = self.temporary();
        self.actions.push(Action::Mark(mark));
        let first_branch = |pass: &mut Self| {
            pass.opaque(condition, scope.module);
            pass.actions.push(Action::Cut(mark));
            pass.goal(then, scope);
        };
        self.or(first_branch, |pass| pass.goal(otherwise, scope));
    }

    /// Writes a condition as tests, or says that it is more than that.
    fn condition(&mut self, goal: Cell, module: Atom) -> bool {
        let args = self.args(goal);
        match (self.builtin(goal, module).unwrap_or(""), args.as_slice()) {
            ("true", []) => {}
            (",", &[first, second]) => return self.condition(first, module) && self.condition(second, module),
            (name @ ("=" | "is"), &[left, right]) => {
                self.place(goal);
                let value = if name == "is" { self.value_of(right) } else { self.build(right) };
                let (is_fresh, left) = (self.is_fresh(left), self.build(left));
                self.actions.push(if is_fresh {
                    Action::Unify(left, value)
                } else {
                    Action::Test(Test::Unify, left, value)
                });
            }
            ("\\+" | "not", &[inner]) => {
                let name = self.builtin(inner, module).unwrap_or("");
                let test = if name == "=" { Some(Test::Unify) } else { test_named(name) };
                let Some(test) = test.and_then(Test::negated) else { return false };
                self.test(test, inner);
            }
            (name, _) if let Some(test) = test_named(name) => self.test(test, goal),
            _ => return false,
        }
        true
    }

    /// A failure-driven loop that drops each answer into a bag.
    fn findall(&mut self, template: Cell, goal: Cell, result: [Cell; 2], module: Atom) {
        let bag = |pass: &mut Self, name: &str, args: &[Cell]| {
            let functor = Functor::new(pass.heap().atoms.intern(name), args.len());
            pass.call(atoms::SYSTEM, functor, args);
        };
        bag(self, "$bag_open", &[]);
        let collect = |pass: &mut Self| {
            pass.opaque(goal, module);
            bag(pass, "$bag_add", &[template]);
            pass.actions.push(Action::Fail);
        };
        self.or(collect, |pass| bag(pass, "$bag_close", &result));
    }
}
