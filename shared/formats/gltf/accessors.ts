import type { Accessor, Document, GLTF, TypedArray } from '@gltf-transform/core';

export type AddAccessor = (type: GLTF.AccessorType, array: Float32Array | Uint32Array | Uint16Array) => Accessor;

/** The buffer is made on first use, since glTF allows no empty one. */
export function accessorWriter(gltf: Document): AddAccessor {
  return (type, array) =>
    gltf
      .createAccessor('', gltf.getRoot().listBuffers()[0] ?? gltf.createBuffer())
      .setType(type)
      .setArray(array as TypedArray);
}
