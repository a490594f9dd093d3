# The calls, streams and tasks of A2A's JSON-RPC binding, for the wire packages of both versions to import.
# It reads either version's spellings, so a message in the wrong one is one fault, and still moves its task on.
# Each wire package adds its own text, shapes and spellings.
model "a2a_binding" { title = "Agent2Agent Protocol: what the wire packages share" }

import "text" { from = "../../1.0/text" }

# Whether the version is 0.3.
const "legacy" { value = false }

const "exchanges" { value = 2 }
const "tasks" { value = 1 }

type "Connection" { ids = 1 }
type "Exchange" { ids = exchanges }
type "RequestId" { ids = 1 }
type "Stream" { ids = 1 }
type "Method" { ids = 1 }
type "Task" { ids = tasks }
type "Context" { ids = 1 }
type "Message" { ids = exchanges }
type "Artifact" { ids = 1 }

type "Operation" { enum = ["unknown", "send", "stream", "get", "cancel", "subscribe", "other"] }
type "State" { enum = ["unknown", "active", "interrupted", "completed", "failed", "canceled", "rejected"] }

# A paused stream may end or go on. An ended one has said its last, and may only say that again.
type "Phase" { enum = ["unused", "asked", "streaming", "paused", "ended", "answered"] }

# A request, and what the capture had shown when it was sent.
type "Call" {
  record = {
    operation  = Operation
    task       = optional(Task)
    context    = optional(Context)
    found      = State
    waits      = bool
    is_retry   = bool
    mismatches = bool
    lacks      = optional(Capability)
  }
}

state "calls" {
  type = map(optional(Exchange), Call)
  init = plain_call("unknown")
}

state "phase" {
  type = map(optional(Exchange), Phase)
  init = "unused"
}

# No capture shows this, so a rule that only it could excuse is inconclusive: an outage, a lost link, an older task.
state "has_hidden_cause" {
  type     = bool
  init_any = [false]
}

def "plain_call" {
  params  = { operation = Operation }
  returns = Call
  value = {
    operation = operation, task = null, context = null, found = "unknown"
    waits     = false, is_retry = false, mismatches = false, lacks = null
  }
}

# The call that a response answers, as far as the capture can tell.
def "call_of" {
  params  = { x = optional(Exchange) }
  returns = Call
  value   = calls[is_ambiguous[x] ? null : x]
}

def "is_streamed" {
  params = { operation = Operation }
  value  = operation == "stream" || operation == "subscribe"
}

def "is_message" {
  params = { operation = Operation }
  value  = operation == "send" || operation == "stream"
}

def "is_open" {
  params = { x = Exchange }
  value  = phase[x] == "asked" || phase[x] == "streaming"
}
