//! The rules written plainly, a cell at a time, to check the engine against. It uses nothing but `std`, so any test in
//! the workspace can include it by `#[path]`. `x` is the column and `y` the row.
#![allow(dead_code)]

#[derive(Clone, Debug)]
pub struct Referee {
    mine: Vec<Vec<bool>>,
    open: Vec<Vec<bool>>,
    flag: Vec<Vec<bool>>,
}

impl Referee {
    /// A game on a layout in which `*`, `X` and `M` are mines, so the rows of a finished game will do.
    pub fn new(layout: &[impl AsRef<str>]) -> Self {
        let mine: Vec<Vec<bool>> =
            layout.iter().map(|row| row.as_ref().chars().map(|cell| "*XM".contains(cell)).collect()).collect();
        let none = vec![vec![false; mine[0].len()]; mine.len()];
        Self { mine, open: none.clone(), flag: none }
    }

    pub fn cells(&self) -> Vec<(usize, usize)> {
        (0..self.mine.len()).flat_map(|y| (0..self.mine[0].len()).map(move |x| (x, y))).collect()
    }

    pub fn around(&self, x: usize, y: usize) -> Vec<(usize, usize)> {
        let block = (y.saturating_sub(1)..=y + 1).flat_map(|b| (x.saturating_sub(1)..=x + 1).map(move |a| (a, b)));
        block.filter(|&(a, b)| (a, b) != (x, y) && self.on_board(a, b)).collect()
    }

    fn on_board(&self, x: usize, y: usize) -> bool {
        y < self.mine.len() && x < self.mine[0].len()
    }

    pub fn is_mine(&self, x: usize, y: usize) -> bool {
        self.mine[y][x]
    }

    pub fn is_open(&self, x: usize, y: usize) -> bool {
        self.open[y][x]
    }

    pub fn is_flagged(&self, x: usize, y: usize) -> bool {
        self.flag[y][x]
    }

    /// The number of mines around a cell.
    pub fn number(&self, x: usize, y: usize) -> usize {
        self.around(x, y).into_iter().filter(|&(x, y)| self.mine[y][x]).count()
    }

    /// `ready`, `playing`, `won` or `lost`.
    pub fn status(&self) -> &'static str {
        let cells = self.cells();
        if cells.iter().any(|&(x, y)| self.open[y][x] && self.mine[y][x]) {
            "lost"
        } else if cells.iter().all(|&(x, y)| self.open[y][x] || self.mine[y][x]) {
            "won"
        } else if cells.iter().any(|&(x, y)| self.open[y][x]) {
            "playing"
        } else {
            "ready"
        }
    }

    pub fn is_over(&self) -> bool {
        matches!(self.status(), "won" | "lost")
    }

    /// Makes a `reveal`, `flag`, `unflag` or `chord`, and gives `applied` or the code of the refusal.
    pub fn apply(&mut self, action: &str, x: usize, y: usize) -> &'static str {
        if self.is_over() {
            return "game_over";
        }
        if !self.on_board(x, y) {
            return "off_board";
        }
        let around = self.around(x, y);
        let flags = around.iter().filter(|&&(x, y)| self.flag[y][x]).count();
        match action {
            "chord" if !self.open[y][x] => return "not_open",
            "chord" if flags != self.number(x, y) => return "flags_mismatch",
            "chord" if around.iter().all(|&(x, y)| self.open[y][x] || self.flag[y][x]) => return "nothing_to_open",
            "chord" => self.open_all(around),
            _ if self.open[y][x] => return "already_open",
            "unflag" if !self.flag[y][x] => return "not_flagged",
            "unflag" => self.flag[y][x] = false,
            _ if self.flag[y][x] => return "flagged",
            "flag" => self.flag[y][x] = true,
            "reveal" => self.open_all(vec![(x, y)]),
            _ => unreachable!("no such action: {action}"),
        }
        "applied"
    }

    fn open_all(&mut self, mut waiting: Vec<(usize, usize)>) {
        while let Some((x, y)) = waiting.pop() {
            if !self.open[y][x] && !self.flag[y][x] {
                self.open[y][x] = true;
                if !self.mine[y][x] && self.number(x, y) == 0 {
                    waiting.extend(self.around(x, y));
                }
            }
        }
    }

    /// What the player sees. With `xray`, a finished game also shows mines (`*`, or `M` flagged) and wrong flags (`W`).
    pub fn rows(&self, xray: bool) -> Vec<String> {
        let xray = xray && self.is_over();
        self.draw(|x, y| match (self.open[y][x], self.flag[y][x], self.mine[y][x]) {
            (true, _, true) => 'X',
            (true, _, false) => self.digit(x, y),
            (false, true, true) if xray => 'M',
            (false, true, false) if xray => 'W',
            (false, true, _) => 'F',
            (false, false, true) if xray => '*',
            (false, false, _) => '.',
        })
    }

    /// The `field` of the classic API.
    pub fn classic_field(&self) -> Vec<Vec<String>> {
        let (over, mine) = (self.is_over(), if self.status() == "won" { 'M' } else { 'X' });
        let rows = self.draw(|x, y| match (over || self.open[y][x], self.mine[y][x]) {
            (false, _) => ' ',
            (true, true) => mine,
            (true, false) => self.digit(x, y),
        });
        rows.iter().map(|row| row.chars().map(String::from).collect()).collect()
    }

    fn digit(&self, x: usize, y: usize) -> char {
        char::from(b'0' + self.number(x, y) as u8)
    }

    fn draw(&self, symbol: impl Fn(usize, usize) -> char) -> Vec<String> {
        (0..self.mine.len()).map(|y| (0..self.mine[0].len()).map(|x| symbol(x, y)).collect()).collect()
    }
}
