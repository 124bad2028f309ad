-- Hoocąk spell checking for Neovim 0.11 or later. Copy this file into ~/.config/nvim/plugin/,
-- or on Windows into %LOCALAPPDATA%\nvim\plugin\.

vim.filetype.add({ extension = { sfm = "toolbox", mdf = "toolbox", tbt = "toolbox", srt = "srt", vtt = "vtt" } })
-- These are highlighted as XML, and other XML is left alone.
vim.filetype.add({ extension = { eaf = "xml.elan", lift = "xml.lift", flextext = "xml.flextext" } })

--- Whether our menu is open and nothing in it is chosen, or else no completion is under way.
local function may_show_menu()
  local state = vim.fn.complete_info({ "mode", "selected" })
  return state.mode == "" or (vim.b.hocak_completeopt ~= nil and state.selected == -1)
end

local function restore_completeopt(buffer)
  if vim.b[buffer].hocak_completeopt then
    vim.bo[buffer].completeopt, vim.b[buffer].hocak_completeopt = vim.b[buffer].hocak_completeopt, nil
  end
end

--- Opens a menu with nothing chosen, so that every key types as usual until CTRL-N moves into it.
local function show_menu(client, items)
  local start, words = vim.fn.col("."), {}
  for index, item in ipairs(items) do
    start = 1 + vim.str_byteindex(vim.fn.getline("."), client.offset_encoding, item.textEdit.range.start.character)
    -- `equal` keeps wąąkšik in the menu, though it does not start with waaks.
    words[index] = { word = item.textEdit.newText, abbr = item.label, menu = item.detail, equal = 1 }
  end
  -- The option is borrowed for this menu alone, so that Neovim's own completions behave as you have set them.
  local yours = vim.b.hocak_completeopt or vim.bo.completeopt
  vim.b.hocak_completeopt, vim.bo.completeopt = nil, "menuone,noselect"
  vim.fn.complete(start, words)
  vim.b.hocak_completeopt = yours
end

local function complete_as_you_type(client, buffer)
  local function place()
    return { vim.api.nvim_get_current_buf(), vim.b.changedtick, vim.fn.getcurpos(), vim.fn.mode() }
  end
  local function ask()
    local asked_at = place()
    if vim.fn.mode() ~= "i" or asked_at[1] ~= buffer or not may_show_menu() then
      return
    end
    local cursor = vim.lsp.util.make_position_params(0, client.offset_encoding)
    client:request("textDocument/completion", cursor, function(_, list)
      local items = list and list.items or {}
      if vim.deep_equal(place(), asked_at) and may_show_menu() then
        if #items > 0 then
          show_menu(client, items)
        elseif vim.b.hocak_completeopt then
          vim.api.nvim_select_popupmenu_item(-1, false, true, {}) -- Closes it.
        end
      end
    end, buffer)
  end

  local group, timer = vim.api.nvim_create_augroup("hocak " .. buffer, {}), nil
  local function on(events, callback)
    vim.api.nvim_create_autocmd(events, { group = group, buffer = buffer, callback = callback })
  end
  on("InsertCharPre", function()
    if timer and not timer:is_closing() then
      timer:close()
    end
    if vim.b.hocak_completeopt or vim.fn.match(vim.v.char, "[[:lower:][:upper:] '’]") == 0 then
      timer = vim.defer_fn(ask, 25)
    end
  end)
  on({ "CompleteDone", "InsertLeave" }, function()
    restore_completeopt(buffer)
  end)
end

vim.lsp.config("hocak", {
  cmd = { "hocak-lsp" },
  filetypes = {
    "text", "markdown", "rmd", "quarto", "tex", "plaintex", "html", "xhtml", "toolbox", "srt", "vtt",
    "xml.elan", "xml.lift", "xml.flextext",
  },
  root_markers = { "hocak.toml", "hocak-words.txt", ".git" },
  -- The keys of hocak.toml, for example: settings = { hocak = { strictness = "strict" } },

  on_attach = function(client, buffer)
    -- Neovim gives CTRL-X CTRL-O to any server that completes. HTML and Markdown have a use for it already.
    local own = vim.filetype.get_option(vim.bo[buffer].filetype, "omnifunc")
    local alone = #vim.lsp.get_clients({ bufnr = buffer, method = "textDocument/completion" }) == 1
    if alone and own ~= "" and vim.bo[buffer].omnifunc == "v:lua.vim.lsp.omnifunc" then
      vim.bo[buffer].omnifunc = own
    end
    -- Delete this line if a plugin does your completion.
    complete_as_you_type(client, buffer)
  end,
})

vim.lsp.enable("hocak")
