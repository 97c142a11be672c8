/** A zip lists its files at its end. This much holds over a thousand. */
const TAIL_BYTES = 256 * 1024;
const ENTRY_MARK = 0x02014b50;
const NAME_LENGTH_AT = 28;
const NAME_AT = 46;

/** The names of the files in a zip, without reading the rest of it. None if it is no zip. */
export async function zipNames(zip: Blob): Promise<string[]> {
  const tail = await zip.slice(-TAIL_BYTES).arrayBuffer();
  const [view, decoder, names] = [new DataView(tail), new TextDecoder(), [] as string[]];
  for (let at = 0; at + NAME_AT <= tail.byteLength; at++) {
    if (view.getUint32(at, true) !== ENTRY_MARK) continue;
    const end = at + NAME_AT + view.getUint16(at + NAME_LENGTH_AT, true);
    names.push(decoder.decode(tail.slice(at + NAME_AT, end)));
    at = end - 1;
  }
  return names;
}
