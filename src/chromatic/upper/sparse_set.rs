//! A set of small numbers that can be listed, added to and taken from in constant time each.

pub(super) struct SparseSet {
    members: Vec<u32>,
    /// For each member, where it stands.
    places: Vec<u32>,
}

impl SparseSet {
    pub(super) fn new(bound: usize) -> Self {
        Self { members: Vec::new(), places: vec![0; bound] }
    }

    #[inline]
    pub(super) fn insert(&mut self, member: usize) {
        debug_assert_ne!(self.members.get(self.places[member] as usize), Some(&(member as u32)));
        self.places[member] = self.members.len() as u32;
        self.members.push(member as u32);
    }

    #[inline]
    pub(super) fn remove(&mut self, member: usize) {
        let place = self.places[member];
        debug_assert_eq!(self.members[place as usize], member as u32);
        self.members.swap_remove(place as usize);
        if let Some(&moved) = self.members.get(place as usize) {
            self.places[moved as usize] = place;
        }
    }

    /// The member at this `place` of their order, which changes as members come and go.
    #[inline]
    pub(super) fn get(&self, place: usize) -> usize {
        self.members[place] as usize
    }

    pub(super) fn pick(&self, random: &mut fastrand::Rng) -> Option<usize> {
        random.choice(&self.members).map(|&member| member as usize)
    }

    pub(super) fn len(&self) -> usize {
        self.members.len()
    }
}
