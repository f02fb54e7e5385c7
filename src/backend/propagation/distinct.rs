//! A house as a matching of vertices to colors (Régin, AAAI 1994). A color stays if some perfect
//! matching uses it, which covers the naked and hidden subsets of Sudoku.

use super::bits::{Colors, each, is_single, lowest};
use super::filtered::{Filtered, ensure};

const MAX_COLORS: usize = Colors::BITS as usize;

pub(super) struct Distinct {
    /// The color of each vertex in the last matching, which mostly still holds.
    matched: Vec<Colors>,
}

impl Distinct {
    pub(super) fn new(size: usize) -> Self {
        Self { matched: vec![0; size] }
    }

    /// Also requires the colors with few places, which may be locked candidates.
    pub(super) fn filter(&mut self, domains: &mut [Colors], required: &mut [Colors]) -> Filtered {
        let (mut owners, mut taken, mut open) = ([0; MAX_COLORS], 0, 0);
        // The colors that have at least one, two, three and four places.
        let mut counts = [0; 4];
        for (at, (color, &domain)) in self.matched.iter_mut().zip(&*domains).enumerate() {
            *color &= domain;
            taken |= *color;
            owners[lowest(*color) % MAX_COLORS] += if *color == 0 { 0 } else { at };
            open |= if is_single(domain) { 0 } else { domain };
            counts = [
                counts[0] | domain,
                counts[1] | counts[0] & domain,
                counts[2] | counts[1] & domain,
                counts[3] | counts[2] & domain,
            ];
        }
        for at in 0..domains.len() {
            if self.matched[at] == 0 {
                ensure(self.augment(at, domains, &mut owners, &mut taken, &mut 0))?;
            }
        }
        // A color leads to the others that its owner could take. It can move only round a cycle.
        let mut reach = [0; MAX_COLORS];
        each(open).for_each(|color| reach[color] = domains[owners[color]]);
        let reach = &mut reach[..domains.len()];
        for via in each(open) {
            let onward = reach[via];
            reach.iter_mut().for_each(|own| *own |= onward & (*own >> via & 1).wrapping_neg());
        }
        for color in each(open) {
            let cycle = reach
                .iter()
                .enumerate()
                .fold(0, |all, (other, own)| all | Colors::from(*own == reach[color]) << other);
            domains[owners[color]] &= cycle;
        }
        required[0] = open & !counts[3];
        Ok(())
    }

    /// Gives the vertex `at` a color, and moves others on if it must.
    fn augment(
        &mut self,
        at: usize,
        domains: &[Colors],
        owners: &mut [usize; MAX_COLORS],
        taken: &mut Colors,
        visited: &mut Colors,
    ) -> bool {
        let (free, untried) = (domains[at] & !*taken, domains[at] & !*visited);
        *visited |= untried;
        let freed = each(free).next().or_else(|| {
            each(untried)
                .find(|&color| self.augment(owners[color], domains, owners, taken, visited))
        });
        freed
            .inspect(|&color| {
                (self.matched[at], owners[color], *taken) = (1 << color, at, *taken | 1 << color)
            })
            .is_some()
    }
}
