import type { Answer } from '@/lib/checks/check';
import type { Mismatch } from '@/lib/checks/judge';
import { msg } from '@/lib/i18n/text';

/** Gives out a check's answers. Each request of the server gets the next answer of its method. */
export class AnswerScript {
  private readonly left: Set<Answer>;
  private unanswered: string | undefined;

  constructor(private readonly answers: Answer[] = []) {
    this.left = new Set(answers);
  }

  /** A server that no longer asks, as for a confirmation, has changed what the check is about. */
  get mismatches(): Mismatch[] {
    return Array.from(this.left, (answer) => ({
      at: `/answers/${this.answers.indexOf(answer)}`,
      expected: msg`the server to send ${answer.method}`,
      actual: msg`no request for this answer`,
    }));
  }

  /** A likely reason for a failure, if the server asked more than the check answers. */
  get note(): string | undefined {
    return (
      this.unanswered &&
      msg`The check has no answer to the server's ${this.unanswered}, so it was declined. Add one to "answers", or save the check again from a call.`
    );
  }

  readonly next = (method: string): Answer | undefined => {
    const answer = [...this.left].find((one) => one.method === method);
    if (answer) this.left.delete(answer);
    else this.unanswered ??= method;
    return answer;
  };
}
