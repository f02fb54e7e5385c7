//! What a clash on each edge costs.

use itertools::Itertools;

use crate::error::{MAX_TOTAL_SIZE, ModelError};
use crate::graph::Graph;
use crate::index::Vertex;

/// The most decimal places that weights keep.
const MAX_DECIMALS: i32 = 6;

/// A weight for each edge of one graph. They are held as whole numbers of a decimal unit, so that
/// sums are exact.
#[derive(Clone, Debug, PartialEq)]
pub struct EdgeWeights {
    /// In the order of [`Graph::edges`].
    units: Vec<u64>,
    units_in_one: f64,
    is_rounded: bool,
}

impl EdgeWeights {
    /// Gives the edges of `graph` these `weights`. An edge that comes several times gets their sum, and
    /// one that is left out weighs 1. They are rounded to six decimal places, or fewer if they add up to
    /// more than a million.
    ///
    /// It is an error if one is negative or belongs to no edge, or if they add up to more than 10¹².
    pub fn new(
        graph: &Graph,
        weights: impl IntoIterator<Item = (Vertex, Vertex, f64)>,
    ) -> Result<Self, ModelError> {
        graph.check_listable()?;
        let (edges, weights) = (graph.edges().collect_vec(), weights.into_iter().collect_vec());
        let total = weights.iter().map(|it| it.2).sum::<f64>();
        if total > MAX_TOTAL_SIZE as f64 || !weights.iter().all(|it| it.2 >= 0.0) {
            return Err(ModelError::BadEdgeWeights);
        }
        let is_exact = |scale: &f64| {
            let mut scaled = weights.iter().map(|it| it.2 * scale);
            scaled.all(|units| (units - units.round()).abs() <= 1e-14 * units)
        };
        let scales = (0..=MAX_DECIMALS).map(|decimals| 10f64.powi(decimals));
        let scales = scales.take_while(|scale| total * scale <= MAX_TOTAL_SIZE as f64);
        let exact = scales.clone().find(is_exact);
        let units_in_one = exact.or(scales.last()).unwrap_or(1.0);

        let mut units = vec![None; edges.len()];
        for &(u, v, weight) in &weights {
            let wanted = (u == v, u.min(v), u.max(v));
            let found = edges.binary_search_by_key(&wanted, |&(u, v)| (u == v, u, v));
            let index = found.map_err(|_| ModelError::NoSuchEdge(u, v))?;
            *units[index].get_or_insert(0) += (weight * units_in_one).round() as u64;
        }
        let units = units.into_iter().map(|it| it.unwrap_or(units_in_one as u64)).collect();
        Ok(Self { units, units_in_one, is_rounded: exact.is_none() })
    }

    /// Whether some weight had more decimal places than are kept.
    #[doc(hidden)]
    pub fn is_rounded(&self) -> bool {
        self.is_rounded
    }

    /// The weights as whole numbers, in the order of [`Graph::edges`].
    #[doc(hidden)]
    pub fn units(&self) -> &[u64] {
        &self.units
    }

    /// How many of those make a weight of 1.
    #[doc(hidden)]
    pub fn units_in_one(&self) -> f64 {
        self.units_in_one
    }
}
