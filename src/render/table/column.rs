//! What gets a row, and what a column can show.

use crate::problem::Problem;
use crate::support::text::{keyword, quoted};
use crate::support::wording::{Part, Setting, command, words};
use crate::support::{Error, Result};

/// What gets a row.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[cfg_attr(feature = "cli", derive(clap::ValueEnum))]
#[non_exhaustive]
pub enum Per {
    /// Each step
    #[default]
    Dequeue,
    /// Each enqueue, dequeue and skip
    Event,
    /// Each distance
    Layer,
    /// Each node, reached or not, in sorted order
    Node,
    /// Each statement that ran, in the trace of a program
    Line,
}

/// A column of the table.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, serde::Serialize, serde::Deserialize)]
#[cfg_attr(feature = "cli", derive(clap::ValueEnum))]
#[serde(rename_all = "kebab-case")]
#[non_exhaustive]
pub enum Column {
    /// The number of the step
    Step,
    /// Enqueue, dequeue or skip
    Event,
    /// The node dequeued, or the event's or the row's node
    Node,
    /// The node being expanded
    From,
    /// The node's distance
    Dist,
    /// The node from which it was first reached
    Parent,
    /// The nodes enqueued
    Enqueued,
    /// The neighbours passed over, and why
    Skipped,
    /// The queue afterwards, front first
    Queue,
    /// The marked nodes afterwards
    Visited,
    /// The number of the search, under --restart
    Search,
    /// Whether the node has been enqueued
    Reached,
    /// The path to the node
    Path,
    /// Whether the row finds a goal
    Goal,
    /// The nodes dequeued so far
    Explored,
    /// The queue afterwards, each entry as its path
    Paths,
    /// The queue before the dequeue
    QueueBefore,
    /// The marked nodes before the dequeue
    VisitedBefore,
    /// The nodes dequeued before this one
    ExploredBefore,
    /// The queue before the dequeue, each entry as its path
    PathsBefore,
    /// All the neighbours that were tried, enqueued or not
    Neighbours,
    /// The line of the program
    Line,
    /// The program's test that decided a skip
    Test,
    /// The text of the statement, under --per line
    Source,
    /// What came of the statement
    Happened,
    /// The variables that it changed
    Changed,
    /// The output so far
    Output,
}

impl Per {
    /// The columns of a table that names none.
    pub(crate) fn columns(self) -> &'static [Column] {
        use Column::{Dist, Enqueued, Event, From, Node, Parent, Path, Queue, Reached, Skipped, Step};
        match self {
            Self::Dequeue | Self::Layer => &[Step, Node, Dist, Enqueued, Skipped, Queue],
            Self::Event => &[Step, Event, Node, From, Dist, Skipped, Queue],
            Self::Node => &[Node, Dist, Parent, Reached, Path],
            Self::Line => &Column::OF_A_LINE[1..],
        }
    }

    /// Whether a column means anything in such a row.
    pub(crate) fn suits(self, column: Column) -> bool {
        match self {
            Self::Node => Column::OF_A_NODE.contains(&column),
            Self::Line => Column::OF_A_LINE.contains(&column),
            _ => !matches!(column, Column::Source | Column::Happened | Column::Changed | Column::Output),
        }
    }

    /// Whether a worksheet comes with this column filled in.
    pub(crate) fn gives(self, column: Column) -> bool {
        column == if self == Self::Node { Column::Node } else { Column::Step }
    }

    pub(crate) fn require(self, column: Column) -> Result<()> {
        if self.suits(column) {
            return Ok(());
        }
        let name = quoted(&keyword(&column));
        let (row, suited) = match self {
            Self::Node => ("node", &Column::OF_A_NODE[..]),
            Self::Line => ("line", &Column::OF_A_LINE[..]),
            _ => {
                return Err(Error::new(format!("the column {name} is of a program's lines"))
                    .help(Part::Add(Setting::Per.to("line"))));
            }
        };
        let names = suited.iter().map(keyword).collect::<Vec<_>>().join(", ");
        Err(Error::new(format!("the column {name} means nothing in a row for a {row}"))
            .help(words![format!("choose from {names}, or use "), Setting::Per.to("dequeue")]))
    }
}

impl Column {
    const OF_A_NODE: [Self; 8] = [
        Self::Node,
        Self::Dist,
        Self::Parent,
        Self::Reached,
        Self::Path,
        Self::Visited,
        Self::Explored,
        Self::Search,
    ];

    const OF_A_LINE: [Self; 7] =
        [Self::Search, Self::Step, Self::Line, Self::Source, Self::Happened, Self::Changed, Self::Output];

    /// Fails if what it shows is not known of this problem's search.
    pub(crate) fn require_known(self, problem: &Problem) -> Result<()> {
        let name = quoted(&keyword(&self));
        match (self.after(), problem.as_watched()) {
            (Self::Line | Self::Test, None) => {
                Err(Error::new(format!("the column {name} is of a program, and this is no trace of one"))
                    .help(words!["make one with ", command("run search.c --trace search.json")]))
            }
            (Self::Visited, Some(_)) => Err(Error::new(format!(
                "the column {name} needs to know when a program marks, and its events do not say"
            ))
            .help(words![
                Setting::Per.to("line"),
                " shows its marks as they change; `reached` and `explored` come from its queue"
            ])),
            _ => Ok(()),
        }
    }

    /// The column that shows the same thing after the row's events.
    pub(crate) fn after(self) -> Self {
        match self {
            Self::QueueBefore => Self::Queue,
            Self::VisitedBefore => Self::Visited,
            Self::ExploredBefore => Self::Explored,
            Self::PathsBefore => Self::Paths,
            other => other,
        }
    }

    pub(crate) fn is_before(self) -> bool {
        self != self.after()
    }

    /// How much of a page's width it needs, where a number needs 1.
    pub(crate) fn breadth(self, per: Per) -> f32 {
        match self.after() {
            Self::Step | Self::Dist | Self::Search | Self::Goal | Self::Reached => 1.0,
            Self::Visited | Self::Explored if per == Per::Node => 1.0,
            Self::Node | Self::Parent if per == Per::Layer => 3.0,
            Self::Event | Self::Node | Self::From | Self::Parent => 1.5,
            Self::Line => 1.2,
            Self::Enqueued | Self::Neighbours | Self::Happened | Self::Changed | Self::Output => 3.0,
            Self::Path | Self::Queue => 5.0,
            Self::Paths => 8.0,
            _ => 6.0,
        }
    }
}
