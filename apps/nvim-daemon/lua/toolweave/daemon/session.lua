--- This editor's one connection to the daemon: made on demand, and made again by the first request after its loss.
local config = require("toolweave.config")
local launch = require("toolweave.daemon.launch")
local notify = require("toolweave.ui.notify")
local project = require("toolweave.project")

local M = {}

local PROTOCOL = 1
--- A daemon that was just stopping refuses us, and the next start replaces it.
local ATTEMPTS = 3
local ATTACH_TIMEOUT_S = 30
--- By this a later daemon knows which servers an earlier one ran for us.
M.ID = ("%d-%d"):format(vim.uv.os_getpid(), vim.uv.hrtime())

---@class toolweave.Daemon
---@field version string
---@field pid integer
---@field socket string
---@field log string

--- Requests wait in `queue` until the daemon has accepted the options, so none is ever sent twice or under old ones.
---@class toolweave.Link
---@field peer? toolweave.Peer
---@field daemon? toolweave.Daemon
---@field attachment? table What the daemon was last told
---@field queue? fun(err?: string)[]

---@type toolweave.Link?
local link = nil

---@type table<string, fun(params: table)>
M.notifications = {
  changed = function(params)
    require("toolweave.catalog").on_changed(params.root)
  end,
  message = function(params)
    notify.unasked(params.text, params.level == "warn" and vim.log.levels.WARN or nil)
  end,
  open = function(params)
    local _, err = vim.ui.open(params.url)
    if err then
      notify.show(("Open %s yourself: %s"):format(params.url, err), vim.log.levels.WARN)
    end
  end,
}

--- Besides the prompts.
---@type table<string, toolweave.Handler>
local REQUESTS = {
  run_tool = function(params, respond)
    return require("toolweave.editor.run")(params, respond)
  end,
  watch_call = function(params, respond)
    return require("toolweave.call").watch(params, respond)
  end,
}

---@return toolweave.Options? options
---@return string? reason
local function usable_options()
  local options, problem = config.get()
  if options and not options.enabled then
    return nil, "The plugin is off. Set `enabled = true` in vim.g.toolweave or in setup()."
  end
  return options, problem
end

--- Lets the waiting requests go. With an error it fails them, and gives the link up.
---@param own toolweave.Link
---@param err? string
local function settle(own, err)
  local queue = own.queue or {}
  own.queue = nil
  if err and link == own then
    link = nil
  end
  if err and own.peer then
    own.peer:close()
  end
  for _, proceed in ipairs(queue) do
    proceed(err)
  end
end

--- Tells the daemon the projects, the environment and the options, unless it knows them.
---@param own toolweave.Link
local function attach(own)
  local options, reason = usable_options()
  if not options then
    return settle(own, reason)
  end
  config.export_rules()
  local attachment = {
    protocol = PROTOCOL,
    id = M.ID,
    cwd = project.of_tab(),
    roots = project.in_use(),
    env = vim.fn.environ(),
    options = options,
    tools = require("toolweave.editor.registry").list(),
  }
  if vim.deep_equal(attachment, own.attachment) then
    return settle(own)
  end

  local peer = assert(own.peer)
  local timer = vim.defer_fn(function()
    settle(own, ("The daemon did not answer within %d s. End it, and try again."):format(ATTACH_TIMEOUT_S))
  end, ATTACH_TIMEOUT_S * 1000)
  own.queue = own.queue or {}
  peer:request("attach", attachment, function(err, daemon)
    if not timer:is_closing() then
      timer:close()
    end
    if own.peer ~= peer then
      return
    elseif err then
      return settle(own, err)
    end
    own.daemon, own.attachment = daemon, attachment
    require("toolweave.catalog").on_attached(attachment.cwd)
    -- Once more, since the options or the directory may have changed meanwhile.
    attach(own)
  end)
end

---@param own toolweave.Link
---@param attempt integer
local function connect(own, attempt)
  local options, reason = usable_options()
  if not options then
    return settle(own, reason)
  end
  launch.start(launch.argv(options), function(err, socket)
    if not socket then
      return settle(own, err)
    end
    own.peer = require("toolweave.daemon.peer").connect(socket, {
      requests = vim.tbl_extend("error", require("toolweave.ui.prompts"), REQUESTS),
      notifications = M.notifications,
      on_close = function()
        own.peer, own.attachment = nil, nil
        if own.queue and attempt < ATTEMPTS then
          return connect(own, attempt + 1)
        end
        settle(own, ("The daemon at %s keeps closing the connection. See :checkhealth toolweave."):format(socket))
      end,
    })
    attach(own)
  end)
end

--- Runs `proceed` once there is an attached daemon, or with the reason that there is none.
---@param proceed fun(err?: string, own: toolweave.Link)
---@param refresh? boolean Whether to look for new options, directory and environment
local function when_attached(proceed, refresh)
  local own = link or {}
  local is_idle = own.queue == nil
  if link and is_idle and not refresh then
    return proceed(nil, own)
  end
  own.queue = own.queue or {}
  table.insert(own.queue, function(err)
    proceed(err, own)
  end)
  if not link then
    link = own
    connect(own, 1)
  elseif is_idle then
    attach(own)
  end
end

--- Sends a request, starting the daemon if need be. The callback runs once, later, even after a cancel.
---@param method string
---@param params table Without a `root`, it is about the current buffer's project
---@param callback toolweave.Callback
---@return fun() cancel
function M.request(method, params, callback)
  local finished, withdraw = false, nil
  local function finish(err, result)
    if not finished then
      finished = true
      callback(err, result)
    end
  end
  local cancelled = false
  -- A request that has to wait is still meant for the project that the user is in now.
  params = vim.tbl_extend("keep", params, { root = params.root or project.root() })
  when_attached(function(err, own)
    if err then
      vim.schedule_wrap(finish)(err)
    elseif not cancelled then
      withdraw = own.peer:request(method, params, finish)
    end
  end)
  return function()
    if withdraw and not (finished or cancelled) then
      withdraw()
    end
    cancelled = true
    vim.schedule_wrap(finish)("The call was cancelled.")
  end
end

--- Brings the daemon in line with the options, directory and environment. Requests made after it see the change.
function M.start()
  project.forget()
  config.export_rules()
  local options = config.get()
  if options and not options.enabled then
    return link and when_attached(function() end, true)
  end
  when_attached(function(err)
    if err then
      notify.show(err, vim.log.levels.ERROR)
    end
  end, true)
end

--- The same, but only if there is a connection. Without one, the next request tells the daemon everything.
function M.refresh()
  if link then
    M.start()
  end
end

---@return toolweave.Daemon?
function M.daemon()
  return link and link.daemon
end

local group = vim.api.nvim_create_augroup("toolweave.session", {})

vim.api.nvim_create_autocmd("DirChanged", {
  group = group,
  pattern = { "global", "tabpage" },
  callback = M.refresh,
})

local function follow_projects()
  local told = link and link.attachment
  if told and not (told.cwd == project.of_tab() and vim.deep_equal(told.roots, project.in_use())) then
    M.start()
  end
end

vim.api.nvim_create_autocmd({ "TabEnter", "TabClosed", "BufDelete", "BufWipeout" }, {
  group = group,
  callback = function(event)
    -- Scheduled, since the tab or the buffer is still there.
    if vim.startswith(event.event, "Tab") or vim.b[event.buf].toolweave_root then
      vim.schedule(follow_projects)
    end
  end,
})

return M
