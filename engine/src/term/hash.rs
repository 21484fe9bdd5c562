//! The hand-made hashes.

use std::hash::{Hash, Hasher};

/// Lets every bit of a word affect both ends of the result, since a hash table reads both.
#[inline]
pub fn stir(word: u64) -> u64 {
    folded_product(word, 0x9e37_79b9_7f4a_7c15)
}

#[inline]
fn folded_product(a: u64, b: u64) -> u64 {
    let product = u128::from(a) * u128::from(b);
    product as u64 ^ (product >> 64) as u64
}

/// For a hash that a program can observe: a seed, `term_hash/2`, the order in which a game's moves are tried.
///
/// It is the 64-bit function of `rustc-hash` 2.1, whose own values change with the word size and between versions.
#[derive(Default)]
pub struct StableHasher(u64);

impl StableHasher {
    const MULTIPLIER: u64 = 0xf135_7aea_2e62_a9c5;
    /// A product's best bits are its highest, and tables read the lowest.
    const FINAL_ROTATION: u32 = 26;
    /// Digits of pi, so that zeros do not multiply to zero.
    const SEEDS: [u64; 3] = [0x243f_6a88_85a3_08d3, 0x1319_8a2e_0370_7344, 0xa409_3822_299f_31d0];

    #[inline]
    pub fn hash_one(value: impl Hash) -> u64 {
        let mut hasher = StableHasher::default();
        value.hash(&mut hasher);
        hasher.finish()
    }
}

/// The first `N` bytes and the last, which may overlap.
#[inline]
fn ends<const N: usize>(bytes: &[u8]) -> Option<[[u8; N]; 2]> {
    Some([*bytes.first_chunk()?, *bytes.last_chunk()?])
}

macro_rules! widened {
    ($($method:ident $type:ty,)*) => {$(
        #[inline]
        fn $method(&mut self, value: $type) {
            self.0 = self.0.wrapping_add(value as u64).wrapping_mul(StableHasher::MULTIPLIER);
        }
    )*};
}

impl Hasher for StableHasher {
    widened! { write_u8 u8, write_u16 u16, write_u32 u32, write_u64 u64, write_usize usize, write_isize isize, }

    #[inline]
    fn write_u128(&mut self, value: u128) {
        self.write_u64(value as u64);
        self.write_u64((value >> 64) as u64);
    }

    #[inline]
    fn write(&mut self, bytes: &[u8]) {
        const BLOCK: usize = 16;
        let ([mut a, mut b, salt], length) = (StableHasher::SEEDS, bytes.len());
        let halves = |bytes: &[u8]| ends(bytes).map(|ends| ends.map(u64::from_le_bytes));
        for [x, y] in bytes[..length.saturating_sub(1)].chunks_exact(BLOCK).filter_map(halves) {
            (a, b) = (b, folded_product(a ^ x, salt ^ y));
        }
        let [x, y] = match bytes {
            _ if let Some(words) = halves(&bytes[length.saturating_sub(BLOCK)..]) => words,
            _ if let Some(ends) = ends(bytes) => ends.map(|end| u32::from_le_bytes(end).into()),
            [] => [0, 0],
            [first, ..] => [u64::from(*first), u16::from_le_bytes([bytes[length / 2], bytes[length - 1]]).into()],
        };
        self.write_u64(folded_product(a ^ x, b ^ y) ^ length as u64);
    }

    #[inline]
    fn finish(&self) -> u64 {
        self.0.rotate_left(StableHasher::FINAL_ROTATION)
    }
}
