import { make } from './dom.ts';

export interface Note {
  readonly tone: 'plain' | 'hint' | 'good' | 'bad';
  readonly text: string;
  /** A second line, such as the rule that was broken. */
  readonly more?: string;
}

/** The line under a board. Screen readers announce each change to it. */
export function makeNoteLine(): HTMLElement {
  return make('div', 'note', { role: 'status', 'aria-live': 'polite' });
}

export function writeNote(line: HTMLElement, { tone, text, more }: Note): void {
  if (line.textContent === (more ? `${text} ${more}` : text)) return;
  line.dataset.tone = tone;
  line.replaceChildren(make('div', 'headline', {}, text), ...(more ? [' ', make('div', 'aside', {}, more)] : []));
}

export function capitalise(text: string): string {
  return text.charAt(0).toUpperCase() + text.slice(1);
}
