//! Colors for some of the vertices, as a list by vertex or as classes.

use std::cmp::Reverse;

use trichrome_model::{Color, Instance, Vertex};

/// Stands for no color. The checker rejects it.
pub(in crate::chromatic) const UNCOLORED: Color = Color::new(usize::MAX);

/// The vertices of each of the first `color_count` colors.
pub(super) fn classes(colors: &[Color], color_count: usize) -> Vec<Vec<Vertex>> {
    let mut classes = vec![Vec::new(); color_count];
    for (index, color) in colors.iter().enumerate() {
        classes.get_mut(color.index()).into_iter().for_each(|it| it.push(Vertex::new(index)));
    }
    classes
}

pub(super) fn colors_of_classes(classes: &[Vec<Vertex>], vertex_count: usize) -> Vec<Color> {
    let mut colors = vec![UNCOLORED; vertex_count];
    for (color, class) in classes.iter().enumerate() {
        class.iter().for_each(|vertex| colors[vertex.index()] = Color::new(color));
    }
    colors
}

/// The `colors` with some vertices uncolored to make them fit those of `instance`: the smallest
/// classes, or the last ones unless all colors are alike.
pub(in crate::chromatic) fn fitted(
    colors: impl Iterator<Item = Color> + Clone,
    instance: &Instance,
    are_alike: bool,
) -> Vec<Color> {
    let used = colors.clone().filter(|&color| color != UNCOLORED);
    let mut sizes = vec![0; used.clone().max().map_or(0, Color::number)];
    used.for_each(|color| sizes[color.index()] += 1);
    let mut order: Vec<_> = (0..sizes.len()).collect();
    if are_alike {
        order.sort_by_key(|&color| Reverse(sizes[color]));
    }
    let mut renamed = vec![UNCOLORED; order.len()];
    order.into_iter().zip(instance.colors()).for_each(|(old, new)| renamed[old] = new);
    colors.map(|color| renamed.get(color.index()).copied().unwrap_or(UNCOLORED)).collect()
}
