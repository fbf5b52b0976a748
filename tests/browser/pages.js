// The two one-file pages, as `web/build` writes them.

import { execFileSync } from "node:child_process";
import { fileURLToPath } from "node:url";

export const smallPage = new URL("../../target/web/bfs-trace.html", import.meta.url);
export const pythonPage = new URL("../../target/web/bfs-trace-python.html", import.meta.url);

// PAGE_IS_BUILT saves the build, where another toolchain has made it.
if (!process.env.PAGE_IS_BUILT) execFileSync(fileURLToPath(new URL("../../web/build", import.meta.url)), { stdio: "inherit" });
