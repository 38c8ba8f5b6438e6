// The desktop packages for this system, in release/. Arguments go to electron-builder: npm run dist -- --linux deb
import { bundleAll } from './bundle';
import { runTool } from './tools';

await bundleAll();
process.exitCode = runTool('electron-builder', 'electron-builder', '--publish', 'never', ...process.argv.slice(2)) ? 0 : 1;
