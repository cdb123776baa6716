// scripts/build.ts supplies these.

/** The wasm module, packed with LZMA, in base64. */
export const packedWasm: string;
export const styles: string;
