//! A request is answered in a second copy of this program, as the one-file page answers it in a worker.
//!
//! A thread cannot be ended from outside, but a process can, wherever its work has got to, and its memory comes back.
//! The worker reads the request's length and the request, and writes the reply and then `ANSWER` or `REFUSAL`.
//! It quits early if its standard input closes.

use std::io::{self, Read, Write};
use std::net::TcpStream;
use std::process::{Command, Output, Stdio};
use std::thread;

use crate::app;

const ANSWER: u8 = b'+';
const REFUSAL: u8 = b'-';
/// The worker's exit status when nobody waits for its reply.
const ABANDONED: i32 = 3;

pub(super) enum Reply {
    Answer(Vec<u8>),
    Refusal(Vec<u8>),
    /// The client left first.
    Abandoned,
}

/// The worker's side.
pub(super) fn work() -> io::Result<()> {
    let mut length = [0; size_of::<usize>()];
    io::stdin().read_exact(&mut length)?;
    let mut request = vec![0; usize::from_le_bytes(length)];
    io::stdin().read_exact(&mut request)?;
    thread::spawn(|| {
        discard_until_closed(io::stdin());
        std::process::exit(ABANDONED)
    });
    let (kind, reply) = match app::answer(&request) {
        Ok(answer) => (ANSWER, answer),
        Err(refusal) => (REFUSAL, refusal.into_bytes()),
    };
    let mut out = io::stdout().lock();
    out.write_all(&reply)?;
    out.write_all(&[kind])?;
    out.flush()
}

/// The server's side. It returns once the worker has ended, which it does early if the client leaves.
pub(super) fn ask(request: &[u8], client: &TcpStream) -> io::Result<Reply> {
    let client = client.try_clone()?;
    let mut command = Command::new(std::env::current_exe()?);
    command.args(["serve", "--worker"]).stdin(Stdio::piped()).stdout(Stdio::piped());
    let mut worker = command.spawn().map_err(|cause| {
        io::Error::other(format!("{cause}; if bfs-trace was installed anew, start the server again"))
    })?;
    let mut lifeline = worker.stdin.take().expect("it is piped");
    // If this fails, the worker has ended, and its status says more.
    lifeline.write_all(&request.len().to_le_bytes()).and_then(|()| lifeline.write_all(request)).ok();
    thread::spawn(move || {
        discard_until_closed(client);
        drop(lifeline);
    });
    let Output { status, stdout: mut reply, .. } = worker.wait_with_output()?;
    match (status.code(), reply.pop()) {
        (Some(0), Some(ANSWER)) => Ok(Reply::Answer(reply)),
        (Some(0), Some(REFUSAL)) => Ok(Reply::Refusal(reply)),
        (Some(ABANDONED), _) => Ok(Reply::Abandoned),
        _ => Err(io::Error::other(format!("it ended with {status}, perhaps for lack of memory"))),
    }
}

pub(super) fn discard_until_closed(mut stream: impl Read) {
    io::copy(&mut stream, &mut io::sink()).ok();
}
