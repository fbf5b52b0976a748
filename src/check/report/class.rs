//! Several reports together: as text, JSON or CSV, and for a class, the summary.

use std::io::Write;

use serde_json::{Value, json};

use super::result::Report;
use crate::check::verify::Verdict;
use crate::render::boxed::boxed;
use crate::render::escape::csv_row;
use crate::render::page::Page;
use crate::support::Result;
use crate::support::text::{keyword, printable};
use crate::support::wording::Audience;

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[cfg_attr(feature = "cli", derive(clap::ValueEnum))]
pub(crate) enum ReportFormat {
    /// For a person
    #[default]
    Text,
    /// An object on one line for each log
    Json,
    /// A row for each log
    Csv,
}

fn plain(value: &Value) -> String {
    match value {
        Value::Null => String::new(),
        Value::String(text) => printable(text).into_owned(),
        Value::Array(items) => items.iter().map(plain).collect::<Vec<_>>().join(" "),
        other => other.to_string(),
    }
}

pub(crate) fn write_reports(reports: &[Report], format: ReportFormat, mut out: impl Write) -> Result<()> {
    let Some(first) = reports.first() else { return Ok(()) };
    match format {
        ReportFormat::Text if first.student.is_some() => write_class(reports, out)?,
        ReportFormat::Text => {
            for (index, report) in reports.iter().enumerate() {
                out.write_all(if index == 0 { b"" } else { b"\n" })?;
                report.write_text(&mut out)?;
            }
        }
        ReportFormat::Json => {
            reports.iter().try_for_each(|report| writeln!(out, "{}", json!(report.members())))?
        }
        ReportFormat::Csv => {
            let mut csv = csv::Writer::from_writer(out);
            csv_row(first.members().into_keys(), &mut csv)?;
            reports.iter().try_for_each(|report| csv_row(report.members().values().map(plain), &mut csv))?;
            csv.flush()?;
        }
    }
    Ok(())
}

fn write_class(reports: &[Report], mut out: impl Write) -> Result<()> {
    const COLUMNS: [&str; 8] =
        ["student", "verdict", "score", "out_of", "correct", "total", "line", "mistakes"];
    let row = |report: &Report| {
        let members = report.members();
        COLUMNS.map(|column| plain(&members[column])).into()
    };
    boxed(&COLUMNS, &reports.iter().map(row).collect::<Vec<_>>(), None, &mut out)?;
    write_summary(reports, out)
}

/// How many answers have each verdict, and those that the teacher must look at.
pub(crate) fn write_summary(reports: &[Report], out: impl Write) -> Result<()> {
    let mut page = Page::text(out);
    let mut verdicts: Vec<Verdict> = reports.iter().map(Report::verdict).collect();
    verdicts.sort();
    let tally = verdicts.chunk_by(|a, b| a == b).map(|same| format!("{} {}", same.len(), keyword(&same[0])));
    page.paragraph(&format!(
        "{}. For the reasons, add --format csv, or check one answer against its key.",
        tally.collect::<Vec<_>>().join(", ")
    ))?;
    let with = |verdicts: &'static [Verdict]| {
        reports.iter().filter(move |report| verdicts.contains(&report.verdict))
    };
    let missing: Vec<&str> =
        with(&[Verdict::Missing]).filter_map(|report| report.student.as_deref()).collect();
    if !missing.is_empty() {
        page.paragraph(&format!("No answer, and so no score: {}.", printable(&missing.join(", "))))?;
    }
    let by_hand = with(&[Verdict::Unreadable, Verdict::Unmatched])
        .map(|report| (report, report.said(Audience::CommandLine).join(" ")));
    write_list("Mark by hand:", by_hand, &mut page)?;
    let scored = with(&[Verdict::Valid, Verdict::Incomplete, Verdict::Invalid, Verdict::Missing]);
    let caveats = scored.map(|report| (report, report.caveats().join(" ")));
    write_list("Look at:", caveats.filter(|(_, caveats)| !caveats.is_empty()), &mut page)
}

fn write_list<'r>(
    title: &str,
    items: impl Iterator<Item = (&'r Report, String)>,
    page: &mut Page<impl Write>,
) -> Result<()> {
    for (place, (report, words)) in items.enumerate() {
        if place == 0 {
            page.paragraph(title)?;
        }
        let name = report.log.as_deref().or(report.student.as_deref()).unwrap_or_default();
        page.item(&format!("{}: {words}", printable(name)))?;
    }
    Ok(())
}
