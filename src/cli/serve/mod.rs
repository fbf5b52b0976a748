//! `bfs-trace serve`: the page on loopback.

mod http;
mod worker;

use std::io::{self, BufReader, IsTerminal, Read};
use std::net::{Ipv4Addr, Shutdown, TcpListener, TcpStream};
use std::thread;

use clap::Args;

use super::output::{Destination, tell};
use super::progress;
use super::source::Source;
use crate::app::{self, Settings, Setup};
use crate::render::listing::Language;
use crate::render::picture::Scene;
use crate::support::{Error, Result, limits};
use crate::trace::write_json;
use http::{Head, Response};
use worker::Reply;

/// A client that is still sending would miss its answer, so this much of a refused request is read and dropped.
const DISCARDED_BYTES: u64 = 64_000_000;
/// Each request carries the input's text. A longer text is replaced by the problem that was read from it, which is
/// quicker to read again.
const LONGEST_TEXT: usize = 1_000_000;
const MAP: &str = include_str!("map.txt");

/// Open the page in a browser: paste or draw a problem, watch its search, practise, and check a log
#[derive(Args)]
#[command(after_help = "\
With no input it opens a map of its own. It listens on 127.0.0.1 only; Ctrl-C ends it.

Examples:
  bfs-trace serve
  bfs-trace serve --example map --port 8080")]
pub(super) struct Arguments {
    /// The port to listen on [default: a free one]
    #[arg(long)]
    port: Option<u16>,
    /// The language of the program [default: pseudocode]
    #[arg(long, ignore_case = true)]
    lang: Option<Language>,
    /// Answer one request of the page, for the server
    #[arg(long, hide = true)]
    worker: bool,
    #[command(flatten)]
    source: Source,
}

impl Arguments {
    pub(super) fn run(self) -> Result<()> {
        if self.worker {
            return Ok(worker::work()?);
        }
        let mut front = Vec::new();
        app::write_front(&self.setup()?, "end", &mut front)?;
        progress::stop();

        let listener = TcpListener::bind((Ipv4Addr::LOCALHOST, self.port.unwrap_or(0))).map_err(|cause| {
            Error::new(format!("cannot listen on that port: {cause}"))
                .help("leave --port out, and a free one is chosen")
        })?;
        let address = listener.local_addr()?;
        Destination::default().write(|out| Ok(writeln!(out, "http://{address}/")?))?;
        if io::stderr().is_terminal() {
            tell("Open that address in a browser. Ctrl-C ends the server.");
        }
        let site = &Site { front, port: address.port() };
        thread::scope(|scope| {
            for client in listener.incoming().flatten() {
                scope.spawn(move || site.serve(&client));
            }
        });
        Ok(())
    }

    /// What the page opens with.
    fn setup(&self) -> Result<Setup> {
        let mut settings = self.source.settings.clone();
        // An idle pipe must not keep a server from starting, so only `-` reads standard input.
        let (text, loaded) = match &self.source.input {
            Some(path) => settings.load_with_text(path)?,
            None if settings.needs_input() => (Some(MAP.to_owned()), settings.load_text(MAP)?),
            None => (None, settings.load(None)?),
        };
        let (problem, coordinates) = (loaded.problem.clone(), loaded.coordinates);
        loaded.verify()?;
        let mut text = text.filter(|text| text.len() < LONGEST_TEXT);
        if problem.as_watched().is_some() {
            // A program's trace is sent whole, since no search of its problem would do what the program did.
            let mut trace = Vec::new();
            write_json(&problem, problem.search(), &mut trace)?;
            limits::TEXT_BYTES.check(trace.len())?;
            (text, settings.search) = (Some(String::from_utf8_lossy(&trace).into_owned()), None);
        } else if text.is_none() && settings.needs_input() {
            Scene::check_space(problem.space(), &limits::PAGE_CELLS)?;
            (text, settings) = (Some(app::problem_text(&problem, coordinates)?), Settings::default());
        }
        // Here dead ends are added to the input's own, and on the page they replace them.
        if let Some(puzzle) = problem.space().as_puzzle().filter(|_| settings.puzzle.is_none()) {
            settings.reading.walls =
                puzzle.dead_ends().iter().map(|&state| problem.space().name(state)).collect();
        }
        Ok(Setup::new(&settings, text, self.lang))
    }
}

struct Site {
    front: Vec<u8>,
    port: u16,
}

impl Site {
    /// A connection that fails concerns its own client alone.
    fn serve(&self, client: &TcpStream) {
        client.set_nodelay(true).ok();
        if let Some(response) = self.respond(client).unwrap_or_else(Some) {
            response.write(client).ok();
        }
        client.shutdown(Shutdown::Write).ok();
        worker::discard_until_closed(client.take(DISCARDED_BYTES));
    }

    /// `None` if the client has left.
    fn respond(&self, client: &TcpStream) -> std::result::Result<Option<Response>, Response> {
        let mut reader = BufReader::new(client);
        let Some(head) = Head::read(&mut reader)? else { return Ok(None) };
        if !is_ours(&head, self.port) {
            let reason = format!("this server answers only to 127.0.0.1:{}", self.port);
            return Err(Response::refusal(http::FORBIDDEN, &reason));
        }
        let (status, content_type, body) = match (head.method.as_str(), head.path.as_str()) {
            ("GET", "/") => (http::OK, "text/html; charset=utf-8", self.front.clone()),
            ("POST", "/ask") => match worker::ask(&head.read_body(&mut reader)?, client) {
                Ok(Reply::Answer(answer)) => (http::OK, "application/octet-stream", answer),
                Ok(Reply::Refusal(refusal)) => (http::BAD_REQUEST, "application/json", refusal),
                Ok(Reply::Abandoned) => return Ok(None),
                Err(cause) => {
                    let reason = format!("the work could not be finished: {cause}");
                    return Err(Response::refusal(http::INTERNAL_SERVER_ERROR, &reason));
                }
            },
            (_, "/") => return Err(Response::refusal(http::METHOD_NOT_ALLOWED, "use GET")),
            (_, "/ask") => return Err(Response::refusal(http::METHOD_NOT_ALLOWED, "use POST")),
            _ => return Err(Response::refusal(http::NOT_FOUND, "there is no such page")),
        };
        Ok(Some(Response { status, content_type, body }))
    }
}

/// Another site can point its own name at loopback, or post from its own page, but cannot forge these headers.
fn is_ours(head: &Head, port: u16) -> bool {
    let is_here = |host: &str| {
        let (name, given) = host.split_once(':').unwrap_or((host, "80"));
        given == port.to_string()
            && ["127.0.0.1", "localhost"].iter().any(|ours| name.eq_ignore_ascii_case(ours))
    };
    head.header("host").is_some_and(is_here)
        && head.header("origin").is_none_or(|origin| origin.strip_prefix("http://").is_some_and(is_here))
}
