//! `serve` over HTTP, on a server that each test starts on loopback, and the requests of the page in process.

pub mod page;
pub mod wording;

use std::io::{BufRead, BufReader, Read, Write};
use std::net::{Shutdown, TcpStream};
use std::process::{Child, Command, Stdio};

use serde_json::{Value, json};

use crate::support::{BINARY, Scratch, open_maze, run};

const ASK: &str = r#"{"setup":[["example","maze"]],"ask":{"download":"trace.json"}}"#;

pub struct Server {
    child: Child,
    pub host: String,
}

impl Server {
    pub fn start() -> Self {
        Self::serving("--example maze")
    }

    fn serving(options: &str) -> Self {
        let mut child = Command::new(BINARY)
            .arg("serve")
            .args(options.split(' '))
            .stdout(Stdio::piped())
            .spawn()
            .unwrap();
        let mut address = String::new();
        BufReader::new(child.stdout.take().unwrap()).read_line(&mut address).unwrap();
        let host = address.trim().trim_start_matches("http://").trim_end_matches('/').to_owned();
        assert!(host.starts_with("127.0.0.1:"), "{address}");
        Self { child, host }
    }

    /// The status and the body; 0 if the connection ends with no answer.
    pub fn send(&self, request: &[u8]) -> (u16, String) {
        let mut stream = TcpStream::connect(&self.host).unwrap();
        stream.write_all(request).unwrap();
        let mut response = Vec::new();
        stream.read_to_end(&mut response).ok();
        let response = String::from_utf8_lossy(&response);
        let status = response.split(' ').nth(1).map_or(0, |status| status.parse().unwrap());
        (status, response.split_once("\r\n\r\n").unwrap_or_default().1.to_owned())
    }

    /// All that comes back to a client that has closed its side of the connection.
    fn send_and_leave(&self, request: &[u8]) -> String {
        let mut stream = TcpStream::connect(&self.host).unwrap();
        stream.write_all(request).unwrap();
        stream.shutdown(Shutdown::Write).unwrap();
        std::io::read_to_string(stream).unwrap()
    }

    pub fn request(&self, line: &str, body: &[u8]) -> Vec<u8> {
        let head = format!(
            "{line} HTTP/1.1\r\nHost: {}\r\nConnection: close\r\nContent-Length: {}\r\n\r\n",
            self.host,
            body.len()
        );
        [head.as_bytes(), body].concat()
    }

    pub fn ask(&self, line: &str, body: &str) -> (u16, String) {
        self.send(&self.request(line, body.as_bytes()))
    }
}

impl Drop for Server {
    fn drop(&mut self) {
        self.child.kill().unwrap();
        self.child.wait().unwrap();
    }
}

#[test]
fn an_answer_is_what_the_command_line_gives() {
    let server = Server::start();
    assert_eq!(server.ask("POST /ask", ASK), (200, run("export --example maze").ok()));
    let (status, refusal) = server.ask("POST /ask", &ASK.replace("maze", "haze"));
    assert_eq!(status, 400);
    assert_eq!(refusal.parse::<Value>().unwrap()["message"], "There is no example named “haze”.");
}

#[test]
fn a_bad_request_gets_a_4xx_and_the_server_carries_on() {
    let server = Server::start();
    let changed = |old: &str, new: &str| {
        String::from_utf8(server.request("POST /ask", ASK.as_bytes())).unwrap().replacen(old, new, 1)
    };
    let with_header = |old: &str, new: &str| server.send(changed(old, new).as_bytes()).0;
    assert_eq!(with_header("127.0.0.1", "example.invalid"), 403);
    assert_eq!(with_header("Connection", "Origin: http://example.invalid\r\nConnection"), 403);
    assert_eq!(with_header("Length: ", "Length: 9000000"), 413);
    assert_eq!(with_header("Content-Length", "Content-Size"), 411);
    assert!(server.send_and_leave(changed("Length: ", "Length: 9").as_bytes()).starts_with("HTTP/1.1 400"));
    assert_eq!(server.ask("POST /elsewhere", &" ".repeat(9_000_000)).0, 404);
    for route in ["GET /Cargo.toml", "POST /search", "POST /maze", "POST /trace", "POST /page"] {
        assert_eq!(server.ask(route, "").0, 404);
    }
    assert_eq!(server.ask("GET /ask", "").0, 405);
    assert_eq!(server.ask("POST /ask", "{").0, 400);
    assert_eq!(server.send(b"nonsense\r\n\r\n").0, 400);
    assert_eq!(server.ask("GET /?from=a-link", "").0, 200);
}

/// The server says nothing, and hangs up, only once the work has ended. Work that ran on would end in a reply.
#[test]
fn the_work_ends_when_its_client_leaves() {
    let server = Server::start();
    let setup = json!([["text", open_maze(30, 30)], ["mistake", "never-mark"], ["max-events", "100000000"]]);
    let request = json!({"setup": setup, "ask": "table"}).to_string();
    assert_eq!(server.send_and_leave(&server.request("POST /ask", request.as_bytes())), "");
    assert_eq!(server.ask("POST /ask", ASK).0, 200);
}

/// The setup that a server's page opens with.
fn opening(server: &Server) -> Value {
    let (_, front) = server.ask("GET /", "");
    let data = &front[front.find(r#"{"setup":"#).unwrap()..];
    serde_json::Deserializer::from_str(data).into_iter::<Value>().next().unwrap().unwrap()["setup"].take()
}

#[test]
fn the_page_opens_with_the_options_of_the_command_line() {
    let scratch =
        Scratch::with(&[("grid", "Title\n2 0 1\n0 0 3\n"), ("graph", "digraph { a -> b; c -> a }")]);
    let (grid, graph) = (scratch.path("grid"), scratch.path("graph"));
    for options in [
        format!(
            "{} --skip 1 --as grid --wall 1 --start-symbol 2 --goal-symbol 3 --moves 8 --restart",
            grid.display()
        ),
        format!(
            "{} --undirected --start b --goal c --goal a --order reversed --mark dequeue",
            graph.display()
        ),
        "--example maze --base 1 --coords xy --start 2,1 --mistake stack --max-events 9".to_owned(),
        "--puzzle lock=2 --wall 01 --wall 10 --goal 11 --stop enqueue".to_owned(),
        "--example leetcode-752 --wall 1000 --max-events 500".to_owned(),
    ] {
        let table = page::ask(&opening(&Server::serving(&options)), json!({"download": "table.csv"}));
        assert_eq!(table.unwrap(), run(&format!("table {options} --format csv")).ok(), "{options}");
    }
}

#[test]
fn a_programs_trace_of_megabytes_is_opened() {
    let mut trace: Value = crate::dry_run::saved().parse().unwrap();
    let source = &mut trace["program"]["files"][0]["text"];
    *source = json!(format!("{}\n# {}\n", source.as_str().unwrap(), "\"".repeat(1_500_000)));
    let scratch = Scratch::with(&[("trace.json", &trace.to_string())]);
    let server = Server::serving(scratch.path("trace.json").to_str().unwrap());
    let request = json!({"setup": opening(&server), "ask": "description"}).to_string();
    assert!(request.len() > 5_000_000);
    let (status, description) = server.ask("POST /ask", &request);
    assert_eq!((status, &description.parse::<Value>().unwrap()["isFixed"]), (200, &json!(true)));
}

#[test]
#[cfg(target_os = "linux")]
fn a_search_of_190_by_190_takes_under_100_mb() {
    for ask in [json!("player"), json!({"download": "player.html"})] {
        let request = json!({"setup": [["text", open_maze(190, 190)]], "ask": ask}).to_string();
        let mut command = Command::new(BINARY);
        let mut worker =
            command.args(["serve", "--worker"]).stdin(Stdio::piped()).stdout(Stdio::piped()).spawn().unwrap();
        worker
            .stdin
            .as_ref()
            .unwrap()
            .write_all(&[&request.len().to_le_bytes(), request.as_bytes()].concat())
            .unwrap();
        // Its work is then done, and it waits to be rid of the rest of a long answer.
        worker.stdout.as_mut().unwrap().read_exact(&mut [0; 100_000]).unwrap();
        let status = std::fs::read_to_string(format!("/proc/{}/status", worker.id())).unwrap();
        worker.wait_with_output().unwrap();
        let kilobytes = |name: &str| -> usize {
            let figure = status.lines().find_map(|line| line.strip_prefix(name)).unwrap();
            figure.trim_end_matches("kB").trim().parse().unwrap()
        };
        // The pages of the program itself, which are many in a debug build, are no part of a request.
        assert!(kilobytes("VmHWM:") - kilobytes("RssFile:") < 100_000, "{status}");
    }
}
