// Stands in for Electron's program: `electron-stand-in.cjs [SWITCH...] APP [FILE...]` runs the app's built main
// script against an API that accepts every call, loads each file that the app names, and prints a report as JSON.
// With PACKAGED_RESOURCES set, it is a packaged app, and that is its resources folder.
const { readFileSync } = require('node:fs');
const Module = require('node:module');
const { join } = require('node:path');

const appPath = process.argv.slice(2).find((arg) => !arg.startsWith('-'));
const packagedResources = process.env.PACKAGED_RESOURCES;
const handlers = new Map();
let windowOptions;

/** Has the given fields, and beyond them any field, each of which can be called and has any field in turn. */
function anything(fields = {}) {
  return new Proxy(() => undefined, {
    get: (_, name) => (name in fields ? fields[name] : name === 'then' || typeof name === 'symbol' ? undefined : anything()),
    apply: () => anything(),
  });
}

const handling = anything({ handle: (name, handler) => handlers.set(name, handler) });

function BrowserWindow(options) {
  windowOptions = options;
  return anything({ webContents: anything({ ipc: handling }), loadURL: async (url) => void setImmediate(report, url) });
}

/** The page, and whatever it, its styles, its scripts and their workers name, now or lazily. */
async function crawl(start) {
  const urls = new Set([start]);
  const missing = [];
  for (const url of urls) {
    const response = await handlers.get('app')({ url });
    if (!response.ok) missing.push(url);
    // Every built file has a hash in its name.
    for (const [name] of (await response.text()).matchAll(/(?<=["'`(])[\w./-]+-[\w-]{8}\.[a-z]\w{1,4}(?=["'`)])/g))
      urls.add(new URL(`/assets/${name.split('/').pop()}`, start).href);
  }
  return { served: [...urls].filter((url) => !missing.includes(url)), missing };
}

async function report(url) {
  const call = [...handlers].find(([channel]) => channel.endsWith('call'))[1];
  const { value } = await call({ senderFrame: { origin: 'app://ahiru' } }, { method: 'startup', args: [] });
  const { files, samples } = value;
  for (const path of [windowOptions.webPreferences.preload, windowOptions.icon, ...samples, ...files]) readFileSync(path);
  process.stdout.write(`${JSON.stringify({ files, samples, ...(await crawl(url)) })}\n`, () => process.exit());
}

const app = anything({
  isPackaged: Boolean(packagedResources),
  getAppPath: () => appPath,
  getLocale: () => 'en-US',
  getPreferredSystemLanguages: () => ['en-US'],
  whenReady: async () => undefined,
});
const electron = anything({ app, BrowserWindow, protocol: handling });
const load = Module._load;
Module._load = (name, ...rest) => (name === 'electron' ? electron : load(name, ...rest));
process.resourcesPath = packagedResources;
require(join(appPath, require(join(appPath, 'package.json')).main));
