//! The cactus plot and the scatter plot, as SVG. Time is on a logarithmic scale in both.

use itertools::Itertools;
use serde::Serialize;
use unicode_width::UnicodeWidthStr;

use crate::campaign::Standings;
use crate::report::markup::{Canvas, cut_in_middle};

/// The palette of Okabe and Ito, without its yellow. With the marks, 35 lines differ without color.
const COLORS: [&str; 7] =
    ["#0072b2", "#d55e00", "#009e73", "#cc79a7", "#e69f00", "#56b4e9", "#000000"];
const MARKS: [&str; 5] = [
    "m-3.2 0a3.2 3.2 0 1 0 6.4 0a3.2 3.2 0 1 0-6.4 0z",
    "m-2.9-2.9h5.8v5.8h-5.8z",
    "m0-3.9l3.7 6.5h-7.4z",
    "m0-4l4 4l-4 4l-4-4z",
    "m0 3.9l3.7-6.5h-7.4z",
];

/// The frame of a plot, in pixels.
const LEFT: f64 = 72.0;
const TOP: f64 = 16.0;
const HEIGHT: f64 = 380.0;
const CACTUS_WIDTH: f64 = 480.0;

/// The strip along two sides of the scatter plot for what is not solved.
const STRIP: f64 = 24.0;

/// The most characters of a name in a plot, and how many of them are from its start.
const NAME_LENGTH: usize = 62;
const NAME_START: usize = 20;

const SETTINGS: [&str; 3] = ["amo", "symmetry", "clique-clauses"];

pub(super) struct Plots {
    pub(super) cactus: String,
    pub(super) scatter: String,
    /// The approaches along the scatter plot's axes: the best two.
    pub(super) pair: [usize; 2],
    pub(super) frame: TimeScale,
    pub(super) labels: Vec<String>,
}

/// Where times lie along an axis, in pixels. The page's script draws other scatter plots with it.
#[derive(Clone, Copy, Serialize)]
pub(super) struct TimeScale {
    /// The powers of ten at the ends of the scale.
    low: i32,
    high: i32,
    left: f64,
    bottom: f64,
    length: f64,
    unsolved: f64,
}

impl TimeScale {
    /// How far along an axis a time lies.
    fn along(&self, time: Option<f64>) -> f64 {
        let share =
            |time: f64| (time.log10() - f64::from(self.low)) / f64::from(self.high - self.low);
        time.map_or(self.unsolved, |time| share(time).clamp(0.0, 1.0) * self.length)
    }

    /// Each power of ten, with its distance along an axis and its name.
    fn ticks(&self) -> impl Iterator<Item = (f64, String)> {
        (self.low..=self.high).map(|power| {
            let (unit, name) = [(-6, "µs"), (-3, "ms")]
                .into_iter()
                .find(|it| power < it.0 + 3)
                .unwrap_or((0, "s"));
            (self.along(Some(10f64.powi(power))), format!("{} {name}", 10f64.powi(power - unit)))
        })
    }
}

impl Plots {
    pub(super) fn new(standings: &Standings<'_>) -> Self {
        let times = standings.scores.iter().flat_map(|score| score.times.iter().copied());
        let (least, most) = times.minmax().into_option().unwrap_or((1e-3, 1.0));
        let low = (least.log10().floor() as i32).clamp(-6, 8);
        let high = (most.log10().ceil() as i32).clamp(low + 1, 9);
        let (length, unsolved) = (HEIGHT - STRIP, HEIGHT - STRIP / 2.0);
        let frame = TimeScale { low, high, left: LEFT, bottom: TOP + HEIGHT, length, unsolved };
        let ranking = standings.ranking();
        let pair = [ranking[0], *ranking.get(1).unwrap_or(&ranking[0])];
        let labels = labels(&standings.approaches);
        let cactus = cactus(standings, &labels, TimeScale { length: HEIGHT, ..frame });
        Self { cactus, scatter: scatter(standings, &labels, frame, pair), pair, frame, labels }
    }
}

/// The names of the approaches without the settings that do not vary, and cut in the middle if long.
fn labels(approaches: &[&str]) -> Vec<String> {
    let words = || approaches.iter().flat_map(|name| name.split(' '));
    let tells_apart = |word: &&str| {
        let key = word.split_once('=').map(|(key, _)| key).filter(|key| SETTINGS.contains(key));
        key.is_none_or(|key| words().any(|other| other != *word && other.starts_with(key)))
    };
    let label = |name: &&str| {
        let label = name.split(' ').filter(tells_apart).join(" ");
        cut_in_middle(&label, NAME_LENGTH, [NAME_START, NAME_LENGTH - NAME_START])
    };
    approaches.iter().map(label).collect()
}

impl Canvas {
    /// The frame, with a line of the grid and a label at each tick, and the titles of the axes.
    fn axes(
        &mut self,
        width: f64,
        across: &[(f64, String)],
        up: &[(f64, String)],
        titles: [&str; 2],
    ) {
        let (bottom, grid) = (TOP + HEIGHT, "stroke=\"#e4e4e4\"");
        let anchored = |anchor| format!("text-anchor=\"{anchor}\" font-size=\"12\"");
        for (along, label) in across {
            self.path(&format!("M{:.1} {TOP}v{HEIGHT}", LEFT + along), grid);
            self.text((LEFT + along, bottom + 18.0), &anchored("middle"), label);
        }
        for (along, label) in up {
            self.path(&format!("M{LEFT} {:.1}h{width}", bottom - along), grid);
            self.text((LEFT - 7.0, bottom - along + 4.0), &anchored("end"), label);
        }
        let frame = format!("M{LEFT} {TOP}h{width}v{HEIGHT}h-{width}z");
        self.path(&frame, "fill=\"none\" stroke=\"#333\"");
        let level = "class=\"across\" text-anchor=\"middle\"";
        self.text((LEFT + width / 2.0, bottom + 40.0), level, titles[0]);
        let turned = "class=\"up\" text-anchor=\"middle\" transform=\"rotate(-90)\"";
        self.text((-TOP - HEIGHT / 2.0, 15.0), turned, titles[1]);
    }
}

/// For each approach, the time within which it solves so many instances.
fn cactus(standings: &Standings<'_>, labels: &[String], frame: TimeScale) -> String {
    let count = standings.ranked().count().max(1);
    let of_approach = |at: usize| {
        let mark = MARKS[at % MARKS.len()];
        (labels[at].clone(), &standings.scores[at].times, COLORS[at % COLORS.len()], mark)
    };
    let mut lines = standings.ranking().into_iter().map(of_approach).collect_vec();
    if lines.len() > 1 {
        lines.push(("virtual best".into(), &standings.virtual_best.times, "#555", ""));
    }

    let longest = lines.iter().map(|line| line.0.width()).max().unwrap_or(0) as f64;
    let (key, height) =
        (LEFT + CACTUS_WIDTH + 20.0, (HEIGHT + 52.0).max(20.0 * lines.len() as f64));
    let mut canvas = Canvas::default();
    let along = |solved: usize| solved as f64 / count as f64 * (CACTUS_WIDTH - 8.0);
    let mut steps = (0..).flat_map(|power| [1, 2, 5].map(|step| step * 10usize.pow(power)));
    let step = steps.find(|step| count / step <= 8).unwrap_or(1);
    let across = (0..=count).step_by(step).map(|solved| (along(solved), solved.to_string()));
    let titles = ["instances solved", "time for each, at most"];
    canvas.axes(CACTUS_WIDTH, &across.collect_vec(), &frame.ticks().collect_vec(), titles);

    for (place, (name, times, color, mark)) in lines.into_iter().enumerate() {
        let point = |(at, &time): (usize, &f64)| {
            (LEFT + along(at + 1), frame.bottom - frame.along(Some(time)))
        };
        let points = times.iter().enumerate().map(point).collect_vec();
        // Many thousands of points would only enlarge the file.
        let is_near = |a: &&(f64, f64), b: &&(f64, f64)| (a.0 - b.0).hypot(a.1 - b.1) < 1.0;
        let spell = |(x, y): &(f64, f64)| format!("{x:.1} {y:.1}");
        let line = points.iter().dedup_by(is_near).chain(points.last()).map(spell).join("L");
        let marked = points.iter().rev().step_by(count.div_ceil(30));
        let marks = marked.map(|point| format!("M{}{mark}", spell(point))).join("");

        let y = TOP + 10.0 + 20.0 * place as f64;
        let line = if line.is_empty() { line } else { format!("M{line}") };
        let dashes = if mark.is_empty() { "stroke-dasharray=\"5 4\"" } else { "" };
        let stroke = format!(
            "fill=\"none\" stroke=\"{color}\" stroke-width=\"1.6\" stroke-linejoin=\"round\" {dashes}"
        );
        canvas.path(&format!("{line}M{key} {y}h28"), &stroke);
        canvas.path(&format!("{marks}M{} {y}{mark}", key + 14.0), &format!("fill=\"{color}\""));
        canvas.text((key + 36.0, y + 4.5), "", &name);
    }
    canvas.finish("Cactus plot", (key + 44.0 + 7.0 * longest, TOP + height))
}

/// A point for each instance, by the times of two approaches.
fn scatter(
    standings: &Standings<'_>,
    labels: &[String],
    frame: TimeScale,
    pair: [usize; 2],
) -> String {
    let mut canvas = Canvas::default();
    let (TimeScale { bottom, length, unsolved, .. }, names) = (frame, pair.map(|at| &labels[at]));
    canvas.path(
        &format!("M{LEFT} {TOP}h{HEIGHT}v{HEIGHT}h-{STRIP}v-{length}h-{length}z"),
        "fill=\"#f1f1f1\"",
    );
    let stride = if frame.high - frame.low > 7 { 2 } else { 1 };
    let (across, up) = (frame.ticks().step_by(stride).collect_vec(), frame.ticks().collect_vec());
    canvas.axes(HEIGHT, &across, &up, [names[0], names[1]]);
    let faint = "fill=\"#666\" font-size=\"11\"";
    canvas.text((LEFT + 6.0, bottom - unsolved + 4.0), faint, "unsolved");
    let turned = format!("{faint} transform=\"rotate(-90)\"");
    canvas.text((6.0 - bottom, LEFT + unsolved + 4.0), &turned, "unsolved");

    // Equal times, and ten times as long either way.
    let (decade, rest) =
        (length / f64::from(frame.high - frame.low), "fill=\"none\" stroke=\"#888\"");
    canvas.path(&format!("M{LEFT} {bottom}l{length} -{length}"), rest);
    let beside = format!("l{0:.1} -{0:.1}", length - decade);
    let tenfold =
        format!("M{:.1} {bottom}{beside}M{LEFT} {:.1}{beside}", LEFT + decade, bottom - decade);
    canvas.path(&tenfold, &format!("{rest} stroke-dasharray=\"2 4\""));

    let points = standings.ranked().map(|runs| pair.map(|at| frame.along(runs.time(at))));
    let radius = if standings.instances.len() > 1000 { 1.5 } else { 3.5 };
    let style = format!("class=\"points\" fill=\"{}\" fill-opacity=\"0.5\"", COLORS[0]);
    canvas.group(&style, |canvas| {
        for [x, y] in points.unique_by(|point| point.map(|along| along.round() as i32)) {
            canvas.circle((LEFT + x, bottom - y), radius, "");
        }
    });
    canvas.finish("Scatter plot", (LEFT + HEIGHT + 24.0, TOP + HEIGHT + 52.0))
}
