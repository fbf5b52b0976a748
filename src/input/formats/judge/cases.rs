//! Counts, and then an edge to a row: once, or for each of several cases.

use foldhash::HashSet;

use super::rows::{first_vertex, is_closing, numbers, with_ends};
use crate::input::numbering::{self, Numbering};
use crate::input::reading::Reading;
use crate::input::tabular::{SAMPLE, Table, is_number};
use crate::input::{Input, Notation, graphs};
use crate::space::Graph;
use crate::support::Result;
use crate::support::text::quoted;
use crate::support::wording::{Part, Words, words};

/// How the counts are set out.
#[derive(Clone, Copy, PartialEq)]
enum Counts {
    /// `V E`, perhaps followed by a start and a goal.
    OnOneLine,
    /// `V`, and `E` below it.
    OnTwoLines,
    /// `V`, a start and a goal, and then `E`.
    RoundTheEnds,
    /// `V` above all the edges.
    VerticesAlone,
}

/// One graph, by the places of its rows.
pub(super) struct Case<'t> {
    pub top: usize,
    counts: Counts,
    vertices: usize,
    edges: std::ops::Range<usize>,
    /// The other numbers round the edges: a start and a goal, if there are no more than two.
    ends: Vec<&'t str>,
    /// `None` where the vertices have names.
    numbering: Option<Numbering>,
    /// Where some queries follow the graph.
    queries: Option<usize>,
}

/// The cases of the first layout that accounts for every line.
pub(super) fn cases<'t>(table: &Table<'t>) -> Option<Vec<Case<'t>>> {
    let promised = numbers(table, 0).filter(|numbers| numbers.len() == 1).map(|numbers| numbers[0]);
    let layouts = [Counts::OnOneLine, Counts::OnTwoLines, Counts::RoundTheEnds, Counts::VerticesAlone];
    let margins = [(0, 0), (0, 1), (1, 0), (0, 2), (2, 0)];
    [None].into_iter().chain(promised.map(Some)).find_map(|promised| {
        let layouts = layouts.into_iter().flat_map(|counts| margins.map(|margins| (counts, margins)));
        layouts.into_iter().find_map(|(counts, margins)| cases_in(table, promised, counts, margins))
    })
}

/// `above` and `below` count the lines that stand between the counts and the edges, and after the edges.
fn cases_in<'t>(
    table: &Table<'t>,
    promised: Option<usize>,
    counts: Counts,
    (above, below): (usize, usize),
) -> Option<Vec<Case<'t>>> {
    let (rows, mut cases) = (&table.rows, Vec::<Case<'t>>::new());
    let mut top = usize::from(promised.is_some());
    // Below a graph that counts from 0, a lone 0 is a vertex.
    let is_vertex = |top: usize| {
        rows[top].trim() == "0" && rows[..top].iter().any(|row| table.fields(row).any(|end| end == "0"))
    };
    while top < rows.len() {
        if top + 1 == rows.len()
            && !cases.is_empty()
            && is_closing(table, rows[top])
            && (cases.len() > 1 || !is_vertex(top))
        {
            break;
        }
        let lone = |row: usize| numbers(table, row).filter(|found| found.len() == 1).map(|found| found[0]);
        if let [case] = &mut cases[..]
            && lone(top).is_some_and(|queries| queries > 0 && queries == rows.len() - top - 1)
        {
            case.queries = Some(top);
            break;
        }
        let (lines, vertices, edges) = match (counts, &numbers(table, top)?[..]) {
            (Counts::OnOneLine, &[vertices, edges, ..]) => (1, vertices, edges),
            (Counts::OnTwoLines, &[vertices]) => (2, vertices, lone(top + 1)?),
            (Counts::RoundTheEnds, &[vertices]) => (3, vertices, lone(top + 2)?),
            (Counts::VerticesAlone, &[vertices]) if top == 0 && above == 0 => {
                let last = rows.len().checked_sub(below).filter(|&last| last > 1)?;
                // In a graph that counts from 0, `0 0` is an edge.
                let is_edge = rows[1..last - 1].iter().any(|row| table.fields(row).any(|end| end == "0"));
                let closes = is_closing(table, rows[last - 1]) && (!is_edge || rows[last - 1].contains('-'));
                (1, vertices, last - 1 - usize::from(closes && last > 2))
            }
            _ => return None,
        };
        let edges = top + lines + above..edges.checked_add(top + lines + above)?;
        let end = edges.end.checked_add(below).filter(|&end| end <= rows.len() && vertices > 0)?;
        let mut ends: Vec<&str> = match counts {
            Counts::OnOneLine => table.fields(rows[top]).skip(2).collect(),
            Counts::RoundTheEnds => table.fields(rows[top + 1]).collect(),
            _ => Vec::new(),
        };
        let margins = rows[edges.start - above..edges.start].iter().chain(&rows[edges.end..end]);
        ends.extend(margins.flat_map(|row| table.fields(row)));
        cases.push(Case { top, counts, vertices, edges, ends, numbering: None, queries: None });
        top = end;
    }
    promised.is_none_or(|promised| promised == cases.len()).then_some(())?;
    let is_alone = cases.len() == 1;
    let are_pairs_alone = counts == Counts::OnOneLine && above + below == 0 && top == rows.len();
    for case in &mut cases {
        let edges = &rows[case.edges.clone()];
        let width = edges.iter().take(SAMPLE).map(|row| table.width(row)).max().unwrap_or(2);
        let is_edge = |row: &&str| match table.width(row) {
            3 => width == 3 && table.fields(row).last().is_some_and(is_number),
            other => other == 2,
        };
        // A line as wide as the edges may be one of them, miscounted.
        let mut margins =
            rows[case.edges.start - above..case.edges.start].iter().chain(&rows[case.edges.end..][..below]);
        let stands_out = margins.all(|row| table.width(row) < if is_alone { width } else { 3 });
        // Under `V` alone, three columns are a matrix or lists unless they are the weighted edges of a tree.
        let is_shaped = case.counts != Counts::VerticesAlone
            || width == 2
            || (edges.len() + 1 == case.vertices
                && below == 0
                && edges.iter().all(|row| table.width(row) == 3));
        // In a plain list of edges, `2 1` and the line below it would fit by chance.
        let has_edges = edges.len() > usize::from(!is_alone && are_pairs_alone)
            || promised.is_some()
            || (is_alone && counts == Counts::OnOneLine && case.ends.is_empty());
        (stands_out && is_shaped && has_edges && edges.iter().all(is_edge)).then_some(())?;
        case.number_vertices(table, width)?;
    }
    Some(cases).filter(|cases| !cases.is_empty())
}

impl<'t> Case<'t> {
    /// Fails unless the vertices fit their count.
    fn number_vertices(&mut self, table: &Table<'_>, width: usize) -> Option<()> {
        let names = || table.rows[self.edges.clone()].iter().flat_map(|row| table.fields(row).take(2));
        let ends = || self.ends.iter().copied();
        let with_ends = Numbering::of(names().chain(ends()), self.vertices);
        self.numbering = with_ends.or_else(|| Numbering::of(names(), self.vertices));
        let could_be_edge = self.counts == Counts::OnOneLine && table.width(table.rows[self.top]) == width;
        let has_names = || {
            let distinct: HashSet<&str> = names().collect();
            distinct.len() <= self.vertices
                && !distinct.iter().any(|name| is_number(name))
                && self.counts != Counts::VerticesAlone
        };
        match self.numbering {
            Some(_) => with_ends.is_some() || !could_be_edge,
            None => has_names(),
        }
        .then_some(())
    }

    pub(super) fn read(self, table: &Table<'t>) -> Result<Reading<'t>> {
        let (source, mut graph, mut notes) = (table.source, Graph::as_stated(None), Vec::new());
        if let Some(found) = self.numbering {
            numbering::declare(
                &mut graph,
                first_vertex(source, found, &self.ends, &mut notes)?,
                self.vertices,
            )?;
        }
        let edges = &table.rows[self.edges.clone()];
        let mut widest = 2;
        for row in edges {
            let mut fields = table.fields(row);
            let mut end = || graphs::name(source, fields.next().unwrap_or_default());
            graph.add_edge(&end()?, &end()?)?;
            widest = widest.max(2 + fields.count());
        }
        let top = table.rows[self.top];
        let could_be_edge = self.top == 0 && self.counts == Counts::OnOneLine && table.width(top) == widest;
        let counts_note = could_be_edge.then(|| {
            let has_last_line = self.edges.end < table.rows.len();
            let remedy = if has_last_line {
                Words::default()
            } else {
                words!["; if it is an edge, ", Part::Add(Notation::Edges.choice())]
            };
            words![quoted(top.trim()), " is read as the counts of vertices and edges", remedy]
        });
        let input = with_ends(
            Input::of_graph(graph, widest > 2).noting(counts_note).noting(notes),
            source,
            &self.ends,
        );
        let mut reading = Reading::new(input, Notation::Edges, table.rows.clone());
        (reading.follows_base, reading.has_bare_names) = (self.numbering.is_some(), self.numbering.is_none());
        if let Some(row) = self.queries {
            reading.pass(
                source.span(table.rows[row], table.rows[table.rows.len() - 1]),
                "begins the queries, which are passed over",
            );
        }
        Ok(reading)
    }
}
