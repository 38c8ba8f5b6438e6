import { expose, transfer } from 'comlink';
import { type Diagnosis, examine } from '../../shared/doctor/examine';
import { type Operation, operate } from '../../shared/edit/operations';
import { withoutShared } from '../../shared/edit/sharing';
import { type ExportFiles, exportModel, planExport } from '../../shared/export/export-model';
import type { ExportOptions } from '../../shared/export/options';
import { TARGETS } from '../../shared/export/targets';
import { readModel } from '../../shared/formats/read';
import type { ReadOptions, ReadResult } from '../../shared/formats/reading';
import { setLanguage } from '../../shared/language/languages';
import type { Id, Model, TextEncoding } from '../../shared/model/model';
import { type Surface, surfaceOf } from '../../shared/model/surface';
import { nonAsciiText } from '../../shared/model/text';
import { packWork, unpackWork, type Work } from '../../shared/recovery/recovery';
import type { FileRow } from './file-outline';
import { holdLifeLine } from './life-line';

/** For a file with only ASCII names: what the user's own Windows programs would expect of new ones. */
function localEncoding(): TextEncoding {
  const [language] = navigator.language.split('-');
  if (language === 'zh') return /-(TW|HK|Hant)/.test(navigator.language) ? 'big5' : 'gbk';
  return language === 'ja' ? 'shift_jis' : language === 'ko' ? 'cp949' : 'utf-8';
}

function buffersIn(value: unknown, found = new Set<ArrayBuffer>()): Set<ArrayBuffer> {
  if (ArrayBuffer.isView(value)) found.add(value.buffer as ArrayBuffer);
  else if (typeof value === 'object' && value) for (const child of Object.values(value)) buffersIn(child, found);
  return found;
}

const tasks = {
  setLanguage,

  /** Also works out each mesh's surface, to keep that off the interface's thread. */
  async read(
    bytes: Uint8Array,
    salvage: boolean,
    callbacks: Required<Pick<ReadOptions, 'onProgress' | 'readResource'>>,
  ): Promise<ReadResult & { surfaces: Surface[] }> {
    const { model, notices } = await readModel(bytes, {
      salvage,
      onProgress: (share) => void callbacks.onProgress(share),
      readResource: (path) => callbacks.readResource(path),
    });
    const isOpen = model.encoding === 'utf-8' && (model.format === 'gltf' || nonAsciiText(model).length === 0);
    const result = {
      model: isOpen ? { ...model, encoding: localEncoding() } : model,
      notices,
      surfaces: model.meshes.map(surfaceOf),
    };
    return transfer(result, [...buffersIn(result)]);
  },

  /** `surfaces` go by the changed meshes' places. */
  async operate(
    model: Model,
    ids: readonly Id[],
    operation: Operation,
    report: (share: number) => void,
  ): Promise<{ packed: unknown; notices: readonly string[]; surfaces: [number, Surface][] }> {
    const edited = await operate({ model, ids, onProgress: (share) => void (share > 0 && report(share)) }, operation);
    const old = new Set(model.meshes);
    const surfaces = [...edited.model.meshes.entries()]
      .filter(([, mesh]) => !old.has(mesh))
      .map(([at, mesh]): [number, Surface] => [at, surfaceOf(mesh)]);
    return { packed: withoutShared(edited.model, model), notices: edited.notices, surfaces };
  },

  examine(
    model: Model,
    target: ExportOptions['target'] | null,
    notices: readonly string[],
    missingTextures: readonly string[],
  ): Diagnosis {
    return examine({ model, target: target ? TARGETS[target] : undefined, notices, missingTextures });
  },

  packWork(work: Work): Uint8Array {
    const bytes = packWork(work);
    return transfer(bytes, [bytes.buffer]);
  },

  unpackWork,

  async fileOutline(model: Model): Promise<FileRow[]> {
    return (await import('./file-outline')).fileOutline(model);
  },

  async losses(model: Model, options: ExportOptions, files: ExportFiles): Promise<readonly string[]> {
    return (await planExport(model, options, (path) => files.loadTexture(path))).losses;
  },

  async write(model: Model, options: ExportOptions, files: ExportFiles): Promise<Uint8Array> {
    const { bytes } = await exportModel(model, options, {
      loadTexture: (path) => files.loadTexture(path),
      placeImage: (name, image) => files.placeImage(name, image),
    });
    return transfer(bytes, [bytes.buffer]);
  },
};

export type ModelTasks = typeof tasks;
expose(tasks);
holdLifeLine();
