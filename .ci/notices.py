#!/usr/bin/env python3
"""Writes the notices that our dependencies' licences ask for, from the files that those dependencies ship.

Run it after a change of dependencies. With --check, it writes nothing, and fails if a file is out of date.
"""

import argparse
import html
import json
import re
import subprocess
import sys
import textwrap
from collections import defaultdict
from pathlib import Path
from typing import Any, NamedTuple

PROJECT = Path(__file__).resolve().parent.parent
# Every system that the workflow builds a wheel for.
WHEELS = [
    "x86_64-unknown-linux-gnu",
    "aarch64-unknown-linux-gnu",
    "x86_64-apple-darwin",
    "aarch64-apple-darwin",
    "x86_64-pc-windows-msvc",
]
# Each file of notices, and the options of the builds that carry it.
BUILDS = {
    "src/cli/third-party-notices.txt": [f"--target={target}" for target in WHEELS],
    "web/notices.txt": ["--target=wasm32-unknown-unknown", "--no-default-features"],
}
# These ask for nothing but a notice. Any other needs a person to read it first.
PERMISSIVE = {"MIT", "Apache-2.0", "BSD-2-Clause", "BSD-3-Clause", "Unicode-3.0", "Zlib"}
NOTICE_FILE = re.compile(r"(licen[cs]e|copying|copyright|notice)(?!.*\.(rs|py)$)", re.IGNORECASE)
# Of "MIT OR Apache-2.0" and the like we take MIT, so the files of the other choices are left out.
OTHER_CHOICE = re.compile(r"licen[cs]e[-_](apache|zlib|0?bsd)", re.IGNORECASE)
UNBUILT_FOLDERS = {"tests", "benches", "examples"}
WIDTH = 80
HEAD = """\
Third-party notices

bfs-trace is built with the libraries, fonts and data that are named below, and
these are their licences. None of them is a licence of bfs-trace itself. Where a
library offers a choice that includes MIT, it is used under MIT.
"""


class Notice(NamedTuple):
    subject: str
    text: str


def output(*command: str) -> str:
    return subprocess.run(command, cwd=PROJECT, check=True, stdout=subprocess.PIPE, encoding="utf-8").stdout


def terms(licence: str) -> list[set[str]]:
    """`(MIT OR Apache-2.0) AND Zlib` has two terms to meet, and the first offers a choice."""
    return [set(re.split(r" OR | ?/ ?", term.strip("()"))) for term in licence.split(" AND ")]


def applicable(files: dict[str, str], licence: str) -> dict[str, str]:
    """A package's own files of notices, without those of the licences that we do not choose."""
    if all("MIT" in choices or choices == {"Unicode-3.0"} for choices in terms(licence)):
        return {name: text for name, text in files.items() if not OTHER_CHOICE.match(name)}
    return files


def linked_crates(options: list[str]) -> list[dict[str, Any]]:
    """The crates whose code is in a build. Macros and build scripts only run while it is compiled."""
    tree = output("cargo", "tree", "--locked", "--edges=normal,no-proc-macro", "--prefix=none", *options)
    linked = set(re.findall(r"^(\S+) v(\S+)", tree, re.MULTILINE))
    packages = json.loads(output("cargo", "metadata", "--locked", "--format-version=1"))["packages"]
    return [crate for crate in packages if crate["source"] and (crate["name"], crate["version"]) in linked]


def crate_notices(crate: dict[str, Any], rust_docs: Path) -> list[Notice]:
    """Inner folders are searched too, since a font or a piece of C has a licence of its own there."""
    name, licence, folder = crate["name"], crate["license"] or "none", Path(crate["manifest_path"]).parent
    if not all(choices & PERMISSIVE for choices in terms(licence)):
        sys.exit(f"{name} has a licence that is not known to be permissive: {licence}")
    paths = [path.relative_to(folder) for path in folder.rglob("*") if path.is_file()]
    files = {
        path.as_posix(): (folder / path).read_text(encoding="utf-8")
        for path in paths
        if NOTICE_FILE.match(path.name) and path.parts[0] not in UNBUILT_FOLDERS
    }
    files = applicable(files, licence)
    notices = [Notice(f"{name} ({file})" if "/" in file else name, text) for file, text in files.items()]
    if all("/" in file for file in files):
        notices.append(Notice(name, standard_mit(crate, rust_docs)))
    return notices


def standard_mit(crate: dict[str, Any], rust_docs: Path) -> str:
    """For a crate that names its licence and its authors, but ships no text."""
    if not all("MIT" in choices for choices in terms(crate["license"])):
        sys.exit(f"{crate['name']} ships no text of its licence, {crate['license']}")
    authors = [re.sub(r" <.*>", "", author) for author in crate["authors"]]
    holders = " and ".join(filter(None, [", ".join(authors), f"the contributors to {crate['repository']}"]))
    return standard_text("MIT", rust_docs).replace("<year> <copyright holders>", holders)


def standard_text(licence: str, rust_docs: Path) -> str:
    lines = (rust_docs / "licenses" / f"{licence}.txt").read_text(encoding="utf-8").splitlines()
    return "\n".join(textwrap.fill(line, WIDTH, break_on_hyphens=False) for line in lines)


def standard_library_notices(rust_docs: Path) -> list[Notice]:
    """Rust's own list, which names the holders of its source and quotes the licences of its crates."""
    page = (rust_docs / "COPYRIGHT-library.html").read_text(encoding="utf-8")
    own, *crates = page.split("<h3>")
    facts = re.findall(r"<b>(File/Directory:|License:|Copyright:)</b> (?:<code>)?([^<]*)", own)
    if not facts or not crates:
        sys.exit("Rust's COPYRIGHT-library.html has changed its form")
    holders = "\n".join(f"{label} {html.unescape(value)}" for label, value in facts)
    holders = holders.replace("\nFile", "\n\nFile")
    licences = [licence for label, licence in facts if label == "License:"]
    chosen = {"MIT" if "MIT" in choices else min(choices) for named in licences for choices in terms(named)}
    texts = [standard_text(licence, rust_docs) for licence in sorted(chosen)]
    notices = [Notice("Rust's standard library", "\n\n".join([holders, *texts]))]
    for section in crates:
        [(name, licence)] = re.findall(r"^\W*(\S+?)-\d+\..*?<b>License:</b> ([^<]*)", section, re.DOTALL)
        quoted = re.findall(r"<summary><code>([^<]*)</code></summary>\s*<pre>(.*?)</pre>", section, re.DOTALL)
        files = {file: html.unescape(text) for file, text in quoted if NOTICE_FILE.match(file)}
        notices += [Notice(f"{name} (in Rust)", text) for text in applicable(files, licence).values()]
    return notices


def document(notices: list[Notice]) -> str:
    """Each text stands once, under the names of all that share it."""
    sharing = defaultdict(list)
    for notice in sorted(notices):
        sharing[" ".join(notice.text.split())].append(notice)
    sections = [HEAD]
    for group in sharing.values():
        subjects = ", ".join(sorted({notice.subject for notice in group}))
        heading = textwrap.fill(subjects, WIDTH, break_on_hyphens=False, break_long_words=False)
        text = "\n".join(line.rstrip() for line in group[0].text.splitlines()).strip("\n")
        sections.append(f"{'=' * WIDTH}\n{heading}\n{'-' * WIDTH}\n\n{text}\n")
    return "\n".join(sections)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--check", action="store_true")
    only_checks = parser.parse_args().check
    rust_docs = Path(output("rustc", "--print", "sysroot").strip()) / "share/doc/rust"
    for file, options in BUILDS.items():
        notices = [notice for crate in linked_crates(options) for notice in crate_notices(crate, rust_docs)]
        fresh = document(notices + standard_library_notices(rust_docs)).encode()
        if not only_checks:
            (PROJECT / file).write_bytes(fresh)
        elif (PROJECT / file).read_bytes() != fresh:
            sys.exit(f"{file} is out of date: run .ci/notices.py")


if __name__ == "__main__":
    main()
