# AG-UI on the wire: a client posts the input of a run, and the agent answers with a stream of events.
# State is kept for each stream. Lines that name none share one for their connection.
model "ag_ui_wire" {
  title    = "AG-UI: events on the wire"
  protocol = "ag-ui"
  version  = "1.0"
}

import "text" { from = "../text" }

const "runs" { value = 2 }

# How many messages, tool calls, steps and phases of reasoning a searched or generated run has open at once.
const "nesting" { value = 2 }

type "Conn" { ids = 1 }
type "Side" { enum = ["client", "server"] }
type "StreamId" { ids = 1 }
type "Stream" { is = optional(StreamId) }
type "Thread" { ids = 1 }
type "RunId" { ids = runs }
type "MessageId" { ids = 1 }
type "CallId" { ids = 1 }
type "StepName" { ids = 1 }
type "InterruptId" { ids = 1 }

# Stands for what no capture shows. Its value is unknown on traffic, so a rule that it would excuse is inconclusive.
state "off_the_record" {
  type     = bool
  init_any = [false]
}

traffic "ag_ui" {
  transports = ["http"]
  fill_headers = {
    client = { content-type = "application/json", accept = "text/event-stream" }
    server = { content-type = "text/event-stream" }
  }

  signature {
    message = { type = matches("^(RUN|STEP|TEXT_MESSAGE|TOOL_CALL|STATE|MESSAGES|ACTIVITY|REASONING)_[A-Z_]+$") }
  }

  signature {
    tentative = true
    message   = { threadId = string(), runId = string(), jsonrpc = absent() }
  }
}

goal "finishes_a_run" { reach = any([for c in Conn : any([for r in run[c] : r.phase == "finished"])]) }
goal "fails_a_run" { reach = any([for c in Conn : any([for r in run[c] : r.phase == "failed"])]) }
goal "calls_a_tool" { reach = any(called) }
goal "resumes_after_an_interrupt" { reach = any([for c in Conn : any([for s in Stream : run[c][s].phase == "finished" && serving[c][s] != null && serving[c][s].has_history])]) }
