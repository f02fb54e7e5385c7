//! The good colorings, still with conflicts, that threads share while they evolve one instance.

use std::sync::Mutex;
use std::thread::{self, ThreadId};

use trichrome_model::Color;

use super::scheduler::lock;

/// The latest coloring that each thread has offered.
#[derive(Default)]
pub(super) struct Population(Mutex<Vec<(ThreadId, Vec<Color>)>>);

impl Population {
    /// Offers `colors` to the other threads, and returns the offer of one of those, if there is any.
    pub(super) fn exchange(
        &self,
        colors: &[Color],
        random: &mut fastrand::Rng,
    ) -> Option<Vec<Color>> {
        let (mut offers, own) = (lock(&self.0), thread::current().id());
        offers.retain(|(thread, _)| *thread != own);
        let taken = random.choice(offers.iter()).map(|(_, colors)| colors.clone());
        offers.push((own, colors.to_vec()));
        taken
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_thread_gets_the_latest_offer_of_another_and_never_its_own() {
        let population = Population::default();
        let offer =
            |color| population.exchange(&[Color::new(color)], &mut fastrand::Rng::with_seed(1));
        assert_eq!((offer(0), offer(1)), (None, None));
        let taken = thread::scope(|scope| scope.spawn(|| offer(2)).join().unwrap());
        assert_eq!((taken, offer(3)), (Some(vec![Color::new(1)]), Some(vec![Color::new(2)])));
    }
}
