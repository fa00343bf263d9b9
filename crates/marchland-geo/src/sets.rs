//! Disjoint sets of small integers.

/// Union-find in which a set is always named by its least member, so results do not depend on the order of joins.
#[derive(Debug, Clone)]
pub struct DisjointSets {
    parents: Vec<u32>,
}

impl DisjointSets {
    /// The numbers below `count`, each in a set of its own.
    pub fn new(count: usize) -> Self {
        Self { parents: (0..count as u32).collect() }
    }

    /// Adds the next number, in a set of its own.
    #[inline]
    pub fn add(&mut self) -> u32 {
        let item = self.parents.len() as u32;
        self.parents.push(item);
        item
    }

    /// The least member of the set that holds `item`.
    #[inline]
    pub fn find(&mut self, mut item: u32) -> u32 {
        while self.parents[item as usize] != item {
            let grandparent = self.parents[self.parents[item as usize] as usize];
            self.parents[item as usize] = grandparent;
            item = grandparent;
        }
        item
    }

    /// Joins two sets, and says whether they were apart.
    #[inline]
    pub fn join(&mut self, a: u32, b: u32) -> bool {
        let (a, b) = (self.find(a), self.find(b));
        self.parents[a.max(b) as usize] = a.min(b);
        a != b
    }

    /// For each item, the number of its set. Sets are numbered from 0 in the order of their least members.
    pub fn into_numbers(mut self) -> Vec<u32> {
        let mut count = 0;
        // A parent always precedes its child, so it has been given its number already.
        for item in 0..self.parents.len() {
            let parent = self.parents[item] as usize;
            self.parents[item] = if parent == item { count } else { self.parents[parent] };
            count += u32::from(parent == item);
        }
        self.parents
    }
}
