//! Instructions as text, for whoever works on the compiler.

use super::{Instr, Operand, Probe};
use crate::term::{Atoms, Cell, Functor};

/// A numbered line for each instruction.
pub fn listing(code: &[Instr], atoms: &Atoms) -> String {
    code.iter().enumerate().map(|(at, instr)| format!("{at:4}  {}\n", Printer(atoms).instr(instr))).collect()
}

struct Printer<'a>(&'a Atoms);

fn joined<T>(items: &[T], show: impl Fn(&T) -> String) -> String {
    items.iter().map(show).collect::<Vec<_>>().join(", ")
}

impl Printer<'_> {
    fn name(&self, functor: Functor) -> &str {
        self.0.text(functor.name())
    }

    /// A constant, or the key of a switch.
    fn cell(&self, cell: Cell) -> String {
        match (cell.as_int(), cell.as_atom()) {
            (Some(value), _) => value.to_string(),
            (_, Some(atom)) => self.0.text(atom).into(),
            _ if cell.is_box_header() => "box".into(),
            _ => format!("{}/{}", self.name(Functor(cell)), Functor(cell).arity()),
        }
    }

    fn operand(&self, operand: &Operand) -> String {
        match *operand {
            Operand::X(register) => format!("x{register}"),
            Operand::Y(slot) => format!("y{slot}"),
            Operand::Const(cell) => self.cell(cell),
            Operand::NewX(register) => format!("new x{register}"),
            Operand::NewY(slot) => format!("new y{slot}"),
        }
    }

    fn applied(&self, functor: Functor, args: &[Operand]) -> String {
        format!("{}({})", self.name(functor), joined(args, |arg| self.operand(arg)))
    }

    fn probe(&self, probe: Probe) -> String {
        match probe {
            Probe::Argument(register) => format!("x{register}"),
            Probe::Inside(register, _, at) => format!("x{register}.{at}"),
            Probe::Const(cell) => self.cell(cell),
        }
    }

    fn instr(&self, instr: &Instr) -> String {
        let operand = |operand| self.operand(operand);
        match instr {
            Instr::Match(subject, functor, args) => {
                format!("Match {} = {}", operand(subject), self.applied(*functor, args))
            }
            Instr::Build(to, functor, args) => format!("Build x{to} := {}", self.applied(*functor, args)),
            Instr::Literal(to, record) => format!("Literal x{to} := {} cells", record.cells().len()),
            Instr::Unify(a, b) => format!("Unify {} = {}", operand(a), operand(b)),
            Instr::Move(moves) => {
                format!("Move {}", joined(moves, |(to, from)| format!("x{to} := {}", self.operand(from))))
            }
            Instr::Evaluate(to, function, args) => {
                format!("Evaluate x{to} := {}", self.applied(function.functor, args))
            }
            Instr::Test(test, a, b, otherwise, _) => {
                format!("Test {test:?} {}, {} else {otherwise}", operand(a), operand(b))
            }
            Instr::Builtin(builtin, args) => format!("Builtin {}", self.applied(builtin.functor, args)),
            Instr::Interpret(record) => format!("Interpret {} cells", record.cells().len()),
            Instr::Switch { on, cases, unbound, other } => {
                let cases = joined(cases, |&(key, label)| format!("{} to {label}", self.cell(key)));
                format!("Switch {}: {cases}, unbound to {unbound}, else {other}", self.probe(*on))
            }
            Instr::Order(a, b, targets) => format!("Order {}, {} to {targets:?}", self.probe(*a), self.probe(*b)),
            // The rest hold only numbers.
            other => format!("{other:?}"),
        }
    }
}
