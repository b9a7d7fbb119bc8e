// Keys and solutions are in the page only while staff ask for them.
import { enhance, must, on } from "./dom";
import { send, whileBusy } from "./server";

async function toggle(link: HTMLAnchorElement, box: HTMLElement): Promise<void> {
  const place = must(box, ":scope > [data-revealed]");
  if (place.hasChildNodes()) {
    place.replaceChildren();
  } else {
    const reply = await send(link.href);
    must(box, ":scope > [data-problem]").textContent = reply.kind === "html" ? "" : reply.body;
    if (reply.kind !== "html") return;
    place.innerHTML = reply.body;
    enhance(place);
  }
  link.ariaExpanded = String(place.hasChildNodes());
  [link.textContent, link.dataset.reveal] = [link.dataset.reveal ?? "", link.textContent ?? ""];
}

export function setUpReveals(): void {
  on<HTMLAnchorElement, "click">("click", "a[data-reveal]", (link, event) => {
    const box = link.parentElement;
    if (!box || event.ctrlKey || event.metaKey || event.shiftKey) return;
    event.preventDefault();
    void whileBusy(box, () => toggle(link, box));
  });
}
