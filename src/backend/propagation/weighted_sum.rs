//! A sum of any weights, by its bounds: a color goes if the other vertices cannot make up for it.

use super::bits::{Colors, each};
use super::filtered::{Filtered, ensure};

pub(super) struct WeightedSum {
    /// For each vertex, the weight of each color.
    pub(super) weights: Vec<Vec<i64>>,
    pub(super) least: i64,
    pub(super) most: i64,
}

impl WeightedSum {
    pub(super) fn filter(&self, domains: &mut [Colors]) -> Filtered {
        let extremes = |domain: Colors, weights: &[i64]| {
            let weights = each(domain).map(|color| weights[color]);
            weights.fold((i64::MAX, i64::MIN), |(low, high), it| (low.min(it), high.max(it)))
        };
        // How far the sum may rise above its least value, and fall below its greatest.
        let (mut rise, mut fall, mut widest) = (self.most, -self.least, 0);
        for (&domain, weights) in domains.iter().zip(&self.weights) {
            let (low, high) = extremes(domain, weights);
            (rise, fall, widest) = (rise - low, fall + high, widest.max(high - low));
        }
        ensure(rise >= 0 && fall >= 0)?;
        for (domain, weights) in
            domains.iter_mut().zip(&self.weights).filter(|_| widest > rise.min(fall))
        {
            let (low, high) = extremes(*domain, weights);
            let fits =
                |&color: &usize| weights[color] - low <= rise && high - weights[color] <= fall;
            *domain = each(*domain).filter(fits).fold(0, |all, it| all | 1 << it);
            ensure(*domain != 0)?;
        }
        Ok(())
    }
}
