//! An edge to a row, perhaps under a header row or SNAP's comments.

use foldhash::HashSet;

use crate::input::claim::{Claim, Fit};
use crate::input::likeness::{Spelling, words};
use crate::input::named::is_heading_word;
use crate::input::numbering::{Numbering, index};
use crate::input::reading::{Reading, TITLE};
use crate::input::source::Source;
use crate::input::tabular::{SAMPLE, Separator, Table, is_number, mostly, unquoted};
use crate::input::{Input, Notation, graphs};
use crate::space::Graph;
use crate::support::Result;
use crate::support::text::{counted, quoted, regex};
use crate::support::wording::{Setting, Words, see, words};

/// Among up to this many edges, one that touches no other is nothing unusual.
const FEW_EDGES: usize = 5;

pub(super) fn look(source: Source<'_>) -> Option<Claim<'_>> {
    let table = Table::without_comments(source);
    let (header, width) = (header_row(&table), table.usual_width());
    let sample = || table.rows.iter().take(SAMPLE);
    let ends: HashSet<&str> = sample().flat_map(|row| table.fields(row).take(2)).collect();
    let is_snap = regex!(r"(?im-u)^\s*#\s*Nodes:\s*[0-9]+\s+Edges:").is_match(source.top());
    let is_numeric = mostly(sample().flat_map(|row| table.fields(row)), is_number);
    let has_bits = sample().skip(1).all(|row| matches!(table.fields(row).nth(1), Some("0" | "1")));
    let fit = match &header {
        _ if table.rows.is_empty() => return None,
        _ if is_snap && width > 1 => Fit::Certain,
        Some(header) if header.is_certain || (table.width(table.rows[0]) < 4 && !table.is_markdown()) => {
            Fit::Likely
        }
        _ if source.wants(Notation::Edges) => Fit::Possible,
        // Two columns of a matrix or a grid are no edges.
        _ if width < 2 || (width > 3 && is_numeric && (ends.len() < 4 || has_bits || width > 5)) => {
            return None;
        }
        _ => Fit::Possible,
    };
    fit.claim(move || read(&table, header))
}

fn read<'t>(table: &Table<'t>, header: Option<HeaderRow>) -> Result<Reading<'t>> {
    let (source, top) = (table.source, table.rows[0]);
    let is_asked = source.wants(Notation::Edges);
    let fate = match &header {
        Some(header) if header.is_certain => {
            let is_short = table.fields(top).all(|word| word.len() < 2);
            is_short.then_some("is taken for a header row; if it is an edge, put it further down")
        }
        Some(_) => Some(TITLE),
        None => None,
    };
    let has_header = header.is_some();
    let names: Vec<&str> = table.fields(top).collect();
    if table.rows.len() == 1 && !is_asked && is_word(names[0]) && graphs::end_columns(&names).is_some() {
        return Err(source
            .fault(top, "this is a header, and no edges follow it")
            .help("copy the whole table"));
    }
    // A first column that numbers the rows is no end of an edge.
    let is_numbered = regex!(r#"(?i-u)^["\s|]*((edge|row)[ _]?)?(id|index|no\.?)["\s]*[,;\t|]"#)
        .is_match(top.trim_start_matches('|'));
    if header.as_ref().is_some_and(|header| header.ends == [0, 1])
        && is_numbered
        && table.width(table.rows[1]) > 2
    {
        return Err(source
            .fault(top, "this header does not say which columns hold the two ends of an edge")
            .help("name those columns `source` and `target`")
            .needing_an_option());
    }
    let rows = &table.rows[usize::from(header.is_some())..];
    let [from, to] = header.as_ref().map_or([0, 1], |header| header.ends);
    let named_width = header.map(|_| table.width(top)).filter(|&width| width > 2);
    let usual = table.usual_width();
    let (mut graph, mut had_weights, mut fields) =
        (Graph::as_stated(stated_direction(table)), false, Vec::new());
    for &row in rows {
        fields.clear();
        match named_width {
            Some(_) => fields.extend(table.separator.split(row.trim_end_matches([',', ';', '\t', ' ']))),
            None => fields.extend(table.fields(row)),
        }
        let extras = &fields[fields.len().min(2)..];
        let attributes = extras.first().is_some_and(|extra| extra.starts_with('{'));
        let weighted = matches!(extras, [weight] if is_number(weight))
            && (usual == 3 || is_asked || !is_number(fields[0]));
        let is_edge = extras.is_empty() || attributes || weighted || (is_asked && fields.len() == usual);
        if !named_width.map_or(is_edge, |width| fields.len() <= width) || fields.len() <= from.max(to) {
            let (found, expected) = (counted(table.width(row), "value"), named_width.unwrap_or(2));
            return Err(source
                .fault(row, format!("this line has {found}, where {expected} are expected"))
                .help("mend the line, and put a name that holds spaces in \"quotes\""));
        }
        had_weights |= extras.iter().any(|extra| !matches!(*extra, "" | "{}"));
        graph.add_edge(&graphs::name(source, fields[from])?, &graphs::name(source, fields[to])?)?;
    }
    let doubt = match rows {
        [first, rest @ ..] if !has_header => doubt_first_row(table, first, rest)?,
        _ => None,
    };
    if let [above @ .., last] = rows
        && is_unlike(table, last, above)
    {
        return Err(source
            .fault(last, "this line could be a remark or an edge")
            .help("delete it, or put it further up"));
    }
    let mut reading =
        Reading::new(Input::of_graph(graph, had_weights).noting(doubt), Notation::Edges, table.rows.clone());
    reading.has_bare_names = !(table.has_fields() || (has_header && table.separator != Separator::Spaces));
    if could_be_wrong_counts(table) {
        reading.input.note(format!("{} is read as an edge, and not as counts", quoted(top.trim())));
    }
    if let Some(fate) = fate {
        reading.pass(top, fate);
    }
    Ok(reading)
}

/// Whether the edges go one way, where Gephi's column of types or a comment of SNAP's or KONECT's says.
fn stated_direction(table: &Table<'_>) -> Option<bool> {
    let comments = table.source.span(table.source.text, table.rows[0]);
    let all_are = |kind: &str| {
        let is_of_kind = |row: &&str| table.fields(row).skip(2).any(|field| field.eq_ignore_ascii_case(kind));
        table.rows.len() > 1 && table.rows[1..].iter().all(is_of_kind)
    };
    if all_are("directed") || regex!(r"(?im-u)^\s*(#+\s*directed\b|%\s*asym\b)").is_match(comments) {
        Some(true)
    } else if all_are("undirected") || regex!(r"(?im-u)^\s*(#+\s*undirected\b|%\s*sym\b)").is_match(comments)
    {
        Some(false)
    } else {
        None
    }
}

/// Whether the first row could give the number of vertices, though not that of the edges below it.
fn could_be_wrong_counts(table: &Table<'_>) -> bool {
    let counts: Vec<Option<usize>> = table.fields(table.rows[0]).map(index).collect();
    let [Some(vertices), Some(edges)] = counts[..] else { return false };
    let names = table.rows[1..].iter().flat_map(|row| table.fields(row).take(2));
    table.rows.len() > 2 && edges != table.rows.len() - 1 && Numbering::of(names, vertices).is_some()
}

fn ends<'t>(table: &Table<'t>, rows: &[&'t str]) -> impl Iterator<Item = &'t str> + Clone {
    rows.iter().flat_map(|row| table.fields(row).take(2))
}

fn is_word(name: &str) -> bool {
    name.chars().count() > 2 && !is_number(name) && unquoted(name) == name
}

fn spelling(name: &str) -> Option<Spelling> {
    words(name).next().map(Spelling::of)
}

/// Whether a row has a word that is spelled as no other name is, and either that is a heading's word or the row
/// shares no name with the others: `My graph` or `Good luck` beside `A B`.
fn is_unlike<'t>(table: &Table<'t>, row: &'t str, others: &[&'t str]) -> bool {
    let is_foreign =
        |end: &str| !ends(table, others).take(2 * SAMPLE).any(|other| spelling(other) == spelling(end));
    let is_new = |end: &str| !ends(table, others).any(|other| other == end);
    let own = || table.fields(row).take(2);
    others.len() > 1
        && own().any(|end| {
            is_word(end) && is_foreign(end) && is_new(end) && (is_heading_word(end) || own().all(is_new))
        })
}

/// Refuses a first row that may be a heading, which lets it be tried as a title. A few edges often fall apart, so
/// above those a row that shares no name only gets a note, unless its words are those of columns.
fn doubt_first_row<'t>(table: &Table<'t>, first: &'t str, rows: &[&'t str]) -> Result<Option<Words>> {
    let (own, below) = (|| table.fields(first).take(2), ends(table, rows));
    let is_loop = own().next() == own().last();
    let is_isolated = rows.len() > 1 && !is_loop && own().all(|end| !below.clone().any(|other| other == end));
    let are_counts = own().all(is_number) && !below.clone().any(is_number);
    let column =
        regex!(r"(?i-u)person|friend|name|user|city|town|station|place|node|vertex|page|follow|(\b|_)id\b");
    let sample = below.clone().take(2 * SAMPLE);
    let are_joined = rows.len() > FEW_EDGES && sample.clone().collect::<HashSet<_>>().len() < sample.count();
    let may_be_heading =
        is_isolated && (are_counts || (own().any(is_word) && (are_joined || column.is_match(first))));
    if is_unlike(table, first, rows) || (may_be_heading && !table.source.wants(Notation::Edges)) {
        let error = table.source.fault(first, "this line could be a heading or an edge");
        return Err(error.proposing(table.source.skipping(first)));
    }
    let shown = quoted(first.trim());
    Ok((is_isolated && own().any(is_word)).then(|| {
        words![shown, " is read as an edge, though neither name occurs again", see([Setting::Skip])]
    }))
}

struct HeaderRow {
    /// The columns of an edge's two ends.
    ends: [usize; 2],
    /// Whether its words say so, and not just its shape.
    is_certain: bool,
}

fn header_row(table: &Table<'_>) -> Option<HeaderRow> {
    let (first, rows) = table.rows.split_first().filter(|(_, rows)| !rows.is_empty())?;
    let words: Vec<_> = table.separator.split(first).map(unquoted).collect();
    let named: Vec<_> = words.iter().filter(|word| !word.is_empty()).collect();
    if named.len() < 2 || named.iter().any(|word| is_number(word)) {
        return None;
    }
    let below = || rows.iter().flat_map(|row| table.fields(row)).map(unquoted);
    let numbered = |word: &str, last: &str| {
        regex!(r"(?i)^(.{2,}?)[ _-]?([12ab])$")
            .captures(word)
            .filter(|parts| parts[2].eq_ignore_ascii_case(last))
            .map(|parts| parts[1].to_owned())
    };
    let twins = [["1", "2"], ["a", "b"]].iter().any(|[one, two]| {
        numbered(named[0], one).is_some_and(|stem| {
            Some(&stem) == numbered(named[1], two).as_ref() && !below().any(|name| name.starts_with(&stem))
        })
    });
    let ends = graphs::end_columns(&words).map(|ends| {
        if named.len() == 2 && (words.len() > 2 || words[ends[0]].eq_ignore_ascii_case("parent")) {
            [0, 1]
        } else {
            ends
        }
    });
    let is_certain = ends.is_some()
        || twins
        || (named.len() == 2
            && regex!(r"(?i)^(node|vertex) (neighbou?r|adjacent)$")
                .is_match(&format!("{} {}", named[0], named[1])));
    let over_numbers = named.len() == table.width(rows[0])
        && rows.iter().all(|row| table.fields(row).last().is_some_and(is_number))
        && (named.len() == 3 || below().all(|name| is_number(&name)));
    // The first row of a Markdown table is its header by rule.
    let is_header = (is_certain || over_numbers || table.is_markdown())
        && !below().any(|name| named[..2].contains(&&name));
    is_header.then(|| HeaderRow { ends: ends.unwrap_or([0, 1]), is_certain })
}
