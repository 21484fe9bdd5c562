//! The positions from which rounds start.

use tamm::{Atom, Engine};

use crate::error::Error;
use crate::fen::{Fen, START};

/// Balanced positions after so many random turns, all different while there are enough.
/// Asking for more leaves the first ones as they are.
pub fn openings(count: u32, turns: u32, seed: u64) -> Result<Vec<Fen>, Error> {
    if turns == 0 {
        return Ok(vec![Fen::default(); count as usize]);
    }
    let mut engine = Engine::new();
    tamm_programs::install(&mut engine);
    engine.consult_str("openings.pl", include_str!("openings.pl"))?;
    engine.once(&format!("set_random(seed({seed}))"))?;
    let goal = format!("between(1, {count}, _), opening('{START}', {turns}, FEN)");
    engine.query(&goal)?.map(|answer| Ok(Fen(answer?.get::<Atom>("FEN")?.as_str().to_owned()))).collect()
}

#[cfg(test)]
mod tests {
    use std::collections::HashSet;

    use super::*;

    fn different(openings: &[Fen]) -> usize {
        openings.iter().map(|fen| &fen.0).collect::<HashSet<_>>().len()
    }

    #[test]
    fn openings_differ_and_follow_their_seed() {
        let many = openings(40, 4, 1).unwrap();
        assert_eq!(different(&many), 40);
        assert_eq!(openings(3, 4, 1).unwrap(), many[..3]);
        assert_ne!(openings(3, 4, 2).unwrap(), many[..3]);
    }

    #[test]
    fn a_short_opening_comes_again_when_all_have_been_used() {
        let few = openings(10, 1, 0).unwrap();
        assert_eq!((few.len(), different(&few[..7]), different(&few)), (10, 7, 7));
    }
}
