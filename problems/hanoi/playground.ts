import { mountGame } from '../_shared/game/mount.ts';

export default function play(element: HTMLElement): void {
  mountGame(element, 'two-colour');
}
