//! What a built-in is, and how the machine runs one.

use super::dispatch::{FAIL, Ip};
use super::{ARGUMENTS, Machine, Task};
use crate::code::PredId;
use crate::term::{Cell, Result};
use rustc_hash::FxHashMap;

pub const MAX_BUILTIN_ARITY: usize = 12;

pub struct Builtin {
    pub name: &'static str,
    pub arity: usize,
    /// Such as `findall(?Template, :Goal, -List) is det`. A `:` marks an argument that gets the caller's module.
    pub signature: &'static str,
    pub doc: &'static str,
    pub body: Body,
}

#[derive(Clone, Copy)]
pub enum Body {
    /// Succeeds once or fails. Compiled code runs it without making a call.
    Inline(fn(&mut Machine) -> Result<bool>),
    Control(fn(&mut Machine) -> Result<Flow>),
    /// Clauses, which are read into the module `system` at first use.
    Prolog(&'static str),
    /// `call/N`.
    Call,
    /// A control construct, which `call/1` knows.
    Construct,
}

/// How a `Control` built-in goes on.
pub enum Flow {
    Succeed,
    Fail,
    /// The built-in stands for this goal, in the caller's module.
    Call(Cell),
    Task(Box<dyn Task>),
    /// The machine has already been set to run from here.
    Jump(Ip),
}

impl Flow {
    pub fn task(task: impl Task + 'static) -> Flow {
        Flow::Task(Box::new(task))
    }
}

impl From<bool> for Flow {
    fn from(succeeded: bool) -> Flow {
        if succeeded { Flow::Succeed } else { Flow::Fail }
    }
}

type HostBody = Box<dyn FnMut(&mut Machine) -> Result<Flow> + Send>;

/// A predicate that the host defined.
pub struct Host {
    pub signature: String,
    /// Taken out while it runs.
    pub body: Option<HostBody>,
}

pub struct Catalogue {
    /// The built-ins under the headings of the reference.
    pub topics: Vec<(&'static str, &'static [Builtin])>,
    pub builtins: Vec<&'static Builtin>,
    index: FxHashMap<(&'static str, usize), usize>,
}

impl Catalogue {
    pub fn new(topics: Vec<(&'static str, &'static [Builtin])>) -> Catalogue {
        let builtins: Vec<&Builtin> = topics.iter().flat_map(|&(_, builtins)| builtins).collect();
        let index = builtins.iter().enumerate().map(|(at, builtin)| ((builtin.name, builtin.arity), at)).collect();
        Catalogue { topics, builtins, index }
    }

    pub fn find(&self, name: &str, arity: usize) -> Option<usize> {
        let index: &FxHashMap<(&str, usize), usize> = &self.index;
        index.get(&(name, arity)).copied()
    }
}

impl Builtin {
    pub const fn new(signature: &'static str, doc: &'static str, body: Body) -> Builtin {
        let (bytes, mut end) = (signature.as_bytes(), 1);
        while end < bytes.len() && !matches!(bytes[end], b'(' | b' ') {
            end += 1;
        }
        let (mut arity, mut at) = (0, end);
        while at < bytes.len() {
            arity += matches!(bytes[at], b'(' | b',') as usize;
            at += 1;
        }
        Builtin { name: signature.split_at(end).0, arity, signature, doc, body }
    }

    /// The mode and name of each argument, such as `+Text`.
    pub fn parameters(&self) -> impl Iterator<Item = &'static str> {
        let list = self.signature[self.name.len()..].split_once('(').and_then(|(_, rest)| rest.rsplit_once(')'));
        list.into_iter().flat_map(|(list, _)| list.split(", "))
    }
}

impl Machine {
    /// Runs a built-in or a host predicate whose arguments are in the first registers.
    #[inline]
    pub(super) fn run_native(&mut self, pred: PredId, run: impl FnOnce(&mut Machine) -> Result<Flow>) -> Ip {
        let functor = self.db[pred].functor;
        self.module = self.db[pred].module;
        (0..functor.arity()).for_each(|at| self.x[ARGUMENTS + at] = self.heap.follow(self.x[at]));
        match run(self) {
            Ok(Flow::Succeed) => self.proceed(),
            Ok(Flow::Fail) => FAIL.ip(),
            Ok(Flow::Call(goal)) => self.call(goal, self.module),
            Ok(Flow::Task(task)) => self.start_task(task, Some(functor)),
            Ok(Flow::Jump(ip)) => ip,
            Err(fault) => self.raise(*fault, Some(functor)),
        }
    }

    pub(super) fn run_host(&mut self, index: usize) -> Result<Flow> {
        let Some(mut body) = self.hosts[index].body.take() else { return Ok(Flow::Fail) };
        let flow = body(self);
        self.hosts[index].body = Some(body);
        // Host code may have taken any time.
        self.poll().and(flow)
    }
}
