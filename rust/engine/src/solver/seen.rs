//! A set of search states that keeps to the memory limit.

use std::hash::Hash;

use hashbrown::HashSet;

use super::budget::{Budget, Stop};

/// Holds whole keys, so it never takes one state for another. It allocates nothing until used.
pub(crate) struct Seen<K> {
    keys: HashSet<K>,
    reserved: usize,
}

impl<K: Hash + Eq> Seen<K> {
    pub fn new() -> Seen<K> {
        Seen {
            keys: HashSet::new(),
            reserved: 0,
        }
    }

    #[inline]
    pub fn contains(&self, key: &K) -> bool {
        self.keys.contains(key)
    }

    /// Forgets the keys and keeps the memory.
    pub fn clear(&mut self) {
        self.keys.clear();
    }

    /// Whether the key is new.
    #[inline]
    pub fn insert(&mut self, key: K, budget: &mut Budget) -> Result<bool, Stop> {
        if self.keys.len() == self.keys.capacity() {
            self.grow(budget)?;
        }
        Ok(self.keys.insert(key))
    }

    /// The table has a power of two of buckets, at most seven eighths full, each with a control
    /// byte. The old table and the new one exist together for a moment.
    #[cold]
    fn grow(&mut self, budget: &mut Budget) -> Result<(), Stop> {
        let buckets = (2 * self.keys.capacity()).next_power_of_two().max(128);
        let bytes = buckets * (size_of::<K>() + 1);
        budget.reserve(bytes)?;
        self.keys.reserve(buckets / 8 * 7 - self.keys.len());
        budget.release(std::mem::replace(&mut self.reserved, bytes));
        Ok(())
    }
}
