//! The `tamm` command.

use std::process::ExitCode;
use tamm::{Engine, Error};

fn main() -> ExitCode {
    let builder = Engine::builder().input(std::io::stdin()).output(std::io::stdout()).errors(std::io::stderr());
    let mut engine = builder.allow_all_files().allow_environment().build();
    let (mut args, mut goals) = (std::env::args().skip(1), Vec::new());
    while let Some(arg) = args.next() {
        match arg.as_str() {
            "-g" | "-t" => goals.extend(args.next()),
            "-q" => {}
            file => goals.insert(0, format!("consult({})", tamm::Term::atom(file))),
        }
    }
    for goal in goals {
        match engine.once(&goal) {
            Ok(Some(_)) => {}
            Ok(None) => return ExitCode::from(1),
            Err(Error::Halted(status)) => return ExitCode::from(status as u8),
            Err(error) => {
                eprintln!("{error}");
                return ExitCode::from(2);
            }
        }
    }
    ExitCode::SUCCESS
}
