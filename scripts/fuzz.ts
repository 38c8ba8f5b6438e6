// The mutation fuzzer at length: npm run fuzz -- [RUNS] [SEED] [MORE FILES TO DAMAGE...]
import { readFileSync } from 'node:fs';
import { fuzz } from '../shared/testing/fuzz';

const [runs = '100000', seed = String(Date.now() % 1e9), ...files] = process.argv.slice(2);
console.log(`${runs} runs from seed ${seed}`);
const { read, refused } = await fuzz(
  Number(runs),
  Number(seed),
  files.map((file) => readFileSync(file)),
);
console.log(`${read} read, ${refused} refused, and none crashed.`);
