//! The search as the page shows it: the player, the table and the walkthrough.

use std::io::{self, Write};

use serde_json::{Value, json};

use super::markup::html;
use super::refusal::Offer;
use super::setup::{Opened, Setup};
use crate::render::picture::Scene;
use crate::render::player::Player;
use crate::render::table::Rows;
use crate::render::walk::{Walk, WalkFormat};
use crate::support::text::grouped;
use crate::support::wording::Audience;
use crate::support::{Result, limits};

/// A browser is slow to lay out more.
const ROWS_SHOWN: usize = 2_000;

pub(super) fn write_player(opened: &Opened<'_>, out: impl Write) -> Result<()> {
    if opened.problem.as_watched().is_none() {
        Scene::check_space(opened.problem.space(), &limits::PAGE_CELLS)?;
    }
    let Opened { coordinates, language, .. } = *opened;
    let scene = steady_scene(opened);
    let player = Player { coordinates, language, steps: opened.setup.steps()?, scene: scene.as_ref() };
    player.write_data(&opened.problem, opened.events()?, out)
}

/// For a search that is too long for the player, a setup with its first steps, if those fit.
pub(super) fn first_steps(setup: &Setup) -> Option<Offer> {
    // A puzzle's tree soon grows too wide to follow.
    let last = if setup.open().ok()?.problem.space().as_puzzle().is_some() { 20 } else { 1_000 };
    let mut shorter = setup.clone();
    shorter.set("steps", [format!("0..{last}")]);
    write_player(&shorter.open().ok()?, io::sink()).ok()?;
    Some((format!("Watch its first {} steps", grouped(last)), shorter))
}

/// A graph keeps the layout that it has before any edit, so that no vertex jumps from under the pointer.
fn steady_scene(opened: &Opened<'_>) -> Option<Scene> {
    let graph = opened.problem.space().as_graph().filter(|_| opened.problem.as_watched().is_none())?;
    let plain = opened.setup.keeping(&["text", "example", "as", "directed"]);
    let first = plain.open().ok().filter(|first| first.problem.space().as_graph() == Some(graph))?;
    Some(Scene::by_distance(&first.problem.with_mistake(None).ok()?.solve(), opened.names()))
}

pub(super) fn table(opened: &Opened<'_>) -> Result<Value> {
    let source = Rows::new(&opened.table, &opened.problem, opened.events()?)?;
    let (header, mut rows, mut count) = (source.header(), Vec::new(), 0);
    let mut below = source.stream(|row| {
        count += 1;
        rows.extend((count <= ROWS_SHOWN).then(|| row.to_vec()));
        Ok(())
    })?;
    let mut above = opened.table.preface(&opened.problem).lines;
    if count > ROWS_SHOWN {
        let cut = format!(
            "These are the first {} of {} rows; a download has them all.",
            grouped(ROWS_SHOWN),
            grouped(count)
        );
        above.push(cut.clone());
        below.insert(0, cut);
    }
    Ok(
        json!({"above": above, "header": header, "rows": rows, "isTransposed": opened.table.transpose, "below": below}),
    )
}

fn walk_as(opened: &Opened<'_>, format: WalkFormat) -> Walk {
    Walk { format, language: opened.language, coordinates: opened.coordinates, ..Walk::default() }
}

pub(super) fn write_walk(opened: &Opened<'_>, format: WalkFormat, out: impl Write) -> Result<()> {
    walk_as(opened, format).write(&opened.problem, opened.events()?, out)
}

pub(super) fn walk(opened: &Opened<'_>) -> Result<String> {
    let (walk, mut markdown) =
        (Walk { audience: Audience::Page, ..walk_as(opened, WalkFormat::Markdown) }, Vec::new());
    walk.write(&opened.problem, opened.events()?, &mut markdown)?;
    Ok(html(&String::from_utf8_lossy(&markdown)))
}
