// Takes a Go file from the learner's own editor: dropped anywhere on the page, or opened with a button.
import { must } from "./dom";

type Refusal = "several" | "notGo" | "tooLarge" | "unreadable" | "notText" | "noPackage";

export function takeFiles(form: HTMLFormElement, load: (source: string) => Promise<void>): void {
  const picker = must<HTMLInputElement>(form, "[data-picker]");
  const refusals = JSON.parse(picker.dataset.refusals ?? "") as Record<Refusal, string>;

  async function take(files: File[]): Promise<void> {
    const file = files.length === 1 ? files[0] : files.find(({ name }) => name === picker.dataset.picker);
    const outcome = file ? await read(file, Number(picker.dataset.limit)) : "several";
    const problem = must(form, "[data-problem]");
    problem.textContent = typeof outcome === "string" ? refusals[outcome] : "";
    if (typeof outcome !== "string") await load(outcome.source);
    if (problem.textContent) problem.scrollIntoView({ block: "nearest" });
  }

  must(form, "[data-open]").addEventListener("click", () => picker.click());
  picker.addEventListener("change", () => {
    const files = [...(picker.files ?? [])];
    picker.value = ""; // so that the same file can be opened again
    if (files.length > 0) void take(files);
  });

  // Captured, or the editor would paste the file into the text.
  function dragged(event: DragEvent): void {
    if (!event.dataTransfer?.types.includes("Files")) return;
    event.preventDefault();
    event.stopPropagation();
    form.classList.toggle("drop-here", event.type === "dragover");
    if (event.type === "drop") void take([...event.dataTransfer.files]);
  }
  for (const type of ["dragover", "dragleave", "drop"] as const) document.addEventListener(type, dragged, true);
}

async function read(file: File, limit: number): Promise<{ source: string } | Refusal> {
  if (!file.name.toLowerCase().endsWith(".go")) return "notGo";
  if (file.size > 2 * limit) return "tooLarge"; // even without its carriage returns
  const bytes = await file.arrayBuffer().catch(() => null);
  if (!bytes) return "unreadable";
  let source: string;
  try {
    source = new TextDecoder("utf-8", { fatal: true }).decode(bytes).replace(/\r\n?/g, "\n"); // decoding drops a byte order mark
  } catch {
    return "notText";
  }
  if (source.includes("\0")) return "notText";
  if (new TextEncoder().encode(source).length > limit) return "tooLarge";
  return /\bpackage\s/.test(source) ? { source } : "noPackage";
}
