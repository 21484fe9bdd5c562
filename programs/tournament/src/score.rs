//! What a match's score says about the difference in strength.

use serde::Serialize;

/// 95% of a normal distribution lies within so many standard deviations of its mean.
const DEVIATIONS: f64 = 1.96;
/// So many lost pairs and as many won are added to those played, as in the Agresti-Coull interval. Without them, a
/// few equal results would have no variance and look certain.
const ADDED_PAIRS: f64 = DEVIATIONS * DEVIATIONS / 2.0;
/// A lead of so many Elo points means odds of ten to one.
const ELO_SCALE: f64 = 400.0;

#[derive(Clone, Copy, Debug, PartialEq, Serialize)]
#[serde(rename_all = "snake_case")]
pub enum Stronger {
    First,
    Second,
}

/// The first player's lead in Elo points, with its 95% interval. `None` stands for no finite number.
#[derive(Debug)]
pub struct Estimate {
    pub elo: Option<i32>,
    pub elo_low: Option<i32>,
    pub elo_high: Option<i32>,
    pub stronger: Option<Stronger>,
}

impl Estimate {
    /// Takes the first player's share of the points from each opening. The two games of an opening are one sample,
    /// since an opening that favours a colour decides both.
    pub fn of(shares: &[f64]) -> Estimate {
        let (count, sum) = (shares.len() as f64, shares.iter().sum::<f64>());
        let samples = count + 2.0 * ADDED_PAIRS;
        let mean = (sum + ADDED_PAIRS) / samples;
        let mean_square = (shares.iter().map(|share| share * share).sum::<f64>() + ADDED_PAIRS) / samples;
        let margin = DEVIATIONS * ((mean_square - mean * mean) / samples).sqrt();
        let (low, high) = (mean - margin, mean + margin);
        let stronger = (low > 0.5).then_some(Stronger::First).or((high < 0.5).then_some(Stronger::Second));
        Estimate { elo: elo(sum / count), elo_low: elo(low), elo_high: elo(high), stronger }
    }

    pub fn in_words(&self) -> String {
        let signed = |points: Option<i32>, endless: &str| points.map_or(endless.to_owned(), |n| format!("{n:+}"));
        let lead = signed(self.elo, "too large to measure");
        let (low, high) = (signed(self.elo_low, "-infinity"), signed(self.elo_high, "+infinity"));
        format!("Elo difference: {lead} (95% interval: {low} to {high}).")
    }
}

fn elo(share: f64) -> Option<i32> {
    (share > 0.0 && share < 1.0).then(|| (ELO_SCALE * (share / (1.0 - share)).log10()).round() as i32)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn three_points_of_four_are_191_elo() {
        let estimate = Estimate::of(&[1.0, 0.5].repeat(25));
        assert_eq!(estimate.in_words(), "Elo difference: +191 (95% interval: +113 to +249).");
        assert_eq!(estimate.stronger, Some(Stronger::First));
    }

    #[test]
    fn a_few_wins_prove_nothing() {
        assert_eq!(Estimate::of(&[1.0; 3]).stronger, None);
        let rout = Estimate::of(&[0.0; 20]);
        assert_eq!((rout.stronger, rout.elo, rout.elo_low), (Some(Stronger::Second), None, None));
    }

    /// Sums over every result of a match of even games without draws.
    #[test]
    fn equal_players_are_told_apart_in_at_most_one_match_of_twenty() {
        for pairs in [5, 10, 20, 50] {
            let factorial = |n: usize| (1..=n).map(|k| k as f64).product::<f64>();
            let mut wrong = 0.0;
            for (won, lost) in (0..=pairs).flat_map(|won| (0..=pairs - won).map(move |lost| (won, lost))) {
                let split = pairs - won - lost;
                let ways = factorial(pairs) / (factorial(won) * factorial(lost) * factorial(split));
                let shares = [vec![1.0; won], vec![0.0; lost], vec![0.5; split]].concat();
                if Estimate::of(&shares).stronger.is_some() {
                    wrong += ways * 0.25_f64.powi((won + lost) as i32) * 0.5_f64.powi(split as i32);
                }
            }
            assert!(wrong > 0.0 && wrong <= 0.05, "{pairs} pairs: {wrong}");
        }
    }
}
