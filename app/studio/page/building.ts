// The Build dialog.
import { make, part } from "./dom";
import type { Files } from "./files";
import { type Built, build, messageOf } from "./protocol";

const counted = (count: number, noun: string) => `${count} ${noun}${count === 1 ? "" : "s"}`;

function summaryOf({ built, upToDate, files, problems }: Built, folder: string): string {
  if (problems.some(({ isError }) => isError)) return "Nothing was built, because of these errors.";
  if (built === 0) return `Nothing to do: ${counted(upToDate, "asset")} up to date in ${folder}.`;
  return `Built ${counted(built, "asset")}: ${counted(files, "file")} in ${folder}.`;
}

export function offerBuilding(files: Files): void {
  const dialog = part<HTMLDialogElement>("build-dialog");
  const start = part<HTMLButtonElement>("build-start");
  const result = part("build-result");
  const chosen = (id: string) => part<HTMLInputElement>(id).value.trim();

  async function run(): Promise<void> {
    const unsaved = await files.saveAll();
    if (unsaved.length > 0) throw new Error(`${unsaved.join(", ")} could not be saved`);
    const folder = chosen("build-folder").replace(/\/+$/, "");
    const path = chosen("build-scope") === "all" ? "" : files.path;
    const built = await build({ path, folder, target: chosen("build-target") });
    const rows = built.problems.map(({ path, line, message }) =>
      make("p", {}, make("code", {}, line > 0 ? `${path}:${line}` : path), ` ${message}`),
    );
    result.replaceChildren(summaryOf(built, folder), ...rows);
  }

  part("build").onclick = () => {
    start.textContent = files.unsavedPaths.length > 0 ? "Save all and build" : "Build now";
    result.replaceChildren();
    dialog.showModal();
  };
  start.onclick = (event) => {
    event.preventDefault();
    if (start.ariaDisabled === "true") return;
    start.ariaDisabled = "true";
    result.textContent = "Building…";
    run()
      .catch((error) => result.replaceChildren(`Nothing was built: ${messageOf(error)}.`))
      .finally(() => {
        start.ariaDisabled = "false";
        start.textContent = "Build now";
      });
  };
}
