// Runs unpack.rs.

type Bytes = Uint8Array<ArrayBuffer>;

const PAGE_BYTES = 65536;

function fromBase64(text: string): Bytes {
  const native = Reflect.get(Uint8Array, "fromBase64");
  if (native) return native(text);
  const characters = atob(text);
  const bytes = new Uint8Array(characters.length);
  for (let i = 0; i < bytes.length; i++) bytes[i] = characters.charCodeAt(i);
  return bytes;
}

/** Both arguments are in base64. */
export async function unpack(unpacker: string, lzma: string): Promise<Bytes> {
  const { exports } = (await WebAssembly.instantiate(fromBase64(unpacker))).instance;
  const memory = exports.memory as WebAssembly.Memory;
  const packed = fromBase64(lzma);
  const size = new DataView(packed.buffer).getUint32(5, true);
  const start = PAGE_BYTES * memory.grow(Math.ceil((packed.length + size) / PAGE_BYTES));
  new Uint8Array(memory.buffer).set(packed, start);
  (exports.unpack as CallableFunction)(start, packed.length, size);
  return new Uint8Array(memory.buffer, start + packed.length, size);
}
