//! Cuts a JSON stream into values, so that a trace is read an event at a time however it is laid out.

use std::io::BufRead;

use serde::de::DeserializeOwned;

use crate::support::wording::{aside, command, words};
use crate::support::{Error, Result, limits};

/// Where an item stands in an array or an object. A comma comes before all but the first.
#[derive(Clone, Copy, PartialEq)]
pub(super) enum Place {
    First,
    Later,
}

pub(super) struct Scanner<'r> {
    reader: Box<dyn BufRead + 'r>,
    line: usize,
    /// The latest value, and the line on which it began.
    value: Vec<u8>,
    value_line: usize,
}

impl<'r> Scanner<'r> {
    pub fn new(reader: impl BufRead + 'r) -> Self {
        Self { reader: Box::new(reader), line: 1, value: Vec::new(), value_line: 1 }
    }

    /// A scanner over the next value alone, to be read later.
    pub fn set_aside(&mut self) -> Result<Self> {
        self.cut_value()?;
        Ok(Self { line: self.value_line, ..Self::new(std::io::Cursor::new(std::mem::take(&mut self.value))) })
    }

    pub fn value_line(&self) -> usize {
        self.value_line
    }

    /// The next byte that is not white space.
    pub fn peek(&mut self) -> Result<Option<u8>> {
        let mut blanks = 0;
        loop {
            match self.reader.fill_buf()?.first().copied() {
                Some(byte) if byte.is_ascii_whitespace() => self.line += usize::from(byte == b'\n'),
                other => return Ok(other),
            }
            self.reader.consume(1);
            blanks += 1;
            limits::TEXT_BYTES.check(blanks)?;
        }
    }

    pub fn eat(&mut self, wanted: u8) -> Result<bool> {
        let found = self.peek()? == Some(wanted);
        self.reader.consume(usize::from(found));
        Ok(found)
    }

    pub fn expect(&mut self, wanted: u8) -> Result<()> {
        if self.eat(wanted)? { Ok(()) } else { Err(self.unexpected(&format!("`{}`", wanted as char))) }
    }

    pub fn unexpected(&mut self, wanted: &str) -> Error {
        match self.peek() {
            Ok(Some(found)) => Error::new(format!("expected {wanted}, but found `{}`", found.escape_ascii()))
                .help("mend the JSON here, or export the trace again")
                .on_line(self.line),
            Ok(None) => self.cut_short(),
            Err(error) => error,
        }
    }

    pub fn require_end(&mut self) -> Result<()> {
        if self.peek()?.is_none() { Ok(()) } else { Err(self.unexpected("the end of the trace")) }
    }

    fn cut_short(&self) -> Error {
        Error::new("the trace is cut short")
            .help("export it again, and copy the whole file")
            .on_line(self.line)
    }

    /// Moves past a comma or the closing bracket. Returns whether another item follows.
    pub fn has_more(&mut self, close: u8, place: Place) -> Result<bool> {
        if self.eat(close)? {
            return Ok(false);
        }
        if place == Place::Later {
            self.expect(b',')?;
        }
        Ok(true)
    }

    pub fn value<T: DeserializeOwned>(&mut self) -> Result<T> {
        self.cut_value()?;
        let value = parse_json(&self.value, self.value_line, |json| T::deserialize(json));
        self.value.clear();
        self.value.shrink_to(1 << 16);
        value
    }

    fn cut_value(&mut self) -> Result<()> {
        if matches!(self.peek()?, None | Some(b',' | b':' | b'}' | b']')) {
            return Err(self.unexpected("a value"));
        }
        self.value_line = self.line;
        let (mut depth, mut in_string, mut escaped) = (0, false, false);
        loop {
            let chunk = self.reader.fill_buf()?;
            if chunk.is_empty() {
                return Err(self.cut_short());
            }
            let mut end = None;
            for (index, &byte) in chunk.iter().enumerate() {
                match (in_string, byte) {
                    (true, _) if escaped => escaped = false,
                    (true, b'\\') => escaped = true,
                    (_, b'"') => in_string = !in_string,
                    // A string cannot hold a line break: stop here, and let the parser say so.
                    (true, b'\n') => end = Some(index + 1),
                    (true, _) => {}
                    (false, b',' | b'}' | b']' | b'\n') if depth == 0 => end = Some(index),
                    (false, b'\n') => self.line += 1,
                    (false, b'{' | b'[') => {
                        depth += 1;
                        limits::NESTING.check(depth).map_err(|error| error.on_line(self.line))?;
                    }
                    (false, b'}' | b']') => depth -= 1,
                    (false, _) => {}
                }
                if depth == 0 && !in_string && matches!(byte, b'"' | b'}' | b']') {
                    end = end.or(Some(index + 1));
                }
                if end.is_some() {
                    break;
                }
            }
            let taken = end.unwrap_or(chunk.len());
            self.value
                .try_reserve(taken)
                .map_err(|_| Error::new("a value in the trace is too large for memory"))?;
            self.value.extend_from_slice(&chunk[..taken]);
            self.reader.consume(taken);
            if end.is_some() {
                return Ok(());
            }
        }
    }
}

/// Parses JSON that begins on `first_line` of its file, and places any error there.
pub(crate) fn parse_json<T>(
    json: &[u8],
    first_line: usize,
    parse: impl FnOnce(&mut serde_json::Deserializer<serde_json::de::StrRead<'_>>) -> serde_json::Result<T>,
) -> Result<T> {
    let json =
        std::str::from_utf8(json).map_err(|_| crate::support::decode::not_unicode().on_line(first_line))?;
    let mut deserializer = serde_json::Deserializer::from_str(json);
    parse(&mut deserializer).and_then(|value| deserializer.end().map(|()| value)).map_err(|cause| {
        let message = cause.to_string();
        let message = message.rsplit_once(" at line ").map_or(message.as_str(), |(what, _)| what);
        Error::new(crate::support::text::shortened(message, 400))
            .help(words![
                "mend the JSON here",
                aside(words![
                    "; ",
                    command("schema"),
                    " and ",
                    command("schema fixture"),
                    " show the formats"
                ])
            ])
            .on_line(first_line + cause.line().saturating_sub(1))
    })
}
