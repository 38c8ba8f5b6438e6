// A running copy, for tests: `change-options.ts FOLDER NAME COUNT` says "ready", waits for a line,
// and then makes that many changes to the options, one at a time.
import { once } from 'node:events';
import { withChange } from '../../shared/options';
import { OptionsFile } from '../host/options-file';

const [folder, name, count] = process.argv.slice(2);
const file = new OptionsFile(folder);
console.log('ready');
await once(process.stdin, 'data');
await file.load();
for (let at = 0; at < Number(count); at++) await file.update((old) => withChange(old, { settings: { [`${name}${at}`]: {} } }));
