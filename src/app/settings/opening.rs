//! From an example, a puzzle or a text, and the user's settings, to a problem.

use std::collections::BTreeSet;
use std::sync::Arc;

use super::options::{RuleOptions, Settings};
use crate::fixtures::{Fixture, example};
use crate::input::{Input, Notation, ParseOptions, not_directed, open_parts};

use crate::problem::{Problem, Rules, Stop};

use crate::space::{Coordinates, Graph, Grid, Names, Node, Puzzle, Space};
use crate::support::text::{quoted, regex};
use crate::support::wording::{Part, Setting, Words, either, see, terminal_only, words};
use crate::support::{Error, Result};
use crate::trace::{FIXTURE_FORMAT, declared_format};

/// Takes each remark for the user as it arises, so that a later refusal does not lose it.
type Note<'a> = &'a mut dyn FnMut(Words);

impl Settings {
    /// The example or the puzzle, if one is named.
    pub fn built_in(&self, note: Note<'_>) -> Result<Option<Problem>> {
        if let Some(name) = &self.example {
            return self.adjusted(&example(name)?, self.naming.coordinates(), "an example", note).map(Some);
        }
        let Some(typed) = &self.puzzle else { return Ok(None) };
        let puzzle = Puzzle::parse(typed, self.ends.starts.first().map(String::as_str))?;
        let space = self.adjusted_space(&Arc::new(puzzle.into()), "a puzzle")?;
        self.problem(space, Coordinates::default(), (&[], &[]), Rules::default(), note).map(Some)
    }

    /// The problem in a maze, a graph or a fixture, and how its cells are named.
    pub fn read(&self, text: &str, note: Note<'_>) -> Result<(Problem, Coordinates)> {
        if declared_format(text) == Some(FIXTURE_FORMAT) {
            let fixture = Fixture::parse(text)?;
            let coordinates = self.naming.over(fixture.coordinates);
            return Ok((self.adjusted(&fixture.problem, coordinates, "a fixture", note)?, coordinates));
        }
        let coordinates = self.naming.coordinates();
        let mut input = Input::parse(text, &self.parse_options())?;
        if self.reading.notation == Some(Notation::Words) {
            self.add_missing_starts(&mut input)?;
        }
        input.remarks.into_iter().for_each(|remark| note(remark.printable()));
        let space = Arc::new(input.space);
        // Islands have no start, and their first cell is often water.
        let is_open_ended = [&input.starts, &input.goals].iter().all(|ends| ends.is_empty())
            && [&self.ends.starts, &self.ends.goals].iter().all(|ends| ends.is_empty())
            && self.rules.restart != Some(true)
            && !self.finds_own_start;
        let parts = space.as_grid().filter(|_| is_open_ended).map_or(1, open_parts);
        let islands = (parts > 1).then(|| {
            words![
                format!("the open cells fall into {parts} parts; "),
                Setting::Restart,
                " searches each in turn"
            ]
        });
        let problem =
            match self.problem(space, coordinates, (&input.starts, &input.goals), Rules::default(), note) {
                Ok(problem) => problem,
                Err(error) => return Err(islands.into_iter().fold(error, Error::help)),
            };
        islands.into_iter().for_each(&mut *note);
        if problem.has_default_start() && !problem.rules().restart && !self.finds_own_start {
            self.doubt_default_start(&problem, text).into_iter().for_each(note);
        }
        Ok((problem, coordinates))
    }

    /// A ready problem with these settings in place of its own. Cells are typed in `coordinates`, and messages
    /// call it `what`.
    pub fn adjusted(
        &self,
        ready: &Problem,
        coordinates: Coordinates,
        what: &str,
        note: Note<'_>,
    ) -> Result<Problem> {
        let space = self.adjusted_space(&ready.shared_space(), what)?;
        self.problem(space, coordinates, (ready.starts(), ready.goals()), ready.rules().clone(), note)
    }

    /// The problem of a program's trace. Only the choice of a search, goals and the names of cells may be set.
    pub fn watched(&self, saved: &Problem) -> Result<Problem> {
        let changes_space = self.text_option(saved.space()).is_some()
            || self.reading.direction.is_directed().is_some()
            || !self.edits.toggled.is_empty();
        if self.rules != RuleOptions::default() || changes_space || !self.ends.starts.is_empty() {
            return Err(Error::new(
                "a program's trace shows what the program did, so its search cannot be changed here",
            )
            .help("change the program or its input, and run it again"));
        }
        let names = saved.names(self.naming.coordinates());
        let goals =
            self.ends.goals.iter().map(|goal| names.find(goal, "goal")).collect::<Result<Vec<_>>>()?;
        Ok(saved.with_goals(&goals))
    }

    /// A ladder may begin at a word that is not in its list.
    fn add_missing_starts(&self, input: &mut Input) -> Result<()> {
        let Some(ladder) = input.space.as_graph() else { return Ok(()) };
        let missing: Vec<&str> = self
            .ends
            .starts
            .iter()
            .map(|word| word.trim())
            .filter(|word| ladder.vertex(word).is_none())
            .collect();
        if let Some((word, listed)) = missing.iter().find_map(|word| {
            Some((word, ladder.names().find(|listed| listed.to_lowercase() == word.to_lowercase())?))
        }) {
            return Err(Error::new(format!(
                "the start {} is in the list as {}",
                quoted(word),
                quoted(listed)
            ))
            .help("type it in the list's letter case"));
        }
        if !missing.is_empty() {
            input.space = Graph::of_words(ladder.names().chain(missing.iter().copied()))?.into();
            for word in missing {
                input.note(format!(
                    "the start {} is not in the list, so it is added at its end",
                    quoted(word)
                ));
            }
        }
        Ok(())
    }

    fn parse_options(&self) -> ParseOptions {
        ParseOptions {
            notation: self.reading.notation,
            walls: self.reading.walls.clone(),
            start_symbol: self.reading.start_symbol.clone(),
            goal_symbol: self.reading.goal_symbol.clone(),
            directed: self.reading.direction.is_directed(),
            base: self.naming.base,
            coords: self.naming.coords,
            value: self.reading.value.clone(),
            skip: self.reading.skip.unwrap_or(0),
            names_start: !self.ends.starts.is_empty(),
        }
    }

    /// The first option given that only a text can follow.
    fn text_option(&self, space: &Space) -> Option<Setting> {
        [
            (Setting::Notation, self.reading.notation.is_some()),
            (Setting::StartSymbol, self.reading.start_symbol.is_some()),
            (Setting::GoalSymbol, self.reading.goal_symbol.is_some()),
            (Setting::Value, self.reading.value.is_some()),
            (Setting::Skip, self.reading.skip.is_some()),
            (Setting::Wall, !self.reading.walls.is_empty() && space.as_puzzle().is_none()),
        ]
        .into_iter()
        .find_map(|(option, is_given)| is_given.then_some(option))
    }

    fn doubt_default_start(&self, problem: &Problem, text: &str) -> Option<Words> {
        let names_a_start =
            regex!(r#"(?im-u)\b(start|source)\w* *(=|:) *[\w(\[{"']|\bbfs\((\w+, *)?[0-9"']"#);
        let start = problem.starts()[0];
        let doubt = if !problem.space().is_grid() && problem.neighbours(start).is_empty() {
            "which has no neighbours"
        } else if names_a_start.is_match(text) {
            "since a start or goal that the text names is not read"
        } else {
            return None;
        };
        let start = problem.names(self.naming.coordinates()).of(start);
        Some(words![format!("the search begins at {start}, {doubt}"), see([Setting::Start, Setting::Goal])])
    }

    fn adjusted_space(&self, space: &Arc<Space>, what: &str) -> Result<Arc<Space>> {
        if let Some(option) = self.text_option(space) {
            return Err(Error::new(words![option, " says how to read a text, and this is ", what])
                .help(Part::Drop(option)));
        }
        if !space.is_grid() && (self.naming.base.is_some() || self.naming.coords.is_some()) {
            let subject = either(
                terminal_only(words![Setting::Base, " and ", Setting::Coords, " name"]),
                words![Setting::Base, " names"],
            );
            return Err(Error::new(words![subject, " the cells of a grid, and this is a ", space.kind()])
                .help(terminal_only("drop the option")));
        }
        Ok(match (&**space, self.reading.direction.is_directed()) {
            (Space::Graph(graph), Some(directed)) => {
                let mut graph = graph.clone();
                graph.orient(directed)?;
                Arc::new(graph.into())
            }
            (_, Some(_)) => return Err(not_directed(space.kind())),
            (Space::Puzzle(puzzle), None) => {
                let dead_ends = self
                    .reading
                    .walls
                    .iter()
                    .map(|typed| puzzle.states(typed))
                    .collect::<Result<Vec<_>>>()?;
                let puzzle =
                    if self.edits.drops_dead_ends { puzzle.without_dead_ends() } else { puzzle.clone() };
                Arc::new(puzzle.with_dead_ends(dead_ends.concat()).into())
            }
            (_, None) => Arc::clone(space),
        })
    }

    fn redrawn(&self, space: Arc<Space>) -> Result<Arc<Space>> {
        let Some(grid) = space.as_grid().filter(|_| !self.edits.toggled.is_empty()) else { return Ok(space) };
        let is_wall = |cell: Node| grid.is_wall(cell) != self.edits.toggled.contains(&(cell, cell));
        let sides = self.edits.toggled.iter().copied().filter(|(a, b)| a != b).collect();
        let barriers = &grid.barriers().collect::<BTreeSet<_>>() ^ &sides;
        let labels =
            space.nodes().zip(grid.labels()).map(|(cell, label)| label.clone().filter(|_| !is_wall(cell)));
        let redrawn = Grid::from_walls(grid.rows(), grid.cols(), space.nodes().map(is_wall))?;
        Ok(Arc::new(redrawn.with_barriers(barriers)?.with_labels(labels.collect())?.into()))
    }

    /// The starts, goals and rules are the input's own.
    fn problem(
        &self,
        space: Arc<Space>,
        coordinates: Coordinates,
        (starts, goals): (&[Node], &[Node]),
        mut rules: Rules,
        note: Note<'_>,
    ) -> Result<Problem> {
        let space = self.redrawn(space)?;
        let names = Names::new(&space, coordinates);
        let chosen = |typed: &[String], marked: &[Node], role| -> Result<Vec<Node>> {
            if typed.is_empty() {
                Ok(marked.to_vec())
            } else {
                Ok(typed.iter().map(|node| names.find_all(node, role)).collect::<Result<Vec<_>>>()?.concat())
            }
        };
        let starts = chosen(&self.ends.starts, starts, "start")?;
        let goals = chosen(&self.ends.goals, if self.edits.drops_goals { &[] } else { goals }, "goal")?;
        if self.edits.drops_mistake
            && rules.mistake != self.rules.mistake.as_deref().map(str::parse).transpose()?
        {
            (rules.mistake, rules.max_events) = (None, None);
        }
        let given = self.rules.over(rules.clone(), space.kind())?;
        let default_start = starts.is_empty().then(|| given.default_start(&space)).flatten();
        // Asked here, so that a message counts cells as the user does.
        starts.iter().chain(&default_start).try_for_each(|&start| names.require_open(start, "start"))?;
        goals.iter().try_for_each(|&goal| names.require_open(goal, "goal"))?;
        if goals.is_empty() && given.stop != Stop::Never && given.stop != rules.stop {
            note(words![
                "there is no goal, so ",
                Setting::Stop,
                " changes nothing; name one with ",
                Setting::Goal
            ]);
        }
        Problem::sharing(space, &starts, &goals, given)
    }
}
