//! The one comparison of two documents. The text of the file, deltas, patches and diffs all follow from it.

use spawnite_protocol::{json::subject, socket::PatchOp, wording::list};

use super::{Role, spot_hunks};
use crate::json::{Json, pointer};

/// A shorter list of spots is sent whole, and so is one that would take more ops.
const FEWEST_SPOTS: usize = 64;
const MOST_OPS: usize = 256;

/// Whether two values mean the same: they are equal, and any ordered collection in them is in one order.
pub fn same(role: Role, ours: Option<&Json>, theirs: Option<&Json>) -> bool {
    match (ours, theirs) {
        (Some(ours), Some(theirs)) if ours.is_shared_with(theirs) => true,
        (Some(ours @ Json::Object(members)), Some(theirs @ Json::Object(others))) => {
            members.len() == others.len()
                && ours.members_beside(theirs).enumerate().all(|(index, (key, own, other))| {
                    other.is_some_and(|(place, other)| {
                        (place == index || !role.is_ordered())
                            && (own.is_shared_with(other) || same(role.child(key), Some(own), Some(other)))
                    })
                })
        }
        _ => ours == theirs,
    }
}

/// Whether the keys that two objects both have stand in another order.
pub fn is_reordered(old: &Json, new: &Json) -> bool {
    !new.members_beside(old).filter_map(|(.., old)| Some(old?.0)).is_sorted()
}

/// A key that was added, changed or removed.
pub struct KeyChange<'a> {
    pub key: &'a str,
    pub old: Option<&'a Json>,
    pub new: Option<&'a Json>,
    /// The key before it in the new object.
    pub after: Option<&'a str>,
}

/// The keys of two objects whose values do not mean the same. Anything but an object counts as an empty one.
pub fn changed_keys<'a>(role: Role, old: &'a Json, new: &'a Json) -> Vec<KeyChange<'a>> {
    let (mut changes, mut after, mut kept) = (Vec::new(), None, 0);
    for (key, value, old) in new.members_beside(old) {
        let old = old.map(|(_, old)| old);
        if !old.is_some_and(|old| old.is_shared_with(value)) && !same(role.child(key), old, Some(value)) {
            changes.push(KeyChange { key, old, new: Some(value), after });
        }
        (after, kept) = (Some(key), kept + usize::from(old.is_some()));
    }
    if old.as_object().is_some_and(|old| old.len() > kept) {
        let gone = old.members_beside(new).filter(|(.., new)| new.is_none());
        changes.extend(gone.map(|(key, old, _)| KeyChange { key, old: Some(old), new: None, after: None }));
    }
    changes
}

/// A change that a file's text or a client can follow.
pub enum Step<'a> {
    /// `after` is the key that it follows. With none, it comes first.
    Add {
        path: Vec<&'a str>,
        after: Option<&'a str>,
        value: &'a Json,
    },
    Replace {
        path: Vec<&'a str>,
        old: &'a Json,
        value: &'a Json,
    },
    Remove {
        path: Vec<&'a str>,
    },
}

impl<'a> Step<'a> {
    pub fn path(&self) -> &[&'a str] {
        let (Self::Add { path, .. } | Self::Replace { path, .. } | Self::Remove { path }) = self;
        path
    }

    /// As a JSON Patch.
    pub fn to_ops(&self) -> Vec<PatchOp> {
        let path = pointer(self.path());
        match self {
            Self::Add { value, .. } => vec![PatchOp::Add { path, value: value.to_value() }],
            Self::Remove { .. } => vec![PatchOp::Remove { path }],
            Self::Replace { value, .. } => self
                .spot_ops(&path)
                .unwrap_or_else(|| vec![PatchOp::Replace { path, value: value.to_value() }]),
        }
    }

    fn spot_ops(&self, list: &str) -> Option<Vec<PatchOp>> {
        let Self::Replace { path, old: Json::List(old), value: Json::List(new) } = self else { return None };
        let is_long = matches!(Role::at(path), Role::Spots) && new.len() >= FEWEST_SPOTS;
        let ops = is_long.then(|| spot_hunks(old, new))?.into_iter().flat_map(|hunk| {
            let (path, first) = (move |index: usize| format!("{list}/{index}"), hunk.new.start);
            let added =
                hunk.new.map(move |index| PatchOp::Add { path: path(index), value: new[index].to_value() });
            hunk.old.map(move |_| PatchOp::Remove { path: path(first) }).chain(added)
        });
        Some(ops.take(MOST_OPS + 1).collect::<Vec<_>>()).filter(|ops| ops.len() <= MOST_OPS)
    }
}

/// Objects change key by key. A collection whose order changed is replaced whole, as any other value is.
pub fn steps<'a>(before: &'a Json, after: &'a Json) -> Vec<Step<'a>> {
    steps_replacing(before, after, is_reordered)
}

/// The same for a JSON Patch, in which an add can only append.
pub fn appending_steps<'a>(before: &'a Json, after: &'a Json) -> Vec<Step<'a>> {
    steps_replacing(before, after, |old, new| {
        !new.members_beside(old).map(|(.., old)| old.map_or(usize::MAX, |(place, _)| place)).is_sorted()
    })
}

/// The steps between the values alone, whatever their order.
pub fn value_steps<'a>(before: &'a Json, after: &'a Json) -> Vec<Step<'a>> {
    steps_replacing(before, after, |_, _| false)
}

/// Whether an ordered collection is replaced whole, given its old and its new value.
type IsReplaced = fn(&Json, &Json) -> bool;

fn steps_replacing<'a>(before: &'a Json, after: &'a Json, is_replaced: IsReplaced) -> Vec<Step<'a>> {
    fn within<'a>(
        (owner, role): (&[&'a str], Role),
        [old, new]: [&'a Json; 2],
        is_replaced: IsReplaced,
        steps: &mut Vec<Step<'a>>,
    ) {
        for KeyChange { key, old, new, after } in changed_keys(role, old, new) {
            let (path, role) = ([owner, &[key]].concat(), role.child(key));
            match (old, new) {
                (None, Some(value)) => steps.push(Step::Add { path, after, value }),
                (Some(old @ Json::Object(_)), Some(new @ Json::Object(_)))
                    if !(role.is_ordered() && is_replaced(old, new)) =>
                {
                    within((&path, role), [old, new], is_replaced, steps)
                }
                (Some(old), Some(value)) => steps.push(Step::Replace { path, old, value }),
                (_, None) => steps.push(Step::Remove { path }),
            }
        }
    }
    let mut steps = Vec::new();
    within((&[], Role::MAP), [before, after], is_replaced, &mut steps);
    steps
}

/// `added regions.camp, and changed hills.amplitude`
pub fn summarise(steps: &[Step]) -> String {
    const MAX_LISTED: usize = 4;
    let mut by_verb = [("added", Vec::new()), ("changed", Vec::new()), ("removed", Vec::new())];
    for step in steps {
        let (verb, path) = match step {
            Step::Add { path, .. } => (0, path),
            Step::Replace { path, .. } => (1, path),
            Step::Remove { path } => (2, path),
        };
        by_verb[verb].1.push(subject(&path.iter().map(ToString::to_string).collect::<Vec<_>>()));
    }
    let listed = by_verb.into_iter().filter(|(_, paths)| !paths.is_empty()).map(|(verb, mut paths)| {
        if paths.len() > MAX_LISTED + 1 {
            let more = paths.drain(MAX_LISTED..).count();
            paths.push(format!("{more} more"));
        }
        format!("{verb} {}", list(&paths, "and"))
    });
    listed.collect::<Vec<_>>().join(", ")
}
