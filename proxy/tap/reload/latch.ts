/** A promise that is resolved from outside. */
export class Latch<T = void> {
  isOpen = false;
  readonly opened: Promise<T>;
  private resolve: ((value: T) => void) | undefined;

  constructor() {
    this.opened = new Promise((resolve) => {
      this.resolve = resolve;
    });
  }

  open(value: T): void {
    this.isOpen = true;
    this.resolve?.(value);
  }
}
