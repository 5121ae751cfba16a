// The widget's model, as anywidget gives it.

/** While `_bundle` is empty the table is asleep, and has no state either. */
export interface Model {
  get(name: "_bundle" | "_whole" | "_patch"): string;
  set(name: "_outbox", value: unknown): void;
  save_changes(): void;
  send(content: unknown): void;
  on(event: string, callback: (...values: never[]) => void): void;
  off(event: string, callback: (...values: never[]) => void): void;
}

/** What ipywidgets passes to the listeners of a change. Other hosts pass other things. */
interface JupyterModel {
  model_id?: string;
  comm_live?: boolean;
}

/**
 * Says so if the model was read from a saved notebook or a published page, and has no kernel.
 * Silence cannot tell that from a busy kernel, and anywidget hides the model that knows.
 */
export function storedModel(model: Model): { id: string | undefined } | undefined {
  let real: JupyterModel | undefined;
  const heard = (changed: JupyterModel) => {
    real = changed;
  };
  model.on("change:_outbox", heard);
  model.set("_outbox", { probe: Math.random() });
  model.off("change:_outbox", heard);
  const isStored = real?.comm_live === false || "__MARIMO_STATIC__" in window;
  return isStored ? { id: real?.model_id } : undefined;
}
