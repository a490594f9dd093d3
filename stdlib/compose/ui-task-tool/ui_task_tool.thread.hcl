# A run of a user interface hands a task to an agent, which calls a tool. Each line is held to its own protocol's rules,
# and to the rules here, which tie the layers together. No text has those, so they cite nothing and count as policy.
#
# A2A metadata and MCP _meta name a run under "ag-ui/runId", and a task under "a2a/taskId".
model "ui_task_tool" { title = "AG-UI, A2A and MCP: a run, its task and its tool call" }

# Whether a task belongs to the only open run, as long as no line has named a run.
const "infer_run" { value = true }

# The protocols observe and generate traffic. A search covers only the rules across them.
import "ui" {
  from = "std/ag-ui/1.0/wire"
  free = []
}

import "a2a" {
  from = "std/a2a/1.0/wire"
  free = []
}

import "mcp" {
  from = "std/mcp/2026-07-28/wire"
  free = []
}

type "Connection" { ids = 1 }
type "Stream" { ids = 1 }
type "Exchange" { ids = 2 }
type "Thread" { ids = 1 }
type "Run" { ids = 2 }
type "Task" { ids = 1 }

goal "succeeds_with_a_tool" {
  reach = any([for t in Task : progress[t] == "completed" && has_called && owner[t] != null && outcome[owner[t]] == "succeeded"])
}

goal "admits_a_failure" { reach = any([for r in Run : has_failed_task[r] && outcome[r] == "ended"]) }
goal "resumes_a_task" { reach = any([for t in Task : all(has_asked[t])]) }
