//! A set of small numbers that can be listed, added to and taken from in constant time each.

pub(in crate::chromatic) struct SparseSet {
    members: Vec<u32>,
    /// For each member, where it stands.
    places: Vec<u32>,
}

impl SparseSet {
    pub(in crate::chromatic) fn new(bound: usize) -> Self {
        Self { members: Vec::new(), places: vec![0; bound] }
    }

    #[inline]
    pub(in crate::chromatic) fn insert(&mut self, member: usize) {
        debug_assert!(!self.contains(member));
        self.places[member] = self.members.len() as u32;
        self.members.push(member as u32);
    }

    #[inline]
    pub(in crate::chromatic) fn remove(&mut self, member: usize) {
        let place = self.places[member];
        debug_assert_eq!(self.members[place as usize], member as u32);
        self.members.swap_remove(place as usize);
        if let Some(&moved) = self.members.get(place as usize) {
            self.places[moved as usize] = place;
        }
    }

    #[inline]
    pub(in crate::chromatic) fn contains(&self, member: usize) -> bool {
        self.members.get(self.places[member] as usize) == Some(&(member as u32))
    }

    /// The member at this `place` of their order, which changes as members come and go.
    #[inline]
    pub(in crate::chromatic) fn get(&self, place: usize) -> usize {
        self.members[place] as usize
    }

    pub(in crate::chromatic) fn pick(&self, random: &mut fastrand::Rng) -> Option<usize> {
        random.choice(&self.members).map(|&member| member as usize)
    }

    pub(in crate::chromatic) fn len(&self) -> usize {
        self.members.len()
    }
}
