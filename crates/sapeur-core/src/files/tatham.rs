//! Game IDs of Simon Tatham's Mines: `WxH:X,Y,mHEX`, where the hex is a bit a cell, masked so that it spoils nothing.

use percent_encoding::percent_decode_str;
use sha1_smol::Sha1;

use super::{BoardFile, ReadError};
use crate::{Board, Cell, Size};

/// Reads an ID, if the word is one or is a link that ends in one.
pub(super) fn read(word: &str) -> Option<Result<BoardFile, ReadError>> {
    let word =
        word.contains([':', '#', '%']).then(|| word.trim_matches(|letter: char| letter.is_ascii_punctuation()))?;
    let id = if word.starts_with(|letter: char| letter.is_ascii_digit()) { word } else { word.split_once('#')?.1 };
    let id = percent_decode_str(id).decode_utf8_lossy().to_ascii_lowercase();
    let (options, layout) = id.split_at(id.find([':', '#'])?);
    let is_time = !options.contains(['x', 'n']) && layout.split(':').all(|part| part.len() <= 2);
    if is_time || !options.bytes().all(|byte| byte.is_ascii_digit() || b"xna".contains(&byte)) {
        return None;
    }
    Some(match layout.strip_prefix(':').filter(|layout| !layout.starts_with('r')) {
        Some(layout) => decode(options, layout),
        None => Err(ReadError::new("this Tatham ID holds no layout: copy the game ID as it is after the first click")),
    })
}

fn decode(options: &str, layout: &str) -> Result<BoardFile, ReadError> {
    let malformed = || ReadError::new("a Tatham game ID looks like 9x9:4,4,mb071b49fbd1cb6a0d5868");
    let number = |digits: &str| digits.parse::<usize>().map_err(|_| malformed());
    let sides = options.split(['n', 'a']).next().unwrap_or_default();
    let (width, height) = sides.split_once('x').unwrap_or((sides, sides));
    let size = Size::new(number(width)?, number(height)?)?;
    let (start, digits) = match layout.splitn(4, ',').collect::<Vec<_>>()[..] {
        [digits] => (None, digits),
        [x, y, digits] => (Some(Cell::new(number(x)?, number(y)?)), digits),
        _ => return Err(malformed()),
    };
    let (masked, digits) = (digits.starts_with('m'), digits.strip_prefix(['m', 'u']).unwrap_or(digits));
    let (wanted, found) = (size.area().div_ceil(4), digits.chars().count());
    if found != wanted {
        return Err(ReadError::new(format!("a {size} Tatham ID has {wanted} hex digits, not {found}")));
    }
    let mut bits = hex::decode(digits.to_owned() + &"0".repeat(digits.len() % 2))
        .map_err(|error| ReadError::new(format!("bad hex in the Tatham ID: {error}")))?;
    if masked {
        mask_back(&mut bits, size);
        mask_front(&mut bits);
    }
    BoardFile::layout(Board::from_bits(size, &bits)?, start)
}

pub(super) fn write(board: &Board, start: Option<Cell>) -> String {
    let (size, mut bits) = (board.size(), board.bits());
    mask_front(&mut bits);
    mask_back(&mut bits, size);
    let start = start.map(|cell| format!("{},{},", cell.x, cell.y)).unwrap_or_default();
    format!("{}x{}:{start}m{}", size.width(), size.height(), &hex::encode(bits)[..size.area().div_ceil(4)])
}

fn mask_front(bits: &mut [u8]) {
    let (front, back) = bits.split_at_mut(bits.len() / 2);
    mask(front, back);
}

fn mask_back(bits: &mut [u8], size: Size) {
    let spare = bits.len() * 8 - size.area();
    let (front, back) = bits.split_at_mut(bits.len() / 2);
    mask(back, front);
    if let Some(last) = back.last_mut() {
        *last &= 0xff << spare;
    }
}

/// XORs the bytes with SHA-1(key + "0"), SHA-1(key + "1") and so on. The key is hashed once, to keep this linear.
fn mask(bytes: &mut [u8], key: &[u8]) {
    let keyed = Sha1::from(key);
    for (counter, block) in bytes.chunks_mut(20).enumerate() {
        let mut hash = keyed.clone();
        hash.update(counter.to_string().as_bytes());
        block.iter_mut().zip(hash.digest().bytes()).for_each(|(byte, mask)| *byte ^= mask);
    }
}
