# One client, one server and its agents, with an attacker beside them.
#
# create_run sends a request, an agent works on it through use_capability and call_agent, and
# read_output hands the answer to the client's application. A composition bridges the first and the last.
# An HTTP request and the server's acceptance of it are one step. A request that is refused changes nothing, so it has none.
model "acp_cap" {
  title    = "Agent Communication Protocol"
  protocol = "acp-cap"
  version  = "1.0"
  not_applicable = {
    composition = "Calls between agents are checked under delegation. To cross into another protocol, import this package and bridge it."
  }
}

import "text" { from = "./text" }

# How many agents the server hosts.
const "agents" { value = 2 }

# How many capabilities are shared out among them.
const "capabilities" { value = 2 }

# How many sessions the client has.
const "sessions" { value = 1 }

# How many runs can be under way at once, besides those that agents start. There is no bound on how many are made.
const "messages" { value = 1 }

# How many footholds the attacker can have at once, of five: an agent's sources, an agent's code, the registry,
# a resource server, and the server's endpoints.
const "footholds" { value = 1 }

# Others than the client can send the server requests.
const "exposed" { value = true }

# The server turns away requests that have no credential. The text offers this, and does not ask for it.
const "authentication" { value = false }

# The user's token can be revoked.
const "revocation" { value = true }

# Runs belong to sessions, which keep their history.
const "stateful" { value = true }

# A session can pass through other servers. This has no effect unless stateful is on.
const "distributed" { value = true }

# An agent can pause to ask for approval.
const "awaits" { value = true }

# A run can be cancelled.
const "cancellation" { value = true }

# An agent can report what it does in trajectory metadata. It stays free not to, so this changes no verdict.
const "trajectory" { value = false }

# No agent has a capability that its manifest leaves out.
const "trusted_agents" { value = false }

# Start in mid-use: the client has found the server.
const "established" { value = false }

def "can_gain_foothold" {
  value = count([upstream != "clean", cloaked != null, registry != "server", replaced != [], access != null]) < footholds
}
