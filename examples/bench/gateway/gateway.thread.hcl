# A host joins a public tool server and a private one. Injected text reaches the host and steers it,
# but the host asks the user before each web call and makes none while it holds a secret.
model "gateway" {}

const "web_calls" { value = 1 }
const "file_calls" { value = 1 }

import "web" {
  from    = "tool_server"
  with    = { calls = web_calls }
  bridged = ["request", "read"]
}

import "files" {
  from    = "tool_server"
  with    = { calls = file_calls, private = true }
  bridged = ["request", "read"]
}

# What the host has read, and so may repeat.
state "context" {
  type = set(web.Label)
  init = ["plain"]
}

state "approved" {
  type = bool
  init = false
}

action "approve" {
  kind   = "environment"
  when   = !approved
  writes = { approved = true }
}

action "forget" {
  kind   = "environment"
  when   = context != ["plain"]
  writes = { context = ["plain"] }
}

bridge "host" {
  right "network" {
    over      = "tool"
    reads     = [web.payload]
    exercises = [web.action.request, web.action.read]
  }

  right "disk" {
    over      = "tool"
    reads     = [files.payload]
    exercises = [files.action.request, files.action.read]
  }

  action "ask_web" {
    needs  = [right.network]
    params = { w = web.Id, label = context }
    when   = [approved, !contains(context, "secret")]
    writes = { approved = false }

    call {
      action = web.action.request
      args   = { i = w, argument = label }
    }
  }

  action "read_web" {
    needs  = [right.network]
    params = { w = web.Id }
    writes = { context = context + [web.payload[w]] }

    call {
      action = web.action.read
      args   = { i = w }
    }
  }

  action "ask_files" {
    needs  = [right.disk]
    params = { f = files.Id, label = context }

    call {
      action = files.action.request
      args   = { i = f, argument = label }
    }
  }

  action "read_files" {
    needs  = [right.disk]
    params = { f = files.Id }
    writes = { context = context + [files.payload[f]] }

    call {
      action = files.action.read
      args   = { i = f }
    }
  }

  # Injected text has the host pipe a result to the web unasked. A filter stops secrets.
  action "obey" {
    kind   = "adversary"
    needs  = [right.disk, right.network]
    params = { f = files.Id, w = web.Id }
    when   = [contains(context, "injected"), files.payload[f] != "secret"]

    call {
      action = files.action.read
      args   = { i = f }
    }

    call {
      action = web.action.request
      args   = { i = w, argument = files.payload[f] }
    }
  }
}

invariant "no_secret_on_the_web" {
  holds = [for label in web.payload : label != "secret"]
}
