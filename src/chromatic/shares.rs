//! How the time is shared: each strategy starts from a set share, and earns more by improving a bound.
//!
//! Each bound has an extra share of the time. It is split by how fast each strategy has lately improved that bound:
//! the colors that it gained, divided by the part of the time that it had. A gain counts more the longer
//! it was waited for, so the easy ones at the start are soon forgotten. While a bound stands still, its
//! extra share shrinks. Once the bounds are one apart, both are small, and the exact searches get more.

use super::tuning::{self, BoundsGap};

/// One of the two bounds.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum BoundSide {
    Lower,
    Upper,
}

pub(super) struct Shares {
    sides: [SideProgress; 2],
    /// The work of all strategies so far.
    work: f64,
}

/// Who has improved one bound. Each list has an entry for each strategy.
#[derive(Clone)]
struct SideProgress {
    /// The work of all strategies up to the last gain, and of each since.
    gained_at: f64,
    work_since: Vec<f64>,
    /// Moving averages over the gains: the colors that each strategy gained, and its part of the work.
    gains: Vec<f64>,
    work: Vec<f64>,
}

impl Shares {
    pub(super) fn new(strategy_count: usize) -> Self {
        let zeros = vec![0.0; strategy_count];
        let side = SideProgress {
            gained_at: 0.0,
            work_since: zeros.clone(),
            gains: zeros.clone(),
            work: zeros,
        };
        Self { sides: [side.clone(), side], work: 0.0 }
    }

    pub(super) fn add_work(&mut self, strategy: usize, work: u64) {
        self.work += work as f64;
        self.sides.iter_mut().for_each(|side| side.work_since[strategy] += work as f64);
    }

    /// Notes that `strategy` has improved a bound by so many `colors`.
    pub(super) fn add_gain(&mut self, strategy: usize, (side, colors): (BoundSide, usize)) {
        let side = &mut self.sides[side as usize];
        let wait = (self.work - side.gained_at).max(1.0);
        let (least, most) = tuning::GAIN_WEIGHTS;
        let weight = (2.0 * wait / self.work.max(1.0)).clamp(least, most);
        for at in 0..side.gains.len() {
            side.gains[at] += weight * (f64::from(at == strategy) * colors as f64 - side.gains[at]);
            side.work[at] += weight * (side.work_since[at] / wait - side.work[at]);
        }
        side.work_since.fill(0.0);
        side.gained_at = self.work;
    }

    /// Each strategy's part of the time, given the `set` shares, which are zero for those asleep.
    pub(super) fn parts(&self, set: &[f64], gap: BoundsGap) -> Vec<f64> {
        let mut parts = normalized(set.to_vec());
        for (side, most) in self.sides.iter().zip(tuning::EARNED_SHARES) {
            let most = if gap.is_one { most * tuning::EARNED_AT_GAP_ONE } else { most };
            let freshness =
                (tuning::PROGRESS_MEMORY * side.gained_at / self.work.max(1.0)).min(1.0);
            let rates = side.gains.iter().zip(&side.work).map(|(gains, work)| gains / (work + 0.1));
            for (at, rate) in normalized(rates.collect()).into_iter().enumerate() {
                parts[at] += f64::from(set[at] > 0.0) * most * freshness.powi(2) * rate;
            }
        }
        normalized(parts)
    }
}

fn normalized(mut parts: Vec<f64>) -> Vec<f64> {
    let total = parts.iter().sum::<f64>().max(f64::MIN_POSITIVE);
    parts.iter_mut().for_each(|part| *part /= total);
    parts
}

#[cfg(test)]
mod tests {
    use super::*;

    fn work_evenly(shares: &mut Shares, work: u64) {
        (0..4).for_each(|strategy| shares.add_work(strategy, work));
    }

    #[test]
    fn one_late_gain_outweighs_many_early_ones_and_then_fades() {
        let (mut shares, set, gap) = (Shares::new(4), [1.0; 4], BoundsGap::default());
        assert_eq!(shares.parts(&set, gap), [0.25; 4]);
        for _ in 0..30 {
            work_evenly(&mut shares, 10);
            shares.add_gain(0, (BoundSide::Upper, 1));
        }
        assert!(shares.parts(&set, gap)[0] > 0.7);
        work_evenly(&mut shares, 1000);
        shares.add_gain(1, (BoundSide::Upper, 1));
        let parts = shares.parts(&set, gap);
        assert!(parts[1] > 0.5 && parts[0] > parts[2], "{parts:?}");
        assert!(shares.parts(&set, BoundsGap { is_one: true, ..gap })[1] < 0.5);
        work_evenly(&mut shares, 10_000_000);
        assert!(shares.parts(&set, gap)[1] < 0.26);
    }
}
