import { createRequire } from 'node:module';

interface Report {
  readonly issues: { readonly messages: readonly { severity: number; code: string; pointer?: string; message: string }[] };
}

const validator: { validateBytes(bytes: Uint8Array): Promise<Report> } = createRequire(import.meta.url)('gltf-validator');

/** What Khronos' validator finds wrong, warnings apart. */
export async function gltfErrors(bytes: Uint8Array): Promise<string[]> {
  const { issues } = await validator.validateBytes(bytes);
  return issues.messages
    .filter(({ severity }) => severity === 0)
    .slice(0, 5)
    .map(({ code, pointer, message }) => `${code} at ${pointer}: ${message}`);
}
