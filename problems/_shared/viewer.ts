import type { Json } from 'hanoi-grader/sdk';
import boardStyles from './browser/board.css';
import controlStyles from './browser/controls.css';
import { make } from './browser/dom.ts';
import { createPlayer } from './browser/player.ts';
import { fromAttachment } from './replay.ts';

export default function view(element: HTMLElement, attachment: Json): () => void {
  const player = createPlayer(fromAttachment(attachment));
  const frame = make('div', 'frame', {}, make('style', '', {}, controlStyles + boardStyles), player.element);
  element.append(frame);
  return () => {
    player.pause();
    frame.remove();
  };
}
