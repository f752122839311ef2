-- Type a note into a docstring, hover over it, and take the first quick fix, with Neovim's own keys.
local seen = { marked = {} }

local function wait(what, condition)
  assert(vim.wait(50000, condition, 20), "never happened: " .. what)
end

local function press(keys)
  vim.api.nvim_feedkeys(vim.keycode(keys), "mtx", false)
end

vim.cmd.edit("a.py")
wait("the saved text's finding", function() return #vim.diagnostic.get(0) == 1 end)

press("8Go<CR>TODO: check.<Esc>")
wait("a finding appears", function() return #vim.diagnostic.get(0) == 2 end)
for _, at in ipairs(vim.diagnostic.get(0)) do
  seen.marked[at.code] = vim.api.nvim_buf_get_text(0, at.lnum, at.col, at.end_lnum, at.end_col, {})[1]
end

press("K")
wait("a window opens", function() return vim.b.lsp_floating_preview ~= nil end)
local shown = vim.api.nvim_win_get_buf(vim.b.lsp_floating_preview)
seen.hover = table.concat(vim.api.nvim_buf_get_lines(shown, 0, -1, false), "\n")

vim.ui.select = function(items, _, choose)
  seen.titles = vim.tbl_map(function(item) return item.action.title end, items)
  choose(items[1], 1)
end
press("gra")
wait("the finding goes", function() return seen.titles and #vim.diagnostic.get(0) == 1 end)

vim.cmd.write()
vim.fn.writefile({ vim.json.encode(seen) }, "seen.json")
