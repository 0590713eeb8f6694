// Strings reach the page only as text nodes and properties, never as markup.

export function make<Tag extends keyof HTMLElementTagNameMap>(
  tag: Tag,
  properties: Partial<HTMLElementTagNameMap[Tag]> = {},
  ...children: (Node | string)[]
): HTMLElementTagNameMap[Tag] {
  const element = Object.assign(document.createElement(tag), properties);
  element.append(...children);
  return element;
}

/** An element of index.html. */
export function part<Kind extends HTMLElement = HTMLElement>(id: string): Kind {
  return document.getElementById(id) as Kind;
}

/** Fills a row with buttons of which one is pressed. Those that stay keep their focus. */
export function choices(row: HTMLElement, labels: string[], chosen: string, choose: (label: string) => void): void {
  if ([...row.children].map((button) => button.textContent).join("\n") !== labels.join("\n"))
    row.replaceChildren(...labels.map((label) => make("button", { onclick: () => choose(label) }, label)));
  for (const button of row.children) button.ariaPressed = String(button.textContent === chosen);
}

/** Fills a menu with values and their labels. One that has not changed stays open. */
export function options(select: HTMLSelectElement, entries: [value: string, label: string][], chosen: string): void {
  if (JSON.stringify([...select.options].map(({ value, text }) => [value, text])) !== JSON.stringify(entries))
    select.replaceChildren(...entries.map(([value, label]) => make("option", { value }, label)));
  select.value = chosen;
}

/** The server's Markdown, which has only code in it. */
export function help(markdown: string): HTMLElement {
  const fenced = /^`+recipe\n(.*)\n`+$/s.exec(markdown)?.[1];
  const pieces = fenced === undefined ? markdown.split("`") : ["", fenced];
  return make("div", { className: "help" }, ...pieces.map((piece, i) => (i % 2 ? make("code", {}, piece) : piece)));
}
