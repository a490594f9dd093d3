# A path is absolute if it starts with a slash, a drive letter and a separator, or two backslashes.

action "path" {
  aside  = true
  params = { is_relative = bool }

  # A path is not absolute.
  require "is_absolute" {
    clauses  = [text.clause.absolute_paths]
    category = "schema"
    holds    = !is_relative
  }

  observe {
    message = {
      method = any("session/new", "session/load", "session/resume", "session/list", "terminal/create")
      params = is(any(
        { cwd = all(string(), not(matches("^(/|[A-Za-z]:[/\\\\]|\\\\\\\\)"))) },
        { additionalDirectories = some(not(matches("^(/|[A-Za-z]:[/\\\\]|\\\\\\\\)"))) },
      ), is_relative)
    }
  }

  observe { message = { method = any("fs/read_text_file", "fs/write_text_file"), params = { path = is(all(string(), not(matches("^(/|[A-Za-z]:[/\\\\]|\\\\\\\\)"))), is_relative) } } }

  observe {
    message = {
      method = "session/update"
      params = {
        update = is(any(
          { locations = some({ path = all(string(), not(matches("^(/|[A-Za-z]:[/\\\\]|\\\\\\\\)"))) }) },
          { content = some({ type = "diff", path = all(string(), not(matches("^(/|[A-Za-z]:[/\\\\]|\\\\\\\\)"))) }) },
        ), is_relative)
      }
    }
  }

  observe {
    message = {
      method = "session/request_permission"
      params = {
        toolCall = is(any(
          { locations = some({ path = all(string(), not(matches("^(/|[A-Za-z]:[/\\\\]|\\\\\\\\)"))) }) },
          { content = some({ type = "diff", path = all(string(), not(matches("^(/|[A-Za-z]:[/\\\\]|\\\\\\\\)"))) }) },
        ), is_relative)
      }
    }
  }

  observe {
    request = { method = "session/list" }
    message = { result = { sessions = is(some({ cwd = all(string(), not(matches("^(/|[A-Za-z]:[/\\\\]|\\\\\\\\)"))) }), is_relative) } }
  }
}

action "mcp_server" {
  aside  = true
  actor  = text.actor.client
  params = { is_relative = bool }

  # The command of an MCP server is not an absolute path.
  require "command_is_absolute" {
    clauses  = [text.clause.absolute_server_command]
    category = "schema"
    holds    = !is_relative
  }

  observe {
    message = {
      method = any("session/new", "session/load", "session/resume")
      params = { mcpServers = is(some({ command = all(string(), not(matches("^(/|[A-Za-z]:[/\\\\]|\\\\\\\\)"))) }), is_relative) }
    }
  }
}

action "line" {
  aside  = true
  actor  = text.actor.agent
  params = { is_zero = bool }

  # A file is read from line 0.
  require "counts_from_one" {
    clauses  = [text.clause.lines_from_one]
    category = "schema"
    holds    = !is_zero
  }

  observe { message = { method = "fs/read_text_file", params = { line = is(0, is_zero) } } }
}
