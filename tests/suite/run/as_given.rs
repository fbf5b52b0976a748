//! Programs, cases and answers as people have them.

use serde_json::json;

use super::search_and;
use crate::support::{Scratch, utf16};

const SOLUTION: &str = "\
class Solution:
    def doors(self, rooms, target):
        queue, dist = deque([0]), {0: 0}
        while queue:
            room = queue.popleft()
            for near in rooms[room]:
                if near not in dist:
                    dist[near] = dist[room] + 1
                    queue.append(near)
        return [dist.get(target), target in dist]
";

#[test]
fn a_judges_case_gives_the_arguments_and_the_answer() {
    let case = "Input: rooms = [[1,2],[3],[3],[]], target = 3\nOutput: [2, true]\nExplanation: 0, 1, 3.\n";
    let scratch = Scratch::with(&[("solution.py", SOLUTION), ("case.txt", case)]);
    scratch.write("notepad.txt", utf16(&case.replace('\n', "\r\n")));
    scratch.write("two.txt", format!("{case}\n{}", case.replace("target = 3", "target = 1")));
    scratch.run("run solution.py --stdin case.txt").says(0, &["valid"]);
    scratch.run("run solution.py --stdin notepad.txt").says(0, &["valid"]);
    scratch.run("run solution.py --stdin case.txt --expect [3,true]").says(1, &["invalid"]);
    scratch.pipe("run solution.py --expect (None,False)", "[[1],[0],[]]\n2\n").says(0, &["valid"]);
    scratch.run("run solution.py --stdin two.txt").says(1, &["example 1 passed", "example 2 wrong-answer"]);
    scratch.run("run solution.py").says(2, &["`doors(rooms, target)` needs a case", "--stdin"]);
}

#[test]
fn where_no_entry_is_clear_the_candidates_are_listed() {
    let body = search_and("return len(seen) + extra").replace('\n', "\n    ");
    let source = format!("def reach(extra):{body}\ndef other(a, b):\n    return a\n");
    let scratch = Scratch::with(&[("a.py", &source)]);
    scratch.run("run a.py").says(2, &["reach(extra) and other(a, b)", "--call 'reach(extra)'"]);
    scratch.run("run a.py --call reach(1) --expect 5").says(0, &["valid"]);
    scratch.pipe("run a.py --call reach --expect 6", "2").says(0, &["valid"]);
    scratch.run("run a.py --call raech").says(2, &["`raech` is no function", "reach(extra)"]);
    scratch.write("case.txt", "extra = 3");
    scratch.run("run a.py --stdin case.txt --expect 7").says(0, &["valid"]);
}

#[test]
fn a_program_gets_its_arguments_and_its_input_as_a_file() {
    let lines =
        "import os, sys\nprint(os.fstat(0).st_size, open(sys.argv[1]).read(), sys.argv[2], os.getcwd())";
    let scratch = Scratch::with(&[("a.py", &search_and(lines)), ("maze.txt", "S.G")]);
    scratch.write("in.txt", b"caf\xe9\n");
    scratch.run("run a.py --stdin in.txt -- maze.txt --fast").says(0, &["valid", "5 S.G --fast"]);
    scratch.run("run a.py maze.txt").says(2, &["--stdin maze.txt", "-- maze.txt"]);
}

#[test]
fn the_report_says_which_labels_were_passed_over() {
    let scratch =
        Scratch::with(&[("a.py", &search_and("input('Enter n: ')\nprint('Reached =', len(seen))"))]);
    scratch.pipe("run a.py --expect 4", "4\n").says(0, &["valid", "passed over: `Enter n: Reached =`"]);
    scratch.pipe("run a.py --expect 5", "4\n").says(1, &["invalid"]);
    scratch.run("run a.py --expect 4").says(1, &["EOFError", "given no input", "--stdin FILE"]);
}

#[test]
fn the_one_file_that_a_silent_program_writes_is_its_answer() {
    let lines = "with open('relay' + '.out', 'w') as file: print(len(seen), file=file)";
    let scratch = Scratch::with(&[("a.py", &search_and(lines)), ("silent.py", &search_and(""))]);
    scratch.write("two.py", search_and(&format!("{lines}\nopen('log', 'w').close()")));
    for _whether_or_not_it_is_there in 0..2 {
        scratch.run("run a.py --expect 4").says(0, &["valid", "relay.out, is taken as its answer"]);
    }
    for arguments in ["a.py --expect 5", "silent.py --expect 4", "two.py --expect 4"] {
        scratch.run(&format!("run {arguments}")).says(1, &["invalid"]);
    }
}

#[test]
fn every_case_of_a_folder_is_listed_and_the_smallest_failure_is_diagnosed() {
    let scratch = Scratch::with(&[
        ("a.py", &search_and("print(len(seen) // int(input()))")),
        ("tests/1.in", "1"),
        ("tests/1.out", "4\r\n"),
        ("tests/2.in", "2      "),
        ("tests/2.out", "3"),
        ("tests/10.IN", "4 "),
        ("tests/10.out", "1"),
        ("tests/10.ANS", "7"),
        ("tests/secret/a.in", "0    "),
        ("tests/secret/a.ans", "0"),
        ("tests/secret/b.in", "1"),
        ("empty/notes.txt", ""),
    ]);
    let lines =
        ["2 wrong-answer: it gives `2`, not `3`", "1 of 5 cases passed", "the smallest that fails: 10."];
    scratch.run("run a.py --cases tests").says(1, &lines);
    let report = &scratch.run("run a.py --cases tests --format json").json_lines()[0];
    let cases = report["cases"].as_array().unwrap().iter();
    assert_eq!(
        cases.map(|case| json!([case["name"], case["result"], case["diagnosed"]])).collect::<Vec<_>>(),
        [
            json!(["1", "passed", false]),
            json!(["2", "wrong-answer", false]),
            json!(["10", "wrong-answer", true]),
            json!(["secret/a", "crash", false]),
            json!(["secret/b", "ran", false]),
        ]
    );
    scratch.run("run a.py --cases empty").says(2, &["holds no cases", "NAME.in"]);
}

#[test]
fn a_program_that_varies_by_itself_still_gets_its_dry_run() {
    let scratch = Scratch::with(&[("a.py", &search_and("import os\nprint(os.getpid())"))]);
    scratch.run("run a.py --trace a.json").says(2, &["changes from run to run even without the probe"]);
    scratch.run("table a.json --format csv").says(0, &["4,d,2"]);
}

#[test]
fn a_language_with_no_probe_is_shown_its_two_lines() {
    let scratch = Scratch::with(&[("a.go", ""), ("a.rb", ""), ("a.txt", "")]);
    let lines = [r#"fmt.Println("bfs push", next)"#, r#"fmt.Println("bfs pop", node)"#, "run -- go run a.go"];
    scratch.run("run a.go").says(2, &lines);
    scratch.run("run a.rb").says(2, &[r#"puts "bfs pop #{node}""#]);
    scratch.run("run a.txt").says(2, &["bfs push ENTRY"]);
}

#[test]
fn a_table_of_a_programs_data_says_that_the_program_was_not_run() {
    let scratch = Scratch::with(&[("a.py", "graph = {'A': ['B'], 'B': []}\n"), ("a.txt", "A B\n")]);
    assert!(scratch.shell("bfs-trace table a.py").err.contains("the program was not run"));
    assert!(!scratch.shell("bfs-trace table a.txt").err.contains("not run"));
}
