//! The one list of formats. A command finds in it what the extension of a file means, and the page its downloads.

use super::export::ExportFormat;
use super::picture::Layout;
use super::table::TableFormat;
use super::walk::WalkFormat;

/// What a file holds.
#[derive(Clone, Copy)]
pub(crate) enum Output {
    /// A text that opens as the same problem.
    Problem,
    Table(TableFormat),
    Worksheet(TableFormat),
    Walk(WalkFormat),
    Answer,
    AnswerJson,
    Export(ExportFormat, View),
}

/// What an export shows. The command line says this with options, and the page has a button for each.
#[derive(Clone, Copy)]
pub(crate) enum View {
    Whole(Layout),
    EachStep(Layout),
    Unsolved,
}

pub(crate) struct Format {
    pub output: Output,
    /// Those that choose it in `-o FILE`.
    extensions: &'static [&'static str],
    /// `None` if only the command line writes it.
    pub download: Option<Download>,
}

/// A button in the page's list of downloads.
#[derive(Clone, Copy)]
pub(crate) struct Download {
    pub group: &'static str,
    pub words: &'static str,
    pub file: &'static str,
}

impl Format {
    const fn new(output: Output, extensions: &'static [&'static str]) -> Self {
        Self { output, extensions, download: None }
    }

    const fn export(format: ExportFormat, extensions: &'static [&'static str]) -> Self {
        Self::new(Output::Export(format, View::Whole(Layout::Distance)), extensions)
    }

    const fn view(format: ExportFormat, view: View) -> Self {
        Self::new(Output::Export(format, view), &[])
    }

    const fn offered(self, group: &'static str, words: &'static str, file: &'static str) -> Self {
        Self { download: Some(Download { group, words, file }), ..self }
    }
}

/// In the order of the page's buttons.
#[rustfmt::skip]
pub(crate) const FORMATS: &[Format] = {
    use ExportFormat::{AlgorithmVisualizer, Dot, Html, Json, Jsonl, Posthoc, Slides, Svg};
    use Layout::{Distance, Neutral};
    use Output::{Answer, AnswerJson, Problem, Table, Walk, Worksheet};
    use TableFormat::{Csv, Latex, Markdown, Text};
    &[
        Format::new(Problem, &[]).offered("Problem", "With its rules, to open again", "problem"),
        Format::export(Html, &["html", "htm"]).offered("Player", "A web page that works offline", "player.html"),

        Format::new(Table(Text), &[]).offered("Table", "Text", "table.txt"),
        Format::new(Table(Markdown), &["md", "markdown"]).offered("Table", "Markdown", "table.md"),
        Format::new(Table(Csv), &["csv"]).offered("Table", "CSV", "table.csv"),
        Format::new(Table(Latex), &["tex"]).offered("Table", "LaTeX", "table.tex"),
        #[cfg(feature = "cli")]
        Format::new(Table(TableFormat::Xlsx), &["xlsx"]),

        Format::new(Worksheet(Text), &[]).offered("Worksheet", "Text", "worksheet.txt"),
        Format::new(Worksheet(Markdown), &[]).offered("Worksheet", "Markdown", "worksheet.md"),
        Format::new(Worksheet(Csv), &[]).offered("Worksheet", "CSV", "worksheet.csv"),
        Format::new(Worksheet(Latex), &[]).offered("Worksheet", "LaTeX", "worksheet.tex"),

        Format::new(Walk(WalkFormat::Text), &[]).offered("Walkthrough", "Text", "walkthrough.txt"),
        Format::new(Walk(WalkFormat::Markdown), &["md", "markdown"]).offered("Walkthrough", "Markdown", "walkthrough.md"),
        Format::new(Walk(WalkFormat::Html), &["html", "htm"]).offered("Walkthrough", "Handout with pictures", "handout.html"),

        Format::new(Answer, &[]).offered("Answer", "Text", "answer.txt"),
        Format::new(AnswerJson, &["json"]).offered("Answer", "JSON", "answer.json"),

        Format::export(Svg, &["svg"]).offered("Picture", "SVG", "picture.svg"),
        Format::view(Svg, View::EachStep(Distance)).offered("Picture", "SVG of each step", "steps.svg"),
        Format::view(Svg, View::Whole(Neutral)).offered("Picture", "SVG, neutral layout", "picture-neutral.svg"),
        Format::view(Svg, View::EachStep(Neutral)).offered("Picture", "Each step, neutral layout", "steps-neutral.svg"),
        Format::view(Svg, View::Unsolved).offered("Picture", "The unsolved problem", "unsolved.svg"),
        Format::export(Dot, &["dot", "gv"]).offered("Picture", "DOT", "search.dot"),
        #[cfg(feature = "cli")]
        Format::export(ExportFormat::Pdf, &["pdf"]),
        #[cfg(feature = "cli")]
        Format::export(ExportFormat::Png, &["png"]),

        Format::view(Slides, View::EachStep(Distance)).offered("Slides", "A web page, to show or print", "slides.html"),
        Format::view(Slides, View::EachStep(Neutral)).offered("Slides", "In the neutral layout", "slides-neutral.html"),

        Format::export(Json, &["json"]).offered("Trace", "JSON", "trace.json"),
        Format::export(Jsonl, &["jsonl", "ndjson"]).offered("Trace", "JSON Lines", "trace.jsonl"),
        Format::export(Posthoc, &["yaml", "yml"]).offered("Other tools", "Posthoc", "posthoc.trace.json"),
        Format::export(AlgorithmVisualizer, &[]).offered("Other tools", "Algorithm Visualizer", "bfs.json"),
    ]
};

/// The extensions that one command writes, each with its format. `pick` is such as [`Output::as_table`].
pub(crate) fn extensions<T: Copy>(pick: impl Fn(Output) -> Option<T>) -> Vec<(&'static str, T)> {
    let picked = FORMATS.iter().filter_map(|format| Some((format.extensions, pick(format.output)?)));
    picked.flat_map(|(extensions, it)| extensions.iter().map(move |&extension| (extension, it))).collect()
}

impl Output {
    pub fn as_table(self) -> Option<TableFormat> {
        if let Self::Table(format) = self { Some(format) } else { None }
    }

    pub fn as_walk(self) -> Option<WalkFormat> {
        if let Self::Walk(format) = self { Some(format) } else { None }
    }

    pub fn as_export(self) -> Option<ExportFormat> {
        if let Self::Export(format, _) = self { Some(format) } else { None }
    }
}
