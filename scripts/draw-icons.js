// Draws the app and tray icons from logo.svg. Needs rsvg-convert; the results are committed.
import { execFileSync } from "node:child_process";
import { readFileSync } from "node:fs";

const FOLDER = "resources/icons";
const TRAY_SIZES = { "": 16, "@2x": 32 };

const logo = readFileSync(`${FOLDER}/logo.svg`, "utf8");
const mark = /<g id="mark"[^>]*>(.*?)<\/g>/s.exec(logo)[1];
const brand = /id="tile"[^>]*fill="([^"]+)"/.exec(logo)[1];

const svg = (viewBox, body) => `<svg xmlns="http://www.w3.org/2000/svg" viewBox="${viewBox}">${body}</svg>`;
const ALERT = `<path d="M32 14v22" stroke="currentColor" stroke-width="9" stroke-linecap="round"/>
  <circle cx="32" cy="50" r="5.5" fill="currentColor"/>`;
const DOT = `<circle cx="53" cy="11" r="11" fill="#f5b400" stroke="#000" stroke-opacity=".35"/>`;
const SLASH = `<path d="M10 54 54 10" stroke="currentColor" stroke-width="6" stroke-linecap="round"/>`;

// A tile of its own colour reads on any bar. Each state also differs in shape.
const tile = (fill, body) =>
  svg("0 0 64 64", `<rect width="64" height="64" rx="15" fill="${fill}"/><g color="#fff">${body}</g>`);
// macOS uses only a template's transparency.
const template = (body) => svg("6 6 52 52", `<g color="#000">${body}</g>`);
const dimmed = `<g opacity=".45">${mark}</g>`;

const TRAY = {
  on: tile(brand, mark),
  off: tile("#77736c", dimmed + SLASH),
  failed: tile("#c4162a", ALERT),
  news: tile(brand, `<g transform="translate(-1 11) scale(.82)">${mark}</g>${DOT}`),
  onTemplate: template(mark),
  offTemplate: template(dimmed + SLASH),
  newsTemplate: template(`<g transform="translate(-1 14) scale(.78)">${mark}</g><circle cx="48" cy="16" r="9"/>`),
  failedTemplate: template(`<g transform="translate(-9)">${dimmed}</g><g transform="translate(20)">${ALERT}</g>`),
};

function draw(name, size, input) {
  execFileSync("rsvg-convert", ["-w", `${size}`, "-h", `${size}`, "-o", `${FOLDER}/${name}.png`], { input });
}

// App icons leave a margin of about a tenth on each side.
draw("app", 1024, logo.replace(/viewBox="[^"]+"/, 'viewBox="-7.5 -7.5 79 79"'));
for (const [name, image] of Object.entries(TRAY)) {
  for (const [scale, size] of Object.entries(TRAY_SIZES)) draw(`tray-${name}${scale}`, size, image);
}
