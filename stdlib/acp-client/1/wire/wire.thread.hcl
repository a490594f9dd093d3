# The Agent Client Protocol on the wire. In a capture the editor is the client, and the agent is the server.
model "acp_client_wire" {
  title    = "Agent Client Protocol: messages on the wire"
  protocol = "acp-client"
  version  = "1"
}

import "text" { from = "../text" }

const "sessions" { value = 1 }
const "exchanges" { value = 2 }

type "Conn" { ids = 1 }
type "Side" { enum = ["client", "server"] }
type "Id" { ids = 1 }
type "Session" { ids = sessions }
type "ToolCall" { ids = 1 }
type "Terminal" { ids = 1 }

# The ID of a mode, a login method, a permission option or an elicitation.
type "Name" { ids = 1 }

# A request with its response, in the order of the requests.
type "Exchange" { ordered = exchanges }

type "Method" {
  enum = [
    "initialize", "authenticate", "logout", "session/new", "session/load", "session/resume", "session/close", "session/list", "session/delete",
    "session/prompt", "session/request_permission", "fs/read_text_file", "fs/write_text_file", "terminal/create", "other",
  ]
  other = "other"
}

# Stands for what no capture shows. Its value is unknown on traffic, so a rule that it would excuse is inconclusive.
state "off_the_record" {
  type     = bool
  init_any = [false]
}

# Each side's unanswered request, prompts apart. Only assumptions read it: in searched and generated traffic, a side asks one thing at a time.
state "asking" {
  type = map(Conn, map(Side, optional(Method)))
  init = null
}

def "peer" {
  params  = { side = Side }
  returns = Side
  value   = side == "client" ? "server" : "client"
}

traffic "acp_client" {
  json_rpc = [text.clause.valid_messages_only, text.clause.valid_input_only]

  signature {
    request = { method = "initialize" }
    message = { result = { protocolVersion = version() } }
  }

  signature {
    tentative = true
    message   = { method = "initialize", params = { protocolVersion = integer() } }
  }

  signature {
    tentative = true
    message   = { method = any("session/new", "session/load", "session/prompt", "session/update", "session/request_permission") }
  }
}

goal "ends_a_turn" { reach = any([for c in Conn : any([for t in turns[c] : t.after == "ended"])]) }
goal "cancels_a_turn" { reach = any([for c in Conn : any([for t in turns[c] : t.after == "cancelled"])]) }
goal "loads_a_session" { reach = any([for c in Conn : any([for t in turns[c] : t.after == "loaded"])]) }
goal "finishes_a_tool_call" { reach = any([for c in Conn : any([for s in Session : any([for k in tool_calls[c][s] : k == "finished"])])]) }
goal "releases_a_terminal" { reach = any([for c in Conn : any([for s in Session : any([for t in terminals[c][s] : t == "released"])])]) }
