//! Seeding. A case is determined by its seed, family name and index.

use rand::SeedableRng;
use rand::rngs::ChaCha8Rng;
use std::ops::RangeInclusive;

/// A random number generator whose output is identical on every platform.
pub(crate) type SeededRng = ChaCha8Rng;

/// The seed of a test suite.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Seed(pub u64);

impl Seed {
    /// Derives an independent seed for `name`, so that two checks get different cases from one family.
    pub fn derive_seed(self, name: &str) -> Self {
        Self(rand::Rng::next_u64(&mut self.create_rng(name, usize::MAX)))
    }

    /// Hashes the seed, `index` and `family`, so that no case can be predicted from another.
    pub(crate) fn create_rng(self, family: &str, index: usize) -> SeededRng {
        let mut hasher = blake3::Hasher::new();
        hasher.update(&self.0.to_le_bytes()).update(&(index as u64).to_le_bytes()).update(family.as_bytes());
        SeededRng::from_seed(*hasher.finalize().as_bytes())
    }
}

/// A case generator that targets one class of bug.
pub struct Family<T: 'static> {
    /// The value of `grader generate --family`. It is also an input to the seed hash.
    pub name: &'static str,
    /// The side lengths that can be requested.
    pub allowed_sizes: RangeInclusive<usize>,
    /// The side lengths that the indices cycle through when no size is requested.
    pub(crate) default_sizes: &'static [usize],
    pub(crate) generate: fn(&mut SeededRng, usize, usize) -> T,
}

impl<T> Family<T> {
    /// Generates the case at `index`. A `size` outside [`allowed_sizes`](Self::allowed_sizes) is clamped.
    pub fn generate_case(&self, seed: Seed, index: usize, size: Option<usize>) -> T {
        let size = size.unwrap_or(self.default_sizes[index % self.default_sizes.len()]);
        let size = size.clamp(*self.allowed_sizes.start(), *self.allowed_sizes.end());
        (self.generate)(&mut seed.create_rng(self.name, index), size, index)
    }
}
