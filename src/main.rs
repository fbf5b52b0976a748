//! The `bfs-trace` command.

fn main() -> std::process::ExitCode {
    bfs_trace::run_command_line()
}
