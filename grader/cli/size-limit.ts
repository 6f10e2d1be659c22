/** A write past `ulimit -f` must fail as any full disk does. Left alone, execa's exit hook would die of the signal. */
export function outliveSizeLimit(): void {
  process.on('SIGXFSZ', () => {});
}
