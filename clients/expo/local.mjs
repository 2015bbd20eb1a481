// Starts the checkout's server and Expo together. Only with --lan can another device reach them.

import { spawn } from "node:child_process";

const flags = process.argv.slice(2);
const lan = flags.includes("--lan");
const host = lan ? "0.0.0.0" : "127.0.0.1";

const server = spawn("uv", ["run", "shithead", "serve", "--host", host], {
  env: { SHITHEAD_CORS_ORIGINS: "http://localhost:8081", ...process.env },
  stdio: ["ignore", "inherit", "inherit"],
});
const start = ["node_modules/expo/bin/cli", "start", ...(lan ? flags : ["--localhost", ...flags])];
const expo = spawn(process.execPath, start, { stdio: "inherit" });

function stop() {
  for (const child of [server, expo]) child.kill();
}

for (const child of [server, expo]) {
  child.on("error", (error) => console.error(`Could not start ${child.spawnfile}: ${error.code}`));
  child.on("close", (status) => {
    process.exitCode ||= status ?? 0;
    stop();
  });
}
for (const signal of ["SIGINT", "SIGTERM"]) process.on(signal, stop);
