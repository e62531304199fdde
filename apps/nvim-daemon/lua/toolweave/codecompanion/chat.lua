--- What happens when a chat is sent: it waits for its tools and resources, and its request is completed.
local definition = require("toolweave.codecompanion.tool")
local host = require("toolweave.chat.host")
local images = require("toolweave.chat.images")
local registry = require("toolweave.codecompanion.registry")
local resources = require("toolweave.chat.resources")
local tools = require("toolweave.chat.tools")

local M = {}

--- CodeCompanion's record of a group outlasts the line of the chat that the user deletes to remove it.
---@param chat table
---@param name string
---@return boolean
local function has_group(chat, name)
  local is_listed = vim.iter(chat.context_items):any(function(item)
    return item.id == ("<group>%s</group>"):format(name)
  end)
  return chat.tool_registry.groups[name] ~= nil
    and (is_listed or not require("codecompanion.config").display.chat.show_context)
end

--- CodeCompanion notes a group's tools when it is mentioned. They are taken as they are now instead.
---@param chat table
---@param payload table
local function offer_tools(chat, payload)
  local chosen = vim.deepcopy(chat.tool_registry.in_use)
  for name, group in pairs(registry.groups) do
    for _, tool in ipairs(has_group(chat, name) and group.tools or {}) do
      chosen[tool.wire_name] = true
    end
  end
  local offered, instructions = tools.offer(chat.bufnr, function(tool)
    return chosen[tool.wire_name] and chat.tools.tools_config[tool.wire_name]
  end)

  local schemas = {}
  for id, schema in pairs(chat.tool_registry.schemas) do
    schemas[id] = not definition.is_ours(schema) and schema or nil
  end
  for _, tool in ipairs(offered) do
    schemas[("<tool>%s</tool>"):format(tool.wire_name)] = definition.schema(tool)
  end
  payload.tools = next(schemas) and { schemas } or {}

  if instructions ~= "" then
    local position = 1
    while payload.messages[position] and payload.messages[position].role == "system" do
      position = position + 1
    end
    table.insert(payload.messages, position, { role = "system", content = instructions, opts = {}, _meta = {} })
  end
end

---@param message? table
---@return boolean
local function is_tool_result(message)
  return message ~= nil and (message.role == "tool" or vim.tbl_get(message, "tools", "call_id") ~= nil)
end

--- Providers want the results of one turn side by side, so the images of a result follow the last of those.
---@param chat table
---@param messages table[]
local function attach_images(chat, messages)
  local read, roles = images.reader(chat.bufnr), chat.adapter.roles
  for index = #messages, 1, -1 do
    local message, position = messages[index], index + 1
    while is_tool_result(messages[position]) do
      position = position + 1
    end
    local text = message.role ~= roles.llm and type(message.content) == "string" and message.content or ""
    for offset, image in ipairs(read(text)) do
      table.insert(messages, position + offset - 1, {
        role = roles.user,
        content = image.base64,
        context = { id = ("<image>%s</image>"):format(image.path), mimetype = image.mime_type, path = image.path },
        opts = {},
        _meta = { tag = "image" },
      })
    end
  end
end

--- The tools that a new chat should have had, but that were not known yet.
---@param chat table
---@return string[]
local function missing_defaults(chat)
  if chat.opts.tools == "none" then
    return {}
  end
  local defaults = require("codecompanion.config").interactions.chat.tools.opts.default_tools or {}
  return vim.tbl_filter(function(name)
    return not (chat.tool_registry.in_use[name] or chat.tool_registry.groups[name])
  end, vim.list_extend(vim.list_slice(defaults), chat.opts.tools or {}))
end

---@param chat table
---@return string[] references Of each `#{mcp:REFERENCE}` in the message that is being written
local function mentions(chat)
  local message = require("codecompanion.interactions.chat.parser").messages(chat, chat.header_line)
  local text = message and message.content or ""
  return resources.distinct(vim.iter(text:gmatch("#{mcp:([^}%s]+)}")):totable())
end

---@param chat table
function M.attach(chat)
  local missing = missing_defaults(chat)
  ---@type table? Stands for the send that waits, until it goes or the user stops it
  local waiting = nil

  -- CodeCompanion's own hook before a send cannot wait.
  host.wrap(chat, "submit", function(submit, _, options)
    if chat.current_request or (options and options.auto_submit) then
      registry.sync(chat.bufnr)
      return submit(chat, options)
    elseif waiting then
      return
    end
    local this = {}
    waiting = this
    local function send(can_send)
      if waiting ~= this then
        return
      end
      waiting = nil
      if can_send then
        registry.sync(chat.bufnr)
        missing = vim.tbl_filter(function(name)
          return not chat.tool_registry:add(name)
        end, missing)
        submit(chat, options)
      end
    end
    host.prepare(chat.bufnr, function()
      if waiting == this and vim.api.nvim_buf_is_valid(chat.bufnr) then
        registry.add_resources(chat, mentions(chat), send)
      end
    end)
  end)

  chat:add_callback("on_cancelled", function()
    waiting = nil
  end)
  chat:add_callback("on_submitted", function(_, submitted)
    -- An ACP agent brings its own tools.
    if chat.adapter.type == "http" then
      offer_tools(chat, submitted.payload)
      if chat.adapter.opts.vision then
        attach_images(chat, submitted.payload.messages)
      end
    end
  end)
end

return M
