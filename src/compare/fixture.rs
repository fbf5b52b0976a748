//! The fixture format: a problem, its source, and the values that the source printed.

use std::collections::BTreeMap;
use std::fmt;
use std::marker::PhantomData;

use serde::de::{MapAccess, Visitor};
use serde::{Deserialize, Deserializer};

use crate::error::{Error, Result};
use crate::problem::Problem;
use crate::space::{Coordinates, Names, Space};
use crate::text::quoted;
use crate::trace::{
    FIXTURE_FORMAT, RawEvent, RawNode, RawOutcome, RawProblem, RawRules, RawSpace, RawTrace, TRACE_FORMAT,
    declared_format, parse_json, require_version,
};

/// A problem, and the values that some source printed for it.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Fixture {
    /// Who printed the values, and where.
    pub source: String,
    /// Any caveat.
    pub note: Option<String>,
    /// What was searched, and how.
    pub problem: Problem,
    pub(super) expect: Expect,
}

/// Nodes stay as written, since an expected node that does not exist is a difference and not an error.
#[derive(Clone, Debug, Default, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub(super) struct Expect {
    pub events: Option<Vec<RawEvent>>,
    pub enqueues: Option<Vec<RawNode>>,
    pub dequeues: Option<Vec<RawNode>>,
    pub queues: Vec<Vec<RawNode>>,
    pub layers: Option<Vec<Vec<RawNode>>>,
    pub skips: Option<Vec<Vec<RawNode>>>,
    pub distances: ByNode<u32>,
    pub parents: ByNode<RawNode>,
    pub paths: ByNode<Vec<RawNode>>,
    pub neighbours: ByNode<Vec<RawNode>>,
    #[serde(deserialize_with = "present")]
    pub moves: Option<Option<u32>>,
    pub reached: Option<usize>,
    pub vertices: Option<usize>,
    pub edges: Option<usize>,
    #[serde(skip)]
    pub result: Option<RawOutcome>,
}

/// Tells `null`, which is a value, from a member that is absent.
fn present<'de, D: Deserializer<'de>>(deserializer: D) -> std::result::Result<Option<Option<u32>>, D::Error> {
    Option::deserialize(deserializer).map(Some)
}

/// A value, or none, for some of the nodes.
#[derive(Clone, Debug)]
pub(super) struct ByNode<T>(pub BTreeMap<RawNode, Option<T>>);

impl<T> Default for ByNode<T> {
    fn default() -> Self {
        Self(BTreeMap::new())
    }
}

fn given_twice(key: &str) -> String {
    format!("{} is given twice", quoted(key))
}

// By hand, since a map would let a repeated key replace the value before it.
impl<'de, T: Deserialize<'de>> Deserialize<'de> for ByNode<T> {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> std::result::Result<Self, D::Error> {
        struct Members<T>(PhantomData<T>);
        impl<'de, T: Deserialize<'de>> Visitor<'de> for Members<T> {
            type Value = ByNode<T>;

            fn expecting(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
                f.write_str("an object keyed by nodes")
            }

            fn visit_map<A: MapAccess<'de>>(
                self,
                mut members: A,
            ) -> std::result::Result<ByNode<T>, A::Error> {
                let mut values = BTreeMap::new();
                while let Some((key, value)) = members.next_entry::<String, _>()? {
                    if values.insert(RawNode::Name(key.as_str().into()), value).is_some() {
                        return Err(serde::de::Error::custom(given_twice(&key)));
                    }
                }
                Ok(ByNode(values))
            }
        }
        deserializer.deserialize_map(Members(PhantomData))
    }
}

impl<T> ByNode<T> {
    /// Turns keys such as `"2,3"` into nodes of the space.
    fn resolve_keys(&mut self, space: &Space) -> Result<()> {
        let names = Names::new(space, Coordinates::default());
        for (key, value) in std::mem::take(&mut self.0) {
            let RawNode::Name(key) = key else { continue };
            let node = names
                .typed_cell(&key)
                .filter(|&cell| space.index(cell).is_some())
                .or_else(|| space.node(&key))
                .ok_or_else(|| {
                    Error::new(format!(
                        "`expect` has the key {}, which is not a {} here",
                        quoted(&key),
                        space.noun()
                    ))
                    .help("a key is a vertex's name, or \"2,3\" for a cell")
                })?;
            if self.0.insert(RawNode::new(node, space), value).is_some() {
                return Err(Error::new(given_twice(&key)).help("keep one of the two"));
            }
        }
        Ok(())
    }
}

impl Expect {
    /// On a grid, takes `"2,3"` or a label for its cell in a list too, as it is taken in a key.
    fn resolve_cells(&mut self, space: &Space) {
        let flat = self.enqueues.iter_mut().chain(&mut self.dequeues);
        let nested = self.layers.iter_mut().chain(&mut self.skips).flatten().chain(&mut self.queues);
        let keyed = self.paths.0.values_mut().chain(self.neighbours.0.values_mut()).flatten();
        for node in flat.chain(nested).chain(keyed).flatten().chain(self.parents.0.values_mut().flatten()) {
            if let RawNode::Name(name) = node
                && let Some(found) =
                    Names::new(space, Coordinates::default()).typed_cell(name).or_else(|| space.node(name))
            {
                *node = RawNode::new(found, space);
            }
        }
    }

    pub fn count(&self) -> usize {
        let lists = [&self.enqueues, &self.dequeues].map(|list| list.as_ref().map_or(0, Vec::len));
        let lists_of_lists = [&self.layers, &self.skips].map(|list| list.as_ref().map_or(0, Vec::len));
        let keyed =
            [self.distances.0.len(), self.parents.0.len(), self.paths.0.len(), self.neighbours.0.len()];
        let single =
            [self.moves.is_some(), self.reached.is_some(), self.vertices.is_some(), self.edges.is_some()]
                .map(usize::from);
        let of_trace = self.events.as_ref().map_or(0, Vec::len)
            + self.result.as_ref().map_or(0, |_| RawOutcome::MEMBERS);
        [&lists[..], &lists_of_lists, &keyed, &single].concat().iter().sum::<usize>()
            + self.queues.len()
            + of_trace
    }
}

#[derive(Deserialize)]
struct Declaration {
    format: Option<String>,
    version: Option<u64>,
}

#[derive(Deserialize)]
struct RawFixture {
    #[serde(rename = "format")]
    _format: String,
    #[serde(rename = "version")]
    _version: u64,
    source: String,
    note: Option<String>,
    space: RawSpace,
    rules: Option<RawRules>,
    starts: Vec<RawNode>,
    goals: Option<Vec<RawNode>>,
    expect: Expect,
}

const SHOW_SCHEMA: &str = "`bfs-trace schema fixture` shows the format";

impl Fixture {
    /// Reads a fixture, or a saved trace, whose events and result are then the expected values.
    pub fn parse(text: &str) -> Result<Self> {
        if declared_format(text) == Some(TRACE_FORMAT) {
            return Self::from_trace(RawTrace::open(text.as_bytes())?);
        }
        let declared = parse_json(text.as_bytes(), 1, |json| Declaration::deserialize(json))?;
        if declared.format.as_deref() != Some(FIXTURE_FORMAT) {
            return Err(Error::new("this is neither a fixture nor a saved trace").help(SHOW_SCHEMA));
        }
        require_version(FIXTURE_FORMAT, declared.version)?;
        let mut unknown = None;
        let note_unknown = |path: serde_ignored::Path<'_>| {
            unknown = unknown.take().or(Some(path.to_string().replace(".?", "")))
        };
        let raw: RawFixture =
            parse_json(text.as_bytes(), 1, |json| serde_ignored::deserialize(json, note_unknown))?;
        if let Some(member) = unknown {
            return Err(Error::new(format!("a fixture has no member {}", quoted(&member))).help(SHOW_SCHEMA));
        }
        let RawFixture { source, note, space, rules, starts, goals, mut expect, .. } = raw;
        let problem = RawProblem { space: Some(space), rules, starts: Some(starts), goals }.resolve()?;
        expect.distances.resolve_keys(problem.space())?;
        expect.parents.resolve_keys(problem.space())?;
        expect.paths.resolve_keys(problem.space())?;
        expect.neighbours.resolve_keys(problem.space())?;
        expect.resolve_cells(problem.space());
        Self::expecting(expect, source, note, problem)
    }

    pub(crate) fn from_trace(mut trace: RawTrace<'_>) -> Result<Self> {
        let events = std::iter::from_fn(|| trace.next_event().transpose()).collect::<Result<_>>()?;
        let expect = Expect { events: Some(events), result: trace.result, ..Expect::default() };
        Self::expecting(expect, "a saved trace".to_owned(), None, trace.problem)
    }

    fn expecting(expect: Expect, source: String, note: Option<String>, problem: Problem) -> Result<Self> {
        if expect.count() == 0 {
            return Err(Error::new("no value is expected, so nothing could fail")
                .help("give `expect` a value, such as \"dequeues\": [\"a\", \"b\"]"));
        }
        Ok(Self { source, note, problem, expect })
    }
}
