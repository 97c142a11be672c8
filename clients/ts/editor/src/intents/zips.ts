import { unzipSync } from "three/addons/libs/fflate.module.js";

/** A zip lists its files at its end. This much holds over a thousand. */
const TAIL_BYTES = 256 * 1024;
const ENTRY_MARK = 0x02014b50;
const NAME_LENGTH_AT = 28;
const NAME_AT = 46;
/** As much as the daemon reads of one model. */
const MOST_MIB = 256;
/** What macOS packs beside each file, under that file's own name. */
const JUNK = /(^|\/)(__MACOSX\/|\._)/;

export const isZip = ({ name }: File) => /\.zip$/i.test(name);

/** The names of some files, with those of a zip's own files in its place. */
export async function namesIn(files: readonly File[]): Promise<string[]> {
  const listed = await Promise.all(files.map((file) => (isZip(file) ? zipNames(file) : [file.name])));
  return listed.flat().filter((name) => !JUNK.test(name));
}

/** Some files of a zip, by their paths. None grows past the size that the zip lists for it. */
export async function unzipped(zip: File, isWanted: (path: string) => boolean): Promise<Map<string, Blob>> {
  const tooLarge = new Error(`${zip.name} unpacks to over ${MOST_MIB} MiB. Unzip it, and drop one model.`);
  let bytes = 0;
  const filter = ({ name, size, originalSize }: { name: string; size: number; originalSize: number }) => {
    if (JUNK.test(name) || !isWanted(name)) return false;
    bytes += Math.max(size, originalSize);
    if (bytes > MOST_MIB * 2 ** 20) throw tooLarge;
    return true;
  };
  try {
    const files = unzipSync(new Uint8Array(await zip.arrayBuffer()), { filter });
    return new Map(Object.entries(files).map(([path, content]) => [path, new Blob([content.slice()])]));
  } catch (error) {
    throw error === tooLarge
      ? error
      : new Error(`${zip.name} cannot be unpacked. Unzip it, and drop its files.`);
  }
}

/** The names of the files in a zip, without reading the rest of it. None if it is no zip. */
async function zipNames(zip: Blob): Promise<string[]> {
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
