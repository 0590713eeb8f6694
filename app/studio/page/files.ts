// The open files: their unsaved text, saving, and changes that other programs make.
import { setDiagnostics } from "@codemirror/lint";
import { EditorState, type TransactionSpec } from "@codemirror/state";
import { EditorView, placeholder } from "@codemirror/view";
import { complain, notify, part } from "./dom";
import { editing, type Host, marksOf, offsetOf } from "./editing";
import { highlighting } from "./highlight";
import { type Draft, type Listing, type Position, type Problem, Refusal, read, type Stored, save } from "./protocol";

interface Open {
  state: EditorState;
  /** What the text started from. */
  base: Stored;
  /** What is on disk now, if that differs from both `base` and the text. */
  rival?: Stored;
  stamp?: string;
}

export class Files implements Host {
  readonly view = new EditorView({
    parent: part("editor"),
    extensions: [EditorView.editable.of(false), placeholder("Press + to start a recipe.")],
  });
  path = "";
  private readonly open = new Map<string, Open>();
  /** Opening, saving and following take turns, so that none acts on a version that another has replaced. */
  private turn: Promise<void> = Promise.resolve();

  constructor(private readonly changed: () => void) {}

  draft(): Draft {
    const texts = [...this.open].map(([path, file]) => [path, file.state.doc.toString(), file.base] as const);
    const unsaved = texts.filter(([, text, base]) => text !== base.text);
    return { path: this.path, unsaved: Object.fromEntries(unsaved.map(([path, text]) => [path, text])) };
  }

  /** `starter` is the text for a file that does not exist yet. */
  visit(path: string, at?: Position, starter = ""): void {
    this.queue(async () => {
      const file = this.open.get(path) ?? this.add(path, await read(path), starter);
      if (path !== this.path) this.view.setState(file.state);
      this.path = path;
      if (at) {
        this.view.dispatch({ selection: { anchor: offsetOf(file.state.doc, at) }, scrollIntoView: true });
        this.view.focus();
      }
      this.showRival();
      this.changed();
    });
  }

  mark(problems: Problem[]): void {
    this.view.dispatch(setDiagnostics(this.view.state, marksOf(this.view.state.doc, problems)));
  }

  save(): void {
    const { path } = this;
    this.queue(async () => {
      const file = this.open.get(path);
      if (!file || !(path in this.draft().unsaved)) return;
      const text = file.state.doc.toString();
      try {
        file.base = { text, ...(await save(path, text, file.base.version)) };
        file.rival = undefined;
      } catch (error) {
        if (!(error instanceof Refusal && error.status === 409)) throw error;
        file.rival = await read(path);
      }
      this.showRival();
      this.changed();
    });
  }

  /** A file with no unsaved text takes what another program wrote. Any other keeps its text, and asks. */
  follow(listing: Listing): void {
    this.queue(async () => {
      for (const [path, file] of this.open) {
        const stamp = listing.files.find((each) => each.path === path)?.stamp ?? "";
        if (stamp === file.stamp) continue;
        file.stamp = stamp;
        const stored = await read(path).catch((error) => complain(`${path}: ${error.message}`));
        if (!stored || (stored.version === file.base.version && !file.rival)) continue;
        const text = file.state.doc.toString();
        file.rival = stored.version === file.base.version ? undefined : stored;
        if (file.rival && stored.version !== "" && (text === file.base.text || text === stored.text))
          this.take(file, stored);
        if (path === this.path) this.showRival();
      }
      this.changed();
    });
  }

  private queue(job: () => Promise<void>): void {
    this.turn = this.turn.then(job).catch(complain);
  }

  private add(path: string, base: Stored, starter: string): Open {
    const listener = EditorView.updateListener.of((update) => {
      file.state = update.state;
      if (update.docChanged) this.changed();
    });
    const doc = base.version === "" ? starter : base.text;
    const extensions = [highlighting(path), editing(this), listener];
    const file: Open = { base, state: EditorState.create({ doc, extensions }) };
    this.open.set(path, file);
    return file;
  }

  /** It is one edit, so undo brings the old text back, and it spares the shared start, so the cursor stays. */
  private take(file: Open, stored: Stored): void {
    const old = file.state.doc.toString();
    let from = 0;
    while (from < old.length && old[from] === stored.text[from]) ++from;
    const edit: TransactionSpec = { changes: { from, to: old.length, insert: stored.text.slice(from) } };
    file.base = stored;
    file.rival = undefined;
    if (file === this.open.get(this.path)) this.view.dispatch(edit);
    else file.state = file.state.update(edit).state;
  }

  /** Puts up the question about the open file, if there is one, in place of any other notice. */
  showRival(): void {
    const file = this.open.get(this.path);
    const rival = file?.rival;
    if (!file || !rival) {
      notify("");
      return;
    }
    const keep = () => {
      file.base = rival;
      file.rival = undefined;
      this.changed();
    };
    if (rival.version === "") notify(`${this.path} was deleted on disk.`, { "Keep my text": keep });
    else notify(`${this.path} has changed on disk.`, { "Load it": () => this.take(file, rival), "Keep my text": keep });
  }
}
