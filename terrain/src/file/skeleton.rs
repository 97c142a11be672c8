use std::{ops::Range, sync::Arc};

use jsonc_parser::{ast, common::Ranged};
use spawnite_protocol::Revision;

use super::{
    grid_text::Gaps,
    layout::{self, LINE_WIDTH, Style},
    syntax::{self, ParseError},
};
use crate::map::{Channel, LayerId};

/// A file's text with nothing between each grid's brackets. It is small however large the map is.
#[derive(Clone)]
pub struct Skeleton {
    pub text: Arc<str>,
    /// Just after each grid's `[`, in the order of the file.
    pub slots: Vec<(Channel, usize)>,
    revision: Option<Range<usize>>,
    style: Style,
    /// The whole map stands on one line, but for its grids.
    one_line: bool,
}

/// Every grid that a file may have, given its layers.
pub fn channels_of(root: &ast::Object) -> Vec<Channel> {
    let layers = syntax::find(root, &["terrain", "layers"]).and_then(ast::Value::as_object);
    let ids =
        layers.iter().flat_map(|layers| &layers.properties).filter_map(|it| LayerId::new(it.name.as_str()));
    Channel::ALL.into_iter().chain(ids.flat_map(|id| Channel::LAYERED.map(|it| it.on(Some(id))))).collect()
}

impl Skeleton {
    pub fn new(text: String) -> Result<Self, ParseError> {
        let root = syntax::parse(&text)?;
        let slot =
            |channel: Channel| Some((channel, syntax::find(&root, &channel.path())?.as_array()?.start() + 1));
        let mut slots: Vec<(Channel, usize)> = channels_of(&root).into_iter().filter_map(slot).collect();
        slots.sort_by_key(|&(_, at)| at);
        let revision = syntax::find(&root, &["revision"]).map(|number| number.start()..number.end());
        let (style, one_line) = (Style::of(&text, &root), !layout::is_expanded(&text, &root));
        Ok(Self { text: text.as_str().into(), slots, revision, style, one_line })
    }

    /// The text with another revision, without parsing it. None if it has no revision yet.
    pub fn with_revision(&self, revision: Revision) -> Option<Self> {
        let (old, digits) = (self.revision.clone()?, revision.to_string());
        let shifted = |at: usize| if at > old.start { at + digits.len() - old.len() } else { at };
        Some(Self {
            text: [&self.text[..old.start], &digits, &self.text[old.end..]].concat().into(),
            slots: self.slots.iter().map(|&(channel, at)| (channel, shifted(at))).collect(),
            revision: Some(old.start..old.start + digits.len()),
            ..self.clone()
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
