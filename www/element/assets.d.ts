// scripts/build.ts supplies these.

/** The wasm module, packed with LZMA, in base64. */
export const packedWasm: string;
export const styles: string;
/** unpack.rs, compiled, in base64. */
export const unpacker: string;
