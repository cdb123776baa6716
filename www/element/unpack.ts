function fromBase64(text: string): Uint8Array<ArrayBuffer> {
  const native = Reflect.get(Uint8Array, "fromBase64");
  if (native) return native(text);
  const characters = atob(text);
  const bytes = new Uint8Array(characters.length);
  for (let i = 0; i < bytes.length; i++) bytes[i] = characters.charCodeAt(i);
  return bytes;
}

/** Gzip in base64. A Blob or a Response would wait for other tasks, or another process. */
export async function unpack(base64: string): Promise<Uint8Array<ArrayBuffer>> {
  const packed = fromBase64(base64);
  const { readable, writable } = new DecompressionStream("gzip");
  const [writer, reader] = [writable.getWriter(), readable.getReader()];
  void writer.write(packed);
  void writer.close();
  // Gzip ends with the size of its content.
  const bytes = new Uint8Array(new DataView(packed.buffer).getUint32(packed.length - 4, true));
  for (let at = 0; at < bytes.length; ) {
    const { value } = await reader.read();
    if (!value) throw new Error("The script is damaged.");
    bytes.set(value, at);
    at += value.length;
  }
  return bytes;
}
