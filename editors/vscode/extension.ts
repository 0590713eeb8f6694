import { workspace } from "vscode";
import { LanguageClient } from "vscode-languageclient/node";

let client: LanguageClient | undefined;

export async function activate(): Promise<void> {
  const settings = workspace.getConfiguration("tilewright");
  const root = settings.get("root", "");
  client = new LanguageClient(
    "tilewright",
    { command: settings.get("command", "tilewright"), args: root ? ["lsp", `--root=${root}`] : ["lsp"] },
    {
      documentSelector: [
        { scheme: "file", language: "recipe" },
        { scheme: "file", pattern: "**/*.{vtex,vmap,tgraph}" },
      ],
      synchronize: {
        fileEvents: workspace.createFileSystemWatcher(
          "**/*.{recipe,vtex,vmap,tgraph,png,jpg,hex,gpl,pal,obj,mtl,tmx,tmj,tsj}",
        ),
      },
    },
  );
  await client.start();
}

export async function deactivate(): Promise<void> {
  await client?.stop();
}
