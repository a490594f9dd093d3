# What a run streams in pieces. Any number can be open at once, and their events may interleave.
# Once a run has ended, its events are no step of these actions: event.before_run_ends reports them.

type "Part" { enum = ["text", "reasoning", "phase", "tool_call", "step"] }
type "MessageKind" { enum = ["text", "reasoning", "phase"] }
type "Chunk" { enum = ["text", "reasoning", "tool_call"] }

# What chunks have opened needs no end, and takes no events but chunks.
type "Progress" { enum = ["unused", "open", "chunked", "ended"] }

state "messages" {
  type = map(Conn, map(Stream, map(MessageKind, map(MessageId, Progress))))
  init = "unused"
}

state "calls" {
  type = map(Conn, map(Stream, map(CallId, Progress)))
  init = "unused"
}

state "steps" {
  type = map(Conn, map(Stream, map(StepName, bool)))
  init = false
}

state "unended" {
  type = map(Conn, map(Stream, map(Part, int(0, nesting))))
  init = 0
}

# The kinds of chunk for which the run has given an ID, which later ones may leave out.
state "chunked" {
  type = map(Conn, map(Stream, set(Chunk)))
  init = []
}

def "can_open" {
  params = { c = Conn, s = Stream }
  value  = is_running(c, s) && sum(unended[c][s]) < nesting
}

# An unknown ID is a fault of correlation while there is something open that it could have meant, and else a missing start.
def "is_misdirected" {
  params = { progress = Progress, open = int(0, nesting) }
  value  = progress == "unused" && open > 0
}

def "after_start" {
  params = { progress = Progress, open = int(0, nesting) }
  value  = progress == "open" ? open : open + 1
}

def "after_end" {
  params = { progress = Progress, open = int(0, nesting) }
  value  = progress == "open" ? open - 1 : open
}
