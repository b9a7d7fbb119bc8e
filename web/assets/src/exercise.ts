// The exercise page: the editor, its draft, and the results of checking.
import { ask, download, markOutdated, onSubmit, tidy } from "./code";
import { completionFrom } from "./completion";
import { each, must, on, pause } from "./dom";
import { Draft } from "./draft";
import { Editor, problemsIn, type Problem } from "./editor";
import type { LineEvent } from "./figure";
import { takeFiles } from "./file";
import { send, show } from "./server";

const pollPause = 100;
const offlinePause = 2000;
const compilePause = 900;

const result = (): HTMLElement => must(document, "#ui-result");

export function setUpExercise(form: HTMLFormElement): void {
  const area = must<HTMLTextAreaElement>(form, "textarea");
  const isAboutDraft = (): boolean => result().dataset.source === editor.text;
  const compare = (): void => markOutdated(result(), "source" in result().dataset && !isAboutDraft());
  const undo = must(form, "[data-replaced]");
  let compileTimer = 0;
  const edited = (): void => {
    draft.saver.changed();
    undo.hidden = true;
    compare();
    clearTimeout(compileTimer);
    compileTimer = window.setTimeout(() => void compile(form, editor), compilePause);
  };
  const editor = new Editor(area, edited, completionFrom(`${form.dataset.url}/complete`));
  const draft = new Draft(form, editor);
  if (area.value !== area.defaultValue) draft.saver.changed(); // typed before the editor had loaded
  draft.recover();

  onSubmit(form, editor, async (source) => {
    void draft.saver.flush();
    if (!show(await send(form.action, new URLSearchParams({ source })), form)) return;
    must(result(), ":scope > :is(.summary, .empty)").scrollIntoView({ block: "nearest" });
  });

  each("#ui-result", (fresh) => {
    if (fresh.dataset.poll) void follow(fresh, fresh.dataset.poll, form);
    if (isAboutDraft()) editor.mark(problemsIn(fresh));
    compare();
  });
  document.addEventListener("line", (event) => editor.point(isAboutDraft() ? (event as LineEvent).detail : 0));
  on("click", "[data-go-to]", (button) => editor.goTo(Number(button.dataset.goTo)));

  async function load(source: string, button?: HTMLElement): Promise<void> {
    editor.view.focus();
    const before = await draft.replace(source);
    if (before === null) return;
    button?.closest("[data-offer]")?.remove();
    must(undo, "button").dataset.load = before;
    undo.hidden = false;
  }
  on("click", "[data-load]", (button) => void load(button.dataset.load ?? "", button));
  takeFiles(form, load);
  on("click", "[data-format]", () => void tidy(`${form.dataset.url}/format`, form, editor));
  on("click", "[data-plain]", (button) => void tidy(button.dataset.plain ?? "", form, editor));
  on<HTMLAnchorElement, "click">("click", "[data-download]", (link, event) => {
    event.preventDefault();
    void download(link, form, editor);
  });
}

async function compile(form: HTMLFormElement, editor: Editor): Promise<void> {
  const reply = await ask(`${form.dataset.url}/compile`, editor);
  if (reply.kind !== "json") return;
  const problems = JSON.parse(reply.body) as Problem[];
  const first = problems[0];
  const status = must(form, "[data-compiled]");
  editor.mark(problems);
  status.hidden = !first;
  if (!first) return;
  const button = must(status, "button");
  button.hidden = first.line < 1;
  button.dataset.goTo = String(first.line);
  must(button, "span").textContent = String(first.line);
  must(status, ".mono").textContent = first.message;
  must(status, ".quiet").textContent = first.hint ?? "";
}

/** Asks about a waiting attempt until the answer, or a newer attempt, has replaced it. */
async function follow(waiting: HTMLElement, url: string, form: HTMLFormElement): Promise<void> {
  await pause(pollPause);
  const reply = await send(url);
  if (!waiting.isConnected || show(reply, form) || reply.status === 404) return;
  await pause(offlinePause);
  return follow(waiting, url, form);
}
