//! Statements that add an edge each: `graph.addEdge(0, 1);` and `adj[0].push_back(1);`.

use std::borrow::Cow;

use foldhash::{HashMap, HashSet};

use super::direction::{self, Direction};
use crate::input::code::{self, Token, is_text};
use crate::input::graphs::{self, Way};
use crate::input::numbering::{self, Numbering};
use crate::input::reading::Reading;
use crate::input::source::Source;
use crate::input::tabular::{is_number, unquoted};
use crate::input::{Input, Notation};
use crate::space::Graph;
use crate::support::Result;
use crate::support::text::regex;
use crate::support::wording::{Part, Setting, see, words};

#[derive(Clone, Copy, PartialEq)]
enum Kind {
    Number,
    Text,
    Variable,
    Other,
}

fn kind(argument: &str) -> Kind {
    match argument {
        _ if is_number(argument) && !argument.starts_with('"') => Kind::Number,
        _ if unquoted(argument) != argument => Kind::Text,
        _ if regex!(r"^[&*]?\w+$").is_match(argument) => Kind::Variable,
        _ => Kind::Other,
    }
}

fn is_constant(argument: &str) -> bool {
    matches!(kind(argument), Kind::Number | Kind::Text)
}

struct Call<'t> {
    /// The variable that holds the graph, if the call names one.
    graph: &'t str,
    name: &'t str,
    arguments: Vec<&'t str>,
}

impl Call<'_> {
    fn adds_edge(&self) -> bool {
        self.name.to_lowercase().ends_with("edge")
    }
}

/// A constant that is added to the list of a constant.
struct Push<'t> {
    /// The variable that holds the lists.
    lists: &'t str,
    from: &'t str,
    to: &'t str,
    has_weight: bool,
}

/// What a program does to its graph.
#[derive(Default)]
pub(super) struct Statements<'t> {
    calls: Vec<Call<'t>>,
    /// The direction of the edges of each function whose body is there.
    bodies: HashMap<&'t str, Direction>,
    pushes: Vec<Push<'t>>,
}

impl<'t> Statements<'t> {
    pub fn of(source: Source<'t>, tokens: &[Token<'t>]) -> Self {
        let mut statements = Self::default();
        statements.collect(source, tokens, &mut "");
        // In `addEdge(adj, 0, 1)` the first argument is the graph.
        let first = statements.calls.first().map(|call| call.arguments[0]);
        let passes_graph = |call: &Call<'_>| match call.arguments[..] {
            [graph, from, to, ..] => {
                Some(graph) == first && kind(graph) == Kind::Variable && kind(from) == kind(to)
            }
            _ => !call.adds_edge(),
        };
        if statements.calls.iter().all(passes_graph) {
            let calls = statements.calls.iter_mut().filter(|call| call.arguments.len() > 1);
            calls.for_each(|call| _ = call.arguments.remove(0));
        }
        // Calls with variables on another graph only derive that one, as in making a transpose.
        let spelled: HashSet<&str> = statements.spelled_out().map(|call| call.graph).collect();
        statements
            .calls
            .retain(|call| spelled.is_empty() || spelled.contains(call.graph) || !call.adds_edge());
        statements
    }

    /// `body` is that of the last definition found. The calls in it add no edge by themselves.
    fn collect(&mut self, source: Source<'t>, tokens: &[Token<'t>], body: &mut &'t str) {
        let adding =
            regex!(r"(?i-u)\b(?:add|insert)[ _-]?(?:(?:un|bi)?directed|weighted)?_?(?:edge|vertex|node)$");
        for (at, token) in tokens.iter().enumerate() {
            if token.text().as_ptr() < body.as_bytes().as_ptr_range().end && !body.is_empty() {
                continue;
            }
            self.pushes.extend(push(source, &tokens[at..]));
            let (word, after) = match token {
                Token::Group(_, inside) => {
                    self.collect(source, inside, body);
                    continue;
                }
                Token::Atom(word) if !is_text(word) && word.ends_with(['e', 'E', 'x', 'X']) => {
                    (*word, &tokens[at + 1..])
                }
                _ => continue,
            };
            let before = at.checked_sub(1).map_or(word, |before| tokens[before].text());
            let phrase =
                if before.to_lowercase().ends_with("add") { source.span(before, word) } else { word };
            let Some(name) = adding.find(phrase).map(|name| name.as_str()) else { continue };
            match (direction::definition(source, before, word, after), after) {
                (Some((code, direction)), _) => {
                    *body = code;
                    let known = self.bodies.entry(name).or_insert(direction);
                    *known = known.and(direction);
                }
                (None, [Token::Group("(", inside), ..]) if !inside.is_empty() => {
                    let graph = word.rsplit_once('.').map_or("", |(graph, _)| graph);
                    self.calls.push(Call { graph, name, arguments: arguments(source, inside) });
                }
                _ => {}
            }
        }
    }

    /// The calls that add an edge from a constant.
    fn spelled_out(&self) -> impl Iterator<Item = &Call<'t>> {
        self.calls.iter().filter(|call| call.adds_edge() && is_constant(call.arguments[0]))
    }

    fn has_constants(&self) -> bool {
        self.spelled_out().next().is_some()
    }

    /// Whether calls spell the graph out. In a loop, their variables are no names.
    pub fn has_calls(&self, source: Source<'_>) -> bool {
        self.has_constants()
            || (self.calls.iter().any(Call::adds_edge)
                && !regex!(r"(?-u)\b(for|foreach|forEach|while)\b").is_match(source.body()))
    }

    /// Each graph that calls spell out: its variable, which may be empty, and its first call.
    pub fn graphs(&self, source: Source<'_>) -> Vec<(&'t str, &'t str)> {
        let (mut seen, has_constants) = (HashSet::default(), self.has_constants());
        let calls = self
            .calls
            .iter()
            .filter(|call| call.adds_edge() && (!has_constants || is_constant(call.arguments[0])));
        // A call that names no graph adds to the one that the others name.
        let is_any_named = calls.clone().any(|call| !call.graph.is_empty());
        let calls = calls.filter(|call| !(is_any_named && call.graph.is_empty()));
        let graphs = calls.filter(|call| seen.insert(if has_constants { call.graph } else { "" }));
        if self.has_calls(source) { graphs.map(|call| (call.graph, call.name)).collect() } else { Vec::new() }
    }

    /// The variables whose lists constants are added to.
    pub fn lists(&self) -> Vec<&'t str> {
        let mut seen = HashSet::default();
        self.pushes.iter().map(|push| push.lists).filter(|&lists| seen.insert(lists)).collect()
    }

    /// Whether a statement, from its variable on, is one of the pushes.
    pub fn is_push_at(&self, statement: &str) -> bool {
        self.pushes.binary_search_by_key(&statement.as_ptr(), |push| push.lists.as_ptr()).is_ok()
    }

    pub fn read_pushes(&self, lists: &str, vertices: &[Cow<'_, str>]) -> Result<Reading<'t>> {
        let (mut graph, pushes) =
            (Graph::directed(), || self.pushes.iter().filter(|push| push.lists == lists));
        vertices.iter().try_for_each(|vertex| graph.add_vertex(vertex).map(drop))?;
        pushes().try_for_each(|push| graph.add_edge(&unquoted(push.from), &unquoted(push.to)))?;
        let input = Input::of_graph(graph, pushes().any(|push| push.has_weight));
        Ok(Reading::new(input, Notation::Adjacency, Vec::new()))
    }

    /// Reads the calls on the graph that the variable `name` holds.
    pub fn read_calls(&self, source: Source<'t>, name: &str) -> Result<Reading<'t>> {
        let (code, has_constants) = (source.body(), self.has_constants());
        let is_alone = self.graphs(source).len() == 1;
        let calls: Vec<&Call<'t>> = self
            .calls
            .iter()
            .filter(|call| is_alone || call.graph == name || call.graph.is_empty())
            .collect();
        let size = declared_size(source, name, &calls)?;
        let stated = direction::stated(code);
        let (mut graph, mut edges, mut had_weights) = (Graph::undirected(), Vec::new(), false);
        let (mut is_assumed, mut doubt) = (false, None);
        let ends =
            calls.iter().filter(|call| call.adds_edge()).flat_map(|call| call.arguments.iter().take(2));
        let numbering = size.and_then(|size| Numbering::of(ends, size));
        if let Some(found) = numbering {
            numbering::declare(&mut graph, found.settle(source.options)?, found.count)?;
        }
        let is_name =
            |argument: &str| is_constant(argument) || (kind(argument) == Kind::Variable && !has_constants);
        for call in calls {
            match call.arguments[..] {
                [vertex, ..] if !call.adds_edge() => {
                    if is_name(vertex) {
                        graph.add_vertex(&unquoted(vertex))?;
                    }
                }
                [from, to, ref extras @ ..] if is_name(from) && is_name(to) => {
                    if let Some(flag) =
                        extras.iter().find(|extra| regex!(r"(?i-u)\b(true|false)$").is_match(extra))
                    {
                        return Err(source
                            .fault(flag, "this argument may say whether the edge goes both ways")
                            .help(words![
                                "delete it, and ",
                                Part::Add(Setting::Directed.on()),
                                " if edges go one way"
                            ]));
                    }
                    had_weights |= extras.iter().any(|extra| extra.ends_with(|c: char| c.is_ascii_digit()));
                    let body = self.bodies.get(call.name).copied();
                    let is_one_way =
                        stated == Some(true) || regex!(r"(?i-u)^add[ _-]?directed").is_match(call.name);
                    let way = match body {
                        Some(Direction::Always(way)) => way,
                        _ if is_one_way => Way::Forward,
                        _ => {
                            is_assumed |= stated.is_none() && !call.name.to_lowercase().contains("directed");
                            doubt = doubt.or(body.map(|_| call.name));
                            Way::Both
                        }
                    };
                    edges.push((graph.add_vertex(&unquoted(from))?, graph.add_vertex(&unquoted(to))?, way));
                }
                _ => {
                    return Err(source
                        .fault(call.name, "the ends of this edge cannot be read")
                        .help("give each call two numbers or two names, as in addEdge(0, 1)"));
                }
            }
        }
        graphs::join_all(&mut graph, &edges)?;
        if is_assumed && !graph.is_directed() {
            graph.assume_direction();
        }
        let doubt = doubt.filter(|_| source.options.directed.is_none()).map(|name| {
            words![
                format!("the body of {name} does not settle its direction, so edges go both ways"),
                see([Setting::Directed])
            ]
        });
        let reading =
            Reading::new(Input::of_graph(graph, had_weights).noting(doubt), Notation::Edges, Vec::new());
        Ok(Reading { follows_base: numbering.is_some(), ..reading })
    }
}

/// The size in `Graph g(4)` or `g = Graph(4)` above some calls. Another such line among them begins a second graph.
fn declared_size(source: Source<'_>, name: &str, calls: &[&Call<'_>]) -> Result<Option<usize>> {
    let constructor = regex!(
        r"(?ix-u) (?: \b(\w+) \s*:?=\s* (?:new\s+)? [\w.:]*graph[\w:]* (?:<[\w\s,]*>)? | graph\w*\s+(\w+) ) \s* \( \s* ([0-9]+\s*\))?"
    );
    let mut edges = calls.iter().filter(|call| call.adds_edge()).map(|call| call.name.as_ptr());
    let (first, mut size) = (edges.next(), None);
    let last = edges.next_back().or(first);
    for found in constructor.captures_iter(source.body()) {
        let (statement, variable) = (found.get_match().as_str(), found.get(1).or(found.get(2)));
        if !name.is_empty() && variable.is_some_and(|variable| variable.as_str() != name) {
            continue;
        }
        if Some(statement.as_ptr()) < first {
            size = found.get(3).and_then(|size| size.as_str().trim_end_matches([' ', ')']).parse().ok());
        } else if Some(statement.as_ptr()) < last {
            return Err(source
                .fault(statement, "this program builds several graphs, and the second begins here")
                .help("keep the calls of one"));
        }
    }
    Ok(size)
}

/// The text of each argument. Of one that ends in brackets, it stops short.
fn arguments<'t>(source: Source<'t>, inside: &[Token<'t>]) -> Vec<&'t str> {
    let text = |argument: &[Token<'t>]| match argument {
        [first, .., last] => source.span(first.text(), last.text()),
        _ => argument.first().map_or("", Token::text),
    };
    match inside {
        [Token::Atoms(text, _)] => code::atoms(text).collect(),
        _ => inside.split(|token| token.is_mark(&[","])).map(text).collect(),
    }
}

/// `adj[0].push_back(1)` or `adj.get(0).add(new Edge(1, 5))`, with which some tokens begin.
fn push<'t>(source: Source<'t>, tokens: &[Token<'t>]) -> Option<Push<'t>> {
    let [
        Token::Atom(list),
        Token::Group(bracket, key),
        Token::Mark("."),
        Token::Atom(method),
        Token::Group("(", item),
        ..,
    ] = tokens
    else {
        return None;
    };
    let is_push =
        regex!(r"(?i-u)^(push(_back)?|pb|emplace(_back)?|append|add(last)?|insert)$").is_match(method);
    let &[Token::Atom(key)] = &key[..] else { return None };
    (is_push && (*bracket == "[" || list.ends_with(".get") || list.ends_with(".at"))).then_some(())?;
    let values = arguments(source, if let [.., Token::Group(_, parts)] = &item[..] { parts } else { item });
    // An edge object may repeat its tail.
    let values = &values[usize::from(values.len() > 1 && values[0] == key)..];
    let lists = if *bracket == "[" { *list } else { list.rsplit_once('.')?.0 };
    let lists = lists.rsplit('.').next()?;
    (is_constant(key) && values.iter().all(|value| is_constant(value)) && kind(key) == kind(values[0]))
        .then_some(Push { lists, from: key, to: values[0], has_weight: values.len() > 1 })
}
