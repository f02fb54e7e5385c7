//! One vertex as it is drawn: its color, its label and its marks.

use unicode_width::UnicodeWidthStr;

use super::palette::{INK, Palette};
use super::scene::{VertexMark, VertexStyle};
use crate::report::markup::{Canvas, Point};

/// The outline of a vertex, with its size across.
#[derive(Clone, Copy)]
pub(super) enum VertexShape {
    Disc(f64),
    Tile(f64),
}

impl VertexShape {
    pub(super) fn draw(
        self,
        canvas: &mut Canvas,
        at: Point,
        style: &VertexStyle,
        palette: &Palette<'_>,
    ) {
        let (Self::Disc(size) | Self::Tile(size)) = self;
        let mut ink = if style.is_faded { "#555" } else { INK };
        if let Self::Disc(_) = self {
            let stroke = if style.is_faded { "#bbb" } else { "#333" };
            self.outline(canvas, at, &format!("class=\"disc\" fill=\"#fff\" stroke=\"{stroke}\""));
        }
        if let Some(color) = style.color {
            let (hue, fill, label) =
                (palette.hue(color), palette.fill(color), palette.label(color));
            let faint = if style.is_faded { "fill-opacity=\"0.25\"" } else { "" };
            self.outline(canvas, at, &format!("fill=\"{fill}\" {faint}"));
            if !style.is_faded {
                ink = hue.ink;
                // A plain patch keeps a texture away from the label.
                if fill != hue.paint {
                    canvas.circle(at, 0.36 * size, &format!("fill=\"{}\"", hue.paint));
                }
            }
            let bold = format!("font-weight=\"bold\" fill=\"{ink}\"");
            canvas.label(at, label_size(&label) * size, &bold, &label);
        }
        style.marks.iter().for_each(|&mark| self.mark(canvas, at, mark, ink));
    }

    pub(super) fn mark(self, canvas: &mut Canvas, (x, y): Point, mark: VertexMark, ink: &str) {
        let (Self::Disc(size) | Self::Tile(size)) = self;
        match mark {
            VertexMark::Given => {
                let stroke = format!("fill=\"none\" stroke=\"{ink}\" stroke-width=\"1.3\"");
                canvas.circle((x, y), 0.39 * size, &stroke);
            }
            VertexMark::Ring => {
                let stroke = format!("fill=\"none\" stroke=\"{INK}\" stroke-width=\"3.5\"");
                self.outline(canvas, (x, y), &stroke);
            }
            VertexMark::Badge(sign) => badge(canvas, (x + 0.45 * size, y - 0.45 * size), sign),
        }
    }

    fn outline(self, canvas: &mut Canvas, at: Point, attributes: &str) {
        match self {
            Self::Disc(size) => canvas.circle(at, size / 2.0, attributes),
            Self::Tile(size) => canvas.square(at, size, attributes),
        }
    }
}

pub(super) fn badge(canvas: &mut Canvas, at: Point, sign: char) {
    canvas.circle(at, 8.0, &format!("fill=\"{INK}\" stroke=\"#fff\" stroke-width=\"1.5\""));
    canvas.label(at, 14.0, "font-weight=\"bold\" fill=\"#fff\"", &sign.to_string());
}

/// The size of a label's type, as a share of its shape.
pub(super) fn label_size(label: &str) -> f64 {
    (0.86 / label.width() as f64).min(0.52)
}
