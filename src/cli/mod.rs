//! The command line: one file for each verb, and the flags and the batch loop that they share.

mod batch;
mod batch_writer;
mod bulk_runner;
mod certify;
mod check;
mod chromatic;
mod clashes;
mod compare;
mod cores;
mod count;
mod cover;
mod crosscheck;
mod cube_progress;
mod decode;
mod destination;
mod draw;
mod encode;
mod exit;
mod explain;
mod flags;
mod generate;
mod inspect;
mod job;
mod job_loop;
mod job_runner;
mod log;
mod manual;
mod own_program;
mod progress;
mod solve;
mod terminal;
mod unique;
mod verify;
mod worker;
mod writable;

use std::ffi::OsString;
use std::io::{self, Write};
use std::process::ExitCode;
use std::sync::LazyLock;
use std::time::Duration;

use clap::{CommandFactory, Parser, Subcommand};
use itertools::Itertools;

use self::exit::{Exit, Fatal, print_error};
use crate::budget::Cancel;
use crate::exec::{WORKER_VERB, WorkerProgram};
use crate::task;

/// How long the program has after Ctrl-C to print what it knows. Only a blocked read or write
/// takes that long.
const GRACE: Duration = Duration::from_secs(2);

/// Graph coloring and Sudoku by native search, SAT and exact cover, cross-checked
#[derive(Parser)]
#[command(name = "trichrome", version, long_version = long_version(), max_term_width = 100, after_help = exit::HELP)]
struct CommandLine {
    #[command(subcommand)]
    verb: Verb,

    /// Say on standard error what is tried and why; twice for more
    #[arg(short, long, global = true, action = clap::ArgAction::Count, display_order = 100)]
    verbose: u8,
}

#[derive(Subcommand)]
enum Verb {
    Solve(solve::SolveVerb),
    Crosscheck(crosscheck::CrosscheckVerb),
    Count(count::CountVerb),
    Unique(unique::UniqueVerb),
    Chromatic(chromatic::ChromaticVerb),
    Clashes(clashes::ClashesVerb),
    Cover(cover::CoverVerb),
    Inspect(inspect::InspectVerb),
    Check(check::CheckVerb),
    Explain(explain::ExplainVerb),
    Encode(encode::EncodeVerb),
    Decode(decode::DecodeVerb),
    Verify(verify::VerifyVerb),
    Compare(Box<compare::CompareVerb>),
    #[command(subcommand)]
    Generate(generate::GenerateVerb),
    Draw(draw::DrawVerb),
    Completions(manual::Completions),
    Man(manual::Manual),
}

/// The version, and which kernels of the vector engine this processor can run.
fn long_version() -> &'static str {
    static TEXT: LazyLock<String> = LazyLock::new(|| {
        let (version, all) = (env!("CARGO_PKG_VERSION"), task::Kernel::supported().join(", "));
        format!("{version}\nvector kernel: {} (this processor runs {all})", task::Kernel::fastest())
    });
    &TEXT
}

/// Runs the `trichrome` command with this process's arguments. Not part of the library's interface.
pub fn command_line() -> ExitCode {
    run_arguments(&std::env::args_os().skip(1).collect_vec()).into()
}

/// Runs it with these `arguments` inside a `host` program, which it may end, and returns its exit
/// code. Not part of the library's interface.
pub fn hosted_command_line(host: WorkerProgram, arguments: &[OsString]) -> u8 {
    own_program::HOST.get_or_init(|| host);
    let code = run_arguments(arguments);
    // Only a Rust program does this by itself at its end.
    let _ = io::stdout().flush();
    code
}

fn run_arguments(arguments: &[OsString]) -> u8 {
    // The worker's verb is kept from clap, which would offer it for completion.
    let outcome = match arguments {
        [verb, rest @ ..] if verb == WORKER_VERB => worker::serve(rest, cancel_on_signal),
        _ => {
            let parsed = CommandLine::try_parse_from([&["trichrome".into()], arguments].concat());
            run(parsed.unwrap_or_else(|error| terminal::exit_with(&error)))
        }
    };
    let exit = outcome.unwrap_or_else(|fatal| {
        print_error(fatal);
        Exit::BadInput
    });
    exit.code()
}

fn run(CommandLine { verb, verbose }: CommandLine) -> Result<Exit, Fatal> {
    log::enable(verbose);
    let cancel = cancel_on_signal();
    match verb {
        Verb::Solve(verb) => verb.run(&cancel),
        Verb::Crosscheck(verb) => verb.run(&cancel),
        Verb::Count(verb) => verb.run(&cancel),
        Verb::Unique(verb) => verb.run(&cancel),
        Verb::Chromatic(verb) => verb.run(&cancel),
        Verb::Clashes(verb) => verb.run(&cancel),
        Verb::Cover(verb) => verb.run(&cancel),
        Verb::Inspect(verb) => verb.run(&cancel),
        Verb::Check(verb) => verb.run(&cancel),
        Verb::Explain(verb) => verb.run(&cancel),
        Verb::Encode(verb) => verb.run(&cancel),
        Verb::Decode(verb) => verb.run(&cancel),
        Verb::Verify(verb) => verb.run(&cancel),
        Verb::Compare(verb) => verb.run(&cancel),
        Verb::Generate(verb) => verb.run(&cancel),
        Verb::Draw(verb) => verb.run(&cancel),
        Verb::Completions(verb) => verb.run(CommandLine::command(), &cancel),
        Verb::Man(verb) => verb.run(CommandLine::command(), &cancel),
    }
}

/// Installs a handler for Ctrl-C, and returns the `Cancel` that it triggers.
fn cancel_on_signal() -> Cancel {
    let cancel = Cancel::new();
    let on_signal = cancel.clone();
    // Should the handler not install, a signal ends the program in the default way.
    let _ = ctrlc::set_handler(move || {
        on_signal.cancel();
        std::thread::sleep(GRACE);
        std::process::exit(Exit::Interrupted.code().into());
    });
    cancel
}
