// A table with no kernel behind it: it shows the cards, and offers nothing.

import { Link } from "./transport/link";
import type { State } from "./transport/protocol";
import { mount } from "./view";

/** Returns the way to remove it. */
export function showPicture(host: HTMLElement, state: State, modelId?: string): () => void {
  // The state is as the last cell left it. A cell's own picture is as that cell showed the table.
  const pictures = document.querySelectorAll<HTMLElement>(".spider-widget-picture");
  if (Array.from(pictures).some(({ dataset }) => dataset.of === modelId)) return () => {};
  const still: State = {
    ...state,
    status: "playing", // which has no banner
    viewOnly: true,
    working: false,
    message: null,
    warning: "",
    offers: [],
    panels: [],
    sheet: null,
  };
  const nowhere = () => {};
  const view = mount(host, new Link(still, { send: nowhere, resend: nowhere }));
  view.root.classList.add("sw-still");
  view.root.inert = true;
  host.role = "img";
  host.ariaLabel = "A table of Spider Solitaire";
  return view.remove;
}
