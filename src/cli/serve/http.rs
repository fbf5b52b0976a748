//! As much of HTTP as the page needs: one request to a connection, with a body of a stated length.
//!
//! The server crates that need no async runtime hide the socket, and with it that a client has left.

use std::io::{self, BufRead, Read, Write};

use crate::support::limits;

/// A browser sends a dozen headers, and the cookies of whatever else has run on this address.
const MOST_HEADERS: usize = 100;
const MOST_HEAD_BYTES: u64 = 256_000;

pub(super) const OK: &str = "200 OK";
pub(super) const BAD_REQUEST: &str = "400 Bad Request";
pub(super) const FORBIDDEN: &str = "403 Forbidden";
pub(super) const NOT_FOUND: &str = "404 Not Found";
pub(super) const METHOD_NOT_ALLOWED: &str = "405 Method Not Allowed";
const LENGTH_REQUIRED: &str = "411 Length Required";
const CONTENT_TOO_LARGE: &str = "413 Content Too Large";
pub(super) const INTERNAL_SERVER_ERROR: &str = "500 Internal Server Error";

/// All of a request but its body.
pub(super) struct Head {
    pub method: String,
    /// Without its query.
    pub path: String,
    headers: Vec<(String, String)>,
}

pub(super) struct Response {
    pub status: &'static str,
    pub content_type: &'static str,
    pub body: Vec<u8>,
}

impl Head {
    /// `None` if nothing comes, as on a connection that a browser has opened in case it needs one.
    pub fn read(client: &mut impl BufRead) -> Result<Option<Self>, Response> {
        let (mut bytes, mut client) = (Vec::new(), client.take(MOST_HEAD_BYTES));
        while !bytes.ends_with(b"\n\r\n") && client.read_until(b'\n', &mut bytes).is_ok_and(|read| read > 0) {
        }
        if bytes.is_empty() {
            return Ok(None);
        }
        let mut headers = [httparse::EMPTY_HEADER; MOST_HEADERS];
        let mut request = httparse::Request::new(&mut headers);
        if !request.parse(&bytes).is_ok_and(|status| status.is_complete()) {
            return Err(Response::refusal(BAD_REQUEST, "this is no HTTP request"));
        }
        let pair = |header: &httparse::Header<'_>| {
            (header.name.to_lowercase(), String::from_utf8_lossy(header.value).into_owned())
        };
        Ok(Some(Self {
            method: request.method.unwrap_or_default().to_owned(),
            path: request.path.and_then(|path| path.split('?').next()).unwrap_or_default().to_owned(),
            headers: request.headers.iter().map(pair).collect(),
        }))
    }

    /// `name` is in lower case.
    pub fn header(&self, name: &str) -> Option<&str> {
        self.headers.iter().find(|header| header.0 == name).map(|header| header.1.as_str())
    }

    pub fn read_body(&self, client: &mut impl Read) -> Result<Vec<u8>, Response> {
        let length = self.header("content-length").and_then(|length| length.parse::<usize>().ok());
        let length =
            length.ok_or_else(|| Response::refusal(LENGTH_REQUIRED, "the body's length is not given"))?;
        limits::REQUEST_BYTES
            .check(length)
            .map_err(|error| Response::refusal(CONTENT_TOO_LARGE, &error.in_one_line()))?;
        let mut body = Vec::new();
        match client.take(length as u64).read_to_end(&mut body) {
            Ok(read) if read == length => Ok(body),
            _ => Err(Response::refusal(BAD_REQUEST, "the body is cut short")),
        }
    }
}

impl Response {
    pub fn refusal(status: &'static str, reason: &str) -> Self {
        Self { status, content_type: "text/plain; charset=utf-8", body: reason.into() }
    }

    pub fn write(&self, mut client: impl Write) -> io::Result<()> {
        let Self { status, content_type, body } = self;
        let head = format!(
            "HTTP/1.1 {status}\r\nContent-Type: {content_type}\r\nContent-Length: {}\r\n\
            X-Content-Type-Options: nosniff\r\nCache-Control: no-store\r\nConnection: close\r\n\r\n",
            body.len()
        );
        client.write_all(head.as_bytes())?;
        client.write_all(body)
    }
}
