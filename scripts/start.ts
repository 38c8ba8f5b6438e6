import { spawn } from 'node:child_process';
import { resolve } from 'node:path';
import { bundleApp } from './bundle';

const args = process.argv.slice(2);
await bundleApp();
// npm runs scripts in the project's folder, and file names are meant from where it was called.
const app = spawn(process.execPath, [resolve('dist/cli/ahiru.cjs'), ...args], { stdio: 'inherit', cwd: process.env.INIT_CWD });
for (const signal of ['SIGINT', 'SIGTERM'] as const) process.on(signal, () => app.kill(signal));
app.on('exit', (code) => process.exit(code ?? 0));
