# A run pauses by finishing with interrupts, and the next input of its thread answers them.
# run_finished and run_input hold the rules on a whole list. The asides here follow each entry.

type "Reason" {
  enum  = ["confirmation", "another"]
  other = "another"
}

type "Interrupt" { record = { id = InterruptId, reason = Reason } }
type "Resolution" { enum = ["resolved", "cancelled"] }
type "Answer" { record = { interruptId = InterruptId, status = Resolution } }
type "Standing" { enum = ["unknown", "open", "answered"] }

# What the thread's next input has to answer.
state "pending" {
  type = map(Thread, set(InterruptId))
  init = []
}

state "interrupts" {
  type = map(Thread, map(InterruptId, Standing))
  init = "unknown"
}

# On any thread.
state "raised" {
  type = map(InterruptId, bool)
  init = false
}

def "is_raised_on" {
  params = { t = Thread, i = InterruptId }
  value  = interrupts[t][i] != "unknown" || contains(pending[t], i)
}

action "interrupt" {
  aside  = true
  actor  = text.actor.agent
  params = { c = Conn, s = Stream, t = Thread, i = InterruptId, is_about_tool = bool, call = optional(CallId) }
  writes = { interrupts[t][i] = "open", raised[i] = true }

  # An interrupt whose reason is tool_call has no toolCallId.
  require "names_its_call" {
    clauses  = [text.clause.tool_interrupt_names_call]
    category = "schema"
    holds    = !is_about_tool || call != null
  }

  # An interrupt names a tool call that was never started.
  require "known_call" {
    clauses  = [text.clause.interrupt_binds_call]
    category = "correlation"
    holds    = call == null || called[call] || (has_past(c, s) && off_the_record)
  }

  observe {
    conn    = c
    stream  = s
    from    = "server"
    message = { type = "RUN_FINISHED", threadId = all(present(), t), outcome = { type = "interrupt" } }
    each    = message.outcome.interrupts
    item    = { id = all(present(), i), reason = is("tool_call", is_about_tool), toolCallId = call }
  }
}

action "answer" {
  aside   = true
  actor   = text.actor.client
  clauses = [text.clause.resume_replay]
  params  = { t = Thread, i = InterruptId }
  when    = interrupts[t][i] == "open" || !has_finished[t]
  writes  = { interrupts[t][i] = "answered" }

  observe {
    from    = "client"
    message = { threadId = all(present(), t), resume = some({}) }
    each    = message.resume
    item    = { interruptId = all(present(), i) }
  }
}
