// Stands in for the bundle in a table that was left behind. Should it be shown again, it asks for it.

export default {
  render({ model, el }: { model: { send(content: unknown): void }; el: HTMLElement }) {
    el.textContent = "Waiting for the kernel to bring this table back…";
    model.send({ missed: "bundle" });
  },
};
