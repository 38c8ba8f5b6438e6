// A parcel travels as a manifest and then its bytes, in pieces small enough for chat and poses to pass between.
import type { Parcel } from '../../../shared/session/contract';
import type { Manifest } from '../../../shared/session/protocol';

const PIECE_BYTES = 64 * 2 ** 10;

export function manifestOf({ name, bytes, textures }: Parcel): Manifest {
  return {
    type: 'manifest',
    name,
    size: bytes.length,
    textures: textures.map((texture) => ({ name: texture.name, size: texture.bytes.length })),
  };
}

export function* piecesOf(parcel: Parcel): Generator<Uint8Array> {
  for (const { bytes } of [parcel, ...parcel.textures])
    for (let at = 0; at < bytes.length; at += PIECE_BYTES) yield bytes.subarray(at, at + PIECE_BYTES);
}

export class Arrival {
  private readonly bytes: Uint8Array;
  private filled = 0;

  constructor(private readonly manifest: Manifest) {
    this.bytes = new Uint8Array(manifest.textures.reduce((sum, { size }) => sum + size, manifest.size));
  }

  get share(): number {
    return this.filled / this.bytes.length;
  }

  /** Says whether the manifest left room for the piece. */
  add(piece: Uint8Array): boolean {
    if (piece.length > this.bytes.length - this.filled) return false;
    this.bytes.set(piece, this.filled);
    this.filled += piece.length;
    return true;
  }

  /** Each file gets a buffer of its own, since IPC copies the whole buffer behind a view. */
  parcel(): Parcel {
    let end = 0;
    const [model, ...textures] = [this.manifest, ...this.manifest.textures].map(({ name, size }) => {
      end += size;
      return { name, bytes: this.bytes.slice(end - size, end) };
    });
    return { ...model, textures };
  }
}
