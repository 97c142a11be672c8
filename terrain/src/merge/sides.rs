use std::fmt;

use spawnite_protocol::Problem;

/// One of the three versions in a merge, as git names them.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Side {
    Ancestor,
    Ours,
    Theirs,
}

impl Side {
    pub(super) const BRANCHES: [Self; 2] = [Self::Ours, Self::Theirs];

    pub(super) fn other(self) -> Self {
        if self == Self::Ours { Self::Theirs } else { Self::Ours }
    }
}

impl fmt::Display for Side {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        f.write_str(match self {
            Self::Ancestor => "the ancestor",
            Self::Ours => "ours",
            Self::Theirs => "theirs",
        })
    }
}

/// Something of each version.
#[derive(Clone, Copy, Debug, Default)]
pub struct Sides<T> {
    pub ancestor: T,
    pub ours: T,
    pub theirs: T,
}

impl<T> Sides<T> {
    pub fn take(self, side: Side) -> T {
        match side {
            Side::Ancestor => self.ancestor,
            Side::Ours => self.ours,
            Side::Theirs => self.theirs,
        }
    }

    pub fn as_ref(&self) -> Sides<&T> {
        Sides { ancestor: &self.ancestor, ours: &self.ours, theirs: &self.theirs }
    }

    pub fn as_mut(&mut self) -> Sides<&mut T> {
        Sides { ancestor: &mut self.ancestor, ours: &mut self.ours, theirs: &mut self.theirs }
    }

    pub fn map<U>(self, mut change: impl FnMut(T) -> U) -> Sides<U> {
        Sides { ancestor: change(self.ancestor), ours: change(self.ours), theirs: change(self.theirs) }
    }

    /// A failure says which version it is about.
    pub(super) fn try_map<U>(
        self,
        mut change: impl FnMut(Side, T) -> Result<U, Problem>,
    ) -> Result<Sides<U>, Problem> {
        let mut one = |side, value| change(side, value).map_err(|problem| problem.within(side));
        let (ours, theirs) = (one(Side::Ours, self.ours)?, one(Side::Theirs, self.theirs)?);
        Ok(Sides { ancestor: one(Side::Ancestor, self.ancestor)?, ours, theirs })
    }
}

impl<T: PartialEq> Sides<T> {
    /// The value that holds both sides' changes. None if they changed it differently.
    pub(super) fn agreed(self) -> Option<T> {
        if self.theirs == self.ancestor || self.theirs == self.ours {
            Some(self.ours)
        } else {
            (self.ours == self.ancestor).then_some(self.theirs)
        }
    }
}
