//! Drawing one layout at random, by a walk down the circuit that takes each branch in proportion to its count.

use sapeur_core::Random;

use super::{Counter, Wide};

/// A node that the walk has reached.
#[derive(Clone, Copy)]
struct Visit {
    mines: u32,
    /// The share of the node's arrangements to pass over before taking a branch.
    skip: f64,
}

impl Counter {
    /// The frontier's mines in a layout drawn uniformly from the last [`Self::count`], which had no probe.
    pub(crate) fn draw(&self, random: &mut Random) -> Vec<usize> {
        let all = self.cases[0];
        let mut skip = fraction(random);
        let total = self.terms(all.node).find(|&(_, count, fillings)| passes(&mut skip, count * fillings, all.weight));
        let mut visits = vec![None; self.shape.spans.len()];
        visits[all.node] = total.map(|(mines, ..)| Visit { mines: mines as u32, skip: fraction(random) });

        for product in self.circuit.products.iter().rev() {
            let [left, right, sum] = [product.left, product.right, product.sum].map(|node| node as usize);
            let Some(Visit { mines, skip }) = &mut visits[sum] else { continue };
            let (mines, span) = (*mines, self.shape.spans[left]);
            let split = (span.low..span.end.min(mines + 1)).find(|&on_left| {
                let both = self.arrangements(left, on_left) * self.arrangements(right, mines - on_left);
                passes(skip, both, self.arrangements(sum, mines))
            });
            if let Some(on_left) = split {
                visits[sum] = None;
                visits[left] = Some(Visit { mines: on_left, skip: fraction(random) });
                visits[right] = Some(Visit { mines: mines - on_left, skip: fraction(random) });
            }
        }

        let mut mines = Vec::new();
        for leaf in self.circuit.leaves.iter().filter(|leaf| visits[leaf.node as usize].is_some()) {
            let mut cells = Vec::from_iter(self.frontier.groups[leaf.group as usize].cells.iter());
            mines.extend(random.sample(&mut cells, leaf.mines.into()));
        }
        mines
    }
}

/// Takes a branch's share off `skip`, and says whether that used it up.
fn passes(skip: &mut f64, branch: Wide, all: Wide) -> bool {
    *skip -= branch.over(all).to_f64();
    *skip < 0.0
}

/// A uniform fraction, far enough under 1 that shares which add up to 1 pass it however they round.
fn fraction(random: &mut Random) -> f64 {
    f64::from(random.below(1 << 31)) / f64::from(1u32 << 31)
}
