// Messages above the editor. Each topic has at most one, so that none pushes out another that still holds.
import { make, part } from "./dom";
import { Disconnected, messageOf } from "./protocol";

type Topic = "connection" | "backup" | "disk" | "save" | "close" | "format" | "library" | "other";
export type Actions = Record<string, () => void>;

const rows = new Map<Topic, { key: string; row: HTMLElement }>();

/** With no actions it stays until it is withdrawn. */
export function notify(topic: Topic, message: string, actions: Actions = { Dismiss: () => withdraw(topic) }): void {
  // Making the row again would take its buttons from under a click.
  const key = [message, ...Object.keys(actions)].join("\n");
  if (rows.get(topic)?.key === key) return;
  withdraw(topic);
  const buttons = Object.entries(actions).map(([label, onclick]) => make("button", { onclick }, label));
  const row = make("div", {}, make("span", {}, message), ...buttons);
  rows.set(topic, { key, row });
  part("notice").append(row);
  part("notice").hidden = false;
}

export function withdraw(...topics: Topic[]): void {
  for (const topic of topics) {
    rows.get(topic)?.row.remove();
    rows.delete(topic);
  }
  part("notice").hidden = rows.size === 0;
}

/** A lost connection has a notice of its own. */
export function complain(error: unknown): void {
  if (!(error instanceof Disconnected)) notify("other", messageOf(error));
}
