//! Splitting a league among machines.

use std::str::FromStr;

/// A part of a league's games, written `I/N`. The default is all of them.
#[derive(Clone, Copy, Debug)]
pub struct Shard {
    pub(crate) index: usize,
    pub(crate) count: usize,
}

impl Default for Shard {
    fn default() -> Shard {
        Shard { index: 0, count: 1 }
    }
}

impl FromStr for Shard {
    type Err = String;

    /// Job arrays count from 0 or from 1, so shard N is also shard 0.
    fn from_str(text: &str) -> Result<Shard, String> {
        let numbers =
            text.split_once('/').and_then(|(index, count)| index.parse::<usize>().ok().zip(count.parse().ok()));
        match numbers {
            Some((index, count)) if count > 0 && index <= count => Ok(Shard { index: index % count, count }),
            _ => Err("a shard is I/N with I from 1 to N, such as 2/8".into()),
        }
    }
}
