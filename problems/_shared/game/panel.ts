/** What one tab of the playground shows. */
export interface Panel {
  readonly element: HTMLElement;
  /** Goes beside the tabs. */
  readonly settings?: HTMLElement;
  /** Called when its tab is chosen. */
  enter?(): void;
  /** Called when another tab is chosen: stops whatever is running. */
  leave(): void;
  /** Returns whether the key meant something. */
  press?(key: string): boolean;
}
