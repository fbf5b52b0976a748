//! Numbers beside a grid that name its start and goal, without saying how they count.

use super::ParseOptions;
use crate::space::{Axes, Coordinates, Grid, Node};
use crate::support::Error;
use crate::support::wording::Setting;

/// Each way of counting that the options leave open, and under which all the pairs are open cells.
/// The column is tried first only where the row cannot be.
pub(super) fn countings(grid: &Grid, pairs: &[[i32; 2]], options: &ParseOptions) -> Vec<Coordinates> {
    let is_open = |cell: Node| grid.obstacle_at(cell).is_none();
    let under = |axes: Axes| -> Vec<Coordinates> {
        [true, false]
            .into_iter()
            .filter(|&one_based| options.base.is_none_or(|base| base == u8::from(one_based)))
            .map(|one_based| Coordinates { axes, one_based })
            .filter(|counting| pairs.iter().all(|&[first, second]| is_open(counting.cell(first, second))))
            .collect()
    };
    match under(options.coords.unwrap_or_default()) {
        none if none.is_empty() && options.coords.is_none() => under(Axes::Xy),
        found => found,
    }
}

/// Proposes the pairs as the start and the goal, under each way of counting.
pub(super) fn proposing(
    error: Error,
    pairs: &[[i32; 2]],
    countings: &[Coordinates],
    options: &ParseOptions,
) -> Error {
    countings.iter().fold(error.needing_an_option(), |error, counting| {
        let mut choices = Vec::new();
        for (setting, [first, second]) in [Setting::Start, Setting::Goal].into_iter().zip(pairs) {
            choices.push(setting.to(format!("{first},{second}")));
        }
        if options.base.is_none() {
            choices.push(Setting::Base.to(counting.base()));
        }
        if options.coords.is_none() && counting.axes == Axes::Xy {
            choices.push(Setting::Coords.to("xy"));
        }
        error.proposing(choices)
    })
}
