//! Shows how the cubes of one instance advance: notes, and on a terminal a bar with the time left.

use std::sync::Arc;
use std::time::Duration;

use indicatif::{HumanDuration, ProgressBar, ProgressFinish, ProgressStyle};

use super::exit::print_note;
use super::flags::note_slurm_event;
use crate::question::{CubeEvent, CubeProgress, CubeWatcher};

/// The steps of a full bar.
const STEPS: u64 = 1000;

/// The bar is cleared once the watcher is dropped.
pub(super) fn watcher() -> CubeWatcher {
    let style = ProgressStyle::with_template("[{bar:24}] {elapsed_precise} {wide_msg}")
        .expect("it is well formed");
    let bar = ProgressBar::new(STEPS)
        .with_style(style.progress_chars("=> "))
        .with_finish(ProgressFinish::AndClear);
    let earlier_seconds = std::sync::OnceLock::new();
    CubeWatcher(Arc::new(move |event| match event {
        CubeEvent::Started(progress @ CubeProgress { finished, open, seconds, .. }) => {
            if finished > 0 && open > 0 {
                print_note(format!(
                    "resuming, with {finished} of {} cubes finished",
                    finished + open
                ));
            }
            earlier_seconds.get_or_init(|| seconds);
            bar.enable_steady_tick(Duration::from_millis(200));
            show(&bar, progress, seconds);
        }
        CubeEvent::Advanced(progress) => {
            show(&bar, progress, earlier_seconds.get().copied().unwrap_or(0.0))
        }
        CubeEvent::Slurm(event) => note_slurm_event(&event, "the run", &bar),
    }))
}

/// The cubes had taken so many `earlier_seconds` when this run began.
fn show(bar: &ProgressBar, progress: CubeProgress, earlier_seconds: f64) {
    let CubeProgress { finished, open, done, seconds, seconds_left, .. } = progress;
    let busy_cores = (seconds - earlier_seconds) / bar.elapsed().as_secs_f64();
    let left = seconds_left.and_then(|left| Duration::try_from_secs_f64(left / busy_cores).ok());
    let left =
        left.map(|left| format!(", about {} to go", HumanDuration(left))).unwrap_or_default();
    bar.set_position((done * STEPS as f64) as u64);
    bar.set_message(format!("{finished} of {} cubes{left}", finished + open));
}
