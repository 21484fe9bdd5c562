//! Work spread over the cores.

use rayon::prelude::*;

use crate::error::Error;

/// Does `jobs` items at a time, or else one on each core. The results are in the order of the items.
pub fn in_parallel<Item: Sync, Done: Send>(
    items: &[Item],
    jobs: Option<usize>,
    work: impl Fn(&Item) -> Result<Done, Error> + Sync,
) -> Result<Vec<Done>, Error> {
    let threads = jobs.map_or(0, |jobs| jobs.min(items.len().max(1)));
    let pool = rayon::ThreadPoolBuilder::new().num_threads(threads).build();
    let pool = pool.map_err(|error| Error::Request(format!("cannot start the jobs: {error}")))?;
    // Games differ greatly in length, so each thread takes the next one and none gets a fixed share.
    let numbered = items.iter().enumerate().par_bridge().map(|(index, item)| Ok((index, work(item)?)));
    let mut results = pool.install(|| numbered.collect::<Result<Vec<_>, Error>>())?;
    results.sort_by_key(|(index, _)| *index);
    Ok(results.into_iter().map(|(_, result)| result).collect())
}
