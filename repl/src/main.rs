//! The tamm command.

fn main() -> std::process::ExitCode {
    tamm_cli::run(std::env::args_os().collect())
}
