//! The tamm command.
fn main() {}
