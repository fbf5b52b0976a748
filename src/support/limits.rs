//! Every size past which we refuse. `docs/limits.md` lists the same figures.

use crate::support::wording::{Part, Setting, Words, aside, either, terminal_only, words};
use crate::support::{Error, Result};

/// A ceiling on one quantity, with the words for its refusal.
pub(crate) struct Limit {
    pub most: usize,
    what: &'static str,
    remedy: fn() -> Words,
}

pub(crate) const CELLS: Limit = Limit::new(50_000_000, "cells in a grid", smaller);
pub(crate) const VERTICES: Limit = Limit::new(10_000_000, "vertices in a graph", smaller);
pub(crate) const EDGES: Limit = Limit::new(10_000_000, "edges in a graph", smaller);
pub(crate) const STATES: Limit = Limit::new(2_000_000, "states enqueued in a puzzle", end_sooner);
pub(crate) const MATCHED_STATES: Limit =
    Limit::new(100_000, "states that one text with * names", || "give more of the values".into());
pub(crate) const EXPLORED_STATES: Limit = Limit::new(1_000_000, "states in an explored graph", || {
    "let the function give no neighbours beyond some bound".into()
});
pub(crate) const WORD_LETTERS: Limit = Limit::new(100, "letters in a word of a ladder", || {
    "check that a separator stands between the words".into()
});
pub(crate) const TEXT_BYTES: Limit = Limit::new(256_000_000, "bytes (256 MB) of input text", || {
    "check that this is the right file or pipe".into()
});
pub(crate) const PROGRAM_BYTES: Limit = Limit::new(2_000_000, "bytes in a program", || {
    either(
        terminal_only(words!["move its data to a file, and give that with ", Setting::Stdin]),
        words!["move its data to ", Setting::Stdin],
    )
});
pub(crate) const PROGRAM_OUTPUT: Limit =
    Limit::new(32_000_000, "bytes that a program prints", || "use a smaller input".into());
pub(crate) const NAME_BYTES: Limit = Limit::new(4_096, "bytes in a name or a label", || {
    "check that a separator stands between the names".into()
});
pub(crate) const NESTING: Limit =
    Limit::new(64, "levels of nesting", || "check that every bracket is closed".into());
pub(crate) const CODE_TOKENS: Limit =
    Limit::new(5_000_000, "tokens in pasted code", || "save the rows or edges as plain lines".into());
pub(crate) const MOVES: Limit = Limit::new(64, "moves", || "list fewer moves".into());
pub(crate) const MOVE_LENGTH: Limit =
    Limit::new(64, "rows or columns in one move", || "use shorter moves".into());
pub(crate) const MAX_EVENTS: Limit =
    Limit::new(100_000_000, "events as the bound of a search", || "give a lower bound".into());
pub(crate) const PAGE_CELLS: Limit = Limit::new(250_000, "cells in a page", too_big_to_draw);
pub(crate) const PAGE_EVENTS: Limit = Limit::new(200_000, "events in a page", || fewer_steps("jsonl"));
pub(crate) const PICTURE_CELLS: Limit = Limit::new(100_000, "cells in a picture", too_big_to_draw);
pub(crate) const PICTURE_PARTS: Limit =
    Limit::new(500_000, "nodes and edges in all panels together", || fewer_steps("jsonl"));
pub(crate) const PRINTED_TEXTS: Limit =
    Limit::new(100_000, "names and numbers in all pages of a pdf or png", || fewer_steps("svg"));
pub(crate) const PNG_PIXELS: Limit =
    Limit::new(64_000_000, "pixels in a png", || words!["use ", Setting::Format, " pdf or svg"]);
pub(crate) const DRAWN_VERTICES: Limit = Limit::new(2_000, "vertices in a page or picture", too_big_to_draw);
pub(crate) const DRAWN_STATES: Limit = Limit::new(2_000, "states in a search tree that is drawn", || {
    words![
        aside(words!["draw the first steps with ", Setting::Steps.to("0..10"), " (svg, pdf, png, dot), or "]),
        end_sooner()
    ]
});
pub(crate) const DRAWN_EDGES: Limit = Limit::new(20_000, "edges in a page or picture", too_big_to_draw);
pub(crate) const TOOL_EVENTS: Limit = Limit::new(500_000, "events for another tool", too_big_to_draw);
pub(crate) const WORKSHEET_ROWS: Limit = Limit::new(2_000, "rows in a worksheet", smaller);
pub(crate) const TRANSPOSED_ROWS: Limit = Limit::new(2_000, "rows in a table that is transposed", || {
    words![aside(words![Part::Add(Setting::NoTranspose.on()), ", or "]), smaller()]
});
pub(crate) const ANSWER_BYTES: Limit =
    Limit::new(2_000_000, "bytes in an answer to homework", || "hand in the filled sheet alone".into());
pub(crate) const SPREADSHEET_ROWS: Limit =
    Limit::new(100_000, "rows in a spreadsheet", || fewer_steps("csv"));
pub(crate) const DOCUMENT_BYTES: Limit =
    Limit::new(50_000_000, "bytes in a spreadsheet or a document", || "keep only the table in it".into());
pub(crate) const DOCUMENT_TEXT_BYTES: Limit = Limit::new(
    20_000_000,
    "bytes that a spreadsheet or a document unpacks to, apart from its pictures",
    || "keep only the table in it".into(),
);
pub(crate) const ZIP_FILES: Limit = Limit::new(20_000, "files in a zip", unzip);
pub(crate) const ZIP_BYTES: Limit = Limit::new(2_000_000_000, "bytes (2 GB) that a zip unpacks to", unzip);
pub(crate) const EXERCISES: Limit = Limit::new(10_000, "exercises in a set", || "make several sets".into());
pub(crate) const DOWNLOAD_BYTES: Limit =
    Limit::new(100_000_000, "bytes in a download from the page", smaller);
/// A request carries its text, in which JSON may double each character.
pub(crate) const REQUEST_BYTES: Limit = Limit::new(2 * TEXT_BYTES.most, "bytes in a request", smaller);

fn smaller() -> Words {
    "use a smaller problem".into()
}

fn too_big_to_draw() -> Words {
    let in_full = words![
        Setting::Steps,
        " cannot make this smaller: ",
        smaller(),
        ", or ",
        Setting::Format.to("jsonl")
    ];
    either(in_full, smaller())
}

fn unzip() -> Words {
    "if you trust it, unpack it and name the folder".into()
}

/// `format` has no such limit.
fn fewer_steps(format: &str) -> Words {
    either(
        words!["choose a part with ", Setting::Steps, " A..B, or use ", Setting::Format.to(format)],
        end_sooner(),
    )
}

fn end_sooner() -> Words {
    words![
        "end the search sooner",
        aside(words![", with ", Setting::Stop, " at a nearer goal"]),
        aside(words![" or with ", Setting::MaxEvents])
    ]
}

impl Limit {
    const fn new(most: usize, what: &'static str, remedy: fn() -> Words) -> Self {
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
        .help((self.remedy)())
    }
}
