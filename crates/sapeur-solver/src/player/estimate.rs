//! A mean of samples, and how far it may be off.

use super::tally::Z;

/// The running sums of some independent samples.
#[derive(Clone, Copy, Debug, Default)]
pub struct Estimate {
    samples: u64,
    sum: f64,
    squares: f64,
}

impl Estimate {
    /// Takes in one more sample.
    pub fn add(&mut self, sample: f64) {
        *self = Self { samples: self.samples + 1, sum: self.sum + sample, squares: self.squares + sample * sample };
    }

    /// How many there are.
    pub fn samples(&self) -> u64 {
        self.samples
    }

    /// Their mean.
    pub fn mean(&self) -> f64 {
        self.sum / self.samples as f64
    }

    /// Half the width of the mean's 95% interval, for a few dozen samples or more.
    pub fn margin(&self) -> f64 {
        let samples = self.samples as f64;
        let variance = (self.squares - self.sum * self.mean()).max(0.0) / (samples - 1.0);
        Z * (variance / samples).sqrt()
    }
}

impl FromIterator<f64> for Estimate {
    fn from_iter<I: IntoIterator<Item = f64>>(samples: I) -> Self {
        let mut estimate = Self::default();
        samples.into_iter().for_each(|sample| estimate.add(sample));
        estimate
    }
}
