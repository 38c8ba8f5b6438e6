declare module 'decode-dxt' {
  export default function decodeDxt(blocks: DataView, width: number, height: number, format: string): Uint8Array;
}
