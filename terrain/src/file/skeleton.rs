use std::{ops::Range, sync::Arc};

use jsonc_parser::{ast, common::Ranged};
use spawnite_protocol::Revision;

use super::{
    folds::{self, Fold, Hidden, Unfolded},
    grid_text::Gaps,
};
use crate::{
    document::{Channel, Group, LayerId, diff::Step},
    text::{
        layout::{self, LINE_WIDTH, Style},
        splice,
        syntax::{self, ParseError},
    },
};

/// A file's text with nothing between each grid's brackets. Its size does not follow the grid's.
#[derive(Clone)]
pub struct Skeleton {
    pub text: Arc<String>,
    /// Just after each grid's `[`, in the order of the file.
    pub slots: Vec<(Channel, usize)>,
    revision: Option<Range<usize>>,
    folds: Vec<Fold>,
    style: Style,
    /// The whole map stands on one line, but for its grids.
    one_line: bool,
}

/// Every grid that a file may have, given its layers and the names of its grids.
pub fn channels_of(root: &ast::Object) -> Vec<Channel> {
    let keys = |owner: &str| {
        let owner = syntax::find(root, &["terrain", owner]).and_then(ast::Value::as_object);
        owner.into_iter().flat_map(|owner| &owner.properties).map(|it| it.name.as_str())
    };
    let layered = keys("layers").filter_map(LayerId::new).flat_map(|id| Channel::of_layer(Some(id)));
    let named =
        Group::ALL.into_iter().flat_map(|group| keys(group.key()).filter_map(move |it| group.channel(it)));
    Channel::ALL.iter().copied().chain(layered).chain(named).collect()
}

impl Skeleton {
    pub fn new(text: &str) -> Result<Self, ParseError> {
        Self::unfolding(text, &[])
    }

    /// The text after some steps. Only the parts that they touch are parsed.
    pub fn spliced(&self, mut steps: Vec<Step>) -> Result<Self, ParseError> {
        let (short, hidden) = folds::hide(&self.text, &self.folds, &mut steps, &self.style);
        Self::unfolding(&splice::apply(short, &steps)?, &hidden)
    }

    fn unfolding(short: &str, hidden: &[Hidden]) -> Result<Self, ParseError> {
        let root = syntax::parse(short)?;
        let whole = Unfolded::of(short, &root, hidden);
        let slot = |channel: Channel| {
            Some((channel, whole.place(syntax::find(&root, &channel.path())?.as_array()?.start()) + 1))
        };
        let mut slots: Vec<(Channel, usize)> = channels_of(&root).into_iter().filter_map(slot).collect();
        slots.sort_by_key(|&(_, at)| at);
        let revision =
            syntax::find(&root, &["revision"]).map(|it| whole.place(it.start())..whole.place(it.end()));
        let (style, one_line) = (Style::of(short, &root), !layout::is_expanded(short, &root));
        Ok(Self { text: whole.text.into(), slots, revision, folds: whole.folds, style, one_line })
    }

    /// The text with another revision, without parsing it. None if it has no revision yet.
    pub fn with_revision(&self, revision: Revision) -> Option<Self> {
        let (old, digits) = (self.revision.clone()?, revision.to_string());
        let shifted = |at: usize| if at > old.start { at + digits.len() - old.len() } else { at };
        let mut folds = self.folds.clone();
        folds.iter_mut().for_each(|fold| fold.range = shifted(fold.range.start)..shifted(fold.range.end));
        Some(Self {
            folds,
            text: [&self.text[..old.start], &digits, &self.text[old.end..]].concat().into(),
            slots: self.slots.iter().map(|&(channel, at)| (channel, shifted(at))).collect(),
            revision: Some(old.start..old.start + digits.len()),
            style: self.style.clone(),
            one_line: self.one_line,
        })
    }

    /// The gaps that put a grid's rows one to a line. `flat_width` is what they would take on one
    /// line, where Prettier would gather them if they fit.
    pub fn gaps(&self, at: usize, flat_width: usize) -> Gaps {
        let (text, end) = (&*self.text, self.style.line_end);
        let closing = 1 + usize::from(text[at..].starts_with("],"));
        if !self.one_line
            && flat_width <= LINE_WIDTH
            && layout::column_at(text, at) + flat_width + closing <= LINE_WIDTH
        {
            return Gaps { first: String::new(), between: ", ".into(), last: String::new() };
        }
        let (outer, unit) =
            if self.one_line { ("", "") } else { (layout::indent_at(text, at), &*self.style.indent) };
        Gaps {
            first: format!("{end}{outer}{unit}"),
            between: format!(",{end}{outer}{unit}"),
            last: format!("{end}{outer}"),
        }
    }
}
