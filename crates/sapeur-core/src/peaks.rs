/// Bytes that change often, with a quick way to the first highest.
///
/// Above the bytes stand levels that hold an upper bound for each block of the level below. Raising a byte raises its
/// bounds; lowering one leaves them stale, to be corrected when a search is misled by them.
pub(crate) struct Peaks {
    values: Vec<u8>,
    /// From the level just above the values to the top, which is one block.
    bounds: Vec<Vec<u8>>,
}

const BLOCK: usize = 64;

fn highest(block: &[u8]) -> u8 {
    block.iter().fold(0, |highest, &value| highest.max(value))
}

impl Peaks {
    pub(crate) fn new(mut values: Vec<u8>) -> Self {
        let above = |level: &mut Vec<u8>| {
            level.resize(level.len().next_multiple_of(BLOCK), 0);
            level.chunks(BLOCK).map(highest).collect::<Vec<u8>>()
        };
        let (mut bounds, mut level) = (Vec::new(), above(&mut values));
        while level.len() > BLOCK {
            let next = above(&mut level);
            bounds.push(std::mem::replace(&mut level, next));
        }
        level.resize(BLOCK, 0);
        bounds.push(level);
        Self { values, bounds }
    }

    #[inline]
    pub(crate) fn raise(&mut self, mut index: usize) {
        self.values[index] += 1;
        let value = self.values[index];
        for level in &mut self.bounds {
            index /= BLOCK;
            level[index] = level[index].max(value);
        }
    }

    #[inline]
    pub(crate) fn lower(&mut self, index: usize, by: u8) {
        self.values[index] -= by;
    }

    /// Where the first highest value is, if it is at least `least`.
    pub(crate) fn first_highest(&mut self, least: u8) -> Option<usize> {
        'search: loop {
            let top = self.bounds.last()?.first_chunk::<BLOCK>()?;
            let peak = Some(highest(top)).filter(|&peak| peak >= least)?;
            let mut index = memchr::memchr(peak, top)?;
            for level in (0..self.bounds.len()).rev() {
                let below = if level == 0 { &self.values } else { &self.bounds[level - 1] };
                let block = &below.as_chunks::<BLOCK>().0[index];
                let Some(place) = memchr::memchr(peak, block) else {
                    self.bounds[level][index] = highest(block);
                    continue 'search;
                };
                index = index * BLOCK + place;
            }
            return Some(index);
        }
    }
}
