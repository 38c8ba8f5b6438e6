// Makes the sample models in resources/samples.
import { writeFileSync } from 'node:fs';
import { encode } from 'fast-png';
import { planExport } from '../shared/export/export-model';
import { duckModel } from './samples/duck';
import { duckTexture } from './samples/duck-texture';
import { windmillModel } from './samples/windmill';

const FOLDER = 'resources/samples';

writeFileSync(`${FOLDER}/duck.png`, encode({ ...duckTexture(), channels: 3 }, { zlib: { level: 9 } }));
writeFileSync(`${FOLDER}/duck.x`, await (await planExport(duckModel('duck.png'), { format: 'x', target: 'd3dx' })).write());
writeFileSync(`${FOLDER}/windmill.ase`, await (await planExport(windmillModel(), { format: 'ase' })).write());
