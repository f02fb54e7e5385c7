//! How colors look. The hues are Paul Tol's "muted" nine, which stay distinct with color blindness.
//! Later colors repeat them under a texture, and every color carries a label.

use itertools::Itertools;
use trichrome_model::Color;
use unicode_width::UnicodeWidthStr;

use crate::report::Subject;
use crate::report::markup::Canvas;

pub(super) const INK: &str = "#111111";
const PAPER: &str = "#ffffff";

/// The widest name of a color that fits on a vertex.
const LABEL_WIDTH: usize = 3;

pub(super) struct Hue {
    name: &'static str,
    /// A user's color with one of these names should look like it.
    everyday: &'static str,
    pub(super) paint: &'static str,
    /// For text on it.
    pub(super) ink: &'static str,
}

const fn hue([name, everyday, paint, ink]: [&'static str; 4]) -> Hue {
    Hue { name, everyday, paint, ink }
}

/// The first few differ most.
static HUES: [Hue; 9] = [
    hue(["rose", "red pink", "#cc6677", INK]),
    hue(["cyan", "white gray grey", "#88ccee", INK]),
    hue(["sand", "yellow orange gold", "#ddcc77", INK]),
    hue(["indigo", "blue black navy", "#332288", PAPER]),
    hue(["green", "green", "#117733", PAPER]),
    hue(["wine", "brown red", "#882255", PAPER]),
    hue(["teal", "turquoise", "#44aa99", INK]),
    hue(["olive", "yellow orange", "#999933", INK]),
    hue(["purple", "violet magenta pink", "#aa4499", PAPER]),
];

/// Each is a word and the strokes of a tile of 7 pixels.
const TEXTURES: [(&str, &str); 5] = [
    ("", ""),
    ("striped ", "M-1 8l9-9M-1 1l2-2M6 8l2-2"),
    ("dotted ", "M2.5 3.5h2"),
    ("lined ", "M0 3.5h7"),
    ("checked ", "M0 3.5h7M3.5 0v7"),
];

#[derive(Clone)]
pub(super) struct Palette<'a> {
    subject: Subject<'a>,
    hues: Vec<&'static Hue>,
    /// Whether the colors' names are short enough to be their labels. Otherwise numbers are.
    has_short_names: bool,
}

impl<'a> Palette<'a> {
    pub(super) fn new(subject: Subject<'a>) -> Self {
        let names = subject.problem.names();
        let mut free = HUES.iter().collect_vec();
        let mut take_named = |index| {
            let own = names.own_color_name(Color::new(index))?.to_lowercase();
            let at = free
                .iter()
                .position(|hue| hue.name == own || hue.everyday.split(' ').contains(&&*own))?;
            Some(free.remove(at))
        };
        let named = (0..HUES.len()).map(&mut take_named).collect_vec();
        let mut free = free.into_iter();
        let hues = named.into_iter().filter_map(|hue| hue.or_else(|| free.next())).collect();
        let mut own = subject.instance.colors().map_while(|color| names.own_color_name(color));
        Self { subject, hues, has_short_names: own.all(|name| name.width() <= LABEL_WIDTH) }
    }

    pub(super) fn hue(&self, color: Color) -> &'static Hue {
        self.hues[color.index() % HUES.len()]
    }

    fn texture(color: Color) -> (&'static str, &'static str) {
        TEXTURES[color.index() / HUES.len() % TEXTURES.len()]
    }

    /// The value of an SVG `fill`. [`Palette::define`] must have seen the color.
    pub(super) fn fill(&self, color: Color) -> String {
        match Self::texture(color) {
            ("", _) => self.hue(color).paint.into(),
            _ => format!("url(#color{})", color.number()),
        }
    }

    pub(super) fn define(&self, canvas: &mut Canvas, colors: &[Color]) {
        for &color in colors.iter().filter(|&&color| !Self::texture(color).0.is_empty()) {
            let (number, paint) = (color.number(), self.hue(color).paint);
            canvas.element(format_args!(
                "<pattern id=\"color{number}\" width=\"7\" height=\"7\" patternUnits=\"userSpaceOnUse\">\
                 <rect width=\"7\" height=\"7\" fill=\"{paint}\"/>\
                 <path d=\"{}\" stroke=\"{PAPER}\" stroke-width=\"1.3\"/></pattern>",
                Self::texture(color).1
            ));
        }
    }

    /// What is written on a vertex of this color.
    pub(super) fn label(&self, color: Color) -> String {
        if self.has_short_names { self.subject.color(color) } else { color.number().to_string() }
    }

    /// What the legend says beside the label.
    pub(super) fn meaning(&self, color: Color) -> String {
        match self.subject.problem.names().own_color_name(color) {
            Some(_) if !self.has_short_names => self.subject.color(color),
            _ => format!("{}{}", Self::texture(color).0, self.hue(color).name),
        }
    }
}
