import { type Dirent, existsSync, lstatSync, readdirSync, readFileSync } from 'node:fs';
import path from 'node:path';
import { codeOf, InputError, messageOf } from '../support/errors.ts';
import { intakeLimits } from './limits.ts';
import { isLitterFile, isLitterFolder, litterReason } from './litter.ts';
import type { HandedFile, LeftOut } from './types.ts';

export const linkRefusal: LeftOut = { kind: 'refused', reason: 'a symbolic link, which is never followed' };

/** Says which files and folders are no part of the class at all. Those at the top have depth 0. */
export type PassOver = (file: string, depth: number) => boolean;

/** Follows no link and opens no file. */
export function listFolder(root: string, passOver: PassOver): HandedFile[] {
  const files: HandedFile[] = [];
  const visit = (folder: string, prefix: string, depth: number): void => {
    const items = readdirSync(folder, { withFileTypes: true, encoding: 'buffer' as 'utf8' }) as unknown as RawItem[];
    if (items.length === 0 && depth === 1) files.push(leftOutFile(prefix, { kind: 'ignored', reason: 'empty' }));
    for (const item of items) {
      const base = item.name.toString();
      const [file, name] = [path.join(folder, base), prefix + base.normalize()];
      const shown = item.isDirectory() ? `${name}/` : name;
      if (passOver(file, depth)) continue;
      try {
        const leftOut = reasonToLeave(item, file, depth);
        if (leftOut) files.push(leftOutFile(shown, leftOut));
        else if (item.isDirectory()) visit(file, shown, depth + 1);
        else files.push(diskFile(name, file));
      } catch (error) {
        files.push(leftOutFile(shown, { kind: 'refused', reason: unreadable(error) }));
      }
    }
  };
  visit(root, '', 0);
  return files;
}

export function leftOutFile(name: string, leftOut: LeftOut): HandedFile {
  return { name, origin: name, sizeBytes: 0, leftOut, read: neverRead };
}

type RawItem = Omit<Dirent, 'name'> & { readonly name: Buffer };

function reasonToLeave(item: RawItem, file: string, depth: number): LeftOut | undefined {
  const base = item.name.toString();
  if (item.isDirectory() ? isLitterFolder(base) : isLitterFile(base)) return { kind: 'ignored', reason: litterReason };
  if (item.isSymbolicLink()) return linkRefusal;
  if (base.includes('\ufffd') && !existsSync(file)) {
    return { kind: 'refused', reason: 'its name is not UTF-8; rename it, or grade the zip that it came from' };
  }
  if (!item.isDirectory()) return item.isFile() ? undefined : { kind: 'refused', reason: 'not an ordinary file' };
  if (depth >= intakeLimits.folderDepth) return { kind: 'refused', reason: 'folders nested too deep' };
  const isEnvironment = depth > 0 && /env/i.test(base) && existsSync(path.join(file, 'pyvenv.cfg'));
  return isEnvironment ? { kind: 'ignored', reason: litterReason } : undefined;
}

function diskFile(name: string, file: string): HandedFile {
  const read = async (): Promise<Buffer> => {
    try {
      return readFileSync(file);
    } catch (error) {
      throw new InputError(name, unreadable(error), 'Make it readable.');
    }
  };
  return { name, origin: name, path: file, sizeBytes: lstatSync(file).size, read };
}

function unreadable(error: unknown): string {
  return `cannot be read (${codeOf(error) ?? messageOf(error)})`;
}

function neverRead(): Promise<Buffer> {
  return Promise.reject(new Error('a file that was left out was read'));
}
