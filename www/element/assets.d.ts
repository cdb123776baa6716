// scripts/build.ts supplies these.

/** The wasm module, gzipped, in base64. */
export const packedWasm: string;
export const styles: string;
