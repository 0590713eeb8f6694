// The open files: which one is in the editor, saving and closing, and the changes that other programs make.
//
// No text is dropped unless the user says so. Whenever the editor has the only copy of one, whether it was typed or its
// file was deleted, it counts as unsaved, stays in the list and is backed up.
import { setDiagnostics } from "@codemirror/lint";
import { EditorState } from "@codemirror/state";
import { EditorView, placeholder } from "@codemirror/view";
import type { Unsaved } from "./backups";
import { part } from "./dom";
import { editing, type Host, marksOf } from "./editing";
import { highlighting } from "./highlight";
import { type Actions, complain, notify, withdraw } from "./notices";
import { type Base, OpenFile } from "./open-file";
import { offsetOf } from "./positions";
import { type Draft, type Entry, messageOf, type Position, type Problem, Refusal, read, save } from "./protocol";
import { renamedTo } from "./renames";

interface FilesListener {
  /** Another file is in the editor, or some text or its standing has changed. */
  changed(): void;
  cursorMoved(): void;
  renamed(from: string, to: string): void;
  closed(path: string): void;
}

const BLANK = EditorState.create({
  extensions: [EditorView.editable.of(false), placeholder("Choose a file, or press + to start a recipe.")],
});

export class Files implements Host {
  readonly view = new EditorView({ parent: part("editor"), state: BLANK });
  /** How many saves have succeeded. */
  saves = 0;
  private current?: OpenFile;
  /** The most recently visited is last. */
  private open: OpenFile[] = [];
  /** By path, in the listing before. */
  private stamps?: Map<string, string>;
  /** Opening, saving and following take turns, so that none acts on a version that another has replaced. */
  private turn: Promise<void> = Promise.resolve();

  constructor(private readonly listener: FilesListener) {}

  /** Of the file in the editor, or "". */
  get path(): string {
    return this.current?.path ?? "";
  }

  get unsavedPaths(): string[] {
    return this.open.filter((file) => file.isUnsaved).map((file) => file.path);
  }

  /** A deleted file is as missing to the others as it is to a build, until the user keeps it. */
  draft(): Draft {
    const files = this.open.filter((file) => file.isUnsaved && (file === this.current || !file.isDeleted));
    return { path: this.path, unsaved: Object.fromEntries(files.map((file) => [file.path, file.text])) };
  }

  /** What must be backed up. */
  onlyCopies(): Map<string, Unsaved> {
    const files = this.open.filter((file) => file.isOnlyCopy);
    return new Map(files.map(({ path, text, base }) => [path, { text, version: base.version }]));
  }

  /** Opens backed-up texts. The next `follow` compares them with their files. */
  restore(texts: Map<string, Unsaved>): void {
    for (const [path, { text, version }] of texts) this.add(path, { version }, text);
  }

  /** With `end`, the text from `at` to there is selected. */
  visit(path: string, at?: Position, end = at): void {
    this.queue(async () => {
      this.show(this.find(path) ?? (await this.read(path, "")));
      const { doc } = this.view.state;
      if (at && end) this.focusAt(offsetOf(doc, at), offsetOf(doc, end));
    });
  }

  /** Opens a file to type in, with `starter` as its text if it does not exist. */
  start(path: string, starter: string): void {
    this.view.focus();
    this.queue(async () => {
      this.show(this.find(path) ?? (await this.read(path, starter)));
      this.focusAt(this.view.state.doc.length);
    });
  }

  mark(problems: Problem[]): void {
    this.view.dispatch(setDiagnostics(this.view.state, marksOf(this.view.state.doc, problems)));
  }

  save(): void {
    const file = this.current;
    if (file) this.queue(() => this.write(file));
  }

  /** Gives the paths of those that could not be saved. */
  async saveAll(): Promise<string[]> {
    this.queue(async () => {
      for (const file of this.open) if (!file.isDeleted) await this.write(file);
    });
    await this.turn;
    return this.open.filter((file) => file.isUnsaved && !file.isDeleted).map((file) => file.path);
  }

  /** Goes back to what is on disk. */
  discard(): void {
    const file = this.current;
    if (!file) return;
    this.queue(async () => {
      const stored = await read(file.path);
      if (stored.version === "") return this.askToClose(file);
      file.load(stored);
      withdraw("save", "close");
      this.view.focus();
    });
  }

  close(): void {
    const file = this.current;
    if (file) this.queue(async () => (file.isOnlyCopy ? this.askToClose(file) : this.remove(file)));
  }

  /** Brings every open file in line with a listing of the folder. */
  follow(entries: Entry[]): void {
    this.queue(async () => {
      const before = this.stamps;
      const stamps = new Map(entries.map(({ path, stamp }) => [path, stamp]));
      this.stamps = stamps;
      const fresh = entries.filter(({ path, stamp }) => before && before.get(path) !== stamp);
      for (const file of [...this.open]) {
        if (!stamps.has(file.path) && file.base.version !== "") await this.followRename(file, fresh);
        const stamp = stamps.get(file.path);
        if (stamp !== undefined && stamp === file.stamp) continue;
        try {
          file.follow(await read(file.path));
          file.stamp = stamp;
        } catch (error) {
          if (file === this.current) complain(`${file.path} cannot be read: ${messageOf(error)}`);
        }
      }
    });
  }

  private queue(job: () => Promise<void>): void {
    this.turn = this.turn
      .then(job)
      .catch(complain)
      .finally(() => {
        this.askAboutDisk();
        this.listener.changed();
      });
  }

  private find(path: string): OpenFile | undefined {
    return this.open.find((file) => file.path === path);
  }

  private add(path: string, base: Base, text: string): OpenFile {
    const listener = EditorView.updateListener.of(({ docChanged, selectionSet }) => {
      if (docChanged) this.listener.changed();
      if (selectionSet) this.listener.cursorMoved();
    });
    const file = new OpenFile(path, base, text, [highlighting(path), editing(this), listener]);
    this.open.unshift(file);
    return file;
  }

  private async read(path: string, starter: string): Promise<OpenFile> {
    const stored = await read(path);
    const file = this.add(path, stored, stored.version === "" ? starter : stored.text);
    file.stamp = this.stamps?.get(path);
    return file;
  }

  private show(file: OpenFile | undefined): void {
    if (file === this.current) return;
    withdraw("disk", "save", "close", "format", "other");
    this.current?.leave();
    this.current = file;
    if (file) {
      this.open = [...this.open.filter((other) => other !== file), file];
      file.enter(this.view);
    } else {
      this.view.setState(BLANK);
    }
  }

  private focusAt(head: number, anchor = head): void {
    this.view.dispatch({ selection: { anchor, head }, effects: EditorView.scrollIntoView(head, { yMargin: 80 }) });
    this.view.focus();
  }

  private remove(file: OpenFile): void {
    this.open = this.open.filter((other) => other !== file);
    if (file === this.current) this.show(this.open.at(-1));
    this.listener.closed(file.path);
  }

  private async write(file: OpenFile): Promise<void> {
    if (!file.isUnsaved) return;
    const { path, text } = file;
    withdraw("save");
    try {
      // Making a deleted file again overwrites nothing, so it needs no answer first.
      const { version } = await save(path, text, file.isDeleted ? "" : file.base.version);
      file.rebase({ text, version });
      this.saves += 1;
    } catch (error) {
      if (error instanceof Refusal && error.status === 409) file.rival = await read(path);
      else notify("save", `${path} was not saved: ${messageOf(error)}. Its text is still here.`);
    }
  }

  private async followRename(file: OpenFile, fresh: Entry[]): Promise<void> {
    const path = await renamedTo(file, fresh);
    if (path === undefined) return;
    const replaced = this.find(path);
    if (replaced?.isOnlyCopy) return;
    const wasShown = replaced !== undefined && replaced === this.current;
    if (replaced) this.remove(replaced);
    if (wasShown) this.show(file);
    this.listener.renamed(file.path, path);
    file.path = path;
    file.stamp = undefined;
  }

  private askToClose(file: OpenFile): void {
    const saveAndClose = async () => {
      await this.write(file);
      if (!file.isOnlyCopy) this.remove(file);
    };
    const answer = (job: () => Promise<void>) => () => {
      withdraw("close");
      this.queue(job);
    };
    notify("close", `${file.path} has unsaved text.`, {
      "Save and close": answer(saveAndClose),
      "Discard and close": answer(async () => this.remove(file)),
      Cancel: () => withdraw("close"),
    });
  }

  /** Puts up what there is to say about the file in the editor and the one on disk. */
  private askAboutDisk(): void {
    const file = this.current;
    if (!file?.rival) {
      if (file?.base.problem) notify("disk", `${file.path} is not UTF-8 on disk. Saving converts it.`, {});
      else withdraw("disk");
      return;
    }
    const answer = (method: "load" | "rebase") => () => this.queue(async () => file.rival && file[method](file.rival));
    const keep: Actions = { "Keep my text": answer("rebase") };
    if (file.isDeleted) {
      const close = () => this.queue(async () => this.remove(file));
      notify("disk", `${file.path} was deleted on disk.`, { ...keep, "Discard and close": close });
    } else {
      const encoding = file.rival.problem ? ", and is no longer UTF-8" : "";
      notify("disk", `${file.path} has changed on disk${encoding}.`, { "Load it": answer("load"), ...keep });
    }
  }
}
