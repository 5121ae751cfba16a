// The bundle's two entry points: `attach` for loader.ts in a notebook, and `connect` for a page of its own.

import { showPicture } from "./picture";
import type { Outbox } from "./transport/events";
import { Link, type Transport } from "./transport/link";
import { type Model, storedModel } from "./transport/model";
import { Patched } from "./transport/patches";
import { Presence } from "./transport/presence";
import type { State } from "./transport/protocol";
import { mount, type OwnPage } from "./view";

const CHANGES = ["change:_whole", "change:_patch", "change:_bundle"];

export function connect(state: State, transport: Transport) {
  const link = new Link(state, transport);
  const presence = new Presence(link);
  return {
    receive: (next: State) => link.receive(next),
    /** On a `page` of its own, the table fills the host. Returns the way to remove the view. */
    show(host: HTMLElement, page?: OwnPage) {
      const view = mount(host, link, page);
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

/** One connection serves all the views of a model, until the table sleeps with none left. */
export function attach(model: Model) {
  const stored = storedModel(model);
  const patched = new Patched(() => model.send({ missed: "whole" }));
  const state = () => patched.state(model.get("_whole"), model.get("_patch"));
  const transport: Transport = {
    send(outbox) {
      model.set("_outbox", withoutNulls(outbox));
      model.save_changes();
    },
    resend: (outbox) => model.send(withoutNulls(outbox)),
  };
  let connection: ReturnType<typeof connect> | undefined;
  let views = 0;
  const changed = () => {
    if (model.get("_bundle")) connection?.receive(state());
    else if (!views) {
      connection?.close();
      connection = undefined;
    }
  };
  for (const name of CHANGES) model.on(name, changed);
  return {
    show(host: HTMLElement): () => void {
      if (stored) return showPicture(host, state(), stored.id);
      connection ??= connect(state(), transport);
      const remove = connection.show(host);
      views++;
      return () => {
        views--;
        remove();
      };
    },
    close() {
      for (const name of CHANGES) model.off(name, changed);
      connection?.close();
    },
  };
}

// In JupyterLite a null does not arrive as None. A field that is left out means the same.
function withoutNulls(outbox: Outbox): unknown {
  return JSON.parse(JSON.stringify(outbox, (_, value) => value ?? undefined));
}
