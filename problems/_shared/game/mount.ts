import boardStyles from '../browser/board.css';
import controlStyles from '../browser/controls.css';
import { make, makeButton, makeChoice } from '../browser/dom.ts';
import type { Puzzle } from '../rules.ts';
import gameStyles from './game.css';
import { createLegendPanel } from './legend-panel.ts';
import type { Panel } from './panel.ts';
import { createPastePanel } from './paste-panel.ts';
import { createPlayPanel } from './play-panel.ts';
import type { Game } from './state.ts';

const tabs = [
  ['classic', 'Classic'],
  ['two-colour', 'Two colours'],
  ['paste', 'Watch an output'],
  ['legend', 'The legend'],
] as const;

type Tab = (typeof tabs)[number][0];

/** Puts the whole playground into `element`, open at the puzzle of this kind. */
export function mountGame(element: HTMLElement, first: Puzzle['kind']): void {
  let lastPlayed: Puzzle = { kind: first, n: 3 };
  const remember = (game: Game): void => {
    lastPlayed = game.puzzle;
  };
  const panels: Record<Tab, Panel> = {
    classic: createPlayPanel('classic', remember),
    'two-colour': createPlayPanel('two-colour', remember),
    paste: createPastePanel(() => lastPlayed),
    legend: createLegendPanel(),
  };
  let current: Panel | undefined;
  const choice = makeChoice<Tab>('What to play', open);
  const settings = make('div', 'push');
  const body = make('div', 'body');
  const expand = makeButton('Full screen', 'expand', toggleFullScreen, 'bare expand');
  expand.hidden = !document.fullscreenEnabled;
  const style = make('style', '', {}, controlStyles + boardStyles + gameStyles);
  const frame = make(
    'div',
    'frame game',
    {},
    style,
    make('div', 'bar top', {}, choice.element, settings, expand),
    body,
  );

  function open(tab: Tab): void {
    current?.leave();
    current = panels[tab];
    choice.offer(tabs, tab);
    settings.replaceChildren(current.settings ?? '');
    body.replaceChildren(current.element);
    current.enter?.();
  }

  function toggleFullScreen(): void {
    void (document.fullscreenElement ? document.exitFullscreen() : frame.requestFullscreen());
  }

  document.addEventListener('keydown', (event) => {
    const isTyping = event.target instanceof Element && event.target.matches('input, select, textarea:not([readonly])');
    if (isTyping || event.ctrlKey || event.metaKey || event.altKey || event.repeat) return;
    // On a French keyboard, the digits' keys give other characters unless Shift is down.
    const key = /^Digit([123])$/.exec(event.code)?.[1] ?? event.key.toLowerCase();
    if (current?.press?.(key)) event.preventDefault();
  });
  element.append(frame);
  open(first);
}
