//! Tables of random noise for the annealing searches, which cannot afford a logarithm at each step.

/// The entries in a table.
pub(super) const NOISE_LENGTH: usize = 4096;

/// How many more vertices than usual a move may displace, for each of the equally likely draws. Each
/// one more is less likely by the Boltzmann factor of the temperature.
pub(super) struct Slack([u8; NOISE_LENGTH]);

impl Slack {
    pub(super) fn at(temperature: f64) -> Self {
        let (mut table, factor) = ([0; NOISE_LENGTH], (-1.0 / temperature).exp());
        let mut draws = NOISE_LENGTH as f64 * factor;
        while draws >= 0.5 {
            table[..draws.round() as usize].iter_mut().for_each(|slack| *slack += 1);
            draws *= factor;
        }
        Self(table)
    }

    /// The slack for the lowest 12 of these `random` bits.
    #[inline(always)]
    pub(super) fn draw(&self, random: u64) -> u16 {
        self.0[random as usize % NOISE_LENGTH].into()
    }
}

/// One of `count` choices, by the lowest 24 of these `random` bits.
#[inline(always)]
pub(super) fn choose(random: u64, count: usize) -> usize {
    ((random % (1 << 24) * count as u64) >> 24) as usize
}
