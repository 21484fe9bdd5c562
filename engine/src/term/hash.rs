//! The mixing step of the hand-made hashes.

/// Lets every bit of a word affect both ends of the result, since a hash table reads both.
#[inline]
pub fn stir(word: u64) -> u64 {
    let product = u128::from(word) * 0x9e37_79b9_7f4a_7c15;
    product as u64 ^ (product >> 64) as u64
}
