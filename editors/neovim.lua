-- For Neovim 0.11 or later. Copy it to ~/.config/nvim/plugin/tilewright.lua.
vim.filetype.add({
  extension = { recipe = "recipe", vtex = "json.tilewright", vmap = "json.tilewright", tgraph = "json.tilewright" },
})

vim.api.nvim_create_autocmd("FileType", {
  pattern = "recipe",
  command = [[setlocal commentstring=//\ %s expandtab shiftwidth=2]],
})

vim.lsp.config("tilewright", {
  cmd = { "tilewright", "lsp" },
  filetypes = { "recipe", "json.tilewright" },
  -- Aliases start from the enclosing folder called "recipes", and else from here.
  root_dir = function(_, use)
    use(vim.fn.getcwd())
  end,
})
vim.lsp.enable("tilewright")
