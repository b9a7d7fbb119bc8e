// Turns a formula's TeX into MathML. Only pages that have one load this.
import temml from "temml";

/** TeX that cannot be read stays as it was typed, with the reason as its tooltip. */
export function showFormula(formula: HTMLElement): void {
  const tex = formula.querySelector(":scope > code")?.textContent;
  if (!tex) return;
  const drawn = document.createElement("span");
  try {
    // render styles its elements through the DOM. The security policy would refuse the attributes of renderToString.
    temml.render(tex, drawn, { displayMode: formula.dataset.formula === "display", annotate: true, throwOnError: true });
    formula.replaceChildren(...drawn.childNodes);
  } catch (error) {
    formula.title = error instanceof Error ? error.message : "";
  }
}
