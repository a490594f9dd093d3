# The machine of 2025-11-25 without what that revision added, held to this revision's text.
model "mcp_wire" {
  title    = "Model Context Protocol: traffic"
  protocol = "mcp"
  version  = "2025-06-18"
}

import "mcp" {
  from  = "../../2025-11-25/wire"
  using = { text = "../text" }
  with  = { has_tasks = false, has_elicitation_modes = false, has_sampling_tools = false }
}

goal "call_answered" { reach = mcp.has_served }
