//! Tables and their evaluation, by SLG resolution with local scheduling. Nothing here runs a goal: the machine's core
//! does that, and asks the [`Schedule`] what comes next.

mod agenda;
mod draft;
mod modes;
mod residual;
mod schedule;
mod tables;
mod terms;
mod transfer;
mod well_founded;

pub use modes::{Mode, Tabling};
pub use residual::Delay;
pub use schedule::{ConsumerId, Demand, Offer, Position, Schedule};
pub use tables::{State, TableId, Tables};
pub use transfer::{Row, Unstorable};
pub use well_founded::Truth;
