--- Resources as context. A chat refers to one by its URI, or by `SERVER:URI` where several servers have it.
local host = require("toolweave.chat.host")
local images = require("toolweave.chat.images")

local M = {}

---@class toolweave.ResourceEntry
---@field reference string
---@field label string
---@field is_template boolean

---@param server string
---@return string
local function prefix_of(server)
  return server:gsub("[%s{}`]", "_") .. ":"
end

--- A URI as a chat may hold it. A server chose it, and the host would act on its own syntax there, such as `{{ … }}`.
---@param uri string
---@return string
local function spell(uri)
  return (uri:gsub("[%s%c{}`@#$%[%]]", function(byte)
    return ("%%%02X"):format(byte:byte())
  end))
end

--- A template's text is sent as it stands, so it cannot be spelled in another way. No real one fails this.
---@param template toolweave.Template
---@return boolean
local function is_plain(template)
  local fixed = template.uri_template:gsub("{[+#./;?&]?[%w_][%w_.,:*-]*}", "")
  return not (fixed:find("[%s%c{}`]") or fixed:find("@[./~]") or fixed:find("##") or fixed:find("%]%("))
end

--- The resources and templates of a chat's project.
---@param buffer integer
---@return toolweave.ResourceEntry[]
function M.list(buffer)
  local known = host.catalog(buffer)
  ---@type table[]
  local all = vim.list_extend(vim.list_slice(known.resources), vim.tbl_filter(is_plain, known.templates))
  local counts = {}
  for _, item in ipairs(all) do
    counts[item.uri or item.uri_template] = (counts[item.uri or item.uri_template] or 0) + 1
  end
  return vim.tbl_map(function(item)
    local uri = item.uri or item.uri_template
    local label = ("%s: %s%s"):format(item.server, item.name, item.description ~= "" and ". " .. item.description or "")
    return {
      reference = (counts[uri] > 1 and prefix_of(item.server) or "") .. (item.uri and spell(uri) or uri),
      label = (label:gsub("%c", " ")),
      is_template = item.uri == nil,
    }
  end, all)
end

--- The servers that list a URI, or else those with a template that it may come from.
---@param known toolweave.Catalog
---@param uri string
---@return table<string, string> For each server, its own spelling of the URI
local function owners_of(known, uri)
  local owners = {}
  for _, resource in ipairs(known.resources) do
    if resource.uri == uri or spell(resource.uri) == uri then
      owners[resource.server] = resource.uri
    end
  end
  for _, template in ipairs(next(owners) and {} or known.templates) do
    if vim.startswith(uri, template.uri_template:match("^[^{]*")) then
      owners[template.server] = uri
    end
  end
  return owners
end

---@param buffer integer
---@param reference string
---@return string? server
---@return string uri_or_problem
local function locate(buffer, reference)
  local known = host.catalog(buffer)
  for _, server in ipairs(known.servers) do
    local uri = reference:match("^" .. vim.pesc(prefix_of(server.name)) .. "(%a[%w+.-]*:.*)")
    if uri then
      return server.name, owners_of(known, uri)[server.name] or uri
    end
  end
  local owners = owners_of(known, reference)
  local servers = vim.fn.sort(vim.tbl_keys(owners))
  if #servers == 1 then
    return servers[1], owners[servers[1]]
  elseif #servers == 0 then
    return nil, "No server lists it. Put a server's name and a colon before the URI to ask that server."
  end
  return nil,
    ("Several servers have it. Put one of `%s` before the URI."):format(
      table.concat(vim.tbl_map(prefix_of, servers), "`, `")
    )
end

--- Reads a resource as text that names its images.
---@param buffer integer
---@param reference string
---@param callback fun(text?: string, err?: string)
function M.read(buffer, reference, callback)
  local function fail(reason)
    callback(nil, ("The resource %s was not read. %s"):format(reference, reason))
  end
  local server, uri = locate(buffer, reference)
  if not server then
    return vim.schedule_wrap(fail)(uri)
  end
  require("toolweave").read_resource(server, uri, function(result)
    if not result.success then
      return fail(result.error)
    end
    callback(images.name(result.output, result.images))
  end, { buffer = buffer })
end

--- A resource's text, marked so that the model can tell it from the user's words.
---@param reference string
---@param text string
---@return string
function M.as_context(reference, text)
  return ('<resource uri="%s">\n%s\n</resource>'):format(reference:gsub('"', "%%22"), text)
end

--- Reads resources in turn, and stops at the first that fails. With none, `callback` runs at once.
---@param buffer integer
---@param references string[]
---@param callback fun(contexts?: string[], err?: string)
function M.read_all(buffer, references, callback)
  local contexts = {}
  local function read_next()
    local reference = references[#contexts + 1]
    if not reference then
      return callback(contexts)
    end
    M.read(buffer, reference, function(text, err)
      if not text then
        return callback(nil, err)
      end
      table.insert(contexts, M.as_context(reference, text))
      read_next()
    end)
  end
  read_next()
end

--- Keeps the first mention of each resource.
---@param references string[]
---@return string[]
function M.distinct(references)
  local kept = {}
  for _, reference in ipairs(references) do
    if not vim.list_contains(kept, reference) then
      table.insert(kept, reference)
    end
  end
  return kept
end

--- The references of each `@mcp:REFERENCE` in a text. Punctuation at the end belongs to the sentence, unless a
--- listed resource ends with it.
---@param buffer integer
---@param text string
---@return string[]
function M.mentions(buffer, text)
  local references = {}
  for word in text:gmatch("%f[^%s%z(]@mcp:(%S+)") do
    local is_listed = vim.iter(M.list(buffer)):any(function(entry)
      return entry.reference == word
    end)
    local reference = is_listed and word or word:gsub("[.,;:!?)]+$", "")
    table.insert(references, reference)
  end
  return M.distinct(references)
end

--- Lets the user choose a resource, or fill in a template.
---@param buffer integer
---@param callback fun(reference: string) Does not run if the user backs out
function M.pick(buffer, callback)
  local toolweave = require("toolweave")
  local function chosen(entry)
    if not (entry and entry.is_template) then
      return entry and callback(entry.reference)
    end
    local fields = vim.tbl_map(function(name)
      return { name = name, description = "" }
    end, toolweave.template_variables(entry.reference))
    require("toolweave.chat.prompts").ask_for(fields, {}, function(values)
      if values then
        callback(toolweave.expand_template(entry.reference, values))
      end
    end)
  end

  host.prepare(buffer, function()
    local entries = M.list(buffer)
    if #entries == 0 then
      return host.report("No server of this project has resources.")
    end
    vim.ui.select(entries, {
      prompt = "Resource",
      kind = "toolweave",
      format_item = function(entry)
        return entry.reference .. "  " .. entry.label
      end,
    }, chosen)
  end)
end

return M
