-- AgentThread for Neovim 0.11 or later. Copy this file to ~/.config/nvim/plugin/.

-- A pattern, since the extension alone would make it plain HCL.
vim.filetype.add({ pattern = { ['.*%.thread%.hcl'] = 'agentthread' } })

local group = vim.api.nvim_create_augroup('agentthread', {})

vim.api.nvim_create_autocmd('FileType', {
  group = group,
  pattern = 'agentthread',
  command = [[setlocal commentstring=#\ %s comments=:#,:// expandtab shiftwidth=2 softtabstop=2]],
})

local function show_lenses(buffer)
  if vim.lsp.codelens.enable then
    vim.lsp.codelens.enable(true, { bufnr = buffer })
    return
  end
  -- 0.11 asks only when told to, and not while an answer is due, so ask after a pause.
  local events = 0
  local function refresh_soon()
    events = events + 1
    local this = events
    vim.defer_fn(function()
      if this == events and vim.api.nvim_buf_is_loaded(buffer) then
        vim.lsp.codelens.refresh({ bufnr = buffer })
      end
    end, 200)
  end
  vim.api.nvim_clear_autocmds({ group = group, buffer = buffer })
  vim.api.nvim_create_autocmd({ 'BufEnter', 'DiagnosticChanged' }, { group = group, buffer = buffer, callback = refresh_soon })
  refresh_soon()
end

vim.lsp.config('agentthread', {
  cmd = { 'agentthread', 'lsp' },
  filetypes = { 'agentthread' },
  -- Without a root, rename would not find a package's importers.
  root_dir = function(buffer, use)
    use(vim.fs.root(buffer, '.git') or vim.fn.getcwd())
  end,
  on_attach = function(_, buffer)
    show_lenses(buffer)
    vim.keymap.set('n', 'grx', vim.lsp.codelens.run, { buffer = buffer, desc = 'Run a code lens' })
  end,
})
vim.lsp.enable('agentthread')
