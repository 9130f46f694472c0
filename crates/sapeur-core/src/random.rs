//! The one source of chance.
//!
//! A seed gives the same board in every release, so nothing here may change which words it reads or what it makes of
//! them. That is why the sampling is written out over the raw ChaCha8 stream and not left to a library.

use std::fmt;

use chacha20::ChaCha8Rng;
use chacha20::rand_core::{Rng, SeedableRng};

/// A cryptographic generator whose draws are the same on every platform and in every release.
///
/// ```
/// use sapeur_core::Random;
///
/// assert_eq!(Random::from_seed(7).below(1000), Random::from_seed(7).below(1000));
/// ```
pub struct Random(ChaCha8Rng);

impl Random {
    /// The generator for a seed: its key is the seed's bytes, lowest first, and then zeros.
    pub fn from_seed(seed: u64) -> Self {
        Self::from_key(Self::key_of(seed, 0))
    }

    /// One of a seed's many keys: the seed's bytes, the number's bytes, and zeros. Number 0 is [`Self::from_seed`]'s.
    pub fn key_of(seed: u64, number: u64) -> [u8; 32] {
        let mut key = [0; 32];
        key[..8].copy_from_slice(&seed.to_le_bytes());
        key[8..16].copy_from_slice(&number.to_le_bytes());
        key
    }

    /// The generator for a whole key, such as one that the system drew.
    pub fn from_key(key: [u8; 32]) -> Self {
        Self(ChaCha8Rng::from_seed(key))
    }

    /// A generator that the system keys.
    #[cfg(feature = "system-random")]
    pub fn from_system() -> Self {
        Self::from_key(rand::random())
    }

    /// A key for another generator.
    pub fn key(&mut self) -> [u8; 32] {
        let mut key = [0; 32];
        self.0.fill_bytes(&mut key);
        key
    }

    /// An exactly uniform number under `bound`, by Lemire's method; 0 if there is none.
    #[inline]
    pub fn below(&mut self, bound: u32) -> u32 {
        loop {
            let product = self.word() * u64::from(bound);
            if product as u32 >= bound || product as u32 >= bound.wrapping_neg() % bound {
                return (product >> 32) as u32;
            }
        }
    }

    /// True once in so many times.
    pub fn one_in(&mut self, times: u32) -> bool {
        (self.word() | self.word() << 32) <= u64::MAX / u64::from(times.max(1))
    }

    /// One of the items, of which there are fewer than 2³².
    pub fn choose<T: Copy>(&mut self, items: &[T]) -> Option<T> {
        (!items.is_empty()).then(|| items[self.fraction_of(items.len() as u32) as usize])
    }

    /// Moves `count` of the items, of which there are fewer than 2³², to their end, and returns those.
    pub fn sample<'a, T>(&mut self, items: &'a mut [T], count: usize) -> &'a [T] {
        // These are the last steps of a Fisher–Yates shuffle, where step `n` needs a number under `n + 1`. One draw
        // serves as many steps as fit in a word, each taking a digit of it.
        let first = items.len().saturating_sub(count);
        let (mut digits, mut served) = (0, first);
        for step in first..items.len() {
            if step == served {
                let mut bound = 1u32;
                while let Some(product) = bound.checked_mul(served as u32 + 1) {
                    (bound, served) = (product, served + 1);
                }
                digits = self.fraction_of(bound);
            }
            let base = step as u32 + 1;
            items.swap(step, (digits % base) as usize);
            digits /= base;
        }
        &items[first..]
    }

    /// `bound` times a random 64-bit fraction, rounded down (Canon's method), so each result's chance is within 2⁻⁶⁴
    /// of uniform. The fraction's second word is read only if it could carry into the result.
    #[inline]
    fn fraction_of(&mut self, bound: u32) -> u32 {
        let mut product = self.word() * u64::from(bound);
        if product as u32 > bound.wrapping_neg() {
            product += (self.word() * u64::from(bound)) >> 32;
        }
        (product >> 32) as u32
    }

    /// The next 32 bits of the stream.
    #[inline]
    fn word(&mut self) -> u64 {
        self.0.next_u32().into()
    }
}

/// The state would give the mines away, so it is not shown.
impl fmt::Debug for Random {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Random").finish_non_exhaustive()
    }
}
