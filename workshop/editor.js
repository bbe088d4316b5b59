// This module sets up CodeMirror for Python and TOML. Its colours are in editor.css.
import { defaultKeymap, history, historyKeymap, indentWithTab } from "@codemirror/commands";
import { pythonLanguage } from "@codemirror/lang-python";
import {
  bracketMatching,
  indentOnInput,
  indentUnit,
  syntaxHighlighting,
} from "@codemirror/language";
import { Annotation, EditorState } from "@codemirror/state";
import { EditorView, highlightActiveLineGutter, keymap, lineNumbers } from "@codemirror/view";
import { classHighlighter } from "@lezer/highlight";

const fromElsewhere = Annotation.define();

/** Create an editor. `onEdit` gets the whole text after each change. Ctrl+Enter calls `onTest`. */
export function createEditor(parent, onEdit, onTest, language = "python") {
  const isPython = language === "python";
  const extensions = [
    lineNumbers(),
    highlightActiveLineGutter(),
    history(),
    pythonLanguage, // It colours the strings, numbers and comments of TOML too.
    isPython ? [] : EditorView.lineWrapping,
    indentUnit.of("    "),
    indentOnInput(),
    bracketMatching(),
    syntaxHighlighting(classHighlighter),
    keymap.of([
      { key: "Mod-Enter", run: () => onTest() ?? true },
      ...defaultKeymap,
      ...historyKeymap,
      indentWithTab, // CodeMirror lets Tab leave the editor after Escape.
    ]),
    EditorView.contentAttributes.of({
      "aria-label": isPython ? "Python code" : "Assignment file",
      "aria-describedby": `${parent.id}-help`,
      tabindex: "0",
    }),
    // Slides and documents indent with spaces that Python refuses, and that look like any other.
    EditorView.clipboardInputFilter.of((text) =>
      text.replaceAll("\u00a0", " ").replace(/[\u200b\ufeff]/g, ""),
    ),
    // A dropped file opens as a file of its own, and not in the middle of this one.
    EditorView.domEventHandlers({ drop: (event) => event.dataTransfer.files.length > 0 }),
    EditorView.updateListener.of(({ docChanged, state, transactions }) => {
      const isOwn = !transactions.some((one) => one.annotation(fromElsewhere));
      if (docChanged && isOwn) onEdit(state.doc.toString());
    }),
  ];
  const view = new EditorView({ parent });
  const allOf = (insert) => ({ from: 0, to: view.state.doc.length, insert });

  return {
    text: () => view.state.doc.toString(),
    /** Show another file. Undo does not lead back to the earlier one. */
    open: (doc) => view.setState(EditorState.create({ doc, extensions })),
    /** Replace the text as an edit, which Undo takes back. */
    replace: (text) => view.dispatch({ changes: allOf(text) }),
    /** Show what another tab has saved, without calling `onEdit`. */
    follow: (text) => view.dispatch({ changes: allOf(text), annotations: fromElsewhere.of(true) }),
    goToLine(number) {
      const { doc } = view.state;
      const { from, to } = doc.line(Math.max(1, Math.min(number, doc.lines)));
      view.dispatch({ selection: { anchor: from, head: to }, scrollIntoView: true });
      view.focus();
    },
  };
}
