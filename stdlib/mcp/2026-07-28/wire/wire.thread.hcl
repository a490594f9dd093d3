# MCP without a handshake, as it is seen on stdio and Streamable HTTP.
#
# The actions that a search takes keep the requests, their progress, their cancellation and the subscriptions.
# Asides keep what only traffic has: versions, capabilities, retries and headers.
model "mcp_wire" {
  title    = "Model Context Protocol: traffic"
  protocol = "mcp"
  version  = "2026-07-28"
}

import "text" { from = "../text" }

# How many requests a search makes.
const "requests" { value = 2 }

# A pipe, or an HTTP endpoint with all its clients.
type "Conn" { ids = 1 }
type "Side" { enum = ["client", "server"] }

# A request with all that answers it. Unlike an id, it is never used twice.
type "Exchange" { ids = requests }
type "Id" { ids = 2 }

# Any string that is only compared.
type "Text" { ids = 1 }

goal "call_answered" { reach = any([for x in Exchange : calls[x] == "answered" && reached[x] != null]) }
goal "call_cancelled" { reach = any(cancelled) }
goal "subscribed" { reach = any(acknowledged) }
