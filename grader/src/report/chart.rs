//! Line charts of percentages over time, as SVG path data.

use jiff::Timestamp;

/// The width of a chart's `viewBox`. Its height is 100.
const VIEW_WIDTH: i128 = 1000;

/// One line of a chart.
#[derive(Default)]
pub struct Series {
    /// The line through all points. A missing value leaves a gap.
    pub line_path: String,
    /// A segment of zero length at each point, which a round line cap draws as a dot.
    pub point_path: String,
    /// The text alternative, such as "from 40 to 95".
    pub description: String,
}

/// The horizontal position of each of a chart's times.
pub struct TimeAxis(Vec<i128>);

impl TimeAxis {
    /// `times` must be in ascending order.
    pub fn from_times(times: &[Timestamp]) -> Self {
        let compute_offset = |time: &Timestamp| time.as_nanosecond() - times[0].as_nanosecond();
        let duration = times.last().map_or(0, compute_offset).max(1);
        Self(times.iter().map(|time| compute_offset(time) * VIEW_WIDTH / duration).collect())
    }

    /// `values` has a percentage, or `None`, for each time.
    pub fn plot_series(&self, values: impl Iterator<Item = Option<f64>>) -> Series {
        let (mut series, mut first_value, mut is_connected) = (Series::default(), None, false);
        for (x, value) in self.0.iter().zip(values) {
            if let Some(value) = value {
                let point = format!("{x} {:.0}", 100.0 - value);
                // A segment starts with zero length, so that an isolated point is drawn.
                series.line_path += &if is_connected { format!("L{point}") } else { format!("M{point}h0") };
                series.point_path += &format!("M{point}h0");
                series.description = format!("from {:.0} to {value:.0}", first_value.get_or_insert(value));
            }
            is_connected = value.is_some();
        }
        series
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn points_are_spaced_by_time_and_a_missing_value_leaves_a_gap() {
        let axis = TimeAxis::from_times(&[0, 1, 2, 10].map(|second| Timestamp::from_second(second).unwrap()));
        let series = axis.plot_series([Some(0.0), Some(40.0), None, Some(100.0)].into_iter());
        assert_eq!(series.line_path, "M0 100h0L100 60M1000 0h0");
        assert_eq!(series.description, "from 0 to 100");
    }
}
