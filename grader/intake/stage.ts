import { mkdirSync, writeFileSync } from 'node:fs';
import path from 'node:path';
import type { Source } from '../model/source.ts';
import { codeOf } from '../support/errors.ts';
import { folderOf } from './file-names.ts';
import type { CodeFile } from './matching/code-files.ts';
import type { Program } from './matching/programs.ts';

export interface Staging {
  /** A new folder. */
  readonly folder: string;
  readonly problem: string;
  readonly language?: string;
}

const maxNameBytes = 200;

/**
 * Copies a program, so that what is judged is what was matched and hashed, whatever happens to the hand-in meanwhile,
 * and lies beside nothing else. `ana.c` and `bob.c` both become `<problem>.c`: if they are alike, they are judged once.
 */
export function stageProgram({ entry, parts }: Program, { folder, problem, language }: Staging): Source {
  const shared = sharedFolder([...parts.keys()]);
  const files = [...parts].flatMap(([name, part]) => {
    const own = parts.size === 1 && part.handed.namesOwner ? problem + path.extname(name) : name.slice(shared.length);
    const relative = own.split('/').map(storableName).join('/');
    return copy(part, path.join(folder, relative)) ? [relative] : [];
  });
  const [entryPoint = ''] = files;
  const given = language === undefined || entry.language === 'executable' ? {} : { language };
  if (files.length === 1) return { path: path.join(folder, entryPoint), ...given };
  return { path: folder, files: files.toSorted(), entryPoint, ...given };
}

/** False where an earlier part has taken the name, or that of a folder above it. The compiler will say what it lacks. */
function copy({ bytes, language }: CodeFile, file: string): boolean {
  try {
    mkdirSync(path.dirname(file), { recursive: true });
    writeFileSync(file, bytes, { flag: 'wx', mode: ['script', 'executable'].includes(language) ? 0o755 : 0o644 });
    return true;
  } catch (error) {
    if (['EEXIST', 'ENOTDIR', 'EISDIR', 'ENAMETOOLONG'].includes(codeOf(error) ?? '')) return false;
    throw error;
  }
}

function sharedFolder(names: readonly string[]): string {
  let folder = folderOf(names[0] ?? '');
  while (!names.every((name) => name.startsWith(folder))) folder = folderOf(folder.slice(0, -1));
  return folder;
}

/** A name in a zip may be one that no disk takes. The end is kept, for its extension. */
function storableName(name: string): string {
  const forbidden = process.platform === 'win32' ? /[\p{Cc}<>:"|?*\\]/gu : /\p{Cc}/gu;
  const kept = Buffer.byteLength(name) > maxNameBytes ? [...name].slice(-maxNameBytes / 4).join('') : name;
  return /^\.*$/.test(kept) ? '_' : kept.replace(forbidden, '_');
}
