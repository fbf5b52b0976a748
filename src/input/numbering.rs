//! Whether a number of vertices means 0 to V-1 or 1 to V.

use super::ParseOptions;
use super::tabular::unquoted;
use crate::space::Graph;
use crate::support::wording::{Part, Setting, Words, see, words};
use crate::support::{Error, Result, limits};

/// A vertex's number, written with no sign or padding.
pub(super) fn index(name: &str) -> Option<usize> {
    unquoted(name).parse().ok().filter(|_| name == "0" || !name.starts_with(['0', '+']))
}

/// Adds `count` vertices, numbered from `first`.
pub(super) fn declare(graph: &mut Graph, first: usize, count: usize) -> Result<()> {
    limits::VERTICES.check(count)?;
    (first..first + count)
        .try_for_each(|vertex| graph.add_vertex(itoa::Buffer::new().format(vertex)).map(drop))
}

#[derive(Clone, Copy)]
pub(super) struct Numbering {
    pub count: usize,
    /// `None` where neither 0 nor V occurs.
    pub first: Option<usize>,
}

impl Numbering {
    /// `None` unless all these vertices lie in 0..V-1, or all in 1..V.
    pub fn of(mut names: impl Iterator<Item = impl AsRef<str>>, count: usize) -> Option<Self> {
        let (lowest, highest) = names.try_fold((usize::MAX, 0), |(low, high), name| {
            index(name.as_ref()).map(|vertex| (low.min(vertex), high.max(vertex)))
        })?;
        let first = match (lowest == 0, highest == count) {
            _ if highest > count => return None,
            (true, true) => return None,
            (true, false) => Some(0),
            (false, true) => Some(1),
            (false, false) => None,
        };
        Some(Self { count, first })
    }

    /// The number of the first vertex, by the text or by `--base`. Where neither says, it is a question.
    pub fn settle(self, options: &ParseOptions) -> Result<usize> {
        let count = self.count;
        limits::VERTICES.check(count)?;
        match (self.first, options.base.map(usize::from)) {
            (Some(first), Some(base)) if first != base => Err(Error::new(words![
                Setting::Base.to(base),
                format!(" does not fit: the text counts its vertices from {first}")
            ])
            .help(Part::Drop(Setting::Base))),
            (Some(first), _) | (None, Some(first)) => Ok(first),
            (None, None) => {
                let message = format!(
                    "nothing says whether the vertices are 0 to {} or 1 to {count}",
                    count.saturating_sub(1)
                );
                Err(Error::ambiguous(message)
                    .proposing([Setting::Base.to(0)])
                    .proposing([Setting::Base.to(1)]))
            }
        }
    }

    /// Where the text names its start, only the name of one vertex without edges is in doubt.
    /// That is worth a note and no question, so `usual` is taken.
    pub fn settle_as(self, usual: usize, options: &ParseOptions, notes: &mut Vec<Words>) -> Result<usize> {
        if self.first.is_some() || options.base.is_some() {
            return self.settle(options);
        }
        notes.push(words![format!("the vertices are taken to count from {usual}"), see([Setting::Base])]);
        Ok(usual)
    }
}

#[cfg(test)]
mod tests {
    use super::Numbering;

    #[test]
    fn only_the_vertex_0_or_the_vertex_v_shows_where_the_numbers_begin() {
        let first = |names: &str| Numbering::of(names.split(' '), 4).map(|numbering| numbering.first);
        assert_eq!(["0 3", "1 4", "1 3"].map(first), [Some(Some(0)), Some(Some(1)), Some(None)]);
        assert_eq!(["0 4", "1 5", "1 A", "01 2"].map(first), [None; 4]);
    }
}
