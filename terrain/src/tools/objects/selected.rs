//! The entries that a selection names.

use indexmap::IndexSet;
use spawnite_protocol::{
    Code, Problem,
    edit::Selection,
    wording::{count, list, quoted, unknown},
};

use crate::{
    Map,
    document::{Layer, Sort},
};

/// Each thing once, with the members of the groups.
pub struct Selected<'a>(pub IndexSet<(Sort, &'a str)>);

impl<'a> Selected<'a> {
    /// Refuses an unknown name, and a feature of a locked layer.
    pub fn of(map: &'a Map, selection: &'a Selection) -> Result<Self, Problem> {
        let Selection { props, regions, paths, features, views, groups } = selection;
        let mut all = IndexSet::new();
        for (sort, names) in Sort::ALL.into_iter().zip([props, regions, paths, features, views]) {
            for name in names {
                check_known(map, sort, name)?;
                all.insert((sort, &**name));
            }
        }
        if !groups.is_empty() {
            let (sizes, groups): (_, IndexSet<&str>) =
                (map.document.group_sizes(), groups.iter().map(|it| &**it).collect());
            if let Some(name) = groups.iter().find(|name| !sizes.contains_key(**name)) {
                return Err(Problem::new(
                    Code::UnknownGroup,
                    unknown("group", name, &Vec::from_iter(sizes.keys())),
                ));
            }
            let members =
                map.document.things().filter(|it| it.group.is_some_and(|group| groups.contains(group)));
            all.extend(members.map(|it| (it.sort, it.name)));
        }
        let features =
            all.iter().filter(|it| it.0 == Sort::Feature).filter_map(|it| map.document.features.get(it.1));
        features.filter_map(|it| map.document.layer_of(it)).try_for_each(Layer::check_unlocked)?;
        Ok(Self(all))
    }

    pub fn iter(&self) -> impl Iterator<Item = (Sort, &'a str)> {
        self.0.iter().copied()
    }

    /// `prop "well"`, or `12 props and 1 feature`.
    pub fn to_text(&self) -> String {
        if let (1, Some((sort, name))) = (self.0.len(), self.0.first()) {
            return format!("{} {}", sort.noun(), quoted(name));
        }
        let sizes = Sort::ALL.map(|sort| (self.iter().filter(|it| it.0 == sort).count(), sort.noun()));
        let sizes: Vec<String> =
            sizes.iter().filter(|it| it.0 > 0).map(|&(size, noun)| count(size, noun)).collect();
        if sizes.is_empty() { "nothing".into() } else { list(&sizes, "and") }
    }
}

pub fn check_known(map: &Map, sort: Sort, name: &str) -> Result<(), Problem> {
    let table = &map.json()[sort.table()];
    if table.get(name).is_some() {
        return Ok(());
    }
    let code = match sort {
        Sort::Prop => Code::UnknownProp,
        Sort::Region => Code::UnknownRegion,
        Sort::Path => Code::UnknownPath,
        Sort::Feature => Code::UnknownFeature,
        Sort::View => Code::InvalidRequest,
    };
    Err(Problem::new(code, unknown(sort.noun(), name, &table.members().map(|it| it.0).collect::<Vec<_>>())))
}
