# MCP with a handshake, as it is seen on stdio and Streamable HTTP. The two earlier revisions import this machine.
#
# The actions that a search takes keep the handshake, the requests, their progress and their cancellation.
# Asides keep what only traffic has: capabilities, tasks, headers and sessions.
model "mcp_wire" {
  title    = "Model Context Protocol: traffic"
  protocol = "mcp"
  version  = "2025-11-25"
}

import "text" { from = "../text" }

# How many requests a search makes, the handshake included.
const "requests" { value = 3 }

const "has_batches" { value = false }
const "has_version_header" { value = true }
const "has_structured_results" { value = true }
const "has_elicitation" { value = true }
const "has_elicitation_modes" { value = true }
const "has_sampling_tools" { value = true }
const "has_tasks" { value = true }

# A pipe, or over HTTP all that follows from one initialize.
type "Conn" { ids = 1 }
type "Side" { enum = ["client", "server"] }

# A request with all that answers it. Unlike an id, it is never used twice.
type "Exchange" { ids = requests }
type "Id" { ids = 2 }

def "peer" {
  params  = { s = Side }
  returns = Side
  value   = s == "client" ? "server" : "client"
}

def "has_served" {
  value = any([for x in Exchange : purpose[x] == "work" && asker[x] == "client" && calls[x] == "answered" && reached[x] != null])
}

goal "call_answered" { reach = has_served }
goal "server_answered" { reach = any([for x in Exchange : asker[x] == "server" && calls[x] == "answered"]) }
goal "call_cancelled" { reach = any(cancelled) }
