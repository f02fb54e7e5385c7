//! `trichrome compare`

mod flags;

use std::time::Duration;

use indicatif::{ProgressBar, ProgressFinish, ProgressStyle};
use trichrome_formats::{Problem, ReadOptions};

pub(super) use self::flags::CompareVerb;

use super::exit::{Exit, Fatal, finish_output, print_error, print_note, print_warning};
use super::flags::note_slurm_event;
use super::{own_program, terminal, writable};
use crate::budget::Cancel;
use crate::campaign::{
    self, CompareError, CompareEvent, CompareInputs, CompareOptions, CompareTask, Comparison,
    Executor, RunOutcome, Standings,
};
use crate::exec::SlurmEvent;
use crate::report::{self, OutputFormat, Totals};

impl CompareVerb {
    pub(super) fn run(self, cancel: &Cancel) -> Result<Exit, Fatal> {
        if self.cluster.slurm.cancel {
            print_note(format!("tasks canceled: {}", campaign::cancel_slurm_job(&self.out)?));
            return Ok(Exit::Definite);
        }
        writable::check_folder(&self.out)?;
        if self.report_only {
            let comparison = Comparison::read(&self.out)?;
            return self.report(&comparison.standings().expect("it has rows"), cancel);
        }
        let options = self.options()?.cancel(cancel.clone());
        let (problems, mut bar, mut has_crashed) = (self.problems()?, ProgressBar::hidden(), false);
        let compared = campaign::with_progress(problems, &options, |event| match event {
            CompareEvent::Started { done, all } => bar = start_progress(done, all),
            CompareEvent::Measured(row) => {
                has_crashed |= row.outcome() == RunOutcome::Crashed;
                bar.inc(1);
            }
            CompareEvent::Slurm(SlurmEvent::Collected(missing)) => {
                bar.set_position(bar.length().unwrap_or(0) - missing as u64)
            }
            CompareEvent::Slurm(event) => note_slurm_event(&event, "the campaign", &bar),
        });
        bar.finish_and_clear();
        let comparison = compared.map_err(|error| match error {
            CompareError::DifferentCampaign(_) => format!("{error}; choose another --out"),
            _ => error.to_string(),
        })?;
        if self.cluster.shard.is_none()
            && let Some(standings) = comparison.standings()
        {
            return self.report(&standings, cancel);
        }

        let (done, all) = (comparison.rows().len(), comparison.run_count());
        print_note(format!("{done} of {all} runs are done"));
        // The tasks of an array leave `--expect` to the command that submitted them.
        let is_unjudged = self.cluster.campaign.is_none()
            && self.output.expected(self.task.statuses())?.is_some();
        if is_unjudged {
            print_note("--expect is not judged yet; give it with --report-only");
        }
        let exit = Exit::of_answer(done == all && !is_unjudged);
        finish_output(Ok(()), if has_crashed { Exit::Fault } else { exit }, cancel)
    }

    /// The flags as options. Those that cannot work are refused here, before any input is read.
    fn options(&self) -> Result<CompareOptions, Fatal> {
        let (cluster, choices) = (&self.cluster, self.approaches.choices());
        let slurm = cluster.slurm.options()?;
        let is_on_slurm = slurm.is_some();
        if self.limit.is_some() && self.task != CompareTask::Count {
            return Err("--limit needs --task count".into());
        }
        self.output.expected(self.task.statuses())?;
        for flag in choices.unused(&choices.approaches()?) {
            print_warning(format!("--{flag} applies to none of the backends"));
        }
        let (executor, program) = match (cluster.shard, slurm) {
            (Some(shard), _) => (Executor::Shard(shard), own_program::running()),
            (None, Some(slurm)) => (Executor::Slurm(slurm), own_program::installed()),
            (None, None) => (Executor::Local, own_program::running()),
        };
        let mut options = CompareOptions {
            choices,
            threads: self.runs.threads.threads.or(is_on_slurm.then_some(1)),
            submitted_id: cluster.campaign.clone(),
            ..CompareOptions::new(&self.out, program).task(self.task).executor(executor)
        };
        options.settings.meaning = self.meaning.meaning();
        options.settings.limits.count = self.limit;
        let runs = &self.runs;
        Ok(options.timeout(runs.timeout).memory(runs.memory).repeats(runs.repeats).seed(runs.seed))
    }

    fn problems(&self) -> Result<Vec<Problem>, Fatal> {
        let inputs = CompareInputs {
            paths: self.inputs.clone(),
            manifest: self.manifest.clone(),
            color_counts: self.color_counts.iter().flat_map(|counts| counts.0.clone()).collect(),
            ignored: self.reading.files().chain([&self.out]).cloned().collect(),
        };
        let options = self.reading.add_to(ReadOptions::new(), &self.inputs, None)?;
        let problems = inputs.read(&options, print_warning)?;
        if self.task != CompareTask::Chromatic
            && let Some(graph) = problems.iter().find(|problem| !problem.has_color_count())
        {
            let cause =
                "a graph needs a number of colors: give -k or --manifest, or use --task chromatic";
            return Err(graph.error(cause).into());
        }
        Ok(problems)
    }

    fn report(&self, standings: &Standings<'_>, cancel: &Cancel) -> Result<Exit, Fatal> {
        let (folder, first) = (self.out.display(), &standings.rows[0]);
        let expected = self.output.expected(first.task.statuses())?;
        report::write_reports(standings, &self.out)
            .map_err(|error| format!("{folder}: cannot write the reports: {error}"))?;

        let mut totals = Totals::default();
        standings.instances.iter().for_each(|runs| totals.add(runs.status(), 1));
        let (mut out, format) = (Vec::new(), self.output.format.format());
        if self.output.summary || format != OutputFormat::Text {
            report::faults(standings).into_iter().for_each(print_error);
        }
        let written = match self.output.summary {
            true => totals.write(&mut out, format),
            false => report::write_comparison(&mut out, format, standings, &self.out),
        };
        let written = written.and_then(|()| terminal::print(&out, format));

        let unmet = expected.filter(|&expected| totals.other_than(expected) > 0);
        let exit = if !standings.disputes.is_empty()
            || standings.with_outcome(RunOutcome::Crashed).next().is_some()
        {
            Exit::Fault
        } else if let Some(expected) = unmet {
            let others = totals.other_than(expected);
            print_error(format!("in all, {others} instances did not end as {expected}"));
            Exit::Unexpected
        } else {
            Exit::of_answer(standings.with_outcome(RunOutcome::Solved).count() == first.runs)
        };
        finish_output(written, exit, cancel)
    }
}

/// Says whether the campaign is resumed, and returns a bar that is drawn only on a terminal.
fn start_progress(done: usize, all: usize) -> ProgressBar {
    if (1..all).contains(&done) {
        print_note(format!("resuming, with {done} of {all} runs done"));
    }
    let template =
        "[{bar:24}] {human_pos} of {human_len} runs, {elapsed_precise}, about {eta} to go";
    let style =
        ProgressStyle::with_template(template).expect("it is well formed").progress_chars("=> ");
    let bar = ProgressBar::new(all as u64).with_style(style).with_position(done as u64);
    bar.reset_eta();
    bar.enable_steady_tick(Duration::from_millis(200));
    bar.with_finish(ProgressFinish::AndClear)
}
