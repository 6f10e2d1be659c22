import { writeFileSync } from 'node:fs';
import path from 'node:path';
import { describe, expect, test } from 'vitest';
import { grader } from '../../grader/testing/cli.ts';
import { makeFolder } from '../../grader/testing/files.ts';
import { lacks } from '../../grader/testing/tools.ts';
import { naiveJudge } from './testing/naive.ts';
import { noteOf, pegsOn, press, useChromium } from './testing/pages.ts';

describe.skipIf(lacks('chromium', 'python3'))("the replay, in a contestant's report", () => {
  const openFile = useChromium();

  async function openReplay(problem, name, source) {
    const folder = makeFolder({ 'attempt.py': source });
    const { stdout } = await grader(['run', problem, 'attempt.py', '--test', name, '--format', 'html'], {
      cwd: folder,
    });
    writeFileSync(path.join(folder, 'report.html'), stdout);
    const page = await openFile(path.join(folder, 'report.html'));
    await page.locator('details.test').evaluate((row) => row.setAttribute('open', ''));
    await page.locator('.hanoi-board').waitFor();
    return page;
  }

  test('steps, scrubs, plays, pauses and jumps to a fault at move 399,999', async () => {
    const source = 'open("hanoi.out", "w").write("1 3\\n2 3\\n" + "1 2\\n2 1\\n" * 199998 + "1 3\\n0\\n")';
    const page = await openReplay('hanoi', '16', source);
    const after = (moves) => naiveJudge('two-colour', 16, moves).pegs;
    expect(await noteOf(page)).toContain('After move 397,998');
    await press(page, 'Step forward');
    expect(await noteOf(page)).toBe('Move 397,999: white 2 from peg 1 to peg 2');
    expect(await pegsOn(page)).toEqual(after('1 3 2 3 1 2'));
    await press(page, 'Step back');
    expect(await pegsOn(page)).toEqual(after('1 3 2 3'));
    const slider = page.getByRole('slider');
    await slider.fill('1001');
    expect([await noteOf(page), await pegsOn(page)]).toEqual([
      expect.stringMatching(/^Move 398,999/),
      after('1 3 2 3 1 2'),
    ]);

    await page.getByLabel('Speed').selectOption('1');
    await press(page, 'Play');
    await expect.poll(async () => Number(await slider.inputValue()), { timeout: 60_000 }).toBeGreaterThan(1001);
    await press(page, 'Pause');
    const paused = await slider.inputValue();
    await page.waitForTimeout(1200);
    expect(await slider.inputValue()).toBe(paused);

    await press(page, 'Jump to the illegal move');
    expect(await noteOf(page)).toMatch(/^Move 399999 .* puts white 2 on white 1.* may never rest on a smaller one/);
    expect(await page.locator('.hanoi-disc[data-state="fault"]').allTextContents()).toEqual(['2', '1']);
  });

  test('shows what a program printed as text', async () => {
    const page = await openReplay('hanoi-classic', '03', 'print("1 3\\n<b>x</b>")');
    await press(page, 'Jump to the fault');
    expect(await noteOf(page)).toContain('got "<b>x</b>"');
  });

  test('shows a wrong hint on 64 discs', async () => {
    const page = await openReplay('hanoi-hint', '20', 'print(2**64 - 1, 1, 3)');
    await press(page, 'Jump to the end');
    expect((await pegsOn(page)).map((discs) => discs.length)).toEqual([63, 0, 1]);
    expect(await noteOf(page)).toContain('the shortest way starts with 1 → 2');
  });
});
