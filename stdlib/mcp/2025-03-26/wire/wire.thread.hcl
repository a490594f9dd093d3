# The machine of 2025-11-25 with batches, and without what the two later revisions added, held to this revision's text.
model "mcp_wire" {
  title    = "Model Context Protocol: traffic"
  protocol = "mcp"
  version  = "2025-03-26"
}

import "mcp" {
  from  = "../../2025-11-25/wire"
  using = { text = "../text" }

  with = {
    has_batches            = true
    has_version_header     = false
    has_structured_results = false
    has_elicitation        = false
    has_elicitation_modes  = false
    has_sampling_tools     = false
    has_tasks              = false
  }
}

goal "call_answered" { reach = mcp.has_served }
