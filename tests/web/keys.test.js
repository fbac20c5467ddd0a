// Real keys from an X server, in browsers that nothing else is driving.

import assert from "node:assert/strict";
import { execFile, spawn } from "node:child_process";
import { once } from "node:events";
import { readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { test } from "node:test";
import { promisify } from "node:util";
import { APP, BASIC, QUIET, ROOT, eventually, onPath, scratch, serve } from "./support.js";

/** The test's own addition to the page, which tells the server what the screen shows. */
const SPY = `setInterval(() => fetch("screen", { method: "POST", body: document.querySelector("#screen").textContent }), 300);`;
const FIREFOX_SETTINGS = {
  "browser.aboutwelcome.enabled": false,
  "browser.shell.checkDefaultBrowser": false,
  "datareporting.policy.dataSubmissionEnabled": false,
  "termsofuse.bypassNotification": true,
  "browser.preonboarding.enabled": false,
  "network.captive-portal-service.enabled": false,
  "network.connectivity-service.enabled": false,
  "webgl.force-enabled": true,
};

const BROWSERS = {
  Chromium(profile, url) {
    const asRoot = process.getuid() === 0 ? ["--no-sandbox"] : [];
    return [onPath("chromium", "chromium-browser"), [...QUIET, ...asRoot, "--enable-unsafe-swiftshader", `--user-data-dir=${profile}`, url]];
  },
  Firefox(profile, url) {
    const lines = Object.entries(FIREFOX_SETTINGS).map(([name, value]) => `user_pref("${name}", ${value});\n`);
    writeFileSync(join(profile, "user.js"), lines.join(""));
    return [onPath("firefox-esr", "firefox"), ["--no-remote", "--profile", profile, url]];
  },
};

for (const [name, command] of Object.entries(BROWSERS)) {
  test(`typing, held keys, Control-C and both Apple keys work in ${name}`, async (t) => {
    const page = readFileSync(join(APP, "index.html"), "utf8").replace("</body>", '<script src="spy.js"></script></body>');
    const server = await serve(t, { "index.html": page, "spy.js": SPY, "basic.dsk": BASIC });
    const screen = () => server.requests.findLast((it) => it.method === "POST")?.body ?? "";
    const flags = "-displayfd 1 -noreset -nolisten tcp -screen 0 1100x800x24".split(" ");
    const display = spawn("Xvfb", flags, { stdio: ["ignore", "pipe", "ignore"] });
    const profile = scratch();
    const env = { ...process.env, HOME: profile, DISPLAY: `:${parseInt(await once(display.stdout, "data"))}`, WAYLAND_DISPLAY: "" };
    const browser = spawn(...command(profile, `${server.url}?disk=basic.dsk`), { env, stdio: "ignore", detached: true });
    t.after(() => (process.kill(-browser.pid, "SIGKILL"), display.kill()));
    const xdotool = (...words) => promisify(execFile)("xdotool", words, { env });

    await eventually(() => screen().includes("]"));
    await xdotool(..."search --sync --onlyvisible --name Winesap windowfocus mousemove 500 400 sleep 0.5 click 1 sleep 1".split(" "));
    await xdotool(join(ROOT, "tests/keys.xdotool"));
    await eventually(() => screen().includes("\n42")).catch(() => undefined);
    assert.match(screen(), /\nOPEN\s+CLOSED[^]*BREAK IN 5[^]*REMXXXXX[^]*\n42/);
  });
}
