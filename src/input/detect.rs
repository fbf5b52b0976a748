//! The arbiter: every reader looks at the text, the best claims are parsed, and each reading faces the same tests.

use super::claim::{Claim, Fit};
use super::formats::FORMATS;
use super::labels::Frame;
use super::reading::Reading;
use super::source::Source;
use super::{Input, Notation, ParseOptions, account, completion, plausibility};
use crate::space::{Axes, Space};
use crate::support::wording::{Part, Setting, Words, either, terminal_only, words};
use crate::support::{Error, ErrorKind, Result};

pub(super) struct Claims<'t> {
    source: Source<'t>,
    /// Each with the value of `--as` that selects it.
    claims: Vec<(Option<Notation>, Claim<'t>)>,
    best: Fit,
}

/// A reading that has passed the tests.
struct Accepted {
    input: Input,
    /// How many parts of the text it passes over.
    unexplained: usize,
}

impl<'t> Claims<'t> {
    pub fn on(source: Source<'t>) -> Self {
        let (mut claims, mut best) = (Vec::new(), Fit::Possible);
        for &(notation, look) in FORMATS {
            if best < Fit::Certain
                && notation.is_none_or(|notation| source.allows(notation))
                && let Some(mut claim) = look(source)
            {
                if notation.is_some_and(|notation| source.wants(notation)) {
                    claim.fit = claim.fit.max(Fit::Possible);
                }
                best = best.max(claim.fit);
                claims.push((notation, claim));
            }
        }
        Self { source, claims, best }
    }

    pub fn best(&self) -> Fit {
        self.best
    }

    /// Whether the best claim is that of a reader of code: of a program, or of a pasted list of words.
    pub fn are_on_code(&self) -> bool {
        let is_on_words = |(notation, claim): &(Option<Notation>, Claim<'_>)| {
            *notation == Some(Notation::Words) && claim.fit == self.best
        };
        self.best == Fit::Enclosed
            || (self.claims.iter().any(is_on_words) && self.source.top().contains(['[', '{']))
    }

    /// The one problem that the best claims give. A refusal proposes the options that select any claim.
    pub fn decide(self, frame: &Frame<'t>) -> Result<Input> {
        let Self { source, mut claims, best } = self;
        claims.retain(|(_, claim)| claim.fit == best || best < Fit::Enclosed);
        let notations: Vec<Notation> = claims.iter().filter_map(|&(notation, _)| notation).collect();
        let (leading, lesser): (Vec<_>, Vec<_>) =
            claims.into_iter().map(|(_, claim)| claim).partition(|claim| claim.fit == best);
        let (mut readings, mut errors) = (Vec::<Accepted>::new(), Vec::new());
        for claim in leading {
            match (claim.parse)().and_then(|reading| test(source, reading, frame)) {
                Ok(reading) => readings.push(reading),
                Err(error) => errors.push(error),
            }
        }
        let least = readings.iter().map(|reading| reading.unexplained).min();
        readings.retain(|reading| Some(reading.unexplained) == least);
        readings.dedup_by(|later, earlier| later.input.is_same_problem(&earlier.input));
        // A fault in the text rules a reading out. An open question or a limit does not.
        let still_stands = |error: &Error| error.is_ambiguous() || error.kind() == ErrorKind::Limit;
        if readings.len() == 1 && !errors.iter().any(still_stands) {
            return Ok(readings.remove(0).input);
        }
        errors.sort_by_key(|error| (still_stands(error), error.line()));
        let mut refusal = match errors.pop_if(|error| readings.is_empty() || still_stands(error)) {
            Some(furthest) => furthest,
            None if readings.is_empty() => {
                source.fault(source.lines[0], "this is no maze or graph that can be read").help(words![
                    "a maze has rows such as S.#G, and a graph has lines such as A B; see also ",
                    Setting::Notation
                ])
            }
            None => Error::ambiguous("this text can be read in several ways"),
        };
        errors.extend(lesser.into_iter().filter_map(|claim| (claim.parse)().err()));
        for options in errors.iter_mut().flat_map(Error::take_proposals) {
            refusal = refusal.proposing(options);
        }
        Err(notations.into_iter().fold(refusal, |refusal, notation| refusal.proposing([notation.choice()])))
    }
}

/// A reading must be plausible, take in the named values, account for all of the text, and follow every option.
fn test<'t>(source: Source<'t>, mut reading: Reading<'t>, frame: &Frame<'t>) -> Result<Accepted> {
    plausibility::check(source, &mut reading)?;
    // A notation that ignores line breaks has read even the lines that look like labels.
    let is_read = |piece: &str| {
        reading.used.iter().any(|used| used.as_bytes().as_ptr_range().contains(&piece.as_ptr()))
    };
    let mut values: Vec<_> = frame.named.iter().filter(|label| !is_read(label.piece)).cloned().collect();
    values.append(&mut reading.named);
    completion::complete(source, &mut reading, &values)?;
    let set_aside: Vec<&str> =
        values.iter().map(|value| value.piece).chain(frame.set_aside.iter().copied()).collect();
    let account = account::of(source, &reading, &set_aside)?;
    follow_options(&mut reading, source.options)?;
    reading.input.remarks.splice(0..0, account.notes);
    Ok(Accepted { input: reading.input, unexplained: account.unexplained })
}

/// Applies the direction, and refuses each option that can do nothing to this reading.
fn follow_options(reading: &mut Reading<'_>, options: &ParseOptions) -> Result<()> {
    let refuse =
        |setting: Setting, why: &str| Err(Error::new(words![setting, " ", why]).help(Part::Drop(setting)));
    match options.wanted() {
        Some(Notation::Grid) if reading.notation != Notation::Grid => {
            let given = [
                (Setting::Notation, options.notation.is_some()),
                (Setting::Wall, !options.walls.is_empty()),
                (Setting::StartSymbol, options.start_symbol.is_some()),
                (Setting::GoalSymbol, options.goal_symbol.is_some()),
            ];
            let drops = given.into_iter().filter(|&(_, is_given)| is_given).map(|(it, _)| Part::Drop(it));
            return Err(Error::new("this is a graph, not a grid").help(Words::joined(drops, " and ")));
        }
        Some(wanted) if wanted != reading.notation => {
            let why = words![
                wanted.choice(),
                " does not apply, since this text holds ",
                reading.notation.described()
            ];
            return Err(Error::new(why).help(Part::Drop(Setting::Notation)));
        }
        _ => {}
    }
    if options.value.is_some() && !reading.follows_value {
        return refuse(Setting::Value, "chooses among the values of pasted code, and this text is none");
    }
    match &mut reading.input.space {
        Space::Graph(_) if options.coords == Some(Axes::Xy) => {
            refuse(Setting::Coords, "names the cells of a grid, and this is a graph")
        }
        Space::Graph(_) if options.base.is_some() && !reading.follows_base => {
            refuse(Setting::Base, "does not apply, since this text names its vertices itself")
        }
        Space::Graph(graph) => options.directed.map_or(Ok(()), |directed| graph.orient(directed)),
        _ if options.directed.is_some() => Err(not_directed("grid")),
        _ => Ok(()),
    }
}

/// The refusal of a direction for a `grid` or a `puzzle`.
pub(crate) fn not_directed(kind: &str) -> Error {
    let subject = either(
        terminal_only(words![Setting::Directed, " and ", Setting::Undirected, " are"]),
        words![Setting::Directed, " is"],
    );
    let error = Error::new(words![subject, " for graphs, and this is a ", kind]);
    match kind {
        "grid" => error.help(words!["for one-way moves, list them: ", Setting::Moves.to("down,right")]),
        _ => error.help(terminal_only("drop the option")),
    }
}
