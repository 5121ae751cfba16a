// The bundle's two entry points: the default export for anywidget, and `connect` for a page of its own.

import { suppressShortcuts } from "./surroundings";
import type { Outbox } from "./transport/events";
import { Link, type Transport } from "./transport/link";
import { Presence } from "./transport/presence";
import type { State } from "./transport/protocol";
import { mount } from "./view";

interface Model {
  get(name: "_state"): string;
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
      const connection = connect(stateOf(model), {
        send(outbox) {
          model.set("_outbox", withoutNulls(outbox));
          model.save_changes();
        },
        resend: (outbox) => model.send(withoutNulls(outbox)),
      });
      const changed = () => connection.receive(stateOf(model));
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

// JupyterLite loses each None on its way here, so the state comes as text.
function stateOf(model: Model): State {
  return JSON.parse(model.get("_state"));
}

// Nor does a null arrive there as None. A field that is left out means the same.
function withoutNulls(outbox: Outbox): unknown {
  return JSON.parse(JSON.stringify(outbox, (_, value) => value ?? undefined));
}
