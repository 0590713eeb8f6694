/** Milliseconds that a job may finish in before a newer one stops it, so that a drag shows its steps. */
const PATIENCE = 300;

/** Runs a job on request. Requests that come while it runs fold into one, so no queue of stale work forms. */
export class Scheduler {
  private running?: symbol;
  private overdue = false;
  private waiting = false;

  constructor(
    private readonly job: () => Promise<void>,
    private readonly settled: () => void,
  ) {}

  request(): void {
    if (this.running && !this.overdue) this.waiting = true;
    else void this.start();
  }

  private async start(): Promise<void> {
    const run = Symbol();
    this.running = run;
    this.overdue = this.waiting = false;
    const timer = setTimeout(() => {
      this.overdue = true;
      if (this.waiting) void this.start();
    }, PATIENCE);
    try {
      await this.job();
    } finally {
      clearTimeout(timer);
      if (this.running === run) {
        this.running = undefined;
        if (this.waiting) void this.start();
        else this.settled();
      }
    }
  }
}
