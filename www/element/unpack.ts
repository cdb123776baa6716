function fromBase64(text: string): Uint8Array<ArrayBuffer> {
  const native = Reflect.get(Uint8Array, "fromBase64");
  if (native) return native(text);
  const characters = atob(text);
  const bytes = new Uint8Array(characters.length);
  for (let i = 0; i < bytes.length; i++) bytes[i] = characters.charCodeAt(i);
  return bytes;
}

/**
 * Gzip in base64. It goes straight to the stream and back, within one task: a Blob would travel to
 * another process first, and a Response would wait for a frame.
 */
export async function unpack(packed: string): Promise<Uint8Array<ArrayBuffer>> {
  const gzip = fromBase64(packed);
  const { readable, writable } = new DecompressionStream("gzip");
  const [reader, writer] = [readable.getReader(), writable.getWriter()];
  void writer.write(gzip);
  void writer.close();
  // Gzip ends with the size of what it holds.
  const bytes = new Uint8Array(new DataView(gzip.buffer).getUint32(gzip.length - 4, true));
  for (let at = 0; ; ) {
    const { done, value } = await reader.read();
    if (done) return bytes;
    bytes.set(value, at);
    at += value.length;
  }
}
