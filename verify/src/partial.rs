//! A partial coloring and what follows from it, for the checks that walk a tree of choices.
//!
//! A colored vertex denies its color to its neighbors, and a vertex with one color left takes it. A
//! clique of k vertices uses every color, so a color with one place left in it goes there. The order in
//! which these rules apply makes no difference to the outcome. Constraints are ignored.

use trichrome_model::{Color, Instance, Vertex};

use crate::interchangeable::InterchangeableColors;

/// The most words for the colors that all vertices have left: 2 GB.
const MAX_WORDS: usize = 1 << 28;

pub(crate) struct CheckedColors<'a> {
    instance: &'a Instance,
    words: usize,
    /// For each vertex, a bit for each color that it has left, and how many those are.
    left: Vec<u64>,
    sizes: Vec<u32>,
    colors: Vec<Option<Color>>,
    /// For each color, how many vertices have it, and their total size.
    classes: Vec<(usize, u64)>,
    /// In an equitable coloring, classes have this many vertices or one more.
    short_length: usize,
    /// How many more classes may have that one more.
    long_classes_left: isize,
    cliques: Vec<Vec<Vertex>>,
    cliques_of: Vec<Vec<usize>>,
    /// The cliques that are to be looked at again, and the vertices that are down to one color.
    changed: Vec<usize>,
    has_changed: Vec<bool>,
    forced: Vec<Vertex>,
    trail: Vec<ColorChange>,
}

#[derive(Clone, Copy)]
enum ColorChange {
    Denied(Vertex, Color),
    Taken(Vertex, Color),
}

impl<'a> CheckedColors<'a> {
    /// Draws all consequences of `instance`, whose `cliques` must each have k vertices. There is no state
    /// if those are a contradiction.
    pub(crate) fn new(
        instance: &'a Instance,
        cliques: Vec<Vec<Vertex>>,
    ) -> Result<Option<Self>, String> {
        let (graph, color_count) = (instance.graph(), instance.color_count());
        let (count, words) = (graph.vertex_count(), color_count.div_ceil(64));
        graph.check_listable().map_err(|error| error.to_string())?;
        if count.saturating_mul(words) > MAX_WORDS {
            return Err("it has too many vertices and colors for a tree".into());
        } else if !graph.loops().is_empty() || (color_count == 0 && count > 0) {
            return Ok(None);
        }
        let mut cliques_of = vec![Vec::new(); count];
        for (index, clique) in cliques.iter().enumerate() {
            clique.iter().for_each(|vertex| cliques_of[vertex.index()].push(index));
        }
        let is_equitable = color_count > 0 && instance.limits().is_some_and(|it| it.is_equitable());
        let (short_length, longer) =
            if is_equitable { (count / color_count, count % color_count) } else { (count, 0) };
        let mut state = Self {
            instance,
            words,
            left: vec![0; count * words],
            sizes: vec![0; count],
            colors: vec![None; count],
            classes: vec![(0, 0); color_count],
            short_length,
            long_classes_left: longer as isize,
            changed: (0..cliques.len()).collect(),
            has_changed: vec![true; cliques.len()],
            cliques,
            cliques_of,
            forced: Vec::new(),
            trail: Vec::new(),
        };
        for vertex in graph.vertices() {
            instance.colors_of(vertex).for_each(|color| state.allow(vertex, color));
            state.forced.extend((state.sizes[vertex.index()] == 1).then_some(vertex));
        }
        Ok((!state.sizes.contains(&0) && state.has_room() && state.propagate()).then_some(state))
    }

    /// Whether the classes can hold each vertex, and all of them.
    fn has_room(&self) -> bool {
        let Some((limits, capacity)) =
            self.instance.limits().and_then(|it| Some((it, it.capacity()?)))
        else {
            return true;
        };
        let mut sizes = self.instance.graph().vertices().map(|vertex| limits.size(vertex));
        sizes.clone().sum::<u64>() <= capacity.saturating_mul(self.classes.len() as u64)
            && sizes.all(|size| size <= capacity)
    }

    pub(crate) fn color_of(&self, vertex: Vertex) -> Option<Color> {
        self.colors[vertex.index()]
    }

    /// The first color from index `from` on that `vertex` has left, and that is worth trying. An unused
    /// color is not if a lower one that is interchangeable with it is unused too: swapping the two turns
    /// any solution with the higher into one with the lower, and changes no colored vertex.
    pub(crate) fn next_choice(
        &self,
        vertex: Vertex,
        from: usize,
        alike: Option<&InterchangeableColors>,
    ) -> Option<Color> {
        let is_unused = |color: Color| self.classes[color.index()].0 == 0;
        let has_unused_twin =
            |color| alike.and_then(|it| it.predecessor(color)).is_some_and(is_unused);
        let mut colors = (from..self.classes.len()).map(Color::new);
        colors.find(|&color| {
            self.has_left(vertex, color) && !(is_unused(color) && has_unused_twin(color))
        })
    }

    /// Gives the uncolored `vertex` a `color` that it has left. Returns false at a contradiction.
    pub(crate) fn choose(&mut self, vertex: Vertex, color: Color) -> bool {
        self.take(vertex, color) && self.propagate()
    }

    /// A point to which [`CheckedColors::undo_to`] returns.
    pub(crate) fn mark(&self) -> usize {
        self.trail.len()
    }

    pub(crate) fn undo_to(&mut self, mark: usize) {
        self.forced.clear();
        self.changed.drain(..).for_each(|clique| self.has_changed[clique] = false);
        while self.trail.len() > mark {
            match self.trail.pop() {
                Some(ColorChange::Denied(vertex, color)) => self.allow(vertex, color),
                Some(ColorChange::Taken(vertex, color)) => {
                    let size = self.size_of(vertex);
                    let (length, load) = &mut self.classes[color.index()];
                    self.long_classes_left += isize::from(*length == self.short_length + 1);
                    (*length, *load, self.colors[vertex.index()]) =
                        (*length - 1, *load - size, None);
                }
                None => {}
            }
        }
    }

    fn size_of(&self, vertex: Vertex) -> u64 {
        self.instance.limits().map_or(1, |limits| limits.size(vertex))
    }

    #[inline]
    fn bit(&self, vertex: Vertex, color: Color) -> (usize, u64) {
        (vertex.index() * self.words + color.index() / 64, 1 << (color.index() % 64))
    }

    #[inline]
    fn has_left(&self, vertex: Vertex, color: Color) -> bool {
        let (word, bit) = self.bit(vertex, color);
        self.left[word] & bit != 0
    }

    #[inline]
    fn allow(&mut self, vertex: Vertex, color: Color) {
        let (word, bit) = self.bit(vertex, color);
        self.left[word] |= bit;
        self.sizes[vertex.index()] += 1;
    }

    /// Takes from `vertex` a `color` that it has left, and returns how many it then has.
    #[inline]
    fn deny(&mut self, vertex: Vertex, color: Color) -> u32 {
        let (word, bit) = self.bit(vertex, color);
        self.left[word] ^= bit;
        self.sizes[vertex.index()] -= 1;
        self.trail.push(ColorChange::Denied(vertex, color));
        for &clique in &self.cliques_of[vertex.index()] {
            if !std::mem::replace(&mut self.has_changed[clique], true) {
                self.changed.push(clique);
            }
        }
        self.sizes[vertex.index()]
    }

    fn take(&mut self, vertex: Vertex, color: Color) -> bool {
        for other in self.instance.colors() {
            if other != color && self.has_left(vertex, other) {
                self.deny(vertex, other);
            }
        }
        self.colors[vertex.index()] = Some(color);
        self.trail.push(ColorChange::Taken(vertex, color));
        let (length, load) = self.classes[color.index()];
        let (length, load) = (length + 1, load + self.size_of(vertex));
        self.classes[color.index()] = (length, load);
        self.long_classes_left -= isize::from(length == self.short_length + 1);
        let capacity = self.instance.limits().and_then(|it| it.capacity()).unwrap_or(u64::MAX);
        if load > capacity || length > self.short_length + 1 || self.long_classes_left < 0 {
            return false;
        }
        for &neighbor in self.instance.graph().neighbors(vertex) {
            if self.has_left(neighbor, color) {
                match self.deny(neighbor, color) {
                    0 => return false,
                    1 => self.forced.push(neighbor),
                    _ => {}
                }
            }
        }
        true
    }

    fn propagate(&mut self) -> bool {
        loop {
            let holds = if let Some(vertex) = self.forced.pop() {
                let color = self.next_choice(vertex, 0, None).expect("it has one color left");
                self.colors[vertex.index()].is_some() || self.take(vertex, color)
            } else if let Some(clique) = self.changed.pop() {
                self.has_changed[clique] = false;
                self.examine(clique)
            } else {
                return true;
            };
            if !holds {
                return false;
            }
        }
    }

    /// Places a color that has one place left in a clique, which marks that clique as changed again.
    fn examine(&mut self, clique: usize) -> bool {
        for word in 0..self.words {
            let (mut once, mut twice, mut placed) = (0u64, 0, 0);
            for vertex in &self.cliques[clique] {
                let bits = self.left[vertex.index() * self.words + word];
                (once, twice) = (once | bits, twice | (once & bits));
                placed |= if self.sizes[vertex.index()] == 1 { bits } else { 0 };
            }
            let lone = once & !twice & !placed;
            if (once.count_ones() as usize) < (self.classes.len() - 64 * word).min(64) {
                return false;
            } else if lone != 0 {
                let color = Color::new(64 * word + lone.trailing_zeros() as usize);
                let place =
                    self.cliques[clique].iter().find(|&&vertex| self.has_left(vertex, color));
                return self.take(*place.expect("the color was seen once"), color);
            }
        }
        true
    }
}
