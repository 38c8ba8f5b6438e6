import { type Accessor, type Document, GLB_BUFFER, type GLTF, type JSONDocument, Logger, WebIO } from '@gltf-transform/core';
import { KHRMeshQuantization, KHRTextureTransform } from '@gltf-transform/extensions';
import { t } from '../../language/translate';
import { listed, ModelError, messageOf } from '../errors';
import type { ReadOptions } from '../reading';

export const READ_EXTENSIONS: readonly string[] = [KHRMeshQuantization.EXTENSION_NAME, KHRTextureTransform.EXTENSION_NAME];
/** Those without which there is no geometry to read. */
const COMPRESSION = /_(draco_mesh|meshopt)_compression$/;
const GLB_HEADER_BYTES = 20;

/** Parses a `.glb` or `.gltf`, having checked what the library would take on trust. */
export async function openGltf(bytes: Uint8Array, options: ReadOptions): Promise<{ gltf: Document; json: GLTF.IGLTF }> {
  try {
    const io = new WebIO()
      .setLogger(new Logger(Logger.Verbosity.SILENT))
      .setStrictResources(false)
      .registerExtensions([KHRMeshQuantization, KHRTextureTransform]);
    const { json, resources } = split(bytes);
    const compression = json.extensionsRequired?.filter((name) => COMPRESSION.test(name)) ?? [];
    if (compression.length)
      throw new ModelError(
        t('it is compressed with {{names}}. Export it again without compression.', { names: listed(compression) }),
      );
    json.extensionsRequired = undefined;
    let size = bytes.length;
    for (const { uri } of json.buffers ?? []) {
      if (!uri || uri.startsWith('data:')) continue;
      const found = await options.readResource?.(decodeURIComponent(uri));
      if (!found) throw new ModelError(t('its data file "{{name}}" is not in its folder.', { name: decodeURIComponent(uri) }));
      resources[uri] = new Uint8Array(found);
      size += found.length;
    }
    const huge = json.accessors?.findIndex(({ count }) => !(count <= size)) ?? -1;
    if (huge >= 0) throw new ModelError(t('accessor {{index}}: its count is more than this file could hold.', { index: huge }));
    return { gltf: await io.readJSON({ json, resources }), json };
  } catch (error) {
    throw error instanceof ModelError
      ? error
      : new ModelError(t('this glTF file is damaged: {{reason}}', { reason: messageOf(error) }));
  }
}

/** The library's own splitter refuses a `.glb` whose images lie beside it, as many do. */
function split(bytes: Uint8Array): JSONDocument {
  const parse = (text: Uint8Array): GLTF.IGLTF => JSON.parse(new TextDecoder().decode(text));
  if (bytes[0] !== 0x67) return { json: parse(bytes), resources: {} };
  const view = new DataView(bytes.buffer, bytes.byteOffset, bytes.length);
  if (bytes.length < GLB_HEADER_BYTES || view.getUint32(8, true) > bytes.length)
    throw new ModelError(t('offset {{at}}: the file is cut short.', { at: bytes.length }));
  if (view.getUint32(4, true) !== 2) throw new ModelError(t('offset 4: only version 2 of glTF can be read.'));
  const jsonEnd = GLB_HEADER_BYTES + view.getUint32(12, true);
  return { json: parse(bytes.subarray(GLB_HEADER_BYTES, jsonEnd)), resources: { [GLB_BUFFER]: bytes.slice(jsonEnd + 8) } };
}

/** An accessor's numbers, with normalised integers brought to their real range. */
export function valuesOf(accessor: Accessor): Float64Array {
  const values = new Float64Array(accessor.getArray() ?? []);
  const most = 2 ** (accessor.getComponentSize() * 8 - Number(accessor.getComponentType() % 2 === 0)) - 1;
  const scale = accessor.getNormalized() ? most : 1;
  for (let at = 0; at < values.length; at++) values[at] = Number.isFinite(values[at]) ? values[at] / scale : 0;
  return values;
}
