//! The beginning of a walkthrough: the question, a picture, the idea with its terms, and the pseudocode.

use std::io::Write;

use super::handout::Pictures;
use super::terms;
use crate::mistakes::Mistake;
use crate::problem::Problem;
use crate::render::listing::{Language, Listing};
use crate::render::page::Page;
use crate::render::{drawing, statement, task};
use crate::space::Names;
use crate::support::Result;
use crate::support::wording::Audience;

pub(super) const TITLE: &str = "Breadth-first search, step by step";

pub(super) struct Opening<'a, W: Write> {
    pub page: &'a mut Page<W>,
    pub problem: &'a Problem,
    pub names: Names<'a>,
    pub pictures: Option<&'a Pictures<'a>>,
    pub audience: Audience,
}

impl<W: Write> Opening<'_, W> {
    pub fn of_walkthrough(&mut self, pseudocode: &Listing, program: &Listing) -> Result<()> {
        self.page.heading(1, TITLE)?;
        if let Some(mistake) = self.problem.rules().mistake {
            self.page.paragraph(&format!("This search is wrong on purpose ({mistake}), as you will see."))?;
        }
        self.question_and_idea()?;
        self.page.heading(2, "The method")?;
        let is_the_program = program.language == Language::Pseudocode;
        self.page.block(if is_the_program { "pseudocode" } else { "text" }, &pseudocode.numbered())?;
        self.page.paragraph(&terms::rules(self.problem))?;
        if let Some(mistake) = self.problem.rules().mistake {
            // A mistake in the data does not show in a program whose data is left out.
            let shown = if program.correction().is_empty() { pseudocode } else { program };
            self.page.heading(2, "The mistake")?;
            // The advice on stacks names the calls of particular languages.
            let fix =
                if mistake == Mistake::Stack { "Take from the front." } else { mistake.description().fix };
            self.page.paragraph(&format!("The program {}. {fix}", mistake.fault()))?;
            self.page.block("text", &shown.correction().join("\n"))?;
        }
        Ok(())
    }

    pub fn of_quiz(&mut self) -> Result<()> {
        if self.problem.as_watched().is_some() {
            terms::OF_PROGRAM.iter().try_for_each(|term| self.page.item(term))?;
            return self.of_watched_search();
        }
        self.question_and_idea()?;
        self.page.paragraph(&terms::rules(self.problem))?;
        Ok(statement::warning(self.problem).map_or(Ok(()), |warning| self.page.paragraph(&warning))?)
    }

    /// What a program searched, and whose search it is.
    pub fn of_watched_search(&mut self) -> Result<()> {
        self.draw()?;
        Ok(self.page.lines(&statement::lines(self.problem, self.names))?)
    }

    fn question_and_idea(&mut self) -> Result<()> {
        let (problem, names) = (self.problem, self.names);
        self.page.paragraph(&task::question(problem, names))?;
        self.page.paragraph(&terms::nodes(names))?;
        self.draw()?;
        self.page.paragraph(&statement::subject(problem, names, self.audience))?;
        self.page.heading(2, "The idea")?;
        self.page.paragraph(&terms::idea(problem))?;
        Ok(terms::of_search(names.space).iter().try_for_each(|term| self.page.item(term))?)
    }

    fn draw(&mut self) -> Result<()> {
        let is_pictured = self.pictures.map_or(Ok(false), |pictures| pictures.problem(self.page))?;
        // A graph's picture does not show the order of the neighbours, so its lists follow.
        if is_pictured && self.names.space.is_grid() {
            return Ok(());
        }
        if let Some(boards) = drawing::boards(self.problem) {
            self.page.block("text", &boards)?;
        } else if drawing::is_readable(self.problem) {
            let (legend, drawing) = drawing::problem(self.problem, self.names);
            self.page.paragraph(legend)?;
            self.page.block("text", &drawing)?;
        } else {
            self.page.paragraph("The problem is too large to draw here.")?;
        }
        Ok(())
    }
}
