//! Marks a download against a folder of keys.

use std::path::Path;

use super::answer::{add_remark, check_answer, one_of};
use super::download::Download;
use super::keys::{key_files, roster_of, stem};
use crate::check::{Checker, Report, Verdict};
use crate::cli::output::tell;
use crate::cli::{files, progress};
use crate::exercise::{Authorship, Class, Gradebook, Roster, Submission};
use crate::support::text::{printable, series};
use crate::support::{Error, Result, limits};

/// Enough to hold a sheet's title, below the styles with which a web page may begin.
const TITLE_BYTES: usize = 32_768;

/// A row for each key, in order, and then one for each answer that is not known to be any one student's. Each score is
/// also entered in the gradebook.
pub(super) fn mark(
    keys: &Path,
    answers: &Path,
    mut gradebook: Option<&mut Gradebook>,
    checker_for: impl Fn(&Path) -> Result<Checker>,
) -> Result<Vec<Report>> {
    let key_files = key_files(keys)?;
    if key_files.is_empty() {
        let error = Error::new("this folder holds no key")
            .help("name the `keys` folder that `bfs-trace exercise` wrote, and then the answers");
        return Err(error.in_file(files::name(keys)));
    }
    let Roster { students, headings, .. } = roster_of(keys, &key_files)?;
    let (mut class, mut download) = (Class::new(&students), Download::open(answers)?);
    if let Some(gradebook) = &mut gradebook {
        gradebook.meet(&mut class);
    }
    let (authors, titles) = identify(&mut download, &class);
    let mut handed_in: Vec<Vec<usize>> = vec![Vec::new(); students.len()];
    for (file, author) in authors.iter().enumerate() {
        author.students.iter().for_each(|&student| handed_in[student].push(file));
    }
    let sheets = |places: &[usize]| {
        series(&places.iter().map(|&place| &students[place].file_stem).collect::<Vec<_>>(), "or")
    };

    let mut reports = Vec::new();
    for (place, (key, student)) in key_files.iter().zip(&students).enumerate() {
        let checker = checker_for(key)?;
        progress::stage("marking", Some("students"));
        progress::count(place);
        let (own, shared): (Vec<usize>, Vec<usize>) =
            handed_in[place].iter().partition(|&&file| authors[file].students.len() == 1);
        let mut report = if !own.is_empty() {
            let check = |&file: &usize| {
                let document = download.read(file, limits::ANSWER_BYTES.most);
                check_answer(&checker, &download.files[file].path, document)
            };
            let (chosen, mut report) = one_of(own.iter().map(check).collect());
            let (titled, sender) = (&titles[own[chosen]], authors[own[chosen]].sender.as_ref());
            if !titled.is_empty() && !titled.contains(&place) {
                add_remark(&mut report, &format!("Its title is that of the sheet {}.", sheets(titled)));
            }
            if !shared.is_empty() {
                add_remark(&mut report, "An unmatched answer may be this student's too.");
            }
            if let (Some(gradebook), Some(score)) = (&mut gradebook, report.score())
                && let Some(remark) = gradebook.enter(place, sender, score)
            {
                add_remark(&mut report, &remark);
            }
            report
        } else if shared.is_empty() {
            Report::saying(Verdict::Missing, "No answer was found under this student's name.")
        } else {
            Report::saying(
                Verdict::Missing,
                "An unmatched answer may be this student's, or another's of the same name.",
            )
        };
        report.student = Some(student.file_stem.clone());
        report.ids = headings.iter().cloned().zip(student.ids.iter().cloned()).collect();
        reports.push(checker.complete(report));
    }
    for (file, author) in download.files.iter().zip(&authors) {
        let fault = match author.students[..] {
            [_] => continue,
            [] if author.is_a_trial => {
                tell(format_args!(
                    "note: {} is from Canvas's test student, and is not marked",
                    printable(&files::name(&file.path))
                ));
                continue;
            }
            [] => "No key is known to be this student's".to_owned(),
            _ => format!("It may be the answer of {}", sheets(&author.students)),
        };
        let mut report =
            Report::saying(Verdict::Unmatched, format!("{fault}: rename it after the student's sheet."));
        (report.student, report.log) = (Some(stem(&file.path)), Some(files::name(&file.path)));
        report.ids = headings.iter().map(|heading| (heading.clone(), String::new())).collect();
        reports.push(report);
    }
    Ok(reports)
}

/// Whose each file is, and whom its title names.
fn identify(download: &mut Download, class: &Class) -> (Vec<Authorship>, Vec<Vec<usize>>) {
    progress::stage("reading", Some("files"));
    let count = download.files.len();
    let title = |file: usize| {
        progress::count(file);
        let texts = download.read(file, TITLE_BYTES).map(|document| document.texts).unwrap_or_default();
        let mut named = texts.iter().map(|text| class.titled(&text[..text.floor_char_boundary(TITLE_BYTES)]));
        named.find(|students| !students.is_empty()).unwrap_or_default()
    };
    let titles: Vec<Vec<usize>> = (0..count).map(title).collect();
    let files =
        download.files.iter().zip(&titles).map(|(file, titled)| Submission { path: &file.parts, titled });
    (class.authors(&files.collect::<Vec<_>>()), titles)
}
