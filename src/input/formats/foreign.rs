//! Formats that are not read, and are refused by name so that no other reader mistakes them.

use crate::input::claim::{Claim, Fit};
use crate::input::source::Source;
use crate::support::Error;
use crate::support::text::regex;
use crate::support::wording::{Part, Setting, words};

/// Each format in the order of its pattern's group, and the NetworkX call that opens it.
const FORMATS: [(&str, &str); 4] = [
    ("GraphML", "read_graphml(FILE)"),
    ("GEXF", "read_gexf(FILE)"),
    ("Pajek", "read_pajek(FILE)"),
    ("GML", "read_gml(FILE, label='id')"),
];

pub(super) fn look(source: Source<'_>) -> Option<Claim<'_>> {
    let signature = regex!(
        r#"(?imx-u) (?:^|>)\s*<(?:(graphml)|(gexf))\b | ^\s*(\*vertices)\s+[0-9]
        | (?:^|\[)\s*(node\s*\[)\s*[a-z_]+\s+["0-9-]"#
    );
    let (name, call) =
        FORMATS[signature.captures(source.top())?.iter().skip(1).position(|group| group.is_some())?];
    Fit::Certain.refuse(
        Error::new(format!("this is a {name} file, a format that is not read"))
            .help(words![
                "save it as a CSV edge list or as DOT, and ",
                Part::Add(Setting::Directed.on()),
                " if its edges go one way"
            ])
            .help(format!(
                "with NetworkX: nx.write_edgelist(nx.{call}, 'edges.csv', delimiter=',', data=False)"
            )),
    )
}
