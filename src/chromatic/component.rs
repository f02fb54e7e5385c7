//! Connected components of the reduced graph, each as an instance with its vertices numbered anew.

use std::sync::{Arc, Mutex, OnceLock, Weak};

use trichrome_model::{Color, Instance, Vertex};

use super::population::Population;
use super::reduce::Reduction;
use super::scheduler::lock;
use super::upper::first_fit;
use super::upper::partial_coloring::UNCOLORED;
use crate::budget::Budget;
use crate::question::Technique;

/// A component of what the reductions have left for the lower bound.
pub(super) struct Component {
    /// Its vertices in the whole, in ascending order.
    pub(super) vertices: Vec<Vertex>,
    whole: Arc<Instance>,
    /// It is built on demand, since most components of a graph with many are never looked at.
    instance: OnceLock<Instance>,
    /// Searches that try the same number of colors share one kernel.
    kernels: Mutex<Vec<Weak<ComponentKernel>>>,
}

/// What the low-degree reduction leaves of a component for one number of colors, which may be far
/// above the lower bound.
pub(super) struct ComponentKernel {
    pub(super) instance: Instance,
    /// Its vertices in the component, in ascending order.
    pub(super) vertices: Vec<Vertex>,
    lifting_order: Vec<Vertex>,
    pub(super) population: Population,
}

impl Component {
    pub(super) fn new(whole: &Arc<Instance>, vertices: Vec<Vertex>) -> Self {
        let whole = Arc::clone(whole);
        Self { vertices, whole, instance: OnceLock::new(), kernels: Mutex::default() }
    }

    /// The component as an instance, with all the colors of the whole.
    pub(super) fn instance(&self) -> &Instance {
        self.instance.get_or_init(|| self.whole.induced(&self.vertices))
    }

    pub(super) fn kernel(
        &self,
        colors: usize,
        without: &[Technique],
        budget: &Budget,
    ) -> Arc<ComponentKernel> {
        let mut kernels = lock(&self.kernels);
        kernels.retain(|kernel| kernel.strong_count() > 0);
        let mut shared = kernels.iter().filter_map(Weak::upgrade);
        shared.find(|kernel| kernel.instance.color_count() == colors).unwrap_or_else(|| {
            let (whole, without) = (self.instance(), [without, &[Technique::Dominated]].concat());
            let mut rest = Reduction::new(whole);
            rest.advance(whole, colors, &without, budget);
            let (vertices, lifting_order) =
                match rest.is_worth_a_copy(whole.graph(), whole.graph().edge_count()) {
                    true => (rest.left().collect(), rest.lifting_order()),
                    false => (Vec::from_iter(whole.graph().vertices()), Vec::new()),
                };
            let instance = whole.induced(&vertices).with_fewer_colors(colors);
            let population = Population::default();
            let kernel =
                Arc::new(ComponentKernel { instance, vertices, lifting_order, population });
            kernels.push(Arc::downgrade(&kernel));
            kernel
        })
    }

    /// Extends a coloring of `kernel` to the whole component.
    pub(super) fn lift(&self, kernel: &ComponentKernel, colors: &[Color]) -> Vec<Color> {
        debug_assert_eq!(colors.len(), kernel.vertices.len());
        let mut lifted = vec![UNCOLORED; self.vertices.len()];
        kernel.vertices.iter().zip(colors).for_each(|(v, &color)| lifted[v.index()] = color);
        first_fit::extend(self.instance(), &kernel.lifting_order, &mut lifted);
        lifted
    }
}
