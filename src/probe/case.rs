//! Reads a judge's case: the values for a function's parameters, and perhaps its answer.
//!
//! A statement shows `Input: grid = [[0,1]], k = 2` and `Output: 3`. A test box has one JSON value to a line.

use serde_json::Value;

use crate::support::text::{counted, lines, quoted, regex, series};
use crate::support::wording::{Choice, Setting, Words, aside, terminal_only, words};
use crate::support::{Error, Result};

#[derive(Debug, PartialEq, Eq)]
pub(crate) struct Example {
    /// One compact JSON value to a line, in the order of the parameters.
    pub lines: String,
    pub output: Option<String>,
}

/// The text under one `Input:`, and under the `Output:` that follows it.
#[derive(Default)]
struct Section {
    input: String,
    output: Option<String>,
}

struct Argument {
    name: Option<String>,
    value: Value,
}

/// Every case in a text. There is at least one.
pub(crate) fn read(text: &str, function: &str, parameters: &[String]) -> Result<Vec<Example>> {
    let mut examples = Vec::new();
    for Section { input, output } in sections(text) {
        let arguments = arguments(&input)?;
        let output = output.map(|output| output.trim().to_owned()).filter(|output| !output.is_empty());
        if arguments.is_empty() && parameters.is_empty() {
            examples.push(Example { lines: String::new(), output });
            continue;
        }
        // A test box holds its cases one after another.
        let are_several = output.is_none() && arguments.len().is_multiple_of(parameters.len());
        let names: foldhash::HashSet<_> =
            arguments.iter().filter_map(|argument| argument.name.as_ref()).collect();
        let fits = arguments.len() == parameters.len() || (are_several && names.len() <= parameters.len());
        if arguments.is_empty() || !fits {
            return Err(miscounted(function, parameters, arguments.len()));
        }
        for arguments in arguments.chunks(parameters.len()) {
            examples.push(Example { lines: in_order(arguments, parameters)?, output: output.clone() });
        }
    }
    Ok(examples)
}

/// The names that the first case gives its values.
pub(crate) fn names(text: &str) -> Vec<String> {
    let arguments = arguments(&sections(text)[0].input).unwrap_or_default();
    arguments.into_iter().filter_map(|argument| argument.name).collect()
}

/// A text that is one value, in JSON or as Python writes it.
pub(crate) fn value(text: &str) -> Option<Value> {
    let text = as_json(text);
    serde_json::from_str(&text).ok()
}

fn miscounted(function: &str, parameters: &[String], count: usize) -> Error {
    let call = format!("{function}({})", parameters.join(", "));
    let pairs: Vec<String> = parameters.iter().map(|name| format!("{name} = …")).collect();
    let error = match count {
        0 => Error::new(format!("there is no main program, so `{call}` needs a case")).help(words![
            format!("write `{}`, as the problem's statement does, and give that with ", pairs.join(", ")),
            input_setting()
        ]),
        _ => Error::new(format!(
            "`{call}` takes {}, and the case has {count}",
            counted(parameters.len(), "value")
        ))
        .help(format!("write it as `{}`, or with one JSON value to a line", pairs.join(", "))),
    };
    error.help(words!["in Python and JavaScript you can make the call yourself, as with ", example_call()])
}

/// Where a program's input is given: `--stdin FILE`, or the page's box.
pub(crate) fn input_setting() -> Words {
    words![Setting::Stdin, aside(terminal_only(" FILE"))]
}

/// For advice on how to make a call.
pub(crate) fn example_call() -> Choice {
    Setting::Call.to(r#"bfs(graph, "A")"#)
}

/// Splits a text at its headings. Explanations, and whatever stands above the first `Input:`, are left out.
fn sections(text: &str) -> Vec<Section> {
    #[derive(PartialEq)]
    enum Under {
        Input,
        Output,
        Other,
    }
    let heading = regex!(
        r"(?ix) ^[\s*\#>]* (?: (?<input>input|输入) | (?<output>(?:expected\s+)?output|expected|输出)
        | explanation|解释|constraints|note|(?:example|示例|case)\s*[0-9]* ) [\s*]* (?:[:：]\**|$)"
    );
    let text = lines(text).collect::<Vec<_>>().join("\n");
    let has_inputs =
        text.lines().filter_map(|line| heading.captures(line)).any(|found| found.name("input").is_some());
    let (mut sections, mut under) =
        (Vec::<Section>::new(), if has_inputs { Under::Other } else { Under::Input });
    if !has_inputs {
        sections.push(Section::default());
    }
    // A statement that is copied from a page may come as one line.
    let text = regex!(r#"([\]"0-9el])[ \t]+((?:Output|Explanation):)"#).replace_all(&text, "$1\n$2");
    for mut line in text.lines().filter(|line| !line.trim_start().starts_with("```")) {
        if let Some(found) = heading.captures(line) {
            line = &line[found[0].len()..];
            under = match (found.name("input"), found.name("output")) {
                (Some(_), _) => Under::Input,
                (_, Some(_)) => Under::Output,
                _ if !has_inputs && sections[0].input.trim().is_empty() => Under::Input,
                _ => Under::Other,
            };
            if found.name("input").is_some() {
                sections.push(Section::default());
            } else if let (Under::Output, Some(section)) = (&under, sections.last_mut()) {
                section.output = Some(String::new());
            }
        }
        let kept = match (&under, sections.last_mut()) {
            (Under::Input, Some(section)) => &mut section.input,
            (Under::Output, Some(section)) => section.output.get_or_insert_default(),
            _ => continue,
        };
        // An answer ends at an empty line, or as soon as it is a whole value.
        if under == Under::Output
            && !kept.trim().is_empty()
            && (line.trim().is_empty() || value(kept).is_some())
        {
            under = Under::Other;
        } else {
            kept.extend([line, "\n"]);
        }
    }
    sections
}

fn arguments(input: &str) -> Result<Vec<Argument>> {
    let (text, mut arguments) = (as_json(input), Vec::new());
    let mut rest = text.as_str();
    loop {
        rest = rest.trim_start_matches(|symbol: char| symbol.is_whitespace() || matches!(symbol, ',' | ';'));
        if rest.is_empty() {
            return Ok(arguments);
        }
        let named = regex!(r"^([\pL_$][\w$]*)\s*[=:]\s*").captures(rest);
        let name = named.as_ref().map(|found| found[1].to_owned());
        rest = &rest[named.map_or(0, |found| found[0].len())..];
        let mut values = serde_json::Deserializer::from_str(rest).into_iter::<Value>();
        let value = values.next().and_then(|value| value.ok());
        // Figures with only spaces between them are a program's input, and no case.
        let is_parted = !regex!(r#"^[ \t]+[-0-9]"#).is_match(&rest[values.byte_offset()..]);
        let (Some(value), true) = (value, is_parted) else {
            let what =
                name.map_or_else(|| format!("value {}", arguments.len() + 1), |name| format!("`{name}`"));
            return Err(Error::new(format!(
                "cannot read {what} of the case, at {}",
                quoted(rest.trim_end())
            ))
            .help(r#"write each value as JSON, as in 4, "A" or [[0,1],[1,0]], and close every bracket"#));
        };
        rest = &rest[values.byte_offset()..];
        arguments.push(Argument { name, value });
    }
}

/// Puts JSON's spelling in place of Python's and a word processor's, and leaves the insides of strings alone.
fn as_json(text: &str) -> String {
    let foreign = regex!(
        r#"(?x) "(?:[^"\\\n]|\\.)*" | '(?<single>(?:[^'\\\n]|\\.)*)' | [“‘](?<curly>[^”’\n]*)[”’]
        | \b(?:True|False|None)\b | ,\s*[\])}] | [()\u{a0}−，;`]"#
    );
    let replaced = foreign.replace_all(text, |found: &regex::Captures<'_>| {
        if let Some(string) = found.name("single").or(found.name("curly")) {
            return format!("\"{}\"", string.as_str().replace("\\'", "'").replace('"', "\\\""));
        }
        match found[0].trim_start_matches(|symbol: char| symbol == ',' || symbol.is_ascii_whitespace()) {
            "True" => "true",
            "False" => "false",
            "None" => "null",
            "(" => "[",
            ")" => "]",
            "\u{a0}" | "`" => " ",
            "−" => "-",
            "，" | ";" => ",",
            same => same,
        }
        .to_owned()
    });
    replaced.into_owned()
}

/// A value goes to the parameter of its name. The others fill the gaps in order, since people rename parameters.
fn in_order(arguments: &[Argument], parameters: &[String]) -> Result<String> {
    let is_for = |argument: &Argument, parameter: &String| argument.name.as_ref() == Some(parameter);
    let mut others =
        arguments.iter().filter(|argument| !parameters.iter().any(|name| is_for(argument, name)));
    let line = |parameter: &String| {
        let argument =
            arguments.iter().find(|argument| is_for(argument, parameter)).or_else(|| others.next());
        argument.map(|argument| format!("{}\n", argument.value)).ok_or_else(|| {
            Error::new(format!("the case has no value for `{parameter}`"))
                .help(format!("give one each for {}", series(parameters, "and")))
        })
    };
    parameters.iter().map(line).collect()
}

#[cfg(test)]
mod tests {
    use super::*;

    fn read_for_grid_and_k(text: &str) -> Result<Vec<Example>> {
        read(text, "walk", &["grid".to_owned(), "k".to_owned()])
    }

    fn example(lines: &str, output: Option<&str>) -> Example {
        Example { lines: lines.to_owned(), output: output.map(str::to_owned) }
    }

    #[test]
    fn a_case_is_read_however_it_was_copied() {
        for text in [
            "Input: grid = [[\"a\",true]], k = -2",
            "input:\r\ngrid = [\r\n  [\"a\", true],\r\n]\r\n\r\nk = -2\r\n",
            "[[\"a\",true]]\n-2",
            "grid =\n[[\"a\",true]]\nk =\n-2\n",
            "k = -2; grid = [('a', True)];",
            "board = [[“a”,true]],\u{a0}k = −2",
            "Shortest walk\n\nExample 1:\n\n```\n**Input:** grid = [[\"a\",true]], k = -2\n```",
            "Example 1:\rInput: grid = [[\"a\",true]], k = -2\r",
            "Case 1:\n[[\"a\",true]]\n-2",
            "输入：grid = [[\"a\",true]]，k = -2",
        ] {
            assert_eq!(
                read_for_grid_and_k(text).expect(text),
                [example("[[\"a\",true]]\n-2\n", None)],
                "{text}"
            );
        }
    }

    #[test]
    fn the_inside_of_a_string_is_left_alone() {
        let examples = read_for_grid_and_k(r#"grid = ["True, k = (1,]", "it's"], k = 'a"b'"#).unwrap();
        assert_eq!(examples, [example("[\"True, k = (1,]\",\"it's\"]\n\"a\\\"b\"\n", None)]);
    }

    #[test]
    fn the_output_is_the_answer_and_the_explanation_is_not() {
        for text in [
            "Input: grid = [], k = 1\nOutput: [1,2]\nExplanation: go right.\nThen k = 0.",
            "Input: grid = [], k = 1 Output: [1,2] Explanation: go right.",
            "[]\n1\nOutput:\n[1,2]\nThe way is short.",
            "Input\ngrid =\n[]\nk =\n1\nOutput\n[9]\nExpected\n[1,2]",
        ] {
            assert_eq!(read_for_grid_and_k(text).expect(text), [example("[]\n1\n", Some("[1,2]"))], "{text}");
        }
    }

    #[test]
    fn one_text_may_hold_several_cases() {
        let statement = "Example 1:\nInput: grid = [], k = 1\nOutput: 5\n\nExample 2:\nInput: grid = [0], k = 2\nOutput: 6";
        let examples = [example("[]\n1\n", Some("5")), example("[0]\n2\n", Some("6"))];
        assert_eq!(read_for_grid_and_k(statement).unwrap(), examples);
        let examples = [example("[]\n1\n", None), example("[0]\n2\n", None)];
        assert_eq!(read_for_grid_and_k("[]\n1\n[0]\n2\n").unwrap(), examples);
    }

    #[test]
    fn a_case_that_does_not_fit_is_refused_with_the_cause() {
        for (text, words) in [
            ("", "`walk(grid, k)` needs a case"),
            ("[[0]]", "takes 2 values, and the case has 1"),
            ("a = 1, b = 2, c = 3, d = 4", "takes 2 values, and the case has 4"),
            ("2 2\n0 1\n1 0\n", "cannot read value 1"),
            ("grid = [[0,1], k = 2", "cannot read `grid`"),
            ("k = 1, k = 2", "no value for `grid`"),
            (&"[".repeat(100_000), "cannot read value 1"),
        ] {
            let error = read_for_grid_and_k(text).expect_err(text).to_string();
            assert!(error.contains(words), "{error}");
        }
    }
}
