# Planners hand tasks to specialists, one for each pair and a few at a time. A specialist may ask for
# more input or for a credential, and announces the end of a task on a shared queue.
model "task_mesh" {}

const "planners" { value = 2 }
const "specialists" { value = 2 }
const "turns" { value = 2 }
const "limit" { value = 2 }

type "Planner" { ids = planners }
type "Specialist" { ids = specialists }
type "Phase" { enum = ["idle", "submitted", "working", "input_required", "auth_required", "completed", "failed"] }
type "Part" { enum = ["text", "file"] }
type "Scope" { enum = ["read", "write"] }
type "Update" { record = { planner = Planner, specialist = Specialist } }

type "Task" {
  record = { phase = Phase, history = list(Part, turns), grant = optional(Scope), artifact = optional(Part) }
}

def "blank" {
  returns = Task
  value   = { phase = "idle", history = [], grant = null, artifact = null }
}

def "ended" {
  params = { t = Task }
  value  = t.phase == "completed" || t.phase == "failed"
}

state "tasks" {
  type = map(Planner, map(Specialist, Task))
  init = blank
}

# The tasks that are not idle.
state "open" {
  type = int(0, limit)
  init = 0
}

state "updates" {
  type = list(Update, limit)
  init = []
}

action "submit" {
  params = { p = Planner, s = Specialist, part = Part }
  when   = [open < limit, tasks[p][s].phase == "idle"]
  writes = { tasks[p][s].phase = "submitted", tasks[p][s].history = [part], open = open + 1 }
}

action "start" {
  params = { p = Planner, s = Specialist }
  when   = tasks[p][s].phase == "submitted"
  writes = { tasks[p][s].phase = "working" }
}

action "ask_input" {
  params = { p = Planner, s = Specialist }
  when   = [tasks[p][s].phase == "working", length(tasks[p][s].history) < turns]
  writes = { tasks[p][s].phase = "input_required" }
}

action "reply" {
  params = { p = Planner, s = Specialist, part = Part }
  when   = tasks[p][s].phase == "input_required"
  writes = { tasks[p][s].phase = "working", tasks[p][s].history = tasks[p][s].history + [part] }
}

action "ask_auth" {
  params = { p = Planner, s = Specialist }
  when   = [tasks[p][s].phase == "working", tasks[p][s].grant == null]
  writes = { tasks[p][s].phase = "auth_required" }
}

action "authorize" {
  params = { p = Planner, s = Specialist, scope = Scope }
  when   = tasks[p][s].phase == "auth_required"
  writes = { tasks[p][s].phase = "working", tasks[p][s].grant = scope }
}

action "refuse" {
  params = { p = Planner, s = Specialist }
  when   = tasks[p][s].phase == "auth_required"
  writes = {
    tasks[p][s] = merge(blank, { phase = "failed" })
    updates     = updates + [{ planner = p, specialist = s }]
  }
}

# Only a specialist that may write leaves a file.
action "complete" {
  params = { p = Planner, s = Specialist }
  when   = tasks[p][s].phase == "working"
  writes = {
    tasks[p][s] = merge(blank, { phase = "completed", artifact = tasks[p][s].grant == "write" ? "file" : "text" })
    updates     = updates + [{ planner = p, specialist = s }]
  }
}

action "collect" {
  let    = { u = head(updates) }
  when   = length(updates) > 0
  writes = { tasks[u.planner][u.specialist] = blank, updates = tail(updates), open = open - 1 }
}

# A credential is held only while its task is under way.
invariant "grants_end_with_tasks" {
  holds = [for row in tasks : [for t in row : t.grant == null || t.phase == "working" || t.phase == "input_required"]]
}

invariant "updates_are_final" {
  holds = [for u in updates : ended(tasks[u.planner][u.specialist])]
}
