// The list of the project's files. Thumbnails load one at a time, while they are in view and no edit is waiting.
import { checkerboard } from "./checkerboard";
import { make, part } from "./dom";
import { type Listing, RECIPE_ENDING, thumbnail } from "./protocol";

interface Item {
  path: string;
  button: HTMLButtonElement;
  canvas: HTMLCanvasElement;
  inView: boolean;
  /** The listing's stamp when it was drawn. */
  drawn: string;
}

/** The type of what is dragged from the list: a path. */
export const DRAGGED = "application/x-tilewright-path";

const SIDE = 96;
const folderOf = (path: string) => path.slice(0, path.lastIndexOf("/") + 1);

export class Assets {
  private items = new Map<string, Item>();
  private stamp = "";
  private stored: string[] = [];
  private drawing = false;
  private paused = true;
  private readonly filter = part<HTMLInputElement>("filter");
  private readonly watcher = new IntersectionObserver((entries) => {
    for (const { target, isIntersecting } of entries) {
      const item = this.items.get((target as HTMLElement).title);
      if (item) item.inView = isIntersecting;
    }
    void this.draw();
  });

  constructor(private readonly choose: (path: string) => void) {
    this.filter.oninput = () => this.layOut();
  }

  show({ files, stamp }: Listing): void {
    this.stamp = stamp;
    this.stored = files.map(({ path }) => path);
  }

  /** Unsaved text is listed even with no file behind it, so that it can always be reached. */
  mark(current: string, unsaved: string[]): void {
    const paths = [...new Set([...this.stored, ...unsaved])].sort((a, b) => folderOf(a).localeCompare(folderOf(b)));
    if (paths.join("\n") !== [...this.items.keys()].join("\n")) {
      this.items = new Map(paths.map((path) => [path, this.items.get(path) ?? this.add(path)]));
      this.layOut();
    }
    for (const { path, button } of this.items.values()) {
      button.ariaCurrent = String(path === current);
      button.classList.toggle("unsaved", unsaved.includes(path));
    }
  }

  pause(paused: boolean): void {
    this.paused = paused;
    void this.draw();
  }

  private add(path: string): Item {
    const canvas = make("canvas", { width: SIDE, height: SIDE });
    const label = make("span", {}, path.slice(folderOf(path).length).replace(RECIPE_ENDING, ""));
    const button = make("button", { className: "asset", title: path, onclick: () => this.choose(path) }, canvas, label);
    button.draggable = true;
    button.ondragstart = ({ dataTransfer }) => dataTransfer?.setData(DRAGGED, path);
    this.watcher.observe(button);
    return { path, button, canvas, inView: false, drawn: "" };
  }

  private layOut(): void {
    const nodes: HTMLElement[] = [];
    let folder = "";
    for (const { path, button } of this.items.values()) {
      if (!path.toLowerCase().includes(this.filter.value.toLowerCase())) continue;
      if (folderOf(path) !== folder) nodes.push(make("h2", {}, folderOf(path).slice(0, -1)));
      folder = folderOf(path);
      nodes.push(button);
    }
    part("assets").replaceChildren(...nodes);
  }

  private async draw(): Promise<void> {
    const item = [...this.items.values()].find(({ inView, drawn }) => inView && drawn !== this.stamp);
    if (this.drawing || this.paused || !item) return;
    this.drawing = true;
    item.drawn = this.stamp;
    // A file with errors keeps the picture that it had.
    const picture = await thumbnail(item.path)
      .then(createImageBitmap)
      .catch(() => undefined);
    const context = item.canvas.getContext("2d");
    if (picture && context) {
      const side = Math.min(picture.width, picture.height);
      context.reset();
      context.fillStyle = context.createPattern(checkerboard(1), "repeat") ?? "gray";
      context.fillRect(0, 0, SIDE, SIDE);
      context.imageSmoothingEnabled = side > SIDE;
      context.drawImage(picture, 0, 0, side, side, 0, 0, SIDE, SIDE);
    }
    this.drawing = false;
    void this.draw();
  }
}
