import { languageOfName } from '../../support/languages.ts';
import { baseOf, repairName, stemOf } from '../file-names.ts';
import type { ProblemNames } from '../matching/problem-names.ts';
import { isProjectFolder, isUsualEntryName } from '../matching/roles.ts';
import type { HandedFile, HandIn, Owner, Unused } from '../types.ts';
import { isZipName, type Unpacker } from '../unpack.ts';
import { detectBlackboard } from './blackboard.ts';
import { detectCanvas } from './canvas.ts';
import { type Claim, type Item, isIgnored, itemsOf, type SiteDetector, type SiteLayout } from './layout.ts';
import { detectMoodle } from './moodle.ts';
import { claimPlain, isClone, ownerCalled } from './plain.ts';

const sites: readonly SiteDetector[] = [detectMoodle, detectBlackboard, detectCanvas];
const maxWrappers = 4;

export interface Sorted {
  readonly layout: string;
  readonly handIns: readonly HandIn[];
  readonly strays: readonly Unused[];
}

export interface LayoutContext {
  /** The name of the folder or zip that holds the files. */
  readonly folderName: string;
  readonly names: ProblemNames;
  readonly anyExtension: boolean;
  readonly unpacker: Unpacker;
}

/** Tells the layout, and deals every file to its owner or to the strays. */
export async function sortByOwner(files: readonly HandedFile[], context: LayoutContext, depth = 0): Promise<Sorted> {
  const items = itemsOf(files);
  const site = await detectSite(items);
  const wrapper = site === undefined && depth < maxWrappers ? await findWrapper(items, context) : undefined;
  if (wrapper) {
    const { name } = wrapper.item;
    const inner = await sortByOwner(wrapper.files, { ...context, folderName: name.replace(/\.zip$/i, '') }, depth + 1);
    const beside = items.filter((item) => item !== wrapper.item).flatMap(strayFiles);
    return { ...inner, layout: `${inner.layout}, inside ${name}`, strays: [...inner.strays, ...beside] };
  }
  if (site === undefined && isOneHandIn(items, context.names)) {
    return {
      layout: "one submitter's files",
      handIns: [{ owner: ownerCalled(context.folderName), files }],
      strays: [],
    };
  }
  const plain = claimPlain(items, { ...context, oneProblem: context.names.graded.length === 1 });
  if (site === undefined) return deal(items, plain, items.some(isClone) ? 'a git clone per student' : 'plain');
  // A folder that the teacher added to the download is a student's. A loose file could be anybody's.
  return deal(
    items,
    (item) => site.claim(item) ?? (item.kind === 'folder' ? plain(item) : undefined),
    site.description,
  );
}

async function detectSite(items: readonly Item[]): Promise<SiteLayout | undefined> {
  for (const detect of sites) {
    const site = await detect(items);
    if (site) return site;
  }
  return undefined;
}

function deal(items: readonly Item[], claim: (item: Item) => Claim | undefined, layout: string): Sorted {
  const handIns = new Map<string, { owner: Owner; files: HandedFile[] }>();
  const strays: Unused[] = [];
  for (const item of items) {
    const claimed = claim(item);
    if (claimed === undefined) {
      strays.push(...strayFiles(item));
      continue;
    }
    const handIn = handIns.get(claimed.owner.key) ?? { owner: claimed.owner, files: [] };
    for (const file of claimed.files) handIn.files.push(file);
    handIns.set(claimed.owner.key, handIn);
  }
  return { layout, handIns: [...handIns.values()], strays };
}

function strayFiles(item: Item): Unused[] {
  return item.files.map(({ origin, leftOut }) => ({
    file: origin,
    ...(leftOut ?? { kind: 'refused', reason: 'its name does not say whose it is' }),
  }));
}

/** A lone folder or zip that holds the class, as opposed to the hand-in of a class of one. */
async function findWrapper(
  items: readonly Item[],
  { folderName, names, unpacker }: LayoutContext,
): Promise<{ item: Item; files: readonly HandedFile[] } | undefined> {
  const [item, ...others] = items.filter((each) => each.kind === 'folder' || holdsWork(each));
  if (item === undefined || others.length > 0) return undefined;
  const files = item.kind === 'folder' ? item.files : await filesInZip(item, unpacker);
  const inner = itemsOf(files);
  if (await detectSite(inner)) return { item, files };
  const work = inner.filter(holdsWork);
  const own = work.filter((each) => isPartOfHandIn(each, names));
  const isHandIn = own.length * 2 >= work.length || own.some((each) => each.kind === 'file');
  if (isHandIn || isClone({ ...item, files })) return undefined;
  const name = item.name.replace(/\.zip$/i, '');
  const saysSo = name === folderName || /submissions|^(class|students)\b/i.test(name) || names.isProblem(name);
  const students = work.filter((each) => each.kind === 'folder' || isZipName(each.name));
  const [only] = work;
  const isOuter = work.length === 1 && only?.kind === 'folder' && (await detectSite(itemsOf(only.files)));
  return saysSo || isOuter || students.length > 1 ? { item, files } : undefined;
}

async function filesInZip({ name, files: [file] }: Item, unpacker: Unpacker): Promise<readonly HandedFile[]> {
  // One that cannot be opened is then taken as a student's, and its fault is reported in their row.
  return file && isZipName(name) ? unpacker.open(file).catch(() => []) : [];
}

function holdsWork(item: Item): boolean {
  const isWork = ({ name, leftOut }: HandedFile): boolean =>
    !leftOut && (isZipName(name) || languageOfName(repairName(baseOf(name))) !== undefined);
  return !isIgnored(item) && item.files.some(isWork);
}

function isPartOfHandIn(item: Item, names: ProblemNames): boolean {
  const stem = item.kind === 'folder' ? item.name : stemOf(repairName(item.name));
  return names.isProblem(stem) || (item.kind === 'folder' ? isProjectFolder(stem) : isUsualEntryName(stem));
}

/** As in a student's own repository: everything at the top is named for a problem. */
function isOneHandIn(items: readonly Item[], names: ProblemNames): boolean {
  const work = items.filter(holdsWork);
  const isNamed = (item: Item): boolean => names.isProblem(item.kind === 'folder' ? item.name : stemOf(item.name));
  const isOwn = (item: Item): boolean => (item.kind === 'file' && !isZipName(item.name)) || isPartOfHandIn(item, names);
  return names.graded.length > 1 && work.some(isNamed) && work.every(isOwn);
}
