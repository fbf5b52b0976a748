//! `bfs-trace serve`: the page on loopback.

mod products;

use std::io::{self, IsTerminal, Read};
use std::net::{Ipv4Addr, TcpListener};

use clap::Args;
use oxhttp::Server;
use oxhttp::model::header::{CACHE_CONTROL, CONNECTION, CONTENT_TYPE, HOST, ORIGIN, X_CONTENT_TYPE_OPTIONS};
use oxhttp::model::{Body, HeaderValue, Method, Request, Response, StatusCode};

use super::output::{Destination, tell};
use super::progress;
use super::source::Source;
use crate::app::{self, Settings, Setup};
use crate::problem::Problem;
use crate::render::listing::Language;
use crate::render::picture::Scene;
use crate::support::{Error, Result, limits};
use crate::trace::write_json;
use products::{Product, Served};

/// A client that is still sending would miss its answer, so this much of a refused body is read and dropped.
const DISCARDED_BYTES: u64 = 64_000_000;
const MAP: &str = include_str!("map.txt");
const HTML: &str = "text/html; charset=utf-8";
const TEXT: &str = "text/plain; charset=utf-8";
const JSON: &str = "application/json";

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
    /// The language of the program [default: pseudocode on the page, c on other routes]
    #[arg(long, ignore_case = true)]
    lang: Option<Language>,
    #[command(flatten)]
    source: Source,
}

struct Site {
    front: Vec<u8>,
    served: Served,
}

impl Arguments {
    pub(super) fn run(self) -> Result<()> {
        let site = self.site()?;
        progress::stop();

        let cannot_listen = |cause: io::Error| {
            Error::new(format!("cannot listen on that port: {cause}"))
                .help("leave --port out, and a free one is chosen")
        };
        // The server does not tell which port it got for 0, so one is found first.
        let probe = TcpListener::bind((Ipv4Addr::LOCALHOST, self.port.unwrap_or(0)))
            .and_then(|probe| probe.local_addr());
        let address = probe.map_err(cannot_listen)?;
        // No time-out: the server would write its error into a browser's spare connection, to be read as the next answer.
        let server = Server::new(move |request| respond(&site, address.port(), request))
            .bind(address)
            .spawn()
            .map_err(cannot_listen)?;
        Destination::default().write(|out| Ok(writeln!(out, "http://{address}/")?))?;
        if io::stderr().is_terminal() {
            tell("Open that address in a browser. Ctrl-C ends the server.");
        }
        Ok(server.join()?)
    }

    fn site(&self) -> Result<Site> {
        let options = &self.source.setup;
        // An idle pipe must not keep a server from starting, so only `-` reads standard input.
        let (mut text, loaded) = match &self.source.input {
            Some(path) => options.load_with_text(path)?,
            None if options.needs_input() => (Some(MAP.to_owned()), options.load_text(MAP)?),
            None => (None, options.load(None)?),
        };
        let (original, coordinates) = (loaded.problem.clone(), loaded.coordinates);
        loaded.verify()?;
        let mut settings = options.settings();
        if original.as_watched().is_some() {
            (text, settings.search) = (Some(trace_text(&original)?), None);
        }
        // Each request carries the text, so a long one or a saved trace gives way to its problem alone.
        text.take_if(|text| text.len() >= limits::REQUEST_BYTES.most / 2);
        if text.is_none() && options.needs_input() {
            Scene::check_space(original.space(), &limits::PAGE_CELLS)?;
            (text, settings) =
                (Some(app::problem_text(&original)?), Settings::naming(original.space(), coordinates));
        }
        let mut front = Vec::new();
        app::write_front(&Setup::new(&settings, text, self.lang), "end", &mut front)?;
        Ok(Site { front, served: Served { original, coordinates, language: self.lang.unwrap_or_default() } })
    }
}

/// A program's trace cannot give way to its problem, since nobody could search that as the program did.
fn trace_text(problem: &Problem) -> Result<String> {
    let mut text = Vec::new();
    write_json(problem, problem.search(), &mut text)?;
    if text.len() >= limits::REQUEST_BYTES.most / 2 {
        return Err(Error::new(
            "this program's trace is too large for the server, to which each request carries it",
        )
        .help("`bfs-trace export FILE -o player.html` gives its player"));
    }
    Ok(String::from_utf8_lossy(&text).into_owned())
}

fn respond(site: &Site, port: u16, request: &mut Request<Body>) -> Response<Body> {
    let answered = answer(site, port, request);
    finish_reading(request);
    let (status, kind, body) = match answered {
        Ok(answer) => answer,
        Err((status, reason)) => (status, TEXT, reason.into_bytes()),
    };
    Response::builder()
        .status(status)
        .header(CONTENT_TYPE, kind)
        .header(X_CONTENT_TYPE_OPTIONS, "nosniff")
        .header(CACHE_CONTROL, "no-store")
        .header(CONNECTION, "close")
        .body(Body::from(body))
        .expect("the headers are fixed")
}

/// Left to itself, the server would read a refused body without bound, and answer a cut one with a 500.
fn finish_reading(request: &mut Request<Body>) {
    let rest = std::mem::take(request.body_mut());
    if rest.len().is_none_or(|declared| declared <= DISCARDED_BYTES) {
        io::copy(&mut rest.take(DISCARDED_BYTES), &mut io::sink()).ok();
    }
    request.headers_mut().insert(CONNECTION, HeaderValue::from_static("close"));
}

type Refusal = (StatusCode, String);

fn answer(
    site: &Site,
    port: u16,
    request: &mut Request<Body>,
) -> std::result::Result<(StatusCode, &'static str, Vec<u8>), Refusal> {
    let refusal = |status: StatusCode| move |error: Error| (status, error.in_one_line());
    if !is_ours(request, port) {
        return Err((StatusCode::FORBIDDEN, format!("this server answers only to 127.0.0.1:{port}")));
    }
    let product = match request.uri().path() {
        "/" if request.method() == Method::GET => return Ok((StatusCode::OK, HTML, site.front.clone())),
        "/" => return Err((StatusCode::METHOD_NOT_ALLOWED, "use GET".to_owned())),
        "/ask" => None,
        "/search" => Some((Product::Search, JSON)),
        "/maze" => Some((Product::Maze, TEXT)),
        "/trace" => Some((Product::Trace, JSON)),
        "/page" => Some((Product::Page, HTML)),
        _ => return Err((StatusCode::NOT_FOUND, "there is no such page".to_owned())),
    };
    if request.method() != Method::POST {
        return Err((StatusCode::METHOD_NOT_ALLOWED, "use POST".to_owned()));
    }
    let too_large = refusal(StatusCode::PAYLOAD_TOO_LARGE);
    limits::REQUEST_BYTES.check(request.body().len().unwrap_or(0) as usize).map_err(too_large)?;
    let mut body = Vec::new();
    let read = request.body_mut().take(limits::REQUEST_BYTES.most as u64 + 1).read_to_end(&mut body);
    read.map_err(Error::from).map_err(refusal(StatusCode::BAD_REQUEST))?;
    limits::REQUEST_BYTES.check(body.len()).map_err(too_large)?;
    let Some((product, kind)) = product else {
        return Ok(match app::answer(&body) {
            Ok(answer) => (StatusCode::OK, "application/octet-stream", answer),
            Err(refusal) => (StatusCode::BAD_REQUEST, JSON, refusal.into_bytes()),
        });
    };
    Ok((StatusCode::OK, kind, site.served.make(product, &body).map_err(refusal(StatusCode::BAD_REQUEST))?))
}

/// Another site can point its own name at loopback, or post from its own page, but cannot forge these headers.
fn is_ours(request: &Request<Body>, port: u16) -> bool {
    let is_here = |host: &str| {
        let (name, given) = host.split_once(':').unwrap_or((host, "80"));
        given == port.to_string()
            && ["127.0.0.1", "localhost"].iter().any(|ours| name.eq_ignore_ascii_case(ours))
    };
    let header = |name| request.headers().get(name).map(|value| value.to_str().unwrap_or_default());
    header(HOST).is_some_and(is_here)
        && header(ORIGIN).is_none_or(|origin| origin.strip_prefix("http://").is_some_and(is_here))
}
