import { make, prefersStillness } from '../browser/dom.ts';

const confettiCount = 70;

/** The card that ends a game, with confetti for those who have not asked for stillness. */
export function makeFinish([heading, verdict]: readonly [string, string], buttons: readonly Node[]): HTMLElement[] {
  const words = make('div', '', {}, make('div', 'cheer', {}, heading), make('div', 'aside', {}, verdict));
  const card = make('div', 'card', {}, words, make('div', 'pair', {}, ...buttons));
  return prefersStillness() ? [card] : [...Array.from({ length: confettiCount }, makeConfetto), card];
}

function makeConfetto(): HTMLElement {
  const piece = make('i', 'confetto');
  piece.style.left = `${100 * Math.random()}%`;
  piece.style.background = `oklch(0.76 0.17 ${360 * Math.random()})`;
  piece.style.animationDelay = `${0.3 + Math.random()}s`;
  piece.style.animationDuration = `${1.6 + 1.4 * Math.random()}s`;
  piece.style.setProperty('--drift', `${20 * Math.random() - 10}cqw`);
  piece.style.setProperty('--turns', `${4 * Math.random() - 2}turn`);
  return piece;
}
