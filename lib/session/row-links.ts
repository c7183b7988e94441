/** Links the row of a model's turn, or of a view's request, with the rows of the calls that it caused. */
export class RowLinks {
  /** By the `seq` of its event. */
  private readonly causes = new Map<number, number>();
  private readonly links = new Map<number, number[]>();

  addCause(seq: number, row: number): void {
    this.causes.set(seq, row);
  }

  /** Takes a frame's `parent`, which may be an event of another kind. */
  addEffect(parent: number, row: number): void {
    const cause = this.causes.get(parent);
    if (cause !== undefined) this.links.set(cause, [...this.of(cause), row]).set(row, [cause]);
  }

  /** For a cause, its calls. For such a call, its cause. */
  of(row: number): number[] {
    return this.links.get(row) ?? [];
  }
}
