//! MBF: the width, the height, the mine count in two bytes, then an `x`, `y` pair a mine.

use super::{Line, Place, ReadError, WriteError, grid};
use crate::{Board, Cell, Size};

pub(super) fn read(bytes: &[u8]) -> Result<Board, ReadError> {
    let Some((&[width, height, high, low], pairs)) = bytes.split_first_chunk() else {
        return Err(Place::Byte(bytes.len()).error("an MBF file is cut short inside its 4-byte header"));
    };
    let size = Size::new(width.into(), height.into())
        .map_err(|_| Place::Byte(usize::from(width != 0)).error(format!("an MBF board cannot be {width}×{height}")))?;
    let mines = usize::from(u16::from_be_bytes([high, low]));
    if pairs.len() != 2 * mines {
        let (wanted, found) = (4 + 2 * mines, bytes.len());
        let cause = format!("an MBF file whose mine count is {mines} has {wanted} bytes, not {found}");
        return Err(Place::Byte(wanted.min(found)).error(cause));
    }
    let mut mined = vec![0; size.area()];
    for (number, &[x, y]) in pairs.as_chunks().0.iter().enumerate() {
        let (cell, place) = (Cell::new(x.into(), y.into()), Place::Byte(4 + 2 * number));
        let index =
            size.index(cell).ok_or_else(|| place.error(format!("the mine at {cell} is off the {size} board")))?;
        if std::mem::replace(&mut mined[index], 1) == 1 {
            return Err(place.error(format!("the mine at {cell} is listed twice")));
        }
    }
    Board::numbered(size, mined).map_err(|error| Place::Byte(2).error(error))
}

/// Reads the bytes pasted as hex, if the lines look like that.
pub(super) fn read_hex(lines: &[Line]) -> Option<Result<Board, ReadError>> {
    let digits = |line: &Line| grid::cells(*line).to_ascii_lowercase().replace("0x", "");
    let lines: Vec<Line> = lines.iter().copied().filter(|&line| !grid::is_prose(line)).collect();
    // A grid with digits in it has mines too, and only one of zeros has neither.
    let header: String = lines.iter().take(4).map(digits).collect();
    let header = header.as_bytes().get(..8)?;
    let is_grid = lines.iter().any(|line| line.text.contains(['*', '.', 'h', 'H']));
    if is_grid
        || !header.iter().all(u8::is_ascii_hexdigit)
        || lines.iter().all(|line| digits(line).bytes().all(|digit| digit == b'0'))
    {
        return None;
    }
    let decode = |line: &Line| hex::decode(digits(line)).map_err(|error| line.error(format!("bad MBF hex: {error}")));
    Some(lines.iter().map(decode).collect::<Result<Vec<_>, _>>().and_then(|bytes| read(&bytes.concat())))
}

pub(super) fn write(board: &Board) -> Result<Vec<u8>, WriteError> {
    let size = board.size();
    let (Ok(width), Ok(height)) = (u8::try_from(size.width()), u8::try_from(size.height())) else {
        return Err(WriteError::TooBigForMbf(size));
    };
    let pairs = size.cells().filter(|&cell| board.is_mine(cell)).flat_map(|cell| [cell.x as u8, cell.y as u8]);
    Ok([width, height].into_iter().chain((board.mines() as u16).to_be_bytes()).chain(pairs).collect())
}
