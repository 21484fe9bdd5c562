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

use crate::builtins::builtins;
use crate::machine::Flow;
use crate::term::Cell;
use crate::term::fault::existence_error;

builtins! {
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
