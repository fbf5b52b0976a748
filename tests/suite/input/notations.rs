//! A sample of our own for every notation, and for every refusal.

use bfs_trace::{Input, ParseOptions};
use serde_json::json;

use super::{assert_offers, assert_read, assert_refused};
use crate::support::{MAZE, pipe, utf16};

#[test]
fn grids_are_read() {
    let maze = "S.#.|..#.|...G";
    assert_read(&[
        ("A.%.\n..%.\n...B\n", "", maze, ""),
        ("s.X.\n..x.\n...g\n", "", maze, ""),
        ("S.█.\n..█.\n...G", "", maze, ""),
        ("SA*.\n.E*.\n...G\n", "", maze, ""),
        ("S~@~\n~~@~\n^~~G\n", "--wall @", maze, ""),
        ("S.#.\n..%.\n...G\n", "--wall # --wall %", maze, ""),
        ("S.E.\n..E.\n...G\n", "--wall E", maze, ""),
        ("S . # .\n. . # .\n. . . G\n", "", maze, ""),
        ("#####\n#A  #\n     \n#  B\n", "", "#####|#S..#|.....|#..G.", ""),
        ("%%%%%\n%P .%\n%. %%\n", "", "#####|#S.G#|#G.##", ""),
        ("0010\n0010\n0000\n", "--wall 1", "S.#.|..#.|....", ""),
        ("2 1 0 1\n1 1 0 1\n1 1 1 9\n", "--wall 0 --start-symbol 2 --goal-symbol 9", maze, ""),
        ("  0 1 2 3\n0 S . # .\n1 . . # .\n2 . . . G\n", "", maze, "only number the cells"),
        (",A,B,C,D\n1,S,,#,\n2,,,#,\n3,,,,G\n", "", maze, "only number the cells"),
        ("0100\n0001\n0000\n", "--wall 1", "S#..|...#|....", ""),
        ("0 1\n1 0\n0 0\n", "--wall none --start-symbol 1", ".S|S.|..", ""),
        ("3 4\nS.#.\n..#.\n...G\n", "", maze, ""),
        ("3 4\nS.#.\n..#.\n...G\n0 0\n", "", maze, ""),
        ("3 4\nS.#.\n..#.\n...G\n1 1\n3 4\n", "", maze, "`1 1`, on line 5, stands beside"),
        ("2 3\n0 1 0\n0 0 0\n0 0\n", "--wall 1", "S#.|...", ""),
        ("S.#.\n..#.\n...F\n", "", maze, ""),
        ("SFHF\nFFHF\nFFFG\n", "--wall H", maze, ""),
        ("SF#\nFF.\n", "--wall #", "S.#|...", ""),
        ("S.#\n\n..G\n\nS.G\n", "", "S.#|..G|S.G", ""),
        ("3 4\n1 1\n3 4\nS.#.\n..#.\n...G\n", "", maze, "passed over"),
        ("3 4\n0 0 1 0\n0 0 1 0\n0 0 0 0\n", "--wall 1", "S.#.|..#.|....", ""),
        ("S,,#,\n,,#,\n,,,G\n", "", maze, ""),
        ("S;;X;\n;;;\n;;;G\n", "", "S.#.|....|...G", ""),
        ("S\t\t#\tG\n\t\t\t\n", "", "S.#G|....", "separators alone"),
        ("00 01 -1\n10 11 12\n", "", "S.#|...", ""),
        ("a1 a2 -1\nb1 b2 b3\n", "--wall -1", "S.#|...", ""),
        ("Map;;\n;;\n00;01;-1\n10;11;12\n;;\n", "", "S.#|...", "title"),
        ("a1,a2,a3\nb1,-1,b3\n", "", "S..|.#.", ""),
        ("HW2 Q1\nr0c0 r0c1 -1\nr1c0 r1c1 r1c2\n", "--wall -1", "S.#|...", "title"),
        ("type octile\nheight 2\nwidth 4\nmap\n.G@O\nSTW.\n", "", "S.##|.##.", ""),
    ]);
}

#[test]
fn graphs_are_read() {
    assert_read(&[
        ("A B\nA C\n", "", "A-B|A-C", ""),
        ("A\tB\nA\tC\n", "--directed", "A>B|A>C", ""),
        ("${{1}},=1+1\na|b,50%_\\\n=1+1,a|b\n", "", "${{1}}-=1+1|a|b-50%_\\|=1+1-a|b", ""),
        (
            "</script><img src=x onerror=f(1)>,b\nb,${{1}}\n",
            "",
            "</script><img src=x onerror=f(1)>-b|b-${{1}}",
            "",
        ),
        ("\x1b[31mred b\nb c\n", "", "\x1b[31mred-b|b-c", ""),
        ("from,to,cost,\nA,B,3,\n", "", "A-B", "weights"),
        ("Oslo Rome\nRome OSLO\n", "", "Oslo-Rome|Rome-OSLO", "`Oslo` and `OSLO` are read as two"),
        (",a,b\nA,0,1\nB,0,0\n", "", "A>B", ""),
        ("3\n1 2\n2 3\n", "", "1-2|2-3", ""),
        ("Source,Target,Type\nA,B,Directed\n", "", "A>B", "weights"),
        ("My graph\nA B\nB C\n", "", "A-B|B-C", "title"),
        ("A;B\nA;C\n", "", "A-B|A-C", ""),
        ("A-B\nA-C\n", "", "A-B|A-C", ""),
        ("A -> B\nB -> A\nA -> C\n", "--undirected", "A>B|B>A|A>C|C>A", ""),
        ("\"New York\" Boston\nBoston \"Troy, NY\"\n", "", "New York-Boston|Boston-Troy, NY", ""),
        ("source,target\nA,B\nA,C\n", "", "A-B|A-C", ""),
        ("Parent,Child\nA,B\nA,C\n", "", "A-B|A-C", ""),
        ("from,to,weight\nA,B,3\nA,C,4\n", "", "A-B|A-C", "weights"),
        ("5 7 10\n2 5 30\n9 2 4\n", "", "5-7|2-5|9-2", "weights"),
        ("4\n1\n0 1\n", "", "0-1", ""),
        ("4\n2\n0 1\n1 2\n", "", "0-1|1-2", ""),
        ("3 2\n1 2\n2 3\n", "", "1-2|2-3", "`ParseOptions::notation` to `edges`"),
        ("3 2\n1 2\n2 3\n", "--as edges", "3-2|1-2|2-3", ""),
        ("A: B C\nB:\nC: A\n", "", "A>B|A>C|C>A", ""),
        ("A -> B, C\nB -> C\n", "", "A>B|A>C|B>C", ""),
        ("0 --> 1 3\n1 --> 0\n3 -->\n", "", "0>1|0>3|1>0", ""),
        (
            "Boston: New York\nNew York: Boston Troy\nTroy:\n",
            "",
            "Boston>New York|New York>Boston|New York>Troy",
            "",
        ),
        ("0 1 2\n1 0 2\n2 0 1\n", "--as adjacency", "0>1|0>2|1>0|1>2|2>0|2>1", ""),
        (",A,B,C\nA,0,1,\nB,inf,0,5\nC,1,0,0\n", "", "A>B|B>C|C>A", "weights"),
        ("0 1 0\n0 0 1\n1 0 0\n", "--as matrix", "0>1|1>2|2>0", ""),
        (
            "digraph G {\n // hi\n rankdir=LR; a -> {b c} -> \"d e\" [color=red]; /* x */ né -> a }",
            "",
            "a>b|a>c|b>d e|c>d e|né>a",
            "",
        ),
        ("graph { a -- b -- c [weight=2] }", "", "a-b|b-c", "weights"),
        ("g.addEdge(0, 1);\ng.AddEdge(0, 2); // two\nadd_edge(2, 3)\n", "", "0-1|0-2|2-3", ""),
    ]);
}

#[test]
fn literals_are_read_with_the_code_round_them() {
    let maze = "S.#|..G";
    assert_read(&[
        ("const char *maze[2] = {\n  \"S.#\", /* top */\n  \"..G\",\n};", "", maze, ""),
        ("char[][] grid = new char[][] {{'S','.','#'}, {'.','.','G'}};", "", maze, ""),
        ("int[,] a = new int[2, 3] { {0, 0, 1}, {0, 0, 0} };", "--wall 1", "S.#|...", ""),
        ("vector<string> m = {\"S.#\", \"..G\"};\nint dx[] = {1, -1, 0, 0};", "", maze, ""),
        ("small = ['S.', '.G']\nbig = [\n  'S.#',  # top\n  '..G',\n]\n", "--value big", maze, "`small = "),
        ("edges = [(0, 1), (1, 2)]", "", "0-1|1-2", ""),
        ("const myEdgeList = [[1,3],[0,2],[1,3],[0,2]];", "", "1-3|0-2|1-3|0-2", ""),
        ("vector<vector<int>> ADJ = {{1,3},{0,2},{1,3},{0,2}};", "", "0>1|0>3|1>0|1>2|2>1|2>3|3>0|3>2", ""),
        ("Maze = [[1,3],[0,2],[1,3],[0,2]]", "--wall 3", "S#|..|.#|..", ""),
        ("int[][] adj = { {1,2}, {2}, new int[0] };", "", "0>1|0>2|1>2", ""),
        ("graph = {}\ngraph['you'] = ['al', 'bo']\ngraph['al'] = []\n", "", "you>al|you>bo", ""),
        (
            "void f() {\n g.put(\"A\", Arrays.asList(\"B\"));\n g.put(\"B\", new ArrayList<>());\n}",
            "",
            "A>B",
            "",
        ),
        ("[[1,2],[0],[]]", "", "0>1|0>2|1>0", ""),
        ("graph = {'A': ['B', 'C'], 'B': {'A'}, 'C': set()}", "", "A>B|A>C|B>A", ""),
        ("const g = { a: ['b'], b: [], };", "", "a>b", ""),
        ("{\"a\": {\"b\": 4, \"c\": 1}, \"b\": {}}", "", "a>b|a>c", "weights"),
        ("g = {0: [(1, 9), (2, 7)], 1: [], 2: []}", "", "0>1|0>2", "weights"),
    ]);
}

#[test]
fn what_is_faulty_is_refused_with_its_place() {
    assert_refused(&[
        ("", &["empty", "--example"]),
        ("S.#.\n..#\n...G\n", &["line 2, column 1", "| ..#", "3 cells", "equally long"]),
        ("S.#.\n.?#.\n...G\n", &["line 2, column 2", "`?`"]),
        ("type octile\nheight 3\nwidth 2\nmap\n..\n..\n", &["height of 3", "2 rows"]),
        ("maze = [\n 'S.#',\n '..G',\n", &["line 1", "no partner"]),
        (",A,B\nA,0,1\nB,1,0\nC,0,1\n", &["a row for each"]),
        ("digraph { a -> b", &["cut short"]),
        ("S.#\n..G\n\nS..\n#.G\n", &["line 4", "several problems"]),
        ("Maze one\nS.#\n..G\nMaze two\nS...\n#..G\n", &["line 5", "several problems"]),
        ("2\n2 3\n..#\n...\n2 2\n..\n#.\n", &["line 5", "several problems"]),
    ]);
}

#[test]
fn an_offered_remedy_works_and_says_what_it_gives() {
    assert_offers(&[
        ("S.#.\n..%.\n...G\n", &["--wall '#'", "--wall '%'", "--wall '#' --wall '%'"][..]),
        ("S.#.\n.?#.\n...G\n", &["--wall '#'", "--wall '#' --wall '?'"]),
        ("WWWW\nWSGW\nWWWW\n", &["--wall W", "--wall none"]),
        ("0010\n0110\n0000\n", &["--wall 0 --start 0,2", "--wall 1", "--wall none"]),
        (
            "0 1 0 0\n1 0 1 0\n0 1 0 1\n0 0 1 0\n",
            &["--wall 0 --restart", "--wall 1", "--wall 1 --restart", "--wall none", "--as matrix"],
        ),
        (
            "0 1 2\n1 1 0\n",
            &[
                "--wall 0 --start-symbol 2",
                "--wall 0 --goal-symbol 2 --start 0,1",
                "--wall 1 --start-symbol 2",
                "--wall 1 --goal-symbol 2",
                "--wall none --start-symbol 2",
                "--wall none --goal-symbol 2",
                "--as edges",
            ],
        ),
        ("0 -> 1 -> 2\n1 -> 0\n", &["--as edges", "--as adjacency"]),
        ("A B C\nB D\nC D\n", &["--as adjacency"]),
        ("A B\nC\nA D\n", &[]),
        ("[[0,0,1],[1,0,0]]", &["--wall 0 --restart", "--wall 1", "--wall none"]),
        ("words = ['cat', 'cot', 'dog']", &["--as words"]),
    ]);
    assert_refused(&[
        (
            "1 4 7\n2 5 3\n3 9 1\n",
            &["`--as edges`: 6 vertices, 3 edges", "`--as adjacency`: 7 vertices, 6 one-way edges"],
        ),
        (
            "[[1,3],[0,2],[1,3],[0,2]]",
            &["`--as edges`: 4 vertices, 4 edges", "`--as adjacency`: 4 vertices, 8 one-way"],
        ),
        ("0010\n0110\n", &["`--wall 1`: a 2 x 4 grid with 3 walls", "5 walls, from its first open cell"]),
        ("cat\ncot\ndog\ncog\n", &["`--as words`: 4 vertices, 3 edges"]),
    ]);
}

#[test]
fn the_command_line_doubts_a_default_start_and_refuses_a_wrong_one() {
    pipe("solve --base 0", "4\n2\n1 2\n2 3\n").says(0, &["begins at 0, which has no neighbours"]);
    pipe("solve", "edges = [[0,1],[1,2]]\nbfs(edges, 2)").says(0, &["that the text names is not read"]);
    for (text, options, phrases) in [
        (MAZE, "--start 0,2", &["(0,2) is a wall", "--start"][..]),
        (MAZE, "--goal 3,0", &["outside the grid", "(0,0) to (2,3)"]),
        (MAZE, "--start-symbol Z", &["no cell holds `Z`"]),
        ("Boston Troy\n", "--start Bostn", &["nearest name is `Boston`"]),
    ] {
        pipe(&format!("solve {options}"), text).says(2, phrases);
    }
    pipe("solve", b"caf\xe9 bar\n").says(2, &["UTF-8"]);
}

#[test]
fn counts_declare_their_vertices() {
    assert_eq!(pipe("export", "4\n2\n0 1\n1 2\n").json()["space"]["vertices"], json!(["0", "1", "2", "3"]));
    assert_eq!(pipe("export", "4 2\n4 2\n2 3\n").json()["starts"], json!(["1"]));
}

#[test]
fn a_file_saved_differently_gives_the_same_events() {
    for clean in [
        MAZE,
        "S,,#\n,,G\n",
        "A B\nB C\nC A\n",
        "A: B C\nB: C\nC:\n",
        "graph {\n a -- b\n}\n",
        "g = {\n 0: [1],\n 1: [0],\n}\n",
        "00 01 -1\n10 11 12\n",
        "+--+--+\n|S    |\n+--+  +\n|G    |\n+--+--+\n",
        " - - \n|S  |\n -   \n|G  |\n - - \n",
        "flowchart LR\n  A --> B\n  B --> C\n",
        "c three\np edge 3 2\ne 1 2\ne 2 3\n",
        "%%MatrixMarket matrix coordinate pattern general\n3 3 2\n1 2\n2 3\n",
        "| Node | Neighbours |\n|---|---|\n| A | B, C |\n| B | C |\n",
    ] {
        let expected = pipe("export", clean).ok();
        let resaved = [
            clean.replace('\n', "\r\n"),
            format!("\u{feff}{clean}"),
            clean.trim_end().to_owned(),
            format!("\n\n{}", clean.replace('\n', "\n\n")),
            clean.replace('\n', "  \n"),
            textwrap::indent(clean, "    "),
            format!("```text\n{clean}```\n"),
            format!("// from the lecture\n# week three\n{clean}"),
        ];
        for saved in resaved.map(String::into_bytes).into_iter().chain([utf16(clean)]) {
            let ran = pipe("export", &saved);
            assert_eq!((&ran.out, ran.err.as_str()), (&expected, ""), "{}", String::from_utf8_lossy(&saved));
        }
        assert_eq!(pipe("export", format!("Homework one\n\n{clean}")).ok(), expected, "{clean}");
    }
    assert_read(&[
        ("My first maze\nS.#\n..G\n", "", "S.#|..G", "title"),
        ("Road map\n\nA B\nB C\n", "", "A-B|B-C", "title"),
        ("A B\n\nB C\nC D\n", "", "A-B|B-C|C-D", ""),
        ("# . S\n# . G\n", "", "#.S|#.G", ""),
    ]);
}

#[test]
fn the_library_reads_text_with_options_and_notes() {
    let mut options = ParseOptions::default();
    assert_eq!(Input::parse("S.\n.\n.G", &options).unwrap_err().line(), Some(2));
    options.walls = vec!["1".to_owned()];
    let input = Input::parse("Week one\n010\n00G", &options).unwrap();
    assert_eq!(
        (input.space.vertex_count(), input.goals[0].as_cell(), input.notes.len()),
        (6, Some((1, 2)), 1)
    );
}

#[test]
fn blanks_round_a_sheet_whose_floor_is_dots_are_no_cells() {
    let space =
        |text: &str| bfs_trace::Input::parse(text, &bfs_trace::ParseOptions::default()).unwrap().space;
    for text in ["S,.,#,\n.,.,G,\n", "Week three,,\n,,\nS,.,#\n.,.,G\n", "S;.;#\n.;.;G\n;;\n;;\n"] {
        assert_eq!(space(text), space("S.#\n..G"), "{text}");
    }
}
