use ratatui::layout::{Position, Rect};
use sapeur_core::{Cell, Size};

/// The part of the board that is on screen, and where.
#[derive(Clone, Copy, Default)]
pub struct Viewport {
    pub area: Rect,
    pub cell_width: u16,
    /// The cell at the top left.
    pub corner: Cell,
}

impl Viewport {
    pub fn columns(&self) -> usize {
        (self.area.width / self.cell_width.max(1)).into()
    }

    pub fn rows(&self) -> usize {
        self.area.height.into()
    }

    /// Scrolls as little as shows the cursor with `margin` cells around it.
    pub fn follow(&mut self, size: Size, cursor: Cell, margin: usize) {
        let scroll = |corner: usize, cursor: usize, shown: usize, length: usize| {
            let margin = margin.min(shown.saturating_sub(1) / 2);
            let least = (cursor + margin + 1).saturating_sub(shown);
            corner.max(least).min(cursor.saturating_sub(margin)).min(length.saturating_sub(shown))
        };
        self.corner.x = scroll(self.corner.x, cursor.x, self.columns(), size.width());
        self.corner.y = scroll(self.corner.y, cursor.y, self.rows(), size.height());
    }

    pub fn cell_at(&self, position: Position) -> Option<Cell> {
        self.area.contains(position).then(|| {
            let (across, down) = ((position.x - self.area.x) / self.cell_width, position.y - self.area.y);
            Cell::new(self.corner.x + usize::from(across), self.corner.y + usize::from(down))
        })
    }

    /// Each cell on screen, with where it starts.
    pub fn cells(&self) -> impl Iterator<Item = (Cell, Position)> {
        let starts =
            self.area.positions().filter(|position| (position.x - self.area.x).is_multiple_of(self.cell_width));
        starts.filter_map(|position| Some((self.cell_at(position)?, position)))
    }
}

/// The cell that many steps away, or the nearest to it on the board.
pub fn step(size: Size, cell: Cell, (across, down): (isize, isize)) -> Cell {
    let x = cell.x.saturating_add_signed(across).min(size.width() - 1);
    Cell::new(x, cell.y.saturating_add_signed(down).min(size.height() - 1))
}
