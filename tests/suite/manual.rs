//! The README and the manual stay true.

use std::path::{Path, PathBuf};

use pulldown_cmark::{Event, Options, Parser, Tag, TagEnd};
use regex::Regex;

use crate::support::{Scratch, files_in, pipe, project, run};

fn page(path: impl AsRef<Path>) -> String {
    std::fs::read_to_string(project("").join(path)).unwrap()
}

/// The README, the changelog and each page of the manual.
fn pages() -> Vec<PathBuf> {
    let manual = files_in(&project("docs")).into_iter().filter(|path| path.extension().unwrap() == "md");
    manual.chain([project("README.md"), project("CHANGELOG.md")]).collect()
}

/// A line of `...` stands for any number of lines.
fn matches(shown: &[&str], printed: &[&str]) -> bool {
    match shown.split_first() {
        None => printed.is_empty(),
        Some((&"...", rest)) => (0..=printed.len()).any(|skipped| matches(rest, &printed[skipped..])),
        Some((line, rest)) => printed.first() == Some(line) && matches(rest, &printed[1..]),
    }
}

/// The blocks of a page run in one folder, and `cat` introduces a file.
#[test]
#[cfg_attr(not(unix), ignore = "needs bash")]
fn console_blocks_print_what_they_show() {
    let (mut commands, mut untrue) = (0, Vec::new());
    for path in pages() {
        let (scratch, text) = (Scratch::new(), page(&path));
        let blocks = text.split("```console").skip(1).map(|block| block.split("\n```").next().unwrap());
        for example in blocks.flat_map(|block| block.split("\n$ ").skip(1)) {
            let (command, shown) = example.split_once('\n').unwrap_or((example, ""));
            if let Some(file) = command.strip_prefix("cat ") {
                scratch.write(file, shown);
                continue;
            }
            let printed = scratch.shell(&format!("exec 2>&1; {command}")).out;
            if !matches(&shown.lines().collect::<Vec<_>>(), &printed.lines().collect::<Vec<_>>()) {
                untrue.push(format!("{}: {command}\n{printed}", path.display()));
            }
            commands += 1;
        }
    }
    assert!(commands > 10);
    assert!(untrue.is_empty(), "{}", untrue.join("\n"));
}

/// Where each link and picture of a page points, apart from other sites.
fn relative_links(text: &str) -> Vec<String> {
    let targets = Parser::new_ext(text, Options::ENABLE_TABLES).filter_map(|event| match event {
        Event::Start(Tag::Link { dest_url, .. } | Tag::Image { dest_url, .. }) => Some(dest_url.to_string()),
        _ => None,
    });
    targets.filter(|target| !target.contains("://")).collect()
}

/// The anchor that GitHub gives each heading: `## 2. Mark it` has `2-mark-it`.
fn anchors(text: &str) -> Vec<String> {
    let (mut anchors, mut words) = (Vec::new(), String::new());
    for event in Parser::new_ext(text, Options::ENABLE_TABLES) {
        match event {
            Event::Start(Tag::Heading { .. }) => words.clear(),
            Event::Text(piece) | Event::Code(piece) => words.push_str(&piece),
            Event::End(TagEnd::Heading(_)) => {
                words.retain(|letter| letter.is_alphanumeric() || " -_".contains(letter));
                anchors.push(words.to_lowercase().replace(' ', "-"));
            }
            _ => {}
        }
    }
    anchors
}

#[test]
fn every_link_leads_to_a_file_and_a_heading() {
    let (mut links, mut broken) = (0, Vec::new());
    for path in pages() {
        for link in relative_links(&page(&path)) {
            let (file, anchor) = link.split_once('#').unwrap_or((&link, ""));
            let target = if file.is_empty() { path.clone() } else { path.with_file_name(file) };
            let is_found = target.exists()
                && (anchor.is_empty() || anchors(&page(&target)).iter().any(|it| it == anchor));
            if !is_found {
                broken.push(format!("{}: {link}", path.display()));
            }
            links += 1;
        }
    }
    assert!(links > 10);
    assert!(broken.is_empty(), "{}", broken.join("\n"));
}

#[test]
fn every_option_is_in_the_manual() {
    let option = Regex::new("--[a-z][a-z-]*").unwrap();
    let manual: String = pages().iter().map(page).collect();
    let documented: Vec<&str> = option.find_iter(&manual).map(|found| found.as_str()).collect();
    for command in ["table", "walk", "solve", "export", "serve", "compare", "run", "check", "exercise"] {
        let help = run(&format!("{command} --help")).ok();
        let names: Vec<&str> = option.find_iter(&help).map(|found| found.as_str()).collect();
        let missing: Vec<_> = names.iter().filter(|name| !documented.contains(name)).collect();
        assert!(names.len() > 1 && missing.is_empty(), "{command}: {missing:?}");
    }
}

#[test]
fn the_examples_of_inputs_are_read_or_refused_as_their_table_says() {
    let manual = page("docs/inputs.md");
    let rows = |heading: &str| {
        let section = manual.split("\n## ").find(|section| section.starts_with(heading)).unwrap();
        let rows = section.lines().filter(|line| line.starts_with("| ") && line.contains('`'));
        rows.map(|row| row.split(" | ").collect::<Vec<_>>()).collect::<Vec<_>>()
    };
    let code = |cell: &str| {
        cell.split('`').skip(1).step_by(2).map(|code| code.replace('⏎', "\n")).collect::<Vec<_>>()
    };
    assert_eq!((rows("Notations").len(), rows("Refusals").len()), (14, 11));
    for text in rows("Notations").iter().flat_map(|row| code(row[1])) {
        assert!(pipe("solve --format json", &text).json()["reached"].as_u64() > Some(1), "{text}");
    }
    for row in rows("Refusals") {
        let (text, remedy) = (&code(row[0])[0], &code(row[2])[0]);
        pipe("solve", text).says(2, &[remedy.split(' ').next().unwrap()]);
        pipe(&format!("solve {remedy}"), text).ok();
    }
}

#[test]
fn the_manuals_picture_is_what_the_product_draws() {
    assert_eq!(page("docs/steps.svg"), run("export --example maze --steps 1..4 --format svg").ok());
}
