import { chmodSync, existsSync, readFileSync, statSync } from 'node:fs';
import path from 'node:path';
import type { NamedFile, Source } from '../../model/source.ts';
import { writeAtomically } from '../../support/atomic-write.ts';
import { cacheFolder } from '../../support/cache.ts';
import { hashJson } from '../../support/hash.ts';
import { kindOf, namedFilesIn } from '../files.ts';
import { type Fields, fieldsOf, isFields } from './yaml.ts';

/** Fills in a package's `{{name}}` and `{{name.variant}}`. A file that changes is copied to the cache. */
export interface Constants {
  inText(text: string): string;
  inFile(file: NamedFile): NamedFile;
  inSource(source: Source): Source;
}

const maxBytes = 4 << 20;

export function createConstants(values: Fields): Constants {
  const inText = (text: string): string =>
    text.replace(/\{\{([a-z_]\w*)(?:\.([a-z_]\w*))?\}\}/gi, (whole, name: string, variant = 'value') => {
      const constant = Object.hasOwn(values, name) ? values[name] : undefined;
      const value = isFields(constant) || variant !== 'value' ? fieldsOf(constant)[variant] : constant;
      return typeof value === 'string' || typeof value === 'number' ? String(value) : whole;
    });

  const inFile = (file: NamedFile): NamedFile => {
    const { size, mode } = statSync(file.path);
    if (Object.keys(values).length === 0 || size > maxBytes) return file;
    const text = readFileSync(file.path, 'utf8');
    const filled = inText(text);
    if (filled === text) return file;
    const copy = path.join(cacheFolder('packages'), hashJson([filled, mode]), path.basename(file.path));
    if (!existsSync(copy)) {
      writeAtomically(copy, filled);
      chmodSync(copy, mode & 0o755);
    }
    return { name: file.name, path: copy };
  };

  const inSource = (source: Source): Source => {
    if (kindOf(source.path) === 'file') return { ...source, path: inFile({ name: '', path: source.path }).path };
    const files = namedFilesIn(source.path);
    const extraFiles = files.map(inFile).filter((file, index) => file !== files[index]);
    return extraFiles.length > 0 ? { ...source, extraFiles } : source;
  };

  return { inText, inFile, inSource };
}
