import { bundleAll, bundleCli } from './bundle';

await (process.argv[2] === 'cli' ? bundleCli() : bundleAll());
