//! Every size past which we refuse. `docs/limits.md` lists the same figures.

use crate::support::{Error, Result};

/// A ceiling on one quantity, with the words for its refusal.
pub(crate) struct Limit {
    pub most: usize,
    what: &'static str,
    remedy: &'static str,
}

const SMALLER: &str = "use a smaller problem";
const TOO_BIG_TO_DRAW: &str = "--steps cannot make this smaller: use a smaller problem, or --format jsonl";
const UNZIP: &str = "if you trust it, unpack it and name the folder";
const FEWER_STEPS: &str = "choose a part with --steps A..B, or use --format jsonl";

pub(crate) const CELLS: Limit = Limit::new(50_000_000, "cells in a grid", SMALLER);
pub(crate) const VERTICES: Limit = Limit::new(10_000_000, "vertices in a graph", SMALLER);
pub(crate) const EDGES: Limit = Limit::new(10_000_000, "edges in a graph", SMALLER);
pub(crate) const STATES: Limit = Limit::new(
    2_000_000,
    "states enqueued in a puzzle",
    "end the search sooner, with --stop at a nearer goal or with --max-events",
);
pub(crate) const MATCHED_STATES: Limit =
    Limit::new(100_000, "states that one text with * names", "give more of the values");
pub(crate) const EXPLORED_STATES: Limit = Limit::new(
    1_000_000,
    "states in an explored graph",
    "let the function give no neighbours beyond some bound",
);
pub(crate) const WORD_LETTERS: Limit =
    Limit::new(100, "letters in a word of a ladder", "check that a separator stands between the words");
pub(crate) const TEXT_BYTES: Limit =
    Limit::new(256_000_000, "bytes (256 MB) of input text", "check that this is the right file or pipe");
pub(crate) const PROGRAM_BYTES: Limit =
    Limit::new(2_000_000, "bytes in a program", "move its data to a file, and give that with --stdin");
pub(crate) const PROGRAM_OUTPUT: Limit =
    Limit::new(32_000_000, "bytes that a program prints", "use a smaller input");
pub(crate) const NAME_BYTES: Limit =
    Limit::new(4_096, "bytes in a name or a label", "check that a separator stands between the names");
pub(crate) const NESTING: Limit = Limit::new(64, "levels of nesting", "check that every bracket is closed");
pub(crate) const CODE_TOKENS: Limit =
    Limit::new(5_000_000, "tokens in pasted code", "save the rows or edges as plain lines");
pub(crate) const MOVES: Limit = Limit::new(64, "moves", "list fewer moves");
pub(crate) const MOVE_LENGTH: Limit = Limit::new(64, "rows or columns in one move", "use shorter moves");
pub(crate) const MAX_EVENTS: Limit = Limit::new(100_000_000, "events for --max-events", "give a lower bound");
pub(crate) const PAGE_CELLS: Limit = Limit::new(250_000, "cells in a page", TOO_BIG_TO_DRAW);
pub(crate) const PAGE_EVENTS: Limit = Limit::new(200_000, "events in a page", FEWER_STEPS);
pub(crate) const PICTURE_CELLS: Limit = Limit::new(100_000, "cells in a picture", TOO_BIG_TO_DRAW);
pub(crate) const PICTURE_PARTS: Limit =
    Limit::new(500_000, "nodes and edges in all panels together", FEWER_STEPS);
pub(crate) const PRINTED_TEXTS: Limit = Limit::new(
    100_000,
    "names and numbers in all pages of a pdf or png",
    "choose a part with --steps A..B, or use --format svg",
);
pub(crate) const PNG_PIXELS: Limit = Limit::new(64_000_000, "pixels in a png", "use --format pdf or svg");
pub(crate) const DRAWN_VERTICES: Limit = Limit::new(2_000, "vertices in a page or picture", TOO_BIG_TO_DRAW);
pub(crate) const DRAWN_STATES: Limit = Limit::new(
    2_000,
    "states in a search tree that is drawn",
    "draw the first steps with --steps 0..10 (svg, pdf, png, dot), or end the search sooner with --stop or --max-events",
);
pub(crate) const DRAWN_EDGES: Limit = Limit::new(20_000, "edges in a page or picture", TOO_BIG_TO_DRAW);
pub(crate) const TOOL_EVENTS: Limit = Limit::new(500_000, "events for another tool", TOO_BIG_TO_DRAW);
pub(crate) const WORKSHEET_ROWS: Limit = Limit::new(2_000, "rows in a worksheet", SMALLER);
pub(crate) const TRANSPOSED_ROWS: Limit =
    Limit::new(2_000, "rows in a table that is transposed", "add --no-transpose, or use a smaller problem");
pub(crate) const ANSWER_BYTES: Limit =
    Limit::new(2_000_000, "bytes in an answer to homework", "hand in the filled sheet alone");
pub(crate) const SPREADSHEET_ROWS: Limit =
    Limit::new(100_000, "rows in a spreadsheet", "choose a part with --steps A..B, or use --format csv");
pub(crate) const DOCUMENT_BYTES: Limit =
    Limit::new(50_000_000, "bytes in a spreadsheet or a document", "keep only the table in it");
pub(crate) const DOCUMENT_TEXT_BYTES: Limit = Limit::new(
    20_000_000,
    "bytes that a spreadsheet or a document unpacks to, apart from its pictures",
    "keep only the table in it",
);
pub(crate) const ZIP_FILES: Limit = Limit::new(20_000, "files in a zip", UNZIP);
pub(crate) const ZIP_BYTES: Limit = Limit::new(2_000_000_000, "bytes (2 GB) that a zip unpacks to", UNZIP);
pub(crate) const EXERCISES: Limit = Limit::new(10_000, "exercises in a set", "make several sets");
pub(crate) const DOWNLOAD_BYTES: Limit =
    Limit::new(100_000_000, "bytes in a download from the page", SMALLER);
pub(crate) const REQUEST_BYTES: Limit = Limit::new(2_000_000, "bytes in a request", SMALLER);

impl Limit {
    const fn new(most: usize, what: &'static str, remedy: &'static str) -> Self {
        Self { most, what, remedy }
    }

    #[inline]
    pub fn check(&self, count: usize) -> Result<()> {
        if count <= self.most { Ok(()) } else { Err(self.refusal()) }
    }

    #[cold]
    fn refusal(&self) -> Error {
        Error::past_limit(
            format!("this is past the limit of {} {}", crate::support::text::grouped(self.most), self.what)
                .into(),
        )
        .help(self.remedy)
    }
}
