//! `map list`, `describe`, `query`, `check`, the questions, and the reads that list things.

use clap::{ArgGroup, Command};

use super::context::{Context, view_flags};
use crate::{
    failure::Outcome,
    flags,
    requests::{
        self, Report,
        lists::{self, Length, Read},
        query_fields, questions,
    },
};

const LISTS: [(&str, &str, Read); 7] = [
    ("materials", "List the materials that a map can paint with", lists::MATERIALS),
    ("scatter", "List the trees, bushes, rocks and tufts that stand, with their exact spots", lists::SCATTER),
    ("props", "List a map's props, and the models and kinds that can be placed", lists::PROPS),
    ("features", "List a map's roads, rivers, pads, stamps and lines", lists::FEATURES),
    ("layers", "List a map's edit layers, and how much each holds", lists::LAYERS),
    ("heights", "Print a rectangle of heights, in the rows that set-heights takes", lists::HEIGHTS),
    ("fields", "Print a map's own fields: its hills, regions, paths, rules and the rest", lists::FIELDS),
];

const QUESTIONS: [(&str, &str, Read); 10] = [
    ("route", "Find the shortest walk between two spots, or what blocks it", questions::ROUTE),
    ("profile", "Read the heights, grades and water along a line", questions::PROFILE),
    ("mask", "Draw where some conditions hold", questions::MASK),
    ("sight", "Tell whether one spot can be seen from another", questions::SIGHT),
    ("stats", "Sum up an area: its heights, slopes, footing, materials and scatter", questions::STATS),
    ("find", "Find the flattest, steepest, highest, lowest or nearest places of a size", questions::FIND),
    ("viewshed", "Tell what can be seen from a spot", questions::VIEWSHED),
    ("passage", "Find how wide a character gets from one spot to another", questions::PASSAGE),
    ("entrances", "Count the ways into a place", questions::ENTRANCES),
    ("requirements", "List a map's requirements, and whether each holds", questions::REQUIREMENTS),
];

pub fn commands() -> impl Iterator<Item = Command> {
    let lists = QUESTIONS.into_iter().chain(LISTS).map(|(name, about, read)| {
        let fields = (read.fields)();
        let has_pairs = fields.iter().any(|field| field.name == "pairs");
        let flags = fields.into_iter().map(|field| match (flags::flag(name, &field), field.name.as_str()) {
            (flag, "from" | "to") if has_pairs => {
                flag.required_unless_present_any(["pairs", "among"].map(flags::id))
            }
            (flag, _) => flag,
        });
        Command::new(name).about(about).args(flags).args(view_flags())
    });
    let query = Command::new("query")
        .about("Read the ground at a spot, or at several")
        .args(query_fields().iter().map(|field| flags::flag("query", field)))
        .group(ArgGroup::new("spots").args(["at", "points"].map(flags::id)).required(true));
    [
        Command::new("list").about("List the game's maps, and the built-in ones"),
        Command::new("describe").about("Say what a map is like, and where it was edited").args(view_flags()),
        query.args(view_flags()),
        Command::new("check")
            .about("Say what is wrong with a map, and exit 1 on an error")
            .args(view_flags()),
    ]
    .into_iter()
    .chain(lists)
}

pub fn list_named(name: &str) -> Option<Read> {
    QUESTIONS.into_iter().chain(LISTS).find(|(known, ..)| *known == name).map(|(.., read)| read)
}

pub fn run_list(context: &Context, read: &Read) -> Outcome<Report> {
    let asked = flags::given(&(read.fields)(), context.matches);
    context.viewing("reading", |daemon, map| (read.run)(daemon, map, &asked, Length::Whole))
}

pub fn list(context: &Context) -> Outcome<Report> {
    context.on_game("listing", requests::list_maps)
}

pub fn describe(context: &Context) -> Outcome<Report> {
    context.viewing("describing", requests::describe)
}

pub fn query(context: &Context) -> Outcome<Report> {
    let query = flags::given(&query_fields(), context.matches);
    context.viewing("reading", |daemon, map| requests::query(daemon, map, query))
}

pub fn check(context: &Context) -> Outcome<Report> {
    context.viewing("checking", requests::check)
}
