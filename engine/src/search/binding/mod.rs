//! The built-ins under `library(search)` and `library(game_search)`, which check the options and hand out the results.
//!
//! Each is a task that runs an algorithm as a coroutine, and answers its questions by calling the user's goals.

mod callback;
pub mod coroutine;
pub mod game_request;
mod hook_game;
mod options;
mod packed;
mod path_problem;
mod path_task;

use crate::builtins::arguments::option;
use crate::builtins::builtins;
use crate::code::MAX_ARITY;
use crate::machine::{Flow, Lookup};
use crate::term::fault::existence_error;
use crate::term::{Cell, Functor};

builtins! {
    // As `strip_module/3`, and each `name = Value` in a list becomes the `name(Value)` that the libraries look for.
    "$search_options(+Qualified, -Module, -Options)" det(m, qualified: Cell, module: Cell, options: Cell) {
        let (mut list, own) = m.heap.strip_module(qualified, m.module);
        if let Ok(items) = m.heap.items(list) {
            list = m.heap.list_of(items, |heap, item| {
                option(heap, item).map_or(item, |(name, value)| heap.compound(name, &[value]))
            });
        }
        Ok(m.heap.unify(module, own.into()) && m.heap.unify(options, list))
    }

    // Whether a closure with so many more arguments names a predicate, be it one that has yet to be autoloaded.
    "$search_can_call(+Qualified, +More)" det(m, qualified: Cell, more: usize) {
        let (closure, module) = m.heap.strip_module(qualified, m.module);
        let own = m.heap.callable(closure).filter(|own| own.arity().saturating_add(more) <= MAX_ARITY);
        let Some(own) = own else { return Ok(false) };
        let pred = m.pred(module, Functor::new(own.name(), own.arity() + more));
        Ok(!matches!(m.lookup(pred), Lookup::Unknown))
    }

    "$search(+Hooks, +Starts, +Options, -Result)" control(m, hooks: Cell, starts: Cell, options: Cell) {
        path_task::PathTask::new(m, hooks, starts, options).map(Flow::task)
    }

    "$game_search(+Question, +Game, +OnIteration, +Position, +Options, -Result)" control(m) {
        let game = m.argument(game_request::GAME);
        match m.heap.shape(game) {
            Some(("native", 1)) => {
                let name = m.heap.arg(game, 0);
                let start = m.heap.atom_text(name).and_then(|name| m.world.games.get(name)).cloned();
                start.ok_or_else(|| existence_error("native_game", name))?(m)
            }
            _ => hook_game::HookTask::new(m, game).map(Flow::task),
        }
    }
}
