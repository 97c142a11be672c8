use serde::{Deserialize, Serialize};
use utoipa::ToSchema;

/// Which material stands where nothing is painted.
#[derive(Clone, Debug, Default, Serialize, Deserialize, ToSchema)]
#[serde(rename_all = "camelCase")]
pub struct Ground {
    /// The material where nothing else applies.
    #[schema(default = "grass")]
    pub base: Option<String>,
    /// The material of ground steeper than steepAbove.
    #[schema(default = "rock")]
    pub steep: Option<String>,
    /// Degrees. No tree or bush stands on steeper ground.
    #[schema(default = 35, minimum = 0, maximum = 90)]
    pub steep_above: Option<f64>,
    /// The first rule with a material that holds gives a cell its material, and the first with an overlay its overlay.
    #[serde(default)]
    #[schema(max_items = 256)]
    pub rules: Vec<Rule>,
}

/// Declares a struct with the conditions among its fields. serde's `flatten` would lose the name of
/// a field at fault.
macro_rules! with_conditions {
    ($(#[$meta:meta])* $name:ident { $($own:tt)* }) => {
        $(#[$meta])*
        #[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize, ToSchema)]
        #[serde(rename_all = "camelCase")]
        pub struct $name {
            /// Higher than this many metres.
            pub above: Option<f64>,
            /// Lower than this many metres.
            pub below: Option<f64>,
            /// Degrees.
            #[schema(minimum = 0, maximum = 90)]
            pub steeper_than: Option<f64>,
            /// Degrees.
            #[schema(minimum = 0, maximum = 90)]
            pub flatter_than: Option<f64>,
            /// Where this region's weight is over a half.
            pub region: Option<String>,
            pub noise: Option<Patches>,
            /// Under more than this many metres of sea.
            #[schema(minimum = 0)]
            pub deeper_than: Option<f64>,
            /// Under the sea, by less than this many metres.
            #[schema(minimum = 0)]
            pub shallower_than: Option<f64>,
            /// Dry, and within this many metres of the sea.
            #[schema(minimum = 0)]
            pub shore_within: Option<f64>,
            $($own)*
        }
    };
}

with_conditions! {
    /// A material, or an overlay with its blend, for the cells where all its conditions hold.
    Rule {
        pub material: Option<String>,
        /// A second material to mix in.
        pub overlay: Option<String>,
        /// How much of the overlay shows, from 0 to 1.
        #[schema(default = 0.5, minimum = 0, maximum = 1)]
        pub blend: Option<f64>,
    }
}

with_conditions! {
    /// Only the ground where all these conditions hold, such as {"steeperThan": 30, "above": 4}.
    Mask {
        /// Where this is the cell's base material.
        pub material: Option<String>,
        /// On this road, river, pad or stamp, its banks aside.
        pub feature: Option<String>,
    }
}

impl Rule {
    pub fn conditions(&self) -> Mask {
        let Self {
            above,
            below,
            steeper_than,
            flatter_than,
            noise,
            deeper_than,
            shallower_than,
            shore_within,
            ..
        } = *self;
        let region = self.region.clone();
        Mask {
            above,
            below,
            steeper_than,
            flatter_than,
            region,
            noise,
            deeper_than,
            shallower_than,
            shore_within,
            material: None,
            feature: None,
        }
    }
}

/// Random patches: where the map's noise is over a threshold.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize, ToSchema)]
pub struct Patches {
    /// Roughly the metres across one patch.
    #[schema(exclusive_minimum = 0)]
    pub scale: f64,
    /// From -1 for everywhere, through 0 for half, to 1 for nowhere.
    #[serde(default)]
    #[schema(minimum = -1, maximum = 1)]
    pub above: f64,
}
