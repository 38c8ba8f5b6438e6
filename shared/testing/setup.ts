import fc from 'fast-check';

fc.configureGlobal({ seed: 2333, numRuns: 60 });
