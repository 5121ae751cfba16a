// Tells Python whether anybody can see the table, so that the clock counts only playing time.

import type { Link } from "./link";

const REPORT_MS = 5000;

export class Presence {
  private onScreen = new Set<Element>();
  private reported: boolean | undefined;
  private leaving = false;
  private stop = new AbortController();
  private timer: number;
  private observer = new IntersectionObserver((entries) => {
    for (const { target, isIntersecting } of entries) {
      if (isIntersecting) this.onScreen.add(target);
      else this.onScreen.delete(target);
    }
    this.report();
  });

  constructor(private link: Link) {
    const { signal } = this.stop;
    document.addEventListener("visibilitychange", () => this.report(), { signal });
    for (const name of ["pagehide", "pageshow"]) {
      const changed = () => {
        this.leaving = name === "pagehide";
        this.report();
      };
      addEventListener(name, changed, { signal });
    }
    this.timer = setInterval(() => {
      const { clock, status } = link.state;
      const timed = status !== "won" && (clock.running || clock.seconds > 0);
      if (this.reported && timed && link.settled) link.send({ type: "presence", visible: true });
    }, REPORT_MS);
  }

  watch(view: Element): () => void {
    this.observer.observe(view);
    return () => {
      this.observer.unobserve(view);
      this.onScreen.delete(view);
      this.report();
    };
  }

  close(): void {
    this.stop.abort();
    this.observer.disconnect();
    clearInterval(this.timer);
  }

  private report(): void {
    const visible = this.onScreen.size > 0 && !document.hidden && !this.leaving;
    if (visible === this.reported || this.stop.signal.aborted) return;
    this.reported = visible;
    this.link.send({ type: "presence", visible });
  }
}
