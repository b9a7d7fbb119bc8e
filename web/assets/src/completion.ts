// Completes names by their types, which the server works out.
import { autocompletion, type Completion, type CompletionContext, type CompletionResult } from "@codemirror/autocomplete";
import { localCompletionSource, snippets } from "@codemirror/lang-go";
import { syntaxTree } from "@codemirror/language";
import type { Extension } from "@codemirror/state";
import type { EditorView } from "@codemirror/view";
import { send } from "./server";

interface Candidate {
  label: string;
  detail: string;
  doc?: string;
  /** A package that the file does not import yet. */
  import?: string;
}

const word = /[\p{L}\p{N}_]*$/u;
const keywords = "break case chan const continue default defer else fallthrough for func go goto if import interface map range return select struct switch type var"
  .split(" ")
  .map((label) => ({ label }));

export function completionFrom(url: string): Extension {
  async function complete(context: CompletionContext): Promise<CompletionResult | null> {
    const { state, pos } = context;
    const typed = word.exec(state.sliceDoc(state.doc.lineAt(pos).from, pos))?.[0] ?? "";
    const from = pos - typed.length;
    const afterDot = state.sliceDoc(Math.max(0, from - 1), from) === ".";
    if ((!typed && !afterDot && !context.explicit) || /Comment|String|Rune|Number/.test(syntaxTree(state).resolveInner(pos, -1).name)) return null;

    const after = String(new TextEncoder().encode(state.sliceDoc(pos)).length);
    const reply = await send(url, new URLSearchParams({ source: state.doc.toString(), after }));
    if (reply.kind !== "json") return afterDot ? null : localCompletionSource(context);
    const names = (JSON.parse(reply.body) as Candidate[]).map(option);
    return { from, options: afterDot ? names : [...names, ...keywords, ...snippets], validFor: (text) => word.exec(text)?.[0] === text };
  }
  return autocompletion({ override: [complete] });
}

function option({ label, detail, doc, import: missing }: Candidate): Completion {
  // The list cuts a long signature short, so it is repeated in full above the comment.
  const signature = detail.startsWith("(") || detail.startsWith("[") ? label + detail : `${label} ${detail}`;
  const info = (): HTMLElement => {
    const box = document.createElement("div");
    box.append(Object.assign(document.createElement("code"), { textContent: signature }), doc ?? "");
    return box;
  };
  const plain = { label, detail, ...(doc && { info }) };
  if (!missing) return plain;
  return { ...plain, boost: -1, apply: (view, _, from, to) => insertAndImport(view, { from, to, insert: label }, missing) };
}

function insertAndImport(view: EditorView, name: { from: number; to: number; insert: string }, path: string): void {
  const head = view.state.sliceDoc(0, name.from);
  const group = /^import \($/m.exec(head);
  const line = group ?? /^package .*$/m.exec(head);
  const added = line ? { from: line.index + line[0].length, insert: group ? `\n\t"${path}"` : `\n\nimport "${path}"` } : { from: 0, insert: "" };
  view.dispatch({ changes: [added, name], selection: { anchor: name.from + name.insert.length + added.insert.length }, userEvent: "input.complete" });
}
