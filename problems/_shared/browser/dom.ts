type Attributes = Readonly<Record<string, string | number>>;

/** Outlines on a 24 × 24 grid. */
const iconPaths = {
  first: 'M6 5v14M19 5l-9 7 9 7z',
  back: 'M15 5l-7 7 7 7',
  forward: 'M9 5l7 7-7 7',
  last: 'M18 5v14M5 5l9 7-9 7z',
  play: 'M7 4.5l12 7.5-12 7.5z',
  pause: 'M8 5v14M16 5v14',
  hint: 'M9.5 21h5M9 17.5h6c0-3.5 3-4 3-8.5a6 6 0 0 0-12 0c0 4.5 3 5 3 8.5z',
  undo: 'M9 4L4 9l5 5M4 9h10.5a5.5 5.5 0 0 1 0 11H10',
  restart: 'M4 4v5h5M4.5 9A8 8 0 1 1 4 13',
  copy: 'M9 9h11v11H9zM5 15H4V4h11v1',
  expand: 'M4 9V4h5M20 9V4h-5M4 15v5h5M20 15v5h-5',
  fault: 'M12 3.5l9.5 16.5h-19zM12 10v4.5M12 17.2v.1',
} as const;

export type IconName = keyof typeof iconPaths;

/** Strings become text, never markup. Each class gets the prefix `hanoi-`, which keeps the page's own styles off it. */
export function make<Tag extends keyof HTMLElementTagNameMap>(
  tag: Tag,
  classes: string,
  attributes: Attributes = {},
  ...children: (Node | string)[]
): HTMLElementTagNameMap[Tag] {
  const element = document.createElement(tag);
  if (classes) element.className = classes.replace(/\S+/g, 'hanoi-$&');
  for (const [name, value] of Object.entries(attributes)) element.setAttribute(name, String(value));
  element.append(...children);
  return element;
}

export function makeButton(
  label: string,
  icon: IconName | undefined,
  act: () => void,
  classes = '',
): HTMLButtonElement {
  const button = make('button', `button ${classes}`, { type: 'button' });
  labelButton(button, label, icon);
  button.addEventListener('click', () => isEnabled(button) && act());
  return button;
}

export function labelButton(button: HTMLButtonElement, label: string, icon?: IconName): void {
  if (button.textContent === label) return;
  button.replaceChildren(...(icon ? [makeIcon(icon)] : []), make('span', 'label', {}, label));
  if (button.classList.contains('hanoi-bare')) button.title = label;
}

/** Unlike `disabled`, this leaves the keyboard's focus where it is. */
export function enable(button: HTMLButtonElement, enabled: boolean): void {
  button.setAttribute('aria-disabled', String(!enabled));
}

export interface Choice<Value> {
  readonly element: HTMLElement;
  /** Draws the options, with `chosen` pressed. */
  offer(options: readonly (readonly [Value, string])[], chosen: Value): void;
}

/** A row of buttons of which one is pressed. */
export function makeChoice<Value>(name: string, choose: (value: Value) => void): Choice<Value> {
  const element = make('div', 'choice', { role: 'group', 'aria-label': name });
  let values: readonly Value[] = [];
  return {
    element,
    offer(options, chosen) {
      if (options.map(([value]) => value).join() !== values.join()) {
        values = options.map(([value]) => value);
        element.replaceChildren(...options.map(([value, label]) => makeButton(label, undefined, () => choose(value))));
      }
      for (const [index, button] of [...element.children].entries()) {
        button.setAttribute('aria-pressed', String(values[index] === chosen));
      }
    },
  };
}

export function makeSelect(options: readonly (readonly [string | number, string])[]): HTMLSelectElement {
  return make('select', 'field', {}, ...options.map(([value, label]) => make('option', '', { value }, label)));
}

export function prefersStillness(): boolean {
  return matchMedia('(prefers-reduced-motion: reduce)').matches;
}

function isEnabled(button: HTMLButtonElement): boolean {
  return button.getAttribute('aria-disabled') !== 'true';
}

function makeIcon(name: IconName): SVGElement {
  const namespace = 'http://www.w3.org/2000/svg';
  const icon = document.createElementNS(namespace, 'svg');
  icon.setAttribute('viewBox', '0 0 24 24');
  icon.setAttribute('aria-hidden', 'true');
  icon.appendChild(document.createElementNS(namespace, 'path')).setAttribute('d', iconPaths[name]);
  return icon;
}
