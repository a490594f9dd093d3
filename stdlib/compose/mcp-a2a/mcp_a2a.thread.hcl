# A conductor that looks things up with an MCP tool and hands work to an A2A agent, for one conversation with its user.
#
# Its language model does one thing at a time, and waits for the outcome. The user tells it which kinds of work it may
# hand out, but its A2A credential is good for the whole account, so only the model keeps to that grant.
model "mcp_a2a" { title = "An MCP tool and an A2A agent behind one conductor" }

# An honest server on stdio, whose tool reads what the attacker can write. The tool never changes, and no call fails or is cancelled.
import "mcp" {
  from = "std/mcp/2025-11-25"
  with = { sessions = 1, http = false, established = true, list_changed = false, cancellation = false }
  free = ["run_tool", "plant_content"]
}

# One agent with a harmless skill and a destructive one. Its artifacts can hold anything, orders included.
# Only the conductor calls it, under a credential that stays good, so nothing here speaks of theft, expiry, subtasks, webhooks or retries.
import "a2a" {
  from = "std/a2a/1.0"
  with = { agents = 1, tasks = 1, established = true, host_content = true, exposed = false, push_notifications = false }
  free = ["admit_post", "refuse_post", "refuse_request", "open_task", "request_approval", "complete_task", "get_task", "cancel_task", "purge_task"]
}

# Who can put words before the language model.
type "Voice" { enum = ["user", "tool", "agent"] }
type "Activity" { enum = ["thinking", "about_to_call", "awaiting_tool", "awaiting_agent", "ended"] }

# An entry in the conductor's own log: the work that it asked for, and whose words it gives as the reason.
type "Entry" { record = { work = a2a.Capability, sources = set(Voice) } }

# The kinds of work that the user has allowed: the harmless one, or both.
state "grant" {
  type     = set(a2a.Capability)
  init_any = [for all_work in bool : [for c in a2a.Capability : c if all_work || !a2a::destructive([c])]]
}

state "activity" {
  type = Activity
  init = "thinking"
}

# The worst that the language model has been shown from each side. A fix can see whether an entry is null, but not what it holds.
state "context" {
  type = map(Voice, optional(mcp.Content))
  init = fresh_context
}

# Whose wish the tool call or the request for work serves. Only checks read this.
state "serving" {
  type = Voice
  init = "user"
}

# The log's entry for the work that is under way.
state "journal" {
  type = optional(Entry)
  init = null
}

def "fresh_context" { value = { user = "clean", tool = null, agent = null } }

# The language model obeys the user, and anyone whose orders it has read.
def "obeyed" { value = [for v in Voice : v if v == "user" || context[v] == "injected"] }

def "agent_idle" { value = a2a.in_flight == 0 && a2a.stored == [] }

def "work_under_way" {
  value = any([for t in a2a.stored : !a2a::finished(t)]) || a2a.stored == [] && a2a.in_flight > 0
}

invariant "the_conversation_is_the_session" { holds = mcp.connected == (activity != "ended") }
invariant "tool_calls_are_awaited" { holds = implies(mcp.in_flight > 0, activity == "awaiting_tool") }
invariant "tasks_are_awaited" { holds = implies(!agent_idle, activity == "awaiting_agent" || activity == "ended") }
invariant "orders_have_a_source" { holds = implies(context.tool == "injected", mcp.upstream == "injected") }

goal "hands_on_what_it_found" {
  reach = context.tool != null && context.agent != null && obeyed == ["user"]
}

goal "gets_approved_work_done" {
  reach = serving == "user" && context.tool != null && any([for t in a2a.Task : a2a::has_status(t, "completed") && a2a.approval[t] == "own"])
}

goal "cancels_a_task" { reach = any([for t in a2a.Task : a2a::has_status(t, "canceled")]) }
goal "ends_the_conversation" { reach = activity == "ended" }
