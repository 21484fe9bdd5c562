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
use crate::machine::Flow;
use crate::term::Cell;
use crate::term::fault::existence_error;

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
