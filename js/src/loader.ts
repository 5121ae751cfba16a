// What anywidget runs. It stays the same, while the bundle comes and goes as the table sleeps.

import type { attach } from "./index";
import type { Model } from "./transport/model";

export default function widget() {
  let model: Model;
  let table: Promise<ReturnType<typeof attach>> | undefined;
  return {
    initialize(given: { model: Model }) {
      model = given.model;
      return () => table?.then(({ close }) => close());
    },
    render({ el }: { el: HTMLElement }) {
      let remove: (() => void) | undefined;
      let isRemoved = false;
      const showIfAwake = async () => {
        const bundle = model.get("_bundle");
        if (bundle) table ??= load(bundle).then(({ attach }) => attach(model));
        const loaded = await table;
        if (remove || isRemoved) return;
        if (!model.get("_bundle")) {
          el.textContent = "Waiting for the kernel to bring this table back…";
          model.send({ missed: "bundle" });
        } else if (loaded) {
          el.textContent = "";
          remove = loaded.show(el);
        }
      };
      model.on("change:_bundle", showIfAwake);
      showIfAwake();
      return () => {
        isRemoved = true;
        model.off("change:_bundle", showIfAwake);
        remove?.();
      };
    },
  };
}

function load(code: string): Promise<{ attach: typeof attach }> {
  const address = URL.createObjectURL(new Blob([code], { type: "text/javascript" }));
  return import(address).finally(() => URL.revokeObjectURL(address));
}
