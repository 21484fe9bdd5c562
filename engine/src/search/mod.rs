//! Native search. `paths` and `games` hold the algorithms, which know nothing of Prolog; `binding` runs them as
//! built-ins.

mod allowance;
mod binding;
mod dot;
mod games;
mod native_game;
mod number;
mod paths;
#[cfg(test)]
mod testing;

pub use binding::BUILTINS;
pub use native_game::Game;
