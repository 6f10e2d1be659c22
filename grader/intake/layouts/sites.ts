import { detectBlackboard } from './blackboard.ts';
import { detectCanvas } from './canvas.ts';
import type { Item, SiteDetector, SiteLayout } from './layout.ts';
import { detectMoodle } from './moodle.ts';

/** The most distinctive first. */
const sites: readonly SiteDetector[] = [detectMoodle, detectBlackboard, detectCanvas];

export async function detectSite(items: readonly Item[]): Promise<SiteLayout | undefined> {
  for (const detect of sites) {
    const site = await detect(items);
    if (site) return site;
  }
  return undefined;
}
