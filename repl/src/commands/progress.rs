//! The bar that counts games.

use indicatif::{ProgressBar, ProgressFinish, ProgressStyle};

/// It shows only on a terminal, and goes when it is dropped.
pub fn games_bar() -> ProgressBar {
    let style = ProgressStyle::with_template("{wide_bar} {pos}/{len} games, {eta} left");
    ProgressBar::no_length().with_style(style.expect("the template is valid")).with_finish(ProgressFinish::AndClear)
}
