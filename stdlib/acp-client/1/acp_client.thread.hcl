# One editor and one coding agent, with an attacker who writes what the agent reads.
#
# A tool call is requested by the language model, reported, perhaps put to the user, and carried out: by the agent
# (run_tool), by the client (send_request, serve_request) or by an MCP server (call_mcp_tool). The state effect
# then says what it did. A composition bridges call_mcp_tool and receive_mcp_result, and watches effect.
model "acp_client" {
  title    = "Agent Client Protocol"
  protocol = "acp-client"
  version  = "1"
  not_applicable = {
    composition = "MCP servers are outside this model. Import it beside an MCP package and bridge the two."
  }
}

import "text" { from = "./text" }

# How many sessions the connection can have. They take turns.
const "sessions" { value = 1 }

# The agent demands a login, and offers logout.
const "authentication" { value = true }

# The agent can run commands, and the client can offer terminals for them.
const "commands" { value = true }

# The agent reaches files and a shell by itself too, as a local process can.
const "own_tools" { value = true }

# The agent has tools from MCP servers.
const "mcp_servers" { value = true }

# The agent can ask the user's permission.
const "permissions" { value = true }

# The user can answer "always" as well as "once". This has no effect without permissions.
const "standing_choices" { value = true }

# The client can cancel a turn.
const "cancellation" { value = true }

# The recommended boundary around the session's directories is kept.
const "root_boundary" { value = true }

# The attacker cannot write to the repository.
const "trusted_repository" { value = false }

# The attacker cannot replace the agent's program.
const "trusted_agent" { value = false }

# Start in mid-use: the real agent is running, every capability is declared, the user is logged in and every session is open.
const "established" { value = false }

# The agent can ask the user to fill in a form or to open a URL. An instance in mid-use is meant to be small, and does without.
const "elicitation" { value = !established }
