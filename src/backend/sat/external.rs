//! Any DIMACS solver, run once for each solve on a file in a temporary folder.
//!
//! The file's path replaces `{}` in the command, or else is added to it. Most solvers print their
//! model. MiniSat and its forks write it to a second file, whose path replaces `{out}`; a solver
//! that says "satisfiable" and no more is run again with that path added. The path for an LRAT proof
//! replaces `{proof}`.

use std::ffi::OsString;
use std::fs::{self, File};
use std::io::{self, BufRead, BufReader, Seek, Write};
use std::path::{Path, PathBuf};
use std::process::Command;

use tempfile::TempDir;
use trichrome_encodings::cnf::dimacs::ClauseWriter;
use trichrome_encodings::cnf::{Lit, Output, OutputError, OutputParser, Size};

use super::solver::IncrementalSolver;
use crate::backend::search::Failure;
use crate::budget::Budget;
use crate::exec::run_to_end;

/// The header is rewritten as clauses are added. A comment pads it to this length.
const HEADER_BYTES: usize = 64;

/// The most that a solver may print: this much, and 16 bytes for each variable.
const MAX_LOG_BYTES: u64 = 1 << 28;

const SATISFIABLE: i32 = 10;
const UNSATISFIABLE: i32 = 20;

/// Splits the command of `exec:` into a program and its arguments.
pub(crate) fn split_command(command: &str) -> Result<Vec<String>, String> {
    split(command, cfg!(windows)).ok_or("exec: needs a command, with its quotes closed".into())
}

/// Quotes group words as in a shell. On Windows a backslash is part of a path, and escapes nothing.
fn split(command: &str, is_windows: bool) -> Option<Vec<String>> {
    let words = if is_windows {
        // No command can hold a NUL, so one can stand in for each backslash meanwhile.
        let words = shlex::split(&command.replace('\\', "\0"))?;
        words.iter().map(|word| word.replace('\0', "\\")).collect()
    } else {
        shlex::split(command)?
    };
    (!words.is_empty()).then_some(words)
}

/// Runs `command` on the DIMACS file `formula` of so many `variables`, and has it write to `proof`.
pub(crate) fn solve_with_proof(
    command: &[String],
    [formula, proof]: [&Path; 2],
    variables: usize,
    budget: &Budget,
) -> Result<Output, Failure> {
    let (size, needs_result_file) = (Size { variables: variables as u128, clauses: 0 }, &mut false);
    let mut solver = External::new(command, needs_result_file, size, budget)?;
    (solver.formula_path, solver.proof_path) = (formula.into(), proof.into());
    solver.run()?.ok_or_else(|| Failure::Crashed("it says satisfiable, but gives no model".into()))
}

pub(super) struct External<'a> {
    command: &'a [String],
    needs_result_file: &'a mut bool,
    budget: &'a Budget,
    formula: ClauseWriter<File>,
    formula_path: PathBuf,
    proof_path: PathBuf,
    folder: TempDir,
    size: Size,
    /// The clauses added after the first solve.
    blocking: Vec<Vec<Lit>>,
    runs: u64,
}

impl<'a> External<'a> {
    pub(super) fn new(
        command: &'a [String],
        needs_result_file: &'a mut bool,
        size: Size,
        budget: &'a Budget,
    ) -> Result<Self, Failure> {
        let folder = TempDir::with_prefix("trichrome-").map_err(file_failure)?;
        let formula_path = folder.path().join("formula.cnf");
        let proof_path = if cfg!(windows) { "NUL" } else { "/dev/null" }.into();
        let mut file = File::create(&formula_path).map_err(file_failure)?;
        file.write_all(&[b' '; HEADER_BYTES]).map_err(file_failure)?;
        // Knowing the name only saves the first, fruitless run.
        *needs_result_file |=
            Path::new(&command[0]).file_stem().is_some_and(|name| name == "minisat");
        let (formula, blocking) = (ClauseWriter::new(file), Vec::new());
        Ok(Self {
            command,
            needs_result_file,
            budget,
            formula,
            formula_path,
            proof_path,
            folder,
            size,
            blocking,
            runs: 0,
        })
    }

    fn path(&self, name: &str) -> PathBuf {
        self.folder.path().join(name)
    }

    fn write_header(&mut self) -> io::Result<()> {
        let clauses = self.size.clauses + self.blocking.len() as u128;
        let header = format!("\np cnf {} {clauses}\n", self.size.variables);
        let file = self.formula.flush()?;
        file.rewind()?;
        write!(file, "{:1$}{header}", "c", HEADER_BYTES - header.len())?;
        file.seek(io::SeekFrom::End(0)).map(drop)
    }

    fn arguments(&self) -> Vec<OsString> {
        let (formula, result) = (self.formula_path.clone(), self.path("result"));
        let has = |mark| self.command[1..].iter().any(|word| word.contains(mark));
        let fill = |word: &String| {
            let word = word.replace("{}", &formula.to_string_lossy());
            let word = word.replace("{proof}", &self.proof_path.to_string_lossy());
            word.replace("{out}", &result.to_string_lossy()).into()
        };
        let mut arguments: Vec<_> = self.command[1..].iter().map(fill).collect();
        if !has("{}") {
            // Solvers take the formula before a proof that has no option of its own.
            let place = self.command[1..].iter().position(|word| word == "{proof}");
            arguments.insert(place.unwrap_or(arguments.len()), formula.into());
        }
        arguments.extend((*self.needs_result_file && !has("{out}")).then(|| result.into()));
        arguments
    }

    /// Runs the solver once. `None` means that it said "satisfiable" and gave no model.
    fn run(&mut self) -> Result<Option<Output>, Failure> {
        self.runs += 1;
        let (log, errors, result) = (self.path("log"), self.path("errors"), self.path("result"));
        let _ = fs::remove_file(&result);
        let mut command = Command::new(&self.command[0]);
        command.args(self.arguments());
        command.stdout(File::create(&log).map_err(file_failure)?);
        command.stderr(File::create(&errors).map_err(file_failure)?);

        let length = |path: &Path| fs::metadata(path).map_or(0, |file| file.len());
        let room = MAX_LOG_BYTES + 16 * self.size.variables as u64;
        let is_over_limit = || length(&log) + length(&errors) + length(&result) > room;
        let status = run_to_end(&mut command, || self.budget.is_spent() || is_over_limit());
        let status = status.map_err(|error| {
            Failure::Unsuitable(format!("cannot start the solver {}: {error}", self.command[0]))
        })?;
        let Some(status) = status.filter(|_| !is_over_limit()) else {
            let too_much = Failure::Crashed(format!("it printed over {} MB", room >> 20));
            return if is_over_limit() { Err(too_much) } else { Ok(Some(Output::Unknown)) };
        };

        let answer = self.parse(if length(&result) > 0 { &result } else { &log })?;
        let silent = matches!(answer, Err(OutputError::Empty | OutputError::NoVerdict));
        match (status.code(), answer) {
            (Some(UNSATISFIABLE), _) if silent => Ok(Some(Output::Unsatisfiable)),
            (Some(SATISFIABLE), _) if silent => Ok(None),
            (Some(0 | SATISFIABLE), Err(OutputError::NoModel)) => Ok(None),
            (Some(0 | SATISFIABLE), Ok(output @ Output::Satisfiable(_)))
            | (Some(0 | UNSATISFIABLE), Ok(output @ Output::Unsatisfiable))
            | (Some(_), Ok(output @ Output::Unknown)) => Ok(Some(output)),
            (_, answer) => {
                let fault =
                    answer.map_or_else(|e| e.to_string(), |_| "it does not fit that".into());
                let errors = fs::read(&errors).unwrap_or_default();
                let errors = String::from_utf8_lossy(&errors);
                let last = errors.lines().rfind(|line| !line.trim().is_empty());
                let last = last.map(|line| format!("; it said: {line:.200}")).unwrap_or_default();
                Err(Failure::Crashed(format!(
                    "it ended with {status}, and of its output, {fault}{last}"
                )))
            }
        }
    }

    fn parse(&self, path: &Path) -> Result<Result<Output, OutputError>, Failure> {
        let mut parser = OutputParser::new(self.size.variables as usize);
        for line in BufReader::new(File::open(path).map_err(file_failure)?).split(b'\n') {
            if let Err(error) = parser.line(&String::from_utf8_lossy(&line.map_err(file_failure)?))
            {
                return Ok(Err(error));
            }
        }
        Ok(parser.finish())
    }
}

impl IncrementalSolver for External<'_> {
    fn add(&mut self, clause: &[Lit]) -> Result<(), Failure> {
        if self.runs > 0 {
            self.blocking.push(clause.to_vec());
        }
        self.formula.add(clause).map_err(file_failure)
    }

    fn solve(&mut self, _: usize) -> Result<Output, Failure> {
        self.write_header().map_err(file_failure)?;
        let mut output = self.run()?;
        if output.is_none() && !std::mem::replace(self.needs_result_file, true) {
            output = self.run()?;
        }
        match output {
            None => Err(Failure::Crashed("it says satisfiable, but gives no model".into())),
            Some(Output::Satisfiable(model))
                if !self
                    .blocking
                    .iter()
                    .all(|clause| clause.iter().any(|lit| lit.holds(&model.values))) =>
            {
                Err(Failure::Crashed("it gave the same solution twice".into()))
            }
            Some(output) => Ok(output),
        }
    }

    fn work(&self) -> (u64, &'static str) {
        (self.runs, "runs")
    }
}

fn file_failure(error: io::Error) -> Failure {
    Failure::Unsuitable(format!("cannot use a temporary file for the solver: {error}"))
}

#[cfg(test)]
mod tests {
    use super::split;

    #[test]
    fn a_backslash_is_part_of_a_path_on_windows_and_an_escape_elsewhere() {
        let words = split(r#"C:\sat\a.exe "\\host\my files\" 'D:\x y' {}"#, true).unwrap();
        assert_eq!(words, [r"C:\sat\a.exe", r"\\host\my files\", r"D:\x y", "{}"]);
        assert_eq!(split(r"my\ solver -q", false).unwrap(), ["my solver", "-q"]);
        assert_eq!([split(" ", true), split("\"open", true)], [None, None]);
    }
}
