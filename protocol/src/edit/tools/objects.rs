//! The tools that handle what is placed on a map: many things at once, regions, paths, views and properties.

use serde::{Deserialize, Serialize};
use utoipa::ToSchema;

use super::{Layers, OnBaseMove, Parameters, unused};
use crate::{Problem, Site, Spot, edit::Place, json::Object};

/// Declares a struct that names things, with any fields of its own after those.
macro_rules! selecting {
    ($(#[$meta:meta])* pub struct $name:ident { $($fields:tt)* }) => {
        $(#[$meta])*
        #[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize, ToSchema)]
        #[serde(rename_all = "camelCase")]
        pub struct $name {
            /// Props, by name.
            #[serde(default, skip_serializing_if = "Vec::is_empty")]
            pub props: Vec<String>,
            /// Regions, by name.
            #[serde(default, skip_serializing_if = "Vec::is_empty")]
            pub regions: Vec<String>,
            /// Paths, by name.
            #[serde(default, skip_serializing_if = "Vec::is_empty")]
            pub paths: Vec<String>,
            /// Features, by name.
            #[serde(default, skip_serializing_if = "Vec::is_empty")]
            pub features: Vec<String>,
            /// Views, by name.
            #[serde(default, skip_serializing_if = "Vec::is_empty")]
            pub views: Vec<String>,
            /// Groups by name, each with all its members.
            #[serde(default, skip_serializing_if = "Vec::is_empty")]
            pub groups: Vec<String>,
            $($fields)*
        }

        impl $name {
            pub fn selection(&self) -> Selection {
                Selection {
                    props: self.props.clone(),
                    regions: self.regions.clone(),
                    paths: self.paths.clone(),
                    features: self.features.clone(),
                    views: self.views.clone(),
                    groups: self.groups.clone(),
                }
            }
        }
    };
}

selecting! {
    /// Some of a map's things, by name.
    pub struct Selection {}
}

impl Selection {
    pub fn is_empty(&self) -> bool {
        *self == Self::default()
    }

    pub fn extend(&mut self, more: Self) {
        self.props.extend(more.props);
        self.regions.extend(more.regions);
        self.paths.extend(more.paths);
        self.features.extend(more.features);
        self.views.extend(more.views);
        self.groups.extend(more.groups);
    }

    fn check_any(&self, tool: &str) -> Result<(), Problem> {
        if self.is_empty() {
            let ways = "props, regions, paths, features, views or groups";
            return Err(Problem::invalid(format!("{tool} names nothing: give {ways}")));
        }
        Ok(())
    }
}

selecting! {
    /// Move, turn, scale or duplicate props, regions, paths, features, views and groups, as one.
    pub struct Transform {
        /// Metres to move them, as [east, south].
        #[serde(rename = "move")]
        pub offset: Option<Spot>,
        /// Metres to raise them. A prop that followed the ground becomes fixed, unless it is on a pad that is lifted too.
        #[schema(minimum = -10000, maximum = 10000)]
        pub lift: Option<f64>,
        /// Degrees to turn them, anticlockwise from above.
        pub turn: Option<f64>,
        /// Times their size, and their distances from one another.
        #[schema(minimum = 0.001, maximum = 1000)]
        pub scale: Option<f64>,
        /// What they turn and scale about, [x, z] or a name. Left out, their middle.
        pub about: Option<Site>,
        /// Leave them as they are, and transform copies.
        #[serde(default)]
        pub duplicate: bool,
        /// What becomes of edited points if a region or a path moves the base under them.
        pub on_base_move: Option<OnBaseMove>,
    }
}

impl Parameters for Transform {
    const TAKES_PLACE: bool = false;

    fn check(&self, _place: Option<&Place>) -> Result<(), Problem> {
        self.selection().check_any("transform")?;
        let has_pivot = self.turn.is_some() || self.scale.is_some();
        if self.about.is_some() && !has_pivot {
            return Err(unused("about", "only turn and scale read it"));
        }
        if !has_pivot && self.offset.is_none() && self.lift.is_none() && !self.duplicate {
            return Err(Problem::invalid("transform needs move, lift, turn, scale or duplicate: give one"));
        }
        Ok(())
    }
}

selecting! {
    /// Take away props, regions, paths, features, views and whole groups.
    pub struct Remove {
        /// What becomes of edited points if a region or a path moves the base under them.
        pub on_base_move: Option<OnBaseMove>,
    }
}

impl Parameters for Remove {
    const TAKES_PLACE: bool = false;

    fn check(&self, _place: Option<&Place>) -> Result<(), Problem> {
        self.selection().check_any("remove")
    }
}

selecting! {
    /// Put props, regions, paths and features in a group, or hide, rename or dissolve one.
    pub struct EditGroup {
        /// The group. Left out, a new one: group, then group-2.
        pub name: Option<String>,
        /// While it is hidden, its members are as if they were not there.
        pub hidden: Option<bool>,
        /// Its name from now on.
        pub new_name: Option<String>,
        /// Take the things named out of their groups, or else all of this one's members.
        #[serde(default)]
        pub ungroup: bool,
        /// What becomes of edited points if a region or a path moves the base under them.
        pub on_base_move: Option<OnBaseMove>,
    }
}

impl Parameters for EditGroup {
    const TAKES_PLACE: bool = false;

    fn check(&self, _place: Option<&Place>) -> Result<(), Problem> {
        let (names_any, changes) =
            (!self.selection().is_empty(), self.hidden.is_some() || self.new_name.is_some());
        let fault = match (&self.name, self.ungroup) {
            _ if !self.views.is_empty() => "a view cannot be in a group: leave views out",
            (_, true) if changes => "ungroup stands alone: send hidden or newName as another edit",
            (None, _) if !names_any => "group names nothing: give name, or props, regions, paths or features",
            (_, false) if !names_any && !changes => {
                "group needs members to add, hidden, newName or ungroup: give one"
            }
            _ => return Ok(()),
        };
        Err(Problem::invalid(fault))
    }
}

selecting! {
    /// Set the game's own data on props, regions, paths, features or the map.
    pub struct SetProperties {
        /// Set the map's own.
        #[serde(default)]
        pub of_map: bool,
        /// The keys to write, each whole, such as {"type": "spawn", "team": "red"}. Null takes one out.
        #[schema(value_type = HashMap<String, serde_json::Value>)]
        pub set: Object,
        /// Take out all other keys.
        #[serde(default)]
        pub replace: bool,
    }
}

impl Parameters for SetProperties {
    const TAKES_PLACE: bool = false;

    fn check(&self, _place: Option<&Place>) -> Result<(), Problem> {
        let fault = match self.selection().is_empty() {
            _ if !self.views.is_empty() => "a view has no properties: leave views out",
            true if !self.of_map => "properties names nothing: give props, regions, paths, features or ofMap",
            _ => return Ok(()),
        };
        Err(Problem::invalid(fault))
    }
}

/// Add entries that were copied from any map's fields. A name that is in use gets a number.
#[derive(Clone, Debug, PartialEq, Deserialize, ToSchema)]
#[serde(rename_all = "camelCase")]
pub struct Paste {
    /// Any of props, regions, paths, features and views, each by name as a map's file has them.
    #[schema(value_type = HashMap<String, serde_json::Value>)]
    pub entries: Object,
    /// Where to put their middle, [x, z] or a name.
    pub at: Option<Site>,
    /// Metres to move them instead, as [east, south].
    #[serde(rename = "move")]
    pub offset: Option<Spot>,
    /// What becomes of edited points if a region or a path moves the base under them.
    pub on_base_move: Option<OnBaseMove>,
}

impl Parameters for Paste {
    const TAKES_PLACE: bool = false;

    fn check(&self, _place: Option<&Place>) -> Result<(), Problem> {
        match (&self.at, self.offset) {
            (Some(_), Some(_)) => Err(Problem::invalid("paste takes only one of at and move: keep one")),
            _ => Ok(()),
        }
    }
}

/// Declares a tool that makes, changes, renames or removes one entry.
macro_rules! entry_tool {
    ($(#[$meta:meta])* $name:ident, $(#[$set:meta])* set { $($fields:tt)* }) => {
        $(#[$meta])*
        #[derive(Clone, Debug, PartialEq, Deserialize, ToSchema)]
        #[serde(rename_all = "camelCase")]
        pub struct $name {
            /// Which one. Left out, a new one is numbered.
            pub name: Option<String>,
            $(#[$set])*
            #[schema(value_type = Option<HashMap<String, serde_json::Value>>)]
            pub set: Option<Object>,
            /// Its name from now on.
            pub new_name: Option<String>,
            /// Take it away.
            #[serde(default)]
            pub remove: bool,
            $($fields)*
        }

        impl $name {
            pub fn change(&self) -> EntryChange<'_> {
                let (name, new_name) = (self.name.as_deref(), self.new_name.as_deref());
                EntryChange { name, set: self.set.as_ref(), new_name, remove: self.remove }
            }
        }

        impl Parameters for $name {
            const TAKES_PLACE: bool = false;
            const LAYERS: Layers = Layers::None;

            fn check(&self, _place: Option<&Place>) -> Result<(), Problem> {
                self.change().check()
            }
        }
    };
}

/// What the region, path, view and requirement tools have in common.
#[derive(Clone, Copy)]
pub struct EntryChange<'a> {
    pub name: Option<&'a str>,
    pub set: Option<&'a Object>,
    pub new_name: Option<&'a str>,
    pub remove: bool,
}

impl EntryChange<'_> {
    fn check(self) -> Result<(), Problem> {
        let fault = match (self.set.is_some() || self.new_name.is_some(), self.remove) {
            (false, false) => "the edit changes nothing: give set, newName or remove",
            (true, true) => "remove stands alone: leave set and newName out",
            _ if self.name.is_none() && (self.remove || self.new_name.is_some()) => {
                "the edit does not say which one: give name"
            }
            _ => return Ok(()),
        };
        Err(Problem::invalid(fault))
    }
}

entry_tool! {
    /// Make, reshape, rename or remove a region: a circle or a polygon, such as a trigger or a camp.
    EditRegion,
    /// Its center and radius or its polygon, and any of fade, hills, material, scatter, group and properties. Null takes a key out.
    set {
        /// What becomes of edited points if its hills move the base under them.
        pub on_base_move: Option<OnBaseMove>,
    }
}

entry_tool! {
    /// Make, reshape, rename or remove a path, which is levelled and surfaced. For a route that touches no ground, use line.
    EditPath,
    /// Its points and halfWidth, and any of fade, surface, group and properties. Null takes a key out.
    set {
        /// What becomes of edited points if it moves the base under them.
        pub on_base_move: Option<OnBaseMove>,
    }
}

entry_tool! {
    /// Make, change, rename or remove a saved camera.
    EditView,
    /// Its eye and target, each [x, y, z], and its fov.
    set {}
}

entry_tool! {
    /// Make, change, rename or remove a requirement: a question that the level must keep answering one way.
    EditRequirement,
    /// One question and what its answer must be, such as {"route": {"from": "spawn", "to": "castle"}, "length": {"max": 400}}. Null takes a key out, and another kind of question replaces it all.
    set {}
}
