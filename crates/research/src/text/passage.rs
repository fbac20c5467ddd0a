//! Text that a game's own decoder has read.

use crate::link::Link;
use crate::source::Location;

#[derive(Clone, Debug)]
pub struct Passage {
    /// The heading that it is shown under, such as `conversations`.
    pub group: String,
    /// Who says it, or where.
    pub title: Option<String>,
    pub text: String,
    pub links: Vec<Link>,
    pub at: Location,
}

impl Passage {
    pub fn new(group: &str, text: impl Into<String>, at: Location) -> Self {
        Self { group: group.to_owned(), title: None, text: text.into(), links: Vec::new(), at }
    }

    pub fn titled(self, title: impl Into<String>) -> Self {
        Self { title: Some(title.into()), ..self }
    }

    pub fn linked(mut self, link: Link) -> Self {
        self.links.push(link);
        self
    }
}
