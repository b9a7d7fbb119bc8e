// The exercise page: the editor, its draft, and the results of checking.
import { completionOf, type Name } from "./completion";
import { each, must, on, pause } from "./dom";
import { Draft } from "./draft";
import { Editor, problemsIn, type Problem } from "./editor";
import type { LineEvent } from "./figure";
import { send, show, whileBusy } from "./server";

const pollPause = 100;
const offlinePause = 2000;
const compilePause = 900;

export function setUpExercise(form: HTMLFormElement): void {
  const area = must<HTMLTextAreaElement>(form, "textarea");
  const undo = must(form, "[data-replaced]");
  let compileTimer = 0;
  const edited = (): void => {
    draft.saver.changed();
    undo.hidden = true;
    clearTimeout(compileTimer);
    compileTimer = window.setTimeout(() => void compile(form, editor), compilePause);
  };
  const editor = new Editor(area, edited, completionOf(JSON.parse(must(document, "#ui-names").textContent) as Name[]));
  const draft = new Draft(form, editor);
  if (area.value !== area.defaultValue) draft.saver.changed(); // typed before the editor had loaded
  else draft.recover();

  form.addEventListener("submit", (event) => {
    event.preventDefault();
    void draft.saver.flush();
    void whileBusy(form, async () => {
      if (!show(await send(form.action, new URLSearchParams({ source: editor.text })), form)) return;
      must(document, "#ui-result > :is(.summary, .empty)").scrollIntoView({ block: "nearest" });
    });
  });

  const isAboutDraft = (): boolean => must(document, "#ui-result").dataset.source === editor.text;
  each("#ui-result", (result) => {
    if (result.dataset.poll) void follow(result, result.dataset.poll, form);
    if (isAboutDraft()) editor.mark(problemsIn(result));
  });
  document.addEventListener("line", (event) => editor.point(isAboutDraft() ? (event as LineEvent).detail : 0));
  on("click", "[data-go-to]", (button) => editor.goTo(Number(button.dataset.goTo)));

  async function load(source: string): Promise<void> {
    const before = editor.text;
    await draft.replace(source);
    must(undo, "button").dataset.load = before;
    undo.hidden = before === source;
    show(await send(`${form.dataset.url}/history`), undo);
  }
  on("click", "[data-load]", (button) => {
    button.closest("[data-offer]")?.remove();
    editor.view.focus();
    void load(button.dataset.load ?? "");
  });
  on("click", "[data-format]", () => void format(form, editor));
  on<HTMLAnchorElement, "click">("click", "[data-download]", (link, event) => {
    event.preventDefault();
    void draft.saver.flush().then(() => location.assign(link.href));
  });
}

/** Posts the editor's text. If that has changed by the time of the answer, the answer is an empty message. */
async function ask(form: HTMLFormElement, editor: Editor, action: string): ReturnType<typeof send> {
  const source = editor.text;
  const reply = await send(`${form.dataset.url}/${action}`, new URLSearchParams({ source }));
  return source === editor.text ? reply : { status: 0, kind: "message", body: "" };
}

async function compile(form: HTMLFormElement, editor: Editor): Promise<void> {
  const reply = await ask(form, editor, "compile");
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

async function format(form: HTMLFormElement, editor: Editor): Promise<void> {
  const reply = await ask(form, editor, "format");
  show(reply, form);
  if (reply.kind === "json") editor.replace(JSON.parse(reply.body) as string);
}

/** Asks about a waiting attempt until the answer, or a newer attempt, has replaced it. */
async function follow(result: HTMLElement, url: string, form: HTMLFormElement): Promise<void> {
  await pause(pollPause);
  const reply = await send(url);
  if (!result.isConnected || show(reply, form) || reply.status === 404) return;
  await pause(offlinePause);
  return follow(result, url, form);
}
