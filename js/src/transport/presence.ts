// Tells Python whether anybody can see the table, so that the clock counts only playing time,
// and so that the table catches up with other tabs when the player comes back to it.

import type { Link } from "./link";

const REPORT_MS = 5000;
// Moving a cell destroys its view and builds another, which leaves no table behind.
const REBUILD_MS = 1000;

export class Presence {
  private onScreen = new Set<Element>();
  private views = 0;
  private reported = { visible: false, mounted: false, leaving: false };
  private rebuildTimer = 0;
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
    // A table whose cell has been run again must not go on playing the game, unseen.
    link.pausedBy.add(this);
    document.addEventListener("visibilitychange", () => this.report(), { signal });
    addEventListener("focus", () => this.arrive(), { signal });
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
      if (this.reported.visible && timed && link.settled) this.send(false);
    }, REPORT_MS);
  }

  watch(view: Element): () => void {
    this.observer.observe(view);
    this.views++;
    this.link.pausedBy.delete(this);
    view.addEventListener("focusin", (event) => {
      if (!view.contains((event as FocusEvent).relatedTarget as Node | null)) this.arrive();
    });
    return () => {
      if (--this.views === 0) {
        this.link.pausedBy.add(this);
        clearTimeout(this.rebuildTimer);
        this.rebuildTimer = setTimeout(() => {
          this.rebuildTimer = 0;
          this.report();
        }, REBUILD_MS);
      }
      this.observer.unobserve(view);
      this.onScreen.delete(view);
      this.report();
    };
  }

  close(): void {
    this.stop.abort();
    this.observer.disconnect();
    clearInterval(this.timer);
    clearTimeout(this.rebuildTimer);
  }

  private report(): void {
    const visible = this.onScreen.size > 0 && !document.hidden && !this.leaving;
    const mounted = this.views > 0 || (this.rebuildTimer !== 0 && !this.leaving);
    const now = { visible, mounted, leaving: mounted && this.leaving };
    if (JSON.stringify(now) === JSON.stringify(this.reported)) return;
    this.reported = now;
    this.send(visible);
  }

  private arrive(): void {
    if (this.reported.visible && this.link.settled) this.send(true);
  }

  private send(arrived: boolean): void {
    if (!this.stop.signal.aborted) this.link.send({ type: "presence", ...this.reported, arrived });
  }
}
