//! The values of some code that could be the problem, and the choice among them. Size is no evidence.

use std::borrow::Cow;

use super::calls::Statements;
use super::shape::Literal;
use super::{assignments, literals};
use crate::input::code::Token;
use crate::input::named::Role;
use crate::input::source::Source;
use crate::support::text::{quoted, regex};
use crate::support::wording::{Setting, either, words};
use crate::support::{Error, Result};

/// More values than this are not compared or offered.
const MOST_CANDIDATES: usize = 20;

pub(super) struct Candidate<'t> {
    /// The variable that holds it, if there is one.
    pub name: &'t str,
    /// Its first token.
    pub place: &'t str,
    pub data: Data<'t>,
}

pub(super) enum Data<'t> {
    Literal(Literal<'t>),
    /// `g.addEdge(0, 1)`
    Calls,
    /// `adj[0].push_back(1)`, with the vertices that were given an empty list before.
    Pushes(Vec<Cow<'t, str>>),
}

impl<'t> Candidate<'t> {
    /// From its name, if that is on the same line, to the end of the line.
    pub fn quotation(&self, source: Source<'t>) -> &'t str {
        let line = source.line_at(self.place);
        let is_on_line = line.as_bytes().as_ptr_range().contains(&self.name.as_ptr());
        source.span(if is_on_line { self.name } else { self.place }, line)
    }

    /// Whether its name says that it is something else than the problem.
    fn has_other_purpose(&self) -> bool {
        let purposes = regex!(
            r"(?ix-u) quer(y|ies) | visit | expect | output | result | answer | ^(ans|res|seen|dp|memo|q|pos|out)$
            | queue | frontier | parent | ^prev | ^dist(ances?|s)?$ | colou?r | positions | coord | heuristic | ^paths?$
            | ^labels$ | ^(dirs?|directions?|moves|deltas?|offsets?)$"
        );
        let names_problem = regex!(r"(?i-u)graph|edge|adj|grid|maze").is_match(self.name);
        (purposes.is_match(self.name) && !names_problem) || Role::of(self.name) != Role::Other
    }
}

/// In the order of the text.
pub(super) fn candidates<'t>(
    source: Source<'t>,
    tokens: &[Token<'t>],
    statements: &Statements<'t>,
    is_program: bool,
) -> Vec<Candidate<'t>> {
    let graphs = statements.graphs(source);
    let mut literals = literals::find(source, tokens);
    if is_program || !graphs.is_empty() {
        // The queue of a search begins as `[(start, 0)]`, and a call's arguments are no rows.
        literals
            .retain(|literal| !literal.is_one_entry() && (graphs.is_empty() || literal.value.place() != "("));
        if !graphs.is_empty() || literals.iter().any(Literal::is_constant) {
            literals.retain(Literal::is_constant);
        }
    }
    // Statements that fill the same variable as a literal add to it. They are a change, unless its lists are empty.
    let is_filled =
        |name: &str| literals.iter().any(|literal| literal.name == name && literal.empty_lists().is_none());
    let mut found: Vec<Candidate<'t>> =
        graphs.into_iter().map(|(name, place)| Candidate { name, place, data: Data::Calls }).collect();
    for (name, dictionary) in
        assignments::dictionaries(tokens).into_iter().filter(|(name, _)| !is_filled(name))
    {
        let literal = Literal::new(name, String::new(), dictionary, source);
        found.extend(literal.map(|literal| Candidate { name, place: name, data: Data::Literal(literal) }));
    }
    for name in statements.lists().into_iter().filter(|name| !is_filled(name)) {
        // `adj[0] = []` only makes room for what is pushed.
        let is_room = |other: &mut Candidate<'_>| {
            other.name == name
                && matches!(&other.data, Data::Literal(literal) if literal.empty_lists().is_some())
        };
        let rooms = found
            .extract_if(.., is_room)
            .filter_map(|room| if let Data::Literal(it) = room.data { it.empty_lists() } else { None });
        let keys = literals.iter().filter(|literal| literal.name == name).filter_map(Literal::empty_lists);
        let data = Data::Pushes(keys.chain(rooms).flatten().collect());
        found.push(Candidate { name, place: name, data });
    }
    if !found.is_empty() || literals.iter().any(|literal| literal.empty_lists().is_none()) {
        literals.retain(|literal| literal.empty_lists().is_none());
    }
    found.extend(literals.into_iter().map(|it| Candidate {
        name: it.name,
        place: it.value.place(),
        data: Data::Literal(it),
    }));
    found.sort_by_key(|candidate| candidate.place.as_ptr());
    found
}

/// The one that `--value` names, or the only one whose name allows it to be the problem. Otherwise each is offered.
pub(super) fn choose(source: Source<'_>, candidates: &[Candidate<'_>]) -> Result<usize> {
    let named =
        |name: &str| (0..candidates.len()).filter(|&at| candidates[at].name == name).collect::<Vec<_>>();
    let option = |at: usize| match candidates[at].name {
        name if named(name).len() == 1 && name.starts_with(char::is_alphabetic) => name.to_owned(),
        _ => (at + 1).to_string(),
    };
    if let Some(typed) = &source.options.value {
        let by_number = typed.parse::<usize>().ok().filter(|number| (1..=candidates.len()).contains(number));
        return match (&named(typed)[..], by_number) {
            (&[only], _) => Ok(only),
            (_, Some(number)) => Ok(number - 1),
            _ => {
                let choices: Vec<String> = (0..candidates.len().min(MOST_CANDIDATES)).map(option).collect();
                Err(Error::new(format!("{} does not name one of the values here", quoted(typed))).help(
                    words![
                        either(words!["give ", Setting::Value, " one of these: "], "its values are "),
                        choices.join(", ")
                    ],
                ))
            }
        };
    }
    let open: Vec<usize> = (0..candidates.len()).filter(|&at| !candidates[at].has_other_purpose()).collect();
    let (error, offered) = match open[..] {
        [only] => return Ok(only),
        [] => {
            let error =
                source.fault(candidates[0].place, "by its name, this value is not the maze or the graph");
            (error, (0..candidates.len()).collect())
        }
        [_, second, ..] => (
            source.fault(
                candidates[second].place,
                "several values here could be the problem, and this is the second",
            ),
            open,
        ),
    };
    let offered = offered.into_iter().take(MOST_CANDIDATES);
    Err(offered.fold(error.needing_an_option(), |error, at| error.proposing([Setting::Value.to(option(at))])))
}
