// A headless browser, from CHROMIUM or FIREFOX or the PATH. BROWSER=firefox chooses that one.
import { existsSync, mkdtempSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { delimiter, join } from "node:path";

import { type Browser, chromium, firefox } from "playwright-core";

export const isFirefox = process.env.BROWSER === "firefox";

/** Where Firefox saves files. */
export const downloads = mkdtempSync(join(tmpdir(), "retroproof-downloads-"));
process.on("exit", () => {
  rmSync(downloads, { recursive: true, force: true });
});

function pathOf(variable: string, ...names: string[]): string {
  const path =
    process.env[variable] ??
    (process.env.PATH ?? "")
      .split(delimiter)
      .flatMap((folder) => names.map((name) => join(folder, name)))
      .find((one) => existsSync(one));
  if (!path) throw new Error(`${names.join(" or ")} is not installed; set ${variable} to its path`);
  return path;
}

/** Neither can look up a host. */
export function startBrowser(): Promise<Browser> {
  if (isFirefox)
    return firefox.launch({
      // Firefox as it is shipped, by WebDriver BiDi.
      channel: "moz-firefox",
      executablePath: pathOf("FIREFOX", "firefox-esr", "firefox"),
      downloadsPath: downloads,
      firefoxUserPrefs: {
        "network.dns.disabled": true,
        "ui.prefersReducedMotion": 1,
        "dom.w3c_touch_events.enabled": 1,
        "dom.events.testing.asyncClipboard": true,
      },
    });
  const args = ["--disable-gpu", "--host-resolver-rules=MAP * ~NOTFOUND, EXCLUDE 127.0.0.1"];
  return chromium.launch({ executablePath: pathOf("CHROMIUM", "chromium"), args });
}
