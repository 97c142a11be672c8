//! The difference between two long lists, in one pass.

use std::ops::Range;

/// Some items of the old list, and those of the new one that take their place.
#[derive(Debug, PartialEq)]
pub struct Hunk {
    pub old: Range<usize>,
    pub new: Range<usize>,
}

/// The hunks that turn one list into another. They are always right, and are the fewest if both lists
/// are sorted by `precedes`.
pub fn hunks<T: PartialEq>(old: &[T], new: &[T], precedes: impl Fn(&T, &T) -> bool) -> Vec<Hunk> {
    let (mut hunks, mut from, mut to) = (Vec::<Hunk>::new(), 0, 0);
    loop {
        let kept = old[from..].iter().zip(&new[to..]).take_while(|(old, new)| old == new).count();
        (from, to) = (from + kept, to + kept);
        let is_removed = match (old.get(from), new.get(to)) {
            (None, None) => return hunks,
            (Some(_), Some(next)) if old.get(from + 1) == Some(next) => true,
            (Some(held), Some(_)) if new.get(to + 1) == Some(held) => false,
            (Some(held), Some(next)) => precedes(held, next),
            (held, _) => held.is_some(),
        };
        let start = hunks.pop_if(|_| kept == 0).map_or((from, to), |last| (last.old.start, last.new.start));
        *(if is_removed { &mut from } else { &mut to }) += 1;
        hunks.push(Hunk { old: start.0..from, new: start.1..to });
    }
}

/// The new list, from the old one and the item at each new index.
pub fn with_hunks<T: Clone, E>(
    old: &[T],
    hunks: &[Hunk],
    mut item: impl FnMut(usize) -> Result<T, E>,
) -> Result<Vec<T>, E> {
    let added: usize = hunks.iter().map(|hunk| hunk.new.len()).sum();
    let (mut new, mut kept) = (Vec::with_capacity(old.len() + added), 0);
    for hunk in hunks {
        new.extend_from_slice(&old[kept..hunk.old.start]);
        for index in hunk.new.clone() {
            new.push(item(index)?);
        }
        kept = hunk.old.end;
    }
    new.extend_from_slice(&old[kept..]);
    Ok(new)
}

#[cfg(test)]
mod tests {
    use std::collections::BTreeSet;

    use super::*;

    /// Every list of up to four items out of three values.
    fn lists() -> impl Iterator<Item = Vec<u32>> + Clone {
        let list = |length: u32, code: u32| (0..length).map(|place| code / 3_u32.pow(place) % 3).collect();
        (0..5).flat_map(move |length| (0..3_u32.pow(length)).map(move |code| list(length, code)))
    }

    #[test]
    fn hunks_turn_any_list_into_any_other_and_name_only_what_differs_between_sets() {
        for (old, new) in lists().flat_map(|old| lists().map(move |new| (old.clone(), new))) {
            let hunks = hunks(&old, &new, u32::lt);
            assert_eq!(with_hunks(&old, &hunks, |index| new.get(index).copied().ok_or(())), Ok(new.clone()));
            if [&old, &new].iter().all(|list| list.is_sorted_by(u32::lt)) {
                let differing = &BTreeSet::from_iter(&old) ^ &BTreeSet::from_iter(&new);
                assert_eq!(
                    hunks.iter().map(|it| it.old.len() + it.new.len()).sum::<usize>(),
                    differing.len()
                );
            }
        }
    }
}
