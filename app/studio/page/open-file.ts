import { EditorState, type Extension, type StateEffect } from "@codemirror/state";
import { EditorView } from "@codemirror/view";
import type { Stored } from "./protocol";
import { replacement } from "./text-diff";

/** What a text started from. After a restart only the version is known, until the file is found to have it still. */
export type Base = Omit<Stored, "text"> & { text?: string };

/** One file's text, and how that stands to what is on disk. */
export class OpenFile {
  /** What is on disk now, while the user has to choose between that and the text. */
  rival?: Stored;
  /** The listing's stamp when it was last read. */
  stamp?: string;
  private state: EditorState;
  /** The editor, while the file is in it. */
  private view?: EditorView;
  private scroll?: StateEffect<unknown>;

  constructor(
    public path: string,
    public base: Base,
    doc: string,
    extensions: Extension,
  ) {
    this.state = EditorState.create({ doc, extensions });
  }

  get text(): string {
    return (this.view?.state ?? this.state).doc.toString();
  }

  get isEdited(): boolean {
    return this.text !== this.base.text;
  }

  /** Whether the text is nowhere on disk, which holds too for one that another program has deleted or spoilt. */
  get isOnlyCopy(): boolean {
    return this.isEdited || this.rival !== undefined;
  }

  get isUnsaved(): boolean {
    return this.isOnlyCopy || this.base.problem !== undefined;
  }

  get isDeleted(): boolean {
    return this.rival?.version === "";
  }

  enter(view: EditorView): void {
    this.view = view;
    view.setState(this.state);
    view.dispatch({ effects: this.scroll ?? EditorView.scrollIntoView(0) });
  }

  leave(): void {
    if (!this.view) return;
    this.state = this.view.state;
    this.scroll = this.view.scrollSnapshot();
    this.view = undefined;
  }

  /** Takes what another program wrote, if that loses nothing. Otherwise it becomes the rival. */
  follow(stored: Stored): void {
    const isSound = stored.version !== "" && stored.problem === undefined;
    if (stored.version === this.base.version) this.rebase(stored);
    else if (isSound && (!this.isEdited || this.text === stored.text)) this.load(stored);
    else this.rival = stored;
  }

  /** Keeps the text, which a save may now put in the place of `stored`. */
  rebase(stored: Stored): void {
    this.base = stored;
    this.rival = undefined;
  }

  /** Gives up the text for `stored`. Undo brings it back. */
  load(stored: Stored): void {
    this.rebase(stored);
    if (this.view) {
      this.view.dispatch(replacement(this.view.state, stored.text));
      return;
    }
    const { state, changes } = this.state.update(replacement(this.state, stored.text));
    this.state = state;
    this.scroll = this.scroll?.map(changes);
  }
}
