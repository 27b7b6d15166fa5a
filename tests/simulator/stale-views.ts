/** What readers still see of resources that were written a moment ago. `undefined` means "not there yet". */
export class StaleViews<View> {
  private readonly views = new Map<string, { until: number; view: View | undefined }[]>();

  /** Call just before a write, which must not alter the view in place. */
  remember(name: string, forMs: number, view: () => View | undefined): void {
    if (forMs <= 0) return;
    this.views.set(name, [...this.unexpired(name), { until: Date.now() + forMs, view: view() }]);
  }

  read(name: string, current: () => View | undefined): View | undefined {
    const [oldest] = this.unexpired(name);
    return oldest ? oldest.view : current();
  }

  /** The live names, plus those that a reader may still see. */
  names(live: Iterable<string>): string[] {
    return [...new Set([...live, ...this.views.keys()])];
  }

  private unexpired(name: string) {
    return (this.views.get(name) ?? []).filter(({ until }) => until > Date.now());
  }
}
