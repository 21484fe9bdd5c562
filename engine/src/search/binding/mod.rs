//! The built-ins under `library(search)` and `library(game_search)`, which check the options and hand out the results.
//!
//! Each is a task that runs an algorithm as a coroutine, and answers its questions by calling the user's goals.

mod callback;
mod coroutine;
mod game_request;
mod hook_game;
mod host_game;
mod options;
mod packing;
mod path_problem;
mod path_task;
mod store;
mod stored;

use crate::builtins::builtins;
use crate::machine::Flow;
use crate::term::Cell;

builtins! {
    "$search(+Hooks, +Starts, +Options, -Result)" control(m, hooks: Cell, starts: Cell, options: Cell) {
        path_task::PathTask::new(m, hooks, starts, options).map(Flow::task)
    }

    "$game_search(+Question, +Game, +OnIteration, +Position, +Options, -Result)" control(m) {
        let game = m.argument(game_request::GAME);
        match m.shape(game) {
            Some(("native", 1)) => host_game::start(m, m.arg(game, 0)),
            _ => hook_game::HookTask::new(m, game).map(Flow::task),
        }
    }
}
