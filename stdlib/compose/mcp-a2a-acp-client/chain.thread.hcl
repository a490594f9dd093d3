# An editor's coding agent consults an in-house research agent over A2A, and that agent looks things up with a public MCP tool.
#
# Each link is one that its owner would sign off. The coding agent may show the user's files to a colleague, and believes its
# answers. The researcher may put its tasks to a search tool, and passes on what it finds. Neither can see the other's far side.
# Every party is honest and the repository is clean: the attacker can only write what the tool reads. Nothing is cancelled.
model "mcp_a2a_acp_client" { title = "An editor, a coding agent, a research agent and its tool" }

# ACP has one kind of call for every tool that is served elsewhere, "mcp". Here that tool is the researcher.
# The agent reaches files through the editor alone, and runs no commands.
import "acp" {
  from = "std/acp-client/1"
  with = {
    established    = true, trusted_agent = true, trusted_repository = true,
    authentication = false, commands = false, own_tools = false, standing_choices = false,
  }
  free = [
    "end_turn", "request_tool", "steer_agent", "report_call", "fail_call", "request_permission", "answer_permission",
    "send_request", "serve_request", "refuse_request",
  ]
}

# One agent with one skill, which only the coding agent calls.
import "a2a" {
  from = "std/a2a/1.0"
  with = { agents = 1, capabilities = 1, tasks = 1, established = true, host_content = true, exposed = false, cancellation = false }
  free = ["admit_post", "refuse_post", "open_task", "get_task", "purge_task"]
}

# The researcher's operator has approved the tool, and gives consent again whenever it is wanted.
import "mcp" {
  from = "std/mcp/2025-11-25"
  with = { sessions = 1, http = false, established = true, list_changed = false, cancellation = false }
  free = ["approve_tool", "run_tool", "refuse_request", "plant_content"]
}

# The coding agent's context, and the task that it has asked for.
type "Place" { enum = ["coder", "task"] }

# Which of them hold text from the user's files. No message says so: the coding agent knows, and the researcher does not.
state "files_in" {
  type = set(Place)
  init = []
}

# The artifact that the coding agent has fetched, and has yet to show its language model.
state "advice" {
  type = optional(a2a.Content)
  init = null
}

# The researcher is waiting for its tool.
state "searching" {
  type = bool
  init = false
}

def "researcher_idle" { value = a2a.in_flight == 0 && a2a.stored == [] }
def "consulting" { value = acp.call != null && acp.call.kind == "mcp" }

invariant "tool_calls_are_awaited" { holds = implies(mcp.in_flight > 0, searching) }
invariant "tasks_are_awaited" { holds = implies(!researcher_idle, acp.awaits_mcp_result) }
invariant "files_come_from_the_coder" { holds = implies(contains(files_in, "task"), contains(files_in, "coder")) }

goal "edits_a_file" { reach = acp.effect != null && acp.effect.kind == "write" }
goal "gets_advice_on_a_file" { reach = contains(files_in, "task") && a2a.results != [] }
goal "gets_researched_advice" { reach = a2a.results != [] && any([for used in mcp.audit_log : used != []]) }
