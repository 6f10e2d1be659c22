import { writeFileSync } from 'node:fs';
import path from 'node:path';
import { crc32, deflateRawSync } from 'node:zlib';
import { makeFolder } from './files.ts';

/**
 * The bytes of a zip. `entries` is `{ name: content }`, or a list of `{ name, content }` with any of `mode`, `flags`,
 * `method`, `size` and `crc`. A name may be a Buffer. It is written here because zip libraries refuse faulty entries.
 */
export function zipBytes(entries) {
  const list = Array.isArray(entries) ? entries : Object.entries(entries).map(([name, content]) => ({ name, content }));
  const bodies = [];
  const directory = [];
  let offset = 0;
  for (const { name, content = '', mode = 0, flags = 0, method = 8, size, crc } of list) {
    const [rawName, plain] = [Buffer.from(name), Buffer.from(content)];
    const packed = method === 8 ? deflateRawSync(plain) : plain;
    const shared = Buffer.concat([
      numbers(2, 20, flags, method, 0, 33),
      numbers(4, crc ?? crc32(plain), packed.length, size ?? plain.length),
      numbers(2, rawName.length, 0),
    ]);
    const body = Buffer.concat([numbers(4, 0x04034b50), shared, rawName, packed]);
    directory.push(numbers(4, 0x02014b50), numbers(2, 0x314), shared, numbers(2, 0, 0, 0));
    directory.push(numbers(4, mode * 0x10000, offset), rawName);
    bodies.push(body);
    offset += body.length;
  }
  const central = Buffer.concat(directory);
  const end = [numbers(4, 0x06054b50, 0), numbers(2, list.length, list.length), numbers(4, central.length, offset)];
  return Buffer.concat([...bodies, central, ...end, numbers(2, 0)]);
}

/** A new zip file in a folder of its own. */
export function makeZip(entries, name = 'class.zip') {
  const file = path.join(makeFolder(), name);
  writeFileSync(file, zipBytes(entries));
  return file;
}

export function linkEntry(name, target) {
  return { name, content: target, mode: 0o120777 };
}

function numbers(width, ...values) {
  const bytes = Buffer.alloc(width * values.length);
  for (const [index, value] of values.entries()) bytes.writeUIntLE(value, index * width, width);
  return bytes;
}
