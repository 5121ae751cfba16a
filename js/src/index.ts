// The bundle's two doors: the default export for anywidget, and `connect` for a page of its own.

import { Link, type Transport } from "./link";
import { Presence } from "./presence";
import type { State } from "./protocol";
import { suppressShortcuts } from "./surroundings";
import { mount } from "./view";

interface Model {
  get(name: "_state"): State;
  set(name: "_outbox", value: unknown): void;
  save_changes(): void;
  send(content: unknown): void;
  on(event: string, callback: () => void): void;
  off(event: string, callback: () => void): void;
}

export function connect(state: State, transport: Transport) {
  const link = new Link(state, transport);
  const presence = new Presence(link);
  return {
    receive: (next: State) => link.receive(next),
    /** With `fill`, the table takes the host's height. Returns the way to remove the view. */
    show(host: HTMLElement, fill = false) {
      const view = mount(host, link, fill);
      suppressShortcuts(view.root);
      const unwatch = presence.watch(view.root);
      return () => {
        unwatch();
        view.remove();
      };
    },
    close() {
      presence.close();
      link.close();
    },
  };
}

export default function widget() {
  let table: ReturnType<typeof connect> | undefined;
  return {
    initialize({ model }: { model: Model }) {
      const connection = connect(model.get("_state"), {
        send(outbox) {
          model.set("_outbox", outbox);
          model.save_changes();
        },
        resend: (outbox) => model.send(outbox),
      });
      const changed = () => connection.receive(model.get("_state"));
      model.on("change:_state", changed);
      table = connection;
      return () => {
        model.off("change:_state", changed);
        connection.close();
      };
    },
    render: ({ el }: { el: HTMLElement }) => table?.show(el),
  };
}
