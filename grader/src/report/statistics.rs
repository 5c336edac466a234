//! The score distribution of a class. Submissions without a score are excluded.

use crate::model::results::{MAX_SCORE, Submission};

const BIN_COUNT: usize = 10;

/// At least one score, in ascending order.
pub struct ScoreDistribution(Vec<f64>);

/// A bar of the histogram.
pub struct HistogramBin {
    pub lower_bound: usize,
    pub count: usize,
    /// As a percentage of the largest bin.
    pub height: usize,
}

impl ScoreDistribution {
    pub fn from_submissions(rows: &[&Submission]) -> Option<Self> {
        Self::from_scores(rows.iter().filter_map(|row| row.grade.score))
    }

    pub fn from_scores(scores: impl Iterator<Item = f64>) -> Option<Self> {
        let mut scores: Vec<f64> = scores.collect();
        scores.sort_by(f64::total_cmp);
        (!scores.is_empty()).then_some(Self(scores))
    }

    pub fn get_count(&self) -> usize {
        self.0.len()
    }

    pub fn compute_mean(&self) -> f64 {
        self.0.iter().sum::<f64>() / self.get_count() as f64
    }

    pub fn compute_median(&self) -> f64 {
        f64::midpoint(self.0[(self.get_count() - 1) / 2], self.0[self.get_count() / 2])
    }

    /// One bin per ten points, and one for the maximum score.
    pub fn compute_bins(&self) -> Vec<HistogramBin> {
        let width = MAX_SCORE as usize / BIN_COUNT;
        let mut counts = [0; BIN_COUNT + 1];
        self.0.iter().for_each(|&score| counts[(score as usize / width).min(BIN_COUNT)] += 1);
        let max_count = counts.into_iter().fold(1, usize::max);
        let create_bin = |(index, count): (usize, usize)| HistogramBin {
            lower_bound: index * width,
            count,
            height: (count * 100).div_ceil(max_count),
        };
        counts.into_iter().enumerate().map(create_bin).collect()
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_maximum_score_has_its_own_bin() {
        let distribution = ScoreDistribution(vec![0.0, 9.99, 10.0, 99.99, 100.0, 100.0]);
        assert_eq!(
            distribution.compute_bins().iter().map(|bin| bin.count).collect::<Vec<_>>(),
            [2, 1, 0, 0, 0, 0, 0, 0, 0, 1, 2]
        );
        assert_eq!(distribution.compute_median(), 54.995);
    }
}
