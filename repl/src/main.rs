//! The tamm command.

fn main() {
    // An `ExitCode` has eight bits, and on Windows `halt/1` has more.
    std::process::exit(tamm_cli::run(std::env::args_os().collect()))
}
