import { codecFor } from '../formats/encoding';
import type { Model, TextEncoding } from '../model/model';
import { mapText } from '../model/text';

/** Reads the same bytes in another encoding. A name that the old one could not hold has no bytes, and stays. */
export async function rereadNames(model: Model, encoding: TextEncoding): Promise<Model> {
  const [from, to] = await Promise.all([codecFor(model.encoding), codecFor(encoding)]);
  return {
    ...(model.format === 'gltf' ? model : mapText(model, (text) => (from.holds(text) ? to.decode(from.encode(text)) : text))),
    encoding,
  };
}
