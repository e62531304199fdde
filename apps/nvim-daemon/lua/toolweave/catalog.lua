--- The daemon's latest lists for each project. `User ToolweaveChanged` fires whenever one is read anew.
local events = require("toolweave.events")
local project = require("toolweave.project")
local selection = require("toolweave.selection")
local session = require("toolweave.daemon.session")

--- `latest` is the current buffer's catalog, if that has been read.
---@class toolweave.CatalogModule
---@field latest toolweave.Catalog?
local M = {}

---@alias toolweave.StoredChoice { enabled?: boolean, allow?: boolean, off?: boolean }

---@class toolweave.ListedTool
---@field name string
---@field wire_name string
---@field server string
---@field tool string Its name on the server
---@field description string
---@field enabled boolean By the stored choices, or else by `include`
---@field approval "allow"|"ask"|"default" Before the rules
---@field choice toolweave.StoredChoice What is stored for this very tool
---@field tokens integer An estimate of what offering it costs
---@field input_schema string JSON, with the harness parameters
---@field server_schema string JSON, without them

---@class toolweave.Server
---@field name string
---@field file string
---@field state "starting"|"cached"|"ready"|"failed"|"excluded"|"off"|"disabled"|"untrusted"|"withheld"
---@field backend? "direct"|"mcporter"
---@field tools integer
---@field tokens integer Of its enabled tools
---@field choice toolweave.StoredChoice
---@field instructions? string
---@field remote boolean Whether it has a URL
---@field reason? string
---@field summary? string The most telling line of a failure's `reason`
---@field needs_login boolean

---@class toolweave.Offer
---@field server string
---@field name string The server's own name for it
---@field description string

---@class toolweave.Resource: toolweave.Offer
---@field uri string
---@field mime_type? string

---@class toolweave.Template: toolweave.Offer
---@field uri_template string
---@field mime_type? string

---@class toolweave.Prompt: toolweave.Offer
---@field arguments { name: string, description: string, required: boolean }[]

---@class toolweave.Catalog
---@field root string
---@field files string The folder that holds the files which results name
---@field discovering boolean
---@field project? { path: string, trusted: boolean }
---@field tools toolweave.ListedTool[]
---@field resources toolweave.Resource[]
---@field templates toolweave.Template[]
---@field prompts toolweave.Prompt[]
---@field servers toolweave.Server[]
---@field untrusted { path: string, servers: string[] }[]
---@field problems string[]

---@type table<string, toolweave.Catalog> By root
local catalogs = {}

---@type table<string, table<string, toolweave.ListedTool>> By root, then by name and wire name
local tools = {}

---@type table<string, { cancel: fun(), is_stale?: boolean }?> By root
local refreshes = {}

---@param catalog toolweave.Catalog
---@param before? toolweave.Catalog
local function announce(catalog, before)
  local previous = {}
  for _, server in ipairs(before and before.servers or {}) do
    previous[server.file .. "\n" .. server.name] = server.state
  end
  for _, server in ipairs(catalog.servers) do
    local was = previous[server.file .. "\n" .. server.name]
    if was ~= server.state then
      events.fire(
        "ToolweaveServerChanged",
        { root = catalog.root, server = server.name, state = server.state, previous = was, summary = server.summary }
      )
    end
  end
  events.fire("ToolweaveChanged", { root = catalog.root })
end

---@param catalog table As the daemon gave it
local function store(catalog)
  for _, entry in ipairs(catalog.inactive) do
    local blank = { tools = 0, tokens = 0, choice = {}, remote = false, needs_login = false }
    table.insert(catalog.servers, vim.tbl_extend("keep", entry, blank))
  end
  local before, by_name = catalogs[catalog.root], {}
  for _, tool in ipairs(catalog.tools) do
    by_name[tool.name], by_name[tool.wire_name] = tool, tool
  end
  catalog.inactive, catalogs[catalog.root], tools[catalog.root] = nil, catalog, by_name
  announce(catalog, before)
end

---@class toolweave.FetchOptions: toolweave.Scope
---@field wait? boolean|"brief" `true` waits until discovery ends, and `"brief"` only as long as a chat should

---@param options toolweave.FetchOptions
---@param callback fun(err?: string, catalog?: toolweave.Catalog)
---@return fun() cancel
function M.fetch(options, callback)
  local choices = options.wait == "brief" and selection.choices(options.buffer or selection.current_buffer()) or {}
  local params = { root = project.of(options), wait = options.wait, choices = #choices > 0 and choices or nil }
  return session.request("catalog", params, function(err, catalog)
    if not err then
      store(catalog)
    end
    callback(err, catalog)
  end)
end

--- A burst of changes costs two readings.
---@param root? string
function M.refresh(root)
  root = root or project.root()
  if refreshes[root] then
    refreshes[root].is_stale = true
    return
  end
  local own = {}
  refreshes[root] = own
  own.cancel = M.fetch({ root = root }, function(err)
    if refreshes[root] ~= own then
      return
    end
    refreshes[root] = nil
    if own.is_stale and not err then
      M.on_changed(root)
    end
  end)
end

--- The last catalog that was read. If there is none yet, one is asked for.
---@param scope? toolweave.Scope
---@return toolweave.Catalog?
function M.get(scope)
  local root = project.of(scope)
  if not (catalogs[root] or refreshes[root]) then
    M.refresh(root)
  end
  return catalogs[root]
end

---@return table<string, toolweave.Catalog> catalogs By root
function M.all()
  return catalogs
end

---@param name string A tool's name or wire name
---@param scope? toolweave.Scope
---@return toolweave.ListedTool?
function M.find(name, scope)
  return (tools[project.of(scope)] or {})[name]
end

--- The tools that a buffer has enabled.
---@param scope? toolweave.Scope
---@return toolweave.ListedTool[]
function M.enabled(scope)
  local buffer, catalog = scope and scope.buffer or selection.current_buffer(), M.get(scope)
  return vim.tbl_filter(function(tool)
    return selection.is_enabled(buffer, tool)
  end, catalog and catalog.tools or {})
end

--- Asking about a project that the editor has left would put it in use again.
---@param root string
function M.on_changed(root)
  if catalogs[root] or vim.list_contains(project.in_use(), root) then
    M.refresh(root)
  end
end

--- A reading that still waits to be sent would put the project in use again.
---@param root string
local function forget(root)
  if refreshes[root] then
    refreshes[root].cancel()
  end
  catalogs[root], tools[root], refreshes[root] = nil, nil, nil
end

---@param current string The current tab's project
function M.on_attached(current)
  local in_use = project.in_use()
  for _, root in ipairs(vim.list_extend(vim.tbl_keys(catalogs), vim.tbl_keys(refreshes))) do
    if not vim.list_contains(in_use, root) then
      forget(root)
    end
  end
  for root in pairs(catalogs) do
    if root ~= current then
      M.refresh(root)
    end
  end
  M.refresh(current)
end

return setmetatable(M, {
  __index = function(_, key)
    return key == "latest" and catalogs[project.root()] or nil
  end,
})
