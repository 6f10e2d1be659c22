import path from 'node:path';
import { pathToFileURL } from 'node:url';
import type { Browser } from 'playwright-core';
import { afterAll, afterEach, beforeAll, expect } from 'vitest';
import { launchChromium } from '../../../grader/testing/browser.ts';
import { grader } from '../../../grader/testing/cli.ts';
import { makeFolder } from '../../../grader/testing/files.ts';

/** Call inside `describe`. Gives a function that opens a file; a page that logs an error fails its test. */
export function useChromium() {
  let browser: Browser;
  const errors = [];
  beforeAll(async () => {
    browser = await launchChromium();
  });
  afterEach(async () => {
    for (const context of browser.contexts()) await context.close();
    expect(errors.splice(0)).toEqual([]);
  });
  afterAll(() => browser?.close());
  return async (file, options = {}) => {
    const page = await browser.newPage({ viewport: { width: 1100, height: 900 }, reducedMotion: 'reduce', ...options });
    page.on('pageerror', (error) => errors.push(error.message));
    page.on('console', (message) => message.type() === 'error' && errors.push(message.text()));
    await page.goto(pathToFileURL(file).href);
    return page;
  };
}

export async function writeStatement(problem) {
  const file = path.join(makeFolder(), 'statement.html');
  expect(await grader(['statement', problem, '--out', file])).toMatchObject({ exitCode: 0 });
  return file;
}

export function press(page, name) {
  return page.getByRole('button', { name, exact: true }).click();
}

export function noteOf(page) {
  return page.locator('.hanoi-note').textContent();
}

/** The pegs as they are drawn, read from where each disc lies on the screen. */
export function pegsOn(page) {
  return page.locator('.hanoi-board').evaluate((board) => {
    const frame = board.getBoundingClientRect();
    const discs = [...board.querySelectorAll('.hanoi-disc')].map((disc) => ({
      disc,
      box: disc.getBoundingClientRect(),
    }));
    const pegs = [[], [], []];
    for (const { disc, box } of discs.sort((a, b) => b.box.top - a.box.top)) {
      const peg = Math.floor((3 * (box.left + box.width / 2 - frame.left)) / frame.width);
      pegs[peg].push({ size: Number(disc.dataset.size), colour: disc.dataset.colour === 'black' ? 'black' : 'white' });
    }
    return pegs;
  });
}

export async function sizesOn(page) {
  return (await pegsOn(page)).map((discs) => discs.map(({ size }) => size).join('')).join('|');
}
