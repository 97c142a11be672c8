use crate::grid::{GridSize, Rect};

/// Further than any window is wide, with room for its square in a `u32`.
const FAR: u32 = 30_000;

/// For each sample of `part`, the squared distance to the nearest wet sample, which is exact up to
/// `reach`: first down each column of the window, then along each row.
pub fn squared_distances(
    part: Rect,
    reach: usize,
    size: GridSize,
    is_wet: impl Fn(usize, usize) -> bool,
) -> Vec<u32> {
    let window = part.grown(reach, size);
    let width = window.width();
    let mut down: Vec<u32> =
        window.samples().map(|(column, row)| if is_wet(column, row) { 0 } else { FAR }).collect();
    for at in width..down.len() {
        down[at] = down[at].min(down[at - width] + 1);
    }
    for at in (0..down.len() - width).rev() {
        down[at] = down[at].min(down[at + width] + 1);
    }
    let nearest = |(column, row): (usize, usize)| {
        let (line, here) = (&down[(row - window.top) * width..][..width], column - window.left);
        let mut best = line[here].pow(2);
        for aside in 1..=reach {
            let across = (aside * aside) as u32;
            if across >= best {
                break;
            }
            let sides = [here.checked_sub(aside).map(|at| line[at]), line.get(here + aside).copied()];
            best = sides.into_iter().flatten().fold(best, |best, down| best.min(across + down * down));
        }
        best
    };
    part.samples().map(nearest).collect()
}
