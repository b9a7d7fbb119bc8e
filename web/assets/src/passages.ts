// Notes on a heading or a selected passage, which stand beside what they are about.
import { field, must, text } from "./dom";
import { addNote } from "./notes";

/** The server keeps even less of a long selection. */
const longestQuote = 4096;

const squeeze = (words: string): string => words.replaceAll(/\s+/g, "");

export function setUpPassages(list: HTMLElement): void {
  const article = document.querySelector<HTMLElement>("article");
  if (!article) return;
  const headings = Array.from(article.querySelectorAll<HTMLElement>(":scope > :is(h2, h3)[id]"));
  const blocks = Array.from(article.children);
  const blockOf = (node: Node): Element | undefined => blocks.find((block) => block.contains(node));

  /** Returns the block in which a quotation ends, looking first in the section where it was made. */
  function find(quote: string, heading: Element | undefined): Element | undefined {
    const texts = blocks.map((block) => squeeze(block.textContent));
    const whole = texts.join("");
    const near = whole.indexOf(quote, texts.slice(0, Math.max(0, blocks.indexOf(heading as Element))).join("").length);
    const start = near < 0 ? whole.indexOf(quote) : near;
    let end = start + quote.length;
    return start < 0 ? undefined : blocks.find((_, index) => (end -= texts[index]?.length ?? 0) <= 0);
  }

  // A note whose passage is gone stays in the list at the end, with its quotation.
  for (const form of Array.from(list.querySelectorAll<HTMLFormElement>("form[data-note]")).toReversed()) {
    const quote = squeeze(field(form, "quote").value);
    // The link names the heading in this language. A note made in another quotes words that are not here.
    const written = field(form, "anchor").value;
    const anchor = decodeURIComponent(form.querySelector<HTMLAnchorElement>("a.where")?.hash.slice(1) ?? "") || written;
    const heading = headings.find(({ id }) => id === anchor);
    const passage = quote ? find(quote, heading) : heading;
    (passage ?? (anchor === written ? undefined : heading))?.after(form);
  }

  function beginNote(after: Element, quote: string): void {
    const heading = headings.findLast((h) => blocks.indexOf(h) <= blocks.indexOf(after));
    field(addNote(list, { anchor: heading?.id ?? "", quote }, (form) => after.after(form)), "body").focus();
  }

  for (const heading of headings) {
    const button = document.createElement("button");
    Object.assign(button, { type: "button", className: "pencil", ariaLabel: text("addNote"), title: text("addNote") });
    button.addEventListener("click", () => beginNote(heading, ""));
    heading.append(button);
  }

  const offer = must(list, "[data-note-selection]");
  let selected: { first: Element; quote: string } | undefined;
  document.addEventListener("selectionchange", () => {
    const selection = getSelection();
    const first = selection?.rangeCount ? blockOf(selection.getRangeAt(0).startContainer) : undefined;
    const quote = selection?.toString().trim().slice(0, longestQuote);
    offer.hidden = !first || !quote || Boolean(document.activeElement?.closest(".editor"));
    if (first && quote) selected = { first, quote };
  });
  offer.addEventListener("click", () => selected && beginNote(find(squeeze(selected.quote), selected.first) ?? selected.first, selected.quote));
  offer.addEventListener("pointerdown", (event) => event.preventDefault()); // keeps the selection
}
