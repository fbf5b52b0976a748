//! `bfs-trace exercise`.

use std::fs;
use std::path::{Path, PathBuf};

use clap::Args;

use super::batch::Batch;
use super::files::Contents;
use super::marking::{Document, is_document, key_files, roster_of};

use super::output::{Destination, tell};
use super::table::Form;
use super::{files, progress};
use crate::app::{Direction, Ends, Naming, RuleOptions};
use crate::exercise::{Booklet, Kind, Recipe, Roster, Set, Side, Size, Student};
use crate::input::not_directed;
use crate::problem::{Problem, Rules};
use crate::render::table::Table;
use crate::support::text::{counted, printable, series};
use crate::support::{Error, Result, limits};
use crate::trace::{Trace, write_key};

/// A note names this many of the keys that are left from before.
const NAMED_KEYS: usize = 10;

/// Set homework: a different problem for each student, with separate keys
#[derive(Args)]
#[command(after_help = "\
Examples:
  bfs-trace exercise --kind grid --count 30 --seed week-3 -o homework
  bfs-trace exercise --kind graph --roster class.csv --seed week-4 --order sorted -o homework
  bfs-trace exercise --kind graph --count 30 --seed week-5 --style aima -o homework")]
pub(super) struct Arguments {
    /// What the students search
    #[arg(long, ignore_case = true, default_value = "grid")]
    kind: Kind,
    /// How many problems to make; they are named 001, 002 and so on
    #[arg(long, value_name = "N", required_unless_present = "roster")]
    count: Option<usize>,
    /// The students: a name to a line, or a CSV or spreadsheet as a course site exports it
    #[arg(long, value_name = "FILE")]
    roster: Option<PathBuf>,
    /// Any text; the same seed gives the same problems, so keep it from the students
    #[arg(long, value_name = "TEXT")]
    seed: String,
    /// How much work each problem is
    #[arg(long, ignore_case = true, default_value = "medium")]
    size: Size,
    /// The folder to write
    #[arg(short, long = "output", value_name = "DIR")]
    output: PathBuf,
    /// Write into a folder that is not empty. With the same seed, whoever has a key there keeps that problem
    #[arg(long)]
    force: bool,
    #[command(flatten)]
    form: Form,
    #[command(flatten)]
    ends: Ends,
    #[command(flatten)]
    rules: RuleOptions,
    #[command(flatten)]
    direction: Direction,
    #[command(flatten)]
    naming: Naming,
}

impl Arguments {
    pub(super) fn run(self) -> Result<()> {
        let (mut roster, recipe, table) = (self.roster()?, self.recipe()?, self.table()?);
        let is_in_use = fs::read_dir(&self.output).is_ok_and(|mut entries| entries.next().is_some());
        if is_in_use && !self.force {
            return Err(Error::new(format!("the folder {} is not empty", self.output.display()))
                .help("name a new folder, or add --force: the same seed keeps its students' problems, and another replaces them"));
        }
        let keys = self.output.join("keys");
        if self
            .roster
            .as_ref()
            .is_some_and(|file| same_file::is_same_file(file, keys.join(Roster::FILE)).unwrap_or(false))
        {
            return Err(Error::new("the roster would be replaced by the one that marking uses")
                .help("move it out of keys/"));
        }
        progress::stage("making problems", None);
        let (earlier, problems) = earlier_set(&keys)?;
        let places = roster.places_in(&earlier);
        let held: Vec<Option<&Problem>> =
            places.iter().map(|place| place.map(|place| &problems[place])).collect();
        let set = recipe.make(&self.seed, &held, &problems)?;
        roster.keep_sheets(&earlier, &places);
        roster.unusual_sheets().for_each(note);
        let pairs: Vec<(&Student, &Problem)> = roster.students.iter().zip(&set.problems).collect();
        let saved = roster.with_leavers(&earlier);
        self.write(&pairs, &saved, &table)?;
        mention_leavers(&saved.students[pairs.len()..]);
        self.report(&set, held.iter().flatten().count())
    }

    /// `returning` is the number of students who had a key in the folder.
    fn report(&self, set: &Set, returning: usize) -> Result<()> {
        let (folder, made) = (self.output.display().to_string(), counted(set.problems.len(), "problem"));
        let difficulty = match set.effort {
            Some(effort) => {
                let (steps, moves) = (counted(effort.steps, "step"), counted(effort.moves as usize, "move"));
                let searches = if effort.searches > 1 {
                    format!(" in {} searches", effort.searches)
                } else {
                    String::new()
                };
                format!("each of {steps}{searches} with a path of {moves}")
            }
            None => "not all equally hard".to_owned(),
        };
        let (students, newcomers) = (counted(returning, "student"), set.problems.len() - returning);
        Destination::default().write(|out| {
            writeln!(out, "Wrote {made} to {}, {difficulty}.", printable(&folder))?;
            if set.replaces {
                writeln!(
                    out,
                    "This replaces the problems of {students}, which came from another seed or other options."
                )?;
                writeln!(out, "Answers to the old sheets will not fit the new keys.")?;
            } else if returning > 0 {
                writeln!(out, "{students} kept the same problem, and {newcomers} got a new one.")?;
            }
            Ok(writeln!(out, "Hand out sheets/ or print sheets.html. Keep keys/ and keys.html for marking.")?)
        })
    }

    fn roster(&self) -> Result<Roster> {
        limits::EXERCISES.check(self.count.unwrap_or(0))?;
        let Some(path) = &self.roster else {
            let count = self.count.filter(|&count| count > 0);
            return Ok(Roster::numbered(
                count.ok_or_else(|| Error::new("--count 0 makes nothing").help("give 1 or more"))?,
            ));
        };
        let roster = read_roster(path).map_err(|error| error.in_file(files::name(path)))?;
        roster.notes.iter().for_each(note);
        match (self.count, roster.students.len()) {
            (Some(count), named) if count != named => {
                Err(Error::new(format!("--count is {count}, but the roster has {}", counted(named, "name")))
                    .help("drop --count: each name gets a problem"))
            }
            _ => Ok(roster),
        }
    }

    fn recipe(&self) -> Result<Recipe> {
        if self.rules.names_a_mistake() {
            return Err(Error::new(
                "a key is a whole, correct search, so --mistake and --max-events do not apply",
            )
            .help("for a worksheet on a wrong search, use `bfs-trace table --blank --mistake NAME`"));
        }
        let (is_grid, directed) = (self.kind == Kind::Grid, self.direction.is_directed());
        if is_grid && directed.is_some() {
            return Err(not_directed("grid"));
        }
        Ok(Recipe {
            kind: self.kind,
            size: self.size,
            rules: self.rules.over(Rules::default(), if is_grid { "grid" } else { "graph" })?,
            is_directed: directed == Some(true),
            starts: self.ends.starts.clone(),
            goals: self.ends.goals.clone(),
            coordinates: self.naming.coordinates(),
        })
    }

    fn table(&self) -> Result<Table> {
        let table = Table { coordinates: self.naming.coordinates(), ..self.form.table(None) };
        table.columns.iter().try_for_each(|&column| table.per.require(column))?;
        if !table.columns.is_empty() && table.columns.iter().all(|&column| table.per.gives(column)) {
            return Err(
                Error::new("these columns leave a student nothing to fill in").help("add one to --columns")
            );
        }
        Ok(table)
    }

    fn write(&self, pairs: &[(&Student, &Problem)], roster: &Roster, table: &Table) -> Result<()> {
        progress::stage("writing", Some("students"));
        let (sheet, key) = (Booklet::new(Side::Sheet, table), Booklet::new(Side::Key, table));
        let (form, mut batch) = (table.for_key(self.form.style), Batch::default());
        let (sheets, keys) = (self.output.join("sheets"), self.output.join("keys"));
        for (done, &(student, problem)) in pairs.iter().enumerate() {
            let file =
                |folder: &Path, extension: &str| folder.join(format!("{}.{extension}", student.file_stem));
            batch.add(file(&sheets, "md"), |out| sheet.write_markdown(student, problem, out))?;
            batch.add(file(&sheets, "xlsx"), |out| sheet.write_xlsx(student, problem, out))?;
            batch.add(file(&keys, "md"), |out| key.write_markdown(student, problem, out))?;
            batch.add(file(&keys, "json"), |out| {
                write_key(problem, problem.search().map(Ok), table.coordinates, &form, out)
            })?;
            progress::count(done);
        }
        // One left from an older set would give its IDs to these students.
        if !roster.headings.is_empty() || keys.join(Roster::FILE).exists() {
            batch.add(keys.join(Roster::FILE), |out| roster.write(out))?;
        }
        batch.add(self.output.join("sheets.html"), |out| sheet.write_html(pairs, out))?;
        batch.add(self.output.join("keys.html"), |out| key.write_html(pairs, out))?;
        batch.finish()
    }
}

fn note(remark: impl AsRef<str>) {
    tell(format_args!("note: {}", printable(remark.as_ref())));
}

fn read_roster(path: &Path) -> Result<Roster> {
    if !is_document(path) {
        return Roster::parse(&files::text(path)?, files::has_extension(path, &["csv", "tsv"]));
    }
    let Document { texts, .. } = Document::read(files::binary(path)?, 0)?;
    if texts.len() > 1 {
        note(format!("only the first of the roster's {} worksheets is read", texts.len()));
    }
    Roster::parse(&texts[0], true)
}

/// The students who have keys in this folder, and their problems.
fn earlier_set(keys: &Path) -> Result<(Roster, Vec<Problem>)> {
    let (mut sound, mut problems) = (Vec::new(), Vec::new());
    for key in if keys.is_dir() { key_files(keys)? } else { Vec::new() } {
        if let Ok(Contents::Trace(trace)) = files::contents(&key) {
            problems.push(Trace::from(*trace).problem);
            sound.push(key);
        } else {
            note(format!("{} cannot be read as a key, so nobody keeps its problem", files::name(&key)));
        }
    }
    Ok((roster_of(keys, &sound)?, problems))
}

/// Nothing is deleted, but a key left from before would be marked as a missing answer.
fn mention_leavers(leavers: &[Student]) {
    let mut sheets: Vec<&str> =
        leavers.iter().take(NAMED_KEYS).map(|student| student.file_stem.as_str()).collect();
    sheets.extend((leavers.len() > NAMED_KEYS).then_some("others"));
    if !leavers.is_empty() {
        note(format!(
            "keys/ also holds {} from before, for {}; remove those, or marking will expect their answers",
            counted(leavers.len(), "key"),
            series(&sheets, "and")
        ));
    }
}
