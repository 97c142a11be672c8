//! One row of a grid as text: values between spaces, `.` where untouched, `.*200` for 200 of those.

use std::ops::{Range, RangeInclusive};

use spawnite_protocol::wording::quoted;

use crate::{
    Millimetres,
    document::{Channel, ChannelValues},
    grid::{Grid, GridSpec, Rect, TILE, UNTOUCHED},
};

/// Up to this many cells a side, the grids that the Spawnite engine reads keep a value to a sample, as it writes them.
const CELLS_WITHOUT_RUNS: usize = 1024;
/// A run is written only where it is shorter than its dots.
const SHORTEST_RUN: usize = 3;

#[derive(Clone, Copy)]
pub struct RowFormat {
    decimals: u32,
    runs: bool,
}

impl RowFormat {
    pub fn new(channel: Channel, spec: GridSpec) -> Self {
        let format = Self::of_snapshot(channel, spec);
        Self {
            runs: format.runs || matches!(channel, Channel::Upper(..) | Channel::Named(..) | Channel::Holes),
            ..format
        }
    }

    pub fn with_runs(channel: Channel) -> Self {
        Self { decimals: channel.decimals(), runs: true }
    }

    /// A snapshot that holds its grids is small, and clients may index its rows directly.
    pub fn of_snapshot(channel: Channel, spec: GridSpec) -> Self {
        Self { decimals: channel.decimals(), runs: spec.cell_count().longer() > CELLS_WITHOUT_RUNS }
    }

    pub fn text(self, grid: &Grid, row: usize, columns: Range<usize>) -> String {
        let mut text = Vec::new();
        self.write(grid, row, columns, &mut text);
        String::from_utf8(text).unwrap_or_default()
    }

    pub fn write(self, grid: &Grid, row: usize, columns: Range<usize>, text: &mut Vec<u8>) {
        let start = text.len();
        let (line, mut untouched, mut next) = (Rect::new(columns, row..row + 1), 0, 0);
        for (index, tile) in grid.tiles.within(line) {
            let part = index.rect().intersection(line);
            let samples = &tile.0[row % TILE][line.within(index).columns()];
            (untouched, next) = (untouched + part.left - line.left - next, part.right - line.left);
            if samples.iter().fold(true, |all, &sample| all & (sample == UNTOUCHED)) {
                untouched += samples.len();
                continue;
            }
            for &sample in samples {
                if sample == UNTOUCHED {
                    untouched += 1;
                    continue;
                }
                self.write_untouched(std::mem::take(&mut untouched), text);
                write_number(sample, self.decimals, text);
            }
        }
        self.write_untouched(untouched + line.width() - next, text);
        text.truncate(text.len().saturating_sub(1).max(start));
    }

    #[inline]
    fn write_untouched(self, count: usize, text: &mut Vec<u8>) {
        if self.runs && count >= SHORTEST_RUN {
            text.extend_from_slice(b".*");
            write_number(count as i32, 0, text);
        } else {
            (0..count).for_each(|_| text.extend_from_slice(b". "));
        }
    }
}

/// The shortest decimal, and a space.
#[inline]
fn write_number(sample: i32, decimals: u32, text: &mut Vec<u8>) {
    let thousandths = sample.unsigned_abs() * [1000, 100, 10, 1][decimals as usize];
    let (mut whole, fraction) = (thousandths / 1000, thousandths % 1000);
    let mut digits = [0_u8; 16];
    digits[0] = b'-';
    let sign = usize::from(sample < 0);
    let point = sign + whole.checked_ilog10().unwrap_or(0) as usize + 1;
    for digit in digits[sign..point].iter_mut().rev() {
        *digit = b'0' + (whole % 10) as u8;
        whole /= 10;
    }
    let decimals = [fraction / 100, fraction / 10 % 10, fraction % 10].map(|digit| b'0' + digit as u8);
    digits[point..point + 4].copy_from_slice(&[b'.', decimals[0], decimals[1], decimals[2]]);
    let end = point + 4
        - usize::from(fraction % 10 == 0)
        - usize::from(fraction % 100 == 0)
        - 2 * usize::from(fraction == 0);
    digits[end] = b' ';
    // A copy of fixed length and a cut is faster than a copy of varying length.
    let length = text.len();
    text.extend_from_slice(&digits);
    text.truncate(length + end + 1);
}

pub enum RowFault {
    /// How many values the row has.
    Length(usize),
    /// A value's offset in the row's text, and what is wrong with it.
    Value(usize, String),
}

/// Reads the rows of one grid.
pub struct RowReader {
    values: ChannelValues,
    decimals: u32,
    allowed: RangeInclusive<i64>,
}

impl RowReader {
    pub fn new(channel: Channel, palette_length: usize) -> Self {
        let furthest = 2 * i64::from(Millimetres::LIMIT.0);
        let allowed = match channel.values() {
            ChannelValues::Offsets => -furthest..=furthest,
            ChannelValues::Slots => 0..=palette_length as i64 - 1,
            ChannelValues::Hundredths(most) => 0..=most.into(),
            ChannelValues::Holes => 0..=1,
        };
        Self { values: channel.values(), decimals: channel.decimals(), allowed }
    }

    /// Fills `samples`, which the row must fit exactly.
    pub fn read(&self, text: &str, samples: &mut [i32]) -> Result<(), RowFault> {
        samples.fill(UNTOUCHED);
        let (mut count, mut at) = (0_usize, 0);
        loop {
            if self.values == ChannelValues::Offsets {
                while let Some((slot, (height, length))) =
                    samples.get_mut(count).zip(usual_height(&text.as_bytes()[at..]))
                {
                    (*slot, count, at) = (height, count + 1, at + length);
                }
            }
            let Some(word) = text[at..].split_ascii_whitespace().next() else { break };
            let start = word.as_ptr().addr() - text.as_ptr().addr();
            at = text.len().min(start + word.len() + 1);
            let fault = |what| RowFault::Value(start, what);
            match word.as_bytes() {
                b"." => count = count.saturating_add(1),
                [b'.', b'*', ..] => {
                    let run = word[2..].parse().ok().filter(|&run: &usize| run > 0);
                    let malformed =
                        || fault(format!("has {}, which is no run: write one as .*200", quoted(word)));
                    count = count.saturating_add(run.ok_or_else(malformed)?);
                }
                _ => {
                    let sample = self.sample(word).map_err(fault)?;
                    if let Some(slot) = samples.get_mut(count) {
                        *slot = sample;
                    }
                    count = count.saturating_add(1);
                }
            }
        }
        if count == samples.len() { Ok(()) } else { Err(RowFault::Length(count)) }
    }

    #[inline]
    fn sample(&self, word: &str) -> Result<i32, String> {
        let decimals = self.decimals;
        match plain_number(word.as_bytes(), decimals).or_else(|| any_number(word, decimals)) {
            Some(sample) if self.allowed.contains(&sample) => Ok(sample as i32),
            read => Err(self.complaint(word, read.is_some())),
        }
    }

    #[cold]
    fn complaint(&self, word: &str, is_number: bool) -> String {
        let with_point = word.replacen(',', ".", 1);
        let fix = match self.values {
            _ if word.ends_with(',') || word.matches(',').count() > 1 => {
                "but values are separated by spaces: take the commas out".into()
            }
            _ if word.contains(',') && with_point.parse::<f64>().is_ok() => {
                format!("with a decimal comma: write {with_point}")
            }
            ChannelValues::Slots => format!(
                "which is no index into a palette of {}: add the material to terrain.palette, or write . there",
                self.allowed.end() + 1
            ),
            ChannelValues::Holes => "which is no hole: write 1 for a hole, or . for ground".into(),
            _ if !is_number => "which is no number: write a number, or . for an untouched sample".into(),
            ChannelValues::Offsets => {
                "which is past the limit of ±10000 m on heights: write a smaller one".into()
            }
            ChannelValues::Hundredths(most) => {
                format!("which is out of range: write a number from 0 to {}", most / 100)
            }
        };
        format!("has {}, {fix}", quoted(word))
    }
}

/// Reads `.` or a height of up to three digits each side of its point, from eight bytes at once, and gives its
/// length with the space after it. A loop over the digits would guess wrongly at nearly every number's end.
#[inline(always)]
fn usual_height(text: &[u8]) -> Option<(i32, usize)> {
    const ONES: u64 = 0x0101_0101_0101_0101;
    let sign = usize::from(*text.first()? == b'-');
    let word = u64::from_le_bytes(*text.get(sign..)?.first_chunk()?);
    if word as u16 == u16::from_le_bytes(*b". ") && sign == 0 {
        return Some((UNTOUCHED, 2));
    }
    let values = word ^ (ONES * u64::from(b'0'));
    let others = (values | ((values & (ONES * 0x7f)) + ONES * 0x76)) & (ONES * 0x80);
    // The places of the first two bytes that are no digit.
    let [point, next] = [others, others & others.wrapping_sub(1)].map(|marks| marks.trailing_zeros() / 8);
    let byte = |place: u32| word.wrapping_shr(place * 8) as u8;
    let end = if byte(point) == b'.' { next } else { point };
    if !(1..=3).contains(&point) || end > point + 4 || byte(end) != b' ' {
        return None;
    }
    // Four digits before the point, and four from it on, of which it is a zero.
    let digits = (values & ((1 << (end * 8)) - 1) & !(0xff << (point * 8))) << ((4 - point) * 8);
    let pairs = (digits * 10 + (digits >> 8)) & 0x00ff_00ff_00ff_00ff;
    let fours = pairs * 100 + (pairs >> 16);
    let millimetres = i32::from(fours as u16) * 1000 + i32::from((fours >> 32) as u16);
    Some((if sign == 1 { -millimetres } else { millimetres }, sign + end as usize + 1))
}

/// Reads a number as this program writes them.
#[inline]
fn plain_number(word: &[u8], decimals: u32) -> Option<i64> {
    let (sign, digits) = word.strip_prefix(b"-").map_or((1, word), |digits| (-1, digits));
    if !digits.first()?.is_ascii_digit() || digits.len() > 12 {
        return None;
    }
    let (mut value, mut places) = (0_i64, None);
    for (index, &byte) in digits.iter().enumerate() {
        match byte {
            b'0'..=b'9' => value = value * 10 + i64::from(byte - b'0'),
            b'.' if places.is_none() => places = Some(digits.len() - index - 1),
            _ => return None,
        }
    }
    Some(sign * value * [1, 10, 100, 1000][(decimals as usize).checked_sub(places.unwrap_or(0))?])
}

/// Reads a number as other programs do, with an exponent or more decimals.
#[cold]
fn any_number(word: &str, decimals: u32) -> Option<i64> {
    let value = word.parse::<f64>().ok().filter(|value| value.is_finite())?;
    // Shifted by way of nine decimals, so that 0.0025 is an exact tie and goes to the even side.
    let shifted = (value * 1e9).round() / f64::from(10_u32.pow(9 - decimals));
    (decimals > 0 || value.fract() == 0.0).then_some(shifted.round_ties_even() as i64)
}
