import { baseOf, folderOf, originalName, stemOf } from '../file-names.ts';
import type { CodeFile } from './code-files.ts';
import { importsOf } from './imports.ts';
import { isSideFolder, isSideName } from './roles.ts';
import { symbolsOf } from './symbols.ts';

/** A file to start from, and all that it needs. */
export interface Program {
  readonly entry: CodeFile;
  /** By the name that each must have for the program to build, the entry first. */
  readonly parts: ReadonlyMap<string, CodeFile>;
}

const maxParts = 200;

/**
 * Tells a program of several files from several programs. A file joins another only when that one imports it, or uses
 * what it defines. `standsAlone` keeps a file as a program of its own although `user` needs it too.
 */
export function findPrograms(
  files: readonly CodeFile[],
  standsAlone: (file: CodeFile, user: CodeFile) => boolean,
): Program[] {
  const library = indexFiles(files);
  const sources = files.filter((file) => file.language !== 'header');
  const started = sources.filter((file) => symbolsOf(file).starts).map((entry) => gather(entry, library));
  const taken = new Set<CodeFile>();
  // In a circle of imports, nobody is the other's part.
  const needs = new Map(started.map(({ entry, parts }) => [entry, new Set(parts.values())]));
  for (const [entry, parts] of needs) {
    for (const part of parts) {
      const isPart = part !== entry && !needs.get(part)?.has(entry);
      if (isPart && !(standsAlone(part, entry) && (needs.has(part) || isSide(entry)))) taken.add(part);
    }
  }
  // A source with no `main` may be meant for the problem's own, or be a mistake that the compiler should name.
  const rest = sources.filter((file) => !symbolsOf(file).starts && !taken.has(file));
  const unstarted = rest.map((entry) => gather(entry, library, false));
  return [...started.filter(({ entry }) => !taken.has(entry)), ...unstarted];
}

interface Library {
  /** The file that a source means by `name`: it may have another letter case, or be a numbered copy. */
  find(name: string): CodeFile | undefined;
  /** A header that an IDE would find in a folder of its own. */
  findAnywhere(name: string, root: string): CodeFile | undefined;
  /** Sources that cannot start, and Java's, whose classes often each have a `main`. */
  readonly linkable: readonly CodeFile[];
}

function indexFiles(files: readonly CodeFile[]): Library {
  const spellings = [(name: string): string => name, lowerCase, (name: string) => lowerCase(originalName(name))];
  const indexes = spellings.map((spell) => groupBy(files, (file) => spell(file.name)));
  const headers = groupBy(
    files.filter((file) => file.language === 'header'),
    (file) => lowerCase(baseOf(file.name)),
  );
  return {
    find: (name) =>
      indexes[0]?.get(name)?.[0] ?? only(indexes[1]?.get(lowerCase(name)) ?? indexes[2]?.get(lowerCase(name))),
    findAnywhere: (name, root) =>
      only(headers.get(lowerCase(baseOf(name)))?.filter((file) => file.name.startsWith(root))),
    linkable: files.length < 2 ? [] : files.filter((file) => file.language === 'java' || !symbolsOf(file).starts),
  };
}

function gather(entry: CodeFile, library: Library, link = true): Program {
  const parts = new Map<string, CodeFile>();
  const root = projectRoot(entry);
  const add = (name: string, file: CodeFile): void => {
    if (parts.has(name) || parts.size >= maxParts || /^(\.\.)?\//.test(name)) return;
    parts.set(name, file);
    for (const names of importsOf(file, name, folderOf(entry.name))) {
      const wanted = names.find(library.find) ?? names[0] ?? '';
      const found = library.find(wanted) ?? library.findAnywhere(wanted, root);
      if (found && found !== entry) add(wanted, found);
    }
  };
  add(entry.name, entry);
  const nearby = library.linkable.filter((file) => link && canLink(entry, file) && file.name.startsWith(root));
  for (let next = nextLinked(parts, nearby); next; next = nextLinked(parts, nearby)) {
    nearby.splice(nearby.indexOf(next), 1);
    add(next.name, next);
  }
  return { entry, parts };
}

/** A file that defines something that the program uses and lacks, and nothing that it has. */
function nextLinked(parts: Program['parts'], nearby: readonly CodeFile[]): CodeFile | undefined {
  if (nearby.length === 0 || parts.size >= maxParts) return undefined;
  const files = [...parts.values()];
  const headers = new Set([...parts].flatMap(([name, file]) => (file.language === 'header' ? stemOf(name) : [])));
  const has = (name: string): boolean =>
    files.some((file) => file.language !== 'header' && symbolsOf(file).defines.has(name));
  const uses = (name: string): boolean => files.some((file) => symbolsOf(file).mentions.has(name.split('::')[0] ?? ''));
  const free = nearby.filter((file) => !files.includes(file));
  const isWanted = (file: CodeFile): boolean => {
    const names = [...symbolsOf(file).defines];
    if (file.language === 'java') return names.some(uses) && !has(names[0] ?? '');
    if (file.language === 'go') return !names.some((name) => name !== 'init' && has(name));
    return names.some((name) => uses(name) && !has(name)) && (!names.some(has) || hasStatics(file));
  };
  return free.find((file) => headers.has(stemOf(file.name))) ?? free.find(isWanted);
}

/** Two files may each have a `static` function of one name. */
function hasStatics(file: CodeFile): boolean {
  return /^(static\b|namespace\s*\{)/m.test(file.text);
}

function canLink(entry: CodeFile, file: CodeFile): boolean {
  const family = ({ language }: CodeFile): string => (language === 'c' ? 'cpp' : language);
  if (file === entry || family(file) !== family(entry) || !['cpp', 'java', 'go'].includes(family(entry))) return false;
  const beside = folderOf(file.name) === folderOf(entry.name);
  if (entry.language === 'go') return beside && !/_test\.go$/.test(file.name);
  return beside || !file.name.slice(projectRoot(entry).length).split('/').slice(0, -1).some(isSideFolder);
}

/** The entry's folder, or the one above `src`, or the one above a Java package's folders. */
function projectRoot({ name, language, text }: CodeFile): string {
  const folder = folderOf(name);
  const packageName = language === 'java' ? /^[ \t]*package +([\w.]+)/m.exec(text)?.[1] : undefined;
  const packageFolder = `${packageName?.replaceAll('.', '/')}/`;
  if (packageName && `/${folder}`.endsWith(`/${packageFolder}`)) return folder.slice(0, -packageFolder.length);
  return folder.replace(/(?<=^|\/)(src|sources?)\/$/i, '');
}

function isSide(file: CodeFile): boolean {
  return isSideName(stemOf(file.name));
}

function groupBy(files: readonly CodeFile[], keyOf: (file: CodeFile) => string): Map<string, CodeFile[]> {
  const groups = new Map<string, CodeFile[]>();
  for (const file of files) groups.set(keyOf(file), [...(groups.get(keyOf(file)) ?? []), file]);
  return groups;
}

function only(files: readonly CodeFile[] | undefined): CodeFile | undefined {
  return files?.length === 1 ? files[0] : undefined;
}

function lowerCase(name: string): string {
  return name.toLowerCase();
}
