//! `serve` over HTTP, on a server that each test starts on loopback.

use std::io::{BufRead, BufReader, Read, Write};
use std::net::{Shutdown, TcpStream};
use std::process::{Child, Command, Stdio};

use serde_json::{Value, json};

use crate::support::{BINARY, run};

pub const SETUP: &str = r#"{"rows":["..#.","..#.","...."],"starts":[[0,0]],"goals":[[2,3]],"moves":"4","stop":"never","mistake":"none"}"#;

pub struct Server {
    child: Child,
    pub host: String,
}

impl Server {
    pub fn start() -> Self {
        let mut child =
            Command::new(BINARY).args(["serve", "--example", "maze"]).stdout(Stdio::piped()).spawn().unwrap();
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
        stream.shutdown(Shutdown::Write).ok();
        let mut response = Vec::new();
        stream.read_to_end(&mut response).ok();
        let response = String::from_utf8_lossy(&response);
        let status = response.split(' ').nth(1).map_or(0, |status| status.parse().unwrap());
        (status, response.split_once("\r\n\r\n").unwrap_or_default().1.to_owned())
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
fn downloads_are_what_the_command_line_gives() {
    let server = Server::start();
    assert_eq!(server.ask("POST /trace", SETUP), (200, run("export --example maze").ok()));
    assert_eq!(server.ask("POST /page", SETUP), (200, run("export --example maze --format html").ok()));
    assert_eq!(server.ask("POST /maze", SETUP), (200, "S.#.\n..#.\n...G\n".to_owned()));
    let trace: Value =
        serde_json::from_str(&server.ask("POST /trace", &SETUP.replace("\"4\"", "\"8\"")).1).unwrap();
    assert_eq!(trace["result"]["moves"], json!(3));
}

#[test]
fn a_bad_request_gets_a_4xx_and_the_server_carries_on() {
    let server = Server::start();
    let with_header = |old: &str, new: &str| {
        let request = String::from_utf8(server.request("POST /search", SETUP.as_bytes())).unwrap();
        server.send(request.replacen(old, new, 1).as_bytes()).0
    };
    assert_eq!(with_header("127.0.0.1", "example.invalid"), 403);
    assert_eq!(with_header("Connection", "Origin: http://example.invalid\r\nConnection"), 403);
    assert_eq!(with_header("Length: ", "Length: 9000000"), 413);
    assert_eq!(with_header("Length: ", "Length: 9"), 400);
    assert_eq!(server.ask("POST /search", &" ".repeat(9_000_000)).0, 413);
    assert_eq!(server.ask("GET /Cargo.toml", "").0, 404);
    assert_eq!(server.ask("GET /search", "").0, 405);
    assert_eq!(server.ask("POST /search", "{").0, 400);
    assert_eq!(server.ask("POST /search", &SETUP.replace("[[0,0]]", "[[0,2]]")).0, 400);
    assert_eq!(server.send(b"nonsense\r\n\r\n").0, 400);
    assert_eq!(server.ask("GET /", "").0, 200);
}
