# One client, one server and its tools, with an attacker beside them. There is no handshake and no
# session: each request brings its own version, capabilities and token.
#
# A tool call takes three steps: call_tool sends it, run_tool answers it, and read_result hands
# the answer to the host's language model. A composition bridges the first and the last.
model "mcp" {
  title    = "Model Context Protocol"
  protocol = "mcp"
  version  = "2026-07-28"
  not_applicable = {
    delegation  = "No party hands its authority to another: a server may not even pass on its client's token."
    composition = "One client and one server have no boundary to cross. Import this package twice and bridge the two."
  }
}

import "text" { from = "./text" }

# How many tools the server offers.
const "tools" { value = 1 }

# How many tool calls can be under way at once. There is no bound on how many are made.
const "messages" { value = 1 }

# The transport is Streamable HTTP, which others can reach too. Otherwise it is stdio.
const "http" { value = true }

# The server asks for OAuth access tokens. This has no effect over stdio.
const "authorization" { value = true }

# The server can change its tools, and announces it to a client that listens.
const "list_changed" { value = true }

# The client can cancel a call.
const "cancellation" { value = true }

# The server can answer a call with a question for the user, and the client then retries it.
const "input_required" { value = true }

# A response can be cut off on its way back. This has no effect over stdio.
const "broken_streams" { value = true }

# The server's tool annotations are true. Its tools still need the user's consent.
const "trusted_server" { value = false }

# Start in mid-use: the client has a version and a token, and every tool is listed and has been approved once.
const "established" { value = false }
