//! `trichrome completions` and `trichrome man`

use std::fs;
use std::io::{self, Write};
use std::path::{Path, PathBuf};

use clap::{Args, Command};
use clap_complete::Shell;
use clap_mangen::Man;

use super::destination::write_output;
use super::{Exit, Fatal};
use crate::budget::Cancel;

/// Print the script with which a shell completes verbs and flags
#[derive(Args)]
#[command(after_help = "Example:\n  source <(trichrome completions bash)")]
pub(super) struct Completions {
    /// The shell
    shell: Shell,
}

impl Completions {
    pub(super) fn run(self, mut command: Command, cancel: &Cancel) -> Result<Exit, Fatal> {
        // `generate` panics where it cannot write.
        let mut script = Vec::new();
        clap_complete::generate(self.shell, &mut command, "trichrome", &mut script);
        write_output(None, cancel, |out| out.write_all(&script))
    }
}

/// Print the man page, or write it with one for each verb
#[derive(Args)]
#[command(after_help = "Example:\n  trichrome man --out ~/.local/share/man/man1")]
pub(super) struct Manual {
    /// The folder for trichrome.1, trichrome-solve.1 and the others
    #[arg(long, value_name = "DIR")]
    out: Option<PathBuf>,
}

impl Manual {
    pub(super) fn run(self, mut command: Command, cancel: &Cancel) -> Result<Exit, Fatal> {
        // The long version describes this processor, and the pages may be installed on another.
        command = command.long_version(None).disable_help_subcommand(true);
        command.build();
        let Some(folder) = self.out else {
            return write_output(None, cancel, |out| render(&command, out));
        };
        fs::create_dir_all(&folder)
            .map_err(|error| format!("cannot make {}: {error}", folder.display()))?;
        write_pages(&command, &folder, cancel)
    }
}

fn render(command: &Command, out: &mut dyn Write) -> io::Result<()> {
    let mut page = Vec::new();
    let source = concat!("trichrome ", env!("CARGO_PKG_VERSION"));
    Man::new(command.clone()).source(source).render(&mut page)?;
    // The examples and exit codes that end `--help` get a heading that manuals know.
    out.write_all(String::from_utf8_lossy(&page).replace(".SH EXTRA", ".SH NOTES").as_bytes())
}

fn write_pages(command: &Command, folder: &Path, cancel: &Cancel) -> Result<Exit, Fatal> {
    for verb in command.get_subcommands() {
        write_pages(verb, folder, cancel)?;
    }
    let file = folder.join(Man::new(command.clone()).get_filename());
    write_output(Some(&file), cancel, |out| render(command, out))
}
