//! From one setup to the next. An edit that gives no problem is refused, and whatever else it changes is said.

use serde::Deserialize;
use serde_json::{Value, json};

use super::markup::sentence;
use super::setup::{NO_MISTAKE, Opened, Setup, spot};
use crate::mistakes::Mistake;
use crate::problem::Replay;
use crate::search::Mark;
use crate::space::{Move, Node};
use crate::support::text::{counted, keyword, quoted};
use crate::support::{Error, Result};

#[derive(Deserialize)]
#[serde(rename_all = "camelCase", rename_all_fields = "camelCase")]
pub(super) enum Edit {
    /// Another problem.
    Open(Setup),
    /// New values for some names.
    Set(Setup),
    /// A start or a goal. If it keeps the others, it is added, or removed where it stands already.
    Place { role: Role, spot: Spot, keeps_others: bool },
    /// Cells, or sides between two. They all become what the first is not: walls, or open.
    Paint(Vec<Vec<i32>>),
}

#[derive(Clone, Copy, Deserialize, serde::Serialize)]
#[serde(rename_all = "lowercase")]
pub(super) enum Role {
    Start,
    Goal,
}

#[derive(Deserialize)]
#[serde(untagged)]
pub(super) enum Spot {
    Cell(i32, i32),
    Name(String),
}

struct Editing {
    setup: Setup,
    /// What the user did not ask for, and may want to undo.
    losses: Vec<String>,
    notes: Vec<String>,
}

impl Edit {
    pub fn apply(&self, before: &Setup) -> Result<Value> {
        let mut editing = Editing { setup: before.clone(), losses: Vec::new(), notes: Vec::new() };
        // The next search may fit whole.
        editing.setup.set("steps", None::<String>);
        match self {
            Self::Open(opened) => {
                editing.setup = before.keeping(&["lang", "form"]);
                editing.take(opened);
            }
            Self::Set(values) => editing.set(values, &before.open()?)?,
            Self::Place { role, spot, keeps_others } => {
                let opened = before.open()?;
                let (node, ends) = (editing.open_spot(spot, &opened)?, role.ends(&opened));
                let ends =
                    if *keeps_others { toggled(ends, node) } else { editing.replace(ends, node, *role) };
                editing.set_ends(*role, &ends, &opened)?;
            }
            Self::Paint(spots) => editing.paint(spots, &before.open()?)?,
        }
        let opened = editing.setup.open()?;
        if opened.saved.is_some() {
            Replay::after(&opened.problem, opened.events()?)?;
        }
        // What the reader had to say of the text is said once.
        let known = if let Self::Open(_) = self { Vec::new() } else { before.open()?.notes };
        let news = opened.notes.iter().filter(|note| !known.contains(note)).map(|note| sentence(note));
        let notes: Vec<String> = editing.losses.iter().chain(&editing.notes).cloned().chain(news).collect();
        Ok(json!({"setup": editing.setup, "notes": notes, "loses": !editing.losses.is_empty()}))
    }
}

impl Role {
    fn ends<'a>(self, opened: &'a Opened<'_>) -> &'a [Node] {
        match self {
            Self::Start => opened.problem.starts(),
            Self::Goal => opened.problem.goals(),
        }
    }
}

fn toggled(ends: &[Node], node: Node) -> Vec<Node> {
    let others = ends.iter().copied().filter(|&other| other != node);
    others.chain((!ends.contains(&node)).then_some(node)).collect()
}

impl Editing {
    fn take(&mut self, values: &Setup) {
        values.pairs().for_each(|(name, _)| self.setup.set(name, values.all(name)));
        // The menu of cells overrules these two, which would stay on unseen.
        if values.get("cells").is_some() {
            self.setup.set("base", None::<String>);
            self.setup.set("coords", None::<String>);
        }
    }

    /// Whatever depends on a changed value follows it.
    fn set(&mut self, values: &Setup, before: &Opened<'_>) -> Result<()> {
        self.take(values);
        let rules = before.problem.rules();
        if let (Some(moves), Some(Mistake::MissingMove(step))) = (values.get("moves"), rules.mistake)
            && let moves = Move::parse_list(moves)?
            && let Some(&first) = moves.first().filter(|_| !moves.contains(&step))
        {
            self.setup.set("mistake", [Mistake::MissingMove(first).to_string()]);
            self.notes
                .push(format!("The move that is missing is now {first}, since {step} is no longer in use."));
        }
        if values.get("mistake").is_some_and(|name| name != NO_MISTAKE) && rules.mark == Mark::Dequeue {
            self.setup.set("mark", [keyword(&Mark::Enqueue)]);
            self.losses
                .push("Each mistake changes the search that marks on enqueue, so that rule is back.".into());
        }
        let rules_out_mistake = values.get("mark") == Some("dequeue")
            || (values.get("directed").is_some() && rules.mistake == Some(Mistake::OneWayEdges));
        if let Some(mistake) = rules.mistake.filter(|_| rules_out_mistake) {
            self.setup.set("mistake", [NO_MISTAKE]);
            self.losses.push(format!("The mistake {mistake} does not go with that rule, so it is off."));
        }
        if values.get("cells").is_some() {
            let renamed = self.setup.coordinates()?;
            for role in [Role::Start, Role::Goal]
                .into_iter()
                .filter(|role| before.setup.get(&keyword(role)).is_some())
            {
                self.set_ends(role, role.ends(before), &Opened { coordinates: renamed, ..before.clone() })?;
            }
        }
        Ok(())
    }

    /// The node at a spot, which is no longer a wall.
    fn open_spot(&mut self, spot: &Spot, opened: &Opened<'_>) -> Result<Node> {
        let node = match spot {
            &Spot::Cell(row, col) => Node::cell(row, col),
            Spot::Name(name) => opened
                .names()
                .recognise(name)
                .ok_or_else(|| Error::new(format!("there is no {} here", quoted(name))))?,
        };
        if opened.problem.space().as_grid().is_some_and(|grid| grid.is_wall(node)) {
            self.toggle([(node, node)])?;
            self.losses.push(format!("The wall at {} is removed.", opened.names().of(node)));
        }
        Ok(node)
    }

    fn replace(&mut self, ends: &[Node], node: Node, role: Role) -> Vec<Node> {
        if ends.len() > 1 {
            let (role, others) = (keyword(&role), ends.iter().filter(|&&other| other != node).count());
            let others = counted(others, &format!("other {role}"));
            self.losses.push(format!("This replaces {others}. Hold Shift to add or remove one."));
        }
        vec![node]
    }

    fn set_ends(&mut self, role: Role, ends: &[Node], opened: &Opened<'_>) -> Result<()> {
        if ends.is_empty() && matches!(role, Role::Start) {
            return Err(Error::new("a search needs a start, and this is the only one"));
        }
        // An empty value says that there is none, whatever the text marks.
        let typed = ends.iter().map(|&node| opened.typed(node)).chain(ends.is_empty().then(String::new));
        self.setup.set(&keyword(&role), typed);
        Ok(())
    }

    fn paint(&mut self, spots: &[Vec<i32>], opened: &Opened<'_>) -> Result<()> {
        let (problem, space) = (&opened.problem, opened.problem.space());
        let grid = space.as_grid().ok_or_else(|| Error::new("only a grid has walls to draw"))?;
        let is_wall = |&(a, b): &(Node, Node)| if a == b { grid.is_wall(a) } else { grid.has_barrier(a, b) };
        let is_end = |&(a, b): &(Node, Node)| a == b && (problem.is_start(a) || problem.is_goal(a));
        let inside = spots
            .iter()
            .filter_map(|numbers| spot(numbers))
            .filter(|&(a, b)| space.contains(a) && space.contains(b));
        let (ends, free): (Vec<_>, Vec<_>) = inside.partition(is_end);
        let Some(first) = free.first() else {
            let why = if ends.is_empty() {
                "The outer wall stays."
            } else {
                "A start or a goal cannot be a wall. Move it first."
            };
            self.notes.push(why.to_owned());
            return Ok(());
        };
        self.toggle(free.iter().copied().filter(|spot| is_wall(spot) == is_wall(first)))
    }

    fn toggle(&mut self, spots: impl IntoIterator<Item = (Node, Node)>) -> Result<()> {
        let toggled = &self.setup.toggled()? ^ &spots.into_iter().collect();
        self.setup.set_toggled(&toggled);
        Ok(())
    }
}
