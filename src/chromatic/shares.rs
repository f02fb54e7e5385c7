//! How the time is shared: each strategy starts from a set share, and earns more by moving a bound.
//!
//! For each bound, the shares that can be earned go by each strategy's recent moves over its recent
//! part of the time. A move counts by its size and by how long it was waited for, so the easy ones at the start are
//! soon forgotten. While a bound stands still, what was earned on it fades. Once the bounds are one
//! apart, little can be earned, and the exact searches get more.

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

/// Who has moved one bound. Each list has an entry for each strategy.
#[derive(Clone)]
struct SideProgress {
    /// The work of all strategies up to the last move, and of each since.
    moved_at: f64,
    work_since: Vec<f64>,
    /// Moving averages over the moves: the colors that each strategy gained, and its part of the work.
    moves: Vec<f64>,
    work: Vec<f64>,
}

impl Shares {
    pub(super) fn new(strategy_count: usize) -> Self {
        let zeros = vec![0.0; strategy_count];
        let side = SideProgress {
            moved_at: 0.0,
            work_since: zeros.clone(),
            moves: zeros.clone(),
            work: zeros,
        };
        Self { sides: [side.clone(), side], work: 0.0 }
    }

    pub(super) fn add_work(&mut self, strategy: usize, work: u64) {
        self.work += work as f64;
        self.sides.iter_mut().for_each(|side| side.work_since[strategy] += work as f64);
    }

    /// Notes that `strategy` has moved a bound by so many `colors`.
    pub(super) fn add_move(&mut self, strategy: usize, (side, colors): (BoundSide, usize)) {
        let side = &mut self.sides[side as usize];
        let wait = (self.work - side.moved_at).max(1.0);
        let (least, most) = tuning::MOVE_WEIGHTS;
        let weight = (2.0 * wait / self.work.max(1.0)).clamp(least, most);
        for at in 0..side.moves.len() {
            side.moves[at] += weight * (f64::from(at == strategy) * colors as f64 - side.moves[at]);
            side.work[at] += weight * (side.work_since[at] / wait - side.work[at]);
        }
        side.work_since.fill(0.0);
        side.moved_at = self.work;
    }

    /// Each strategy's part of the time, given the `set` shares, which are zero for those asleep.
    pub(super) fn parts(&self, set: &[f64], gap: BoundsGap) -> Vec<f64> {
        let mut parts = normalized(set.to_vec());
        for (side, most) in self.sides.iter().zip(tuning::EARNED_SHARES) {
            let most = if gap.is_one { most * tuning::EARNED_AT_GAP_ONE } else { most };
            let freshness = (tuning::PROGRESS_MEMORY * side.moved_at / self.work.max(1.0)).min(1.0);
            let rates = side.moves.iter().zip(&side.work).map(|(moves, work)| moves / (work + 0.1));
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
    fn one_late_move_outweighs_many_early_ones_and_then_fades() {
        let (mut shares, set, gap) = (Shares::new(4), [1.0; 4], BoundsGap::default());
        assert_eq!(shares.parts(&set, gap), [0.25; 4]);
        for _ in 0..30 {
            work_evenly(&mut shares, 10);
            shares.add_move(0, (BoundSide::Upper, 1));
        }
        assert!(shares.parts(&set, gap)[0] > 0.7);
        work_evenly(&mut shares, 1000);
        shares.add_move(1, (BoundSide::Upper, 1));
        let parts = shares.parts(&set, gap);
        assert!(parts[1] > 0.5 && parts[0] > parts[2], "{parts:?}");
        assert!(shares.parts(&set, BoundsGap { is_one: true, ..gap })[1] < 0.5);
        work_evenly(&mut shares, 10_000_000);
        assert!(shares.parts(&set, gap)[1] < 0.26);
    }
}
