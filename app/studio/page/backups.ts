// Keeps unsaved text where a later page finds it, after a reload or a restart of the server.
//
// Each change goes to the server, which keeps it on disk. Until the server has it, it waits in an outbox that is
// mirrored in the browser's storage. That storage belongs to one port, so when a new server has another, the outbox
// travels in the fragment of its address.
import { notify, withdraw } from "./notices";
import { type Backup, Disconnected, listBackups, messageOf, putBackup } from "./protocol";

/** Unsaved text, and the version of the file that it started from. */
export interface Unsaved {
  text: string;
  version: string;
}

/** What follows the open file's path in the fragment, when an outbox is handed over. */
const HANDOVER = "&unsent=";
/** Browsers refuse addresses not much longer than this. */
const LONGEST_ADDRESS = 1_000_000;

interface Handover {
  folder: string;
  unsent: Backup[];
}

/** The browser may forbid storage, or have no room. Backups then rest on the server alone. */
function withStorage<Result>(use: (storage: Storage) => Result): Result | undefined {
  try {
    return use(localStorage);
  } catch {
    return undefined;
  }
}

function handedOver(folder: string): Backup[] {
  const text = location.hash.split(HANDOVER)[1];
  if (text === undefined) return [];
  const handover: Handover = JSON.parse(decodeURIComponent(text));
  return handover.folder === folder ? handover.unsent : [];
}

export class Backups {
  private folder = "";
  /** The last of each file that this page has loaded or made. */
  private readonly latest = new Map<string, Backup>();
  private readonly outbox = new Map<string, Backup>();
  private sending = false;

  /** The unsaved texts that earlier pages left for this folder, by path. */
  async load(folder: string): Promise<Map<string, Unsaved>> {
    this.folder = folder;
    for (const backup of await listBackups()) this.latest.set(backup.path, backup);
    const stored = withStorage((storage) =>
      Object.entries(storage).flatMap(([key, json]): Backup[] =>
        key.startsWith(this.keyOf("")) ? [JSON.parse(json)] : [],
      ),
    );
    for (const backup of [...(stored ?? []), ...handedOver(folder)]) {
      if (backup.time >= (this.latest.get(backup.path)?.time ?? 0)) this.post(backup);
      else this.forget(backup);
    }
    const texts = new Map<string, Unsaved>();
    for (const { path, text, version } of this.latest.values()) if (text !== null) texts.set(path, { text, version });
    return texts;
  }

  /** Makes the backups these, and no others. */
  keep(texts: Map<string, Unsaved>): void {
    for (const [path, { text, version }] of texts) {
      const last = this.latest.get(path);
      if (last?.text !== text || last.version !== version)
        this.post({ path, text, version, time: Math.max(Date.now(), (last?.time ?? 0) + 1) });
    }
    // A removal has the time of what it removes, so it spares what another page has written since.
    for (const last of this.latest.values())
      if (last.text !== null && !texts.has(last.path)) this.post({ ...last, text: null });
    void this.send();
  }

  /** Empties the outbox as far as the server allows. What fails waits for the next call. */
  async send(): Promise<void> {
    if (this.sending || this.outbox.size === 0) return;
    this.sending = true;
    const failed = new Set<Backup>();
    const next = () => [...this.outbox.values()].find((backup) => !failed.has(backup));
    for (let backup = next(); backup; backup = next()) {
      try {
        await putBackup(backup);
        if (this.outbox.get(backup.path) === backup) this.outbox.delete(backup.path);
        this.forget(backup);
      } catch (error) {
        failed.add(backup);
        if (!(error instanceof Disconnected))
          notify("backup", `Only this browser has the unsaved text: ${messageOf(error)}`, {});
      }
    }
    if (this.outbox.size === 0) withdraw("backup");
    this.sending = false;
  }

  /** Where to go to continue with `path` in the studio that printed `address`. */
  handover(address: string, path: string): URL {
    const url = URL.canParse(address) ? new URL(address) : undefined;
    if (
      url?.protocol !== "http:" ||
      !["127.0.0.1", "localhost"].includes(url.hostname) ||
      !/^\/\w+\/$/.test(url.pathname)
    )
      throw new Error("That is not an address that the studio printed.");
    const handover: Handover = { folder: this.folder, unsent: [...this.outbox.values()] };
    url.hash = encodeURIComponent(path) + HANDOVER + encodeURIComponent(JSON.stringify(handover));
    if (url.href.length > LONGEST_ADDRESS)
      throw new Error(`The text is too long to hand over. Start the studio with --port ${location.port} and open it.`);
    return url;
  }

  private keyOf(path: string): string {
    return `unsent ${this.folder} ${path}`;
  }

  private post(backup: Backup): void {
    this.latest.set(backup.path, backup);
    this.outbox.set(backup.path, backup);
    withStorage((storage) => storage.setItem(this.keyOf(backup.path), JSON.stringify(backup)));
  }

  /** Takes it out of the browser's storage, unless a later one has replaced it. */
  private forget(backup: Backup): void {
    const key = this.keyOf(backup.path);
    withStorage((storage) => storage.getItem(key) === JSON.stringify(backup) && storage.removeItem(key));
  }
}
