import { mkdirSync, writeFileSync } from 'node:fs';
import path from 'node:path';
import type { Source } from '../model/source.ts';
import { baseOf, folderOf } from './file-names.ts';
import type { Program } from './matching/programs.ts';

const maxNameBytes = 200;

/**
 * Copies a program into a new folder. What is judged is then what was matched and hashed, whatever happens to the
 * hand-in meanwhile, and it lies beside nothing else.
 */
export function stageProgram({ entry, parts }: Program, folder: string, language?: string): Source {
  const shared = sharedFolder([...parts.keys()]);
  const files = [...parts].map(([name, part]) => {
    const relative = name.slice(shared.length).split('/').map(storableName).join('/');
    const file = path.join(folder, relative);
    mkdirSync(path.dirname(file), { recursive: true });
    writeFileSync(file, part.bytes, { mode: ['script', 'executable'].includes(part.language) ? 0o755 : 0o644 });
    return relative;
  });
  const [entryPoint = ''] = files;
  const given = language === undefined || entry.language === 'executable' ? {} : { language };
  if (files.length === 1) return { path: path.join(folder, baseOf(entryPoint)), ...given };
  return { path: folder, files: files.toSorted(), entryPoint, ...given };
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
