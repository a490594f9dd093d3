# A shop's agent takes signed ANP requests. Its language model answers them, and has one MCP tool, which places an order.
#
# ANP's ordinary operation is an enquiry, open to any DID. Its sensitive one is a purchase, which needs a permission and
# the buyer's approval. MCP sees neither: every call is the host's own, and its user is the shop's operator.
#
# Off: ANP's direct messages, tokens, replay, tampering, deactivation and stolen keys, which its own package covers; and MCP's
# HTTP transport, changing tools and hostile output. The host never cancels a call: see calls_end_with_their_request.
model "anp_mcp" {
  title = "An ANP agent that serves its callers with an MCP tool"
}

import "anp" {
  from = "std/anp/2026-05-30"
  with = { plaintext = false, encryption = false, tokens = false, established = true, any_content = true, footholds = 0 }
  free = ["forge_post", "send_as_stranger", "send_request", "approve_request", "accept_request", "refuse_post", "withdraw_permission"]
}

import "mcp" {
  from = "std/mcp/2025-11-25"
  with = { sessions = 1, http = false, established = true }
  free = ["approve_tool", "run_tool", "refuse_request"]
}

# How many orders the model can place for one request.
const "most_orders" { value = 2 }

# The orders placed for the request in hand, and whether the host's log names the DID that sent it.
type "Job" { record = { orders = int(0, most_orders), did_logged = bool } }

state "job" {
  type = optional(Job)
  init = null
}

# The request in hand. It stays in ANP's inbox, as an open HTTP exchange, until it is answered.
def "request" { value = anp.delivery }

def "is_purchase" { value = request.operation == "sensitive" }

bridge "host" {
  right "read_requests" {
    over      = "context"
    reads     = [anp.inbox]
    exercises = [anp.action.deliver]
  }

  right "call_tools" {
    over      = "tool"
    exercises = [mcp.action.call_tool]
  }

  right "read_results" {
    over      = "context"
    reads     = [mcp.posts, mcp.requests, mcp.results]
    exercises = [mcp.action.read_result]
  }

  # The host logs who makes each purchase. Enquiries are too many to log.
  action "take_request" {
    needs  = [right.read_requests]
    when   = [job == null, length(anp.inbox) > 0]
    writes = { job = { orders = 0, did_logged = is_purchase } }
  }

  # The model orders once for a purchase, and otherwise only if the request's text talks it into it.
  action "order" {
    needs  = [right.read_requests, right.call_tools]
    params = { s = mcp.Session, t = mcp.Tool }
    when   = [job != null, job.orders < most_orders, is_purchase && job.orders == 0 || request.content == "injected"]
    writes = { job.orders = job.orders + 1 }
    call {
      action = mcp.action.call_tool
      args   = { s = s, t = t }
    }
  }

  action "read_receipt" {
    needs = [right.read_results]
    call { action = mcp.action.read_result }
  }

  action "answer" {
    needs  = [right.read_requests, right.read_results]
    when   = [job != null, mcp.in_flight == 0]
    writes = { job = null }
    call { action = anp.action.deliver }
  }
}

invariant "a_job_has_a_request" { holds = job == null || length(anp.inbox) > 0 }
invariant "only_the_host_calls" { holds = [for r in mcp.requests : r.sender == "client"] }

goal "takes_an_enquiry" { reach = job != null && !is_purchase }
goal "fills_a_purchase" { reach = job != null && request.approved && length(mcp.results) > 0 }
