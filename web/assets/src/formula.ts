// Turns a formula's TeX into MathML. Only pages that have one load this.
import temml from "temml";
import styles from "temml/dist/Temml-Local.css" with { type: "text" };

// Browsers need these rules for \overline, \cancel and aligned columns. The one font, for \mathscr, is not served.
const sheet = new CSSStyleSheet();
sheet.replaceSync(styles.replace(/@font-face\s*\{[^}]*\}/, ""));
document.adoptedStyleSheets.push(sheet);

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
