// Streamlit sends this file with every reply, so it does the least it can: it unpacks the reply
// (see packing.py) and hands it to main.js, whose source arrives as one of the blobs.

/** @type {Tab} */
const tab = (globalThis.knnLab ??= { blobs: new Map(), scripts: {}, replies: 0 });
/** @type {Record<string, new (buffer: ArrayBuffer) => unknown>} */
const ARRAYS = {
  uint8: Uint8Array,
  uint16: Uint16Array,
  int16: Int16Array,
  int32: Int32Array,
  float32: Float32Array,
  float64: Float64Array,
};

/** @param {Uint8Array} bytes @returns {[any, (size: number) => Uint8Array<ArrayBuffer>]} */
function openEnvelope(bytes) {
  let at = 4;
  const take = (/** @type {number} */ size) => new Uint8Array(bytes.subarray(at, (at += size)));
  const size = new DataView(bytes.buffer, bytes.byteOffset).getUint32(0, true);
  return [JSON.parse(new TextDecoder().decode(take(size))), take];
}

/**
 * Not through a Response, whose every step would wait behind Streamlit's own work.
 * @param {Uint8Array<ArrayBuffer>} packed
 */
async function unpack(packed) {
  const { readable, writable } = new DecompressionStream("deflate");
  const [reader, writer] = [readable.getReader(), writable.getWriter()];
  const whole = new Uint8Array(new DataView(packed.buffer).getUint32(0, true));
  writer.write(packed.subarray(4));
  writer.close();
  for (let at = 0; ;) {
    const { value } = await reader.read();
    if (!value) break;
    whole.set(value, at);
    at += value.length;
  }
  const [{ values, arrays }, take] = openEnvelope(whole);
  for (const [name, type, size] of arrays) values[name] = new ARRAYS[type](take(size).buffer);
  return values;
}

/** @param {Component} component */
export default async function (component) {
  const [header, take] = openEnvelope(component.data);
  const order = ++tab.replies;
  globalThis.knnRecord?.write(header.record);
  for (const [key, size] of header.blobs) {
    const packed = take(size);
    /** @type {Promise<any> | undefined} */
    let unpacked;
    if (!tab.blobs.has(key)) tab.blobs.set(key, () => (unpacked ??= unpack(packed)));
  }
  const sources = await tab.blobs.get(header.code)?.();
  if (!sources) return component.setStateValue("request", { id: `${Math.random()}`, have: [] });

  const file = () => URL.createObjectURL(new Blob([sources.script], { type: "text/javascript" }));
  const { load } = await (tab.scripts[header.code] ??= import(file()));
  return load("main.js").default(component, header, order, { sources, load });
}
